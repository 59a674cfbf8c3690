//! What people write: source text, its values with their places, and the problems found in it.
//!
//! It knows nothing of the game and never touches the disk.

mod document;
mod encoding;
mod entry;
mod measure;
mod problem;
pub(crate) mod shape;
mod source;
mod spelling;
mod syntax;
mod table;
pub(crate) mod writing;

pub(crate) use document::Document;
pub(crate) use encoding::{Decoded, decode};
pub(crate) use entry::{Entry, MAX_NAME};
pub use measure::Measure;
pub(crate) use measure::Ruler;
pub(crate) use problem::{Loaded, Log, abridged};
pub use problem::{Problem, Problems};
pub(crate) use source::{BuiltIn, MAX_FILE_BYTES, Origin, Source};
pub(crate) use spelling::{
    closest, counted, fold, is_same_word, listed, printable, spellings, suggest,
};
pub(crate) use table::Table;

/// The version of the scenario and rules files that this program reads and writes.
pub(crate) const FORMAT: i32 = 1;

#[cfg(test)]
pub(crate) mod tests;
