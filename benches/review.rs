//! Whether reviews are fair, and how much of a battle is luck: `cargo bench --bench review`.
//!
//! It takes about 20 minutes on two cores. It fails if luck does not average 0, if luck
//! and play do not add up, if `random` is not blamed for his play, or if a review is too slow.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;

use engine::record::Record;
use engine::scenario::{PerSide, Scenario, SideId};
use engine::testing::under;
use lab::generals::General::{self, Drill, Marshal, Random};
use lab::generals::record_battle;
use lab::review::Review;
use lab::stats::{Estimate, Sample};

const MEETING: &str = include_str!("../crates/engine/assets/scenarios/meeting.toml");

/// Fewer than usual, since the errors of many reviews average out.
const PLAYOUTS: u64 = 60;
const MOST_SECONDS: f64 = 20.0;

/// What a game did to the first side's chance, and the parts of that.
struct Parts {
    change: f64,
    luck: f64,
    play: f64,
}

fn main() -> ExitCode {
    let [with, without] = ["", "breaking_point.enabled = false"].map(|it| under(MEETING, it));
    let is_quick = is_quick(&with);
    println!("\nMeans for Blue, in points of chance:");
    let runs = [
        ("random against marshal", &with, [Random, Marshal], 60),
        ("drill against drill", &with, [Drill; 2], 300),
        ("the same with no breaking point", &without, [Drill; 2], 300),
    ];
    let are_fair = runs.map(|(name, scenario, generals, games)| {
        println!("{name}, {games} games");
        is_fair(scenario, generals, games)
    });
    if is_quick && are_fair == [true; 3] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn is_quick(scenario: &Arc<Scenario>) -> bool {
    let times = [Marshal, Drill, Random].map(|general| {
        let (record, start) =
            (record_battle(scenario, PerSide([general; 2]), 1, 1), Instant::now());
        reviewed(record, Review::USUAL_PLAYOUTS);
        let seconds = start.elapsed().as_secs_f64();
        println!("A review of a game of {general} takes {seconds:.1} s.");
        seconds
    });
    times.iter().all(|&it| it < MOST_SECONDS)
}

fn is_fair(scenario: &Arc<Scenario>, generals: [General; 2], games: u64) -> bool {
    let all: Vec<_> = (1..=games)
        .into_par_iter()
        .map(|number| parts(record_battle(scenario, PerSide(generals), 1, number)))
        .collect();
    let mean = |name: &str, figure: &dyn Fn(&Parts) -> f64| {
        let mut sample = Sample::default();
        all.iter().for_each(|it| sample.add(100.0 * figure(it)));
        let estimate @ Estimate { value, low, high } = sample.estimate();
        println!("  {name:<32}{value:>6.1} ({low:.1} to {high:.1})");
        estimate
    };
    let (luck, play) = (mean("luck", &|it| it.luck), mean("play", &|it| it.play));
    // The slope of luck on the change. A review's own error adds nothing to it on average.
    let spread = all.iter().map(|it| it.change.powi(2)).sum::<f64>() / games as f64;
    mean("luck's percentage of the change", &|it| it.luck * it.change / spread);
    let gap = all.iter().map(|it| (it.change - it.luck - it.play).abs()).fold(0.0, f64::max);
    println!("  The parts miss the change by {gap:.0e} at most.");
    (luck.low..=luck.high).contains(&0.0)
        && gap < 1e-9
        && (generals[0] != Random || play.high < 0.0)
}

fn parts(record: Record) -> Parts {
    let review = reviewed(record, PLAYOUTS);
    let (chances, luck, play) = (review.chances(), review.luck(), review.play());
    Parts {
        change: (chances[chances.len() - 1] - chances[0]).value(),
        luck: (luck[SideId::A] - luck[SideId::B]).value(),
        play: (play[SideId::A] - play[SideId::B]).value(),
    }
}

fn reviewed(record: Record, playouts: u64) -> Review {
    let mut review = Review::new(record, playouts);
    while !review.is_done() {
        review.advance();
    }
    review
}
