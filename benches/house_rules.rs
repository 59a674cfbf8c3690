//! What house rules cost in a simulation: `cargo bench --bench house_rules`.
//!
//! Each row is `meeting` under `drill` and ten rules of the cookbook, with everyone tagged for
//! them, beside the same battle with no house rule. Times are the processor's, and the least of
//! several alternating runs. Rules also make battles longer or shorter, so the turns of a battle are
//! given too. It fails if any ten cost more than the limit.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use wait4::Wait4;

const LIMIT: f64 = 1.5;
const RUNS: usize = 7;
const BATTLES: &str = "400";

/// The forty club rules and abilities, dealt into four hands.
const HANDS: [&str; 4] = [
    "enemy-fires fire-before-orders no-sidesteps skirmishers-give-way one-to-a-face no-enfilade key-units determined-charge pas-de-charge terrifying-charge",
    "stand-to-reform two-sixes blunder-in-place square-unless-secure at-home-in-the-woods streets test-to-respond ferocious-charge shrapnel wavering",
    "slow-sidesteps opposed-melee rally-and-join hasty-square blind-in-the-woods disorder-save bloodthirsty freshly-raised steady davout",
    "brigade-losses winded declared-evade low-ammunition woodsmen mixed-order elite heavy-cavalry-d3 superbly-drilled murat",
];

const TAGS: &str = "tags = ['key', 'determined charge', 'pas de charge', 'terrifying charge', \
    'ferocious charge', 'shrapnel', 'wavering', 'bloodthirsty', 'freshly raised', 'steady', \
    'mixed order', 'elite', 'heavy cavalry d3', 'superbly drilled']";

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let scenario = folder.path().join("tagged.toml");
    let meeting = sabretache(&["new", "--from", "meeting"]).output().unwrap().stdout;
    let tagged = String::from_utf8(meeting)
        .unwrap()
        .replace("[[side]]\n", &format!("[[side]]\n{TAGS}\n"))
        .replace("general = { ", "general = { tags = ['marshal davout', 'marshal murat'], ");
    fs::write(&scenario, tagged).unwrap();

    println!("With no house rule a battle lasts {:.1} turns.", turns(&scenario, ""));
    let [none, ten, ratio, lasts] = ["none", "ten", "ratio", "turns"];
    println!("{:<32}{none:>10}{ten:>10}{ratio:>7}{lasts:>7}", "ten rules, beginning with");
    let mut is_cheap = true;
    for hand in HANDS {
        let mut least = [Duration::MAX; 2];
        for _ in 0..RUNS {
            for (least, rules) in least.iter_mut().zip(["", hand]) {
                *least = time(&scenario, rules).min(*least);
            }
        }
        let ([none, ten], first) = (least, hand.split(' ').next().unwrap());
        let ratio = ten.div_duration_f64(none);
        println!("{first:<32}{none:>10.0?}{ten:>10.0?}{ratio:>7.2}{:>7.1}", turns(&scenario, hand));
        is_cheap &= ratio <= LIMIT;
    }
    if is_cheap { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn sabretache(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sabretache"));
    command.args(arguments);
    command
}

fn simulation(scenario: &Path, rules: &str) -> Command {
    let mut command =
        sabretache(&["simulate", "-n", BATTLES, "--seed", "1", "--threads", "1", "--json"]);
    command.args(["--generals", "drill"]);
    command.arg(scenario).args(rules.split_whitespace().flat_map(|rule| ["--rules", rule]));
    command
}

fn turns(scenario: &Path, rules: &str) -> f64 {
    let report = simulation(scenario, rules).output().unwrap().stdout;
    serde_json::from_slice::<serde_json::Value>(&report).unwrap()["means"]["turns"]
        .as_f64()
        .unwrap()
}

fn time(scenario: &Path, rules: &str) -> Duration {
    let usage = simulation(scenario, rules).stdout(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(usage.status.success());
    usage.rusage.utime + usage.rusage.stime
}
