//! What a position is worth, by playing on from it with `marshal` on both sides.

use std::ops::Range;

use super::steps::Moment;
use crate::generals::{Duel, General, Luck, lead, threats};
use crate::stats::Batched;
use engine::SeededDice;
use engine::battle::{Answer, Battle, Playable};
use engine::dice::Stream;
use engine::parallel;
use engine::record::Record;
use engine::scenario::{PerSide, SideId};

/// A short playout goes to the end of so many turns: the one in hand, and the enemy's reply.
pub(super) const HORIZON: usize = 2;

pub(super) struct Playouts {
    /// How many a chance is taken from.
    pub count: u64,
    /// Playouts of one number have the same dice from every position, so far as they can.
    dice: SeededDice,
    rng: Stream,
}

/// How things stand before a turn.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub chance: Batched,
    pub scale: Scale,
}

/// Turns how well a side stands at the horizon into its chance: the straight line that best fits
/// the whole playouts from the start of the turn.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    level: f64,
    slope: f64,
}

impl Scale {
    fn fit(points: &[[f64; 2]]) -> Self {
        let mean = |of: &dyn Fn(&[f64; 2]) -> f64| {
            points.iter().map(of).sum::<f64>() / points.len() as f64
        };
        let [x, y] = [0, 1].map(|axis| mean(&|it| it[axis]));
        let slope = mean(&|it| (it[0] - x) * (it[1] - y)) / mean(&|it| (it[0] - x).powi(2));
        // With no spread there is no slope, and a better position is never the worse for being so.
        let slope = if slope > 0.0 && slope.is_finite() { slope } else { 0.0 };
        Self { level: y - slope * x, slope }
    }
}

impl Playouts {
    pub fn new(record: &Record, count: u64) -> Self {
        // No battle has the number 0, so these are not the dice that the game was played with.
        let (seed, battle) = (record.provenance().seed.unwrap_or(0), record.provenance().battle);
        let dice = SeededDice::new(record.scenario(), seed, 0).branch(battle);
        Self { count: Batched::trials(count), dice, rng: Stream::new(seed).branch(battle) }
    }

    /// Chance for a general who is asked the question of a `line` of the record.
    pub fn rng(&self, line: usize) -> Stream {
        self.rng.branch(line as u64)
    }

    pub fn dice(&self, number: u64) -> SeededDice {
        self.dice.branch(number)
    }

    /// By whole playouts.
    pub fn outlook(&self, from: &Moment) -> Outlook {
        let points = parallel::map(0..self.count, |number| {
            let (generals, mut nobody) = (PerSide([General::Marshal; 2]), ());
            let mut duel = Duel::new(&generals, self.dice(number), &mut nobody);
            let mut battle = to_horizon(&mut duel, from, None, HORIZON);
            let standing = standing(&battle);
            duel.play(&mut battle);
            [standing, result(&battle).expect("it has been played to its end")]
        });
        Outlook {
            chance: Batched::of(&Vec::from_iter(points.iter().map(|it| it[1]))),
            scale: Scale::fit(&points),
        }
    }

    /// The chance by the short playouts that have these `numbers`, after any `answer` to the
    /// question of the moment, and up to the end of so many `turns`.
    pub fn glance(
        &self,
        (from, answer): (&Moment, Option<&Answer>),
        turns: usize,
        scale: Scale,
        numbers: Range<u64>,
    ) -> Batched {
        Batched::of(&parallel::map(numbers, |number| {
            let (generals, mut luck) =
                (PerSide([General::Marshal; 2]), Luck { side: SideId::A, total: 0.0 });
            let battle = to_horizon(
                &mut Duel::new(&generals, self.dice(number), &mut luck),
                from,
                answer,
                turns,
            );
            let chance = result(&battle)
                .unwrap_or_else(|| (scale.level + scale.slope * standing(&battle)).clamp(0.0, 1.0));
            chance - scale.slope * luck.total
        }))
    }
}

fn to_horizon(
    duel: &mut Duel<'_>,
    from: &Moment,
    answer: Option<&Answer>,
    turns: usize,
) -> Playable {
    let mut battle = duel.take_up(from.beat(), answer.cloned());
    (0..turns).for_each(|_| duel.play_until(&mut battle, Battle::is_between_turns));
    battle
}

fn standing(battle: &Battle) -> f64 {
    lead(battle, SideId::A) + threats(battle, SideId::A)
}

/// The first side's, if the battle is over.
fn result(battle: &Battle) -> Option<f64> {
    Some(battle.state().outcome()?.winner.map_or(0.5, |side| f64::from(side == SideId::A)))
}
