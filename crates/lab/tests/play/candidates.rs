//! Games that are played by picking among the planner's candidates.

use std::collections::HashSet;
use std::mem::discriminant;

use engine::Game;
use engine::battle::{Answer, Reply, Step};
use engine::planner::candidates;
use engine::record::{Provenance, Record};
use engine::scenario::PerSide;
use engine::testing::{random_scenario, seeds};
use rand::seq::IndexedRandom;

#[test]
fn every_candidate_is_allowed_and_any_run_of_them_makes_a_record_that_verifies() {
    let (mut kinds, mut run_ups) = (HashSet::new(), 0);
    for seed in seeds(25) {
        let record = Record::new(
            random_scenario(seed),
            Provenance::new(PerSide::default(), seed, 1),
            Vec::new(),
        );
        let mut game = Game::resume(record, |_, _| {}).unwrap();
        while game.prompt().is_some() {
            let choice = game.question().map(|question| {
                let (battle, all) = (game.battle(), candidates(game.battle(), question));
                for answer in &all {
                    assert_eq!(battle.allows(question, answer), Ok(()), "seed {seed}");
                    if let Answer::Order(order) = answer
                        && let [(unit, ref steps)] = order.moves[..]
                        && let [_, .., Step::Charge(_)] = steps[..]
                    {
                        assert_eq!(battle.rehearse(unit, steps).last().unwrap().hindrance, None);
                        run_ups += 1;
                    }
                }
                let answer = all.choose(&mut game.policy_rng(question).generator()).unwrap();
                kinds.insert(discriminant(answer));
                Reply::Answer(answer.clone())
            });
            game.reply(choice.or(game.faces().map(Reply::Faces)).unwrap(), |_, _| {}).unwrap();
        }
        assert!(game.record().is_over() && game.record().verify().is_ok(), "seed {seed}");
    }
    assert!(kinds.len() == 8 && run_ups > 50, "{} kinds and {run_ups} run-ups", kinds.len());
}
