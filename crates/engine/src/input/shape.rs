//! JSON Schemas, made from the declarations of keys.
//!
//! They keep to draft 7, which editors know best.

use serde_json::{Map, Value, json};

use super::{Key, Kind, Measure, Part, spellings};

/// The definition to which a [`Kind::TypeName`] refers.
pub const TYPE_NAME: &str = "type_name";

impl Part {
    /// A table of its keys.
    pub(crate) fn shape(self) -> Value {
        let mut table = table(self.keys().map(|key| (key.name, key.shape())));
        let required = self.keys().filter(|key| key.required.is_some());
        let required = Vec::from_iter(required.map(|key| key.name));
        if !required.is_empty() {
            table["required"] = required.into();
        }
        table
    }
}

impl Key {
    /// The values that it takes, and what an editor says of it.
    pub(crate) fn shape(&self) -> Value {
        let mut shape = self.kind.shape();
        shape["description"] = self.doc.into();
        shape
    }
}

impl Kind {
    /// The values that it takes, as a JSON Schema.
    pub fn shape(self) -> Value {
        match self {
            Self::Switch => json!({ "type": "boolean" }),
            Self::Whole(min, max) => json!({ "type": "integer", "minimum": min, "maximum": max }),
            Self::Number(min, max) => json!({ "type": "number", "minimum": min, "maximum": max }),
            // Its limits depend on the file's measure, so they are left to the reader.
            Self::Length(..) => json!({ "type": ["number", "string"], "pattern": "^\\s*[-+.0-9]" }),
            Self::Pair(.., least, most) => pair(Self::Length(least, most).shape()),
            Self::FireDice(most) => {
                json!({ "anyOf": [each(Self::Whole(0, most).shape()), Self::Prose.shape()] })
            }
            Self::Measure => name_like(spellings::<Measure>()),
            Self::Name => json!({ "type": "string", "minLength": 1 }),
            Self::TypeName => defined(TYPE_NAME),
            Self::Prose => json!({ "type": "string" }),
            Self::Word(_, words) => one_of(&words()),
            Self::Words(..) | Self::List(_) | Self::AnyOf(_) | Self::Tables(_) => {
                each(self.item().shape())
            }
            Self::Table(part) => defined(part().name),
            Self::Either(plain, table) => json!({ "anyOf": [plain.shape(), table.shape()] }),
            Self::ByName(kind) => {
                json!({ "type": "object", "properties": {}, "additionalProperties": kind.shape() })
            }
            Self::Custom(_, shape) | Self::Other(shape) => shape(),
            Self::Flatten(_) => unreachable!("its keys stand in its place"),
        }
    }
}

/// A whole schema. [`defined`] refers to its `definitions` and its `parts`.
pub fn file(title: &str, root: Value, mut definitions: Value, parts: &[Part]) -> Value {
    let mut file = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": title });
    root.as_object().into_iter().flatten().for_each(|(key, value)| file[key] = value.clone());
    parts.iter().for_each(|part| definitions[part.name] = part.shape());
    file["definitions"] = definitions;
    file
}

/// One of the file's definitions. It is wrapped because whatever is beside a `$ref` is ignored.
pub fn defined(name: &str) -> Value {
    json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] })
}

/// A table that may have only these keys.
pub fn table<K: Into<String>>(keys: impl IntoIterator<Item = (K, Value)>) -> Value {
    let keys: Map<_, _> = keys.into_iter().map(|(key, shape)| (key.into(), shape)).collect();
    json!({ "type": "object", "properties": keys, "additionalProperties": false })
}

/// A list, or one item without its brackets.
pub fn each(item: Value) -> Value {
    json!({ "anyOf": [{ "type": "array", "items": item }, item] })
}

pub fn pair(item: Value) -> Value {
    json!({ "type": "array", "items": item, "minItems": 2, "maxItems": 2 })
}

/// Any name, with some to offer.
pub fn name_like(offered: impl IntoIterator<Item: Into<Value>>) -> Value {
    json!({ "anyOf": [{ "enum": Value::from_iter(offered) }, Kind::Name.shape()] })
}

/// Offers `words` as they are, and accepts them in any case.
pub fn one_of(words: &[impl AsRef<str>]) -> Value {
    let words: Vec<_> = words.iter().map(AsRef::as_ref).collect();
    json!({ "anyOf": [{ "enum": words }, { "type": "string", "pattern": any_case(&words) }] })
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
