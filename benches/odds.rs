//! What the hard questions cost, as whole runs of the command: `cargo bench --bench odds`.
//!
//! Time is the processor's, user and system together, so a busy machine changes it little.

#[path = "../tests/cli/position.rs"]
mod position;

use std::io::read_to_string;
use std::process::{Command, Stdio};
use std::time::Duration;

use position::{charge_with_neighbours, crumbling_line, two_lines, unit, unopposed};
use serde_json::Value;
use toml::Table;
use wait4::Wait4;

const RUNS: usize = 3;

fn main() {
    println!("{:<52}{:>6}{:>7}{:>10}{:>6}", "worst case of", "asked", "exact", "CPU ms", "MB");
    let rout = |position: &str, unit: &str| ask(position, &["cascade", "--routs", unit]);
    let line = |count| unopposed("", &crumbling_line(count, 4));
    report("cascade: line of 28, from the middle", rout(&line(28), "U14"));
    let any = (0..60).flat_map(|index| rout(&line(60), &format!("U{index}")));
    report("cascade: line of 60, from any unit", any);
    for count in [12, 20] {
        let position = unopposed("", &two_lines(count));
        let first_routs = if count == 12 { 0..count } else { count / 2..count / 2 + 1 };
        let names = first_routs.flat_map(|index| [format!("U{index}"), format!("R{index}")]);
        report(
            &format!("cascade: two lines of {count}"),
            names.flat_map(|it| rout(&position, &it)),
        );
    }
    report("cascade: line of 500", rout(&line(500), "U250"));

    let charge = |position: &str, target: &str, more: &[&str]| {
        ask(position, &[&["charge", "--unit", "Horse", "--target", target], more].concat())
    };
    let neighbours = charge_with_neighbours();
    for response in ["stand", "fire"] {
        let answer = charge(&neighbours, "Foot", &["--response", response]);
        report(&format!("charge: two neighbours, {response}"), answer);
    }
    let horse = unit("Horse", "cuirassiers", [3700.0, 215.0], "");
    let army = position::scenario("", &crumbling_line(500, 4), &[horse]);
    report("charge: line of 500", charge(&army, "U250", &[]));

    let derlon = include_str!("../crates/engine/assets/scenarios/derlon.toml");
    let charges = charges_in(&derlon.parse().unwrap());
    report("cascade: derlon, from any unit", charges.iter().flat_map(|(it, _)| rout(derlon, it)));
    for more in [
        "--response stand",
        "--response fire",
        "--response stand --quick",
        "--response fire --quick",
    ] {
        let options: Vec<_> = more.split(' ').collect();
        let answers = charges.iter().flat_map(|(target, it)| charge(it, target, &options));
        report(&format!("charge: derlon, {more}"), answers);
    }
}

struct Cost {
    time: Duration,
    bytes: u64,
    is_exact: bool,
}

fn report(title: &str, costs: impl IntoIterator<Item = Cost>) {
    let costs: Vec<_> = costs.into_iter().collect();
    let exact = costs.iter().filter(|it| it.is_exact).count();
    let time = costs.iter().map(|it| it.time).max().expect("some question is allowed");
    let megabytes = costs.iter().map(|it| it.bytes).max().unwrap_or(0) / 1_000_000;
    let milliseconds = time.as_secs_f64() * 1e3;
    println!("{title:<52}{:>6}{exact:>7}{milliseconds:>10.1}{megabytes:>6}", costs.len());
}

/// The median cost of `odds QUESTION`, unless the position or the question is not allowed.
fn ask(position: &str, question: &[&str]) -> Option<Cost> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, position).unwrap();
    let run = |_| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sabretache"));
        command.args(["odds", question[0]]).arg(file.path()).args(&question[1..]).arg("--json");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        let answer = read_to_string(child.stdout.take()?).unwrap();
        let usage = child.wait4().unwrap().rusage;
        let is_exact = serde_json::from_str::<Value>(&answer).ok()?["exact"].as_bool()?;
        Some(Cost { time: usage.utime + usage.stime, bytes: usage.maxrss, is_exact })
    };
    let mut costs: Vec<_> = (0..RUNS).map(run).collect::<Option<_>>()?;
    costs.sort_by_key(|cost| cost.time);
    Some(costs.swap_remove(RUNS / 2))
}

/// The name of each unit of `scenario`, with the scenario that has an enemy `Horse` ready to charge
/// it. The first side faces north.
fn charges_in(scenario: &Table) -> Vec<(String, String)> {
    let mut charges = Vec::new();
    for (side, ahead) in [(0, 8.0), (1, -8.0)] {
        let brigades = scenario["side"][side]["brigade"].as_array().unwrap();
        for target in brigades.iter().flat_map(|it| it["unit"].as_array().unwrap()) {
            let [x, y]: [f64; 2] = target["at"].clone().try_into().unwrap();
            let horse = unit("Horse", "cuirassiers", [x, y + ahead], "").parse().unwrap();
            let mut changed = scenario.clone();
            changed["side"][1 - side]["brigade"][0]["unit"].as_array_mut().unwrap().push(horse);
            charges.push((target["name"].as_str().unwrap().to_owned(), changed.to_string()));
        }
    }
    charges
}
