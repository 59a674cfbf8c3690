//! A study's tables, for a CSV file or for a program.

use super::Result;
use crate::disk::{CsvFile, as_figure, as_text};
use lab::study::Metric;

/// One value in a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// There is none.
    Empty,
    /// Yes or no.
    Flag(bool),
    /// A number in a column of whole ones.
    Whole(i128),
    /// Any other number.
    Figure(f64),
    /// A name or a word.
    Text(Box<str>),
}

impl Cell {
    /// What `metric` came to in one battle.
    pub(super) fn measured(metric: Metric, value: f64) -> Self {
        if metric.is_whole() { Self::Whole(value as i128) } else { Self::Figure(value) }
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Whole(count.into())
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// Where a table goes, a row at a time.
pub(super) trait Rows: Send {
    /// This comes first, and once.
    fn head(&mut self, names: Vec<String>) -> Result;

    fn add(&mut self, cells: Vec<Cell>) -> Result;
}

impl Rows for CsvFile {
    fn head(&mut self, names: Vec<String>) -> Result {
        Ok(self.row(names.iter().map(|name| as_text(name)))?)
    }

    fn add(&mut self, cells: Vec<Cell>) -> Result {
        Ok(self.row(cells.into_iter().map(|cell| match cell {
            Cell::Empty => String::new(),
            Cell::Flag(flag) => u8::from(flag).to_string(),
            Cell::Whole(number) => number.to_string(),
            Cell::Figure(number) => as_figure(number),
            Cell::Text(text) => as_text(&text),
        }))?)
    }
}

/// A table in memory: each column, with its name.
pub type Columns = Vec<(String, Vec<Cell>)>;

impl Rows for Columns {
    fn head(&mut self, names: Vec<String>) -> Result {
        self.extend(names.into_iter().map(|name| (name, Vec::new())));
        Ok(())
    }

    fn add(&mut self, cells: Vec<Cell>) -> Result {
        self.iter_mut().zip(cells).for_each(|((_, column), cell)| column.push(cell));
        Ok(())
    }
}
