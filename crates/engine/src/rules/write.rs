//! From [`Rules`] back to text and JSON.

use serde_json::{Value, json};
use strum::VariantArray;

use super::schema::{TABLES, TOP_KEYS};
use super::{HouseRule, Key, Profile, Rules, TerrainKind, Tree};
use crate::input::{FORMAT, Measure, abridged, writing};

/// One table of the rules in force.
pub struct Section {
    /// Its name in parts, such as `terrain` and `woods`; none for the keys that are in no table.
    pub path: Vec<String>,
    /// Its keys and their values, with lengths in centimetres.
    pub values: Vec<(&'static Key, Value)>,
}

impl Rules {
    /// A rules file that gives every key, in the rules' own measure, and loads to equal rules.
    pub fn to_toml(&self) -> String {
        let measure = self.display_measure;
        format!("format = {FORMAT}\nmeasure = \"{measure}\"\n{}", self.write(None, measure))
    }

    /// The tables and keys of a rules file, with lengths in centimetres.
    pub fn to_json(&self) -> Value {
        let mut tree = json!({ "format": FORMAT });
        for Section { path, values } in self.sections() {
            let table = path.iter().fold(&mut tree, |tree, name| &mut tree[name]);
            values.into_iter().for_each(|(key, value)| table[key.name] = value);
        }
        tree["house_rule"] = self.house_rules.iter().map(HouseRule::to_json).collect();
        tree
    }

    /// Every table, in the order of a rules file.
    pub fn sections(&self) -> Vec<Section> {
        let tree = Tree::serialize(self, serde_json::value::Serializer).expect("plain values");
        let section = |path: &[&str], keys: &'static [Key]| {
            let table = path.iter().fold(&tree, |tree, name| &tree[name]);
            Section {
                path: path.iter().map(ToString::to_string).collect(),
                values: keys.iter().map(|key| (key, table[key.name].clone())).collect(),
            }
        };
        let terrain = |kind: &TerrainKind| section(&["terrain", &kind.to_string()], kind.keys());
        std::iter::once(section(&[], TOP_KEYS))
            .chain(TABLES.iter().map(|(name, keys)| section(&[name], keys)))
            .chain(TerrainKind::VARIANTS.iter().map(terrain))
            .chain(self.types.keys().map(|name| section(&["types", name], Profile::KEYS)))
            .collect()
    }

    /// Every key as TOML, inside the table `parent` of a scenario or else as a file of its own,
    /// which says what each key means.
    pub fn write(&self, parent: Option<&str>, measure: Measure) -> String {
        let mut text = String::new();
        for Section { path, values } in self.sections() {
            let parts = parent.into_iter().chain(path.iter().map(String::as_str));
            let heading = parts.map(writing::key).collect::<Vec<_>>().join(".");
            text += &if heading.is_empty() { "\n".to_owned() } else { format!("\n[{heading}]\n") };
            let line =
                |(key, value): &(&Key, _)| format!("{} = {}", key.name, key.write(value, measure));
            let width = values.iter().map(|each| line(each).len()).max().unwrap_or_default();
            for each in &values {
                text += &if parent.is_none() && path.len() < 2 {
                    format!("{:width$}  # {}\n", line(each), each.0.doc)
                } else {
                    line(each) + "\n"
                };
            }
        }
        for rule in &self.house_rules {
            text += &match parent {
                Some(parent) => format!("\n[[{parent}.house_rule]]\n"),
                None => format!("\n# {}\n[[house_rule]]\n", abridged(&rule.describe(measure))),
            };
            text += &rule.to_toml(measure);
        }
        text
    }
}
