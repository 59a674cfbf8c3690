//! Rows of cells as a spreadsheet shows them, whatever kind of file they came from.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use super::{Unreadable, cell};

/// One table. Only cells with something in them are kept, so empty ranges cost nothing.
#[derive(Clone, Debug, Default)]
pub struct Worksheet {
    /// What its tab says; empty for a text file.
    pub name: String,
    pub is_hidden: bool,
    pub hidden_columns: Vec<Range<usize>>,
    /// By their numbers, from 1.
    pub rows: BTreeMap<usize, Row>,
}

/// A row that has something in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// By their columns, from 0.
    pub cells: BTreeMap<usize, Cell>,
    /// How many fields it had in a text file, empty ones included; 0 in a workbook.
    pub fields: usize,
    pub is_hidden: bool,
}

/// A cell, or one row's part of a merged cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub value: Value,
    /// How many columns it covers.
    pub width: usize,
    pub merge: Merge,
}

/// Whether a cell covers several rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    None,
    Begins,
    Continues,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Number(f64),
    /// A date or a time of day.
    Date,
    /// What a formula gave in place of a result, such as `#REF!`.
    Error(String),
    /// A formula that was saved without its result.
    Uncalculated,
}

const MAX_ROWS: usize = 20_000;
const MAX_COLUMNS: usize = 1000;
const MAX_CELLS: usize = 200_000;
const MAX_BYTES: usize = 16 << 20;

/// What one file has used of the limits, which count repeats, merges and shared text.
#[derive(Default)]
pub struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    /// Counts one more cell, which holds `text`.
    pub fn spend(&mut self, text: &str) -> Result<(), Unreadable> {
        self.cells += usize::from(!text.trim().is_empty());
        self.bytes += text.len();
        if self.cells > MAX_CELLS {
            return Err(Unreadable::past(MAX_CELLS, "filled cells"));
        } else if self.bytes > MAX_BYTES {
            return Err(Unreadable::past(MAX_BYTES >> 20, "MiB of text"));
        }
        Ok(())
    }
}

impl Value {
    /// Some text, or the error that it spells in a sheet that was saved as text.
    pub fn typed(text: &str) -> Self {
        if cell::is_error(text.trim()) { Self::Error(text.into()) } else { Self::Text(text.into()) }
    }

    /// The number that a workbook stores as `digits`, to the 15 figures that it works to.
    pub fn stored(digits: &str) -> Self {
        let number = digits.trim().parse::<f64>().ok().filter(|it| it.is_finite());
        let rounded = number.and_then(|it| format!("{it:.14e}").parse().ok());
        rounded.map_or_else(|| Self::typed(digits), Self::Number)
    }

    /// The same for a cell that shows its number as a percentage.
    pub fn percentage(digits: &str) -> Self {
        match Self::stored(digits) {
            Self::Number(share) => {
                Self::Text(format!("{}%", Self::stored(&(share * 100.0).to_string()).text()))
            }
            other => other,
        }
    }

    /// Whether it is text or a number.
    pub fn is_sound(&self) -> bool {
        matches!(self, Self::Text(_) | Self::Number(_))
    }

    /// The text that stands for it.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) | Self::Error(text) => text.trim().into(),
            Self::Number(number) => number.to_string().into(),
            Self::Date => "a date".into(),
            Self::Uncalculated => "a formula".into(),
        }
    }
}

impl Worksheet {
    /// Puts `value` in a cell, unless it is blank.
    pub fn put(
        &mut self,
        (row, column): (usize, usize),
        value: &Value,
        budget: &mut Budget,
    ) -> Result<(), Unreadable> {
        let shown = value.text();
        budget.spend(if let Value::Text(padded) = value { padded } else { &shown })?;
        if shown.is_empty() {
            return Ok(());
        } else if row > MAX_ROWS {
            return Err(Unreadable::past(MAX_ROWS, "rows"));
        } else if column >= MAX_COLUMNS {
            return Err(Unreadable::past(MAX_COLUMNS, "columns"));
        }
        let cell = Cell { value: value.clone(), width: 1, merge: Merge::None };
        self.rows.entry(row).or_default().cells.insert(column, cell);
        Ok(())
    }

    /// Makes one cell of a range that is already filled. It shows what its first cell holds.
    pub fn merge(
        &mut self,
        rows: Range<usize>,
        columns: Range<usize>,
        budget: &mut Budget,
    ) -> Result<(), Unreadable> {
        if rows.is_empty() || columns.is_empty() {
            return Ok(());
        }
        let first = self.rows.get(&rows.start).and_then(|row| row.cells.get(&columns.start));
        let value = first.map(|cell| cell.value.clone());
        for (&number, row) in self.rows.range_mut(rows.clone()) {
            budget.spend(&value.as_ref().map_or("-".into(), Value::text))?;
            let covered: Vec<_> = row.cells.range(columns.clone()).map(|(&at, _)| at).collect();
            covered.iter().for_each(|at| _ = row.cells.remove(at));
            let merge = match rows.len() {
                1 => Merge::None,
                _ if number == rows.start => Merge::Begins,
                _ => Merge::Continues,
            };
            let cell = value.clone().map(|value| Cell { value, width: columns.len(), merge });
            row.cells.extend(cell.map(|cell| (columns.start, cell)));
        }
        Ok(())
    }

    /// Hides those of `rows` that are already filled.
    pub fn hide(&mut self, rows: Range<usize>) {
        self.rows.range_mut(rows).for_each(|(_, row)| row.is_hidden = true);
    }
}

impl Row {
    /// Its cells, but for those that are merged with the row above.
    pub fn own(&self) -> impl Iterator<Item = (usize, &Cell)> {
        let cells = self.cells.iter().map(|(&at, cell)| (at, cell));
        cells.filter(|(_, cell)| cell.merge != Merge::Continues)
    }

    /// The text of its one cell, if it has no other.
    pub fn lone(&self) -> Option<Cow<'_, str>> {
        let mut cells = self.own();
        let (_, first) = cells.next()?;
        cells.next().is_none().then(|| first.value.text())
    }
}

/// What a spreadsheet calls the column at `index`: A to Z, then AA.
pub fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}
