use std::sync::Arc;

use crate::generals::{Asked, Duel, General, Marshal, Policy, Watcher};
use engine::SeededDice;
use engine::battle::{Answer, Battle, Playable, Question};
use engine::dice::Stream;
use engine::scenario::{PerSide, Scenario, SideId};
use engine::testing::{random_house_scenario, random_scenario, seeds};

/// Holds every answer to be allowed, and counts those that the marshal would not have given.
struct Novelties(usize);

impl Watcher for Novelties {
    fn answered(&mut self, battle: &Battle, question: Question, answer: &Answer) {
        assert_eq!(battle.allows(question, answer), Ok(()), "{answer:?}");
        let asked = Asked { battle, question, beat: None, rng: Stream::new(0) };
        self.0 += usize::from(*answer != Marshal::THOROUGH.answer(&asked));
    }
}

fn fight(scenario: &Arc<Scenario>, generals: [General; 2], number: u64) -> (Playable, usize) {
    let mut battle = Playable::new(scenario);
    let dice = SeededDice::new(scenario, 1, number);
    let mut novelties = Novelties(0);
    Duel::new(&PerSide(generals), dice, &mut novelties).play(&mut battle);
    (battle, novelties.0)
}

#[test]
fn his_answers_are_allowed_and_the_same_every_time() {
    let mut novelties = 0;
    for scenario in seeds(12).flat_map(|it| [random_scenario(it), random_house_scenario(it)]) {
        let [(first, own), (second, _)] =
            [(); 2].map(|()| fight(&scenario, [General::SearchQuick; 2], 1));
        assert_eq!(first.state(), second.state());
        novelties += own;
    }
    assert!(novelties > 0);
}

#[test]
fn even_his_quickest_level_costs_drill_more_than_he_loses() {
    let meeting = Scenario::builtin("meeting").unwrap();
    let mut margin = 0;
    for number in 0..8 {
        let side = SideId::BOTH[number as usize % 2];
        let generals =
            SideId::BOTH.map(|it| if it == side { General::SearchQuick } else { General::Drill });
        let (battle, _) = fight(&meeting, generals, number);
        margin += battle.army_losses(side.enemy()).0 - battle.army_losses(side).0;
    }
    assert!(margin > 0, "{margin}");
}
