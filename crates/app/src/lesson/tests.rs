use serde_json::{Value, from_value, json};

use super::*;
use crate::game::{Driver, Seat, View};

const FUSILIERS: u64 = 0;
const CUIRASSIERS: u64 = 1;
const HUSSARS: u64 = 2;
const FIRST_MILITIA: u64 = 4;

/// Does as the coach says, with a march to `goal` before the charge or after it. It gives the kinds
/// of all that is taught, in the order in which each first comes about.
fn taught(seed: u64, goal: [f64; 2], marches_first: bool) -> Vec<String> {
    let mut game = Driver::resume(&unplayed(seed).unwrap()).0;
    let seen = |game: &Driver| json!(View::of(game, Seat::All, 0, 0));
    let mut wishes = vec![
        json!({ "units": [CUIRASSIERS], "charge": FIRST_MILITIA }),
        json!({ "units": [FUSILIERS], "goal": { "at": goal, "facing": 0 } }),
    ];
    wishes.rotate_left(usize::from(!marches_first));
    while !game.is_over() {
        let prompt = seen(&game)["prompt"].take();
        let wish = (prompt["kind"] == "orders").then(|| wishes.pop()).flatten();
        let planned = wish.and_then(|it| game.plan(&from_value(it).unwrap()).unwrap().reply);
        let options = prompt["options"].as_array().unwrap();
        game.reply(planned.unwrap_or_else(|| from_value(options[0]["reply"].clone()).unwrap()))
            .unwrap();
    }
    let lesson = |entry: &Value| match (entry["kind"].as_str().unwrap(), entry["units"][0].as_u64())
    {
        ("move", Some(FUSILIERS)) => Some("move"),
        ("charge", Some(CUIRASSIERS)) => Some("charge"),
        ("panic", Some(unit)) if unit > FIRST_MILITIA => Some("spread"),
        ("support", Some(HUSSARS)) if entry["passed"] == true => Some("support"),
        _ => None,
    };
    let view = seen(&game);
    let log = view["log"].as_array().unwrap();
    let first_turn = log.split_inclusive(|it| it["kind"] == "turn").take(3).flatten();
    first_turn.filter_map(lesson).fold(Vec::new(), |mut all, kind| {
        all.extend((!all.iter().any(|it| it == kind)).then(|| kind.to_owned()));
        all
    })
}

#[test]
fn wherever_the_foot_march_the_first_turn_has_a_charge_a_spreading_rout_and_a_support_charge() {
    for goal in [[48.0, 12.0], [48.0, 25.0], [38.0, 22.0], [62.0, 18.0], [48.0, 38.0]] {
        assert_eq!(taught(SEED, goal, true), ["move", "charge", "spread", "support"], "{goal:?}");
        assert_eq!(taught(SEED, goal, false)[2..], ["spread", "support"], "{goal:?}");
    }
}
