mod battlescribe;
mod cells;
mod commands;
mod laws;
mod properties;
mod tables;
mod words;
mod workbooks;

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Leader, Roster, Troop, parse as listing};
use engine::rules::Rules;

static RULES: LazyLock<Rules> = LazyLock::new(Rules::standard);

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Roster {
    Roster::read("army.csv", bytes.as_ref(), &RULES).unwrap()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, phrase: &str) {
    let problems = Roster::read("army.csv", bytes.as_ref(), &RULES).unwrap_err().to_string();
    assert!(problems.contains(phrase), "expected `{phrase}` in:\n{problems}");
}

#[track_caller]
fn assert_accounts_for(roster: &Roster, phrases: &[&str]) {
    let account = roster.account.text();
    for phrase in phrases {
        assert!(account.contains(phrase), "expected `{phrase}` in:\n{account}");
    }
}

/// Each unit as "brigade: name".
fn order_of_battle(roster: &Roster) -> Vec<String> {
    let brigade = |troop: &Troop| troop.post.brigade.clone().unwrap_or_default();
    roster.troops.iter().map(|troop| format!("{}: {}", brigade(troop), troop.name)).collect()
}

/// Each commander as "brigade: name", or as "army: name".
fn commanders(roster: &Roster) -> Vec<String> {
    let line = |Leader { post, is_general, .. }: &Leader| {
        let usual = if *is_general { "army" } else { "" };
        let name = post.commander.as_deref().unwrap_or_default();
        format!("{}: {name}", post.brigade.as_deref().unwrap_or(usual))
    };
    roster.leaders.iter().map(line).collect()
}

fn types(roster: &Roster) -> Vec<&str> {
    roster.troops.iter().map(|troop| troop.troop_type.as_str()).collect()
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
