//! A list that knows which of its items have been written to.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, Index, IndexMut};
use std::slice::SliceIndex;

/// A list whose changes can be found without comparing every item with a copy.
///
/// It is read as a slice, and every way to write to it is noted. Two lists are equal if their items
/// are, whatever their histories.
#[derive(Clone, Debug)]
pub(crate) struct Tracked<T> {
    items: Vec<T>,
    /// When each item was last written to.
    written: Vec<Revision>,
    now: Revision,
}

/// A moment in the life of one [`Tracked`] list and its clones. The default is before any write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Revision(u32);

impl<T> Tracked<T> {
    pub fn revision(&self) -> Revision {
        self.now
    }

    /// The place of each item that may have changed after `then`, in order.
    pub fn written_since(&self, then: Revision) -> impl Iterator<Item = usize> {
        // The test of a whole block has no branch, so the compiler makes it a few instructions.
        const BLOCK: usize = 32;
        let written = if self.now == then { &[] } else { &self.written[..] };
        let blocks = written.chunks(BLOCK).enumerate();
        blocks
            .filter(move |(_, block)| block.iter().fold(false, |any, it| any | (it.0 > then.0)))
            .flat_map(|(index, block)| (index * BLOCK..).zip(block))
            .filter_map(move |(index, &written)| (written > then).then_some(index))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.now.0 += 1;
        self.written.fill(self.now);
        self.items.iter_mut()
    }
}

impl<T> Default for Tracked<T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<T> FromIterator<T> for Tracked<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let (items, now) = (Vec::from_iter(items), Revision::default());
        Self { written: vec![now; items.len()], items, now }
    }
}

impl<T> Deref for Tracked<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T, I: SliceIndex<[T]>> Index<I> for Tracked<T> {
    type Output = I::Output;

    #[inline]
    fn index(&self, index: I) -> &I::Output {
        &self.items[index]
    }
}

impl<T> IndexMut<usize> for Tracked<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.now.0 += 1;
        self.written[index] = self.now;
        &mut self.items[index]
    }
}

impl<T: PartialEq> PartialEq for Tracked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl<T: Eq> Eq for Tracked<T> {}

impl<T: Hash> Hash for Tracked<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.items.hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_the_items_that_were_written_to_since_each_revision() {
        let mut list: Tracked<u8> = (0..100).collect();
        let since = |list: &Tracked<u8>, then| list.written_since(then).collect::<Vec<_>>();
        list[70] = 0;
        let middle = list.revision();
        (list[99], list[31], list[32]) = (99, 31, 32);
        assert_eq!(since(&list, Revision::default()), [31, 32, 70, 99]);
        assert_eq!(since(&list, middle), [31, 32, 99]);

        let last = list.revision();
        assert_eq!(since(&list, last), [0; 0]);
        list.iter_mut().zip(0..).for_each(|(item, value)| *item = value);
        assert_eq!(since(&list, last).len(), 100);
        assert_eq!(list, (0..100).collect());
    }
}
