use std::ops::Range;

use super::{Bounds, Point};

/// How many strips the table is cut into, each way.
const STRIPS: usize = 32;

/// Finds the numbered boxes that may meet another box, without looking at the rest.
///
/// For each strip of each axis it keeps, as sets of bits, the boxes that have begun by that strip
/// and those that have not ended before it. A search is four sets ANDed together. It gives the
/// numbers in rising order, so culling by it never changes which of several is found first.
#[derive(Clone, Debug)]
pub struct Grid {
    /// Strips to the centimetre, along each axis.
    scale: Point,
    /// One block for every 64 boxes.
    blocks: Vec<[Axis; 2]>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    begun: [u64; STRIPS],
    unended: [u64; STRIPS],
}

impl Grid {
    /// A grid over a table whose far corner is `table`. Boxes may reach beyond it.
    pub fn new(table: Point, boxes: impl ExactSizeIterator<Item = Bounds>) -> Self {
        let blocks = vec![Default::default(); boxes.len().div_ceil(64)];
        let mut grid = Self { scale: STRIPS as f64 / table, blocks };
        for (item, bounds) in boxes.enumerate() {
            let (strips, bit) = (grid.strips(&bounds), 1 << (item % 64));
            for (axis, [first, last]) in grid.blocks[item / 64].iter_mut().zip(strips) {
                axis.begun[first..].iter_mut().for_each(|set| *set |= bit);
                axis.unended[..=last].iter_mut().for_each(|set| *set |= bit);
            }
        }
        grid
    }

    /// Moves box `item`, which is now at `from`.
    pub fn shift(&mut self, item: usize, from: &Bounds, to: &Bounds) {
        let (before, after, bit) = (self.strips(from), self.strips(to), 1 << (item % 64));
        let flip = |sets: &mut [u64], one: usize, other: usize| {
            sets[one.min(other)..one.max(other)].iter_mut().for_each(|set| *set ^= bit);
        };
        for (axis, (before, after)) in
            self.blocks[item / 64].iter_mut().zip(before.into_iter().zip(after))
        {
            flip(&mut axis.begun, before[0], after[0]);
            flip(&mut axis.unended, before[1] + 1, after[1] + 1);
        }
    }

    /// Those among `items` whose boxes may meet `bounds`.
    #[inline]
    pub fn near(&self, bounds: &Bounds, items: Range<usize>) -> Near<'_> {
        Near { grid: self, strips: self.strips(bounds), unread: items, base: 0, found: 0 }
    }

    #[inline]
    fn strips(&self, bounds: &Bounds) -> [[usize; 2]; 2] {
        let [low, high] = [bounds.low * self.scale, bounds.high * self.scale];
        let strip = |at: f64| (at as i32).clamp(0, STRIPS as i32 - 1) as usize;
        [[strip(low.x), strip(high.x)], [strip(low.y), strip(high.y)]]
    }
}

/// The search that [`Grid::near`] begins.
#[derive(Clone, Debug)]
pub struct Near<'a> {
    grid: &'a Grid,
    strips: [[usize; 2]; 2],
    unread: Range<usize>,
    /// The number that the lowest bit of `found` stands for.
    base: usize,
    found: u64,
}

impl Iterator for Near<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.found == 0 {
            if self.unread.is_empty() {
                return None;
            }
            self.read_block();
        }
        let item = self.base + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        Some(item)
    }
}

impl Near<'_> {
    #[inline(always)]
    fn read_block(&mut self) {
        let Range { start, end } = self.unread;
        let ([x, y], [[west, east], [south, north]]) = (&self.grid.blocks[start / 64], self.strips);
        // They are in range already. The remainder tells the compiler so.
        let [west, east, south, north] = [west, east, south, north].map(|it| it % STRIPS);
        let block = x.begun[east] & x.unended[west] & y.begun[north] & y.unended[south];
        let count = (end - start).min(64 - start % 64);
        self.found = block >> (start % 64) & u64::MAX >> (64 - count);
        (self.base, self.unread.start) = (start, start + count);
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::SplitMix64;

    use super::*;

    #[test]
    fn it_finds_every_box_that_a_scan_does_and_few_more() {
        let mut rng = SplitMix64::seed_from_u64(1);
        let mut any_box = || {
            let at = Point::new(rng.random_range(-20.0..340.0), rng.random_range(-20.0..180.0));
            Bounds::around([at]).grown(rng.random_range(0.0..15.0))
        };
        let mut boxes: Vec<_> = (0..150).map(|_| any_box()).collect();
        let mut grid = Grid::new(Point::new(320.0, 160.0), boxes.iter().copied());
        for turn in 0..600 {
            let (item, to, wanted) = (turn % 150, any_box(), any_box());
            grid.shift(item, &std::mem::replace(&mut boxes[item], to), &to);
            let items = turn % 70..150 - turn % 50;
            let found: Vec<_> = grid.near(&wanted, items.clone()).collect();
            assert!(
                found.iter().all(|it| items.contains(it) && boxes[*it].meets(&wanted.grown(30.0)))
            );
            let meets = |item: &usize| boxes[*item].meets(&wanted);
            assert!(found.into_iter().filter(meets).eq(items.filter(meets)));
        }
    }
}
