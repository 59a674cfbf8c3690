//! Every roll of the game, and how each is read.

use strum::{Display, EnumCount};

use super::house::{Amendment, OwnDice};
use super::{Battle, Check, Table, house};
use crate::dice::{Fall, Reading, Verdict};
use crate::rules::house::Actions;
use crate::rules::{MAX_DICE, Rules};
use crate::scenario::{CommanderId, UnitId};

/// A roll that the rules call for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    pub purpose: Purpose,
    /// Whom it is for. Only a roll for who moves first is for no unit.
    pub unit: Option<UnitId>,
    /// The enemy that it concerns, if there is one.
    pub enemy: Option<UnitId>,
    /// The figure that the dice are read against.
    pub check: Check,
    /// The number of dice, in a roll that counts successes.
    pub dice: Check,
    /// The house rules that would have it rolled again if it fails.
    pub rerolls: Vec<u16>,
    /// The house rule by which this is a second roll, if it is one.
    pub second_by: Option<u16>,
    /// What other house rules have to do with it.
    pub amendments: Vec<Amendment>,
    /// Its dice, if they are a house rule's own.
    pub own: Option<OwnDice>,
    /// Who makes it, if it is a command check.
    pub commander: Option<CommanderId>,
    /// What the unit is doing, as far as house rules may ask.
    pub doing: Actions,
}

/// What a roll decides. Seeded dice are keyed by a purpose's place in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumCount)]
pub enum Purpose {
    #[strum(to_string = "first turn")]
    FirstTurn,
    #[strum(to_string = "command check")]
    Order,
    #[strum(to_string = "rally")]
    Rally,
    #[strum(to_string = "support charge")]
    Support,
    #[strum(to_string = "blunder")]
    Blunder,
    #[strum(to_string = "moves of the blunder")]
    BlunderMoves,
    #[strum(to_string = "forming square")]
    Square,
    #[strum(to_string = "fire")]
    Fire,
    #[strum(to_string = "saves against fire")]
    FireSave,
    #[strum(to_string = "shock test")]
    Shock,
    #[strum(to_string = "countercharge test")]
    Countercharge,
    #[strum(to_string = "trench damage")]
    Trench,
    #[strum(to_string = "blows")]
    Blows,
    #[strum(to_string = "saves against blows")]
    MeleeSave,
    #[strum(to_string = "part of a casualty")]
    Fraction,
    #[strum(to_string = "break test after fire")]
    BreakAfterFire,
    #[strum(to_string = "battery's break test")]
    BreakOfGuns,
    #[strum(to_string = "break test after melee")]
    BreakAfterMelee,
    #[strum(to_string = "reactivity test to recover")]
    Recovery,
    #[strum(to_string = "reactivity test")]
    BreakingPoint,
    /// This and the rest are not in the standard rules.
    #[strum(to_string = "command check")]
    Command,
    #[strum(to_string = "break test")]
    Break,
    #[strum(to_string = "test")]
    Test,
    #[strum(to_string = "roll")]
    Amount,
    #[strum(to_string = "next turn")]
    NextTurn,
    /// It is made by the first unit of the brigade.
    #[strum(to_string = "arrival")]
    Arrival,
}

impl Roll {
    /// A roll for `unit` against `check`.
    #[inline]
    pub(super) fn new(purpose: Purpose, unit: UnitId, check: Check) -> Self {
        Self { unit: Some(unit), ..Self::unattached(purpose, check) }
    }

    /// A roll that belongs to no unit on a table.
    #[inline]
    pub(crate) fn unattached(purpose: Purpose, check: Check) -> Self {
        Self {
            purpose,
            unit: None,
            enemy: None,
            check,
            dice: Check::default(),
            rerolls: Vec::new(),
            second_by: None,
            amendments: Vec::new(),
            own: None,
            commander: None,
            doing: Actions::NONE,
        }
    }

    #[inline]
    pub(super) fn against(self, enemy: UnitId) -> Self {
        Self { enemy: Some(enemy), ..self }
    }

    #[inline]
    pub(super) fn doing(self, doing: impl Into<Actions>) -> Self {
        Self { doing: doing.into(), ..self }
    }

