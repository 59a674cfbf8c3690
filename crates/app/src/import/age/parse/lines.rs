//! What both kinds of file are made of: `key = value` lines, with `//` comments.

use std::ops::Range;

/// A line that has more than a comment on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// What is before the first `=`, or everything if there is none.
    pub key: Piece<'a>,
    pub value: Option<Piece<'a>>,
}

/// A part of a text, and its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece<'a> {
    pub text: &'a str,
    start: usize,
}

/// The lines of `text`, however they end.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut rest = Some(Piece { text, start: 0 });
    let rows = std::iter::from_fn(move || {
        let all = rest?;
        let parts = all.split_once(first_ending(all.text).unwrap_or("\n"));
        rest = parts.map(|(_, after)| after);
        Some(parts.map_or(all, |(row, _)| row))
    });
    rows.zip(1..).filter_map(|(row, number)| {
        let row = row.split_once("//").map_or(row, |(before, _)| before).trim();
        let (key, value) = match row.split_once("=") {
            Some((key, value)) => (key.trim(), Some(value.trim().unquoted())),
            None => (row, None),
        };
        (!row.text.is_empty()).then_some(Line { number, key, value })
    })
}

/// How the first line of `text` ends, if it does.
pub fn first_ending(text: &str) -> Option<&'static str> {
    let rest = &text[text.find(['\r', '\n'])?..];
    ["\r\n", "\r", "\n"].into_iter().find(|ending| rest.starts_with(ending))
}

impl Line<'_> {
    /// Its value, if that is a whole number. Leading zeros mean nothing, nor does `.0`.
    pub fn whole(&self) -> Option<i32> {
        let text = self.value?.text;
        let (figure, fraction) = text.split_once('.').unwrap_or((text, "0"));
        // `1.000` may be a thousand. A word processor or a web page may have set the minus sign.
        let figure = matches!(fraction, "0" | "00").then(|| figure.replace(['−', '–'], "-"))?;
        figure.parse().ok()
    }
}

impl Piece<'_> {
    /// Its bytes in the whole text.
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    fn split_once(self, mark: &str) -> Option<(Self, Self)> {
        let (before, after) = self.text.split_once(mark)?;
        let start = self.span().end - after.len();
        Some((Self { text: before, ..self }, Self { text: after, start }))
    }

    fn unquoted(self) -> Self {
        match self.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(text) if !text.contains('"') => Self { text, start: self.start + 1 }.trim(),
            _ => self,
        }
    }

    fn trim(self) -> Self {
        // A byte-order mark, and the mark with which DOS ended a file.
        let is_blank = |it: char| it.is_whitespace() || matches!(it, '\u{feff}' | '\u{1a}');
        let rest = self.text.trim_start_matches(is_blank);
        Self { text: rest.trim_end_matches(is_blank), start: self.span().end - rest.len() }
    }
}
