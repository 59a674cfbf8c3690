//! What people write: source text, its values with their places, and the problems found in it.
//!
//! It knows nothing of the game and never touches the disk.

mod document;
mod encoding;
mod entry;
mod measure;
mod problem;
pub mod shape;
mod source;
mod spelling;
mod syntax;
mod table;
pub mod writing;

pub use document::Document;
pub use encoding::{Decoded, decode};
pub use entry::{Entry, MAX_NAME};
pub use measure::Measure;
pub use measure::Ruler;
pub use problem::{Loaded, Log, abridged};
pub use problem::{Problem, Problems};
pub use source::{BuiltIn, MAX_FILE_BYTES, Origin, Source};
pub use spelling::{closest, counted, fold, is_same_word, listed, printable, spellings, suggest};
pub use table::Table;

/// The version of the scenario and rules files that this program reads and writes.
pub const FORMAT: i32 = 1;

#[cfg(test)]
pub mod tests;
