//! Playing answers forward, to see which is best.

use rand::Rng;

use super::worth::worth;
use super::{Effort, options};
use crate::generals::{Duel, General};
use engine::SeededDice;
use engine::battle::{Answer, Battle, Playable, Question, what_if};
use engine::dice::Stream;
use engine::rules::Morale;
use engine::scenario::{PerSide, SideId, UnitId};

/// How many turns, of either side, a trial plays to their end.
const HORIZON: usize = 3;

/// The trials are made in rounds, after each of which the worse half of the answers is dropped.
const ROUNDS: usize = 3;

/// An answer that trails the usual one by so many standard errors is dropped at once.
const HOPELESS: f64 = 0.3;

/// The lead, in standard errors, that displaces the usual answer.
const CLEAR_LEAD: f64 = 0.7;

/// How many moves of cavalry from a unit the fight is played. The rest of the field is left out.
const NEIGHBOURHOOD: f64 = 1.5;

/// The largest batch that is worth its time.
const MOST_BATCH: f64 = 32.0;

/// The units that are left out of a trial are still copied and passed over. This many of them cost
/// about as much as the fight itself.
const ABSENT_UNITS_A_TRIAL: f64 = 300.0;

/// The units in a battle up to which that cost is not counted as work.
const USUAL_UNITS: f64 = 320.0;

/// A question, and the work that can be spent on each unit's part in the answer.
pub(super) struct Trials<'a> {
    battle: &'a Battle,
    question: Question,
    policy_rng: Stream,
    /// In turns played forward, times the units in them.
    work: f64,
}

impl<'a> Trials<'a> {
    /// The work of a turn is shared among the units that are near the enemy.
    pub fn new(
        battle: &'a Battle,
        question: Question,
        Effort(work): Effort,
        policy_rng: Stream,
    ) -> Self {
        let own = battle.standing(battle.state().active());
        let engaged = own.filter(|&(unit, _)| options::is_engaged(battle, unit)).count().max(1);
        let work = (work * battle.scenario().units.len()) as f64 / engaged as f64;
        Self { battle, question, policy_rng, work }
    }

    /// The best for `unit` of `usual` and `others`. It takes a clear lead to displace `usual`.
    pub fn best(
        &self,
        unit: UnitId,
        usual: Answer,
        others: impl Iterator<Item = Answer>,
    ) -> Answer {
        let others =
            others.filter(|it| *it != usual && self.battle.allows(self.question, it).is_ok());
        let mut rivals: Vec<_> =
            others.map(|answer| Rival { answer, sum: 0.0, squares: 0.0 }).collect();
        if rivals.is_empty() {
            return usual;
        }
        let Some(mut start) = what_if::asked_again(self.battle, self.question) else {
            return usual;
        };
        leave_out_all_but_near(&mut start, self.battle, unit);

        let mut generator = self.policy_rng.branch(unit.0.into()).generator();
        // A part of a batch is decided by lot, so the work comes out right on average.
        let lot = generator.next_u32() as f64 / f64::from(u32::MAX);
        let batches = self.work / batch_cost(&start, rivals.len()) as f64;
        let batch = (batches.min(MOST_BATCH) * affordable_share(&start) + lot) as usize;
        let (seed, mut trials) = (generator.next_u64(), 0);
        for round in 0..ROUNDS {
            if rivals.is_empty() {
                break;
            }
            for _ in 0..batch * (round + 1) {
                trials += 1;
                let dice = SeededDice::new(start.scenario(), seed, trials);
                let par = play(&start, &usual, dice.clone());
                for rival in &mut rivals {
                    let gain = play(&start, &rival.answer, dice.clone()) - par;
                    rival.sum += gain;
                    rival.squares += gain * gain;
                }
            }
            rivals.sort_by(|one, other| other.sum.total_cmp(&one.sum));
            rivals.truncate(rivals.len().div_ceil(2));
            rivals.retain(|rival| rival.sum > -HOPELESS * rival.squares.sqrt());
        }
        let leader = rivals.into_iter().next().filter(|it| it.sum > CLEAR_LEAD * it.squares.sqrt());
        leader.map_or(usual, |rival| rival.answer)
    }
}

/// Takes off the `trial` of `battle` each sound brigade that has nobody in the neighbourhood of `unit`.
fn leave_out_all_but_near(trial: &mut Playable, battle: &Battle, unit: UnitId) {
    let (scenario, range) = (battle.scenario(), NEIGHBOURHOOD * battle.rules().movement.cavalry);
    for brigade in SideId::BOTH.into_iter().flat_map(|side| scenario.brigades_of(side)) {
        let units = scenario.units_in(brigade).filter(|&it| battle[it].morale < Morale::Routed);
        let is_near = |it: UnitId| battle[it].footprint.is_within(&battle[unit].footprint, range);
        if !battle.state().is_broken(brigade) && !units.clone().any(is_near) {
            units.for_each(|it| what_if::leave_out(trial, it));
        }
    }
}

/// The share of the usual trials that a very large battle can be given, each being dearer, for the
/// time of a turn to stay in proportion to the units.
fn affordable_share(battle: &Battle) -> f64 {
    let units = (battle.scenario().units.len() as f64).max(USUAL_UNITS);
    (ABSENT_UNITS_A_TRIAL + USUAL_UNITS) / (ABSENT_UNITS_A_TRIAL + units)
}

/// The most work that one batch for so many `rivals` can take, over all the rounds.
fn batch_cost(start: &Battle, rivals: usize) -> usize {
    let units: usize = SideId::BOTH.map(|side| start.standing(side).count()).iter().sum();
    let trials = (0..ROUNDS).map(|round| (round + 1) * (1 + rivals.div_ceil(1 << round)));
    trials.sum::<usize>() * HORIZON * units
}

/// What `start` is worth to the active side, a few turns after `answer`.
fn play(start: &Playable, answer: &Answer, dice: SeededDice) -> f64 {
    let (generals, mut nobody, mut turns) = (PerSide([General::Drill; 2]), (), 0);
    let mut duel = Duel::new(&generals, dice, &mut nobody);
    let mut battle =
        duel.take_up(engine::battle::BeatSoFar { opening: start, replies: &[] }, answer.clone());
    duel.play_until(&mut battle, |it| {
        turns += usize::from(it.is_between_turns());
        turns == HORIZON
    });
    worth(&battle, start.state().active())
}

/// An answer, and how it has fared against the usual one on the same dice.
struct Rival {
    answer: Answer,
    sum: f64,
    squares: f64,
}
