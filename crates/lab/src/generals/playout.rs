//! Playing a battle on from an answer, to see what comes of it.

use rand::Rng;

use super::luck::Luck;
use super::worth::lead;
use super::{Asked, Duel, Marshal};
use engine::SeededDice;
use engine::battle::{Answer, Battle, BeatSoFar, what_if};
use engine::rules::Morale;
use engine::scenario::{PerSide, SideId, UnitId};

/// How many moves of cavalry from a unit the fight is played. The rest of the field is left out.
const NEIGHBOURHOOD: f64 = 1.7;

/// What is made of the threats that are left at the end: by the side that is to move, and by the other.
const THREATS: [f64; 2] = [0.9, 0.5];

/// The fight round one unit, from a question on, with the marshal on both sides.
pub(super) struct Playout<'a> {
    beat: BeatSoFar<'a>,
    side: SideId,
    absent: Vec<UnitId>,
    /// The units that are left in.
    pub units: usize,
    /// How many turns, of either side, it plays to their end.
    turns: usize,
    dice: SeededDice,
}

impl<'a> Playout<'a> {
    /// `None` if there is no way back to the question.
    pub fn new(asked: &Asked<'a>, unit: UnitId, turns: usize) -> Option<Self> {
        let (battle, seed) = (asked.battle, asked.rng.branch(unit.0.into()).generator().next_u64());
        let absent = far_from(battle, unit);
        let standing: usize = SideId::BOTH.map(|it| battle.standing(it).count()).iter().sum();
        let (units, dice) = (standing - absent.len(), SeededDice::new(battle.scenario(), seed, 0));
        Some(Self { beat: asked.beat?, side: battle.side(unit), absent, units, turns, dice })
    }

    /// How well things stand for the unit's side after `answer`. Every answer has the same dice in
    /// the trial of one `number`.
    pub fn run(&self, answer: &Answer, number: u64) -> f64 {
        let (generals, mut luck) =
            (PerSide([Marshal::HASTY; 2]), Luck { side: self.side, total: 0.0 });
        let mut duel = Duel::new(&generals, self.dice.branch(number), &mut luck);
        let mut battle = duel.take_up(self.beat, Some(answer.clone()));
        duel.play_until(&mut battle, |_| true);
        self.absent.iter().for_each(|&it| what_if::leave_out(&mut battle, it));
        for _ in 0..self.turns {
            duel.play_until(&mut battle, Battle::is_between_turns);
        }
        lead(&battle, self.side) - luck.total + threats(&battle, self.side)
    }
}

/// What the threats that are left between two turns are worth to `side`.
pub(crate) fn threats(battle: &Battle, side: SideId) -> f64 {
    let next = battle.state().active();
    let threats = THREATS[0] * Marshal::HASTY.threats(battle, next)
        - THREATS[1] * Marshal::HASTY.threats(battle, next.enemy());
    let threats = if battle.state().outcome().is_some() { 0.0 } else { threats };
    if next == side { threats } else { -threats }
}

/// The standing units beyond the neighbourhood of `unit`. One that is left out counts as sound, so
/// those that are not stay in if their brigade has anyone near.
fn far_from(battle: &Battle, unit: UnitId) -> Vec<UnitId> {
    let (scenario, range) = (battle.scenario(), NEIGHBOURHOOD * battle.rules().movement.cavalry);
    let is_near = |it: UnitId| battle[it].footprint.is_within(&battle[unit].footprint, range);
    let is_missed = |it: UnitId| {
        (battle[it].morale != Morale::Steady
            && scenario.units_in(scenario[it].brigade).any(is_near))
            || battle.is_of_broken_brigade(it)
    };
    let standing = scenario.unit_ids().filter(|&it| battle[it].is_standing());
    standing.filter(|&it| !is_near(it) && !is_missed(it)).collect()
}
