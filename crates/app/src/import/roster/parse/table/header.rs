//! The header of a table, and the cells of each row under their headings.

use std::collections::{BTreeMap, BTreeSet};

use super::super::account::quoted;
use super::super::entry::{ListingEntry, ListingValue};
use super::super::heading::{self, Column};
use super::super::sheet::{Cell, Merge, Row, Value, Worksheet, letters};
use super::super::{Listing, Mistake, cell, terms};
use super::Numbered;

pub struct Header {
    /// Each heading by its position, with its column if that is read.
    headings: BTreeMap<usize, (String, Option<Column>)>,
    fields: usize,
}

/// The `top` row of a header with the subheadings of any second row, and the rows beneath both.
pub fn with_second_row<'a, 'b>(top: &Row, rest: &'a [Numbered<'b>]) -> (Row, &'a [Numbered<'b>]) {
    let mut both = top.clone();
    let Some(((_, second), beneath)) = rest.split_first() else { return (both, rest) };
    let column_of = |cell: &Cell| heading::meaning(&cell.value.text()).map(|it| it.0);
    let is_subheading = |(at, cell): (usize, &Cell)| {
        let above = top.cells.get(&at).and_then(column_of);
        !cell.value.text().contains(|it: char| it.is_ascii_digit()) && column_of(cell).is_some()
            || above.is_none_or(|it| it > Column::Commander) && matches!(cell.value, Value::Text(_))
    };
    let is_figure = |(_, cell): (usize, &Cell)| column_of(cell).is_some_and(|it| it >= Column::Men);
    if !second.own().all(is_subheading) || !second.own().any(is_figure) {
        return (both, rest);
    }
    both.cells.extend(second.own().map(|(at, cell)| (at, cell.clone())));
    (both, beneath)
}

