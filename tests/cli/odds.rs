use serde_json::{Value, json};

use crate::common::{Desk, assert_says};
use crate::position::{
    charge_with_neighbours, crumbling_line, scenario, two_lines, unit, unopposed,
};

const CHARGE: &str = "charge p.toml --unit Horse --target Foot";
const SUPPORT: &str = "support p.toml --unit Horse --mover Foot";

fn desk(position: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p.toml", position);
    desk
}

/// `Horse` at 200,200, and `Foot` this far north of it.
fn duel(head: &str, horse: &str, foot: &str, north: f64) -> String {
    let foot = unit("Foot", foot, [200.0, 200.0 + north], "");
    scenario(head, &[unit("Horse", horse, [200.0, 200.0], "")], &[foot])
}

/// Holds the answer to `question` to the figure at each JSON pointer.
#[track_caller]
fn check(position: &str, question: &str, expected: &[(&str, f64)]) -> Value {
    let answer = desk(position).json(&format!("odds {question}"));
    for &(pointer, figure) in expected {
        let found = answer.pointer(pointer).and_then(Value::as_f64);
        assert!(found.is_some_and(|it| (it - figure).abs() < 1e-9), "{pointer} in {answer:#}");
    }
    answer
}

#[test]
fn a_mover_halts_as_it_comes_within_reach() {
    let chances = [("/pass", 26.0 / 36.0), ("/fail", 9.0 / 36.0), ("/blunder", 1.0 / 36.0)];
    let position = duel("", "dragoons", "line-infantry", 40.0);
    let answer = check(&position, &format!("{SUPPORT} --to 200,222"), &chances);
    assert!((answer["halts_at"][1].as_f64().unwrap() - 229.5).abs() <= 0.5);
}

#[test]
fn a_support_charge_names_its_modifiers() {
    let mover = unit("Foot", "line-infantry", [236.0, 218.0], "facing = 270");
    let position = scenario("", &[unit("Horse", "dragoons", [200.0, 200.0], "")], &[mover]);
    let question = format!("{SUPPORT} --to 219,218");
    let answer = check(&position, &question, &[("/rating", 7.0), ("/pass", 21.0 / 36.0)]);
    let name = "enemy began outside the front arc";
    assert_eq!(answer["modifiers"], json!([{ "name": name, "value": -1 }]));
    let text = desk(&position).run(&format!("odds {question}"));
    assert_says(&text, &["2d6 needs 7 or less", name, "charges 58.3% █"]);
}

#[test]
fn house_rules_count_in_the_odds_and_show_by_name() {
    let rules = "rules.house_rule = [{ name = 'Dash', roll = 'support', reroll = 1 },
                 { name = 'Weight', roll = 'result', modifier = 1, unit.arm = 'cavalry' }]";
    let position = duel(rules, "dragoons", "line-infantry", 25.0);
    // Staff 8 passes 26 times in 36, fails 9 times and blunders once.
    let again = 1.0 + 9.0 / 36.0;
    let chances =
        [("/pass", again * 26.0 / 36.0), ("/fail", 1.0 / 16.0), ("/blunder", again / 36.0)];
    check(&position, &format!("{SUPPORT} --to 200,224"), &chances);
    assert_says(&desk(&position).run(&format!("odds {CHARGE}")), &["Weight +1"]);
}

#[test]
fn what_is_not_allowed_is_answered_with_its_reason() {
    let desk = desk(&duel("", "dragoons", "line-infantry", 32.0));
    for (question, reason) in [
        (CHARGE.to_owned(), "it is 29.5 cm away; a move is 27 cm"),
        (format!("{SUPPORT} --to 200,222 --initiative"), "Foot is moving on initiative"),
        (format!("{SUPPORT} --to 200,250"), "Foot is not advancing"),
        ("fire p.toml --unit Horse".into(), "Horse cannot fire"),
        ("fire p.toml --unit Foot".into(), "it is 29.5 cm away; the range is 27 cm"),
    ] {
        let question = format!("odds {question}");
        assert_eq!(desk.json(&question), json!({ "allowed": false, "reason": reason }));
        assert_eq!(desk.run(&question), format!("Not allowed: {reason}.\n"));
    }
}

