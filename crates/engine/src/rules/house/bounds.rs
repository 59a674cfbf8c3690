//! What a number or a length must be: `3`, or `{ at_least = 2, less_than = "enemy melee" }`.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::amount::FIXED;
use crate::input::{Kind, Part, keys};
use crate::rules::kinds::DISTANCE;

const NUMBERS: Kind = Kind::Table(|| Part::new("bounds", "a comparison", NumberKeys::KEYS));

/// Bounds on a number. A bare one must be met exactly.
pub(super) const NUMBER: Kind = Kind::Either(
    &Kind::Custom(
        |entry| Some(json!({ NumberKeys::exactly.name: FIXED.read(entry)? })),
        || FIXED.shape(),
    ),
    &NUMBERS,
);

/// Bounds on a count of units. A bare number is the least, but 0 means none.
pub(super) const COUNT: Kind = Kind::Either(
    &Kind::Custom(
        |entry| {
            let count = FIXED.read(entry)?;
            let key = if count == 0 { NumberKeys::exactly } else { NumberKeys::at_least };
            Some(json!({ key.name: count }))
        },
        || FIXED.shape(),
    ),
    &NUMBERS,
);

/// Bounds on a length. A bare one is the most.
pub(super) const LENGTH: Kind = Kind::Either(
    &Kind::Custom(
        |entry| Some(json!({ LengthKeys::at_most.name: DISTANCE.read(entry)? })),
        || DISTANCE.shape(),
    ),
    &Kind::Table(|| Part::new("length_bounds", "a comparison of lengths", LengthKeys::KEYS)),
);

keys! {
    enum NumberKeys {
        /// It is this number or figure.
        #[says("exactly {}")]
        exactly = FIXED,
        /// It is this or more.
        #[says("at least {}")]
        at_least = FIXED,
        /// It is more than this.
        #[says("more than {}")]
        more_than = FIXED,
        /// It is this or less.
        #[says("at most {}")]
        at_most = FIXED,
        /// It is less than this.
        #[says("less than {}")]
        less_than = FIXED,
    }
}

keys! {
    enum LengthKeys {
        /// It is this or more.
        #[says("at least {}")]
        at_least = DISTANCE,
        /// It is more than this.
        #[says("more than {}")]
        more_than = DISTANCE,
        /// It is this or less.
        #[says("at most {}")]
        at_most = DISTANCE,
        /// It is less than this.
        #[says("less than {}")]
        less_than = DISTANCE,
    }
}

/// All that are given must be met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds<T> {
    pub exactly: Option<T>,
    pub at_least: Option<T>,
    pub more_than: Option<T>,
    pub at_most: Option<T>,
    pub less_than: Option<T>,
}

impl<T> Bounds<T> {
    /// Whether they are met by a value that stands to each limit as `compare` says.
    #[inline]
    pub fn hold(&self, compare: impl Fn(&T) -> Ordering) -> bool {
        let is = |limit: &Option<T>, wanted: fn(Ordering) -> bool| {
            limit.as_ref().is_none_or(|it| wanted(compare(it)))
        };
        is(&self.exactly, Ordering::is_eq)
            && is(&self.at_least, Ordering::is_ge)
            && is(&self.more_than, Ordering::is_gt)
            && is(&self.at_most, Ordering::is_le)
            && is(&self.less_than, Ordering::is_lt)
    }

    pub fn limits(&self) -> impl Iterator<Item = &T> {
        [&self.exactly, &self.at_least, &self.more_than, &self.at_most, &self.less_than]
            .into_iter()
            .flatten()
    }

    /// The limit above, if there is one.
    pub fn most(&self) -> Option<&T> {
        self.at_most.as_ref().or(self.less_than.as_ref())
    }
}
