use std::ops::Range;

use super::{Bounds, Point};

/// How many strips the table is cut into, each way.
const STRIPS: usize = 64;

/// Finds the numbered boxes that may meet another box, without looking at the rest.
///
/// For each strip of each axis it keeps, as sets of bits, the boxes that have begun by that strip
/// and those that have not ended before it. A search is four sets ANDed together. It gives the
/// numbers in rising order, so culling by it never changes which of several is found first.
#[derive(Clone, Debug)]
pub struct Grid {
    /// Strips to the centimetre, along each axis.
    scale: Point,
    /// One for every 64 boxes.
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Block {
    axes: [Axis; 2],
    /// The boxes that no search finds.
    hidden: u64,
}

#[derive(Clone, Copy, Debug)]
struct Axis {
    begun: [u64; STRIPS],
    unended: [u64; STRIPS],
}

impl Default for Axis {
    fn default() -> Self {
        Self { begun: [0; STRIPS], unended: [0; STRIPS] }
    }
}

/// The first and last strip of a box, along each axis.
type Strips = [[u8; 2]; 2];

impl Grid {
    /// A grid over a table whose far corner is `table`. Boxes may reach beyond it.
    pub fn new(table: Point, boxes: impl ExactSizeIterator<Item = Bounds>) -> Self {
        let blocks = vec![Block::default(); boxes.len() / 64 + 1];
        let mut grid = Self { scale: STRIPS as f64 / table, blocks };
        for (item, bounds) in boxes.enumerate() {
            let (strips, bit) = (grid.strips(&bounds), 1 << (item % 64));
            for (axis, [first, last]) in grid.blocks[item / 64].axes.iter_mut().zip(strips) {
                axis.begun[usize::from(first)] |= bit;
                axis.unended[usize::from(last)] |= bit;
            }
        }
        let gather = |all: u64, set: &mut u64| {
            *set |= all;
            *set
        };
        for axis in grid.blocks.iter_mut().flat_map(|block| &mut block.axes) {
            axis.begun.iter_mut().fold(0, gather);
            axis.unended.iter_mut().rev().fold(0, gather);
        }
        grid
    }

    /// Moves box `item`, which is now at `from`.
    #[inline]
    pub fn shift(&mut self, item: usize, from: &Bounds, to: &Bounds) {
        let (before, after, bit) = (self.strips(from), self.strips(to), 1 << (item % 64));
        let flip = |sets: &mut [u64], one: u8, other: u8| {
            sets[one.min(other).into()..one.max(other).into()]
                .iter_mut()
                .for_each(|set| *set ^= bit);
        };
        for (index, axis) in self.blocks[item / 64].axes.iter_mut().enumerate() {
            flip(&mut axis.begun, before[index][0], after[index][0]);
            flip(&mut axis.unended[1..], before[index][1], after[index][1]);
        }
    }

    #[inline]
    pub fn set_hidden(&mut self, item: usize, is_hidden: bool) {
        let hidden = &mut self.blocks[item / 64].hidden;
        *hidden = *hidden & !(1 << (item % 64)) | u64::from(is_hidden) << (item % 64);
    }

    /// Those among `items` whose boxes may meet `bounds`.
    #[inline(always)]
    pub fn near(&self, bounds: &Bounds, Range { start, end }: Range<usize>) -> Near<'_> {
        let strips = self.strips(bounds);
        let found = self.blocks[start / 64].search(strips) & u64::MAX << (start % 64);
        Near { grid: self, strips, base: start - start % 64, found, end }
    }

    #[inline(always)]
    fn strips(&self, bounds: &Bounds) -> Strips {
        // Adding 2⁵² leaves a number's nearest whole in its lowest bits, far sooner than a cast does.
        const WHOLE: f64 = (1_u64 << 52) as f64;
        let last = Point::splat((STRIPS - 1) as f64);
        let strips = |at: Point| (at * self.scale).max(Point::ZERO).min(last) + WHOLE;
        let (low, high) = (strips(bounds.low), strips(bounds.high));
        let strip = |it: f64| it.to_bits() as u8 % STRIPS as u8;
        [[strip(low.x), strip(high.x)], [strip(low.y), strip(high.y)]]
    }
}

impl Block {
    #[inline(always)]
    fn search(&self, [[west, east], [south, north]]: Strips) -> u64 {
        // They are in range already. The remainder tells the compiler so.
        let (at, [x, y]) = (|strip: u8| usize::from(strip) % STRIPS, &self.axes);
        x.begun[at(east)]
            & x.unended[at(west)]
            & y.begun[at(north)]
            & y.unended[at(south)]
            & !self.hidden
    }
}

/// The search that [`Grid::near`] begins.
#[derive(Clone, Debug)]
pub struct Near<'a> {
    grid: &'a Grid,
    strips: Strips,
    /// The number that the lowest bit of `found` stands for.
    base: usize,
    found: u64,
    end: usize,
}

impl Iterator for Near<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.found == 0 {
            self.base += 64;
            if self.base >= self.end {
                return None;
            }
            self.found = self.grid.blocks[self.base / 64].search(self.strips);
        }
        let item = self.base + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        (item < self.end).then_some(item)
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
        let mut hidden = [false; 150];
        for turn in 0..600 {
            let (item, to, wanted) = (turn % 150, any_box(), any_box());
            grid.shift(item, &std::mem::replace(&mut boxes[item], to), &to);
            grid.set_hidden(item, turn % 7 == 0);
            hidden[item] = turn % 7 == 0;
            let items = turn % 70..150 - turn % 50;
            let found: Vec<_> = grid.near(&wanted, items.clone()).collect();
            assert!(
                found.iter().all(|it| items.contains(it) && boxes[*it].meets(&wanted.grown(30.0)))
            );
            let meets = |item: &usize| boxes[*item].meets(&wanted);
            assert!(
                found.into_iter().filter(meets).eq(items.filter(|&it| !hidden[it] && meets(&it)))
            );
        }
    }
}
