//! Text with commas, semicolons, tabs or bars between its cells.
//!
//! The `csv` crate would take `a, "b, c"` for three cells, and let a stray quote swallow the rest
//! of a file without a word. Both are common in files typed by hand.

use super::sheet::{Budget, Value, Worksheet};
use super::{Unreadable, heading};

/// The separator under which the start of `text` has the best header, if it has one at all.
pub fn separator(text: &str) -> Option<char> {
    const LOOKED_AT: usize = 32 << 10;
    let end = (0..=LOOKED_AT).rfind(|&at| text.is_char_boundary(at))?;
    let declared = text.trim_start_matches('"').strip_prefix("sep=");
    let declared = declared.and_then(|rest| rest.chars().next());
    let score = |separator| {
        let mut sheet = Worksheet::default();
        // The rows before a fault are enough, and the fault will be met again.
        _ = fill(&mut sheet, &text[..end], separator);
        Some((sheet.rows.values().find_map(heading::score)?, separator))
    };
    let candidates = [':', '|', '\t', ';', ','].into_iter().chain(declared);
    candidates.filter_map(score).max_by_key(|&(score, _)| score).map(|(_, separator)| separator)
}

/// Splits `text`, whose lines end in `\n`, into cells.
pub fn read(text: &str, separator: char) -> Result<Worksheet, Unreadable> {
    let mut sheet = Worksheet::default();
    fill(&mut sheet, text, separator).map(|()| sheet)
}

fn fill(sheet: &mut Worksheet, mut text: &str, separator: char) -> Result<(), Unreadable> {
    let mut budget = Budget::default();
    let (mut number, mut column) = (1, 0);
    loop {
        let (cell, rest) = field(text, separator).ok_or_else(|| {
            let cause = format!("a quotation mark in row {number} is not closed");
            Unreadable::new(cause, "close it at the end of its cell, or take it out")
        })?;
        if !cell.is_empty() {
            sheet.put((number, column), &Value::typed(cell.trim()), &mut budget)?;
        }
        column += 1;
        let mut rest = rest.chars();
        let end = rest.next();
        if end != Some(separator) {
            if let Some(row) = sheet.rows.get_mut(&number) {
                row.fields = column;
            }
            (number, column) = (number + 1, 0);
        }
        if end.is_none() {
            return Ok(());
        }
        text = rest.as_str();
    }
}

/// The first cell of `text`, and the rest from its separator or line end on.
fn field(text: &str, separator: char) -> Option<(String, &str)> {
    let is_end = |each| each == separator || each == '\n';
    let is_padding = |each| each == ' ' && !is_end(each);
    let bare = || {
        let (cell, rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
        (cell.to_owned(), rest)
    };
    let Some(quoted) = text.trim_start_matches(is_padding).strip_prefix('"') else {
        return Some(bare());
    };
    let mut length = quoted.find('"')?;
    while let Some(after) = quoted[length..].strip_prefix("\"\"") {
        length += 2 + after.find('"')?;
    }
    let (cell, rest) = (&quoted[..length], quoted[length + 1..].trim_start_matches(is_padding));
    if rest.chars().next().is_none_or(is_end) {
        Some((cell.replace("\"\"", "\""), rest))
    } else {
        // The quotes are part of a name, as in `"Die-hards" 57th`.
        (!cell.contains(is_end)).then(bare)
    }
}