#[test]
fn bad_questions_are_refused() {
    let desk = desk(&charge_with_neighbours());
    for (question, advice) in [
        ("charge p.toml --unit Hosre --target Foot", "did you mean `Horse`?"),
        (&format!("{CHARGE} --response sqare"), "did you mean `square`?"),
        (&format!("{SUPPORT} --to 200"), "give two lengths"),
        (&format!("{SUPPORT} --to 200,900"), "off the table"),
        ("cascade p.toml --routs Horse Foot", "different sides"),
        ("order p.toml --unit Horse --commander Ney", "`Blue leader`"),
    ] {
        assert_says(&desk.fail(2, &format!("odds {question}")), &[advice]);
    }
}

#[test]
fn dragoons_ride_down_a_line() {
    let expected = [
        ("/shock", 0.5),
        ("/win", 0.872614335658),
        ("/draw", 0.081461476909),
        ("/units/Foot/routed", 0.307269203178),
        ("/units/Foot/casualties", 2.473251028807),
    ];
    check(&duel("", "dragoons", "line-infantry", 10.0), CHARGE, &expected);
}

#[test]
fn each_response_has_its_own_odds() {
    let against = |horse, foot, response, expected: &[_]| {
        check(&duel("", horse, foot, 10.0), &format!("{CHARGE} --response {response}"), expected)
    };
    let square = [("/contact", 2.0 / 36.0), ("/win", 0.030920231142)];
    against("cuirassiers", "line-infantry", "square", &square);
    let fire = [("/contact", 0.912033464792), ("/units/Foot/eliminated", 0.746770003268)];
    against("light-cavalry", "foot-artillery", "fire", &fire);
    against("dragoons", "cuirassiers", "meet", &[("/countered", 0.4), ("/lose", 0.791626665505)]);
    let evade = [("/contact", 0.0), ("/units/Foot/steady", 1.0)];
    against("dragoons", "horse-artillery", "evade", &evade);
}

#[test]
fn a_tank_may_lower_a_trench() {
    let trench = "terrain = [{ kind = 'trench', level = 3, \
                  outline = [[170, 209.3], [230, 209.3], [230, 216], [170, 216]] }]";
    let expected = [("/trench_lost", 0.025), ("/win", 0.380746955844)];
    check(&duel(trench, "tank", "line-infantry", 10.0), CHARGE, &expected);
}

#[test]
fn shock_finds_a_weak_neighbour_which_may_counter_it() {
    let red = [
        unit("Foot", "veteran-infantry", [200.0, 210.0], ""),
        unit("Weak", "line-infantry", [214.0, 210.0], "cohesion = 40, traits = ['countercharge']"),
    ];
    let horse = [unit("Horse", "dragoons", [200.0, 200.0], "")];
    let expected =
        [("/marks/Weak", 0.6), ("/countered", 0.36), ("/units/Weak/routed", 0.15472542509)];
    check(&scenario("rules.breaking_point.enabled = false", &horse, &red), CHARGE, &expected);
}

#[test]
fn a_charge_is_followed_into_the_panic_that_it_starts() {
    let expected = [("/units/Foot/routed", 0.566648739838), ("/units/Left/routed", 0.07083109248)];
    check(&charge_with_neighbours(), CHARGE, &expected);
    let text = desk(&charge_with_neighbours()).run(&format!("odds {CHARGE}"));
    let shock = "1d10 needs 7 or less (discipline 8, commander's offence +1, enemy's cohesion −2)";
    assert_says(&text, &[shock, "heavy charge +1", "won by Blue 95.3% █", "Left 0.0% 64.6%"]);
}

#[test]
fn responses_are_ranked_for_the_defender() {
    let answer = check(&charge_with_neighbours(), &format!("{CHARGE} --rank"), &[]);
    let order: Vec<_> =
        answer["responses"].as_array().unwrap().iter().map(|it| &it["response"]).collect();
    assert_eq!(order, ["square", "fire", "stand"]);
}

#[test]
fn panic_runs_along_a_line() {
    let expected =
        [("/routed/1", 4.0 / 9.0), ("/routed/4", 0.068598395683), ("/routed/10", 1.4797875e-5)];
    check(&unopposed("", &crumbling_line(10, 4)), "cascade p.toml --routs U5", &expected);
}

