//! Two units alone in an [arena](Arena).

use crate::battle::change::Change;
use crate::battle::cohesion::Cohesion;
use crate::battle::{Battle, Flags, Troops};
use crate::geometry::{Cm, Exact, Point, Pose, Quarter};
use crate::rules::{Formation, Morale};
use crate::scenario::{Arena, Footing, UnitId};

/// How a stand-in is put on the table.
#[derive(Clone, Copy, Debug)]
pub struct Extra {
    pub unit: UnitId,
    pub formation: Formation,
    pub morale: Morale,
    pub casualties: i32,
    pub is_disordered: bool,
    /// Whether it has no use left of the rules that it has only so often in a battle.
    pub has_used_up_rules: bool,
    pub footing: Footing,
}

/// `unit` touches this `face` of `other`, until they are [set apart](set_apart).
pub fn stage(arena: &Arena, unit: Extra, other: Extra, face: Quarter) -> Battle {
    let (mut battle, scenario) = (Battle::new(&arena.scenario), &arena.scenario);
    let footprint =
        |it: Extra, pose| scenario[it.unit].footprint(&scenario.rules, pose, it.formation);
    let forward = match face {
        Quarter::Front => Point::NEG_Y,
        Quarter::Left => Point::NEG_X,
        Quarter::Right => Point::X,
        Quarter::Rear => Point::Y,
    };
    let theirs = footprint(other, Pose { at: arena.spot(unit.footing, other.footing), forward });
    let ours = footprint(unit, Pose { forward: Point::Y, ..theirs.pose });
    let ours = ours.shifted(Point::NEG_Y * (theirs.extent(Point::Y) + ours.depth() / 2.0));
    for (extra, footprint) in [(unit, ours), (other, theirs)] {
        let Extra { unit, formation, morale, casualties, is_disordered, .. } = extra;
        let cohesion = Cohesion::new(scenario[unit].profile.cohesion);
        let flags = if is_disordered { Flags::DISORDERED } else { Flags::empty() };
        let troops =
            Troops { footprint, formation, morale, casualties, cohesion, flags, ..battle[unit] };
        battle.apply(unit, Change::Replace(troops));
        if extra.has_used_up_rules {
            battle.use_up_rules(unit);
        }
    }
    battle
}

/// `unit` draws back from `other` by `gap`. So they begin the turn, each with its commander.
pub fn set_apart(staged: &mut Battle, [unit, other]: [UnitId; 2], gap: Cm) {
    let footprint = staged[unit].footprint.shifted(Point::NEG_Y * gap);
    staged.apply(unit, Change::Replace(Troops { footprint, ..staged[unit] }));
    for unit in [unit, other] {
        let (footprint, commander) = (staged[unit].footprint, staged.commander_of(unit));
        staged.state.opening[unit.index()] = footprint;
        let leader = &mut staged.state.leaders[commander.index()];
        (leader.at, leader.present) = (Exact(footprint.centre()), true);
    }
}
