//! The arguments that several commands take, each to be included with `#[command(flatten)]`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Error, Result, console};
use crate::disk::{self, Contents};
use engine::input::{Loaded, Problems, Source};
use engine::rules::{Layers, Rules};
use engine::scenario::{PerSide, Scenario};
use lab::generals::General;

/// `[SCENARIO] [--rules FILE]… [--set KEY=VALUE]…`
#[derive(Args)]
pub(super) struct ScenarioArgs {
    /// A scenario file, or a built-in scenario (see `sabretache list`)
    #[arg(default_value = "derlon")]
    pub scenario: PathBuf,
    #[command(flatten)]
    pub rules: RulesArgs,
}

impl ScenarioArgs {
    /// Reads the scenario under its rules, and prints any warnings.
    pub fn load(&self) -> Result<Loaded<Arc<Scenario>>> {
        heeded(disk::load_scenario(&self.scenario, &self.rules.layers()?))
    }
}

/// `[--rules FILE]… [--set KEY=VALUE]…`
#[derive(Args)]
pub(super) struct RulesArgs {
    /// Lay a rules file, an AGE `.opt` or a built-in set over the rules; may be repeated
    #[arg(long = "rules", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Then change one key, as in `breaking_point.radius=25` or `commander.Ney.staff=9`; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
}

impl RulesArgs {
    /// What these options lay on top of a scenario's own rules.
    pub fn layers(&self) -> Result<Layers> {
        Ok(disk::layers(&self.files, &self.settings)?)
    }

    /// Reads the standard rules with these options on top, and prints any warnings.
    pub fn load(&self) -> Result<Loaded<Rules>> {
        heeded(Rules::load(&self.layers()?))
    }

    /// The same with `source` between the two.
    pub fn load_on(&self, source: Source) -> Result<Loaded<Rules>> {
        heeded(Rules::load(&self.layers()?.on(source)))
    }

    /// Reads a scenario or a rules file with these options on top, and prints any warnings.
    pub fn load_over(&self, name: &Path) -> Result<Loaded<Contents>> {
        heeded(disk::load_any(name, &self.layers()?))
    }
}

/// Prints the warnings of an input that is sound.
pub(super) fn heeded<T>(result: std::result::Result<Loaded<T>, Problems>) -> Result<Loaded<T>> {
    Ok(result.inspect(|loaded| console::show(&loaded.warnings))?)
}

/// `[--seed N]`
#[derive(Args)]
pub(super) struct SeedArg {
    /// Roll the same dice again [default: a random seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedArg {
    /// The seed that was given, or else a new one that is short enough to type, which is printed.
    pub fn choose(&self) -> u64 {
        let seed = self.choose_quietly();
        if self.seed.is_none() {
            console::note(format_args!("Seed {seed}: add `--seed {seed}` to repeat this."));
        }
        seed
    }

    /// The same with nothing printed.
    pub fn choose_quietly(&self) -> u64 {
        // The standard library keys each `RandomState` from the system's own randomness.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}

/// `[--generals A,B]`
#[derive(Args)]
pub(super) struct GeneralsArg {
    /// Who commands both sides, or each in the order of the scenario's: `random`, `drill`,
    /// `marshal`, or `search` with its levels `search-quick` and `search-deep`
    #[arg(long, value_name = "A,B", default_value = "marshal", value_parser = two_generals)]
    pub generals: PerSide<General>,
}

pub(super) fn general(name: &str) -> std::result::Result<General, String> {
    General::named(name.trim()).ok_or_else(|| {
        let known: Vec<_> = General::ALL.iter().map(|it| format!("`{it}`")).collect();
        format!("there is no general `{name}`; choose from {}", known.join(", "))
    })
}

fn two_generals(text: &str) -> std::result::Result<PerSide<General>, String> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [both] => Ok(PerSide([general(both)?; 2])),
        [first, second] => Ok(PerSide([general(first)?, general(second)?])),
        _ => Err("name one general for both sides or one for each, as in `marshal,drill`".into()),
    }
}

/// `[--threads N]`
#[derive(Args)]
pub(super) struct ThreadsArg {
    /// How many threads to use, which never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsArg {
    /// That many threads, to `install` the work in.
    pub fn pool(&self) -> Result<ThreadPool> {
        pool_of(self.threads.map_or(0, usize::from))
    }
}

/// A pool of so many threads, or for 0 of one for each core.
pub(super) fn pool_of(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::failed(format!("cannot start threads: {error}")))
}

/// Reads a count of battles, or the number of one.
pub(super) fn from_one(text: &str) -> std::result::Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("give a whole number from 1 up")
}

/// `[--json]`
#[derive(Args)]
pub(super) struct JsonArg {
    /// Print one JSON object, with lengths in centimetres
    #[arg(long = "json")]
    pub wanted: bool,
}
