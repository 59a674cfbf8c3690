//! One `key=value`, for the readers that must find what its key names.

use serde_json::{Value, json};

use super::edit::PathStep;
use super::{Document, Entry, Log, Problem, is_same_word};

/// A [`Source::setting`](super::Source::setting) that has been parsed.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    /// Those of its key, which were between dots.
    pub parts: &'a [String],
    pub value: Entry<'a>,
}

impl<'a> Setting<'a> {
    /// `None` if `document` is not a setting.
    pub fn of(document: &'a Document, log: &'a Log) -> Option<Self> {
        Self::at(document.root(log).with_header()?)
    }

    /// The same from the whole of its `file`.
    pub fn at(file: Entry<'a>) -> Option<Self> {
        let parts = &file.source.key[..];
        let inner = |table: Entry<'a>, part: &String| table.children().find(|it| it.key == part);
        Some(Self {
            parts,
            value: parts.iter().try_fold(file, inner).filter(|_| !parts.is_empty())?,
        })
    }

    /// Its value, with nothing checked or converted.
    pub fn as_typed(self) -> Value {
        let whole = json!(self.value.source.text.parse::<toml::Table>().unwrap_or_default());
        self.parts.iter().fold(&whole, |table, part| &table[part]).clone()
    }

    /// Logs an error about the whole of it.
    pub fn refuse<T>(self, message: impl AsRef<str>, help: impl AsRef<str>) -> Option<T> {
        let source = self.value.source;
        let line = source.text.rfind('\n').map_or(0, |end| end + 1)..source.text.len();
        self.value.log.error(|| Problem::error(message).help(help).at(source, line));
        None
    }

    /// Those of `things` whose name `parts` begin with, and the parts after it, of which there
    /// is at least one. A name may hold dots, and is matched in any case unless one is exact.
    pub fn named<'p, 'n, T>(
        parts: &'p [String],
        things: impl Iterator<Item = T>,
        name_of: impl Fn(&T) -> &'n str,
    ) -> (Vec<T>, &'p [String]) {
        let mut things = Vec::from_iter(things);
        for length in (1..parts.len()).rev() {
            let (name, rest) = (parts[..length].join("."), &parts[length..]);
            let is_exact = things.iter().any(|it| name_of(it) == name);
            let fits =
                |it: &T| name_of(it) == name || (!is_exact && is_same_word(name_of(it), &name));
            if things.iter().any(fits) {
                things.retain(fits);
                return (things, rest);
            }
        }
        (Vec::new(), &[])
    }

    /// A part of a key as a step. A number is a place in a list, from 1.
    pub fn step(part: &str) -> PathStep {
        let place = part.parse::<usize>().ok().and_then(|it| it.checked_sub(1));
        place.map_or_else(|| PathStep::Key(part.to_owned()), PathStep::Index)
    }
}
