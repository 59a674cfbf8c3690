//! The disk: finding and reading what the user names, and writing results safely.

mod csv_file;
mod foreign;
mod games;
mod output;
mod stream;

pub use app::files::*;
pub use csv_file::{CsvFile, as_figure, as_text};
pub use foreign::{holds_models, is_options, is_roster, load_models, load_options, load_roster};
pub use games::GameFolder;
pub use output::{OutputFile, WriteError, abandon_drafts};
