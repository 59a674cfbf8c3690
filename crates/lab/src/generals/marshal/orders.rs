//! Turning the units' best courses into initiative, orders and rallies.

use smallvec::SmallVec;

use super::Marshal;
use super::field::Field;
use super::options::{Course, Options};
use super::outlook::Outlook;
use super::plan::{Planner, Task};
use crate::generals::sequence::{awaiting_initiative, awaiting_orders};
use engine::battle::{Answer, Battle, Impulse, Order};
use engine::dice::Verdict;
use engine::geometry::{best, rank};
use engine::rules::Morale;
use engine::scenario::{BrigadeId, CommanderId, UnitId};

impl Marshal<'_> {
    pub(super) fn initiative(&self, battle: &Battle) -> Option<Answer> {
        let field = Field::new(battle, self.weights);
        let mut known: Option<(BrigadeId, Task)> = None;
        awaiting_initiative(battle).find_map(|unit| {
            let brigade = battle.scenario()[unit].brigade;
            if known.is_none_or(|(other, _)| other != brigade) {
                known = Some((brigade, self.task(&field, brigade)?));
            }
            let task = &known?.1;
            // A unit that moves cannot be rallied.
            let leaders = [
                Some(battle.commander_of(unit)),
                battle.scenario().sides[battle.side(unit)].general,
            ];
            let rallies =
                leaders.into_iter().flatten().filter_map(|it| rally_gain(&field, it, unit));
            let forgone = self.weights.awaiting_rally * rallies.fold(0.0, f64::max);
            let outlook = Outlook::new(&field, task, unit);
            let options = Options::new(&outlook, Impulse::Initiative, [1.0, 0.0, 0.0]);
            Some(Answer::Initiative(
                unit,
                options.best(forgone + self.weights.restlessness)?.steps[0],
            ))
        })
    }

    /// Each brigade's commander in turn moves his units and then rallies. The general comes last.
    pub(super) fn next_order(&self, battle: &Battle) -> Option<Answer> {
        let (scenario, side) = (battle.scenario(), battle.state().active());
        let own = awaiting_orders(battle)
            .find_map(|(brigade, commander)| self.command(battle, commander, [brigade]));
        own.or_else(|| {
            let general = scenario.sides[side].general.filter(|&it| battle.is_free(it).is_ok())?;
            let neglected = scenario.brigades_of(side).filter(|&brigade| {
                battle.is_free(scenario[brigade].commander).is_err()
                    && scenario.units_in(brigade).any(|unit| {
                        battle.may_act(unit).is_ok()
                            && battle.distance_from(general, unit)
                                < 2.0 * battle.rules().command.band
                    })
            });
            self.command(battle, general, neglected)
        })
    }

    /// His order to the first of `brigades` that needs one, unless a rally is worth more.
    fn command(
        &self,
        battle: &Battle,
        commander: CommanderId,
        brigades: impl IntoIterator<Item = BrigadeId>,
    ) -> Option<Answer> {
        let mut field = Field::new(battle, self.weights);
        let rallies = battle
            .scenario()
            .units_under(commander)
            .filter_map(|it| Some((it, rally_gain(&field, commander, it)?)));
        let rally = best(rallies, |it| it.1);
        let order = brigades
            .into_iter()
            .find_map(|it| self.order(battle, &mut field, commander, it, rally));
        match (order, rally) {
            // He can rally after an order that is passed, but gives no order after a rally.
            (Some((order, gain)), Some((unit, sure))) => {
                let passes =
                    battle.order_roll(&order)?.reading(battle.rules()).chance(Verdict::is_pass);
                let is_moved = order.moves.iter().any(|it| it.0 == unit);
                let is_first = is_moved || gain + passes * sure > sure;
                Some(if is_first { Answer::Order(order) } else { Answer::Rally(commander, unit) })
            }
            (Some((order, _)), None) => Some(Answer::Order(order)),
            (None, rally) => rally.map(|(unit, _)| Answer::Rally(commander, unit)),
        }
    }

    /// One order for as many of a brigade's units as gain by moving and are chained together.
    fn order(
        &self,
        battle: &Battle,
        field: &mut Field<'_>,
        commander: CommanderId,
        brigade: BrigadeId,
        rally: Option<(UnitId, f64)>,
    ) -> Option<(Order, f64)> {
        let free = battle.scenario().units_in(brigade).filter(|&it| {
            battle.may_order(commander, it).is_ok() && (self.weights.reorder > 0.0 || battle.may_use_initiative(it).is_err())
        });
        let mut units: SmallVec<[UnitId; 16]> = free.collect();
        let lead = battle[*units.first()?].footprint.centre();
        let task = self.task(field, brigade)?;
        // The front rank goes first, and the rest take account of where it means to be.
        units.sort_by_key(|&unit| rank((lead - battle[unit].footprint.centre()).dot(task.front)));
        let mut courses = SmallVec::<[Course; 8]>::new();
        for (place, &unit) in units.iter().enumerate() {
            let chances = field
                .step_chances(&battle.plain_order_roll(commander, unit), battle[unit].formation);
            let forgone = rally.filter(|it| it.0 == unit).map_or(0.0, |it| it.1);
            let outlook = Outlook::new(field, &task, unit);
            let course = Options::new(&outlook, Impulse::Order, chances)
                .best(forgone + self.weights.restlessness);
            drop(outlook);
            if let Some(course) = course {
                if place + 1 < units.len() {
                    field.settle(&course.end);
                }
                courses.push(course);
            }
        }
        let mut group: SmallVec<[UnitId; 16]> = courses.iter().map(|it| it.end.unit).collect();
        let keenest = best(0..courses.len(), |&it| courses[it].gain)?;
        group.swap(0, keenest);
        let chained = battle.gather_chain(&mut group);
        courses.retain(|it| group[..chained].contains(&it.end.unit));
        let gain = courses.iter().map(|it| it.gain).sum();
        let moves = courses.into_iter().map(|it| (it.end.unit, it.steps)).collect();
        Some((Order { commander, moves }, gain))
    }

    pub fn alternatives(&self, battle: &Battle, unit: UnitId, commander: Option<CommanderId>, most: usize) -> Vec<(engine::battle::Steps, f64)> {
let field = Field::new(battle, self.weights);
let Some(task) = self.task(&field, battle.scenario()[unit].brigade) else { return Vec::new() };
let outlook = Outlook::new(&field, &task, unit);
let mut options = match commander { None => Options::new(&outlook, Impulse::Initiative, [1.0, 0.0, 0.0]),
Some(it) => Options::new(&outlook, Impulse::Order, field.step_chances(&battle.plain_order_roll(it, unit), battle[unit].formation)) };
let mut courses = Vec::from_iter(std::iter::from_fn(|| options.next_above(-1.0)).flatten());
courses.sort_by(|a, b| b.gain.total_cmp(&a.gain));
let mut kept: Vec<Course> = Vec::new();
let stay = battle.placed(unit);
let alike = |a: &engine::battle::Placed, b: &engine::battle::Placed| a.formation == b.formation && (engine::geometry::Motion { from: a.footprint, to: b.footprint.pose }).travel() < 0.35 * field.pace;
for course in courses { let is_charge = matches!(course.steps.last(), Some(engine::battle::Step::Charge(_)));
if kept.len() < most && (is_charge || (!alike(&course.end, &stay) && !kept.iter().any(|it| alike(&it.end, &course.end)))) { kept.push(course); } }
kept.into_iter().map(|it| (it.steps, it.gain)).collect()
}

fn task(&self, field: &Field<'_>, brigade: BrigadeId) -> Option<Task> {
        let planner = Planner::new(field, brigade)?;
        let given = self.scripts.iter().find(|it| it.0 == brigade);
        Some(planner.task(given.map_or_else(|| planner.script(), |it| it.1)))
    }
}

/// What `commander` can expect from rallying `unit`, if he may.
fn rally_gain(field: &Field<'_>, commander: CommanderId, unit: UnitId) -> Option<f64> {
    let (battle, weights) = (&*field.battle, field.weights);
    battle.may_rally(commander, unit).ok()?;
    let mut passes = 0.0;
    let reading = battle.rally_roll(commander, unit).reading(battle.rules());
    reading.for_each_verdict(|verdict, chance| passes += chance * f64::from(verdict.is_pass()));
    let gain =
        if battle[unit].morale == Morale::Steady { weights.rally } else { weights.rally_shaken * (1.0 + weights.saving_rally * f64::from(field.slack(battle.scenario()[unit].brigade) < 0.0)) };
    Some(passes * gain * field.piece(unit).stake)
}
