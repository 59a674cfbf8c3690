//! What there is to know about one unit: where it can go, what it risks, and whom it would alarm.

use std::f64::consts::TAU;

use serde::Serialize;

use super::Driver;
use super::contour::contour;
use super::figures::{Check, MoraleOdds};
use super::frame::{Xy, rounded};
use super::words::sentence;
use engine::battle::{Battle, Question, Refusal, Step};
use engine::geometry::{Point, Pose};
use engine::odds::{self, Budget};
use engine::planner;
use engine::scenario::UnitId;

/// The directions in which a unit's reach is tried.
const BEARINGS: u32 = 48;

/// The samples across the ground that one enemy threatens.
const SAMPLES: i32 = 40;

/// What there is to know about one unit, as things stand.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct Survey {
    /// Why it cannot act at this prompt.
    refusal: Option<String>,
    danger: Vec<Danger>,
    /// The enemies that it could charge, with a run-up or without.
    targets: Vec<UnitId>,
    /// A ring for where its centre can get to in one step, in two and in three.
    reach: Vec<Vec<Xy>>,
    /// What would become of each friend in reach of the panic, if it routed.
    spread: Vec<MoraleOdds>,
    spread_margin: Option<f64>,
    /// Itself, and those of its brigade that could share an order with it.
    group: Vec<UnitId>,
}

/// The places for a unit's centre where one enemy could support charge it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct Danger {
    unit: UnitId,
    /// Closed rings, to fill even-odd.
    ground: Vec<Vec<Xy>>,
    check: Check,
}

impl Driver {
    /// The survey of `unit`, if there is such a unit.
    pub fn survey(&self, unit: UnitId) -> Option<Survey> {
        self.record().scenario().units.get(unit.index())?;
        let battle = self.game.battle();
        let refusal = match self.question() {
            Some(question @ (Question::Initiative | Question::Orders)) => {
                may_move(battle, question, unit)
                    .err()
                    .map(|it| sentence(it.explain(self.record().scenario())))
            }
            _ => Some(sentence("this is not the time for orders")),
        };
        let mut survey = Survey { refusal, group: vec![unit], ..Survey::default() };
        if battle[unit].is_standing() {
            survey.danger =
                battle.enemies(unit).filter_map(|(it, _)| danger(battle, unit, it)).collect();
            (survey.spread, survey.spread_margin) = spread(battle, unit);
        }
        if survey.refusal.is_none() {
            let enemies = battle.enemies(unit).map(|(enemy, _)| enemy);
            survey.targets = enemies
                .filter(|&it| planner::charge(battle, unit, it, usize::MAX).is_ok())
                .collect();
            survey.reach = reach(battle, unit);
            survey.group = group(battle, unit);
        }
        Some(survey)
    }
}

/// Whether `unit` can still use its initiative, or be given an order by anyone.
fn may_move(battle: &Battle, question: Question, unit: UnitId) -> Result<(), Refusal> {
    battle.may_act(unit)?;
    let general = battle.scenario().sides[battle.side(unit)].general;
    let has_initiative =
        question == Question::Initiative && battle.may_use_initiative(unit).is_ok();
    if has_initiative || general.is_some_and(|it| battle.may_command(it, unit).is_ok()) {
        return Ok(());
    }
    battle.may_command(battle.commander_of(unit), unit)
}

/// Where `enemy` could support charge `unit`, were it to keep its formation and facing.
fn danger(battle: &Battle, unit: UnitId, enemy: UnitId) -> Option<Danger> {
    battle.may_support(enemy).ok()?;
    let (placed, watcher) = (battle.placed(unit), &battle[enemy].footprint);
    // Ground that is more than a move beyond the longest order is of no concern yet.
    let concern = battle.one_move(enemy) + 4.0 * battle.one_move(unit);
    if !placed.footprint.is_within(watcher, concern) {
        return None;
    }
    let radius = watcher.radius() + battle.one_move(enemy) + placed.footprint.radius();
    let ground = contour(watcher.centre(), radius, SAMPLES, |at| {
        let there = placed.at(placed.footprint.placed(Pose { at, ..placed.footprint.pose }));
        at == at.clamp(Point::ZERO, battle.scenario().table)
            && !there.footprint.overlaps(watcher)
            && battle.support_approach(enemy, &there).is_ok()
    });
    let ground: Vec<_> =
        ground.into_iter().map(|ring| ring.into_iter().map(rounded).collect()).collect();
    let check = (!ground.is_empty()).then(|| Check::support(battle, enemy, unit))?;
    Some(Danger { unit: enemy, ground, check })
}

/// For each step of an order, a ring of the places that it could get to, keeping its facing.
fn reach(battle: &Battle, unit: UnitId) -> Vec<Vec<Xy>> {
    let (from, steps) = (battle[unit].footprint.pose, planner::most_steps(battle, unit));
    let mut rings = vec![Vec::new(); steps];
    for bearing in 0..BEARINGS {
        let (sin, cos) = libm::sincos(TAU * f64::from(bearing) / f64::from(BEARINGS));
        let way = Point::new(cos, sin).rotate(from.forward);
        let goal = from.shifted(way * battle.one_move(unit) * steps as f64);
        for (ring, step) in rings.iter_mut().zip(battle.rehearse(unit, &[Step::Go(goal); 3])) {
            ring.push(rounded(step.end.footprint.centre()));
        }
    }
    rings
}

/// What would become of its friends if `unit` routed, and the margin if that is sampled.
fn spread(battle: &Battle, unit: UnitId) -> (Vec<MoraleOdds>, Option<f64>) {
    let odds = odds::cascade(battle, battle.side(unit), &[unit], Budget::QUICK);
    let friends = odds.iter().flat_map(|odds| &odds.units).filter(|(friend, _)| *friend != unit);
    let fates = friends.map(|(friend, fate)| MoraleOdds::new(*friend, fate)).collect();
    (fates, odds.ok().and_then(|odds| odds.error))
}

fn group(battle: &Battle, unit: UnitId) -> Vec<UnitId> {
    let brigade = battle.scenario().units_in(battle.scenario()[unit].brigade);
    let free = brigade.filter(|&other| other != unit && battle.may_act(other).is_ok());
    let mut units: Vec<_> = [unit].into_iter().chain(free).collect();
    let chained = battle.gather_chain(&mut units);
    units.truncate(chained);
    units
}
