//! Which conditions can ever hold for which rolls, so that a rule that could never apply is refused.

use super::{Aspect, Condition};
use crate::rules::{Arm, Formation, Morale};

/// Whom a condition is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Unit,
    Enemy,
    Near,
}

impl Aspect {
    /// Whether the roll is made against some one enemy.
    pub(super) fn has_enemy(self) -> bool {
        !matches!(self, Self::Command | Self::Reactivity)
    }

    /// Whether it is passed or failed on dice, and is not a count.
    pub(super) fn is_rolled(self) -> bool {
        !matches!(self, Self::FireDice | Self::MeleeDice | Self::Result)
    }
}

/// The reason why `condition` never holds of the unit in `role` when `roll` is made, if it never does.
pub(super) fn can_hold(
    roll: Aspect,
    role: Role,
    condition: &Condition,
) -> Result<(), &'static str> {
    use Aspect::{Command, Countercharge, FireDice, FireHit, Reactivity, Support};
    let own = (role == Role::Unit).then_some(roll);
    let is_before_melee =
        role != Role::Near && matches!(roll, Command | Support | FireDice | FireHit);
    let (never, reason) = match condition {
        Condition::Charging(true) => (
            is_before_melee || roll == Reactivity,
            "a unit counts as charging only in its first round of melee",
        ),
        Condition::Flanked(true) => (
            is_before_melee && own.is_some(),
            "a unit engaged in flank or rear does not make that roll",
        ),
        Condition::Disordered(true) => {
            (own == Some(Support), "a disordered unit does not support charge")
        }
        Condition::Morale(rungs) => {
            let worst = match own {
                Some(Support) => Morale::Steady,
                Some(Command | FireDice | FireHit | Countercharge) => Morale::Shaken,
                Some(Reactivity) => Morale::Routed,
                _ => Morale::Retreating,
            };
            (rungs.iter().all(|&rung| rung > worst), "a unit with that morale takes no part in it")
        }
        Condition::Arm(arms) => (
            own == Some(Support)
                && !arms.iter().any(|arm| matches!(arm, Arm::Infantry | Arm::Cavalry)),
            "only cavalry and infantry support charge",
        ),
        Condition::Formation(formations) => {
            let can_roll = |formation: &Formation| match own {
                Some(Support) => matches!(formation, Formation::Line | Formation::Column),
                Some(FireDice | FireHit) => !formation.is_travelling(),
                _ => true,
            };
            (!formations.iter().any(can_roll), "a unit in that formation does not make it")
        }
        _ => (false, ""),
    };
    if never { Err(reason) } else { Ok(()) }
}
