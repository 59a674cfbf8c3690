//! The files that the program writes, which `toml_edit` spells and lays out.

use serde::Serialize;
use serde_json::{Value as Json, json};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::{Key, Kind, Measure};

/// A key with its value, or nothing for one that is left out.
pub type Line = Option<(&'static str, Item)>;

impl Key {
    /// This key with `value`, in centimetres. It is left out if that is `None`.
    pub fn with(self, value: impl Serialize) -> Line {
        self.line(&json!(value), Measure::Centimetres)
    }

    /// The same, but left out if `value` is the default, which is what the reader would supply.
    pub fn unless_default<T: Serialize + Default + PartialEq>(self, value: &T) -> Line {
        if *value == T::default() { None } else { self.with(value) }
    }

    /// This key with `value`, for a file in `measure`.
    pub fn line(self, value: &Json, measure: Measure) -> Line {
        Some((self.name, self.kind.write(value, measure)?.into()))
    }

    /// A `value` of this key, whose lengths are in centimetres, for a file in `measure`.
    pub fn in_measure(self, value: &Json, measure: Measure) -> Json {
        let written = self.kind.write(value, measure).map(|it| it.to_string());
        json!(written.and_then(|text| text.parse::<toml::Value>().ok()))
    }

    /// This key with a table in braces.
    pub fn inline(self, table: Table) -> Line {
        Some((self.name, table.into_inline_table().into()))
    }

    /// This key with a table under a `[heading]`, unless it is empty.
    pub fn heading(self, table: Table) -> Line {
        (!table.is_empty()).then(|| (self.name, table.into()))
    }

    /// This key with tables, each under a `[[heading]]`, unless there are none.
    pub fn tables(self, tables: impl IntoIterator<Item = Table>) -> Line {
        let tables = ArrayOfTables::from_iter(tables);
        (!tables.is_empty()).then(|| (self.name, tables.into()))
    }
}

impl Kind {
    /// A value that is of this kind, or is one of its items, as TOML.
    fn write(self, json: &Json, measure: Measure) -> Option<Value> {
        match (self.item(), json) {
            (kind, Json::Array(items)) => {
                items.iter().map(|item| kind.write(item, measure)).collect()
            }
            (Self::Table(part), Json::Object(values)) => {
                let line = |(name, value): (&String, _)| part().key(name)?.line(value, measure);
                Some(table(values.iter().map(line)).into_inline_table().into())
            }
            (Self::Either(_, table), Json::Object(_)) => table.write(json, measure),
            (Self::ByName(kind), Json::Object(values)) => {
                let values =
                    values.iter().map(|(name, it)| Some((name.as_str(), kind.write(it, measure)?)));
                Some(values.collect::<Option<InlineTable>>()?.into())
            }
            (Self::Length(..) | Self::Pair(..), _) => value(&measure.write(json.as_f64()?)),
            _ => value(json),
        }
    }
}

/// `json` as TOML, which has no null. A whole number is written with no point.
pub fn value(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(switch) => (*switch).into(),
        Json::Number(number) => match number.as_f64()? {
            whole if whole == whole as i64 as f64 => (whole as i64).into(),
            number => number.into(),
        },
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(value).collect::<Option<Array>>()?.into(),
        Json::Object(keys) => {
            let keys = keys.iter().map(|(key, json)| Some((key.as_str(), value(json)?)));
            keys.collect::<Option<InlineTable>>()?.into()
        }
    })
}

/// A table of the keys that are not left out, in order.
pub fn table(lines: impl IntoIterator<Item = Line>) -> Table {
    lines.into_iter().flatten().collect()
}

/// The table at `path` within `root`, which is made if need be. Those on the way get no heading.
pub fn table_at<'a>(root: &'a mut Table, path: &[impl AsRef<str>]) -> &'a mut Table {
    path.iter().fold(root, |outer, name| {
        let inner = outer.entry(name.as_ref()).or_insert_with(toml_edit::table);
        let inner = inner.as_table_mut().expect("a path leads through tables");
        inner.set_implicit(true);
        inner
    })
}

/// The text of the file that is `root`.
pub fn text(root: Table) -> String {
    DocumentMut::from(root).to_string()
}

/// `name` as one part of a key, quoted only if it must be.
pub fn key(name: &str) -> String {
    toml_edit::Key::new(name).to_string()
}

/// A value from the command line as TOML, with the quotes that a shell takes off words put back.
pub(super) fn requoted(value: &str) -> String {
    let is_toml = |text: &str| toml::de::DeValue::parse(text).is_ok();
    let scalar = |it: &str| if is_toml(it) { it.to_owned() } else { Value::from(it).to_string() };
    match value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(items) if !is_toml(value) => {
            format!("[{}]", Vec::from_iter(items.split(',').map(str::trim).map(scalar)).join(", "))
        }
        _ => scalar(value),
    }
}
