//! Initiative, orders and rallies.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::blunder::Blunder;
use super::change::Change;
use super::refusal::ensure;
use super::steps::Errand;
use super::troops::Flags;
use super::turn::Beat;
use super::{
    Answer, Battle, Cause, Check, Event, Factor, Impulse, Purpose, Question, Refusal, Roll, Step,
    Table,
};
use crate::dice::Verdict;
use crate::geometry::{Cm, EPSILON, within};
use crate::rules::{Formation, Morale, Rules, Trait, Traits};
use crate::scenario::{CommanderId, UnitId};

/// What one unit is told to do.
pub type Steps = ArrayVec<Step, 3>;

/// An order, as it is stated before the command check.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub commander: CommanderId,
    /// The units, in the order in which they move, each with its steps.
    pub moves: Vec<(UnitId, Steps)>,
}

/// All that a command check depends on. A player with no positions can supply it.
#[derive(Clone, Copy, Debug)]
pub struct CommandFacts {
    pub staff: i32,
    /// From the commander to the unit.
    pub distance: Cm,
    /// Whether an enemy is within `command.enemy_range` of the unit.
    pub enemy_near: bool,
    pub formation: Formation,
    pub traits: Traits,
}

impl CommandFacts {
    /// The command check, with the modifier for distance multiplied by `distance_factor`.
    pub(super) fn check(&self, rules: &Rules, distance_factor: i32) -> Check {
        let (rules, has) = (&rules.command, |wanted| self.traits.contains(wanted));
        let bands = ((self.distance - EPSILON) / rules.band) as i32;
        let mut check = Check::new(self.staff);
        check.limits = Some([rules.lowest_rating, rules.highest_rating]);
        let distance = bands * rules.per_band * distance_factor;
        check.add_if(!has(Trait::Marauder), Factor::CommanderDistance, distance);
        check.add_if(self.enemy_near, Factor::EnemyNear, rules.enemy_near);
        check.add_if(self.formation == Formation::Column, Factor::Column, rules.column);
        check.add_if(self.formation.is_travelling(), Factor::Travelling, rules.column);
        check.add_if(has(Trait::Reliable), Factor::Reliable, rules.reliable);
        check.add_if(has(Trait::Unreliable), Factor::Unreliable, rules.unreliable);
        check
    }
}

impl Battle {
    pub(super) fn initiative<T: Table>(&mut self, table: &mut T) -> Result<(), T::Stop> {
        let mut own = self.scenario.units_of(self.state.active);
        if own.any(|unit| self.may_use_initiative(unit).is_ok())
            && let Answer::Initiative(unit, step) = self.ask(table, Question::Initiative)?
        {
            self.next(Beat::Initiative);
            self.flag(unit, Flags::ACTED, true);
            let mut errand = Errand::new(self.placed(unit), Impulse::Initiative, &[step]);
            self.take_step(table, &mut errand, step)?;
        }
        Ok(())
    }

    pub(super) fn orders<T: Table>(&mut self, table: &mut T) -> Result<(), T::Stop> {
        let mut own = self.standing(self.state.active);
        if !own.any(|(unit, _)| self.is_awaiting_orders(unit)) {
            return Ok(());
        }
        drop(own);
        match self.ask(table, Question::Orders)? {
            Answer::Order(order) => self.give(table, order),
            Answer::Rally(commander, unit) => self.rally(table, commander, unit),
            _ => Ok(()),
        }
    }

    fn give<T: Table>(&mut self, table: &mut T, order: Order) -> Result<(), T::Stop> {
        let Order { commander, moves } = order;
        let units = moves.iter().map(|&(unit, _)| unit);
        let Some(roll) = self.order_roll(commander, units.clone()) else { return Ok(()) };
        let unit = roll.unit.unwrap_or(moves[0].0);
        let verdict = self.command(table, commander, &roll, units.clone())?;
        table.tell(self, Event::Ordered { commander, unit, units: moves.len() as u16, verdict });
        if verdict == Verdict::Blunder {
            let blunder = Blunder::roll(&mut self.at(table), unit)?;
            self.next_each(units, |_, unit| Some(Beat::Blunder(unit, blunder)));
            return Ok(());
        }
        self.next_each(moves, |battle, (unit, mut steps)| {
            steps.truncate(steps_allowed(battle[unit].formation, verdict).into());
            (!steps.is_empty()).then_some(Beat::CarryOut(unit, steps))
        });
        Ok(())
    }

