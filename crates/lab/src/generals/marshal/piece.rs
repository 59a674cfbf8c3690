//! A unit as the marshal weighs it: what it can do, and what it could do to another.

use super::estimate::{Softness, Trial, Upshot};
use super::field::Field;
use super::posture::Posture;
use engine::battle::{Placed, Response, steps_allowed};
use engine::dice::Verdict;
use engine::geometry::{Cm, Glance, Quarter};
use engine::rules::Formation;
use engine::rules::house::Range;
use engine::scenario::{CommanderId, UnitId};

/// The chance of taking at least one step, two and three.
pub(super) type StepChances = [f64; 3];

/// A unit somewhere that it is or might be, with its figures under the rules in force.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub placed: Placed,
    pub posture: Posture,
    pub softness: Softness,
    /// How much its worth matters to its army, where 1 is usual.
    pub stake: f64,
    pub one_move: Cm,
    /// Where its close, medium and long range end, if it can fire.
    pub ranges: Option<[Cm; 3]>,
    pub may_charge: bool,
    /// Under an order in its next turn.
    pub steps: StepChances,
    /// It may take a step on initiative if an enemy is this near.
    pub initiative_range: Cm,
}

/// How one unit stands to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bearing {
    pub gap: Cm,
    /// Whether it has the other to its front.
    pub is_facing: bool,
    /// The face of the other that it sees.
    pub face: Quarter,
}

/// What a charger can expect.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    pub gain: f64,
    /// The chance that it wins, were the two alone.
    pub success: f64,
}

impl Piece {
    /// Roughly how it stands to `other`, and how `other` stands to it.
    #[inline(always)]
    pub fn bearings(&self, other: &Self) -> [Bearing; 2] {
        let Glance { gap, is_ahead, faces } = self.placed.footprint.glance(&other.placed.footprint);
        let bearing = |index: usize, it: &Self| Bearing {
            gap,
            is_facing: is_ahead[index] || it.placed.formation == Formation::Square,
            face: faces[index],
        };
        [bearing(0, self), bearing(1, other)]
    }

    /// How far off an enemy can be for it to do anything to him in its next turn.
    #[inline]
    pub fn reach(&self) -> Cm {
        let moves = if self.steps[0] > 0.0 { 2.0 * self.one_move } else { 0.0 };
        moves + self.ranges.map_or(0.0, |[.., long]| long)
    }

    /// The band in which it fires across `gap`, if it can.
    #[inline(always)]
    pub fn range_at(&self, gap: Cm) -> Option<Range> {
        match self.ranges? {
            [.., long] if gap > long => None,
            [close, ..] if gap <= close => Some(Range::Close),
            [_, medium, _] if gap <= medium => Some(Range::Medium),
            _ => Some(Range::Long),
        }
    }
}

impl Field<'_> {
    /// What a volley gains `firer`.
    #[inline(always)]
    pub fn volley(&self, firer: &Piece, target: &Piece, face: Quarter, range: Range) -> f64 {
        let (trial, mark) = (Trial::Volley { range, is_flank: face.is_flank() }, target.posture);
        let upshot = trial.upshot(self.arena, firer.posture.unworn(), mark.fresh().in_the_open());
        let Softness { by_wear, by_ground } = target.softness;
        upshot.other * by_wear * by_ground * target.stake - upshot.own * firer.stake
    }

    /// With no `response` given, the target makes its best.
    #[inline(always)]
    pub fn charge(
        &self,
        charger: &Piece,
        target: &Piece,
        face: Quarter,
        response: Option<Response>,
    ) -> Prospect {
        let is_engaged = self.battle[target.placed.unit].is_in_melee();
        let response = response.or(is_engaged.then_some(Response::Stand));
        let trial = Trial::Charge { response, is_flank: face != Quarter::Front };
        let upshot @ Upshot { own, other, success } =
            trial.upshot(self.arena, charger.posture.unworn(), target.posture);
        let gain = other * target.stake - own * charger.softness.by_wear * charger.stake;
        Prospect { gain: gain + upshot.glory(), success }
    }

    /// Under an order from `commander`.
    pub fn step_chances(&self, commander: CommanderId, unit: UnitId) -> StepChances {
        let (roll, formation) =
            (self.battle.plain_order_roll(commander, unit), self.battle[unit].formation);
        let mut exactly = [0.0; 4];
        roll.reading(self.battle.rules()).for_each_verdict(|verdict, chance| {
            if verdict != Verdict::Blunder {
                exactly[usize::from(steps_allowed(formation, verdict)).min(3)] += chance;
            }
        });
        let [_, one, two, three] = exactly;
        [one + two + three, two + three, three]
    }
}
