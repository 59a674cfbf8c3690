//! Initiative, orders and rallies.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::blunder::Blunder;
use super::change::Change;
use super::house::Situation;
use super::refusal::ensure;
use super::steps::Errand;
use super::troops::Flags;
use super::turn::Beat;
use super::{
    Answer, Approach, Battle, Cause, Check, Event, Factor, Impulse, Purpose, Question, Refusal,
    Roll, Step, Table,
};
use crate::dice::Verdict;
use crate::geometry::{Cm, within};
use crate::rules::house::{Action, Actions, Bar, Hook, SetTable, When};
use crate::rules::{Command, Formation, Morale, Rules, Trait, Traits};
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
        let mut check = Check::new(self.staff);
        check.limits = Some([rules.lowest_rating, rules.highest_rating]);
        let distance = rules.bands(self.distance) * rules.per_band * distance_factor;
        check.add_if(!has(Trait::Marauder), Factor::CommanderDistance, distance);
        check.add_if(self.enemy_near, Factor::EnemyNear, rules.enemy_near);
        check.add_if(self.formation == Formation::Column, Factor::Column, rules.column);
        check.add_if(self.formation.is_travelling(), Factor::Travelling, rules.column);
        check.add_if(has(Trait::Reliable), Factor::Reliable, rules.reliable);
        check.add_if(has(Trait::Unreliable), Factor::Unreliable, rules.unreliable);
        check
    }

    /// An ordinary command check for `unit`.
    pub fn roll(&self, rules: &Rules, purpose: Purpose, unit: UnitId) -> Roll {
        Roll::new(purpose, unit, self.check(rules, 1))
    }
}

impl Battle {
    pub(super) fn initiative<T: Table>(&mut self, table: &mut T) -> Result<(), T::Stop> {
        // Those that have yet to act are mostly at the end.
        let mut own = self.scenario.units_of(self.state.active).rev();
        if own.any(|unit| self.may_use_initiative(unit).is_ok())
            && let Answer::Initiative(unit, step) = self.ask(table, Question::Initiative)?
        {
            self.next(Beat::Initiative);
            self.flag(unit, Flags::ACTED, true);
            self.note(unit, Action::Initiative);
            let mut errand = Errand::new(self, unit, Impulse::Initiative, &[step]);
            self.take_step(table, &mut errand, step)?;
        }
        Ok(())
    }

    /// Before any initiative or order, each unit that house rules require to charge does so.
    pub(super) fn call_required_charges(&mut self) {
        if self.hooks.actions.meets(Action::Charge) {
            self.next_each(self.scenario.units_of(self.state.active), |battle, unit| {
                battle.required_charge(unit).map(|_| Beat::RequiredCharge(unit))
            });
        }
    }

    pub(super) fn charge_as_required<T: Table>(
        &mut self,
        table: &mut T,
        unit: UnitId,
    ) -> Result<(), T::Stop> {
        if let Some((rule, approach)) = self.required_charge(unit) {
            self.tell_required(table, unit, rule, Action::Charge);
            self.flag(unit, Flags::HALTED, true);
            self.charge(table, &approach, Impulse::Rule)?;
        }
        Ok(())
    }

