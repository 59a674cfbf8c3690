//! `sabretache bench`

use std::fs;

use clap::Args;
use rayon::ThreadPool;
use serde::Serialize;

use super::args::{self, GeneralsArg, JsonArg, ScenarioArgs, ThreadsArg};
use super::pace::Pace;
use super::{Out, Result};
use app::report::figures::thousands;
use engine::scenario::SideId;
use lab::study::{Signature, Simulation};

/// Measure speed and memory, and print a signature of the engine's behaviour
#[derive(Args)]
#[command(mut_arg("scenario", |scenario| scenario.default_value("meeting")))]
#[command(mut_arg("generals", |generals| generals.default_value("drill")))]
pub(super) struct Bench {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// How many battles to time and to sign
    #[arg(short = 'n', long, value_name = "N", default_value_t = 2000, value_parser = args::from_one)]
    battles: u64,
    #[command(flatten)]
    generals: GeneralsArg,
    /// The seed of the dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    json: JsonArg,
}

#[derive(Serialize)]
struct Measurements<'a> {
    scenario: &'a str,
    battles: u64,
    seed: u64,
    /// On one thread, and then on all if there are more.
    speeds: Vec<Speed>,
    /// On one thread.
    turns: [Turn<'a>; 2],
    peak_memory_bytes: Option<u64>,
    signature: String,
}

#[derive(Serialize)]
struct Speed {
    threads: usize,
    battles_per_second: f64,
}

/// How long one side's turn takes, with all that its general thinks.
#[derive(Serialize)]
struct Turn<'a> {
    side: &'a str,
    general: String,
    mean_seconds: f64,
    slowest_seconds: f64,
}

impl Bench {
    pub fn run(self, out: &mut Out) -> Result {
        let scenario = self.scenario.load()?.value;
        let simulation = Simulation::new(&scenario, self.generals.generals.0, self.seed);
        let all = self.threads.pool()?;
        // Signing comes first, so that it also warms the machine up.
        let signature = all.install(|| Signature::of(&simulation, 1..=self.battles));
        let time = |pool: &ThreadPool| {
            let pace = pool.install(|| Pace::of(&simulation, 1..=self.battles));
            (pool.current_num_threads(), pace)
        };
        let mut paces = vec![time(&args::pool_of(1)?)];
        paces.extend((all.current_num_threads() > 1).then(|| time(&all)));
        let speeds = paces.iter().map(|&(threads, ref pace)| Speed {
            threads,
            battles_per_second: self.battles as f64 / pace.elapsed.as_secs_f64(),
        });
        let turns = SideId::BOTH.map(|side| {
            let turns = paces[0].1.turns[side];
            Turn {
                side: scenario.side_name(side),
                general: simulation.generals[side].to_string(),
                mean_seconds: turns.mean().as_secs_f64(),
                slowest_seconds: turns.slowest.as_secs_f64(),
            }
        });
        let measurements = Measurements {
            scenario: scenario.name(),
            battles: self.battles,
            seed: self.seed,
            speeds: speeds.collect(),
            turns,
            peak_memory_bytes: peak_memory(),
            signature: signature.to_string(),
        };
        if self.json.wanted { out.json(&measurements) } else { measurements.print(out) }
    }
}

impl Measurements<'_> {
    fn print(&self, out: &mut Out) -> Result {
        let alone = self.speeds[0].battles_per_second;
        let speeds = self.speeds.iter().map(|&Speed { threads, battles_per_second: rate }| {
            let shown =
                if rate < 100.0 { format!("{rate:.1}") } else { thousands(rate.round() as u64) };
            match threads {
                1 => ["1 thread".into(), format!("{shown} battles a second")],
                _ => [
                    format!("{threads} threads"),
                    format!("{shown} battles a second, {:.2} times as many", rate / alone),
                ],
            }
        });
        let turns =
            self.turns.iter().map(|Turn { side, general, mean_seconds, slowest_seconds }| {
                let [mean, slowest] = [mean_seconds, slowest_seconds].map(|seconds| {
                    let places = if *seconds < 0.01 { 2 } else { 0 };
                    format!("{:.places$} ms", seconds * 1e3)
                });
                [
                    format!("{side} ({general})"),
                    format!("{mean} a turn, and {slowest} at the slowest"),
                ]
            });
        let memory = self
            .peak_memory_bytes
            .map(|bytes| ["Peak memory".into(), format!("{:.1} MB", bytes as f64 / 1e6)]);
        let signature = ["Signature".into(), self.signature.clone()];
        let Self { scenario, battles, seed, .. } = self;
        writeln!(out, "{scenario}: battles 1 to {} of seed {seed}\n", thousands(*battles))?;
        out.table(&[], speeds.chain(turns).chain(memory).chain([signature]))
    }
}

/// The most bytes that the program has had in memory, where the system tells as Linux does.
fn peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let figure = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    figure.trim().parse::<u64>().ok().map(|kibibytes| kibibytes * 1024)
}
