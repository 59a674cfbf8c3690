use std::collections::BTreeMap;

use serde_json::Value;

use crate::common::{Desk, assert_says};

const RUN: &str = "simulate meeting --seed 7";

/// The rows of a CSV file, each by the names of its columns.
fn rows(desk: &Desk, name: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(desk.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn assert_numbered_from_one(rows: &[BTreeMap<String, String>], battles: &Value) {
    let numbers: Vec<u64> = rows.iter().map(|row| row["battle"].parse().unwrap()).collect();
    assert_eq!(numbers, Vec::from_iter(1..=battles.as_u64().unwrap()));
}

#[test]
fn the_summary_is_the_sum_of_the_rows() {
    let desk = Desk::new();
    let run = desk.json(&format!("{RUN} -n 30 --out battles.csv"));
    let rows = rows(&desk, "battles.csv");
    assert_eq!(run["battles"], 30);
    assert_numbered_from_one(&rows, &run["battles"]);

    let count = |column: &str, cell: &str| rows.iter().filter(|row| row[column] == cell).count();
    assert_eq!(run["wins"]["Blue"], count("winner", "Blue"));
    assert_eq!(run["wins"]["Red"], count("winner", "Red"));
    assert_eq!(run["draws"], count("winner", ""));
    for ending in ["army-broke", "objectives", "nightfall"] {
        assert_eq!(run["endings"][ending]["battles"], count("ending", ending));
    }
    for (turn, battles) in (1..).zip(run["ended_on_turn"].as_array().unwrap()) {
        assert_eq!(battles, count("turns", &turn.to_string()));
    }
    for (metric, mean) in run["means"].as_object().unwrap() {
        let sum: f64 = rows.iter().map(|row| row[metric].parse::<f64>().unwrap()).sum();
        let interval = &run["intervals"][metric];
        let [low, mean, high] =
            [&interval["low"], mean, &interval["high"]].map(|it| it.as_f64().unwrap());
        assert!((sum / 30.0 - mean).abs() < 1e-6 && low <= mean && mean <= high, "{metric}");
    }
}

#[test]
fn the_thread_count_changes_nothing() {
    let desk = Desk::new();
    let [one, five] = [1, 5].map(|threads| {
        let mut run = desk.json(&format!("{RUN} -n 30 --threads {threads} --out battles.csv"));
        run["seconds"].take();
        (run, desk.read("battles.csv"))
    });
    assert_eq!(one, five);
}

#[test]
fn a_run_can_begin_at_any_battle() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} -n 8 --out all.csv"));
    desk.run(&format!("{RUN} -n 3 --first-battle 6 --out last.csv"));
    assert_eq!(rows(&desk, "all.csv")[5..], rows(&desk, "last.csv"));
}

#[test]
fn the_text_says_who_won_and_how_with_no_bar_in_a_pipe() {
    let desk = Desk::new();
    let arguments = format!("{RUN} -n 20 --generals drill,random");
    let wins = format!("Blue won {} ", desk.json(&arguments)["wins"]["Blue"]);
    let output = desk.command(&arguments).output().unwrap();
    assert_eq!(output.stderr, b"");
    let heading = "Blue (drill) against Red (random): 20 battles of seed 7";
    assert_says(
        &String::from_utf8(output.stdout).unwrap(),
        &[heading, "More than luck: Blue", &wins, "How it ended", "Men lost, Red"],
    );
}

#[test]
fn one_battle_proves_nothing() {
    let text = Desk::new().run(&format!("{RUN} -n 1"));
    assert_says(&text, &["1 battle of"]);
    assert!(!["luck", "NaN", "inf"].iter().any(|word| text.contains(word)), "{text}");
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let desk = Desk::new();
    let meeting = include_str!("../../crates/engine/assets/scenarios/meeting.toml");
    let renamed = meeting.replace(r#""Blue""#, r#"'=SUM(1,"2")'"#).replace(r#""Red""#, "'1815'");
    desk.write("odd.toml", renamed);
    for (generals, cell) in [("drill,random", r#"'=SUM(1,"2")"#), ("random,drill", "'1815")] {
        desk.run(&format!("simulate odd.toml -n 5 --seed 1 --generals {generals} --out odd.csv"));
        assert!(rows(&desk, "odd.csv").iter().any(|row| row["winner"] == cell));
    }
}

#[test]
fn what_is_wrong_is_refused_before_the_run() {
    let (desk, most) = (Desk::new(), u64::MAX);
    for (status, arguments, cause) in [
        (2, "-n 0".into(), "from 1 up"),
        (2, "--first-battle 0".into(), "from 1 up"),
        (2, format!("-n 2 --first-battle {most}"), "no higher than"),
        (1, format!("-n {most} --out nowhere/battles.csv"), "no folder"),
    ] {
        assert_says(&desk.fail(status, &format!("{RUN} {arguments}")), &[cause]);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_run_once_what_was_finished_is_saved() {
    use std::os::unix::process::ExitStatusExt;

    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let desk = Desk::new();
        let command = desk.command(&format!("{RUN} -n 1000000 --json --out battles.csv"));
        let child = crate::signals::start_writing(&desk, command);
        crate::signals::send(name, &child);

        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(number));
        let run: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(run["interrupted"], true);
        assert_eq!(desk.files(), ["battles.csv"]);
        assert_numbered_from_one(&rows(&desk, "battles.csv"), &run["battles"]);
    }
}

#[test]
fn each_report_made_with_drill_says_that_he_does_not_read_the_rules() {
    let (desk, caveat) = (Desk::new(), "drill does not read the rules");
    for run in ["simulate", "compare --with fire.hit=3", "sweep --vary fire.hit=3,4"] {
        let (command, change) = run.split_once(' ').unwrap_or((run, ""));
        let run = format!("{command} meeting --seed 1 -n 2 --report a.html {change}");
        let text = desk.run(&format!("{run} --generals marshal,drill"));
        assert_says(&text, &[caveat]);
        assert_says(&desk.read("a.html"), &[caveat]);
        let usual = desk.run(&run);
        assert!(usual.contains("Blue (marshal)") && !usual.contains(caveat), "{usual}");
    }
}
