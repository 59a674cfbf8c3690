//! What holds in every battle, whoever fights it.

use std::sync::Arc;

use rayon::prelude::*;

use engine::SeededDice;
use engine::battle::{Answer, Battle, Event, Gait, Phase, Playable, Question, Refusal, Troops};
use engine::geometry::{Cm, Footprint, Motion};
use engine::planner::candidates;
use engine::rules::house::{Hook, SetTable};
use engine::rules::{Arm, Morale};
use engine::scenario::{BUILT_IN_SCENARIOS, PerSide, Scenario, UnitId};
use engine::testing::{random_house_scenario, random_scenario, seeds};
use sabretache_lab::generals::{Duel, General, Watcher};

const PAIRINGS: [[General; 2]; 3] =
    [[General::Random; 2], [General::Drill; 2], [General::Drill, General::Random]];

/// Far more than any of these battles needs.
const MOST_BEATS: usize = 100_000;

/// What rounding may add to a length that was cut to a limit.
const SLACK: Cm = 1e-4;

#[test]
fn random_scenarios_are_fought_by_the_rules() {
    seeds(200).into_par_iter().for_each(|seed| check(&random_scenario(seed), seed));
}

#[test]
fn battles_under_random_house_rules_end_and_keep_to_the_table() {
    seeds(400).into_par_iter().for_each(|seed| check(&random_house_scenario(seed), seed));
}

#[test]
fn built_in_scenarios_are_fought_by_the_rules() {
    let built_in = BUILT_IN_SCENARIOS.par_iter().map(|it| Scenario::builtin(it.name).unwrap());
    // Every pair of units is looked at after every beat, which is too slow for the largest.
    built_in.filter(|scenario| scenario.units.len() < 100).for_each(|it| check(&it, 0));
}

#[test]
fn a_way_is_barred_just_when_its_going_has_a_barrier() {
    let mut barred = 0;
    for scenario in seeds(200).map(random_scenario) {
        let battle = Battle::new(&scenario);
        let corners =
            scenario.terrain.iter().flat_map(|piece| piece.outline.points().iter().copied());
        let places: Vec<_> = corners.chain(scenario.units.iter().map(|it| it.pose.at)).collect();
        for (unit, &at) in scenario.unit_ids().cycle().zip(&places) {
            let placed = battle.placed(unit);
            let placed = placed.at(placed.footprint.shifted(at - placed.footprint.centre()));
            let is_barred = battle.is_barred(placed);
            for &to in &places {
                let has_barrier = battle.going(&placed, to).barrier().is_some();
                assert_eq!(is_barred(to), has_barrier, "{}: {placed:?} to {to}", scenario.name);
                let end = placed.at(placed.footprint.shifted(to - at));
                let is_entering =
                    battle.closed_under(&placed).is_none() && battle.closed_under(&end).is_some();
                assert!(has_barrier || !is_entering, "{}: {placed:?} to {to}", scenario.name);
                barred += usize::from(has_barrier);
            }
        }
    }
    assert!(barred > 1000, "only {barred} ways were barred");
}

fn check(scenario: &Arc<Scenario>, seed: u64) {
    // The marshal takes longer than all the rest, and so has only some of the battles.
    let marshals = seed.is_multiple_of(5).then_some([General::Marshal; 2]);
    for generals in PAIRINGS.into_iter().chain(marshals) {
        let mut battle = Playable::new(scenario);
        let mut umpire = Umpire {
            title: format!("{}, seed {seed}, {generals:?}", scenario.name),
            told: scenario.unit_ids().map(|unit| battle[unit]).collect(),
            opening: Vec::new(),
            longest: vec![0.0; scenario.units.len()],
            events: Vec::new(),
            beats: 0,
        };
        let dice = SeededDice::new(scenario, seed, 0);
        let outcome = Duel::new(&PerSide(generals), dice, &mut umpire).play(&mut battle);
        umpire.require(outcome.turns <= scenario.turns, "ends in time", outcome);
    }
}

/// Follows a battle by its events, and objects to anything that the rules should never allow.
struct Umpire {
    title: String,
    /// The units as the events so far have left them.
    told: Vec<Troops>,
    /// Where they stood as the turn's first phase began.
    opening: Vec<Footprint>,
    /// The longest move that each has had in this phase, since a house rule may shorten it on the way.
    longest: Vec<Cm>,
    events: Vec<Event>,
    beats: usize,
}

impl Umpire {
    #[track_caller]
    fn require(&self, holds: bool, rule: &str, subject: impl std::fmt::Debug) {
        let latest = &self.events[self.events.len().saturating_sub(6)..];
        assert!(holds, "{}: `{rule}` fails for {subject:?} after {latest:?}", self.title);
    }

