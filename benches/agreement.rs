//! Whether `marshal` and `search` give the same verdicts: `cargo bench --bench agreement -- [N]`.
//!
//! Each rule of the cookbook, or of its first N, is put to `compare --cross-check` in `meeting`. Only
//! Blue has the abilities, since one that both sides have seldom changes who wins. A rule takes over
//! a minute on two cores. It fails if the generals disagree on more than one rule in ten.

mod cookbook;

use std::process::ExitCode;

use serde_json::Value;

use self::cookbook::{HANDS, sabretache, tagged_meeting};

/// How many pairs of battles `marshal` fights, and how many `search` does.
const PAIRS: [&str; 2] = ["2000", "200"];

fn main() -> ExitCode {
    let scenario = tagged_meeting(1);
    let most = std::env::args().find_map(|it| it.parse().ok()).unwrap_or(usize::MAX);
    let rules = Vec::from_iter(HANDS.iter().flat_map(|it| it.split(' ')).take(most));
    println!("{:<24}{:>24}{:>24}", "change in Blue's wins", "marshal", "search");
    let disputed = rules.iter().filter(|rule| {
        let mut command = sabretache(&["compare", "--seed", "1", "--json", "-n", PAIRS[0]]);
        command.arg(&scenario).args(["--with", rule]);
        command.args(["--cross-check", "--cross-check-battles", PAIRS[1]]);
        let first: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        let second = &first["cross_check"];
        let accord = second["accord"].as_str().unwrap();
        println!("{rule:<24}{:>24}{:>24}  {accord}", effect(&first), effect(second));
        accord == "disagree"
    });
    let disputed = disputed.count();
    println!("They disagree on {disputed} of {}.", rules.len());
    if 10 * disputed <= rules.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// What a comparison finds of Blue's wins, in points.
fn effect(comparison: &Value) -> String {
    let [change, low, high] = ["difference", "low", "high"]
        .map(|it| 100.0 * comparison["effects"]["win.Blue"][it].as_f64().unwrap());
    format!("{change:+.1} ({low:.1} to {high:.1})")
}
