//! What passes between a study and the machines that fight its battles.
//!
//! The bytes are no format: both ends must be of one build.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use crate::Game;
use engine::input::{Origin, Source};
use engine::rules::Layers;
use engine::scenario::{PerSide, Scenario, SideId};
use lab::generals::General;
use lab::study::{self, Account, Cluster, Fixture, Shard, Simulation};

/// Finds the scheduler at an address, or says why not.
pub type Connect = fn(&str) -> Result<Box<dyn Scheduler>, String>;

/// Whatever shares battles out among workers.
pub trait Scheduler: Sync {
    /// What [`Job::fight`] gives for each part of `numbers`, in their order.
    ///
    /// It stops short once `cancel` is set, and sets that itself if it fails.
    fn shards<'a>(
        &'a self,
        job: Vec<u8>,
        numbers: RangeInclusive<u64>,
        cancel: &'a AtomicBool,
    ) -> Box<dyn Iterator<Item = Vec<u8>> + 'a>;

    /// What went wrong, if it has failed.
    fn failure(&self) -> Option<String>;
}

/// A [`Job`] as it is sent.
#[derive(Serialize, Deserialize)]
struct Parcel {
    /// The base and then each variant, with all of their rules.
    scenarios: Vec<String>,
    generals: PerSide<General>,
    seed: u64,
    keeps_battles: bool,
}

/// The study's end.
pub(super) struct Remote<'a> {
    pub scheduler: &'a dyn Scheduler,
    pub keeps_battles: bool,
    pub cancel: &'a AtomicBool,
}

impl Cluster for Remote<'_> {
    fn fight(
        &self,
        Simulation { scenario, generals, seed }: Simulation<'_>,
        changed: &[Arc<Scenario>],
        numbers: RangeInclusive<u64>,
    ) -> Box<dyn Iterator<Item = Shard> + '_> {
        let scenarios = [scenario].into_iter().chain(changed).map(|it| it.to_toml()).collect();
        let job = encode(&Parcel { scenarios, generals, seed, keeps_battles: self.keeps_battles });
        Box::new(self.scheduler.shards(job, numbers, self.cancel).map(|it| decode(&it)))
    }
}

/// A worker's end. It is worth keeping between shards, since its generals learn its scenarios.
pub struct Job {
    job: study::Job,
    keeps_battles: bool,
}

impl Job {
    /// The job that a [`Scheduler`] was given.
    pub fn new(bytes: &[u8]) -> Self {
        let Parcel { scenarios, generals, seed, keeps_battles } = decode(bytes);
        let load = |text: &String| {
            let source = Source::of_any_length("scenario", text, Origin::Text);
            Scenario::load(&source, &Layers::default()).expect("this build wrote it").value
        };
        let scenarios = Vec::from_iter(scenarios.iter().map(load));
        let base = Simulation { scenario: &scenarios[0], generals, seed };
        Self { job: study::Job::new(base, &scenarios[1..]), keeps_battles }
    }

    /// Fights the battles with these `numbers` on this thread, and gives their shard.
    ///
    /// A battle in which a program has a side is left to `play`, which must finish it. That is told
    /// who commands each side, by the place of that side in the study's own scenario.
    pub fn fight<E>(
        &self,
        numbers: RangeInclusive<u64>,
        mut play: impl FnMut(Game, [usize; 2]) -> Result<Game, E>,
    ) -> Result<Vec<u8>, E> {
        let fight = |Fixture { simulation, number, counterparts }: Fixture<'_>| {
            let Simulation { scenario, generals, seed } = simulation;
            if !generals.0.contains(&General::Program) {
                return Ok(Account::of(&simulation, number));
            }
            let places = SideId::BOTH.map(|side| counterparts[side] as usize);
            let game = play(Game::begin(scenario, generals, seed, number), places)?;
            Ok(Account::of_record(&simulation, game.0.record()))
        };
        Ok(encode(&self.job.shard(numbers, self.keeps_battles, fight)?))
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("the length of each list is known")
}

fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> T {
    postcard::from_bytes(bytes).expect("both ends are of one build")
}