    /// The nearest charge that some rule requires of `unit`, with that rule.
    fn required_charge(&self, unit: UnitId) -> Option<(u16, Approach)> {
        self.may_listen(unit).ok()?;
        let rule = |it: &Approach| self.requires(Action::Charge, || self.between(unit, it.target));
        let approach = self.nearest_charge(unit, |it| rule(it).is_some())?;
        Some((rule(&approach)?, approach))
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

    fn give<T: Table>(&mut self, table: &mut T, mut order: Order) -> Result<(), T::Stop> {
        self.declare(table, &mut order)?;
        let Some(roll) = self.order_roll(&order) else {
            self.next(Beat::Orders);
            return Ok(());
        };
        let Order { commander, mut moves } = order;
        let (units, unit) = (moves.iter().map(|&(unit, _)| unit), roll.unit.unwrap_or(moves[0].0));
        let verdict = self.command(table, commander, &roll, units.clone())?;
        table.tell(self, Event::Ordered { commander, unit, units: moves.len() as u16, verdict });
        self.catch_up(table)?;
        if verdict == Verdict::Blunder {
            let blunder = Blunder::roll(&mut self.at(table), unit)?;
            self.next_each(units, |_, unit| Some(Beat::Blunder(unit, blunder)));
            return Ok(());
        }
        let when = if verdict.is_pass() { When::OrderPassed } else { When::OrderFailed };
        for (unit, steps) in &mut moves {
            let earned = steps_allowed(self[*unit].formation, verdict);
            let upshot = self.interrupt(table, when, |it| {
                it.ordered(commander, *unit, steps).with_result(earned)
            })?;
            steps.truncate(upshot.of(earned, u8::MAX).into());
        }
        self.next_each(moves, |_, (unit, steps)| {
            (!steps.is_empty()).then_some(Beat::CarryOut(unit, steps))
        });
        Ok(())
    }

    /// Lets house rules act on `order` before its check, and takes out the units that they stop.
    #[inline]
    fn declare<T: Table>(&mut self, table: &mut T, order: &mut Order) -> Result<(), T::Stop> {
        if !self.has_rules_at(Hook::When(When::Ordered))
            && !self.has_rules_at(Hook::When(When::ChargeDeclared))
        {
            return Ok(());
        }
        for (unit, steps) in &mut order.moves {
            self.flag(*unit, Flags::ACTED, true);
            if self
                .interrupt(table, When::Ordered, |it| it.ordered(order.commander, *unit, steps))?
                .is_cancelled
            {
                steps.clear();
            } else if let Some(&Step::Charge(target)) = steps.last() {
                self.interrupt(table, When::ChargeDeclared, |it| it.between(target, *unit))?;
            }
        }
        self.catch_up(table)?;
        order.moves.retain(|(unit, steps)| !steps.is_empty() && self[*unit].is_standing());
        Ok(())
    }

    /// That of `unit` under an order to take `steps`. Its enemy is the one that it is to charge.
    fn ordered(&self, commander: CommanderId, unit: UnitId, steps: &[Step]) -> Situation {
        let target =
            if let Some(&Step::Charge(target)) = steps.last() { Some(target) } else { None };
        self.between(unit, target).under(commander).doing(self.intent(unit, steps))
    }

    fn rally<T: Table>(
        &mut self,
        table: &mut T,
        commander: CommanderId,
        unit: UnitId,
    ) -> Result<(), T::Stop> {
        let mut verdict =
            self.command(table, commander, &self.rally_roll(commander, unit), [unit])?;
        // The rules that look at its dice may have broken the unit.
        if self.catch_up(table)? && self[unit].morale > Morale::Shaken {
            verdict = Verdict::Fail;
        }
        let situation = |it: &Self| it.situation(unit).under(commander);
        if verdict == Verdict::Pass {
            let usual = self.casualties_rallied(commander, unit);
            let upshot =
                self.interrupt(table, When::RallyPassed, |it| situation(it).with_result(usual))?;
            self.apply(unit, Change::Relief(upshot.of(usual, self[unit].casualties)));
            verdict = if upshot.is_cancelled { Verdict::Fail } else { verdict };
        } else if verdict == Verdict::Fail {
            self.raise(When::RallyFailed, situation);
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
            self.note(
                unit,
                if roll.purpose == Purpose::Rally { Action::Rally } else { Action::Order },
            );
        }
        if let Some(last) = self.state.ordering.replace(commander) {
            self.state.leaders[last.index()].done = true;
        }
        self.state.leaders[commander.index()].done = !matches!(verdict, Verdict::Steps(_));
        self.next(Beat::Orders);
        Ok(verdict)
    }

    /// The command check for `order`: that of the unit with the worst total.
    pub fn order_roll(&self, order: &Order) -> Option<Roll> {
        let roll = |(unit, steps): &(UnitId, Steps)| {
            self.command_roll(Purpose::Order, order.commander, *unit, self.intent(*unit, steps))
        };
        // A roll is large, and `min_by_key` would move each of them several times.
        let mut worst = roll(order.moves.first()?);
        for next in order.moves[1..].iter().map(roll) {
            if next.check.bonus() < worst.check.bonus() {
                worst = next;
            }
        }
        Some(worst)
    }

    /// That for an order to `unit` alone, whatever its steps.
    pub fn plain_order_roll(&self, commander: CommanderId, unit: UnitId) -> Roll {
        self.command_roll(Purpose::Order, commander, unit, Action::Order.into())
    }

    pub fn rally_roll(&self, commander: CommanderId, unit: UnitId) -> Roll {
        self.command_roll(Purpose::Rally, commander, unit, Action::Rally.into())
    }

    pub(super) fn command_roll(
        &self,
        purpose: Purpose,
        commander: CommanderId,
        unit: UnitId,
        doing: Actions,
    ) -> Roll {
        let facts = self.command_facts(commander, unit);
        self.prepared(unit, |rules, profile| {
            let roll = CommandFacts { traits: profile.traits, ..facts }.roll(rules, purpose, unit);
            Roll { commander: Some(commander), doing, ..roll }
        })
    }

    /// The figures by which `commander` commands `unit`.
    #[inline]
    fn command_rules(&self, commander: CommanderId, unit: UnitId) -> &Command {
        &self.figures_in(SetTable::Command, || self.situation(unit).under(commander)).command
    }

    pub(super) fn command_facts(&self, commander: CommanderId, unit: UnitId) -> CommandFacts {
        let troops = &self[unit];
        let range = self.command_rules(commander, unit).enemy_range;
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
        let situation = || self.situation(unit);
        self.may_act_by(Action::Initiative, unit, situation)?;
        let range = self.figures(SetTable::Command, unit).command.initiative_range;
        let is_near = self.is_enemy_within(unit, &self[unit].footprint, range);
        ensure(
            is_near || self.excuses(Action::Initiative, Bar::Distance, situation),
            Refusal::NoEnemyNear(unit),
        )
    }

    /// Whether `unit` is free to take steps in this turn, under some order or on initiative.
    #[inline(always)]
    pub fn may_act(&self, unit: UnitId) -> Result<(), Refusal> {
        self.may_listen(unit)?;
        self.is_fit_to_act(unit)
    }

    /// The same for a turn of its own that began with things as they are.
    #[inline(always)]
    pub fn is_fit_to_act(&self, unit: UnitId) -> Result<(), Refusal> {
        self.is_at_least(unit, Morale::Shaken)?;
        ensure(!self[unit].is_in_melee(), Refusal::InMelee(unit))?;
        let is_excused = |action| self.excuses(action, Bar::Disorder, || self.situation(unit));
        ensure(
            !self[unit].is_disordered()
                || is_excused(Action::Order)
                || is_excused(Action::Initiative),
            Refusal::Disordered(unit),
        )
    }

    /// The same for one of those.
    #[inline]
    fn may_act_by(
        &self,
        action: Action,
        unit: UnitId,
        situation: impl Fn() -> Situation,
    ) -> Result<(), Refusal> {
        self.may_act(unit)?;
        ensure(
            !self[unit].is_disordered() || self.excuses(action, Bar::Disorder, &situation),
            Refusal::Disordered(unit),
        )?;
        self.permits(action, situation)
    }

    #[inline]
    fn may_listen(&self, unit: UnitId) -> Result<(), Refusal> {
        ensure(!self[unit].has_acted(), Refusal::Acted(unit))?;
        ensure(self.side(unit) == self.state.active, Refusal::NotYours(unit))?;
        self.is_at_least(unit, Morale::Shaken)?;
        ensure(!self[unit].flags.contains(Flags::HALTED), Refusal::Halted(unit))?;
        let is_clear = !self[unit].is_in_melee()
            || self.excuses(Action::Rally, Bar::Melee, || self.situation(unit));
        ensure(is_clear, Refusal::InMelee(unit))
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

    /// Whether `commander` may give `unit` an order now.
    #[inline]
    pub fn may_order(&self, commander: CommanderId, unit: UnitId) -> Result<(), Refusal> {
        self.may_command(commander, unit)?;
        self.may_act_by(Action::Order, unit, || self.situation(unit).under(commander))
    }

    fn is_awaiting_orders(&self, unit: UnitId) -> bool {
        let general = self.scenario.sides[self.side(unit)].general;
        let mut commanders = general.into_iter().chain([self.commander_of(unit)]);
        self.may_listen(unit).is_ok() && commanders.any(|commander| self.is_free(commander).is_ok())
    }

    pub(super) fn may_give(&self, order: &Order) -> Result<(), Refusal> {
        let Some(&(first, _)) = order.moves.first() else { return Err(Refusal::BadSteps) };
        for (index, (unit, steps)) in order.moves.iter().enumerate() {
            self.may_order(order.commander, *unit)?;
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
        let Some(&first) = units.first() else { return 0 };
        let gap = self.figures(SetTable::Command, first).command.group_gap;
        let (mut link, mut chained) = (0, 1);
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
        let gains = troops.morale == Morale::Shaken || self.casualties_rallied(commander, unit) > 0;
        ensure(gains, Refusal::NothingToRally(unit))?;
        let (distance, range) =
            (self.distance_from(commander, unit), self.command_rules(commander, unit).rally_range);
        let situation = || self.situation(unit).under(commander);
        ensure(
            within(distance, range) || self.excuses(Action::Rally, Bar::Distance, situation),
            Refusal::BeyondRally { distance, range },
        )?;
        self.permits(Action::Rally, situation)
    }

    /// What a rally takes off. A unit never loses its last casualty.
    fn casualties_rallied(&self, commander: CommanderId, unit: UnitId) -> i32 {
        match self[unit].casualties - 1 {
            ..=0 => 0,
            spare => self.command_rules(commander, unit).rally_casualties.clamp(0, spare),
        }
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
