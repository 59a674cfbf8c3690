//! One number that changes whenever the game does.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use rand::Rng;

use super::Simulation;
use crate::generals::Watcher;
use engine::battle::{Battle, Event, Roll};
use engine::dice::{Stream, Verdict};
use engine::geometry::Pose;
use engine::parallel::in_order;

/// A hash of the dice of some battles and of how the units stood after each turn. It is the same on
/// any machine and thread count, and no name or wording is in it.
///
/// A change that is meant only to be faster must leave it as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature(u64);

impl Signature {
    /// Fights the battles with these numbers, and signs them.
    pub fn of(simulation: &Simulation<'_>, numbers: RangeInclusive<u64>) -> Self {
        let sign = |number| {
            let mut signer = Signer::new();
            simulation.watch(number, &mut signer);
            signer.finish()
        };
        let mut all = Signer::new();
        in_order(numbers, sign, |Self(battle)| all.sign([battle as i64]));
        all.finish()
    }
}

impl Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

/// Hashes whole numbers, since the bytes that `Hash` gives differ between machines.
struct Signer(Stream);

impl Signer {
    fn new() -> Self {
        Self(Stream::new(0))
    }

    fn sign(&mut self, numbers: impl IntoIterator<Item = i64>) {
        self.0 = numbers.into_iter().fold(self.0, |hash, number| hash.branch(number as u64));
    }

    fn finish(self) -> Signature {
        Signature(self.0.generator().next_u64())
    }
}

impl Watcher for Signer {
    fn rolled(&mut self, _: &Battle, roll: &Roll, faces: &[u8], _: Verdict) {
        self.sign([roll.purpose as i64, roll.unit.map_or(-1, |unit| unit.0.into())]);
        self.sign(faces.iter().map(|&face| face.into()));
    }

    fn told(&mut self, battle: &Battle, event: Event) {
        if event != Event::TurnEnded {
            return;
        }
        for unit in battle.scenario().unit_ids() {
            let troops = &battle[unit];
            let Pose { at, forward } = troops.footprint.pose;
            // Places are rounded, so that the order of a sum's terms is not taken for behaviour.
            self.sign([at.x, at.y, forward.x, forward.y].map(|it| (it * 1e4).round() as i64));
            self.sign([troops.formation as i32, troops.morale as i32].map(i64::from));
            self.sign([troops.casualties, battle.cohesion(unit)].map(i64::from));
        }
        self.sign(battle.state().outcome().and_then(|it| it.winner).map(|side| side as i64));
    }
}
