//! Values that are worked out from their owner when first needed, and then kept.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// Such a value. It is no part of its owner's identity, and a clone begins without it, so a clone
/// may be changed before it is used.
pub struct Cache<T>(OnceLock<T>);

impl<T> Cache<T> {
    #[inline]
    pub fn get(&self, make: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(make)
    }
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Clone for Cache<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> PartialEq for Cache<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Cache<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Cache")
    }
}

/// What a value becomes under each series of numbered changes that has been asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Variants<T>(Cache<Box<[Variant<T>]>>);

/// A value after one change, and its own variants.
type Variant<T> = OnceLock<Box<(T, Variants<T>)>>;

impl<T> Default for Variants<T> {
    fn default() -> Self {
        Self(Cache::default())
    }
}

impl<T> Variants<T> {
    /// `base` after `changes`, whose numbers are under `count`. `change` makes one of them.
    #[inline(always)]
    pub fn get<'a>(
        &'a self,
        base: &'a T,
        count: usize,
        changes: impl IntoIterator<Item = u16>,
        change: impl Fn(&T, u16) -> T,
    ) -> &'a T {
        let step = |(value, variants): (&'a T, &'a Self), number: u16| {
            let all = variants.0.get(|| (0..count).map(|_| OnceLock::new()).collect());
            let (changed, variants) = &**all[usize::from(number)]
                .get_or_init(|| (change(value, number), Self::default()).into());
            (changed, variants)
        };
        changes.into_iter().fold((base, self), step).0
    }
}

/// Small results that are slow to work out, by key, for any number of threads and with no lock.
///
/// Its size is fixed, so it may forget a result. It never gives another key's.
pub struct Memo {
    /// Each slot that is in use has its top bit set, then the rest of its key, and then its value.
    sets: Box<[[AtomicU64; 4]]>,
}

impl Memo {
    pub const KEY_BITS: u32 = 56;
    pub const VALUE_BITS: u32 = 22;
    /// The bits of a key that a slot has room for. The rest follow from which set it is in.
    const CHECK_BITS: u32 = 63 - Self::VALUE_BITS;

    /// One that holds about so many `results`, and takes from 1 to 16 MB.
    pub fn with_room_for(results: usize) -> Self {
        let fewest = 1 << (Self::KEY_BITS - Self::CHECK_BITS);
        let sets = (results / 4).clamp(fewest, 16 * fewest).next_power_of_two();
        Self { sets: (0..sets).map(|_| Default::default()).collect() }
    }

    /// What `make` gives, which must always be the same for one `key`.
    #[inline(always)]
    pub fn get(&self, key: u64, make: impl FnOnce() -> u32) -> u32 {
        // Multiplying by an odd number mixes the keys, and leaves no two alike.
        let mixed = (key << (64 - Self::KEY_BITS)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let set = &self.sets[(mixed >> (64 - self.sets.len().trailing_zeros())) as usize];
        let check =
            1 << Self::CHECK_BITS | mixed >> (64 - Self::KEY_BITS) & ((1 << Self::CHECK_BITS) - 1);
        let mut slots = set.iter().map(|slot| slot.load(Ordering::Relaxed));
        match slots.find(|slot| slot >> Self::VALUE_BITS == check) {
            Some(slot) => slot as u32 & ((1 << Self::VALUE_BITS) - 1),
            None => Self::insert(set, check, make),
        }
    }

    #[cold]
    #[inline(never)]
    fn insert(set: &[AtomicU64; 4], check: u64, make: impl FnOnce() -> u32) -> u32 {
        let value = make();
        assert!(value >> Self::VALUE_BITS == 0, "the value is too large");
        // It goes first and the oldest drops out, so two that are in use cannot keep ousting each other.
        let newest = check << Self::VALUE_BITS | u64::from(value);
        set.iter().fold(newest, |entry, slot| slot.swap(entry, Ordering::Relaxed));
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memo_that_is_overfull_forgets_but_is_never_wrong() {
        let memo = Memo::with_room_for(0);
        let keys = (0..Memo::KEY_BITS - 12).flat_map(|shift| (0..4096).map(move |it| it << shift));
        let value = |key: u64| (key % 4_000_037) as u32;
        let mut remembered = 0;
        for key in keys.clone().chain(keys) {
            remembered += 1;
            let make = || {
                remembered -= 1;
                value(key)
            };
            assert_eq!(memo.get(key, make), value(key));
        }
        assert!(remembered > 100_000, "{remembered}");
    }
}
