//! Results for a spreadsheet.

use std::io::Write;

use super::output::Draft;
use super::{OutputFile, WriteError};

/// A CSV file that is written a row at a time, and appears whole or not at all.
pub struct CsvFile(Draft);

impl CsvFile {
    /// Starts the file, which has no rows yet.
    pub fn begin(file: OutputFile) -> Result<Self, WriteError> {
        file.begin().map(Self)
    }

    /// Adds a row. A cell that begins with a user's own words must have been through [`as_text`].
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) -> Result<(), WriteError> {
        // Each row is made apart, so that the draft does all the writing and names its own errors.
        let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
        row.write_record(cells).expect("memory takes any row");
        let row = row.into_inner().expect("memory takes any row");
        self.0.write_all(&row).map_err(|error| self.0.failure(error))
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<(), WriteError> {
        self.0.finish()
    }
}

/// A name as a cell that a spreadsheet will not take for a formula or a number.
pub fn as_text(name: &str) -> String {
    if name.starts_with(char::is_alphabetic) { name.into() } else { format!("'{name}") }
}

/// A number as a cell, to six places. One that is not finite leaves the cell empty.
pub fn as_figure(number: f64) -> String {
    // Adding zero turns −0 into 0.
    if number.is_finite() {
        ((number * 1e6).round() / 1e6 + 0.0).to_string()
    } else {
        String::new()
    }
}
