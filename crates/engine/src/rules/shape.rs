//! The JSON Schema of a rules file, from the declarations that the reader works from.

use serde_json::{Value, json};
use strum::VariantArray;

use super::ground::Ground;
use super::house::{HOUSE_RULE, MEASURE};
use super::schema::{AGE_NAMES, FileKeys, SHOCK, TopKeys, TypeKeys};
use super::{Profile, Rules, TABLES, TerrainKind};
use crate::input::shape::{self, TYPE_NAME, defined, table};
use crate::input::{Header, Key, Kind, Part};

/// The definition of a troop type.
const TYPE: &str = "type";

impl Rules {
    /// What an editor needs to complete and check a rules file.
    pub fn json_schema() -> Value {
        Self::schema_of("A sabretache rules file", Self::shape(), &[])
    }

    /// The schema of a file that holds rules, and these `parts` of its own.
    pub(crate) fn schema_of(title: &str, root: Value, parts: &[Part]) -> Value {
        let of_type = TypeKeys::KEYS.iter().chain(Profile::KEYS);
        let definitions = json!({
            TYPE_NAME: shape::name_like(Self::standard().types.into_keys()),
            TYPE: table(of_type.map(|key| (key.name, key.shape()))),
        });
        shape::file(
            title,
            root,
            definitions,
            &[&HOUSE_RULE.with_inner(), &[MEASURE][..], parts].concat(),
        )
    }

    /// A rules file, or the `[rules]` of a scenario.
    pub(crate) fn shape() -> Value {
        let standard = Self::standard().to_json();
        let variables = AGE_NAMES.map(|(name, key)| (name, shape_beside(&key, &standard[SHOCK])));
        let tables = TABLES.iter().map(|&(name, keys)| {
            let variables = variables.iter().filter(|_| name == SHOCK).cloned();
            (name, table(shapes(keys, &standard[name]).chain(variables)))
        });
        let (extends, others) = FileKeys::KEYS.split_at(1);
        let plain = |keys| shapes(keys, &Value::Null);
        let header = plain(Header::KEYS).chain(plain(extends));
        let keys = header.chain(shapes(TopKeys::KEYS, &standard)).chain(tables);
        let mut file = table(keys.chain(plain(others)).chain(variables.clone()));
        file["properties"][Header::measure.name] = Self::measure_shape();
        file
    }
}

/// The shape of `key` with its default, from the `standard` values of its table.
fn shape_beside(key: &Key, standard: &Value) -> Value {
    let mut shape = key.shape();
    // An editor would offer a length in centimetres to a file in inches.
    let is_length = matches!(key.kind, Kind::Length(..) | Kind::Pair(..));
    if let Some(value) = standard.get(key.name).filter(|_| !is_length) {
        shape["default"] = value.clone();
    }
    shape
}

fn shapes(keys: &'static [Key], standard: &Value) -> impl Iterator<Item = (&'static str, Value)> {
    keys.iter().map(move |key| (key.name, shape_beside(key, standard)))
}

pub(super) fn terrain() -> Value {
    let standard = json!(Rules::standard().terrain);
    let kinds = TerrainKind::VARIANTS.iter().map(|kind| {
        let name = kind.to_string();
        let keys = table(shapes(kind.keys(false), &standard[&name]));
        (name, keys)
    });
    let kinds: Vec<_> = kinds.collect();
    let in_any_case = kinds.iter().map(|(name, keys)| (shape::any_case(&[name]), keys.clone()));
    let mut terrain = table(kinds.clone());
    terrain["patternProperties"] = in_any_case.collect();
    terrain["additionalProperties"] = table(shapes(Ground::KEYS, &Value::Null));
    terrain
}

pub(super) fn types() -> Value {
    let mut types = table(Rules::standard().types.into_keys().map(|name| (name, defined(TYPE))));
    types["additionalProperties"] = defined(TYPE);
    types
}
