//! What was released at commit 756f135, which every later version must honour.
//!
//! That release's own program made everything in `fixtures/756f135`. Only a signature may ever
//! change, in a commit that says why a general now plays otherwise.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::common::Desk;
use crate::play::client::Server;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/756f135").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

/// A desk with a copy of each file in this folder of the fixtures.
fn desk_with(folder: &str) -> Desk {
    let desk = Desk::new();
    for file in fs::read_dir(fixture(folder)).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), desk.path(file.file_name())).unwrap();
    }
    desk
}

#[test]
fn every_flag_works_and_every_key_and_column_is_still_there() {
    let desk = desk_with("inputs");
    for line in read("commands.jsonl").lines() {
        let pinned: Value = serde_json::from_str(line).unwrap();
        let command = pinned["run"].as_str().unwrap();
        let output = desk.run(command);
        if let Some(shape) = pinned.get("json") {
            let output = serde_json::from_str(&output).unwrap();
            assert!(has_shape(&output, shape), "`{command}` gave {output}\nand not {shape}");
        }
        for file in pinned["writes"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            let text = desk.read(file);
            let columns = pinned["columns"].as_str().filter(|_| file.ends_with(".csv"));
            let text = text.trim_start_matches('\u{feff}');
            assert!(!text.is_empty() && text.starts_with(columns.unwrap_or("")), "`{command}`");
        }
    }
    let play = "play ford.toml --rules abilities --set shock.reach=5 --games games --seed 1 --lan";
    assert!(Server::start(desk.command(play)).address.contains("?token="));
}

/// Whether `value` has all that `shape` does. A shape names each leaf's type, or is null for any,
/// and a list's shape has the different shapes of its items.
fn has_shape(value: &Value, shape: &Value) -> bool {
    match (value, shape) {
        (_, Value::Null) => true,
        (Value::Object(value), Value::Object(shape)) => {
            shape.iter().all(|(key, shape)| value.get(key).is_some_and(|it| has_shape(it, shape)))
        }
        (Value::Array(items), Value::Array(shapes)) => {
            shapes.iter().all(|shape| items.iter().any(|item| has_shape(item, shape)))
        }
        (Value::Bool(_), _) => shape == "bool",
        (Value::Number(_), _) => shape == "number",
        (Value::String(_), _) => shape == "text",
        _ => false,
    }
}

#[test]
fn a_record_of_each_kind_verifies_is_retold_and_opens_whole() {
    let desk = desk_with("records");
    let server = Server::start(desk.command("play --games ."));
    let results: Value = serde_json::from_str(&read("results.json")).unwrap();
    for (name, pinned) in results.as_object().unwrap() {
        let file = format!("{name}.jsonl");
        let result = desk.json(&format!("replay {file} --verify"));
        for (key, value) in pinned.as_object().unwrap() {
            assert!(holds(&result[key], value), "{name}: `{key}` is {}", result[key]);
        }
        assert!(desk.run(&format!("replay {file} --dice")).contains("Rolled"), "{name}");

        let view = server.get(&format!("games/{name}"));
        assert_eq!(view["notice"], Value::Null, "{name}");
        assert_eq!(view["prompt"].is_null(), pinned["finished"], "{name}");
        assert!(desk.read(&file) == read(&format!("records/{file}")), "{name}");
    }
    assert_eq!(server.get("home")["games"].as_array().unwrap().len(), 5);

    let view = server.get("games/unfinished");
    let reply = json!({ "version": view["version"], "reply": "delegate" });
    server.post("games/unfinished/reply", reply).json();
    let (before, after) = (read("records/unfinished.jsonl"), desk.read("unfinished.jsonl"));
    assert!(after.len() > before.len() && after.starts_with(&before));
    assert_eq!(desk.json("replay unfinished.jsonl --verify")["verified"], true);
}

/// Whether `value` is `pinned`, but for keys that have been added.
fn holds(value: &Value, pinned: &Value) -> bool {
    match pinned.as_object() {
        Some(entries) => entries.iter().all(|(key, pinned)| holds(&value[key], pinned)),
        None => value == pinned,
    }
}

#[test]
fn each_built_in_scenario_is_fought_as_it_was() {
    let desk = Desk::new();
    for pinned in read("signatures.txt").lines().filter(|line| !line.starts_with('#')) {
        let [scenario, generals, battles, _] = pinned.split(' ').collect::<Vec<_>>()[..] else {
            panic!("`{pinned}` is no signature");
        };
        let fight = |battle: u8| {
            let options = format!("--generals {generals} --seed 1 --battle {battle}");
            desk.json(&format!("fight {scenario} {options} --record battle.jsonl"));
            desk.read("battle.jsonl").lines().filter_map(what_happened).collect::<String>()
        };
        let facts: String = (1..=battles.parse().unwrap()).map(fight).collect();
        let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let signature = facts.bytes().fold(0xcbf2_9ce4_8422_2325, fnv);
        assert_eq!(format!("{scenario} {generals} {battles} {signature:016x}"), pinned);
    }
}

/// The dice of a roll, or how things stand in a snapshot. No wording is among them, and new keys and
/// new kinds of line make no difference.
fn what_happened(line: &str) -> Option<String> {
    if line.starts_with("{\"event\"") || line.starts_with("{\"choice\"") {
        return None;
    }
    let line: Value = serde_json::from_str(line).unwrap();
    if let Some(roll) = line.get("roll") {
        return Some(json!([roll["unit"], roll["terms"]["purpose"], roll["faces"]]).to_string());
    }
    let snapshot = line.get("snapshot")?;
    let field =
        [&snapshot["outcome"]["winner"], &snapshot["trench_levels"], &snapshot["objectives"]];
    let mut facts = field.map(Value::clone).to_vec();
    for unit in snapshot["units"].as_array().unwrap() {
        let pose =
            ["at", "forward"].into_iter().flat_map(|key| unit["pose"][key].as_array().unwrap());
        facts.extend(pose.map(|it| json!((it.as_f64().unwrap() * 100.0 + 0.5).floor() as i64)));
        facts.extend(["formation", "morale", "cohesion"].map(|key| unit[key].clone()));
        facts.push(unit["casualties"].as_i64().unwrap_or(0).into());
    }
    Some(Value::Array(facts).to_string())
}
