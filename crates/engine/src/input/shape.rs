//! Pieces of JSON Schema, each for what the method of [`Entry`](super::Entry) of that name reads.
//!
//! They keep to draft 7, which editors know best.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::{FORMAT, spellings};

/// A whole schema, whose `definitions` are what [`defined`] refers to.
pub fn file(title: &str, root: Value, definitions: Value) -> Value {
    let mut file = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": title });
    root.as_object().into_iter().flatten().for_each(|(key, value)| file[key] = value.clone());
    file["definitions"] = definitions;
    file
}

/// One of the file's definitions. It is wrapped because whatever is beside a `$ref` is ignored.
pub fn defined(name: &str) -> Value {
    json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] })
}

/// `shape`, with what an editor says of it.
pub fn described(mut shape: Value, description: &str) -> Value {
    shape["description"] = description.into();
    shape
}

/// A table that may have only these keys, and must have those that are `required`.
pub fn table<K: Into<String>>(
    keys: impl IntoIterator<Item = (K, Value)>,
    required: &[&str],
) -> Value {
    let keys: Map<_, _> = keys.into_iter().map(|(key, shape)| (key.into(), shape)).collect();
    let mut table = json!({ "type": "object", "properties": keys, "additionalProperties": false });
    if !required.is_empty() {
        table["required"] = required.into();
    }
    table
}

/// A list, or one item without its brackets.
pub fn each(item: Value) -> Value {
    json!({ "anyOf": [{ "type": "array", "items": item }, item] })
}

/// A list of exactly `count` items.
pub fn exactly(count: usize, item: Value) -> Value {
    json!({ "type": "array", "items": item, "minItems": count, "maxItems": count })
}

pub fn switch() -> Value {
    json!({ "type": "boolean" })
}

pub fn whole(range: RangeInclusive<i32>) -> Value {
    json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() })
}

/// Its limits depend on the file's measure, so they are left to the reader.
pub fn length() -> Value {
    json!({ "type": ["number", "string"], "pattern": "^\\s*[-+.0-9]" })
}

pub fn name() -> Value {
    json!({ "type": "string", "minLength": 1 })
}

/// Any name, with some to offer.
pub fn name_like(offered: impl IntoIterator<Item: Into<Value>>) -> Value {
    json!({ "anyOf": [{ "enum": Value::from_iter(offered) }, name()] })
}

/// Offers `words` as they are, and accepts them in any case.
pub fn one_of(words: &[impl AsRef<str>]) -> Value {
    let words: Vec<_> = words.iter().map(AsRef::as_ref).collect();
    json!({ "anyOf": [{ "enum": words }, { "type": "string", "pattern": any_case(&words) }] })
}

pub fn word<T: VariantArray + Display>() -> Value {
    one_of(&spellings::<T>())
}

pub fn measure() -> Value {
    name_like(spellings::<super::Measure>())
}

/// The keys that say how to read a file, if `key` is one.
pub fn header(key: &str) -> Option<Value> {
    match key {
        "format" => Some(described(json!({ "enum": [FORMAT] }), "The version of the format.")),
        "measure" => Some(described(measure(), "The unit of this file's bare lengths.")),
        _ => None,
    }
}

/// A pattern for any of `words`, since JSON Schema has no flag to ignore case.
pub fn any_case(words: &[&str]) -> String {
    let class = |letter: char| match letter {
        '-' => "[-_ ]".to_owned(),
        _ => format!("[{}{}]", letter.to_ascii_lowercase(), letter.to_ascii_uppercase()),
    };
    let words: Vec<String> = words.iter().map(|word| word.chars().map(class).collect()).collect();
    format!("^\\s*({})\\s*$", words.join("|"))
}
