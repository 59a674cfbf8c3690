//! An advance past enemies that may act on it: by a support charge, or by a house rule.

use std::iter;

use smallvec::SmallVec;

use super::house::Situation;
use super::refusal::ensure;
use super::steps::Errand;
use super::{Battle, Gait, Placed, Refusal, Roll, Step, Table};
use crate::geometry::{Cm, EPSILON, Motion};
use crate::rules::house::{Hook, When};
use crate::scenario::UnitId;

/// A rule by which a unit may act on an advancing enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    SupportCharge,
    /// The house rule at this place among those in force.
    Rule(u16),
}

/// Enemies that could act on a mover, each with the share of its way at which it first could.
type Halts = SmallVec<[(f64, UnitId, Watch); 4]>;

/// How closely the point is found at which a mover halts.
const PRECISION: Cm = 0.5;

/// How a mover got past the enemies that could act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passage {
    /// It goes on as planned.
    Clear,
    /// It goes on, but other units may have moved.
    Disturbed,
    Stopped,
}

impl Battle {
    /// Takes a mover along `motion`, halting wherever an enemy may first act on it. It is left at
    /// its last halt. `target` is the unit that it is charging, which responds instead.
    pub(super) fn run_gauntlet<T: Table>(
        &mut self,
        table: &mut T,
        errand: &mut Errand,
        mut motion: Motion,
        target: Option<UnitId>,
    ) -> Result<Passage, T::Stop> {
        let mover = errand.start.unit;
        if !errand.impulse.provokes() {
            return Ok(Passage::Clear);
        }
        loop {
            let mut halts = self.halts(self.watches(), errand, &motion, target);
            if self.has_rules_at(Hook::When(When::EnemyAdvances)) {
                self.count_advance(table, errand, &motion, target, &halts);
            }
            let Some(first) = halts.iter().map(|halt| halt.0).reduce(f64::min) else {
                return Ok(Passage::Clear);
            };
            let here = motion.at(first);
            let gait = if target.is_some() { Gait::Charge } else { Gait::Step };
            self.relocate(table, mover, here.pose, gait);
            halts.retain(|&mut (share, unit, watch)| {
                let acts = self.would_act(watch, unit, &self.placed(mover)).is_ok();
                // Having come there, the mover may no longer meet the conditions of a house rule.
                if !acts && share == first {
                    errand.offered.push((unit, watch));
                }
                acts
            });
            halts.sort_by_key(|&(_, unit, _)| self.nearness(&here, unit));

            let mut passage = Passage::Clear;
            for (_, unit, watch) in halts {
                errand.offered.push((unit, watch));
                let offered = match watch {
                    Watch::SupportCharge => self.offer_support_charge(table, unit, mover)?,
                    Watch::Rule(rule) => self.offer_rule(table, rule, unit, errand)?,
                };
                if offered != Passage::Clear && passage != Passage::Stopped {
                    passage = offered;
                }
            }
            if passage != Passage::Clear {
                return Ok(passage);
            }
            motion.from = here;
        }
    }

    /// Counts the measures that a mover comes to before the first of its `halts`. It stops for none.
    #[cold]
    fn count_advance<T: Table>(
        &mut self,
        table: &mut T,
        errand: &mut Errand,
        motion: &Motion,
        target: Option<UnitId>,
        halts: &Halts,
    ) {
        let measures = self.measures_at(When::EnemyAdvances).iter().copied().map(Watch::Rule);
        for (share, unit, watch) in self.halts(measures, errand, motion, target) {
            if let Watch::Rule(measure) = watch
                && halts.iter().all(|halt| share <= halt.0)
            {
                let mover = self.placed(errand.start.unit).at(motion.at(share));
                errand.offered.push((unit, watch));
                self.count(table, measure, When::EnemyAdvances, &self.watching(unit, &mover));
            }
        }
    }