    #[inline]
    pub(super) fn of(self, dice: Check) -> Self {
        Self { dice: Check { limits: Some([0, MAX_DICE.into()]), ..dice }, ..self }
    }

    /// Which dice to roll, and how to read them.
    #[inline]
    pub fn reading(&self, rules: &Rules) -> Reading {
        self.reading_by(if self.amendments.is_empty() {
            rules
        } else {
            rules.under(self.settings())
        })
    }

    /// What comes of `faces`, which must fit its reading.
    pub fn fall(&self, rules: &Rules, faces: &[u8]) -> Fall {
        self.reading(rules).fall(faces, self.is_watched())
    }

    /// Every way in which it can fall, with its chance.
    pub fn falls(&self, rules: &Rules) -> Vec<(Fall, f64)> {
        self.reading(rules).falls(self.is_watched())
    }

    /// Its reading under these very figures.
    pub(super) fn reading_by(&self, rules: &Rules) -> Reading {
        use Verdict::{Blunder, Fail, GivesGround, Holds, Pass, Routs, Scramble, Steps};
        let (total, command, test) = (self.check.total(), &rules.command, &rules.break_test);
        let under = |margin: i32| (total - margin).min(command.blunder - 1);
        let failure = (command.blunder - 1, Fail);
        let successes =
            |sixes| Reading::successes(self.dice.total() as u8, self.check.need(), sixes);
        let break_test = |gives_ground: i32| {
            Reading::two_dice(
                [(test.routs - total, Routs), (gives_ground - total, GivesGround)],
                Holds,
            )
        };
        match self.purpose {
            Purpose::Order => {
                let three = (under(command.three_steps_margin), Steps(3));
                let two = (under(command.two_steps_margin), Steps(2));
                Reading::two_dice([three, two, (under(0), Steps(1)), failure], Blunder)
            }
            Purpose::Rally | Purpose::Support | Purpose::Command => {
                Reading::two_dice([(under(0), Pass), failure], Blunder)
            }
            Purpose::Blunder => Reading::Face { sides: 6, shift: total },
            Purpose::BlunderMoves => Reading::Face { sides: 3, shift: total },
            Purpose::Square => {
                let formed = (rules.melee.square_disordered - 1, Pass);
                Reading::two_dice([(rules.melee.square_fails - total, Fail), formed], Scramble)
            }
            Purpose::Fire => successes(rules.fire.six_disorders),
            Purpose::Blows | Purpose::FireSave | Purpose::MeleeSave => successes(false),
            Purpose::Shock | Purpose::Countercharge => {
                Reading::at_or_under(rules.shock.die as u8, total)
            }
            Purpose::Trench | Purpose::Fraction => Reading::at_or_under(100, total),
            Purpose::BreakAfterFire | Purpose::Break => break_test(test.gives_ground_after_fire),
            Purpose::BreakAfterMelee => break_test(test.gives_ground_after_melee),
            Purpose::BreakOfGuns => Reading::two_dice([(test.guns_hold - 1 - total, Routs)], Holds),
            Purpose::Test | Purpose::Amount => {
                self.own.expect("a rule gives its dice").reading(&self.check)
            }
            Purpose::Arrival => Reading::at_or_over(6, total),
            Purpose::FirstTurn | Purpose::NextTurn | Purpose::Recovery | Purpose::BreakingPoint => {
                Reading::at_or_under(6, total)
            }
        }
    }

    /// Whether it counts successes, and so has a number of dice.
    pub fn is_pool(&self) -> bool {
        self.dice.limits.is_some()
    }
}

impl Battle {
    /// Makes a roll, with any re-rolls.
    #[inline]
    pub(super) fn roll<T: Table>(
        &mut self,
        table: &mut T,
        roll: &Roll,
    ) -> Result<Verdict, T::Stop> {
        house::roll(&mut self.at(table), roll)
    }

    /// Whether a roll that is passed or failed is passed.
    #[inline]
    pub(super) fn passes<T: Table>(&mut self, table: &mut T, roll: &Roll) -> Result<bool, T::Stop> {
        Ok(self.roll(table, roll)? == Verdict::Pass)
    }
}
