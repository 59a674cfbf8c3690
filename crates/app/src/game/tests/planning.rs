use super::*;
use engine::geometry::{Point, Polygon};

fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn a_drag_takes_as_many_steps_as_it_needs_and_no_more_than_three() {
    let game = skirmish();
    let check = |x: f64, ends: &[f64], hindrance: Value| {
        let plan = game.wished(json!({ "units": [FUSILIERS], "goal": { "at": [x, 20] } }));
        let ends: Value = ends.iter().map(|x| json!([x, 20.0])).collect();
        assert_eq!(each(&plan["moves"][0]["steps"], "at"), ends);
        assert_eq!(plan["moves"][0]["hindrance"], hindrance);
    };
    check(100.0, &[100.0], Value::Null);
    check(120.0, &[108.0, 120.0], Value::Null);
    check(170.0, &[108.0, 126.0, 144.0], json!("That is as far as one order goes."));
}

#[test]
fn a_plan_gives_the_check_of_the_best_placed_commander() {
    let game = skirmish();
    let mut wish = json!({ "units": [DRAGOONS], "goal": { "at": [30, 10] } });
    let plan = game.wished(wish.clone());
    assert_eq!(plan["text"], "Foy orders Dragoons to move");
    assert_eq!(plan["check"]["working"], json!([["staff", "8"], ["commander's distance", "−2"]]));
    assert!((plan["check"]["pass"].as_f64().unwrap() - 15.0 / 36.0).abs() < 1e-12);
    wish["commander"] = json!(1);
    assert_eq!(game.wished(wish)["check"]["need"], "5 or less");
}

#[test]
fn a_group_keeps_station_and_its_foremost_unit_goes_first() {
    let mut game = skirmish();
    assert_eq!(game.surveyed(GRENADIERS)["group"], json!([GRENADIERS, FUSILIERS]));
    let plan = game.wished(json!({ "units": [GRENADIERS, FUSILIERS], "goal": { "at": [90, 20] } }));
    assert_eq!(each(&plan["moves"], "unit"), json!([FUSILIERS, GRENADIERS]));
    game.send(plan["reply"].clone());
    game.send(json!({ "faces": [1, 1] }));
    let places = each(&game.seen()["frame"]["units"], "at");
    assert_eq!([&places[1], &places[2]], [&json!([90.0, 26.0]), &json!([90.0, 20.0])]);

    let goal = json!({ "at": [120, 20], "facing": 90 });
    let wheel = skirmish().wished(json!({ "units": [FUSILIERS, GRENADIERS], "goal": goal }));
    let last = wheel["moves"][1]["steps"].as_array().unwrap().last().unwrap();
    assert_eq!([&last["at"], &last["facing"]], [&json!([114.0, 20.0]), &json!(90.0)]);
}

#[test]
fn a_charge_takes_the_run_up_and_the_formation_that_it_needs() {
    let mut game = skirmish();
    let wish = json!({ "units": [DRAGOONS], "charge": MILITIA });
    let plan = game.wished(wish.clone());
    assert_eq!(each(&plan["moves"][0]["steps"], "kind"), json!(["go", "charge"]));
    let odds = |key: &str| plan["odds"][key].as_f64().unwrap();
    assert!((odds("win") + odds("draw") + odds("lose") - odds("contact")).abs() < 1e-9);
    assert_eq!(plan["odds"]["response"], "square");

    game.send(json!({ "edit": { "unit": DRAGOONS, "formation": "march" } }));
    let plan = game.wished(wish);
    assert_eq!(each(&plan["moves"][0]["steps"], "kind"), json!(["form", "go", "charge"]));
    game.send(plan["reply"].clone());
    game.send(json!({ "faces": [1, 1] }));
    assert_eq!(game.seen()["prompt"]["kind"], "response");
}

