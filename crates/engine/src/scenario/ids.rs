//! Small handles on the things in a scenario, so that rule code never touches a name.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$meta:meta])* $name:ident),*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(feature = "ts", derive(ts_rs::TS))]
        pub struct $name(pub u16);

        impl $name {
            /// Its place in the scenario's list.
            #[inline]
            pub fn index(self) -> usize {
                self.0.into()
            }
        }
    )*};
}

ids! {
    UnitId,
    BrigadeId,
    /// A general or a brigade's commander.
    CommanderId
}

/// One of the two sides, by its place in the scenario's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum SideId {
    /// The side that is listed first.
    A,
    /// The side that is listed second.
    B,
}

impl SideId {
    /// Both, in the order of the file.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    #[inline]
    pub fn enemy(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PerSide<T>(pub [T; 2]);

impl<T> PerSide<T> {
    /// The values that `value` gives for the two sides.
    pub fn from_fn(value: impl FnMut(SideId) -> T) -> Self {
        Self(SideId::BOTH.map(value))
    }
}

impl<T> Index<SideId> for PerSide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: SideId) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<SideId> for PerSide<T> {
    #[inline]
    fn index_mut(&mut self, side: SideId) -> &mut T {
        &mut self.0[side as usize]
    }
}
