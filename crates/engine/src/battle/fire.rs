//! Musketry and gunfire.

use smallvec::SmallVec;

use super::change::Change;
use super::house::Situation;
use super::refusal::ensure;
use super::troops::Flags;
use super::turn::Beat;
use super::{
    Answer, Battle, Cause, Check, Event, Factor, Placed, Purpose, Question, Refusal, Response,
    Roll, Table,
};
use crate::dice::Verdict;
use crate::geometry::{Cm, rank, within};
use crate::rules::house::{Action, Actions, Bar, Range, SetTable, When};
use crate::rules::{Arm, Formation, Morale, Profile, Rules};
use crate::scenario::{SideId, UnitId};

/// One unit's fire at another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volley {
    pub unit: UnitId,
    pub target: UnitId,
    /// The range; `None` for closing fire.
    pub distance: Option<Cm>,
}

impl Volley {
    /// Its band, for a firer with these figures.
    pub(super) fn range(&self, rules: &Rules, profile: &Profile) -> Range {
        let ([close, medium], distance) = (limits(rules, profile), self.distance.unwrap_or(0.0));
        if within(distance, close) {
            Range::Close
        } else if within(distance, medium) {
            Range::Medium
        } else {
            Range::Long
        }
    }

    fn actions(&self) -> Actions {
        if self.distance.is_some() { Action::Fire.into() } else { Response::Fire.actions() }
    }
}

/// Where close range ends, and where long range begins.
fn limits(rules: &Rules, profile: &Profile) -> [Cm; 2] {
    [rules.fire.close_range, profile.range * rules.fire.long_range_share]
}

impl Battle {
    /// Each unit of `side` fires in turn, and then its enemies test.
    pub(super) fn open_fire(&mut self, side: SideId) {
        self.next(Beat::TestsForFire(side.enemy()));
        self.next_each(self.scenario.units_of(side), |it, unit| {
            it.is_ready(unit, it[unit].formation, || it.situation(unit))
                .is_ok()
                .then_some(Beat::Fire(unit))
        });
    }

    pub(super) fn fire<T: Table>(&mut self, table: &mut T, unit: UnitId) -> Result<(), T::Stop> {
        // House rules may have changed things since the phase began.
        if !self.rules().house_rules.is_empty()
            && let Err(refusal) = self.may_fire(unit)
        {
            if self.has_fire_target(unit) {
                self.tell_if_forbidden(table, refusal);
            }
            return Ok(());
        }
        let mut targets = self.fire_targets(unit);
        let Some(mut volley) = targets.next() else { return Ok(()) };
        let has_choice = self.is_free_to_choose(&volley) && targets.next().is_some();
        drop(targets);
        if has_choice
            && let Answer::Target(target) = self.ask(table, Question::FireTarget { unit })?
        {
            let distance = self[unit].footprint.distance(&self[target].footprint);
            volley = Volley { unit, target, distance: Some(distance) };
        }
        self.shoot(table, &volley)
    }

    /// Fires at a charger, and says whether the charge goes in.
    pub(super) fn closing_fire<T: Table>(
        &mut self,
        table: &mut T,
        unit: UnitId,
        charger: UnitId,
    ) -> Result<bool, T::Stop> {
        self.flag(unit, Flags::GAVE_CLOSING_FIRE, true);
        self.shoot(table, &Volley { unit, target: charger, distance: None })?;
        self.catch_up(table)?;
        if self[charger].morale == Morale::Steady {
            self.forget_fire(charger);
            return Ok(true);
        }
        self.test_for_fire(table, charger)
    }

    pub(super) fn shoot<T: Table>(
        &mut self,
        table: &mut T,
        volley: &Volley,
    ) -> Result<(), T::Stop> {
        let &Volley { unit, target, distance } = volley;
        for (when, one, other) in [(When::Firing, unit, target), (When::FiredOn, target, unit)] {
            if self
                .interrupt(table, when, |it| it.between(one, other).doing(volley.actions()))?
                .is_cancelled
            {
                return Ok(());
            }
        }
        let verdict = self.roll(table, &self.fire_roll(volley))?;
        self.note(unit, volley.actions());
        let (hits, mut casualties) =
            (self.take_hits(table, target, unit, Cause::Fire, verdict.count())?, 0);
        if hits > 0 {
            casualties =
                i32::from(hits - self.roll(table, &self.fire_save_roll(volley, hits))?.count());
            self.flag(target, Flags::BUSY, true);
            self.lose_cohesion(target, i32::from(hits) * self.cohesion_rules(target).lost_per_hit);
        }
        if casualties > 0 {
            self.take_casualties(target, casualties, Cause::Fire, |_| Some(unit));
            self.apply(target, Change::ShotBy(Some(unit)));
            if self.arm(unit) == Arm::Artillery {
                self.flag(target, Flags::SHELLED, true);
            }
        }
        table.tell(
            self,
            Event::Fired { unit, target, closing: distance.is_none(), hits, casualties },
        );
        if hits > 0 && matches!(verdict, Verdict::Successes { six: true, .. }) {
            self.disorder(table, target, Cause::Fire, Some(unit))?;
        }
        self.shake_if_spent(table, target, Cause::Fire);
        Ok(())
    }

