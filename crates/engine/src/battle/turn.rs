//! The sequence of play, as a stack of short beats.

use super::blunder::Blunder;
use super::change::Change;
use super::house::Task;
use super::troops::Flags;
use super::what_if::Supposition;
use super::{Battle, Check, Event, Impulse, Panic, Purpose, Roll, Steps, Table};
use crate::geometry::Exact;
use crate::rules::house::{Action, Bar, Period, Until, Wait, When};
use crate::rules::{Morale, Phase};
use crate::scenario::{SideId, UnitId};

/// A stretch of play that is short enough to run again from its start, or to enumerate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Beat {
    BeginBattle,
    BeginTurn,
    Begin(Phase),
    /// The house rules for the start of the phase have acted.
    PlayPhase,
    EndPhase,
    /// The house rules for the end of the phase have acted.
    LeavePhase,
    RequiredCharge(UnitId),
    Recover(UnitId),
    Initiative,
    Orders,
    CarryOut(UnitId, Steps),
    Blunder(UnitId, Blunder),
    Commanders,
    Fire(UnitId),
    /// The tests of this side, which has been under fire.
    TestsForFire(SideId),
    TestForFire(UnitId),
    Shock(UnitId),
    /// Begins the next round that is yet to be fought.
    NextRound,
    Blows(UnitId),
    /// The result of the round that this unit is in.
    Result(UnitId),
    /// A break test, with the way that the unit would fall back.
    TestForMelee(UnitId, Exact),
    EndRound(UnitId, Option<SideId>),
    SweepOn,
    Panic(Panic),
    /// Something for house rules to do.
    Rule(Box<Task>),
    /// The units that house rules have made retreat or rout move.
    Flight,
    EndTurn,
    /// Never in play: only in answering a "what if".
    Suppose(Supposition),
}

impl Battle {
    /// Plays the next beat, unless the battle is over.
    pub(super) fn next_beat<T: Table>(&mut self, table: &mut T) -> Result<(), T::Stop> {
        let Some(beat) = self.state.agenda.pop() else { return Ok(()) };
        match beat {
            Beat::BeginBattle => self.begin_battle(table)?,
            Beat::BeginTurn => self.begin_turn(table)?,
            Beat::Begin(phase) => self.begin_phase(table, phase),
            Beat::PlayPhase => self.play_phase(),
            Beat::EndPhase => self.end_phase(table),
            Beat::LeavePhase => self.leave_phase(table),
            Beat::RequiredCharge(unit) => self.charge_as_required(table, unit)?,
            Beat::Recover(unit) => self.recover(table, unit)?,
            Beat::Initiative => self.initiative(table)?,
            Beat::Orders => self.orders(table)?,
            Beat::CarryOut(unit, steps) => self.carry_out(table, unit, &steps)?,
            Beat::Blunder(unit, blunder) => self.blunder(table, unit, blunder, Impulse::Blunder)?,
            Beat::Commanders => self.move_commanders(table)?,
            Beat::Fire(unit) => self.fire(table, unit)?,
            Beat::TestsForFire(side) => self.call_tests_for_fire(side),
            Beat::TestForFire(unit) => self.test_for_fire(table, unit).map(drop)?,
            Beat::Shock(unit) => self.shock(table, unit)?,
            Beat::NextRound => self.next_round(),
            Beat::Blows(unit) => self.blows(table, unit)?,
            Beat::Result(round) => self.result(table, round)?,
            Beat::TestForMelee(unit, away) => self.test_for_melee(table, unit, away.0)?,
            Beat::EndRound(round, winner) => self.end_round(table, round, winner),
            Beat::SweepOn => self.sweep_on(table)?,
            Beat::Panic(beat) => beat.play(&mut self.at(table))?,
            Beat::Rule(task) => self.play_tasks(table, *task)?,
            Beat::Flight => self.take_flight(table),
            Beat::EndTurn => self.end_turn(table)?,
            Beat::Suppose(supposition) => supposition.play(self, table)?,
        }
        self.count_raised(table);
        self.queue_raised();
        Ok(())
    }