    /// Each enemy that could act by one of `watches` somewhere along `motion`.
    fn halts(
        &self,
        watches: impl Iterator<Item = Watch>,
        errand: &Errand,
        motion: &Motion,
        target: Option<UnitId>,
    ) -> Halts {
        let (mover, mut halts) = (errand.start.unit, SmallVec::new());
        let near = motion.reach(self.scenario.rule_index().watch);
        for watch in watches {
            for (unit, troops) in self.enemies_in(mover, near) {
                if let Ok(reach) = self.reach_of(watch, unit)
                    && ![target, errand.spared].contains(&Some(unit))
                    && !errand.offered.contains(&(unit, watch))
                    && motion.may_come_within(&troops.footprint, reach)
                    && self.is_provoked(unit, errand).is_ok()
                    && let Some((share, _)) = self
                        .checkpoints(unit, reach, mover, motion)
                        .find(|(_, here)| self.may_halt_for(watch, unit, here).is_ok())
                {
                    halts.push((share, unit, watch));
                }
            }
        }
        halts
    }

    #[inline]
    pub(super) fn watches(&self) -> impl Iterator<Item = Watch> {
        let rules = self.rules_at(Hook::When(When::EnemyAdvances)).iter().copied().map(Watch::Rule);
        iter::once(Watch::SupportCharge).chain(rules)
    }

    /// How near an enemy must come for `unit` to act by `watch`, if it is in a state to.
    #[inline(always)]
    pub(super) fn reach_of(&self, watch: Watch, unit: UnitId) -> Result<Cm, Refusal> {
        match watch {
            Watch::SupportCharge => self.may_support(unit).map(|()| self.one_move(unit)),
            Watch::Rule(rule) => self.reach_by(rule, unit),
        }
    }

    fn reach_by(&self, rule: u16, unit: UnitId) -> Result<Cm, Refusal> {
        ensure(self.may_concern(rule, unit), Refusal::Unmet(rule))?;
        let (trigger, mut reach) = (
            self.trigger(rule),
            self.rules().house_rule(rule).conditions.reach().unwrap_or(Cm::MAX),
        );
        if trigger.charges() {
            self.may_charge(unit, self[unit].formation)?;
            reach = reach.min(self.one_move(unit));
        }
        if trigger.fires() {
            self.may_fire(unit)?;
            reach = reach.min(self.profile(unit).range);
        }
        Ok(reach)
    }

    /// Whether `unit` could act by `watch` on an advancing enemy that had got to `mover`.
    fn would_act(&self, watch: Watch, unit: UnitId, mover: &Placed) -> Result<(), Refusal> {
        match watch {
            Watch::SupportCharge => self.support_approach(unit, mover).map(drop),
            Watch::Rule(rule) => {
                self.is_set_off(rule, When::EnemyAdvances, &self.watching(unit, mover))
            }
        }
    }

    fn watching(&self, unit: UnitId, mover: &Placed) -> Situation {
        self.situation(unit).facing(Some(*mover))
    }

    /// The mover goes no further if `rule` has it charged, moved or upset.
    fn offer_rule<T: Table>(
        &mut self,
        table: &mut T,
        rule: u16,
        unit: UnitId,
        errand: &Errand,
    ) -> Result<Passage, T::Stop> {
        let mover = self.placed(errand.start.unit);
        if !self[mover.unit].is_standing()
            || self.would_act(Watch::Rule(rule), unit, &mover).is_err()
        {
            return Ok(Passage::Clear);
        }
        self.react(table, rule, self.watching(unit, &mover))?;
        let is_disturbed = self.catch_up(table)?;
        Ok(if self.is_stopped(errand) || self.placed(mover.unit) != mover {
            Passage::Stopped
        } else if is_disturbed {
            Passage::Disturbed
        } else {
            Passage::Clear
        })
    }

    /// The ways in which a unit can come to charge an advancing enemy on passing a test.
    pub(super) fn support_watches(&self) -> impl Iterator<Item = Watch> {
        self.watches().filter(|&watch| {
            let Watch::Rule(rule) = watch else { return true };
            self.trigger(rule).test.is_some()
                && self.trigger(rule).pass.iter().any(|it| it.charge)
                && self.trigger(rule).charges()
        })
    }

