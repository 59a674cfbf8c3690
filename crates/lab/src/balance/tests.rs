use std::ops::RangeInclusive;

use rand::RngExt;

use super::search::{Battles, Dice, Search};
use super::*;
use engine::dice::Stream;
use engine::input::Source;
use engine::rules::Layers;
use engine::scenario::{BUILT_IN_SCENARIOS, SideId};

const EVEN: Goal = Goal { share: 0.5, within: 0.03 };

/// A game whose odds are known: each setting's value is added to their logarithm.
struct Known {
    start: f64,
    seed: u64,
    /// The battles that are left until it is cancelled.
    patience: u64,
}

impl Known {
    fn share(&self, settings: &[Setting]) -> f64 {
        let odds = self.start + settings.iter().map(|it| it.1.parse::<f64>().unwrap()).sum::<f64>();
        1.0 / (1.0 + libm::exp(-odds))
    }
}

impl Battles for Known {
    fn fight(
        &mut self,
        settings: &[Setting],
        dice: Dice,
        numbers: RangeInclusive<u64>,
        score: &mut Score,
        _: [u64; 2],
    ) {
        let (share, stream) =
            (self.share(settings), Stream::new(self.seed).named(&format!("{settings:?}")));
        for number in numbers.take(self.patience as usize) {
            let is_won = stream.branch(dice as u64).branch(number).generator().random_bool(share);
            score.wins[if is_won { SideId::A } else { SideId::B }] += 1;
            score.toll.add(share);
            score.battles += 1;
            self.patience -= 1;
        }
    }

    fn is_cancelled(&self) -> bool {
        self.patience == 0
    }
}

/// A dial each way for each of `steps`, with four notches.
fn dials(steps: &[f64]) -> Vec<Dial> {
    let dial = |(index, step): (usize, &f64)| {
        [*step, -step].map(|step| {
            let notches = (1..=4)
                .map(|count| vec![(index.to_string(), (step * f64::from(count)).to_string())]);
            Dial::new(&index.to_string(), None, 1.0, notches)
        })
    };
    steps.iter().enumerate().flat_map(dial).collect()
}

/// The offers, each with its true share.
fn offers(start: f64, steps: &[f64], goal: Goal, seed: u64, patience: u64) -> Vec<(Offer, f64)> {
    let mut game = Known { start, seed, patience };
    let offers = Search::new(&dials(steps), goal, &mut game).run();
    offers.into_iter().map(|it| (it.clone(), game.share(&it.settings))).collect()
}

#[test]
fn what_is_offered_is_truly_within_the_tolerance_however_lopsided_the_start() {
    let mut misses = Vec::new();
    for seed in 0..60 {
        let (start, goal) =
            (0.4 + seed as f64 / 9.0, Goal { share: [0.5, 0.7][seed as usize % 2], ..EVEN });
        let start = if seed % 3 == 0 { start + 1.0 } else { -start };
        let found = offers(start, &[0.0, 0.11, 0.23, 0.37, 0.6, 1.05], goal, seed, u64::MAX);
        assert!(!found.is_empty());
        for (offer, truth) in found {
            assert!(offer.is_confirmed && goal.is_met_by(&offer.score), "seed {seed}");
            misses.push((truth - goal.share).abs() / goal.within);
        }
    }
    let beyond = Vec::from_iter(misses.iter().filter(|&&it| it > 1.0));
    assert!(misses.len() > 2 * 60, "most should have alternatives: {}", misses.len());
    assert!(beyond.len() <= 2 && beyond.iter().all(|&&it| it < 1.2), "{beyond:?}");
}

#[test]
fn the_smallest_change_comes_first_and_the_others_differ_from_it() {
    let found = offers(-1.2, &[0.3, 0.6, 1.2], EVEN, 1, u64::MAX);
    let settings = Vec::from_iter(found.iter().map(|it| format!("{:?}", it.0.settings)));
    assert_eq!(settings, [r#"[("2", "1.2")]"#, r#"[("1", "1.2")]"#, r#"[("0", "1.2")]"#]);
}

#[test]
fn an_even_game_is_left_alone() {
    let [(offer, _)] = &offers(0.0, &[0.1], EVEN, 1, u64::MAX)[..] else { panic!("there is one") };
    assert!(offer.settings.is_empty() && EVEN.is_met_by(&offer.score));
}

#[test]
fn where_nothing_will_do_the_nearest_is_given() {
    let [(offer, _)] = &offers(-3.0, &[0.2, 0.3], EVEN, 1, u64::MAX)[..] else {
        panic!("there is one")
    };
    assert_eq!(offer.settings, [("0".into(), "0.8".into()), ("1".into(), "1.2".into())]);
    assert!(offer.is_confirmed && !EVEN.is_met_by(&offer.score));
}

#[test]
fn a_search_that_is_cancelled_gives_its_best_so_far() {
    let [(offer, truth)] = &offers(-1.2, &[0.6], EVEN, 1, 1200)[..] else { panic!("there is one") };
    assert!(!offer.is_confirmed && *truth == 0.5);
    assert!(offers(-1.2, &[0.6], EVEN, 1, 0).is_empty());
}

#[test]
fn the_last_notch_of_every_usual_dial_is_a_sound_change() {
    for built_in in &BUILT_IN_SCENARIOS[..3] {
        let base = Scenario::builtin(built_in.name).unwrap();
        for dial in Dial::usual(&base) {
            let settings = &dial.notches.last().unwrap().settings;
            let sources = settings
                .iter()
                .map(|(path, value)| Source::setting(&format!("{path}={value}")).unwrap());
            let layers = sources.fold(Layers::default(), Layers::with);
            let changed = Scenario::load(&built_in.source(), &layers);
            assert_ne!(
                changed.unwrap_or_else(|it| panic!("{settings:?}: {it}")).value,
                base,
                "{settings:?}"
            );
        }
    }
}
