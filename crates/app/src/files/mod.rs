//! The disk: finding and reading what the user names, and writing results safely.

pub mod age;
mod csv_file;
pub mod import;
mod load;
mod names;
mod output;
pub mod roster;
mod stream;

use std::path::Path;

pub use csv_file::{CsvFile, as_figure, as_text};
pub use load::{
    Contents, Field, built_ins, layers, load_any, load_field, load_record, load_scenario,
    scenario_source,
};
pub use names::Names;
pub use output::{OutputFile, WriteError, abandon_drafts};

/// The folder that holds `path`, which for a bare name is the current one.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
