//! Reading a table that has a fixed set of keys.

use super::{Entry, closest};

/// A table whose keys have been checked against those that it may have.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub entry: Entry<'a>,
    /// What it describes, such as "a unit".
    what: &'a str,
    keys: &'a [&'a str],
}

impl<'a> Entry<'a> {
    /// A table that describes `what`. Any key that is not among `keys` is logged, with `advice`.
    pub fn table(
        self,
        what: &'a str,
        keys: &'a [&'a str],
        advice: impl Fn(&str) -> String,
    ) -> Option<Table<'a>> {
        for child in self.entries()?.filter(|child| !keys.contains(&child.key)) {
            child.key_error(format!("{what} has no key `{}`", child.key), || advice(child.key));
        }
        Some(Table { entry: self, what, keys })
    }
}

impl<'a> Table<'a> {
    /// The entry of a key that may be left out.
    pub fn get(self, key: &str) -> Option<Entry<'a>> {
        self.entry.get(key)
    }

    /// The entry of a key that must be there, with a value like `example`.
    pub fn need(self, key: &str, example: &str) -> Option<Entry<'a>> {
        let found = self.get(key);
        if found.is_none() && !self.misspells(key) {
            let help = format!("add `{key} = {example}`");
            self.entry.error(format!("{} needs `{key}`", self.what), help);
        }
        found
    }

    /// The items of a list that must have at least one, each of which begins with `heading`.
    pub fn need_some(self, key: &str, heading: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        if self.items(key).next().is_none() && !self.misspells(key) {
            let help = format!("add one under the heading `{heading}`");
            self.entry.error(format!("{} needs at least one {key}", self.what), help);
        }
        self.items(key)
    }

    /// Whether a slip for `key` has been logged as an unknown key, which says all there is to say.
    fn misspells(self, key: &str) -> bool {
        let strays = self.entry.children().filter(|each| !self.keys.contains(&each.key));
        strays.take(self.keys.len()).any(|stray| closest(stray.key, self.keys) == Some(key))
    }

    /// The value of a key as `read` reads it, or `default` if it is left out.
    pub fn or<T>(
        self,
        key: &str,
        default: T,
        read: impl FnOnce(Entry<'a>) -> Option<T>,
    ) -> Option<T> {
        self.get(key).map_or(Some(default), read)
    }

    /// The items of a list that may be left out.
    pub fn items(self, key: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.get(key).into_iter().flat_map(Entry::items)
    }
}
