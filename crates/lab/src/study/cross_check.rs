//! Whether a verdict holds under another general.

use super::{Comparison, Finding};
use crate::generals::General;
use crate::stats::{Estimate, Paired};
use engine::scenario::SideId;

/// A comparison, and the same one [under](Comparison::under) another general.
#[derive(Clone, Copy, Debug)]
pub struct CrossCheck<'a> {
    pub first: &'a Comparison,
    pub second: &'a Comparison,
}

/// How two generals' verdicts stand to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accord {
    /// The second also finds the shift that the first did.
    Agree,
    /// The change does not do the same under both to the effect at this place.
    Disagree { effect: usize },
    /// Neither shows. What the change does to anything that it is judged by differs by no more than this.
    Open(f64),
}

impl CrossCheck<'_> {
    /// The general who checks.
    pub fn general(&self) -> General {
        self.second.base.simulation().generals[SideId::A]
    }

    pub fn accord(&self) -> Accord {
        let (first, second) = (&self.first.changed, &self.second.changed);
        let judged =
            first.judged().map(|it| (it, [first.effects[it].paired, second.effects[it].paired]));
        Accord::between(first.finding(1), &Vec::from_iter(judged))
    }
}

impl Accord {
    /// Judges by some effects, each with its place and with what the change does to it under the
    /// general whose `finding` this is and under the other. Two verdicts that are worded differently
    /// need not disagree: one may rest on too few battles. So the effects are tested against each other.
    fn between(finding: Finding, judged: &[(usize, [Paired; 2])]) -> Self {
        let gaps = judged
            .iter()
            .map(|(it, [first, second])| (*it, second.excess_over(first, judged.len())));
        let clear = gaps.clone().filter(|(_, gap)| gap.low > 0.0 || gap.high < 0.0);
        let size = |(_, gap): &(_, Estimate)| gap.value.abs();
        if let Some((effect, _)) = clear.min_by(|one, other| size(other).total_cmp(&size(one))) {
            return Self::Disagree { effect };
        }
        let confirms = |(place, [_, again]): &(usize, [Paired; 2])| {
            matches!(finding, Finding::Shift { effect, by }
                if effect == *place && again.is_clear(1) && again.difference().value * by.value > 0.0)
        };
        if judged.iter().any(confirms) {
            return Self::Agree;
        }
        Self::Open(gaps.map(|(_, gap)| gap.high.max(-gap.low)).fold(0.0, f64::max))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of `pairs`, so many were turned from a win for B into one for A, and so many back.
    fn results(pairs: u64, gained: u64, lost: u64) -> [Paired; 3] {
        let mut results = [Paired::new(true); 3];
        for pair in 0..pairs {
            let (base, changed) = (pair >= gained, pair < gained || pair >= gained + lost);
            results[0].add(base.into(), changed.into());
            results[1].add((!base).into(), (!changed).into());
            results[2].add(0.0, 0.0);
        }
        results
    }

    fn accord(pairs: u64, gained: u64, lost: u64) -> Accord {
        let first = results(2000, 400, 200);
        let finding = Finding::Shift { effect: 0, by: first[0].difference() };
        let both = first.into_iter().zip(results(pairs, gained, lost)).map(<[_; 2]>::from);
        Accord::between(finding, &Vec::from_iter(both.enumerate()))
    }

    #[test]
    fn the_same_shift_agrees() {
        assert_eq!(accord(400, 80, 40), Accord::Agree);
    }

    #[test]
    fn the_opposite_shift_disagrees_and_so_does_none_or_a_far_larger_one() {
        for (gained, lost) in [(40, 80), (20, 20), (200, 10)] {
            assert_eq!(accord(400, gained, lost), Accord::Disagree { effect: 0 });
        }
    }

    #[test]
    fn too_few_battles_to_see_the_shift_leave_it_open() {
        assert!(matches!(accord(20, 3, 3), Accord::Open(gap) if (0.3..0.5).contains(&gap)));
    }
}
