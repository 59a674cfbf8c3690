//! A source parsed into a tree of values, each of which knows its place.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Entry, Log, Source, syntax};

/// A source and the values in it.
pub struct Document {
    pub source: Source,
    root: Node,
}

pub(super) struct Node {
    pub span: Range<usize>,
    pub value: Value,
}

pub(super) enum Value {
    Switch(bool),
    /// Whole or not: every whole number that a key takes is exact as an `f64`.
    Number(f64),
    Text(String),
    Date,
    List(Vec<Node>),
    Table(Vec<(Spanned<String>, Node)>),
}

impl Document {
    /// Parses TOML. Bad syntax leaves no document, since what it was meant to say is a guess.
    pub fn parse(source: Source, log: &Log) -> Option<Self> {
        log.reading(&source);
        let (table, errors) = DeTable::parse_recoverable(&source.text);
        if errors.is_empty() {
            let root = Node { span: 0..0, value: Value::table(table.into_inner()) };
            return Some(Self { source, root });
        }
        syntax::report(&source, errors, log);
        None
    }

    /// The table that is the whole file. What is wrong with its values goes to `log`.
    pub fn root<'a>(&'a self, log: &'a Log) -> Entry<'a> {
        Entry::root(&self.root, &self.source, log)
    }
}

impl Value {
    fn table(table: DeTable<'_>) -> Self {
        let entries = table.into_iter().map(|(key, value)| {
            (Spanned::new(key.span(), key.into_inner().into_owned()), Node::from(value))
        });
        Self::Table(entries.collect())
    }
}

impl From<Spanned<DeValue<'_>>> for Node {
    fn from(value: Spanned<DeValue<'_>>) -> Self {
        let span = value.span();
        let value = match value.into_inner() {
            DeValue::Boolean(switch) => Value::Switch(switch),
            DeValue::Integer(whole) => Value::Number(
                i128::from_str_radix(whole.as_str(), whole.radix()).map_or(f64::MAX, |n| n as f64),
            ),
            DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Datetime(_) => Value::Date,
            DeValue::Array(list) => Value::List(list.into_iter().map(Self::from).collect()),
            DeValue::Table(table) => Value::table(table),
        };
        Self { span, value }
    }
}
