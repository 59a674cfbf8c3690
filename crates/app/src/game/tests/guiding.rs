use super::*;

fn topic(game: &Driver, name: &str) -> String {
    let guide = game.seen()["field"]["guide"].take();
    let topic = guide.as_array().unwrap().iter().find(|topic| topic["name"] == name);
    topic.unwrap()["text"].as_str().unwrap().to_owned()
}

#[test]
fn the_guide_has_the_figures_of_the_rules_in_force() {
    let game = skirmish_under(
        "holder = 'Red'
         rules.shock.enabled = false
         rules.command.rally_range = 7
         rules.victory.army_percent = 35",
    );
    assert!(topic(&game, "Rallying").contains("within 7 cm"));
    assert_eq!(topic(&game, "Shock"), "It is not played in this game.");
    let victory = topic(&game, "Victory");
    assert!(victory.contains("35%") && victory.ends_with("after 2 turns, Red wins."), "{victory}");
}

#[test]
fn the_field_lists_each_departure_from_the_standard_rules() {
    let departures = |game: Driver| game.seen()["field"]["departures"].take();
    assert_eq!(departures(skirmish()), json!({ "house_rules": [], "keys": [], "new_types": [] }));

    let listed = departures(skirmish_under(
        "rules.breaking_point.radius = 25
         rules.types.marines = { based_on = 'militia', melee = 7 }
         rules.house_rule = [{ name = 'Stout hearts', roll = 'break', modifier = 1 }]",
    ));
    let key = &listed["keys"][0];
    assert_eq!(
        [&key["name"], &key["value"], &key["standard"]],
        ["breaking_point.radius", "25 cm", "20 cm"]
    );
    assert_eq!(listed["keys"].as_array().unwrap().len(), 1);
    assert_eq!(listed["house_rules"][0]["name"], "Stout hearts");
    assert_eq!(listed["new_types"], json!(["marines"]));
}
