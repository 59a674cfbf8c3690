//! How long battles take, and their turns.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use engine::battle::{Battle, Event};
use engine::parallel::in_order;
use engine::scenario::PerSide;
use lab::generals::Watcher;
use lab::study::Simulation;

#[derive(Clone, Debug)]
pub(super) struct Pace {
    /// For all of them, on however many threads.
    pub elapsed: Duration,
    pub turns: PerSide<Turns>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turns {
    count: u64,
    total: Duration,
    pub slowest: Duration,
}

impl Pace {
    /// Fights the battles with these numbers against the clock.
    pub fn of(simulation: &Simulation<'_>, numbers: RangeInclusive<u64>) -> Self {
        let (start, none) = (Instant::now(), PerSide([Turns::default(); 2]));
        let time = |number| {
            let mut stopwatch = Stopwatch { began: start, turns: none };
            simulation.watch(number, &mut stopwatch);
            stopwatch
        };
        let mut turns = none;
        in_order(numbers, time, |battle| {
            turns.0.iter_mut().zip(battle.turns.0).for_each(|(all, more)| all.add(more));
        });
        Self { elapsed: start.elapsed(), turns }
    }
}

impl Turns {
    pub fn mean(&self) -> Duration {
        self.total.div_f64(self.count.max(1) as f64)
    }

    fn add(&mut self, more: Self) {
        self.count += more.count;
        self.total += more.total;
        self.slowest = self.slowest.max(more.slowest);
    }
}

struct Stopwatch {
    began: Instant,
    turns: PerSide<Turns>,
}

impl Watcher for Stopwatch {
    fn told(&mut self, battle: &Battle, event: Event) {
        match event {
            Event::TurnBegan { .. } => self.began = Instant::now(),
            Event::TurnEnded => {
                let time = self.began.elapsed();
                let turn = Turns { count: 1, total: time, slowest: time };
                self.turns[battle.state().active()].add(turn);
            }
            _ => {}
        }
    }
}
