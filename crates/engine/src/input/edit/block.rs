//! The entries between a pair of brackets or under one heading, and how to add or take out one.

use std::ops::Range;

use toml_edit::{Item, Value};

use super::clip::{Clip, Line};
use super::lines::{self, Splice};

/// One level of indentation, where the file shows none to follow.
const INDENT: &str = "  ";

/// The items of a list or the `key = value`s of a table, as they lie in the text.
pub(super) struct Block<'a> {
    text: &'a str,
    /// The opening bracket or the heading; empty at the top of the file.
    opening: Range<usize>,
    /// Where the closing bracket is, if it has one.
    closing: Option<usize>,
    entries: Vec<BlockEntry>,
}

struct BlockEntry {
    /// From the start of its key, if it has one, to the end of its value.
    span: Range<usize>,
    /// Where the comma after it is.
    comma: Option<usize>,
}

impl<'a> Block<'a> {
    /// The block of an array, or of a table that has braces or a heading.
    pub fn of(text: &'a str, item: &Item) -> Option<Self> {
        let values: Vec<&Value> = match item {
            Item::Value(Value::Array(items)) => items.iter().collect(),
            Item::Table(table) if table.is_implicit() => return None,
            _ => item.as_table_like()?.get_values().into_iter().map(|(_, value)| value).collect(),
        };
        let mut ends = Vec::from_iter(values.iter().filter_map(|value| Some(value.span()?.end)));
        ends.sort_unstable();
        let span = item.span()?;
        let closing = item.is_value().then(|| span.end - 1);
        let opening = if item.is_value() { span.start..span.start + 1 } else { span };

        let mut from = opening.end;
        let entries = ends.into_iter().map(|end| {
            let span = lines::next_code(text, from)..end;
            let comma = Some(lines::next_code(text, end)).filter(|&at| text[at..].starts_with(','));
            from = comma.map_or(end, |comma| comma + 1);
            BlockEntry { span, comma }
        });
        Some(Self { text, entries: entries.collect(), opening, closing })
    }

    /// The index of the last entry that ends by `at`.
    pub fn index_at(&self, at: usize) -> Option<usize> {
        self.entries.partition_point(|entry| entry.span.end <= at).checked_sub(1)
    }

    /// The comments that are about one entry alone: the lines above it, and the rest of its line.
    pub fn comments(&self, index: usize) -> [Range<usize>; 2] {
        let (text, span, end) = (self.text, &self.entries[index].span, self.end_of(index));
        let is_between = |from: usize, to: usize| text[from..to].contains('\n');
        let is_first = index == 0 || is_between(self.entries[index - 1].span.end, span.start);
        let is_last = self.entries.get(index + 1).is_none_or(|it| is_between(end, it.span.start));
        let has_above = is_last && lines::begins_line(text, span.start);
        [
            if has_above { lines::comments_above(text, span.start) } else { end..end },
            end..if is_first && self.ends_line(index) { lines::end(text, end) } else { end },
        ]
    }

    /// Takes out an entry with the comment beside it and, if asked, those above it.
    pub fn without(&self, index: usize, with_above: bool) -> Vec<Splice> {
        let (text, BlockEntry { span, comma }) = (self.text, &self.entries[index]);
        let [above, beside] = self.comments(index);
        let own = if self.is_alone(index) {
            lines::start(text, span.start)..beside.end + 1
        } else if self.ends_line(index) || comma.is_none() {
            lines::before_spaces(text, span.start)..beside.end
        } else {
            span.start..lines::past_spaces(text, beside.end)
        };
        let comma = comma.or_else(|| self.entries[index.checked_sub(1)?].comma);
        let ranges = [Some(own), comma.map(|at| at..at + 1), with_above.then_some(above)];
        ranges.into_iter().flatten().map(Splice::delete).collect()
    }

    /// Adds a `key = value` after the entry with this index, or else after the last.
    pub fn with_key(&self, code: &str, after: Option<usize>) -> Vec<Splice> {
        let text = self.text;
        match (after.or(self.entries.len().checked_sub(1)), self.closing) {
            (Some(index), Some(_)) => self.with_after(index, &[], code, "", self.is_alone(index)),
            (None, Some(closing)) => {
                let space = if closing == self.opening.end { " " } else { "" };
                vec![Splice::insert(self.opening.end, format!(" {code}{space}"))]
            }
            (None, None) if self.opening.is_empty() => vec![Splice::insert(0, format!("{code}\n"))],
            (index, None) => {
                let last = index.map_or(&self.opening, |index| &self.entries[index].span);
                let line = format!("\n{}{code}", lines::indent(text, last.start));
                vec![Splice::insert(lines::end(text, last.end), line)]
            }
        }
    }

