//! Exact odds under random house rules, on positions where the fight changes what they read.

use std::fmt::Write;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::SplitMix64;
use strum::VariantArray;

use super::plain::Branch;
use crate::battle::what_if::{self, Scratch};
use crate::battle::{Battle, Event, Playable, Response};
use crate::dice::Stream;
use crate::geometry::Quarter;
use crate::odds::budget::Meter;
use crate::odds::enumerate::enumerate;
use crate::odds::fight::play_out;
use crate::odds::{Budget, Fate, FightOdds, charge, volley};
use crate::rules::{
    Arm, Aspect, Condition, ConditionKind, Effect, Filter, Formation, HouseRule, Morale, Near,
    TerrainKind, Trait, Who,
};
use crate::scenario::{Scenario, SideId, UnitId};
use crate::testing::seeds;

const ATTACKER: UnitId = UnitId(0);

#[test]
fn the_odds_of_a_fight_are_those_of_every_branch_with_no_merging() {
    let (mut fights, mut panics, mut trenches) = (0, 0, 0);
    for seed in seeds(20 * ConditionKind::VARIANTS.len() as u64) {
        let mut draw = Draw(Stream::new(seed).generator());
        let mut scenario = draw.position();
        // Each kind of condition has its turn at the breaking point, which comes after every change.
        let kind = ConditionKind::VARIANTS[seed as usize % ConditionKind::VARIANTS.len()];
        scenario.rules.house_rules.push(draw.house_rule(Aspect::Reactivity, kind));
        for _ in 0..3 {
            let (roll, kind) = (draw.one(Aspect::VARIANTS), draw.one(ConditionKind::VARIANTS));
            scenario.rules.house_rules.push(draw.house_rule(roll, kind));
        }

        let battle = Battle::new(&scenario.clone().into());
        let target = scenario.units_of(SideId::B).next().unwrap();
        let response = draw.one(&battle.responses(target, ATTACKER).collect::<Vec<_>>());
        let (start, odds) = if seed % 5 == 0 {
            let odds = volley(&battle, ATTACKER, target, Budget::THOROUGH);
            (what_if::volley(&battle, ATTACKER, target), odds)
        } else {
            let odds = charge(&battle, ATTACKER, target, response, Budget::THOROUGH);
            (what_if::charge(&battle, ATTACKER, target), odds)
        };
        let (Ok(start), Ok(odds)) = (start, odds) else { continue };
        assert_fates_are_every_branch(&odds, &start, response, seed);
        fights += 1;
        panics += usize::from(odds.units.len() > 3);
        trenches += usize::from(odds.trench_lost > 0.0);
    }
    let is_varied = fights > 200 && panics > 150 && trenches > 30;
    assert!(is_varied, "{fights} fights, {panics} with a panic, {trenches} with a trench lost");
}

#[test]
fn a_rule_that_reads_more_of_cohesion_than_was_kept_is_still_exact() {
    let mut misread = 0;
    for seed in 0..20 {
        // The shock test of a second round reads what the first has blurred.
        let mut scenario = Draw(Stream::new(seed).generator()).position();
        (scenario.rules.shock.every_round, scenario.rules.shock.disrupt_cohesion_step) = (true, 7);
        scenario.rules.breaking_point.enabled = false;
        let target = scenario.units_of(SideId::B).next().unwrap();
        let Ok(mut start) =
            what_if::charge(&Battle::new(&scenario.clone().into()), ATTACKER, target)
        else {
            continue;
        };
        what_if::another_round(&mut start, ATTACKER);
        let odds = play_out(&start, [ATTACKER, target], Response::Stand, Budget::THOROUGH);
        assert_fates_are_every_branch(&odds, &start, Response::Stand, seed);

        let (mut scratch, mut meter) = (Scratch::new(&start), Meter::new(&start, &[], usize::MAX));
        enumerate(&mut scratch, (), Response::Stand, what_if::blur, &mut meter).unwrap();
        misread += usize::from(scratch.has_misread());
    }
    assert!(misread >= 5, "only {misread} were misread");
}