impl Header {
    /// The header in `row` of `sheet`, which has the rows of `body` beneath it.
    pub fn new(
        row: &Row,
        place: &str,
        body: &[Numbered<'_>],
        sheet: &Worksheet,
        listing: &mut Listing,
    ) -> Self {
        let is_hidden = |at: &usize| sheet.hidden_columns.iter().any(|it| it.contains(at));
        // Of two headings for one column, the one with the lower rank is read.
        let meanings = row.cells.iter().filter_map(|(at, cell)| {
            let (column, rank) = heading::meaning(&cell.value.text())?;
            Some((*at, (column, is_hidden(at), rank)))
        });
        let meanings: BTreeMap<_, _> = meanings.collect();
        let ranked: BTreeSet<_> = meanings.values().copied().collect();
        let (mut headings, mut taken) = (BTreeMap::new(), BTreeSet::new());
        for (&at, cell) in &row.cells {
            let text = ListingValue::new(Column::Name, "", &cell.value.text()).text;
            let meaning = meanings.get(&at).filter(|&meaning| {
                let best = ranked.iter().find(|it| it.0 == meaning.0);
                meaning.0 == Column::Special || best == Some(meaning)
            });
            match meaning {
                None => listing.account.unused.add(format!("the column {}", quoted(&text))),
                Some(&(column, ..)) if column != Column::Special && !taken.insert(column) => {
                    let message = format!("two columns are headed {}", quoted(&text));
                    let help = "rename or remove one of them";
                    listing.mistakes.push(Mistake::new(place, message, help));
                }
                Some((_, true, _)) => {
                    listing
                        .account
                        .assumed
                        .add(format!("the hidden column {} counts", quoted(&text)));
                }
                Some(_) => {}
            }
            let column = meaning.map(|it| it.0);
            let width =
                if column == Some(Column::Special) { cell.width.min(MOST_LISTS) } else { 1 };
            headings.extend((at..at + width).map(|at| (at, (text.clone(), column))));
        }
        let mut header = Self { headings, fields: row.fields };
        header.settle_names(listing);
        header.settle_formation(body, listing);
        header
    }

    /// Makes a regiment or a battalion the unit's name, where there is no other.
    fn settle_names(&mut self, listing: &mut Listing) {
        let is_named = self.has(Column::Name);
        let has_both = self.has(Column::Regiment) && self.has(Column::Battalion);
        for (text, column) in self.headings.values_mut() {
            match column {
                Some(Column::Regiment | Column::Battalion) if is_named => {
                    listing.account.unused.add(format!("the column {}", quoted(text)));
                    *column = None;
                }
                Some(Column::Regiment | Column::Battalion) if !has_both => {
                    *column = Some(Column::Name);
                }
                _ => {}
            }
        }
    }

    /// In an order of battle a formation is a command, and not a way of standing.
    fn settle_formation(&mut self, body: &[Numbered<'_>], listing: &mut Listing) {
        let [has_brigades, has_divisions] =
            [Column::Brigade, Column::Division].map(|it| self.has(it));
        let found = self.headings.iter_mut().find(|(_, it)| it.1 == Some(Column::Formation));
        let Some((at, (text, column))) = found else { return };
        let units = body.iter().filter(|(_, row)| row.lone().is_none());
        let cells = units.filter_map(|(_, row)| row.cells.get(at)).map(|it| it.value.text());
        let cells: Vec<_> = cells.filter(|it| !cell::is_nothing(it)).collect();
        let is_most =
            |is_so: fn(&str) -> bool| 2 * cells.iter().filter(|it| is_so(it)).count() > cells.len();
        let level = if !has_brigades && is_most(|it| terms::drill(it).is_none()) {
            Column::Brigade
        } else if !has_divisions && is_most(|it| terms::level(it).is_some()) {
            Column::Division
        } else {
            return;
        };
        let noun = level.noun().to_lowercase();
        listing.account.assumed.add(format!("the column {} names {noun}s", quoted(text)));
        *column = Some(level);
    }

    pub fn has(&self, column: Column) -> bool {
        self.headings.values().any(|it| it.1 == Some(column))
    }

    /// What is read at `position`, if anything.
    pub fn column(&self, position: usize) -> Option<Column> {
        self.heading(position)?.1
    }

    /// Whether all that `row` says is in later columns that are not read, such as one of notes.
    pub fn is_aside(&self, row: &Row) -> bool {
        let first = self.headings.iter().find(|(_, it)| it.1.is_some()).map_or(0, |(&at, _)| at);
        row.own().all(|(at, _)| at > first && self.column(at).is_none())
    }

    /// Whether `row` is the lower part of a unit's, whose name is merged over both.
    pub fn only_adds_abilities(&self, row: &Row) -> bool {
        let is_name = |at: usize| self.column(at).is_some_and(Column::is_name);
        row.cells.iter().any(|(&at, cell)| is_name(at) && cell.merge == Merge::Continues)
            && row.own().all(|(at, _)| self.column(at).is_none_or(|it| it == Column::Special))
    }

    /// Fills `entry` from a row, unless its cells have slipped out from under their headings.
    pub fn entry(
        &self,
        (number, row): Numbered<'_>,
        mut entry: ListingEntry,
        above: &ListingEntry,
        listing: &mut Listing,
    ) -> Option<ListingEntry> {
        if self.has_slipped(row) {
            let message = format!("it has {} cells, and the header {}", row.fields, self.fields);
            let help = "put quotes round a cell that has the separator in it, as in \"1,200\"";
            listing.mistakes.push(Mistake::new(&entry.place, message, help));
            return None;
        }
        for (&position, cell) in &row.cells {
            if self.heading(position).is_none() {
                let remark = format!("column {}, which has no heading", letters(position));
                listing.account.unused.add_at(&entry.place, remark);
            }
            for (heading, column) in self.headings_over(position, cell, row) {
                let text = cell.value.text();
                let ditto = above.written(column).filter(|_| cell::is_ditto(&text));
                entry.fields.push(ditto.cloned().unwrap_or_else(|| ListingValue {
                    value: (!matches!(cell.value, Value::Text(_))).then(|| cell.value.clone()),
                    address: Some(format!("{}{number}", letters(position))),
                    is_merged: cell.merge != Merge::None,
                    ..ListingValue::new(column, heading, &text)
                }));
            }
        }
        name_battalion(&mut entry, above);
        Some(entry)
    }

    /// The columns that `cell` gives a value. Merged across a unit's row, it may give a name or
    /// figures to others than its first.
    fn headings_over(&self, position: usize, cell: &Cell, row: &Row) -> Vec<(&str, Column)> {
        let first = self.column(position);
        let is_figure = |column: Column| (Column::Melee..Column::Special).contains(&column);
        let is_reached = |column: Column| {
            row.lone().is_none()
                && (column == Column::Name || is_figure(column) && first.is_some_and(is_figure))
        };
        let others = self.headings.range(position + 1..position + cell.width.max(1));
        let others = others.map(|(_, it)| it).filter(|it| it.1.is_some_and(is_reached));
        let all = self.heading(position).into_iter().chain(others);
        all.filter_map(|(text, column)| Some((text.as_str(), (*column)?))).collect()
    }

    /// In a text file a list of abilities may run on past the last heading, without quotes.
    fn heading(&self, position: usize) -> Option<&(String, Option<Column>)> {
        let (&last, heading) = self.headings.last_key_value()?;
        let runs_on = position > last && self.fields > 0 && heading.1 == Some(Column::Special);
        self.headings.get(&position).or(runs_on.then_some(heading))
    }

    /// Whether a cell of a text file seems to have been split at a separator that was part of it.
    fn has_slipped(&self, row: &Row) -> bool {
        let is_stray = |&at: &usize| at >= self.fields && self.heading(at).is_none();
        let is_split_number = |(&at, cell): (&usize, &Cell)| {
            let Some(next) = row.cells.get(&(at + 1)) else { return false };
            let (thousands, rest) = (cell.value.text(), next.value.text());
            self.column(at) == Some(Column::Men)
                && (thousands.len() < 3 && rest.len() == 3)
                && cell::whole(&format!("{thousands},{rest}")).is_some()
        };
        row.fields > self.fields
            && (row.cells.keys().any(is_stray) || row.cells.iter().any(is_split_number))
    }
}

/// The most columns of abilities under one merged heading.
const MOST_LISTS: usize = 20;

/// Names a unit by its regiment and battalion. A battalion's blank regiment is the one above.
fn name_battalion(entry: &mut ListingEntry, above: &ListingEntry) {
    let battalion = entry.get(Column::Battalion).cloned();
    if battalion.is_some() && entry.written(Column::Regiment).is_none() {
        entry.fields.extend(above.written(Column::Regiment).cloned());
    }
    let parts: Vec<_> = entry.get(Column::Regiment).cloned().into_iter().chain(battalion).collect();
    if let Some(first) = parts.first() {
        let name = parts.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" / ");
        entry.add(Column::Name, &first.heading, &name);
    }
}
