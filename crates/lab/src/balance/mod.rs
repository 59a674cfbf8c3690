//! The smallest change that gives each side the chance that is wanted.
//!
//! Each [`Dial`] is turned until the battle tips the other way, on a few battles at each notch.
//! Settings that may be near enough get more, the likeliest first, and one that holds up is fought
//! again on fresh dice. Where no one dial will do, the others are turned on top of the best so far.

mod dials;
mod replay;
mod score;
mod search;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use dials::{Dial, Notch, Setting};
pub use replay::Wanted;
pub use score::{Goal, Score};

use self::search::{Battles, Dice, Search};
use crate::study::{Control, Simulation};
use engine::parallel::in_order;
use engine::scenario::Scenario;

/// The most scenarios that are kept between batches, each with its marshal's estimates.
const MOST_KEPT: usize = 8;

/// Reads the scenario with some settings, unless it is not sound with them.
pub type Load<'a> = &'a (dyn Fn(&[Setting]) -> Option<Arc<Scenario>> + Sync);

/// What a search came to.
#[derive(Clone, Debug)]
pub struct Balance {
    pub goal: Goal,
    /// The battles with no change.
    pub base: Score,
    /// Those that meet the goal on fresh dice, the smallest first. If there are none, the nearest.
    pub offers: Vec<Offer>,
    /// The seed of the fresh dice.
    pub fresh_seed: u64,
    /// The settings that were tried, and the battles that were fought in all.
    pub tried: usize,
    pub battles: u64,
    pub was_cancelled: bool,
}

/// Some settings, and how the battle goes with them.
#[derive(Clone, Debug)]
pub struct Offer {
    /// None if the scenario is best as it is.
    pub settings: Vec<Setting>,
    pub score: Score,
    /// Whether that is from fresh dice, as it is unless the search was cancelled.
    pub is_confirmed: bool,
}

impl Balance {
    /// Turns `dials` in the scenario of `base`. It gives nothing if it is cancelled at once.
    pub fn search(
        base: Simulation<'_>,
        dials: &[Dial],
        load: Load<'_>,
        goal: Goal,
        control: Control<'_>,
    ) -> Option<Self> {
        Self::over(&mut Field { base, load, control, kept: Vec::new() }, base.seed, dials, goal)
    }

    fn over(field: &mut impl Battles, seed: u64, dials: &[Dial], goal: Goal) -> Option<Self> {
        let mut search = Search::new(dials, goal, field);
        let offers = search.run();
        let (base, tried, battles) = (search.base(), search.tried(), search.spent());
        let (fresh_seed, was_cancelled) = (Dice::Fresh.seed(seed), field.is_cancelled());
        (!offers.is_empty()).then_some(Self {
            goal,
            base,
            offers,
            fresh_seed,
            tried,
            battles,
            was_cancelled,
        })
    }

    /// Whether its offers meet the goal.
    pub fn is_found(&self) -> bool {
        self.offers[0].is_confirmed && self.goal.is_met_by(&self.offers[0].score)
    }
}

/// Where the search's battles are really fought.
struct Field<'a> {
    base: Simulation<'a>,
    load: Load<'a>,
    control: Control<'a>,
    /// The latest last.
    kept: Vec<(Vec<Setting>, Arc<Scenario>)>,
}

impl Battles for Field<'_> {
    fn fight(
        &mut self,
        settings: &[Setting],
        dice: Dice,
        numbers: RangeInclusive<u64>,
        score: &mut Score,
        progress: [u64; 2],
    ) {
        let kept = self.kept.iter().position(|(known, _)| known == settings);
        let scenario = kept.map(|it| self.kept.remove(it).1).or_else(|| (self.load)(settings));
        let Some(scenario) = scenario else { return };
        let seed = dice.seed(self.base.seed);
        let simulation = Simulation { scenario: &scenario, seed, ..self.base };
        let ([spent, planned], before) = (progress, score.battles);
        let report = |score: &Score| {
            let done = spent + (score.battles - before);
            (self.control.progress)(done, planned.max(done));
        };
        if let Some(cluster) = self.control.cluster {
            for shard in cluster.fight(simulation, &[], numbers) {
                score.merge(&shard);
                report(score);
            }
        } else {
            in_order(
                self.control.allow(numbers),
                |number| simulation.fight(number),
                |fought| {
                    score.add(&fought);
                    report(score);
                },
            );
        }
        self.kept.drain(..self.kept.len().saturating_sub(MOST_KEPT));
        self.kept.push((settings.to_vec(), scenario));
    }

    fn is_cancelled(&self) -> bool {
        self.control.is_cancelled()
    }
}

#[cfg(test)]
mod tests;
