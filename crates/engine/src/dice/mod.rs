//! Dice: how a roll is read, and where its faces come from.

mod reading;
mod stream;

pub use reading::{Faces, Reading, Verdict};
pub use stream::Stream;
