//! The speed of a battle beside that of the release 756f135: `cargo bench --bench speed`.
//!
//! It builds that commit from this clone's history, and runs both programs in turns on one core.
//! Times are the processor's for a whole `simulate`, so the marshal's include all his estimates.
//! It fails if any figure misses its aim.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

const RELEASE: &str = "756f135";
const ROUNDS: usize = 7;
const BATTLES: u32 = 2000;

/// How many times as fast `drill` is to be, and how many times as dear `marshal` may be.
const SPEED_UP: f64 = 2.0;
const MARSHAL_COST: f64 = 15.0;

/// Where a turn of `search` is timed, and over how many battles. It is to take no longer than it did.
const SEARCHES: [(&str, u32); 3] = [("meeting", 30), ("derlon", 5), ("waterloo", 1)];

/// A change that alters nearly every battle, and so needs the most pairs.
const VERDICT: &str =
    "compare meeting --with support_charge.enabled=false --precision 1.5 --seed 1 --threads 2";
const VERDICT_TIME: Duration = Duration::from_secs(60);

fn main() -> ExitCode {
    let (old, new) = (build_release(), Path::new(env!("CARGO_BIN_EXE_sabretache")));
    let runs = [(old.as_path(), "drill"), (new, "drill"), (new, "marshal")];
    let rounds = [(); ROUNDS].map(|()| runs.map(|(program, general)| battle(program, general)));
    let [released, drill, marshal] = [0, 1, 2].map(|run| {
        let mut times = rounds.map(|round| round[run]);
        times.sort_unstable();
        times[ROUNDS / 2]
    });
    let (speed_up, cost) = (released.div_duration_f64(drill), marshal.div_duration_f64(drill));
    println!("drill in {RELEASE}  {released:>8.2?}");
    println!("drill             {drill:>8.2?}  {speed_up:.2} times as fast");
    println!("marshal           {marshal:>8.2?}  {cost:.1} times drill");

    let searches = SEARCHES.map(|(scenario, battles)| {
        let [before, now] = [&old, new].map(|program| search_turn(program, scenario, battles));
        println!("search, {scenario:<10}{now:>8.1?}  a turn, and {before:.1?} in {RELEASE}");
        now <= before
    });

    let start = Instant::now();
    run(Command::new(new).args(VERDICT.split(' ')));
    let verdict = start.elapsed();
    println!("a verdict         {verdict:>8.1?}  on two cores");
    let is_met = speed_up >= SPEED_UP && cost <= MARSHAL_COST && verdict < VERDICT_TIME;
    if is_met && searches.iter().all(|&it| it) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn build_release() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(RELEASE);
    if !folder.exists() {
        run(Command::new("git")
            .args(["clone", "--quiet", env!("CARGO_MANIFEST_DIR")])
            .arg(&folder));
    }
    run(Command::new("git").args(["checkout", "--quiet", RELEASE]).current_dir(&folder));
    // That commit has no workspace of its own, and must not be taken for a member of this one.
    let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap();
    if !manifest.contains("[workspace]") {
        std::fs::write(folder.join("Cargo.toml"), manifest + "\n[workspace]\n").unwrap();
    }
    run(Command::new(env!("CARGO"))
        .args(["build", "--release", "--target-dir", "target"])
        .current_dir(&folder));
    folder.join("target/release/sabretache")
}

/// The time of one battle of `meeting`.
fn battle(program: &Path, general: &str) -> Duration {
    let options = format!(
        "simulate meeting -n {BATTLES} --generals {general},{general} --seed 1 --threads 1"
    );
    run(Command::new(program).args(options.split(' '))) / BATTLES
}

/// The time of one side's turn.
fn search_turn(program: &Path, scenario: &str, battles: u32) -> Duration {
    let options = format!(
        "simulate {scenario} -n {battles} --generals search,search --seed 1 --threads 1 --json"
    );
    let start = Instant::now();
    let output = Command::new(program).args(options.split(' ')).output().unwrap();
    let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    start.elapsed().div_f64(2.0 * f64::from(battles) * summary["means"]["turns"].as_f64().unwrap())
}

fn run(command: &mut Command) -> Duration {
    let usage = command.stdout(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(usage.status.success(), "{command:?}");
    usage.rusage.utime + usage.rusage.stime
}