#[test]
fn a_rule_for_troops_in_a_trench_is_lost_with_the_trench() {
    let next_routs = |percent| {
        let scenario = Scenario::from_toml(&format!(
            "name = 'Trench'\ntable = [200, 200]\nturns = 1
             terrain = [{{ kind = 'trench', level = 1, outline = [[0, 97], [200, 97], [200, 103], [0, 103]] }}]
             side = [
               {{ name = 'Blue', edge = 'south', brigade = [{{ name = 'Blue', unit = [
                 {{ name = 'Tank', type = 'tank', at = [100, 90], discipline = 12 }}] }}] }},
               {{ name = 'Red', edge = 'north', brigade = [{{ name = 'Red', unit = [
                 {{ name = 'Front', type = 'militia', at = [100, 100], casualties = 2 }},
                 {{ name = 'Next', type = 'militia', at = [120, 100], morale = 'retreating', reactivity = 1 }}] }}] }}]
             [rules]
             shock.trench_removal_percent = {percent}
             house_rule = [{{ name = 'Dug in', roll = 'reactivity', modifier = 5, unit.terrain = 'trench' }}]"
        ))
        .unwrap();
        let odds =
            charge(&Battle::new(&scenario), ATTACKER, UnitId(1), Response::Stand, Budget::THOROUGH);
        odds.unwrap().units[&UnitId(2)].fate.chance(Morale::Routed)
    };
    // It cannot fail while the trench stands, so its risk is in proportion to that of the trench.
    assert!(next_routs(100) > 0.1);
    assert!((next_routs(5) - next_routs(100) / 20.0).abs() < 1e-12);
}

fn assert_fates_are_every_branch(
    odds: &FightOdds,
    start: &Playable,
    response: Response,
    seed: u64,
) {
    let scenario = start.scenario();
    let mut plain = vec![(Fate::default(), 0.0, 0.0); scenario.units.len()];
    let (mut win, mut trench_lost) = (0.0, 0.0);
    Branch::new(start.clone()).play_out(response, &mut |fought| {
        let is_round = |it: &&Event| matches!(it, Event::RoundFought { .. });
        if let Some(Event::RoundFought { winner: Some(SideId::A), .. }) =
            fought.events.iter().rfind(is_round)
        {
            win += fought.chance;
        }
        if fought.events.iter().any(|it| matches!(it, Event::TrenchLowered { .. })) {
            trench_lost += fought.chance;
        }
        let battle = what_if::breaking_point(&fought.battle);
        Branch { battle, ..fought }.play_out(response, &mut |Branch { battle, chance, .. }| {
            for (unit, (fate, casualties, disordered)) in scenario.unit_ids().zip(&mut plain) {
                fate.add(&Fate::certain(battle.morale_after_tests(unit)), chance);
                *casualties += chance * f64::from(battle[unit].casualties);
                *disordered += chance * f64::from(battle[unit].is_disordered());
            }
        });
    });

    let check = |what: &str, exact: f64, plain: f64| {
        assert!((exact - plain).abs() < 1e-9, "seed {seed}, {what}: {exact}, but plainly {plain}");
    };
    assert_eq!(odds.error, None);
    check("a win", odds.win, win);
    check("the trench", odds.trench_lost, trench_lost);
    for (unit, (fate, casualties, disordered)) in scenario.unit_ids().zip(plain) {
        let name = &scenario[unit].name;
        let Some(exact) = odds.units.get(&unit) else {
            check(name, 1.0, fate.chance(start[unit].morale));
            continue;
        };
        exact.fate.0.into_iter().zip(fate.0).for_each(|(exact, plain)| check(name, exact, plain));
        check(name, exact.casualties, casualties);
        check(name, exact.disordered, disordered);
    }
}

struct Draw(SplitMix64);

impl Draw {
    /// A charge on one of three units in a shallow trench, with woods behind them, from a hill.
    /// All have few dice, so that every branch can be played, and are near to some threshold.
    fn position(&mut self) -> Scenario {
        let attacker = self.one(&["tank", "tank", "lancers", "line-infantry"]);
        let mut blue = self.unit("Attacker", attacker, "at = [100, 90], discipline = 9");
        blue += &self.unit("Comrade", "militia", "at = [118, 82]");
        let mut red = self.unit("Front", "militia", "at = [100, 100], formation = 'column'");
        for (name, x) in [("Left", 110), ("Right", 90)] {
            let morale = self.one(&["steady", "shaken", "retreating"]);
            let keys = format!("at = [{x}, 100], formation = 'column', morale = '{morale}'");
            red += &self.unit(name, "militia", &keys);
        }
        let mut text = String::from("name = 'Random'\ntable = [200, 200]\nturns = 1\n");
        for (kind, south, north) in [("hill", 80, 92), ("trench", 97, 103), ("woods", 106, 140)] {
            let outline = [[0, south], [200, south], [200, north], [0, north]];
            writeln!(text, "[[terrain]]\nkind = '{kind}'\noutline = {outline:?}").unwrap();
            text += if kind == "trench" { "level = 1\n" } else { "" };
        }
        for (name, edge, units) in [("Blue", "south", blue), ("Red", "north", red)] {
            let brigade = format!("[{{ name = '{name}', unit = [{units}] }}]");
            writeln!(text, "[[side]]\nname = '{name}'\nedge = '{edge}'\nbrigade = {brigade}")
                .unwrap();
        }
        text += "[rules]\nshock.trench_removal_percent = 40\n";
        let mut scenario = Arc::unwrap_or_clone(
            Scenario::from_toml(&text).unwrap_or_else(|it| panic!("{it}\n{text}")),
        );
        if self.0.random() {
            // Another enemy is on the flank of `Left`, in the melee if that is the shock's mark.
            let [left, comrade] =
                [3, 1].map(|unit| Battle::new(&scenario.clone().into())[UnitId(unit)].footprint);
            let flank = left.face(Quarter::Left).0;
            let unit = &mut scenario.units[1];
            unit.pose.at = flank.at + flank.forward * comrade.depth() / 2.0;
            unit.pose.forward = -flank.forward;
        }
        scenario
    }

