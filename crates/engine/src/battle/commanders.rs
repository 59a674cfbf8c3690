//! Where the commanders are.

use super::house::Joined;
use super::refusal::ensure;
use super::turn::Beat;
use super::{Answer, Battle, Event, Question, Refusal, Table};
use crate::geometry::{Cm, Exact, Footprint, Point, rank, within};
use crate::scenario::{Commander, CommanderId, Scenario, UnitId};

/// The state of a commander.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Leader {
    pub at: Exact,
    pub present: bool,
    /// Whether he has finished his orders, or later in the turn has made his move.
    pub done: bool,
}

impl Leader {
    pub fn new(scenario: &Scenario, commander: &Commander) -> Self {
        let present = commander.brigade.is_none_or(|brigade| !scenario[brigade].is_late());
        Self { at: Exact(commander.at), present, done: false }
    }
}

impl Battle {
    pub(super) fn move_commanders<T: Table>(&mut self, table: &mut T) -> Result<(), T::Stop> {
        let mut own = self.scenario.commanders_of(self.state.active);
        if own.any(|commander| self.is_free(commander).is_ok())
            && let Answer::MoveCommander(commander, to) = self.ask(table, Question::Commanders)?
        {
            self.state.leaders[commander.index()].done = true;
            self.leave(table, |it| it.commander == commander);
            self.put_commander(table, commander, to);
            self.next(Beat::Commanders);
        }
        Ok(())
    }

    #[inline]
    pub fn commander_of(&self, unit: UnitId) -> CommanderId {
        self.scenario[self.scenario[unit].brigade].commander
    }

    #[inline]
    pub fn distance_from(&self, commander: CommanderId, unit: UnitId) -> Cm {
        self[unit].footprint.distance_to_point(self.state.leaders[commander.index()].at.0)
    }

    /// Whether `commander` can still act in this phase.
    #[inline]
    pub fn is_free(&self, commander: CommanderId) -> Result<(), Refusal> {
        let leader = &self.state.leaders[commander.index()];
        let is_active = self.scenario[commander].side == self.state.active;
        ensure(is_active && leader.present && !leader.done, Refusal::CommanderDone(commander))
    }

    /// Whether `commander` may move to `to` now.
    pub fn may_ride(&self, commander: CommanderId, to: Point) -> Result<(), Refusal> {
        self.is_free(commander)?;
        let has_joined =
            self.state.ledger.joined.iter().any(|it| it.commander == commander && it.is_new);
        ensure(!has_joined, Refusal::JustJoined(commander))?;
        let distance = self.state.leaders[commander.index()].at.0.distance(to);
        let allowance = self.rules().movement.commander;
        ensure(within(distance, allowance), Refusal::TooFar { distance, allowance })?;
        ensure(to == to.clamp(Point::ZERO, self.scenario.table), Refusal::OffTable)?;
        let near = self
            .standing_near(self.state.active.enemy(), to, self.rules().movement.keep_off)
            .next();
        near.map_or(Ok(()), |(enemy, _)| Err(Refusal::TooNear(enemy)))
    }

    pub(super) fn free_commanders(&mut self) {
        self.state.ordering = None;
        self.state.leaders.iter_mut().for_each(|leader| leader.done = false);
    }

    /// The unit that a house rule has had `commander` join, if he is still with it.
    pub fn unit_joined_by(&self, commander: CommanderId) -> Option<UnitId> {
        self.state.ledger.joined.iter().find(|it| it.commander == commander).map(|it| it.unit)
    }

    /// `commander` goes to `unit`, and stays with it until he rides off in a later turn.
    pub(super) fn join<T: Table>(&mut self, table: &mut T, commander: CommanderId, unit: UnitId) {
        if self[unit].is_standing() && self.state.commander_at(commander).is_some() {
            let was_with_it = self.unit_joined_by(commander) == Some(unit);
            let joined = &mut self.state.ledger.joined;
            joined.retain(|it| it.commander != commander);
            joined.push(Joined { commander, unit, is_new: true });
            joined.sort_unstable();
            if !was_with_it {
                table.tell(self, Event::Joined { commander, unit, is_joining: true });
                self.carry_commanders(table, unit);
            }
        }
    }

    /// The brigadier of `unit`, and its general if there is one.
    pub(super) fn leaders_of(&self, unit: UnitId) -> [Option<CommanderId>; 2] {
        [Some(self.commander_of(unit)), self.scenario.sides[self.side(unit)].general]
    }

    /// Each commander whose joining is `ended` leaves his unit.
    #[inline]
    pub(super) fn leave<T: Table>(&mut self, table: &mut T, ended: impl Fn(&Joined) -> bool) {
        while let Some(place) = self.state.ledger.joined.iter().position(&ended) {
            let Joined { commander, unit, .. } = self.state.ledger.joined.remove(place);
            table.tell(self, Event::Joined { commander, unit, is_joining: false });
        }
    }

    /// Brings the commanders who have joined `unit` to where it now is.
    #[inline]
    pub(super) fn carry_commanders<T: Table>(&mut self, table: &mut T, unit: UnitId) {
        for place in 0..self.state.ledger.joined.len() {
            let joined = self.state.ledger.joined[place];
            if joined.unit == unit {
                self.put_commander(table, joined.commander, self[unit].footprint.centre());
            }
        }
    }

    /// Sends each enemy commander whom `unit` has reached to his nearest unit.
    pub(super) fn scatter_commanders<T: Table>(&mut self, table: &mut T, unit: UnitId) {
        let footprint = self[unit].footprint;
        let near = footprint.reach(self.rules().movement.keep_off);
        let mut theirs = self.scenario.commanders_of(self.side(unit).enemy());
        while let Some(commander) =
            theirs.find(|it| near.contains(self.state.leaders[it.index()].at.0))
        {
            let Some(at) = self.state.commander_at(commander) else { continue };
            if !self.reaches(&footprint, at) || self.unit_joined_by(commander).is_some() {
                continue;
            }
            let refuge = self.enemies(unit).min_by_key(|&(friend, troops)| {
                let is_his = self.commander_of(friend) == commander;
                (!is_his, rank(troops.footprint.distance_to_point(at)))
            });
            if let Some(to) = refuge.map(|(_, troops)| troops.footprint.centre()) {
                self.put_commander(table, commander, to);
            }
        }
    }

    #[inline]
    fn reaches(&self, footprint: &Footprint, at: Point) -> bool {
        let keep_off = self.rules().movement.keep_off;
        footprint.centre().distance_squared(at) <= (footprint.radius() + keep_off).powi(2)
            && within(footprint.distance_to_point(at), keep_off)
    }

    fn put_commander<T: Table>(&mut self, table: &mut T, commander: CommanderId, to: Point) {
        self.state.leaders[commander.index()].at = Exact(to);
        table.tell(self, Event::CommanderMoved { commander, to });
    }
}
