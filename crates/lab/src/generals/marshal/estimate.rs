//! What a volley, a charge or a rout does, as the engine itself plays it.
//!
//! Each is tried between two stand-ins in the scenario's arena, under all the rules in force. The
//! result depends on nothing but its key, so it is kept for every later battle.

use strum::VariantArray;

use super::bench::mean_upshot;
use super::posture::Posture;
use engine::Memo;
use engine::battle::{Response, what_if};
use engine::geometry::{Cm, Quarter};
use engine::rules::house::Range;
use engine::scenario::Arena;

/// The reach of a rout is found in steps of this share of an infantry move.
const ROUT_STEP: f64 = 0.25;
const ROUT_STEPS: u8 = 16;

/// What it is worth to win a melee and not to lose it, beyond what that costs the two units.
const VICTORY: f64 = 0.5;

/// What comes of a trial, on average.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Upshot {
    /// The worth that is lost by the one that acts, and by the other.
    pub own: f64,
    pub other: f64,
    /// The chance that a charge wins its melee. A draw counts half, as does a target that gives way
    /// by evading, fleeing or forming square.
    pub success: f64,
}

/// What one unit does to another. Either flank, and for a charge the rear, `is_flank`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trial {
    Volley {
        range: Range,
        is_flank: bool,
    },
    /// With no response given, the target makes its best.
    Charge {
        response: Option<Response>,
        is_flank: bool,
    },
    /// It routs, so many steps from a friend.
    Rout(u8),
}

/// How many times as much a unit suffers as one that is fresh and in the open. To scale an estimate
/// by these takes far fewer trials than to make one for every state of both units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Softness {
    /// For its casualties, morale and disorder.
    pub by_wear: f64,
    pub by_ground: f64,
}

impl Trial {
    /// The rout of a friend who is `gap` away, unless that is too far to be worth trying.
    #[inline]
    pub fn rout(gap: Cm, pace: Cm) -> Option<Self> {
        let steps = (gap / (ROUT_STEP * pace)) as u8;
        (steps < ROUT_STEPS).then_some(Self::Rout(steps))
    }

    /// What comes of it, when `unit` does it to `other`. Nothing does if the rules do not allow it.
    #[inline(always)]
    pub fn upshot(self, arena: &Arena, unit: Posture, other: Posture) -> Upshot {
        let unit = if arena.reads_ground { unit } else { unit.in_the_open() };
        let (number, postures, run) =
            (self.number(), [unit, other], || self.run(arena, unit, other));
        if let Self::Charge { .. } = self {
            let pack = |it: Upshot| [it.own, it.other, it.success];
            let [own, other, success] = recall(arena, number, postures, || pack(run()));
            Upshot { own, other, success }
        } else {
            let pack = |it: Upshot| [it.own, it.other];
            let [own, other] = recall(arena, number, postures, || pack(run()));
            Upshot { own, other, success: 0.0 }
        }
    }

    /// Its own, from 1 to 63.
    #[inline(always)]
    fn number(self) -> u64 {
        match self {
            Self::Volley { range, is_flank } => 1 + 2 * range as u64 + u64::from(is_flank),
            Self::Charge { response, is_flank } => {
                16 + 2 * response.map_or(0, |it| it as u64 + 1) + u64::from(is_flank)
            }
            Self::Rout(steps) => 48 + u64::from(steps),
        }
    }

    fn run(self, arena: &Arena, ours: Posture, theirs: Posture) -> Upshot {
        let [unit, mut other] = [ours, theirs].map(|it| it.extra(arena));
        other.unit.0 += u16::from(other.unit == unit.unit);
        let (pair, pace) = ([unit.unit, other.unit], arena.scenario.rules.movement.infantry);
        let face = match self {
            Self::Volley { is_flank: true, .. } | Self::Charge { is_flank: true, .. } => {
                Quarter::Left
            }
            Self::Rout(_) => Quarter::Rear,
            _ => Quarter::Front,
        };
        let mut battle = what_if::stage(arena, unit, other, face);
        let gap = match self {
            Self::Volley { range, .. } => {
                let limits = battle.fire_limits(unit.unit);
                let nearest = (range as usize).checked_sub(1).map_or(0.0, |it| limits[it]);
                nearest.midpoint(limits[range as usize])
            }
            Self::Charge { .. } => battle.one_move(unit.unit) / 3.0,
            Self::Rout(steps) => (f64::from(steps) + 0.5) * ROUT_STEP * pace,
        };
        what_if::set_apart(&mut battle, pair, gap);

        let (start, response) = match self {
            Self::Volley { .. } => (what_if::volley(&battle, unit.unit, other.unit), None),
            Self::Charge { response: None, is_flank } => {
                let approach = battle.direct_approach(unit.unit, other.unit);
                let is_open = |&it: &Response| {
                    approach.is_ok_and(|way| battle.may_respond_to(&way, it).is_ok())
                };
                let each = Response::VARIANTS.iter().copied().filter(is_open).map(|it| {
                    Self::Charge { response: Some(it), is_flank }.upshot(arena, ours, theirs)
                });
                return each
                    .min_by(|one, other| one.net().total_cmp(&other.net()))
                    .unwrap_or_default();
            }
            Self::Charge { response, .. } => {
                (what_if::charge(&battle, unit.unit, other.unit), response)
            }
            Self::Rout(_) => {
                let mut start = what_if::routs(&battle, &[unit.unit]);
                start.iter_mut().for_each(what_if::then_breaking_point);
                (start, None)
            }
        };
        start.map_or_else(|_| Upshot::default(), |it| mean_upshot(&battle, &it, pair, response))
    }
}

