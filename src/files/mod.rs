//! The disk: finding and reading what the user names, and writing results safely.

pub(crate) mod age;
mod csv_file;
pub(crate) mod import;
mod load;
mod names;
mod output;
pub(crate) mod roster;
mod stream;

use std::path::Path;

pub(crate) use csv_file::{CsvFile, as_figure, as_text};
pub(crate) use load::{
    Contents, Field, built_ins, layers, load_any, load_field, load_record, load_scenario,
    scenario_source,
};
pub(crate) use names::Names;
pub(crate) use output::{OutputFile, WriteError, abandon_drafts};

/// The folder that holds `path`, which for a bare name is the current one.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