#[test]
fn one_step_near_the_enemy_is_initiative_and_more_is_an_order() {
    let mut game = skirmish();
    game.put(FUSILIERS, [90.0, 55.0], 0.0);
    game.send(json!({ "choice": "pass" }));
    game.send(json!({ "choice": "pass" }));
    while game.seen()["prompt"]["kind"] == "roll" {
        let dice = game.seen()["prompt"]["terms"]["dice"].as_u64().unwrap() as usize;
        game.send(json!({ "faces": vec![1; dice] }));
    }
    assert_eq!(game.seen()["prompt"]["units"], json!([HUSSARS]));
    let charge = game.wished(json!({ "units": [HUSSARS], "charge": FUSILIERS }));
    assert_eq!([&charge["initiative"], &charge["check"]], [&json!(true), &Value::Null]);

    let far = game.wished(json!({ "units": [HUSSARS], "goal": { "at": [90, 110] } }));
    assert!(far["notes"][0].as_str().unwrap().contains("ends initiative"));
    game.send(far["reply"].clone());
    assert_eq!(game.seen()["prompt"]["terms"]["purpose"], "command check");
    game.send(json!("undo"));
    assert_eq!(game.seen()["prompt"]["kind"], "initiative");
}

#[test]
fn a_flag_picks_the_units_that_can_share_an_order_and_says_why_not_the_rest() {
    let stray = "Dragoons is more than 9 cm from the rest of the group.";
    let mut game = skirmish();
    let flag = |game: &Driver, index: usize| game.seen()["prompt"]["flags"][index].take();
    assert_eq!(
        flag(&game, 0),
        json!({ "commander": 0, "units": [FUSILIERS, GRENADIERS], "notes": [stray] })
    );
    // The stray is the foremost, and so would be the first to move.
    let all = json!({ "units": [DRAGOONS, FUSILIERS, GRENADIERS], "goal": { "at": [30, 30] } });
    assert_eq!(game.wished(all)["refusal"], stray);

    game.send(json!({ "edit": { "unit": GRENADIERS, "disordered": true } }));
    assert_eq!(flag(&game, 0)["notes"][1], "Grenadiers is disordered.");
    game.orders(json!({ "units": [DRAGOONS], "commander": 1, "form": "march" }), &[&[5, 6]]);
    assert_eq!(flag(&game, 1)["notes"], json!(["Soult can do no more in this phase."]));
}

#[test]
fn at_initiative_a_flag_picks_its_units_and_a_unit_can_be_rallied() {
    let mut game = skirmish_at_close_quarters();
    game.send(json!({ "edit": { "unit": GRENADIERS, "casualties": 2 } }));
    let prompt = game.seen()["prompt"].take();
    assert_eq!(
        [&prompt["kind"], &prompt["flags"][0]["units"]],
        [&json!("initiative"), &json!([DRAGOONS])]
    );
    game.orders(json!({ "units": [GRENADIERS], "rally": true }), &[&[1, 1]]);
    assert_eq!(game.seen()["frame"]["units"][2]["casualties"], 1);
}

#[test]
fn a_plan_promises_only_the_steps_that_the_order_has() {
    let mut game = skirmish();
    game.send(json!({ "edit": { "unit": FUSILIERS, "formation": "square" } }));
    let goal = json!({ "at": [130, 20] });
    let plan = game.wished(json!({ "units": [FUSILIERS], "form": "line", "goal": goal }));
    assert_eq!(plan["text"], "Foy orders Fusiliers to form line");
    let why =
        "Fusiliers will not move: in square formation it has one step, which the change takes.";
    assert_eq!(plan["notes"], json!([why]));

    let chances = |units: Value| {
        game.wished(json!({ "units": units, "goal": goal }))["check"]["steps"].take()
    };
    assert_eq!(chances(json!([FUSILIERS, GRENADIERS])), chances(json!([GRENADIERS])));
}