    /// When all have fired, each unit with excess casualties tests.
    pub(super) fn call_tests_for_fire(&mut self, side: SideId) {
        let targets = self.scenario.units_of(side);
        for unit in targets.clone() {
            let was_hurt =
                self[unit].shot_by.is_some() || self[unit].flags.contains(Flags::SHELLED);
            if was_hurt && self.excess(unit) == 0 {
                self.forget_fire(unit);
            }
        }
        self.next_each(targets, |it, unit| {
            (it.excess(unit) > 0).then_some(Beat::TestForFire(unit))
        });
    }

    pub(super) fn forget_fire(&mut self, unit: UnitId) {
        self.apply(unit, Change::ShotBy(None));
        self.flag(unit, Flags::SHELLED, false);
    }

    pub fn fire_roll(&self, volley: &Volley) -> Roll {
        self.prepared(volley.unit, |rules, profile| self.plain_fire_roll(rules, profile, volley))
    }

    fn plain_fire_roll(&self, rules: &Rules, profile: &Profile, volley: &Volley) -> Roll {
        let &Volley { unit, target, distance } = volley;
        let (rules, range) = (&rules.fire, volley.range(rules, profile));
        let (is_guns, struck) = (self.arm(unit) == Arm::Artillery, &self[target]);

        let mut dice = Check::new(match self[unit].formation {
            Formation::Column => rules.column_dice,
            Formation::Square => rules.square_dice,
            _ => profile.fire[range as usize],
        });
        let is_enfilade = distance.is_some()
            && matches!(struck.formation, Formation::Line | Formation::Deployed)
            && struck.footprint.quarter_of(self.placed(unit).eye(&struck.footprint)).is_flank();
        dice.add_if(is_enfilade, Factor::Enfilade, dice.base * (rules.flank_factor - 1));

        let is_dense =
            matches!(struck.formation, Formation::Column | Formation::March | Formation::Square);
        let mut check = Check::new(rules.hit);
        check.add_if(range == Range::Close, Factor::CloseRange, rules.close);
        check.add_if(is_guns && is_dense, Factor::DenseTarget, rules.dense_target);
        self.add_unsteadiness(&mut check, unit, rules.shaken);
        check.add_if(struck.formation.is_open(), Factor::OpenTarget, rules.open_target);
        check.add_if(is_guns && range == Range::Long, Factor::LongRange, rules.long_range);
        Roll::new(Purpose::Fire, unit, check).against(target).of(dice).doing(volley.actions())
    }

    /// The target's roll to save `hits` hits.
    pub fn fire_save_roll(&self, volley: &Volley, hits: u8) -> Roll {
        let (is_guns, is_distant) =
            (self.arm(volley.unit) == Arm::Artillery, self.range_of(volley) == Range::Long);
        self.prepared(volley.target, |rules, profile| {
            let mut roll =
                self.save_roll((rules, profile), Purpose::FireSave, volley.target, hits, is_guns);
            let against_guns = if is_distant {
                rules.fire.save_against_distant_guns
            } else {
                rules.fire.save_against_guns
            };
            roll.check.add_if(is_guns, Factor::Gunfire, against_guns);
            roll.against(volley.unit)
        })
    }

    /// Where close range ends for `unit`, and where long range begins.
    pub fn range_limits(&self, unit: UnitId) -> [Cm; 2] {
        limits(self.figures(SetTable::Fire, unit), self.profile(unit))
    }

    /// Where each band of its range ends.
    #[inline]
    pub fn fire_limits(&self, unit: UnitId) -> [Cm; 3] {
        let ([close, medium], range) = (self.range_limits(unit), self.profile(unit).range);
        [close.min(range), medium.clamp(close.min(range), range), range]
    }

    fn range_of(&self, volley: &Volley) -> Range {
        let situation = || self.between(volley.unit, volley.target).doing(volley.actions());
        volley.range(
            self.figures_in(SetTable::Fire, situation),
            self.profile_in(volley.unit, situation),
        )
    }

    /// Whether `unit` is in a state to fire at anyone.
    #[inline]
    pub fn may_fire(&self, unit: UnitId) -> Result<(), Refusal> {
        self.may_fire_from(&self.placed(unit))
    }

    /// The same, were it to stand as `firer`.
    #[inline]
    pub fn may_fire_from(&self, firer: &Placed) -> Result<(), Refusal> {
        self.is_ready(firer.unit, firer.formation, || Situation::of(*firer))?;
        self.permits(Action::Fire, || Situation::of(*firer))
    }

