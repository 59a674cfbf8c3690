//! Tunes the marshal's weights by self-play: `cargo run --release --example tune -- ROUNDS [SEED]`.
//!
//! In each trial every weight is moved up or down by its spread, at random, and also the opposite
//! way. The two marshals fight each other, or each fights `drill` on the same dice. After a round
//! of trials the weights move towards those that did better. This is known as SPSA.
//!
//! It prints the lines for `weights.rs`. A round takes about a second on two cores.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use engine::SeededDice;
use engine::battle::Playable;
use engine::dice::Stream;
use engine::scenario::{PerSide, Scenario, SideId};
use engine::testing::{RuleWriter, pitched_battle, under};
use sabretache_lab::generals::{Duel, General, Marshal, Policy, Weights};

/// The seeds of the scenarios that he is tuned on. He is measured on others.
const SCENARIOS: std::ops::Range<u64> = 0..48;
const TRIALS: u64 = 128;

/// How many spreads a weight moves for each unit of mean advantage, in the first round and the last.
const RATES: [f64; 2] = [0.7, 0.15];

/// What winning adds to the difference in the shares of the armies that are lost.
const WIN: f64 = 0.35;

fn main() {
    let mut numbers = std::env::args().skip(1).map(|it| it.parse().expect("a whole number"));
    let (rounds, seed) = (numbers.next().unwrap_or(1000), numbers.next().unwrap_or(1));
    let scenarios = Vec::from_iter(SCENARIOS.map(scenario));
    let mut weights = Weights::TUNED;
    for round in 0..rounds {
        let numbers = (round * TRIALS..(round + 1) * TRIALS).into_par_iter();
        let trials: Vec<_> = numbers.map(|it| trial(&weights, &scenarios, seed, it)).collect();
        let rate = RATES[0] + (RATES[1] - RATES[0]) * round as f64 / rounds as f64;
        for (index, (_, spread, value)) in weights.each().enumerate() {
            let slope: f64 = trials.iter().map(|(signs, advantage)| signs[index] * advantage).sum();
            *value += rate * spread * slope / TRIALS as f64;
        }
        eprint!("\rRound {} of {rounds}", round + 1);
    }
    eprintln!();
    for (name, spread, value) in weights.each() {
        println!("{name} = {value:.3}, {spread:?};");
    }
}

/// Every third is under a few random house rules.
fn scenario(seed: u64) -> Arc<Scenario> {
    let rules = if seed.is_multiple_of(3) { RuleWriter::new(seed).rules(3) } else { String::new() };
    under(&pitched_battle(seed), &rules)
}

/// The way that each weight was moved, and how much better that did than the opposite.
fn trial(
    weights: &Weights,
    scenarios: &[Arc<Scenario>],
    seed: u64,
    number: u64,
) -> (Vec<f64>, f64) {
    let mut rng = Stream::new(seed).branch(number).generator();
    let (mut up, mut down) = (weights.clone(), weights.clone());
    let nudge = |((_, spread, up), (_, _, down)): ((_, f64, &mut f64), (_, _, &mut f64))| {
        let sign = if rng.random() { 1.0 } else { -1.0 };
        (*up, *down) = (*up + sign * spread, *down - sign * spread);
        sign
    };
    let signs = up.each().zip(down.each()).map(nudge).collect();
    let (up, down) = (Marshal::with(&up), Marshal::with(&down));
    let scenario = scenarios.choose(&mut rng).expect("there are scenarios");
    let score = |side, own, other| {
        score(scenario, side, [own, other], SeededDice::new(scenario, seed, number))
    };
    let side = SideId::BOTH[usize::from(rng.random::<bool>())];
    let advantage = if rng.random() {
        score(side, &up, &General::Drill) - score(side, &down, &General::Drill)
    } else {
        score(side, &up, &down) - score(side, &down, &up)
    };
    (signs, advantage)
}

/// How well the first of two generals does, when he has `side`.
fn score(
    scenario: &Arc<Scenario>,
    side: SideId,
    generals: [&dyn Policy; 2],
    dice: SeededDice,
) -> f64 {
    let generals = PerSide::from_fn(|it| generals[usize::from(it != side)]);
    let mut battle = Playable::new(scenario);
    let outcome = Duel::new(&generals, dice, &mut ()).play(&mut battle);
    let [own, theirs] = [side, side.enemy()].map(|it| {
        let (lost, all) = battle.army_losses(it);
        f64::from(lost) / f64::from(all)
    });
    theirs - own + outcome.winner.map_or(0.0, |it| if it == side { WIN } else { -WIN })
}
