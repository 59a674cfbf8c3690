//! What house rules cost in a simulation: `cargo bench --bench house_rules`.
//!
//! Each row is `meeting` under `drill` and ten rules of the cookbook, with everyone tagged for
//! them, beside the same battle with no house rule. Times are the processor's, and the least of
//! several alternating runs. Rules also make battles longer or shorter, so the turns of a battle are
//! given too. It fails if any ten cost more than the limit.

mod cookbook;

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use wait4::Wait4;

use self::cookbook::{HANDS, sabretache};

const LIMIT: f64 = 1.5;
const RUNS: usize = 7;
const BATTLES: &str = "400";

fn main() -> ExitCode {
    let scenario = cookbook::tagged_meeting(2);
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
