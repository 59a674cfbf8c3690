//! Dividing the change in chance over one turn between the dice and the players.

use std::iter::Sum;

use super::playouts::{HORIZON, Outlook, Playouts};
use super::steps::{Moment, Step};
use crate::stats::Batched;
use engine::scenario::{PerSide, SideId};

/// A short playout is so much steadier than a whole one that this many times fewer will do.
const STEADIER: u64 = 8;

/// A change in the first side's chance, by what made it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swing {
    pub luck: Batched,
    /// By whose choices it was.
    pub play: PerSide<Batched>,
    /// That of a turn in which an umpire stepped in, or which today's rules would play otherwise.
    pub other: Batched,
}

/// Whose choice a step is, or `None` for the dice.
type Cause = Option<SideId>;

impl Swing {
    /// That of a turn which has these `steps`, begins as it stands `before`, and comes to an `end`
    /// that has this chance.
    pub(super) fn of(
        playouts: &Playouts,
        steps: &[Step],
        (end, last): (&Moment, Batched),
        before: Outlook,
    ) -> Self {
        let steps =
            Vec::from_iter(steps.iter().filter(|it| it.choice.as_ref().is_none_or(|it| it.is_own)));
        let cause = |at: usize| steps[at].choice.as_ref().map(|it| it.side);
        let glance = |at: usize| {
            let (moment, turns) =
                steps.get(at).map_or((end, HORIZON - 1), |it| (&it.before, HORIZON));
            playouts.glance(
                (moment, None),
                turns,
                before.scale,
                0..Batched::trials(playouts.count / STEADIER),
            )
        };
        let (mut swing, mut chance, mut start) = (Self::default(), before.chance, 0);
        while start < steps.len() {
            // Where a stretch ends must not depend on dice that are yet to be rolled in it.
            let commander = |at: usize| {
                cause(at).filter(|&side| steps[at].is_in_command && side == steps[at].active)
            };
            let greater = commander(start);
            let is_within = |&at: &usize| {
                if greater.is_some() { steps[at].is_in_command } else { commander(at).is_none() }
            };
            let stop = start + (start..steps.len()).take_while(is_within).count();
            let after = steps.get(stop).map_or(last, |it| playouts.outlook(&it.before).chance);

            let (mut rest, mut known) = (after - chance, None);
            for run in
                Vec::from_iter(start..stop).chunk_by(|&one, &other| cause(one) == cause(other))
            {
                if cause(run[0]) == greater {
                    known = None;
                    continue;
                }
                let (from, to) =
                    (known.unwrap_or_else(|| glance(run[0])), glance(run[0] + run.len()));
                *swing.part(cause(run[0])) += to - from;
                (rest, known) = (rest - (to - from), Some(to));
            }
            *swing.part(greater) += rest;
            (chance, start) = (after, stop);
        }
        // With no step at all, any difference is only the error of the playouts.
        swing.luck += last - chance;
        swing
    }

    fn part(&mut self, cause: Cause) -> &mut Batched {
        cause.map_or(&mut self.luck, |side| &mut self.play[side])
    }

    /// By the choices of both sides.
    pub fn of_play(&self) -> Batched {
        self.play.0.into_iter().sum()
    }

    pub fn whole(&self) -> Batched {
        self.luck + self.of_play() + self.other
    }
}

impl Sum for Swing {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, it| Self {
            luck: sum.luck + it.luck,
            play: PerSide::from_fn(|side| sum.play[side] + it.play[side]),
            other: sum.other + it.other,
        })
    }
}