    /// The test that `unit` takes by one of those, where it and `mover` now stand.
    pub fn watch_roll(&self, watch: Watch, unit: UnitId, mover: UnitId) -> Roll {
        match watch {
            Watch::Rule(rule) => {
                let test = self.trigger(rule).test.as_ref().expect("it charges on passing a test");
                self.roll_for_test(rule, test, &self.between(unit, mover))
            }
            Watch::SupportCharge => self.support_roll(unit, mover),
        }
    }

    /// Whether `other` was to the front of `unit` as this turn began.
    pub(super) fn began_ahead_of(&self, unit: UnitId, other: UnitId) -> bool {
        let opening =
            |it: UnitId| self.state.opening.get(it.index()).unwrap_or(&self[it].footprint);
        opening(unit).has_in_front(opening(other))
    }

    /// Whether `errand` is an advance, as far as `unit` is concerned.
    pub(super) fn is_provoked(&self, unit: UnitId, errand: &Errand) -> Result<(), Refusal> {
        let mover = errand.start.unit;
        ensure(errand.impulse.provokes(), Refusal::OnInitiative(mover))?;
        let mut stood = errand.start.footprint;
        let is_advancing = errand.steps.iter().any(|&step| match step {
            Step::Charge(_) => true,
            Step::Form(_) => false,
            Step::Go(goal) => {
                let (before, after) = (stood, stood.placed(goal));
                stood = after;
                before.pose.local(goal.at).y > EPSILON
                    || after.distance(&self[unit].footprint)
                        < before.distance(&self[unit].footprint) - EPSILON
            }
        });
        ensure(is_advancing, Refusal::NotAdvancing(mover))
    }

    /// The share of `motion` at which `unit` could first act on the mover. If there is none, the
    /// reason given is the one that holds where the mover comes nearest.
    pub(super) fn first_halt(
        &self,
        watch: Watch,
        unit: UnitId,
        mover: UnitId,
        motion: &Motion,
    ) -> Result<f64, Refusal> {
        let mut nearest = (f64::INFINITY, Refusal::NotAdvancing(mover));
        for (share, here) in self.checkpoints(unit, self.reach_of(watch, unit)?, mover, motion) {
            let Err(refusal) = self.may_halt_for(watch, unit, &here) else { return Ok(share) };
            let distance = self[unit].footprint.distance(&here.footprint);
            if distance < nearest.0 {
                nearest = (distance, refusal);
            }
        }
        Err(nearest.1)
    }

    /// The places along `motion`, each with its share, at which to ask whether `unit` can act on
    /// the mover. They are close together within `reach` of it.
    fn checkpoints(
        &self,
        unit: UnitId,
        reach: Cm,
        mover: UnitId,
        motion: &Motion,
    ) -> impl Iterator<Item = (f64, Placed)> {
        let (watcher, start, speed) =
            (&self[unit].footprint, self.placed(mover), motion.top_speed());
        let mut next = Some(0.0);
        iter::from_fn(move || {
            let share: f64 = next?;
            let here = start.at(motion.at(share));
            // It cannot come within reach any sooner than at its top speed.
            let is_inside = watcher.is_within(&here.footprint, reach);
            let spare = if is_inside { 0.0 } else { watcher.distance(&here.footprint) - reach };
            next = (share < 1.0).then(|| (share + spare.max(PRECISION) / speed).min(1.0));
            Some((share, here))
        })
    }

    #[inline(always)]
    fn may_halt_for(&self, watch: Watch, unit: UnitId, mover: &Placed) -> Result<(), Refusal> {
        self.would_act(watch, unit, mover)?;
        self.may_halt(mover)
    }

    /// A mover halts neither on another unit nor already in contact with its own target.
    fn may_halt(&self, mover: &Placed) -> Result<(), Refusal> {
        self.has_room(mover.unit, &mover.footprint)?;
        let mut enemies = self.enemies_in(mover.unit, mover.footprint.reach(0.0));
        let touches =
            enemies.any(|(_, enemy)| mover.footprint.shared_edge(&enemy.footprint).is_some());
        ensure(!touches, Refusal::InMelee(mover.unit))
    }
}
