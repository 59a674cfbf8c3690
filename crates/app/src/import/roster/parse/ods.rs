//! The sheets of an OpenDocument spreadsheet.

use std::collections::HashSet;
use std::ops::Range;

use roxmltree::Node;

use super::Unreadable;
use super::sheet::{Budget, Value, Worksheet};
use super::xml::{self, attribute, children, tag};

/// Reads the `content.xml` of a spreadsheet.
pub fn sheets(content: &str) -> Result<Vec<Worksheet>, Unreadable> {
    let document = xml::parse(content)?;
    let book = document.descendants().find(|&node| tag(node) == "spreadsheet");
    let book = book.ok_or_else(|| Unreadable::new("it is not a spreadsheet", "save it as .ods"))?;
    let hiding = document.descendants().filter(|&it| tag(it) == "table-properties" && is_off(it));
    let hiding_styles: HashSet<_> =
        hiding.filter_map(|it| attribute(it.parent()?, "name")).collect();
    let mut budget = Budget::default();
    let sheet = |table| {
        let sheet = Worksheet {
            name: attribute(table, "name").unwrap_or_default().to_owned(),
            is_hidden: attribute(table, "style-name").is_some_and(|it| hiding_styles.contains(it)),
            ..Worksheet::default()
        };
        let mut reader = Reader { sheet, row: 1, column: 0, merges: Vec::new() };
        reader.add_group(table, false, &mut budget)?;
        for (rows, columns) in reader.merges {
            reader.sheet.merge(rows, columns, &mut budget)?;
        }
        Ok(reader.sheet)
    };
    children(book, "table").map(sheet).collect()
}

struct Reader {
    sheet: Worksheet,
    /// The next row, and the next column to be described.
    row: usize,
    column: usize,
    /// The rows and columns of each merged cell.
    merges: Vec<(Range<usize>, Range<usize>)>,
}

impl Reader {
    /// Adds the rows and columns of a table or of a group. Those that are folded away are not hidden.
    fn add_group(
        &mut self,
        group: Node<'_, '_>,
        is_folded: bool,
        budget: &mut Budget,
    ) -> Result<(), Unreadable> {
        for node in group.children() {
            let is_hidden = match attribute(node, "visibility") {
                Some("collapse") => !is_folded,
                visibility => visibility == Some("filter"),
            };
            match tag(node) {
                "table-row" => {
                    let rows = next(&mut self.row, count(node, "number-rows-repeated"));
                    self.add_cells(node, &rows, budget)?;
                    if is_hidden {
                        self.sheet.hide(rows);
                    }
                }
                "table-column" => {
                    let columns = next(&mut self.column, count(node, "number-columns-repeated"));
                    self.sheet.hidden_columns.extend(is_hidden.then_some(columns));
                }
                _ => self.add_group(node, is_folded || is_off(node), budget)?,
            }
        }
        Ok(())
    }

    fn add_cells(
        &mut self,
        row: Node<'_, '_>,
        rows: &Range<usize>,
        budget: &mut Budget,
    ) -> Result<(), Unreadable> {
        let mut column = 0;
        for cell in row.children().filter(|&node| tag(node).ends_with("table-cell")) {
            let columns = next(&mut column, count(cell, "number-columns-repeated"));
            // A cell that a merge covers may still hold what was there before.
            let Some(value) = value(cell).filter(|_| tag(cell) == "table-cell") else { continue };
            let [height, width] =
                ["number-rows-spanned", "number-columns-spanned"].map(|it| count(cell, it));
            for at in rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column)))
            {
                self.sheet.put(at, &value, budget)?;
                if height > 1 || width > 1 {
                    self.merges.push((at.0..at.0 + height, at.1..at.1 + width));
                }
            }
        }
        Ok(())
    }
}

fn is_off(node: Node<'_, '_>) -> bool {
    attribute(node, "display") == Some("false")
}

/// The next `count` places from `position`, which moves on past them.
fn next(position: &mut usize, count: usize) -> Range<usize> {
    let start = *position;
    *position = start.saturating_add(count);
    start..*position
}

/// At least 1, and few enough to add to a row's number.
fn count(node: Node<'_, '_>, name: &str) -> usize {
    let count = |text: &str| text.trim().parse().unwrap_or(usize::MAX).clamp(1, 1 << 24);
    attribute(node, name).map_or(1, count)
}

/// What a cell holds, if anything.
fn value(cell: Node<'_, '_>) -> Option<Value> {
    let has = |name| attribute(cell, name).is_some();
    let shown = shown(cell);
    let is =
        |kind: &str| cell.attributes().any(|it| it.name() == "value-type" && it.value() == kind);
    let value = if is("error") {
        Value::Error(shown)
    } else if has("date-value") || has("time-value") {
        Value::Date
    } else if let Value::Error(_) = Value::typed(&shown) {
        Value::Error(shown)
    } else if let Some(digits) = attribute(cell, "value") {
        if is("percentage") { Value::percentage(digits) } else { Value::stored(digits) }
    } else if has("formula") && !has("string-value") && children(cell, "p").next().is_none() {
        Value::Uncalculated
    } else {
        Value::Text(shown)
    };
    (!value.text().is_empty()).then_some(value)
}

fn shown(cell: Node<'_, '_>) -> String {
    // Only its own paragraphs, since a comment on the cell has some too.
    let pieces = children(cell, "p").flat_map(|it| it.descendants()).map(|node| match tag(node) {
        "p" | "line-break" => "\n",
        "s" | "tab" => " ",
        _ if node.is_text() => node.text().unwrap_or_default(),
        _ => "",
    });
    pieces.collect()
}