    /// Adds an item after the one with this index, or else after the last. A table has its own line.
    pub fn with_item(&self, clip: &Clip, after: Option<usize>) -> Option<Vec<Splice>> {
        let (above, code) = clip.as_value();
        if let Some(index) = after.or(self.entries.len().checked_sub(1)) {
            self.entries.get(index)?;
            let has_line = clip.is_table() || self.is_alone(index);
            return Some(self.with_after(index, &above, &code, &clip.beside, has_line));
        }
        if !clip.is_table() {
            return Some(vec![Splice::insert(self.opening.end, code)]);
        }
        let item = self.on_new_line(self.opening.start, &above, &format!("{code},{}", clip.beside));
        Some(vec![self.insert_line(self.opening.end, item)])
    }

    fn with_after(
        &self,
        index: usize,
        above: &[&str],
        code: &str,
        beside: &str,
        has_line: bool,
    ) -> Vec<Splice> {
        let (span, end) = (&self.entries[index].span, self.end_of(index));
        if !has_line {
            return vec![Splice::insert(span.end, format!(", {code}"))];
        }
        // The new entry has a comma if the one before it had.
        let [old_comma, new_comma] = if end > span.end { ["", ","] } else { [",", ""] };
        let entry = self.on_new_line(span.start, above, &format!("{code}{new_comma}{beside}"));
        vec![Splice::insert(span.end, old_comma), self.insert_line(end, entry)]
    }

    /// The lines `above` and then `last`, indented like an entry on the line that holds `like`.
    fn on_new_line(&self, like: usize, above: &[&str], last: &str) -> String {
        let is_on_first_line = lines::start(self.text, like) <= self.opening.start;
        let deeper = if is_on_first_line { INDENT } else { "" };
        let indent = lines::indent(self.text, like);
        above.iter().chain([&last]).map(|line| format!("\n{indent}{deeper}{line}")).collect()
    }

    /// Puts `new` lines after the comment at `at`. If there is code there, it goes below them.
    fn insert_line(&self, at: usize, new: String) -> Splice {
        let (text, end) = (self.text, lines::end(self.text, at));
        if lines::next_code(text, at) > end {
            return Splice::insert(end, new);
        }
        let indent = lines::indent(text, self.opening.start);
        Splice::replace(at..lines::past_spaces(text, at), format!("{new}\n{indent}"))
    }

    /// Where an entry ends, with its comma if that is on its line.
    fn end_of(&self, index: usize) -> usize {
        let BlockEntry { span, comma } = &self.entries[index];
        let comma = comma.filter(|&at| at == lines::past_spaces(self.text, span.end));
        comma.map_or(span.end, |at| at + 1)
    }

    fn ends_line(&self, index: usize) -> bool {
        self.text[lines::past_spaces(self.text, self.end_of(index))..].starts_with(['#', '\n'])
    }

    fn is_alone(&self, index: usize) -> bool {
        lines::begins_line(self.text, self.entries[index].span.start) && self.ends_line(index)
    }

    /// Its entries and comments in order. The first line is the opening, and has no code.
    pub fn lines(&self) -> Vec<Line> {
        let mut all = vec![Line::default()];
        let add_comments = |all: &mut Vec<Line>, gap: Range<usize>| {
            for (index, line) in self.text[gap].split('\n').enumerate() {
                let Some(hash) = line.find('#') else { continue };
                match all.last_mut().filter(|_| index == 0) {
                    Some(last) => last.comment = line[lines::before_spaces(line, hash)..].into(),
                    None => all.push(Line::comment(&line[hash..])),
                }
            }
        };
        let mut from = self.opening.end;
        for BlockEntry { span, .. } in &self.entries {
            add_comments(&mut all, from..span.start);
            all.push(Line::code(&self.text[span.clone()]));
            from = span.end;
        }
        add_comments(&mut all, from..self.closing.unwrap_or_else(|| self.section().end));
        all
    }

    /// The whole lines of a block that has a heading, with the comments above and below.
    pub fn section(&self) -> Range<usize> {
        let last = self.entries.last().map_or(&self.opening, |entry| &entry.span);
        let start = lines::comments_above(self.text, self.opening.start).start;
        start..lines::comments_below(self.text, last.end).end
    }

    /// Takes out its [`Self::section`], and the blank lines above if there are more below.
    pub fn without_section(&self) -> Splice {
        let Range { mut start, end } = self.section();
        if lines::is_blank(self.text, end) {
            let lines = self.text[..start].split_inclusive('\n').rev();
            start -= lines.take_while(|line| line.trim().is_empty()).map(str::len).sum::<usize>();
        }
        Splice::delete(start..end)
    }

    /// The indentation of its heading, and of its keys.
    pub fn indents(&self) -> [&'a str; 2] {
        let first = self.entries.first().map_or(&self.opening, |entry| &entry.span);
        [&self.opening, first].map(|span| lines::indent(self.text, span.start))
    }
}
