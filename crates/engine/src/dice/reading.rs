use arrayvec::ArrayVec;
use smallvec::SmallVec;

/// The faces that a roll showed.
pub type Faces = SmallVec<[u8; 16]>;

/// Which dice to roll and what to make of them.
///
/// Rule code sees only the [`Verdict`], so it can be given one that was read from faces or each
/// possible one in turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// Count the d6 that show `need` or more.
    Successes {
        dice: u8,
        /// From 2 to 6.
        need: u8,
        /// Whether it matters that a 6 was among them.
        sixes: bool,
    },
    /// Add the dice up, and take the first band whose top the sum does not pass.
    Bands {
        dice: u8,
        sides: u8,
        /// The top of each band, and its verdict.
        bands: ArrayVec<(i32, Verdict), 4>,
        /// The verdict on a sum above them all.
        above: Verdict,
    },
    /// Take the face of one die, moved by `shift` but never off the die.
    Face { sides: u8, shift: i32 },
    /// Add the dice up, and add `shift`.
    Sum { dice: u8, sides: u8, shift: i32 },
}

/// What a roll comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Pass,
    /// The test is passed, but in disorder.
    Scramble,
    Fail,
    Blunder,
    /// The order is good for this many steps.
    Steps(u8),
    Holds,
    /// The unit falls back in disorder.
    GivesGround,
    Routs,
    Face(u8),
    Total(i16),
    /// So many dice succeeded.
    Successes {
        count: u8,
        /// Whether one was a 6, where that matters.
        six: bool,
    },
}

impl Verdict {
    /// Whether it is that of a test which went well.
    pub fn is_pass(self) -> bool {
        matches!(self, Self::Pass | Self::Scramble | Self::Steps(_) | Self::Holds)
    }

    /// What dice that are only added up came to; 0 for any others.
    pub fn total(self) -> i32 {
        if let Self::Total(total) = self { total.into() } else { 0 }
    }

    /// The successes, steps or pips that it counts; 0 if it counts nothing.
    pub fn count(self) -> u8 {
        match self {
            Self::Steps(count) | Self::Face(count) | Self::Successes { count, .. } => count,
            _ => 0,
        }
    }
}

/// What dice must show to go well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    AtMost(i32),
    AtLeast(i32),
}

impl Reading {
    /// What its dice must show, unless they pick from a table.
    pub fn target(&self) -> Option<Target> {
        match self {
            Self::Successes { need, .. } => Some(Target::AtLeast((*need).into())),
            Self::Face { .. } | Self::Sum { .. } => None,
            Self::Bands { bands, .. } => {
                let passes =
                    |band: &(i32, Verdict)| matches!(band.1, Verdict::Pass | Verdict::Steps(_));
                let low_is_good = passes(bands.first()?);
                let low = bands.iter().take_while(|band| passes(band) == low_is_good);
                let top = low.map(|&(top, _)| top).max()?;
                Some(if low_is_good { Target::AtMost(top) } else { Target::AtLeast(top + 1) })
            }
        }
    }

    /// Counts successes. Whatever is needed, a 6 always succeeds and a 1 always fails.
    pub fn successes(dice: u8, need: i32, sixes: bool) -> Self {
        Self::Successes { dice, need: need.clamp(2, 6) as u8, sixes }
    }

    /// Reads 2d6 against `bands`.
    pub fn two_dice<const N: usize>(bands: [(i32, Verdict); N], above: Verdict) -> Self {
        Self::Bands { dice: 2, sides: 6, bands: bands.into_iter().collect(), above }
    }

    /// One die, which passes at or under `target`.
    pub fn at_or_under(sides: u8, target: i32) -> Self {
        let bands = [(target, Verdict::Pass)].into_iter().collect();
        Self::Bands { dice: 1, sides, bands, above: Verdict::Fail }
    }

    /// One die, which passes at or over `target`.
    pub fn at_or_over(sides: u8, target: i32) -> Self {
        let bands = [(target - 1, Verdict::Fail)].into_iter().collect();
        Self::Bands { dice: 1, sides, bands, above: Verdict::Pass }
    }

    /// How many dice are rolled, and how many sides each has.
    pub fn dice(&self) -> (u8, u8) {
        match *self {
            Self::Successes { dice, .. } => (dice, 6),
            Self::Bands { dice, sides, .. } | Self::Sum { dice, sides, .. } => (dice, sides),
            Self::Face { sides, .. } => (1, sides),
        }
    }

    /// Whether these dice could show `faces`.
    pub fn fits(&self, faces: &[u8]) -> bool {
        let (dice, sides) = self.dice();
        faces.len() == usize::from(dice) && faces.iter().all(|face| (1..=sides).contains(face))
    }

    /// The verdict on `faces`, which must [fit](Self::fits).
    pub fn read(&self, faces: &[u8]) -> Verdict {
        match *self {
            Self::Successes { need, sixes, .. } => Verdict::Successes {
                count: faces.iter().filter(|&&face| face >= need).count() as u8,
                six: sixes && faces.contains(&6),
            },
            _ => self.read_sum(faces.iter().copied().map(i32::from).sum()),
        }
    }

