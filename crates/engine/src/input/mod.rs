//! What people write: source text, its values with their places, and the problems found in it.
//!
//! It knows nothing of the game and never touches the disk.

mod document;
pub mod edit;
mod encoding;
mod entry;
mod key;
mod measure;
mod part;
mod problem;
mod setting;
pub(crate) mod shape;
mod source;
mod spelling;
mod syntax;
pub mod writing;

pub use document::Document;
pub use encoding::{Decoded, decode};
pub use entry::{Entry, MAX_NAME};
pub use key::{Key, Kind, places_apart, values_of};
pub(crate) use key::{keys, typed};
pub use measure::{Measure, Ruler};
pub use part::Part;
pub(crate) use part::PartReader;
pub use problem::{Loaded, Log, Problem, Problems, abridged};
pub(crate) use setting::Setting;
pub use source::{BuiltIn, MAX_FILE_BYTES, Origin, Source};
pub use spelling::{
    closest, counted, fold, is_same_word, joined, listed, printable, spellings, suggest,
};

/// The version of the scenario and rules files that this program reads and writes.
pub const FORMAT: i32 = 1;

keys! {
    /// The keys that say how to read a file.
    pub enum Header {
        /// The version of the format.
        format = Kind::Other(|| serde_json::json!({ "enum": [FORMAT] })),
        /// The unit of this file's bare lengths.
        measure = Kind::Measure,
    }
}

#[cfg(test)]
pub mod tests;