    fn unit(&mut self, name: &str, troop_type: &str, keys: &str) -> String {
        let (casualties, reactivity) = (self.0.random_range(0..=1), self.0.random_range(2..=3));
        let (cohesion, tag) = (self.one(&[22, 28, 42, 48]), self.one(&["old", "new"]));
        format!(
            "{{ name = '{name}', type = '{troop_type}', {keys}, tags = ['{tag}'], fire = [1, 1, 1], \
             melee = {}, stamina = 2, casualties = {casualties}, cohesion = {cohesion}, \
             reactivity = {reactivity} }}, ",
            self.0.random_range(1..=2),
        )
    }

    /// A rule with a condition of this `kind` on the unit, its enemy or somebody near.
    fn house_rule(&mut self, roll: Aspect, kind: ConditionKind) -> HouseRule {
        let is_count = matches!(roll, Aspect::FireDice | Aspect::MeleeDice | Aspect::Result);
        let effect = match self.one(&[-2, -1, 1, 0]) {
            0 if !is_count => Effect::Reroll(1),
            value => Effect::Modifier(if value == 0 { 1 } else { value }),
        };
        let mut rule = HouseRule {
            name: "Random".into(),
            roll,
            effect,
            once: self.0.random_ratio(1, 4),
            unit: Filter::default(),
            enemy: Filter::default(),
            near: Vec::new(),
            scenario: Vec::new(),
        };
        let filter = Filter(vec![self.condition(kind)]);
        match self.0.random_range(0..3) {
            0 if roll != Aspect::Reactivity => rule.enemy = filter,
            1 => rule.unit = filter,
            _ => {
                let (who, within) = (self.one(Who::VARIANTS), self.one(&[5.0, 12.0, 25.0]));
                rule.near.push(Near { who, within, filter });
            }
        }
        rule
    }

    fn condition(&mut self, kind: ConditionKind) -> Condition {
        use TerrainKind::{Hill, Trench, Woods};
        let mut word = |words: &[&str]| vec![self.one(words).to_owned()];
        match kind {
            ConditionKind::Side => Condition::Side(word(&["Blue", "Red"])),
            ConditionKind::Name => Condition::Name(word(&["Attacker", "Front", "Left"])),
            ConditionKind::Type => Condition::Type(word(&["tank", "militia"])),
            ConditionKind::Tag => Condition::Tag(word(&["old", "new"])),
            ConditionKind::Arm => Condition::Arm(vec![self.one(Arm::VARIANTS)]),
            ConditionKind::Formation => {
                Condition::Formation(vec![self.one(&[Formation::Column, Formation::Square])])
            }
            ConditionKind::Morale => Condition::Morale(vec![self.one(&Morale::VARIANTS[..3])]),
            ConditionKind::Trait => {
                Condition::Trait(vec![self.one(&[Trait::Charge, Trait::Disrupt])])
            }
            ConditionKind::Terrain => {
                Condition::Terrain(vec![self.one(&[Trench, Trench, Hill, Woods])])
            }
            ConditionKind::Charging => Condition::Charging(self.0.random()),
            ConditionKind::Disordered => Condition::Disordered(self.0.random()),
            ConditionKind::Flanked => Condition::Flanked(self.0.random()),
            ConditionKind::Unhurt => Condition::Unhurt(self.0.random()),
            ConditionKind::Not => {
                let kind = self.one(ConditionKind::VARIANTS);
                Condition::Not(Filter(vec![self.condition(kind)]))
            }
        }
    }

    fn one<T: Copy>(&mut self, options: &[T]) -> T {
        *options.choose(&mut self.0).expect("there are options")
    }
}
