//! What must hold of the parsers for any text at all. The fuzzer checks these too.

use super::listing::sheet::Worksheet;
use super::listing::{self, Listing, Parts, Unreadable, cell, delimited, heading, terms};

/// The laws of a table, or of a BattleScribe file.
pub fn of_text(text: &str) {
    of_listing(listing::text(text));
}

/// The laws of a workbook, whose parts each follow a line such as `== content.xml`.
pub fn of_workbook(text: &str) {
    let parts = text.split("== ").filter_map(|part| part.split_once('\n'));
    let parts: Parts = parts.map(|(name, part)| (name.to_owned(), part.to_owned())).collect();
    listing::workbook(&parts).into_iter().for_each(of_listing);
}

/// A refusal gives its cause, and all that is read has a place and a bounded length.
fn of_listing(read: Result<Listing, Unreadable>) {
    let listing = match read {
        Ok(listing) => listing,
        Err(why) => return assert!(!why.cause.is_empty() && !why.help.is_empty()),
    };
    assert!(listing.mistakes.iter().all(|it| it.place.contains("row ")));
    for entry in &listing.entries {
        assert!(entry.place.contains("row ") || entry.place.starts_with("line "));
        for field in &entry.fields {
            assert!((1..=field.column.longest() + 1).contains(&field.text.chars().count()));
        }
    }
    assert!(listing.account.text().lines().all(|line| !line.contains(char::is_control)));
}

/// The laws of a text with separators, and of each of its cells.
pub fn of_table(text: &str) {
    of_text(text);
    of_cell(text);
    let separator = delimited::separator(text).unwrap_or(',');
    let Ok(sheet) = delimited::read(text, separator) else { return };
    for row in sheet.rows.values() {
        assert!(row.cells.iter().all(|(at, it)| *at < row.fields && !it.value.text().is_empty()));
        assert!(heading::score(row).is_none_or(|score| (2..=row.cells.len()).contains(&score)));
        row.cells.values().for_each(|it| of_cell(&it.value.text()));
    }
    let again = delimited::read(&in_quotes(&sheet), ';').expect("quoted cells can be read");
    assert_eq!(again.rows, sheet.rows);
}

fn of_cell(text: &str) {
    let tidy = cell::tidy(text);
    assert!(!tidy.contains(char::is_control) && tidy.trim() == tidy);
    assert_eq!(cell::tidy(&tidy), tidy);
    assert!(cell::key(text).chars().all(char::is_alphanumeric));
    if let Some(number) = cell::whole(text) {
        assert!(!cell::is_nothing(text));
        assert_eq!(cell::whole(&number.to_string()), Some(number));
    }
    if let Ok([close @ 0..100, middle @ 0..100, long @ 0..100]) = cell::dice(text) {
        assert_eq!(cell::dice(&format!("{close}-{middle}-{long}")), Ok([close, middle, long]));
    }
    let (name, rating) = cell::rated(text);
    assert!(text.contains(name) && rating.is_none_or(|it| (0..=12).contains(&it)));
    let is_one_item = |item: &String| !item.contains(',') || item.contains(['(', '[']);
    assert!(cell::items(text).iter().flatten().all(|item| !item.is_empty() && is_one_item(item)));
    if let Some(cell::Strength::Men(_)) = cell::strength(text) {
        assert!(!cell::is_nothing(text));
    }
    // A remark in brackets never makes or unmakes a total.
    assert_eq!(terms::is_total(text), terms::is_total(&format!("{text}(total)")));
}

/// `sheet` as text, with semicolons and every cell in quotes.
fn in_quotes(sheet: &Worksheet) -> String {
    let mut lines = Vec::new();
    for (number, row) in &sheet.rows {
        let mut fields = vec![String::new(); row.fields];
        for (at, cell) in &row.cells {
            fields[*at] = format!("\"{}\"", cell.value.text().replace('"', "\"\""));
        }
        lines.resize(number - 1, String::new());
        lines.push(fields.join(";"));
    }
    lines.join("\n")
}