    /// The same, were nothing forbidden.
    #[inline]
    pub(super) fn is_ready(
        &self,
        unit: UnitId,
        formation: Formation,
        situation: impl Fn() -> Situation,
    ) -> Result<(), Refusal> {
        let excused = |bar| self.excuses(Action::Fire, bar, &situation);
        let is_dogged = self[unit].morale == Morale::Retreating && excused(Bar::Morale);
        self.is_at_least(unit, if is_dogged { Morale::Retreating } else { Morale::Shaken })?;
        ensure(!self[unit].is_in_melee(), Refusal::InMelee(unit))?;
        let is_armed = self.profile(unit).fire != [0; 3]
            && (!formation.is_travelling() || excused(Bar::Formation));
        ensure(is_armed, Refusal::CannotFire(unit))
    }

    /// The volleys that `unit` has the range, arc and sight for, the nearest first.
    pub fn fire_targets(&self, unit: UnitId) -> impl Iterator<Item = Volley> {
        self.fire_targets_from(self.placed(unit))
    }

    /// The same, were it to stand as `firer`.
    pub fn fire_targets_from(&self, firer: Placed) -> impl Iterator<Item = Volley> {
        let gap = |it: &Volley| it.distance.map(rank);
        let centres = |it: &Volley| {
            rank(firer.footprint.centre().distance(self[it.target].footprint.centre()))
        };
        let mut volleys = SmallVec::<[Volley; 8]>::new();
        self.volleys_in_arc(&firer).for_each(|it| volleys.push(it));
        volleys.sort_by(|a, b| gap(a).cmp(&gap(b)).then_with(|| centres(a).cmp(&centres(b))));
        volleys.into_iter().filter(move |it| self.has_sight_for(&firer, it))
    }

    /// Whether there is any of those.
    pub fn has_fire_target(&self, unit: UnitId) -> bool {
        let firer = self.placed(unit);
        self.volleys_in_arc(&firer).any(|it| self.has_sight_for(&firer, &it))
    }

    #[inline(always)]
    fn volleys_in_arc(&self, firer: &Placed) -> impl Iterator<Item = Volley> {
        let range = self.range_from(firer);
        self.enemies_in(firer.unit, firer.footprint.reach(range))
            .filter(move |(_, it)| {
                firer.has_in_front(&it.footprint)
                    && !firer.footprint.is_surely_beyond(&it.footprint, range)
            })
            .filter_map(move |(target, _)| self.bears_on(firer, &self.placed(target)).ok())
    }

    fn has_sight_for(&self, firer: &Placed, volley: &Volley) -> bool {
        self.sees_to_fire(firer, &self.placed(volley.target)).is_ok()
    }

    #[inline]
    fn range_from(&self, firer: &Placed) -> Cm {
        self.profile_in(firer.unit, || Situation::of(*firer)).range
    }

    /// The volley that `unit` would fire at `target` in its Fire phase.
    pub fn volley(&self, unit: UnitId, target: UnitId) -> Result<Volley, Refusal> {
        self.may_fire(unit)?;
        let volley = self.may_aim(unit, target)?;
        match self.fire_targets(unit).next() {
            Some(first) if first != volley && !self.is_free_to_choose(&first) => {
                Err(Refusal::NotNearest(first.target))
            }
            _ => Ok(volley),
        }
    }

    /// The volley at `target`, whether or not there is a nearer enemy.
    pub fn may_aim(&self, unit: UnitId, target: UnitId) -> Result<Volley, Refusal> {
        self.aim_at(unit, &self.placed(target))
    }

    /// The same, were the target to stand as `target`.
    pub(super) fn aim_at(&self, unit: UnitId, target: &Placed) -> Result<Volley, Refusal> {
        self.is_target(unit, target.unit)?;
        let volley = self.bears_on(&self.placed(unit), target)?;
        self.sees_to_fire(&self.placed(unit), target)?;
        Ok(volley)
    }

    #[inline]
    fn bears_on(&self, firer: &Placed, struck: &Placed) -> Result<Volley, Refusal> {
        let (unit, target, range) = (firer.unit, struck.unit, self.range_from(firer));
        let situation = || Situation::of(*firer).facing(Some(*struck));
        let is_clear =
            !self[target].is_in_melee() || self.excuses(Action::Fire, Bar::EnemyInMelee, situation);
        ensure(is_clear, Refusal::InMelee(target))?;
        ensure(firer.has_in_front(&struck.footprint), Refusal::NotInFront(target))?;
        let distance = firer.footprint.distance(&struck.footprint);
        ensure(within(distance, range), Refusal::OutOfRange { distance, range })?;
        if self.hooks.actions.meets(Action::Fire) {
            self.is_ready(unit, firer.formation, situation)?;
            // What a unit may not do at all is refused by `may_fire`, so that it can be told.
            self.permits(Action::Fire, situation)
                .or_else(|it| self.may_fire_from(firer).map_or(Ok(()), |()| Err(it)))?;
        }
        Ok(Volley { unit, target, distance: Some(distance) })
    }

    /// Guns may choose when even their `nearest` target is at long range.
    fn is_free_to_choose(&self, nearest: &Volley) -> bool {
        (self.arm(nearest.unit) == Arm::Artillery && self.range_of(nearest) == Range::Long)
            || self.excuses(Action::Fire, Bar::NearerEnemy, || {
                self.between(nearest.unit, nearest.target)
            })
    }
}