impl Softness {
    /// It is measured by the close fire of the first few kinds of enemy that have any.
    #[inline]
    pub fn of(arena: &Arena, unit: Posture) -> Self {
        let par = unit.fresh().in_the_open();
        if unit == par {
            return Self { by_wear: 1.0, by_ground: 1.0 };
        }
        let halves = recall(arena, 0, [unit; 2], || {
            let scenario = &arena.scenario;
            let enemies = scenario.units_of(scenario[unit.extra(arena).unit].side.enemy());
            let firers =
                enemies.map(|it| Posture::fresh_in(it, scenario[it].profile.arm.formations()[0]));
            let volley = Trial::Volley { range: Range::Close, is_flank: false };
            let loss = |firer, target| volley.upshot(arena, firer, target).other;
            let firers = Vec::from_iter(firers.filter(|&it| loss(it, par) > 0.0).take(3));
            let total = |target| firers.iter().map(|&it| loss(it, target)).sum::<f64>();
            [unit.in_the_open(), unit.fresh()]
                .map(|it| if firers.is_empty() { 0.5 } else { 0.5 * total(it) / total(par) })
        });
        let [by_wear, by_ground] = halves.map(|it| 2.0 * it);
        Self { by_wear, by_ground }
    }
}

impl Upshot {
    /// What a charger gains by the winning or losing itself.
    pub fn glory(self) -> f64 {
        VICTORY * (self.success - 0.5)
    }

    /// All that it gains, if both units matter alike.
    fn net(self) -> f64 {
        self.other - self.own + self.glory()
    }
}

/// The figures that `make` gives for this `number` and these `postures`, each from -0.5 to 1.5.
/// They share the bits of one value.
#[inline(always)]
fn recall<const N: usize>(
    arena: &Arena,
    number: u64,
    [one, other]: [Posture; 2],
    make: impl FnOnce() -> [f64; N],
) -> [f64; N] {
    let bits = Memo::VALUE_BITS / N as u32;
    let (most, grain) = ((1 << bits) - 1, 2.0 / f64::from(1 << bits));
    let key = (number << Posture::BITS | one.bits()) << Posture::BITS | other.bits();
    let value = arena.memo.get(key, || {
        let steps = make().map(|it| (((it + 0.5) / grain).round() as u32).min(most));
        steps.into_iter().rfold(0, |value, it| value << bits | it)
    });
    std::array::from_fn(|it| f64::from(value >> (it as u32 * bits) & most) * grain - 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generals::tests::field;
    use engine::rules::Formation;
    use engine::scenario::UnitId;

    #[test]
    fn a_rule_that_is_used_up_counts_no_more() {
        let harm = |rules: &str, is_used_up| {
            let scenario = field(rules, &["hold line-infantry 100 60"], &["hold militia 100 290"]);
            let arena = scenario.arena();
            let [firer, target] =
                [0, 1].map(|it| Posture::fresh_in(arena.stand_in(UnitId(it)), Formation::Line));
            let firer = firer.having_used_up_rules(is_used_up);
            Trial::Volley { range: Range::Close, is_flank: false }
                .upshot(arena, firer, target)
                .other
        };
        let first_fire = "rules.house_rule = [{ name = 'First', roll = 'fire-dice', modifier = 4, once = true }]";
        assert!(harm(first_fire, false) > 1.5 * harm("", false));
        assert_eq!(harm(first_fire, true), harm("", false));
    }

    #[test]
    fn a_rout_harms_a_friend_as_far_off_as_the_rules_say() {
        let harms = |rules: &str, gap: Cm| {
            let blue = ["hold line-infantry 100 60", "hold line-infantry 160 60"];
            let scenario = field(rules, &blue, &["hold dragoons 150 290"]);
            let (arena, pace) = (scenario.arena(), scenario.rules.movement.infantry);
            let line = Posture::fresh_in(arena.stand_in(UnitId(0)), Formation::Line);
            Trial::rout(gap, pace).unwrap().upshot(arena, line, line).other > 0.0
        };
        let [near, far] = ["10", "30"].map(|it| format!("rules.breaking_point.radius = {it}"));
        assert!(harms(&near, 5.0) && !harms(&near, 20.0) && harms(&far, 20.0));
        assert!(!harms("rules.breaking_point.enabled = false", 5.0));
    }
}