    /// Whether the next beat begins a turn, so that nothing is left half done.
    pub fn is_between_turns(&self) -> bool {
        matches!(self.state.agenda[..], [Beat::BeginTurn])
    }

    /// Both sides, the active one first.
    pub(super) fn sides(&self) -> [SideId; 2] {
        [self.state.active, self.state.active.enemy()]
    }

    /// Every unit, the active side's first.
    pub(super) fn units_in_turn(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        let [active, idle] = self.sides().map(|side| self.scenario.units_of(side));
        active.chain(idle)
    }

    /// Has `beat` come before all else.
    #[inline]
    pub(super) fn next(&mut self, beat: Beat) {
        self.state.agenda.push(beat);
    }

    /// Has the beats that `beat` gives for `items` come before all else, in their order.
    pub(super) fn next_each<I>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        beat: impl Fn(&Self, I) -> Option<Beat>,
    ) {
        let start = self.state.agenda.len();
        for item in items {
            if let Some(beat) = beat(self, item) {
                self.next(beat);
            }
        }
        self.state.agenda[start..].reverse();
    }

    fn begin_battle<T: Table>(&mut self, table: &mut T) -> Result<(), T::Stop> {
        if self.scenario.first.is_none() {
            self.state.first = self.toss(table, Purpose::FirstTurn)?;
            self.state.active = self.state.first;
        }
        self.next(Beat::BeginTurn);
        Ok(())
    }

    /// The side that is to go first.
    fn toss<T: Table>(&mut self, table: &mut T, purpose: Purpose) -> Result<SideId, T::Stop> {
        let toss = Roll::unattached(purpose, Check::new(3));
        Ok(if self.passes(table, &toss)? { SideId::A } else { SideId::B })
    }

    fn begin_turn<T: Table>(&mut self, table: &mut T) -> Result<(), T::Stop> {
        self.state.phase = self.rules().turn.phases[0];
        table.tell(self, Event::TurnBegan { turn: self.state.turn, side: self.state.active });
        self.bring_on_reinforcements(table)?;
        self.state.opening.clear();
        self.state.opening.extend(self.state.units.iter().map(|troops| troops.footprint));
        self.expire_markers(table, Until::NextTurnStart);
        self.next(Beat::Begin(self.state.phase));
        self.raise_for(When::TurnStart, self.units_in_turn());
        Ok(())
    }

    fn begin_phase<T: Table>(&mut self, table: &mut T, phase: Phase) {
        self.state.phase = phase;
        table.tell(self, Event::PhaseBegan(phase));
        self.next(Beat::EndPhase);
        self.raise_for(When::PhaseStart, self.units_in_turn());
        self.count_raised(table);
        self.end_wait(Wait::Phase(phase));
        if self.state.ledger.raised.is_empty() {
            self.play_phase()
        } else {
            self.next(Beat::PlayPhase)
        }
    }

    fn play_phase(&mut self) {
        let active = self.state.active;
        match self.state.phase {
            Phase::Recovery => self.next_each(self.scenario.units_of(active), |battle, unit| {
                let is_running = matches!(battle[unit].morale, Morale::Retreating | Morale::Routed);
                (is_running && !battle[unit].is_awaited()).then_some(Beat::Recover(unit))
            }),
            Phase::Initiative => {
                self.next(Beat::Initiative);
                self.call_required_charges();
            }
            Phase::Orders => {
                self.free_commanders();
                self.next(Beat::Orders);
                self.call_required_charges();
            }
            Phase::Commanders => {
                self.free_commanders();
                self.next(Beat::Commanders);
            }
            Phase::Fire => self.open_fire(active),
            Phase::EnemyFire => self.open_fire(active.enemy()),
            Phase::Melee => {
                self.next(Beat::SweepOn);
                self.begin_melees(None);
            }
            Phase::BreakingPoint => self.begin_breaking_point(),
        }
    }

    fn end_phase<T: Table>(&mut self, table: &mut T) {
        self.raise_for(When::PhaseEnd, self.units_in_turn());
        self.count_raised(table);
        if self.state.ledger.raised.is_empty() {
            self.leave_phase(table)
        } else {
            self.next(Beat::LeavePhase)
        }
    }

    fn leave_phase<T: Table>(&mut self, table: &mut T) {
        if self.state.phase == Phase::Commanders {
            self.break_brigades(table);
        }
        self.expire_markers(table, Until::PhaseEnd);
        self.renew_uses(Period::Phase);
        let after = self.rules().turn.after(self.state.phase);
        self.next(after.map_or(Beat::EndTurn, Beat::Begin));
        if after.is_none() {
            self.end_wait(Wait::TurnEnd);
            self.raise_for(When::TurnEnd, self.units_in_turn());
        }
    }

    fn end_turn<T: Table>(&mut self, table: &mut T) -> Result<(), T::Stop> {
        self.scenario.units_of(self.state.active).for_each(|unit| self.lift_disorder(table, unit));
        self.scenario.unit_ids().for_each(|unit| self.flag(unit, Flags::THIS_TURN, false));
        self.free_commanders();
        self.take_objectives(table);

        let ends_game_turn = self.state.active != self.state.first;
        if !self.rules().house_rules.is_empty() {
            self.close_ledger(table, if ends_game_turn { Period::GameTurn } else { Period::Turn });
        }
        if ends_game_turn {
            self.regain_cohesion();
            self.state.outcome = self.judge();
        }
        let is_diced =
            ends_game_turn && self.state.outcome.is_none() && self.rules().turn.dice_for_first;
        let next =
            if is_diced { self.toss(table, Purpose::NextTurn)? } else { self.state.active.enemy() };
        table.tell(self, Event::TurnEnded);
        if let Some(outcome) = self.state.outcome {
            table.tell(self, Event::Ended(outcome));
            return Ok(());
        }
        if next == self.state.active {
            self.state.first = next;
            self.state.ledger.exchange_sides();
        }
        self.state.turn += u16::from(ends_game_turn);
        self.state.active = next;
        self.next(Beat::BeginTurn);
        Ok(())
    }

    fn lift_disorder<T: Table>(&mut self, table: &mut T, unit: UnitId) {
        let (troops, situation) = (&self[unit], || self.situation(unit));
        if troops.is_disordered()
            && !troops.is_awaited()
            && (!troops.is_in_melee() || self.excuses(Action::Reform, Bar::Melee, situation))
        {
            match self.permits(Action::Reform, situation) {
                Err(refusal) if troops.is_standing() => self.tell_if_forbidden(table, refusal),
                _ => self.reform(unit),
            }
        }
    }

    /// Clears up after the house rules, as a turn ends and with it a `period`.
    fn close_ledger<T: Table>(&mut self, table: &mut T, period: Period) {
        for unit in self.scenario.unit_ids() {
            if self[unit].shot_by.is_some() || self.excess(unit) > 0 {
                self.forget_fire(unit);
                self.drop_excess(unit);
            }
        }
        self.expire_markers(table, Until::TurnEnd);
        self.renew_uses(period);
        self.turn_history();
        self.forget_chains();
        self.state.ledger.joined.iter_mut().for_each(|it| it.is_new = false);
    }

    fn regain_cohesion(&mut self) {
        for unit in self.scenario.unit_ids() {
            let (rules, troops) = (self.cohesion_rules(unit), &self[unit]);
            if rules.enabled && troops.is_standing() && !troops.flags.contains(Flags::BUSY) {
                self.apply(unit, Change::Cohesion(rules.recovery));
            }
            self.flag(unit, Flags::BUSY, false);
        }
    }
}