    fn rally<T: Table>(
        &mut self,
        table: &mut T,
        commander: CommanderId,
        unit: UnitId,
    ) -> Result<(), T::Stop> {
        let verdict = self.command(table, commander, &self.rally_roll(commander, unit), [unit])?;
        if verdict == Verdict::Pass {
            self.apply(unit, Change::Relief(self.casualties_rallied(unit)));
        }
        table.tell(self, Event::Rallied { commander, unit, verdict });
        if verdict == Verdict::Blunder {
            let blunder = Blunder::roll(&mut self.at(table), unit)?;
            self.next(Beat::Blunder(unit, blunder));
        } else if verdict == Verdict::Pass && self[unit].casualties < self.profile(unit).stamina {
            self.set_morale(table, unit, Morale::Steady, Cause::Rally);
        }
        Ok(())
    }

    /// Makes a command check. The commander goes on only after an order that is passed.
    fn command<T: Table>(
        &mut self,
        table: &mut T,
        commander: CommanderId,
        roll: &Roll,
        units: impl IntoIterator<Item = UnitId>,
    ) -> Result<Verdict, T::Stop> {
        let verdict = self.roll(table, roll)?;
        for unit in units {
            self.flag(unit, Flags::ACTED, true);
            self.flag(unit, Flags::CHARGED_AT, false);
        }
        if let Some(last) = self.state.ordering.replace(commander) {
            self.state.leaders[last.index()].done = true;
        }
        self.state.leaders[commander.index()].done = !matches!(verdict, Verdict::Steps(_));
        self.next(Beat::Orders);
        Ok(verdict)
    }

    /// The command check for an order to `units`: that of the one with the worst total.
    pub fn order_roll(
        &self,
        commander: CommanderId,
        units: impl IntoIterator<Item = UnitId>,
    ) -> Option<Roll> {
        let rolls =
            units.into_iter().map(|unit| self.command_roll(Purpose::Order, commander, unit));
        rolls.min_by_key(|roll| roll.check.bonus())
    }

    pub fn rally_roll(&self, commander: CommanderId, unit: UnitId) -> Roll {
        self.command_roll(Purpose::Rally, commander, unit)
    }

    fn command_roll(&self, purpose: Purpose, commander: CommanderId, unit: UnitId) -> Roll {
        let check = self.command_facts(commander, unit).check(self.rules(), 1);
        self.amended(Roll::new(purpose, unit, check))
    }

    pub(super) fn command_facts(&self, commander: CommanderId, unit: UnitId) -> CommandFacts {
        let troops = &self[unit];
        let range = self.rules().command.enemy_range;
        CommandFacts {
            staff: self.scenario[commander].staff,
            distance: self.distance_from(commander, unit),
            enemy_near: self.is_enemy_within(unit, &troops.footprint, range),
            formation: troops.formation,
            traits: self.profile(unit).traits,
        }
    }

    /// Whether `unit` may take a step on initiative now.
    pub fn may_use_initiative(&self, unit: UnitId) -> Result<(), Refusal> {
        self.may_act(unit)?;
        let range = self.rules().command.initiative_range;
        ensure(self.is_enemy_within(unit, &self[unit].footprint, range), Refusal::NoEnemyNear(unit))
    }

    /// Whether `unit` is free to take steps in this Command phase.
    #[inline]
    pub fn may_act(&self, unit: UnitId) -> Result<(), Refusal> {
        self.may_listen(unit)?;
        ensure(!self[unit].is_disordered(), Refusal::Disordered(unit))
    }

