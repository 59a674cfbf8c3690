//! The rules given to `play`, and files that a page sends.

use serde_json::{Value, json};

use super::client::{Answer, Server};
use super::{SEED, assert_refused, serve};
use crate::common::{Desk, assert_says};

const MEETING: &str = include_str!("../../../crates/engine/assets/scenarios/meeting.toml");

/// Rules in two files, of which the first widens the breaking point.
fn club() -> Desk {
    let desk = Desk::new();
    desk.write("base.toml", "breaking_point.radius = 33");
    desk.write("ours.toml", "extends = 'base.toml'\nsupport_charge.outside_arc = -3");
    desk
}

fn upload(server: &Server, route: &str, text: &str) -> Answer {
    let head = json!({ "files": [["mine", text.len()]], "options": {} });
    server.send(&format!("POST /internal/file/{route}"), &[], &format!("{head}\n{text}"))
}

fn radius(server: &Server, begun: Answer) -> Value {
    let id = begun.json()["id"].take();
    server.get(&format!("games/{}", id.as_str().unwrap()))["field"]["breaking_radius"].take()
}

fn umpire(server: &Server, sets: &[&str]) -> Value {
    server.post("umpire", json!({ "topic": "breaking-point", "rules": sets })).json()
}

#[test]
fn the_clubs_rules_lie_on_every_battle_and_on_the_umpire() {
    let desk = club();
    desk.write("mine.toml", MEETING.replace("Blue Lancers", "Our Lancers"));
    let server = serve(&desk, "mine.toml --rules ours.toml");
    for begun in [
        server.post("games", json!({ "scenario": "opened" })),
        server.post("games", json!({ "scenario": "opened", "rules": ["abilities"] })),
        server.post("games", json!({ "scenario": "meeting", "rules": ["28mm"] })),
        server.post("games", json!({ "text": MEETING })),
        upload(&server, "games", MEETING),
    ] {
        assert_eq!(radius(&server, begun), 33.0);
    }
    assert_says(umpire(&server, &[])["reminder"].as_str().unwrap(), &["33 cm"]);
    let ticked = umpire(&server, &["28mm"]);
    assert_says(ticked["reminder"].as_str().unwrap(), &["13 in"]);
    assert_eq!(ticked["rules"]["names"], json!(["28mm", "ours.toml"]));
}

#[test]
fn rules_alone_add_no_card_and_their_sets_are_marked() {
    let desk = club();
    let plain = serve(&desk, "").get("home");
    let home = serve(&desk, "--rules 28mm --rules ours.toml").get("home");
    assert_eq!(home["scenarios"], plain["scenarios"]);
    let given = home["rule_sets"].as_array().unwrap().iter().filter(|set| set["given"] == true);
    assert_eq!(given.map(|set| &set["id"]).collect::<Vec<_>>(), ["28mm"]);
}

#[test]
fn a_set_that_the_clubs_rules_overrule_says_so() {
    let desk = Desk::new();
    desk.write("whole.toml", desk.run("rules"));
    let sets = serve(&desk, "--rules whole.toml").get("home")["rule_sets"].take();
    assert_eq!(sets[1]["id"], "tabletop");
    assert_says(sets[1]["summary"].as_str().unwrap(), &["overrule all of it"]);
}

#[test]
fn a_record_gives_the_umpire_its_rules() {
    let desk = club();
    desk.run("fight meeting --rules ours.toml --seed 1 --record battle.jsonl");
    let ruling = umpire(&serve(&desk, "battle.jsonl"), &["28mm"]);
    assert_says(ruling["reminder"].as_str().unwrap(), &["33 cm"]);
    assert_eq!(ruling["rule_sets"], json!([]));
}

#[test]
fn the_clubs_files_do_not_let_a_page_open_others() {
    let desk = club();
    let server = serve(&desk, "--rules ours.toml");
    let text = format!("{MEETING}\n[rules]\nextends = ['tabletop', 'base.toml']");
    assert_refused(upload(&server, "games", &text), 422, "base.toml");
    assert_refused(server.post("games", json!({ "text": text })), 422, "base.toml");
}

#[test]
fn a_scenario_that_the_clubs_rules_do_not_fit_is_refused_for_that() {
    let desk = Desk::new();
    let server = serve(&desk, "--rules 28mm");
    assert_refused(upload(&server, "preview", MEETING), 422, "does not fit the rules 28mm");
}

#[test]
fn a_record_of_any_size_is_sent_and_goes_on_with_new_dice() {
    let desk = Desk::new();
    desk.run("fight meeting --seed 1 --record whole.jsonl");
    let start: String = desk.read("whole.jsonl").split_inclusive('\n').take(40).collect();
    let server = serve(&desk, "");
    let id = upload(&server, "games", &(start.clone() + &" ".repeat(33 << 20))).json()["id"].take();
    let saved = desk.read(&format!("games/{}.jsonl", id.as_str().unwrap()));
    assert!(saved == start.replacen("\"seed\":1,", &format!("\"seed\":{SEED},"), 1));
}

#[test]
fn a_file_is_decoded_by_the_server() {
    let desk = Desk::new();
    let server = serve(&desk, "");
    let text = |file| upload(&server, "text", file).json();
    assert_eq!(text("\u{feff}é = 1\r\n"), json!({ "text": "\u{feff}é = 1\r\n" }));
    assert_eq!(text("é = 1\n"), json!({ "text": "é = 1\n" }));
}
