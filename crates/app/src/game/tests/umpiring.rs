use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::*;
use crate::report::narrative::Narrative;
use engine::dice::Stream;
use engine::rules::{Formation, Morale};
use engine::testing::random_scenario;

#[test]
fn an_edit_is_shown_recorded_told_and_undone() {
    let mut game = skirmish();
    let before = game.seen();
    game.send(json!({ "edit": { "unit": MILITIA, "casualties": 3, "disordered": true } }));
    assert_eq!(game.seen()["frame"]["units"][3]["morale"], "shaken");
    let record = read(&game.record().to_text());
    assert_eq!(record.verify(), Ok(()));
    assert!(Driver::review(&record).0.game.battle()[UnitId(MILITIA)].is_disordered());
    let told = Narrative { record: &record, dice: false }.to_string();
    assert!(told.contains("The umpire changed Militia: disordered and 3 casualties."), "{told}");
    game.send(json!("undo"));
    assert_eq!(game.seen(), before);
}

#[test]
fn a_commander_is_put_anywhere_on_the_table_and_may_still_give_orders() {
    let mut game = skirmish();
    let before = game.seen();
    let put =
        |commander: u16, to: [f64; 2]| json!({ "edit": { "commander": commander, "to": to } });
    game.send(put(0, [20.0, 10.0]));
    assert_eq!(game.seen()["frame"]["commanders"][0], json!([20.0, 10.0]));
    assert_eq!(game.seen()["prompt"]["commanders"], before["prompt"]["commanders"]);
    assert_eq!(game.refuses(put(0, [-1.0, 10.0])), "that is off the table");
    assert_eq!(game.refuses(put(9, [1.0, 10.0])), "that does not answer the question");

    let record = read(&game.record().to_text());
    assert_eq!(record.verify().err(), None);
    assert_eq!(Driver::resume(&record).0.seen()["log"], game.seen()["log"]);
    let told = Narrative { record: &record, dice: false }.to_string();
    assert!(told.contains("The umpire moved Foy."), "{told}");
    game.send(json!("undo"));
    assert_eq!(game.seen(), before);
}

#[test]
fn an_edit_must_leave_a_sound_position() {
    let mut game = skirmish();
    let mut check = |mut edit: Value, expected: &str| {
        edit["unit"] = json!(DRAGOONS);
        assert_eq!(game.refuses(json!({ "edit": edit })), expected);
    };
    check(json!({ "pose": { "at": [90, 21], "facing": 0 } }), "Fusiliers stands there");
    check(json!({ "pose": { "at": [3, 50], "facing": 0 } }), "that is off the table");
    check(
        json!({ "pose": { "at": [1e308, 0], "facing": 1e308 }, "morale": "routed" }),
        "that is off the table",
    );
    check(json!({ "casualties": 4 }), "its casualties must be from 0 to 3");
    check(
        json!({ "casualties": 3, "morale": "steady" }),
        "it cannot be steady with so many casualties: lower them too",
    );
    check(json!({ "cohesion": -1 }), "its cohesion must be from 0 to 75");

    game.send(game.wished(json!({ "units": [DRAGOONS], "form": "march" }))["reply"].clone());
    let reason = game.refuses(json!({ "edit": { "unit": DRAGOONS, "disordered": true } }));
    assert_eq!(reason, "the umpire steps in only between moves of a Command phase");
}

#[test]
fn contact_is_made_and_a_rout_is_tested_for_as_in_play() {
    let mut game = skirmish();
    game.put(DRAGOONS, [30.0, 62.5], 0.0);
    assert_eq!(game.seen()["frame"]["units"][3]["in_melee"], true);
    game.send(json!({ "edit": { "unit": MILITIA, "morale": "routed" } }));
    assert_eq!(game.seen()["frame"]["units"][0]["in_melee"], false);
    game.send(json!({ "choice": "pass" }));
    game.send(json!({ "choice": "pass" }));
    let prompt = &game.seen()["prompt"];
    assert_eq!(prompt["text"], "Roll for Volunteers: reactivity test.");
}

#[test]
fn games_of_random_plans_and_edits_verify_and_resume() {
    let (mut edits, mut plans) = (0, 0);
    for seed in 0..25 {
        let (scenario, mut rng) = (random_scenario(seed), Stream::new(seed).generator());
        let mut game = begin(&scenario, ["human", "random"], Some(seed));
        for _ in 0..60 {
            let [unit, other] = [(); 2].map(|()| rng.random_range(0..scenario.units.len()));
            let at = scenario.table.to_array().map(|side| rng.random_range(0.0..side));
            let pose = json!({ "at": at, "facing": rng.random_range(0..360) });
            let form = Formation::VARIANTS.choose(&mut rng);
            let reply = match rng.random_range(0..8) {
                0 => json!({ "edit": { "unit": unit, "pose": pose } }),
                1 => {
                    json!({ "edit": { "unit": unit, "morale": Morale::VARIANTS.choose(&mut rng) } })
                }
                2 => json!({ "edit": { "unit": unit, "formation": form, "casualties": 1 } }),
                3 => game.wished(json!({ "units": [unit], "charge": other }))["reply"].take(),
                4 => game.wished(json!({ "units": [unit], "goal": pose, "form": form }))["reply"]
                    .take(),
                5 => game.wished(json!({ "units": [unit, other], "goal": pose }))["reply"].take(),
                6 => json!("undo"),
                _ => json!({ "choice": "pass" }),
            };
            if reply["choice"].is_object() {
                plans += 1;
                game.send(reply);
            } else if let Ok(parsed) = from_value(reply.clone()) {
                edits += usize::from(game.reply(parsed).is_ok() && reply["edit"].is_object());
            }
        }
        let record = read(&game.record().to_text());
        assert_eq!(record.verify().err(), None, "seed {seed}");
        assert!(Driver::resume(&record).0.seen()["log"] == game.seen()["log"], "seed {seed}");
    }
    assert!(edits > 100 && plans > 10, "{edits} edits and {plans} plans");
}