    #[inline]
    fn may_listen(&self, unit: UnitId) -> Result<(), Refusal> {
        ensure(!self[unit].has_acted(), Refusal::Acted(unit))?;
        ensure(self.side(unit) == self.state.active, Refusal::NotYours(unit))?;
        self.is_at_least(unit, Morale::Shaken)?;
        ensure(!self[unit].is_in_melee(), Refusal::InMelee(unit))
    }

    /// Whether `unit` has arrived, and its morale is no worse than `worst`.
    #[inline]
    pub(super) fn is_at_least(&self, unit: UnitId, worst: Morale) -> Result<(), Refusal> {
        ensure(!self[unit].is_awaited(), Refusal::Absent(unit))?;
        ensure(self[unit].morale <= worst, Refusal::Morale(unit, self[unit].morale))
    }

    /// Whether `commander` may still give orders, and `unit` is his to order.
    pub fn may_command(&self, commander: CommanderId, unit: UnitId) -> Result<(), Refusal> {
        self.is_free(commander)?;
        let brigade = self.scenario[commander].brigade;
        let is_his = brigade.is_none_or(|brigade| brigade == self.scenario[unit].brigade);
        ensure(is_his, Refusal::NotHisUnit(commander, unit))
    }

    fn is_awaiting_orders(&self, unit: UnitId) -> bool {
        let general = self.scenario.sides[self.side(unit)].general;
        let mut commanders = general.into_iter().chain([self.commander_of(unit)]);
        self.may_listen(unit).is_ok() && commanders.any(|commander| self.is_free(commander).is_ok())
    }

    pub(super) fn may_give(&self, order: &Order) -> Result<(), Refusal> {
        let Some(&(first, _)) = order.moves.first() else { return Err(Refusal::BadSteps) };
        for (index, (unit, steps)) in order.moves.iter().enumerate() {
            self.may_command(order.commander, *unit)?;
            self.may_act(*unit)?;
            self.may_intend(*unit, steps)?;
            let is_repeated = order.moves[..index].iter().any(|(other, _)| other == unit);
            let is_stranger = self.scenario[*unit].brigade != self.scenario[first].brigade;
            ensure(!is_repeated && !is_stranger, Refusal::NotOneBrigade)?;
        }
        let mut units: SmallVec<[_; 16]> = order.moves.iter().map(|&(unit, _)| unit).collect();
        let chained = self.gather_chain(&mut units);
        units.get(chained).map_or(Ok(()), |&stray| Err(Refusal::NotChained(stray)))
    }

    /// Brings the units that are chained to the first one to the front, and counts them.
    pub fn gather_chain(&self, units: &mut [UnitId]) -> usize {
        let gap = self.rules().command.group_gap;
        let (mut link, mut chained) = (0, units.len().min(1));
        while link < chained {
            let (footprint, rest) = (&self[units[link]].footprint, chained..units.len());
            for index in rest {
                if footprint.is_within(&self[units[index]].footprint, gap) {
                    units.swap(chained, index);
                    chained += 1;
                }
            }
            link += 1;
        }
        chained
    }

    /// Whether `commander` may try to rally `unit` now.
    pub fn may_rally(&self, commander: CommanderId, unit: UnitId) -> Result<(), Refusal> {
        self.may_command(commander, unit)?;
        self.may_listen(unit)?;
        let troops = &self[unit];
        let gains = troops.morale == Morale::Shaken || self.casualties_rallied(unit) > 0;
        ensure(gains, Refusal::NothingToRally(unit))?;
        let (distance, range) =
            (self.distance_from(commander, unit), self.rules().command.rally_range);
        ensure(within(distance, range), Refusal::BeyondRally { distance, range })
    }

    /// What a rally takes off. A unit never loses its last casualty.
    fn casualties_rallied(&self, unit: UnitId) -> i32 {
        self.rules().command.rally_casualties.min(self[unit].casualties - 1).max(0)
    }
}

/// The steps that a unit in `formation` takes on a command check that is no blunder.
pub fn steps_allowed(formation: Formation, verdict: Verdict) -> u8 {
    match formation {
        Formation::Square => 1,
        Formation::March | Formation::Limbered => verdict.count().max(1),
        _ => verdict.count(),
    }
}
