//! Turning the units' best courses into initiative, orders and rallies.

use smallvec::SmallVec;

use super::Marshal;
use super::field::Field;
use super::options::{Course, Options};
use super::outlook::Outlook;
use super::plan::Task;
use crate::generals::sequence::{awaiting_initiative, awaiting_orders};
use engine::battle::{Answer, Battle, Order, Placed, Roll, Steps};
use engine::dice::Verdict;
use engine::geometry::{best, rank};
use engine::rules::{Arm, Morale};
use engine::scenario::{BrigadeId, CommanderId, UnitId};

impl Marshal<'_> {
    /// A unit that could have acted on initiative has been thought about already.
    pub(in crate::generals) fn may_order(
        battle: &Battle,
        commander: CommanderId,
        unit: UnitId,
    ) -> bool {
        battle.may_order(commander, unit).is_ok() && battle.may_use_initiative(unit).is_err()
    }

    /// What he makes of the `usual` steps of `unit`, and at `most` so many of its best courses that
    /// are unlike those and each other. They are on initiative unless it has a `commander`.
    pub(in crate::generals) fn shortlist(
        &self,
        battle: &Battle,
        unit: UnitId,
        commander: Option<CommanderId>,
        usual: Option<&Steps>,
        most: usize,
    ) -> (Option<Course>, Vec<Course>) {
        let field = self.survey(battle);
        let Some(task) = field.task(battle.scenario()[unit].brigade) else {
            return (None, Vec::new());
        };
        let outlook = Outlook::new(&field, &task, unit);
        let options = Options::new(&outlook, commander);
        let usual = usual.and_then(|it| options.check(it.clone()));
        let others = options.unlike(usual.as_ref(), most);
        (usual, others)
    }
}