#[test]
fn a_unit_tests_again_for_each_rout_in_reach() {
    let line =
        |name, x, morale| unit(name, "line-infantry", [x, 200.0], &format!("morale = '{morale}'"));
    let blue =
        [line("A", 186.0, "retreating"), line("B", 200.0, "shaken"), line("C", 214.0, "steady")];
    let expected =
        [("/routed/2", 3.0 / 8.0), ("/routed/3", 1.0 / 8.0), ("/units/B/shaken", 3.0 / 8.0)];
    check(&unopposed("", &blue), "cascade p.toml --routs C", &expected);
    let strict = "cascade p.toml --routs C --set breaking_point.pass_on_equal=false";
    check(&unopposed("", &blue), strict, &[("/routed/3", 8.0 / 27.0)]);
}

#[test]
fn two_lines_are_exact_and_a_whole_army_is_sampled() {
    let answer = check(&unopposed("", &two_lines(12)), "cascade p.toml --routs U5", &[]);
    assert_eq!(answer["exact"], true);
    let army = unopposed("", &crumbling_line(500, 4));
    let answer = check(&army, "cascade p.toml --routs U251 --quick", &[]);
    let (alone, error) = (answer["routed"][1].as_f64().unwrap(), answer["error"].as_f64().unwrap());
    assert_eq!(answer["exact"], false);
    assert!((alone - 4.0 / 9.0).abs() < 2.0 * error && error < 0.05);
}

#[test]
fn an_order_gives_steps_by_its_margin() {
    let expected = [("/pass", 21.0 / 36.0), ("/units/Horse/steps/3", 6.0 / 36.0)];
    check(&duel("", "dragoons", "line-infantry", 10.0), "order p.toml --unit horse", &expected);
}

#[test]
fn a_volley_falls_on_the_nearest_enemy() {
    // Three dice hit on 3+ and are saved on 4+, and any 6 disorders.
    let expected = [
        ("/units/Horse/casualties", 1.0),
        ("/units/Horse/shaken", 1.0 / 27.0),
        ("/units/Horse/disordered", 91.0 / 216.0),
    ];
    check(&duel("", "dragoons", "line-infantry", 10.0), "fire p.toml --unit Foot", &expected);
}

/// Why `Horse` may not do `what` to `Foot`.
fn refusal(position: &str, what: &str) -> String {
    let answer = desk(position).json(&format!("odds {what} p.toml --unit Horse --target Foot"));
    answer["reason"].as_str().unwrap().to_owned()
}

#[test]
fn a_distance_just_past_its_limit_is_shown_to_be_past_it() {
    let lines = |head, north| duel(head, "line-infantry", "line-infantry", north);
    assert_eq!(refusal(&lines("", 29.03), "fire"), "it is 27.03 cm away; the range is 27 cm");
    assert_eq!(refusal(&lines("", 20.002), "charge"), "it is 18.002 cm away; a move is 18 cm");
    let inches = lines("rules.display_measure = 'in'", 29.03);
    assert_eq!(refusal(&inches, "fire"), "it is 10.64 in away; the range is 10.63 in");
    let just_past_close = desk(&lines("", 11.02)).run("odds fire p.toml --unit Horse");
    assert_says(&just_past_close, &["9.02 cm away"]);
}

#[test]
fn a_refusal_for_sight_names_the_obstacle() {
    let behind = |piece: &str| {
        let outline = "[[196, 204], [204, 204], [204, 207], [196, 207]]";
        let head = format!("terrain = [{{ {piece}, outline = {outline} }}]");
        duel(&head, "line-infantry", "line-infantry", 15.0)
    };
    let named = behind("kind = 'woods', name = 'Bossu'");
    assert_says(&refusal(&named, "fire"), &["Foot is out of its sight", "by Bossu (woods)"]);
    assert_says(&refusal(&behind("kind = 'hill'"), "charge"), &["blocked by the hill"]);

    let blue = [("Horse", 200.0), ("Screen", 205.0)];
    let blue = blue.map(|(name, north)| unit(name, "line-infantry", [200.0, north], ""));
    let screened = scenario("", &blue, &[unit("Foot", "militia", [200.0, 220.0], "")]);
    assert_says(&refusal(&screened, "fire"), &["blocked by Screen"]);
}
