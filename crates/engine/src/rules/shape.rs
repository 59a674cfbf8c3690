//! The JSON Schema of a rules file, from the declarations that the reader works from.

use serde_json::{Value, json};
use strum::VariantArray;

use super::key::{DICE, Kind};
use super::schema::{AGE_NAMES, HEADER_KEYS, TABLES, TOP_KEYS, age_key};
use super::{BUILT_IN_RULES, Key, Profile, Rules, TerrainKind, house};
use crate::input::shape::{self, defined, described, each, table};

impl Rules {
    /// What an editor needs to complete and check a rules file.
    pub fn json_schema() -> Value {
        shape::file("A sabretache rules file", Self::shape(), Self::shape_definitions())
    }

    /// A rules file, or the `[rules]` of a scenario.
    pub fn shape() -> Value {
        let standard = Self::standard().to_json();
        let variables = AGE_NAMES.map(|(name, _)| {
            let key = age_key(name).expect("each variable has its key");
            (name, key.shape_beside(&standard["shock"]))
        });
        let tables = TABLES.iter().map(|&(name, keys)| {
            let variables = variables.iter().filter(|_| name == "shock").cloned();
            (name, table(shapes(keys, &standard[name]).chain(variables), &[]))
        });
        let header = HEADER_KEYS.map(|key| (key, shape::header(key).unwrap_or_else(extends)));
        let others = [
            ("terrain", terrain(&standard["terrain"])),
            ("types", types(&standard["types"])),
            ("house_rule", described(each(defined("house_rule")), "Rules of your own.")),
        ];
        let keys = header.into_iter().chain(shapes(TOP_KEYS, &standard)).chain(tables);
        table(keys.chain(others).chain(variables.clone()), &[])
    }

    /// What [`Self::shape`] refers to, in which `type_name` is the name of a troop type.
    pub fn shape_definitions() -> Value {
        let based_on = described(defined("type_name"), "The type whose figures it starts from.");
        let figures = shapes(Profile::KEYS, &Value::Null);
        json!({
            "type_name": shape::name_like(Self::standard().types.into_keys()),
            "type": table([("based_on", based_on)].into_iter().chain(figures), &[]),
            "house_rule": house::shape::rule(),
            "conditions": house::shape::conditions(),
        })
    }
}

impl Key {
    /// The values that it takes, and what it means.
    pub fn shape(&self) -> Value {
        described(self.kind.shape(), self.doc)
    }

    /// The same with its default, from the `standard` values of its table.
    fn shape_beside(&self, standard: &Value) -> Value {
        let mut shape = self.shape();
        // An editor would offer a length in centimetres to a file in inches.
        let is_length = matches!(self.kind, Kind::Length(..) | Kind::Dimensions);
        if let Some(value) = standard.get(self.name).filter(|_| !is_length) {
            shape["default"] = value.clone();
        }
        shape
    }
}

impl Kind {
    fn shape(self) -> Value {
        match self {
            Self::Switch => shape::switch(),
            Self::Whole(least, most) => shape::whole(least..=most),
            Self::Number(least, most) => {
                json!({ "type": "number", "minimum": least, "maximum": most })
            }
            Self::Length(..) => shape::length(),
            Self::Dimensions => shape::exactly(2, shape::length()),
            Self::FireDice => json!({ "anyOf": [each(DICE.shape()), { "type": "string" }] }),
            Self::Measure => shape::measure(),
            Self::Word(_, words) => shape::one_of(&words()),
            Self::Words(_, words) => each(shape::one_of(&words())),
        }
    }
}

fn shapes(keys: &'static [Key], standard: &Value) -> impl Iterator<Item = (&'static str, Value)> {
    keys.iter().map(move |key| (key.name, key.shape_beside(standard)))
}

fn extends() -> Value {
    let names = shape::name_like(BUILT_IN_RULES.iter().map(|it| it.name));
    described(each(names), "Built-in rules, or files, to lay just beneath these.")
}

fn terrain(standard: &Value) -> Value {
    let kinds = TerrainKind::VARIANTS.iter().map(|kind| {
        let name = kind.to_string();
        let keys = table(shapes(kind.keys(), &standard[&name]), &[]);
        (name, keys)
    });
    let kinds: Vec<_> = kinds.collect();
    let in_any_case = kinds.iter().map(|(name, keys)| (shape::any_case(&[name]), keys.clone()));
    let mut terrain = table(kinds.clone(), &[]);
    terrain["patternProperties"] = in_any_case.collect();
    described(terrain, "What each kind of terrain does.")
}

fn types(standard: &Value) -> Value {
    let names = standard.as_object().into_iter().flat_map(|types| types.keys());
    let mut types = table(names.map(|name| (name, defined("type"))), &[]);
    types["additionalProperties"] = defined("type");
    described(types, "Troop types, new or changed.")
}