impl Field<'_> {
    pub fn initiative(&self) -> Option<Answer> {
        let (battle, scenario) = (&*self.battle, self.battle.scenario());
        let mut known: Option<(BrigadeId, Task)> = None;
        awaiting_initiative(battle).find_map(|unit| {
            let brigade = scenario[unit].brigade;
            if known.is_none_or(|(other, _)| other != brigade) {
                known = Some((brigade, self.task(brigade)?));
            }
            // A unit that moves cannot be rallied.
            let leaders = scenario.sides[battle.side(unit)]
                .general
                .into_iter()
                .chain([battle.commander_of(unit)]);
            let rally = leaders.filter_map(|it| self.rally_gain(it, unit)).fold(0.0, f64::max);
            let course =
                self.best_course(&known?.1, unit, None, self.weights.awaiting_rally * rally)?;
            Some(Answer::Initiative(unit, course.steps[0]))
        })
    }

    /// Each brigade's commander in turn moves his units and then rallies. The general comes last.
    /// `battle` is as it really stands.
    pub fn next_order(&mut self, battle: &Battle) -> Option<Answer> {
        let (scenario, side) = (battle.scenario(), battle.state().active());
        let own = awaiting_orders(battle)
            .find_map(|(brigade, commander)| self.command(battle, commander, [brigade]));
        own.or_else(|| {
            let general = scenario.sides[side].general.filter(|&it| battle.is_free(it).is_ok())?;
            let is_at_hand =
                |unit| battle.distance_from(general, unit) < battle.rules().command.band;
            let neglected = scenario.brigades_of(side).filter(|&brigade| {
                battle.is_free(scenario[brigade].commander).is_err()
                    && scenario
                        .units_in(brigade)
                        .any(|unit| battle.may_act(unit).is_ok() && is_at_hand(unit))
            });
            self.command(battle, general, neglected)
        })
    }

    /// His order to the first of `brigades` that needs one, unless a rally is worth more.
    fn command(
        &mut self,
        battle: &Battle,
        commander: CommanderId,
        brigades: impl IntoIterator<Item = BrigadeId>,
    ) -> Option<Answer> {
        let his = battle.scenario().units_under(commander);
        let rally =
            best(his.filter_map(|it| Some((it, self.rally_gain(commander, it)?))), |it| it.1);
        let order = brigades.into_iter().find_map(|brigade| {
            let (order, gain) = self.order(battle, commander, brigade, rally)?;
            let roll = battle.order_roll(&order)?;
            let blunder =
                self.chance(&roll, |it| it == Verdict::Blunder) * order.moves.len() as f64;
            // He can rally after an order that is passed, but gives no order after a rally.
            let rally = rally.filter(|&(unit, _)| order.moves.iter().all(|it| it.0 != unit));
            let lost_rally = rally.map_or(0.0, |it| it.1 * self.chance(&roll, |it| !it.is_pass()));
            (gain > self.weights.blunder * blunder + lost_rally).then_some(Answer::Order(order))
        });
        order.or(rally.map(|(unit, _)| Answer::Rally(commander, unit)))
    }

    /// One order for as many of a brigade's units as gain by moving and are chained together, with
    /// what they gain. One of them may be due for a `rally` instead.
    fn order(
        &mut self,
        battle: &Battle,
        commander: CommanderId,
        brigade: BrigadeId,
        rally: Option<(UnitId, f64)>,
    ) -> Option<(Order, f64)> {
        let free = battle
            .scenario()
            .units_in(brigade)
            .filter(|&it| Marshal::may_order(battle, commander, it));
        let mut units: SmallVec<[UnitId; 16]> = free.collect();
        let (lead, mut task) = (battle[*units.first()?].footprint.centre(), self.task(brigade)?);
        // The front rank goes first.
        units.sort_by_key(|&unit| rank((lead - battle[unit].footprint.centre()).dot(task.front)));
        let mut courses = self.courses(&task, &units, commander, rally);
        // Once one regiment of horse is to charge, the rest think again.
        let is_charge = |it: &Course| battle.arm(it.end.unit) == Arm::Cavalry && it.is_charge();
        if task.elan == 0.0
            && (1..units.len()).contains(&courses.iter().filter(|it| is_charge(it)).count())
        {
            task.elan = self.weights.together;
            courses = self.courses(&task, &units, commander, rally);
        }

        let mut group: SmallVec<[UnitId; 16]> = courses.iter().map(|it| it.end.unit).collect();
        group.swap(0, best(0..courses.len(), |&it| courses[it].gain)?);
        let chained = battle.gather_chain(&mut group);
        courses.retain(|it| group[..chained].contains(&it.end.unit));
        let gain = courses.iter().map(|it| it.gain).sum();
        let moves = courses.into_iter().map(|it| (it.end.unit, it.steps)).collect();
        Some((Order { commander, moves }, gain))
    }

    /// Those of `units` that gain by moving. Each takes account of where those before it mean to be.
    fn courses(
        &mut self,
        task: &Task,
        units: &[UnitId],
        commander: CommanderId,
        rally: Option<(UnitId, f64)>,
    ) -> Vec<Course> {
        let (mut courses, mut moved) = (Vec::new(), SmallVec::<[Placed; 8]>::new());
        for &unit in units {
            let forgone = rally.filter(|it| it.0 == unit).map_or(0.0, |it| it.1);
            let Some(course) = self.best_course(task, unit, Some(commander), forgone) else {
                continue;
            };
            if units.last() != Some(&unit) {
                moved.push(self.battle.placed(unit));
                self.settle(&course.end);
            }
            courses.push(course);
        }
        moved.iter().for_each(|it| self.settle(it));
        courses
    }

    /// It must gain more than what is `forgone` by moving.
    fn best_course(
        &self,
        task: &Task,
        unit: UnitId,
        commander: Option<CommanderId>,
        forgone: f64,
    ) -> Option<Course> {
        Options::new(&Outlook::new(self, task, unit), commander)
            .best(forgone + self.weights.restlessness)
    }

    /// What `commander` can expect from rallying `unit`, if he may.
    fn rally_gain(&self, commander: CommanderId, unit: UnitId) -> Option<f64> {
        let (battle, weights) = (&*self.battle, self.weights);
        battle.may_rally(commander, unit).ok()?;
        let gain = if battle[unit].morale == Morale::Steady {
            weights.rally
        } else {
            weights.rally_shaken
        };
        Some(
            gain * self.stake(unit)
                * self.chance(&battle.rally_roll(commander, unit), Verdict::is_pass),
        )
    }

    fn chance(&self, roll: &Roll, is_wanted: impl Fn(Verdict) -> bool) -> f64 {
        let mut sum = 0.0;
        roll.reading(self.battle.rules())
            .for_each_verdict(|it, chance| sum += chance * f64::from(is_wanted(it)));
        sum
    }
}
