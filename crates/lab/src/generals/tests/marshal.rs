//! That the marshal plays by the rules in force, whatever they are.

use std::sync::Arc;

use super::{field, fight};
use crate::generals::{Duel, General, Watcher};
use engine::SeededDice;
use engine::battle::{Answer, Battle, Event, Playable, Question, Response};
use engine::rules::Formation;
use engine::scenario::{PerSide, Scenario, SideId, UnitId};

/// What Blue did.
#[derive(Default)]
struct Deeds {
    charges: usize,
    /// The formation of each volley.
    volleys: Vec<Formation>,
    answers: Vec<(Question, Answer)>,
}

impl Watcher for Deeds {
    fn answered(&mut self, battle: &Battle, question: Question, answer: &Answer) {
        if battle.asked(question) == SideId::A {
            self.answers.push((question, answer.clone()));
        }
    }

    fn told(&mut self, battle: &Battle, event: Event) {
        match event {
            Event::Charged { unit, .. } if battle.side(unit) == SideId::A => self.charges += 1,
            Event::Fired { unit, .. } if battle.side(unit) == SideId::A => {
                self.volleys.push(battle[unit].formation)
            }
            _ => {}
        }
    }
}

impl Deeds {
    /// Those of the marshal in sixty battles against drill.
    fn of(scenario: &Arc<Scenario>) -> Self {
        let (generals, mut deeds) = (PerSide([General::Marshal, General::Drill]), Self::default());
        for number in 0..60 {
            let dice = SeededDice::new(scenario, 1, number);
            Duel::new(&generals, dice, &mut deeds).play(&mut Playable::new(scenario));
        }
        deeds
    }

    /// The share of the questions that are `wanted` to which he gave `answer`.
    #[track_caller]
    fn share(&self, answer: &Answer, wanted: impl Fn(Question) -> bool) -> f64 {
        let given = Vec::from_iter(self.answers.iter().filter(|it| wanted(it.0)).map(|it| &it.1));
        assert!(given.len() >= 10, "he was asked only {} times", given.len());
        given.iter().filter(|&&it| it == answer).count() as f64 / given.len() as f64
    }
}

/// Two battalions and a regiment of horse against the same, under one house rule if any.
fn skirmish(rule: &str) -> Deeds {
    let blue =
        ["attack line-infantry 135 120", "attack line-infantry 150 120", "attack dragoons 175 115"];
    let red =
        ["attack line-infantry 135 180", "attack line-infantry 150 180", "attack dragoons 175 185"];
    Deeds::of(&field(&with(rule), &blue, &red))
}

fn with(rule: &str) -> String {
    if rule.is_empty() {
        String::new()
    } else {
        format!("rules.house_rule = [{{ name = 'Ours', {rule} }}]")
    }
}

#[test]
fn he_charges_as_often_as_it_pays() {
    let charges = |modifier: i32| {
        let unit = "unit = { side = 'Blue', charging = true }";
        skirmish(&format!("roll = 'result', modifier = {modifier}, {unit}")).charges
    };
    let [losing, usual, winning] = [charges(-20), skirmish("").charges, charges(20)];
    assert!(4 * losing < usual && 4 * winning >= 5 * usual, "{losing}, {usual} and {winning}");
}

#[test]
fn he_fires_in_the_formation_that_fires_best() {
    let in_column = |rule| {
        let Deeds { volleys, .. } = skirmish(rule);
        volleys.iter().filter(|&&it| it == Formation::Column).count() as f64 / volleys.len() as f64
    };
    let [usual, favoured] =
        ["", "roll = 'fire-dice', modifier = 8, unit.formation = 'column'"].map(in_column);
    assert!(usual < 0.1 && favoured > 0.7, "{usual} and {favoured}");
}

#[test]
fn he_forms_square_against_horse_unless_fire_serves_better() {
    let squares = |rule| {
        let deeds = Deeds::of(&field(
            &with(rule),
            &["hold line-infantry 150 100"],
            &["attack dragoons 150 170"],
        ));
        deeds
            .share(&Answer::Respond(Response::Square), |it| matches!(it, Question::Response { .. }))
    };
    let [usual, deadly] =
        ["", "roll = 'fire-dice', modifier = 12, doing = 'closing-fire'"].map(squares);
    assert!(usual > 0.4 && deadly < 0.1, "{usual} and {deadly}");
}

#[test]
fn he_uses_an_optional_rule_that_helps_and_leaves_one_that_harms() {
    let uses = |effect| {
        let rule =
            format!("when = 'firing', optional = true, unit.side = 'Blue', then = {{ {effect} }}");
        skirmish(&rule).share(&Answer::Try, |it| matches!(it, Question::Rule { .. }))
    };
    let [helps, harms] = ["on = 'enemy', casualties = 1", "casualties = 1"].map(uses);
    assert!(helps > 0.9 && harms < 0.1, "{helps} and {harms}");
}

#[test]
fn he_leaves_a_support_charge_that_would_be_beaten() {
    let tries = |modifier: i32| {
        let rule = format!("roll = 'melee-dice', modifier = {modifier}, unit.side = 'Blue'");
        let top = with(&rule) + "\nobjective = [{ name = 'Mill', at = [150, 20] }]";
        let red = ["attack line-infantry 140 190", "attack line-infantry 160 190"];
        let deeds = Deeds::of(&field(&top, &["hold line-infantry 150 100 opportunist"], &red));
        deeds.share(&Answer::Try, |it| matches!(it, Question::SupportCharge { .. }))
    };
    let [weak, strong] = [-5, 20].map(tries);
    assert!(weak < 0.1 && strong > 0.7, "{weak} and {strong}");
}

#[test]
fn he_plays_alike_whatever_he_has_worked_out_before() {
    let [fresh, practised] = [(); 2].map(|()| Scenario::builtin("meeting").unwrap());
    (2..5).for_each(|number| drop(fight(&practised, [General::Marshal; 2], number)));
    let [first, second] = [fresh, practised].map(|it| fight(&it, [General::Marshal; 2], 1));
    assert_eq!(first.state(), second.state());
    assert_ne!(first[UnitId(0)], Playable::new(first.scenario())[UnitId(0)]);
}
