//! How a set of rules differs from the standard one.

use serde_json::Value;

use super::schema::{FileKeys, TopKeys};
use super::write::Section;
use super::{Layers, Rules};
use crate::input::{Key, Source};

/// A key whose value is not the standard one. Lengths are in centimetres.
pub struct Change {
    /// The name of its table, in parts.
    pub table: Vec<String>,
    pub key: &'static Key,
    pub value: Value,
    /// Null in a new troop type.
    pub standard: Value,
}

impl Rules {
    /// Each key that differs from the standard rules, except by following `scale`.
    pub fn changes(&self) -> Vec<Change> {
        let scaled = Source::setting(&format!("{}={}", TopKeys::scale.name, self.scale))
            .and_then(|scale| Self::load(&Layers::default().with(scale)));
        let scaled = scaled.expect("the standard rules are sound at any scale").value;
        self.changes_from(&Self { scale: 1.0, ..scaled })
    }

    /// Each key that differs from the rules that are taken as the `standard`.
    pub fn changes_from(&self, standard: &Self) -> Vec<Change> {
        let standard = standard.to_json();
        let changes_in = |Section { path, values }| {
            let usual = path.iter().fold(&standard, |tree, name| &tree[name]);
            let differing =
                values.into_iter().filter(move |(key, value)| usual[key.name] != *value);
            differing.map(move |(key, value)| Change {
                table: path.clone(),
                key,
                value,
                standard: usual[key.name].clone(),
            })
        };
        self.sections().into_iter().flat_map(changes_in).collect()
    }
}

impl Change {
    /// The key's full name, such as `breaking_point.radius`.
    pub fn name(&self) -> String {
        self.table.iter().map(String::as_str).chain([self.key.name]).collect::<Vec<_>>().join(".")
    }

    /// The troop type that it is a figure of, if any.
    pub fn troop_type(&self) -> Option<&str> {
        match &self.table[..] {
            [table, name] if table == FileKeys::types.name => Some(name),
            _ => None,
        }
    }
}
