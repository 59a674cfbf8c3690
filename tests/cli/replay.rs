use crate::common::{Desk, assert_says};

/// A desk with `battle.jsonl`, and the report that `fight` gave of it.
fn recorded() -> (Desk, String) {
    let desk = Desk::new();
    let report = desk.run("fight meeting --seed 3 --dice --record battle.jsonl");
    (desk, report)
}

/// Writes `edited.jsonl`, with the first `old` replaced, and gives the number of that line.
fn edit(desk: &Desk, old: &str, new: &str) -> usize {
    let text = desk.read("battle.jsonl");
    desk.write("edited.jsonl", text.replacen(old, new, 1));
    1 + text.lines().position(|line| line.contains(old)).unwrap()
}

#[test]
fn a_replay_is_the_report_of_the_fight() {
    let (desk, report) = recorded();
    assert_eq!(desk.run("replay battle.jsonl --dice"), report);
    assert_eq!(desk.json("replay battle.jsonl"), desk.json("fight meeting --seed 3"));
    assert_says(&desk.run("replay battle.jsonl --verify"), &["Verified"]);
    assert_eq!(desk.json("replay battle.jsonl --verify")["verified"], true);
}

#[test]
fn a_record_is_retold_after_a_rule_has_changed_but_does_not_verify() {
    let (desk, report) = recorded();
    edit(&desk, r"\nhit = 4", r"\nhit = 2");
    assert_eq!(desk.run("replay edited.jsonl --dice"), report);
    let error = desk.fail(1, "replay edited.jsonl --verify");
    assert_says(&error, &["parts from the rules at line", ".roll.terms.need.at-least"]);
}

#[test]
fn verify_names_the_first_difference() {
    let (desk, _) = recorded();
    let line = edit(&desk, r#""phase-began":"fire""#, r#""phase-began":"melee""#);
    let difference = r#"the rules give "fire", but the record has "melee""#;
    let error = desk.fail(1, "replay edited.jsonl --verify");
    assert_says(&error, &[&format!("at line {line}, in turn 1"), difference]);
}

#[test]
fn a_torn_record_is_told_as_far_as_it_goes() {
    let (desk, _) = recorded();
    let text = desk.read("battle.jsonl");
    desk.write("torn.jsonl", &text[..text.find(r#"{"turn-began":{"turn":3"#).unwrap() + 5]);
    let output = desk.command("replay torn.jsonl").output().unwrap();
    assert_says(&String::from_utf8_lossy(&output.stderr), &["`torn.jsonl` is cut short"]);
    assert_says(
        &desk.run("replay torn.jsonl --verify"),
        &["stops in turn 3 of 10, with no result"],
    );
    assert_eq!(desk.json("replay torn.jsonl")["finished"], false);
    assert_eq!(desk.run("map torn.jsonl"), desk.run("map battle.jsonl --turn 2"));
}

#[test]
fn bad_content_is_refused_with_its_line() {
    let (desk, _) = recorded();
    for (old, new, message) in [
        (r#""format":1"#, r#""format":2"#, "this record is in format 2"),
        (r#"{"moved":{"unit":"#, r#"{"moved":{"unit":99"#, "there is no unit 99"),
        (r#""faces":["#, r#""faces":[6,"#, "faces are given for"),
        (r#""cohesion":"#, r#""cohesion":-"#, "its cohesion must be from 0"),
        (r#""at":["#, r#""at":[-"#, "is off the table"),
        (r#""broken":[false,"#, r#""broken":["#, "has 5 brigades, and the scenario 6"),
        (r#""turn-ended""#, r#""turn-over""#, "unknown variant `turn-over`"),
        (r#""turn-ended"}"#, r#""turn-en"#, "it is cut short"),
    ] {
        let place = format!("edited.jsonl:{}:", edit(&desk, old, new));
        for command in ["replay", "check", "map"] {
            assert_says(&desk.fail(2, &format!("{command} edited.jsonl")), &[message, &place]);
        }
    }
    desk.write("twice.jsonl", desk.read("battle.jsonl") + "{\"event\":\"turn-ended\"}\n");
    assert_says(&desk.fail(2, "replay twice.jsonl"), &["after the end of the battle"]);
    for other in ["", "{}", "[1]", "format = 1"] {
        desk.write("other", other);
        assert_says(&desk.fail(2, "replay other"), &["is not the record of a battle"]);
    }
}

#[test]
fn check_and_map_take_a_record() {
    let (desk, _) = recorded();
    let summary = desk.run("check battle.jsonl");
    assert_says(&summary, &["the record of a battle", "Blue by marshal", "battle 1 of seed 3"]);
    assert_eq!(desk.json("check battle.jsonl")["kind"], "record");

    assert_eq!(desk.run("map battle.jsonl --turn 0"), desk.run("map meeting"));
    assert_says(&desk.run("map battle.jsonl --turn 2"), &["After turn 2 of 10"]);
    let last = &desk.json("replay battle.jsonl")["turns"];
    assert_eq!(desk.run("map battle.jsonl"), desk.run(&format!("map battle.jsonl --turn {last}")));
    assert_says(&desk.fail(2, "map battle.jsonl --turn 99"), &[&format!("from 0 to {last}")]);
    assert_says(&desk.fail(2, "map meeting --turn 1"), &["--record"]);
    assert_says(&desk.fail(2, "map battle.jsonl --rules 28mm"), &["cannot be changed"]);
    assert_says(&desk.fail(2, "map battle.jsonl --out battle.jsonl"), &["choose another name"]);
    assert_says(&desk.fail(2, "fight battle.jsonl"), &["`replay`"]);
}

/// The file must never change. It is not verified, since a record outlives the rules.
#[test]
fn a_record_in_format_1_is_always_retold() {
    let desk = Desk::new();
    desk.write("record.jsonl", include_str!("../fixtures/format-1/record.jsonl"));
    let end = desk.json("replay record.jsonl");
    assert_eq!(end["winner"], "Russian");
    assert_eq!(end["turns"], 7);
    assert_says(&desk.run("replay record.jsonl --dice"), &["Saint-Médard", "Павловский полк"]);
    assert_says(&desk.run("map record.jsonl --turn 1"), &["After turn 1 of 8"]);
}
