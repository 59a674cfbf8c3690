use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::{Faces, Reading};

/// A place in a tree of random streams, reached from a seed by a path of keys.
///
/// What is drawn at one place does not depend on what was drawn at any other, so two battles that
/// have gone different ways still share the luck of every roll that they have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream(u64);

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self(0).branch(seed)
    }

    #[inline]
    pub fn branch(self, key: u64) -> Self {
        Self(SplitMix64::seed_from_u64(self.0.rotate_left(23) ^ key).next_u64())
    }

    pub fn named(self, name: &str) -> Self {
        name.as_bytes().chunks(8).fold(self, |stream, bytes| {
            stream.branch(bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
        })
    }

    /// A generator that starts here.
    #[inline]
    pub fn generator(self) -> SplitMix64 {
        SplitMix64::seed_from_u64(self.0)
    }

    /// The faces rolled here. A roll of more dice begins with the same faces.
    #[inline]
    pub fn roll(self, reading: &Reading) -> Faces {
        let (dice, sides) = reading.dice();
        let mut generator = self.generator();
        // Scaling 64 bits favours no face by more than one part in 10¹⁷.
        let die = || ((u128::from(generator.next_u64()) * u128::from(sides)) >> 64) as u8 + 1;
        let mut faces = Faces::from_elem(0, dice.into());
        faces.fill_with(die);
        faces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_keys_roll_fair_and_unrelated_dice() {
        let mut pairs = [0.0_f64; 36];
        for key in 0..36_000 {
            let face = |last| {
                Stream::new(7).branch(key).branch(last).roll(&Reading::Face { sides: 6, shift: 0 })
                    [0]
            };
            pairs[usize::from((face(0) - 1) * 6 + face(1) - 1)] += 1.0;
        }
        let chi_squared: f64 = pairs.iter().map(|seen| (seen - 1000.0).powi(2) / 1000.0).sum();
        assert!(chi_squared < 66.6, "{chi_squared} is past the 99.9th percentile");
    }

    #[test]
    fn a_larger_roll_begins_with_the_same_faces() {
        let roll =
            |dice| Stream::new(1).named("5e Lanciers").roll(&Reading::successes(dice, 4, false));
        assert_eq!(roll(6)[..], roll(9)[..6]);
    }
}