#[test]
fn a_charge_between_two_units_has_exact_odds_and_one_into_a_melee_has_a_margin() {
    // Of the standard types, these two have as many ways to fight as any.
    let text = SKIRMISH
        .replace(r#""dragoons", at = [30, 25]"#, r#""cuirassiers", at = [150, 50]"#)
        .replace(r#""light-cavalry", at = [90, 70]"#, r#""guard-infantry", at = [150, 70]"#);
    let mut game = begin(&Scenario::from_toml(&text).unwrap(), ["human"; 2], None);
    let odds = |game: &Driver| {
        game.wished(json!({ "units": [DRAGOONS], "charge": HUSSARS }))["odds"].take()
    };
    assert_eq!(odds(&game).get("margin"), Some(&Value::Null));

    game.put(FUSILIERS, [150.0, 72.0], 180.0);
    game.put(GRENADIERS, [157.0, 70.0], 270.0);
    assert!(odds(&game)["margin"].as_f64().is_some_and(|margin| margin < 0.05), "{}", odds(&game));
}

#[test]
fn a_refusal_says_why() {
    let game = skirmish();
    let check = |wish: Value, expected: &str| {
        let plan = game.wished(wish);
        assert_eq!([&plan["refusal"], &plan["reply"]], [&json!(expected), &Value::Null]);
    };
    let goal = json!({ "at": [90, 30] });
    check(json!({ "units": [HUSSARS], "goal": goal }), "Hussars belongs to the other side.");
    check(json!({ "units": [DRAGOONS], "charge": FUSILIERS }), "Fusiliers is a friend.");
    check(json!({ "units": [DRAGOONS], "goal": { "at": [30, 25] } }), "It is there already.");
    check(
        json!({ "units": [DRAGOONS], "rally": true }),
        "Dragoons has nothing to gain from a rally.",
    );
    check(json!({ "commander": 0, "ride": [80, 20] }), "Commanders move when the orders are over.");
    check(
        json!({ "units": [FUSILIERS, DRAGOONS], "goal": goal }),
        "Dragoons is more than 9 cm from the rest of the group.",
    );
    for wish in [json!({ "units": [99], "rally": true }), json!({ "units": [0] })] {
        assert!(game.plan(&from_value(wish).unwrap()).is_err());
    }
}

#[test]
fn the_danger_ground_and_the_threat_are_where_the_rules_halt_the_mover() {
    let mut game = skirmish();
    let danger = &game.surveyed(FUSILIERS)["danger"];
    assert_eq!(each(danger, "unit"), json!([HUSSARS]));
    let ground = Polygon::new(from_value(danger[0]["ground"][0].clone()).unwrap());
    assert_eq!(danger[0]["ground"].as_array().unwrap().len(), 1, "one piece of ground");
    // The fronts are one cavalry move apart when the centre of the line is at 40.5.
    assert!(ground.contains(Point::new(90.0, 40.7)) && !ground.contains(Point::new(90.0, 40.3)));

    let plan = game.wished(json!({ "units": [FUSILIERS], "goal": { "at": [90, 50] } }));
    let threat = &plan["threats"][0];
    game.send(plan["reply"].clone());
    game.send(json!({ "faces": [1, 1] }));
    let (view, halt) = (game.seen(), &threat["halt"]["at"]);
    assert!((40.5..=41.0).contains(&halt[1].as_f64().unwrap()));
    assert_eq!(view["frame"]["units"][1]["at"], *halt);
    let prompt = &view["prompt"];
    assert_eq!([&prompt["kind"], &prompt["side"]], [&json!("support-charge"), &json!(1)]);
    assert_eq!(prompt["check"], threat["check"]);
    assert!(prompt["options"][0]["odds"]["contact"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_survey_gives_targets_reach_and_the_spread_of_a_rout() {
    let game = skirmish();
    let dragoons = game.surveyed(DRAGOONS);
    assert!(dragoons["targets"].as_array().unwrap().contains(&json!(MILITIA)));
    assert_eq!(dragoons["reach"][0][0], json!([30.0, 52.0]));
    let spread = &game.surveyed(MILITIA)["spread"];
    assert_eq!(each(spread, "unit"), json!([VOLUNTEERS]));
    assert!((spread[0]["shaken"].as_f64().unwrap() - 4.0 / 6.0).abs() < 1e-12);
    assert!(game.surveyed(99).is_null());
}