    /// What holds between any two beats.
    fn inspect(&self, battle: &Battle) {
        // A charge that comes after the melees is fought in the next turn.
        let rules = battle.rules();
        let may_charge_late = rules.turn.after(Phase::Melee) != Some(Phase::BreakingPoint)
            || rules.turn.after(Phase::BreakingPoint).is_some()
            || rules.house_rules.iter().any(|it| it.as_trigger().is_some());
        let scenario = battle.scenario();
        // A change of stamina takes effect only at the next casualty or marker.
        let is_stamina_set = scenario.rule_index().hooks.has(Hook::Set(SetTable::Unit));
        for (unit, told) in scenario.unit_ids().zip(&self.told) {
            let (troops, profile) = (&battle[unit], battle.profile(unit));
            let require = |holds, rule| self.require(holds, rule, (unit, troops));
            let seen = |it: &Troops| (it.footprint, it.formation, it.morale);
            require(seen(troops) == seen(told), "no change without an event");
            require(troops.footprint.is_on(scenario.table), "on the table");
            require((0..=profile.cohesion).contains(&battle.cohesion(unit)), "cohesion in range");
            require(
                troops.morale != Morale::Routed || profile.arm != Arm::Artillery,
                "guns never rout",
            );
            require(
                troops.morale != Morale::Steady
                    || troops.casualties < profile.stamina
                    || is_stamina_set,
                "shaken",
            );
            if battle.is_between_turns() {
                require(
                    troops.casualties <= profile.stamina || is_stamina_set,
                    "excess is dropped",
                );
                require(
                    (!troops.is_charging() || may_charge_late)
                        && battle.resolve(unit).failures == 0,
                    "the turn is over",
                );
            }

            let touching = battle.enemies(unit).filter(|(_, enemy)| {
                troops.is_standing() && troops.footprint.shared_edge(&enemy.footprint).is_some()
            });
            let mut stored: Vec<_> = battle.opponents(unit).collect();
            stored.sort();
            require(
                touching.map(|(enemy, _)| enemy).eq(stored.clone()),
                "contacts are shared edges",
            );
            require(troops.is_in_melee() != stored.is_empty(), "in melee by contact");
            if troops.is_standing() {
                let room = battle.may_stand(&battle.placed(unit));
                // A house rule may close the ground that it stands on.
                let is_excused = matches!(room, Err(Refusal::Closed(_)))
                    && scenario.rule_index().hooks.has(Hook::Set(SetTable::Terrain));
                self.require(room.is_ok() || is_excused, "free and open ground", (unit, room));
            }
        }
    }

    /// A step carries no corner further than a move, and ends no nearer an enemy than it may.
    fn inspect_step(&self, battle: &Battle, unit: UnitId) {
        let (from, to) = (self.told[unit.index()].footprint, battle[unit].footprint);
        let travel = Motion { from, to: to.pose }.travel();
        let allowed = battle.one_move(unit).max(self.longest[unit.index()]);
        self.require(travel <= allowed + SLACK, "one move", (unit, travel));
        for (enemy, troops) in battle.enemies(unit) {
            // A step that was halted for a support charge is told in parts, so `from` may be half way.
            let opening = self.opening[unit.index()];
            let [first, before, after] =
                [opening, from, to].map(|it| it.distance(&troops.footprint));
            let least = first.min(before).min(battle.rules().movement.keep_off);
            self.require(after >= least - SLACK, "keeps off", (unit, enemy, before, after));
        }
    }
}

impl Watcher for Umpire {
    fn beat_ended(&mut self, battle: &Playable) {
        self.beats += 1;
        self.require(self.beats < MOST_BEATS, "ends", self.beats);
        self.inspect(battle);
    }

    fn answered(&mut self, battle: &Battle, question: Question, answer: &Answer) {
        // Candidates for moves are checked as they are made.
        let is_move =
            matches!(question, Question::Initiative | Question::Orders | Question::Commanders);
        let offers = if is_move { Vec::new() } else { candidates(battle, question) };
        for answer in offers.iter().chain([answer]) {
            let verdict = battle.allows(question, answer);
            self.require(verdict.is_ok(), "allowed", (question, answer, verdict));
        }
    }

    fn told(&mut self, battle: &Battle, event: Event) {
        self.events.push(event);
        if !battle.rules().house_rules.is_empty() {
            for (unit, longest) in battle.scenario().unit_ids().zip(&mut self.longest) {
                let before = if matches!(event, Event::PhaseBegan(_)) { 0.0 } else { *longest };
                *longest = battle.one_move(unit).max(before);
            }
        }
        match event {
            Event::TurnBegan { .. } | Event::PhaseBegan(Phase::Recovery) => {
                self.opening = self.told.iter().map(|it| it.footprint).collect()
            }
            Event::Moved { unit, from, to, gait } => {
                let was = self.told[unit.index()].footprint;
                self.require(was.pose == from, "moves from where it stood", unit);
                if gait == Gait::Step && battle.rule_in_hand().is_none() {
                    self.inspect_step(battle, unit);
                }
                self.told[unit.index()].footprint = was.placed(to);
            }
            Event::Formed { unit, formation } => {
                let told = &mut self.told[unit.index()];
                let footprint = battle.scenario()[unit].footprint(
                    battle.rules(),
                    told.footprint.pose,
                    formation,
                );
                (told.formation, told.footprint) = (formation, footprint);
            }
            Event::MoraleChanged { unit, from, to, .. } => {
                let was = std::mem::replace(&mut self.told[unit.index()].morale, to);
                self.require(was == from && from != Morale::Eliminated, "the ladder", unit);
            }
            Event::Closed { unit, target } => {
                self.require(
                    battle.opponents(unit).any(|it| it == target),
                    "a charge touches",
                    unit,
                );
            }
            Event::Struck { unit, target, .. } | Event::Fired { unit, target, .. } => {
                let are_standing = battle[unit].is_standing() && battle[target].is_standing();
                self.require(are_standing, "only the standing fight", unit);
            }
            _ => {}
        }
    }
}
