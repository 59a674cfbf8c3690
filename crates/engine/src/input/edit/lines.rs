//! Lines and comments in a TOML text that ends with a newline. Places are byte offsets.

use std::ops::Range;

/// New text for a range of the old.
#[derive(Clone)]
pub(super) struct Splice {
    range: Range<usize>,
    text: String,
}

impl Splice {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.range.start <= other.range.end && other.range.start <= self.range.end
    }
}

/// `text` with the `splices` made. Deletions may overlap, and insertions at one place keep their order.
pub(super) fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| splice.range.start);
    let (mut result, mut done) = (String::new(), 0);
    for Splice { range, text: new } in splices {
        result += &text[done..range.start.max(done)];
        result += &new;
        done = done.max(range.end);
    }
    result + &text[done..]
}

/// Puts square brackets round `span`.
pub(super) fn bracketed(span: Range<usize>) -> Vec<Splice> {
    vec![Splice::insert(span.start, "["), Splice::insert(span.end, "]")]
}

/// Puts whole `lines` at the start of a line, with a blank one between them and each neighbour.
pub(super) fn paragraph(text: &str, at: usize, lines: &str) -> Splice {
    Splice::insert(at, format!("\n{lines}{}", if is_blank(text, at) { "" } else { "\n" }))
}

/// Whether the rest of the line from `at` is empty.
pub(super) fn is_blank(text: &str, at: usize) -> bool {
    text[at..end(text, at)].trim().is_empty()
}

/// Where the line that holds `at` begins.
pub(super) fn start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Where the newline of the line that holds `at` is.
pub(super) fn end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length)
}

/// The spaces that begin the line that holds `at`.
pub(super) fn indent(text: &str, at: usize) -> &str {
    let from = start(text, at);
    &text[from..past_spaces(text, from)]
}

pub(super) fn begins_line(text: &str, at: usize) -> bool {
    before_spaces(text, at) == start(text, at)
}

pub(super) fn past_spaces(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches([' ', '\t']).len()
}

pub(super) fn before_spaces(text: &str, at: usize) -> usize {
    text[..at].trim_end_matches([' ', '\t']).len()
}

/// The first byte from `at` on that is neither white space nor in a comment.
pub(super) fn next_code(text: &str, mut at: usize) -> usize {
    loop {
        at = text.len() - text[at..].trim_start().len();
        if !text[at..].starts_with('#') {
            return at;
        }
        at = end(text, at);
    }
}

/// The comment lines directly above the line that holds `at`.
pub(super) fn comments_above(text: &str, at: usize) -> Range<usize> {
    let to = start(text, at);
    let lines = text[..to].split_inclusive('\n').rev();
    to - lines.take_while(|line| is_remark(line)).map(str::len).sum::<usize>()..to
}

/// The comment lines directly below the line that holds `at`, unless they are above something else.
pub(super) fn comments_below(text: &str, at: usize) -> Range<usize> {
    let from = end(text, at) + 1;
    let lines = text[from..].split_inclusive('\n');
    let to = from + lines.take_while(|line| is_remark(line)).map(str::len).sum::<usize>();
    from..if text[past_spaces(text, to)..].starts_with('[') { from } else { to }
}

/// Whether a line is a comment on its neighbour. A ruled one, such as `# ---- Cavalry`, heads a
/// whole part of the file, and one with three quotes may be the end of a long string.
fn is_remark(line: &str) -> bool {
    let is_other = ["---", "===", "###", "***", "\"\"\"", "'''"].iter().any(|it| line.contains(it));
    line.trim_start().starts_with('#') && !is_other
}