    /// Every verdict that can come up, once each, with its chance.
    pub fn distribution(&self) -> Vec<(Verdict, f64)> {
        let mut verdicts = Vec::<(Verdict, f64)>::new();
        let mut add = |verdict, chance| match verdicts.iter_mut().find(|it| it.0 == verdict) {
            Some((_, total)) => *total += chance,
            None if chance > 0.0 => verdicts.push((verdict, chance)),
            None => {}
        };
        if let Self::Successes { dice, need, sixes } = *self {
            // Ways are whole numbers, so taking one count from another leaves a true zero.
            let misses = f64::from(need - 1);
            let all = ways(dice, &[misses, 6.0 - misses]);
            let sixless = ways(dice, &[misses, 5.0 - misses]);
            let total: f64 = all.iter().sum();
            for (count, (all, sixless)) in (0..).zip(all.into_iter().zip(sixless)) {
                add(Verdict::Successes { count, six: false }, sixless / total);
                add(Verdict::Successes { count, six: sixes }, (all - sixless) / total);
            }
        } else {
            let (dice, sides) = self.dice();
            let sums = ways(dice, &vec![1.0; sides.into()]);
            let total: f64 = sums.iter().sum();
            for (sum, ways) in (i32::from(dice)..).zip(sums) {
                add(self.read_sum(sum), ways / total);
            }
        }
        verdicts
    }

    /// Shows `see` each verdict with its chance, perhaps in parts, and is quick for the usual two dice.
    #[inline]
    pub fn for_each_verdict(&self, mut see: impl FnMut(Verdict, f64)) {
        if let Self::Bands { dice: 2, sides: 6, bands, above } = self {
            // The ways to make each sum or less, from 1 to 12.
            const WAYS: [f64; 12] = [0., 1., 3., 6., 10., 15., 21., 26., 30., 33., 35., 36.];
            let mut below = 0.0;
            for &(top, verdict) in bands.iter().chain(&[(12, *above)]) {
                let ways = WAYS[top.clamp(1, 12) as usize - 1];
                if ways > below {
                    see(verdict, (ways - std::mem::replace(&mut below, ways)) / 36.0);
                }
            }
        } else {
            self.distribution().into_iter().for_each(|(verdict, chance)| see(verdict, chance));
        }
    }

    /// The chance of a verdict that `wanted` accepts.
    pub fn chance(&self, wanted: impl Fn(Verdict) -> bool) -> f64 {
        let verdicts = self.distribution().into_iter();
        verdicts.filter(|&(verdict, _)| wanted(verdict)).fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// The verdict on dice that are read by their sum.
    pub fn read_sum(&self, sum: i32) -> Verdict {
        match self {
            Self::Bands { bands, above, .. } => {
                bands.iter().find(|(top, _)| sum <= *top).map_or(*above, |band| band.1)
            }
            &Self::Face { sides, shift } => {
                Verdict::Face((sum + shift).clamp(1, sides.into()) as u8)
            }
            Self::Sum { shift, .. } => {
                Verdict::Total((sum + shift).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
            }
            &Self::Successes { .. } => Verdict::Successes { count: sum as u8, six: false },
        }
    }
}

/// The ways in which `dice` dice make each sum, when one die makes `i` in `die[i]` ways.
fn ways(dice: u8, die: &[f64]) -> Vec<f64> {
    (0..dice).fold(vec![1.0], |sums, _| {
        let mut next = vec![0.0; sums.len() + die.len() - 1];
        for (sum, before) in sums.into_iter().enumerate() {
            next[sum..].iter_mut().zip(die).for_each(|(total, ways)| *total += before * ways);
        }
        next
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Holds the distribution to a count over every way that the dice can fall.
    fn check(reading: Reading) {
        let (dice, sides) = reading.dice();
        let (sides, falls) = (u32::from(sides), u32::from(sides).pow(dice.into()));
        let faces = |fall: u32| -> Faces {
            (0..dice).map(|die| (fall / sides.pow(die.into()) % sides + 1) as u8).collect()
        };
        let mut seen = 0;
        for (verdict, chance) in reading.distribution() {
            let count = (0..falls).filter(|&fall| reading.read(&faces(fall)) == verdict).count();
            let mut sum = 0.0;
            reading.for_each_verdict(|it, chance| sum += chance * f64::from(it == verdict));
            assert!((sum - chance).abs() < 1e-12);
            assert!(count > 0 && (count as f64 / f64::from(falls) - chance).abs() < 1e-12);
            seen += count;
        }
        assert_eq!(seen, falls as usize);

        let watched = reading.falls(true);
        for &(wanted, chance) in &watched {
            let count =
                (0..falls).filter(|&fall| reading.fall(&faces(fall), true) == wanted).count();
            assert!((count as f64 / f64::from(falls) - chance).abs() < 1e-12);
        }
        assert!((watched.iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-12);
    }

    #[test]
    fn distributions_agree_with_reading_every_fall_of_the_dice() {
        for need in 0..9 {
            check(Reading::successes(4, need, true));
            check(Reading::successes(3, need, false));
            check(Reading::at_or_under(10, need));
            check(Reading::two_dice(
                [(need, Verdict::Pass), (11, Verdict::Fail)],
                Verdict::Blunder,
            ));
        }
        check(Reading::Face { sides: 3, shift: 1 });
        check(Reading::Sum { dice: 2, sides: 4, shift: -3 });
    }

    #[test]
    fn a_six_always_succeeds_and_a_one_always_fails() {
        assert_eq!(Reading::successes(2, 9, false).read(&[5, 6]).count(), 1);
        assert_eq!(Reading::successes(2, -3, false).read(&[1, 2]).count(), 1);
    }
}
