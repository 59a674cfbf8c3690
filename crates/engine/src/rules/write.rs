//! From [`Rules`] back to text and JSON.

use serde_json::{Value, json};
use toml_edit::Table;

use super::house::MEASURES;
use super::schema::{FileKeys, TopKeys};
use super::{Change, HouseRule, Profile, Rules, TABLES};
use crate::input::writing::{self, table_at};
use crate::input::{FORMAT, Header, Key, Measure, abridged};

/// One table of the rules in force.
pub struct Section {
    /// Its name in parts, such as `terrain` and `woods`; none for the keys that are in no table.
    pub path: Vec<String>,
    /// Its keys and their values, with lengths in centimetres.
    pub values: Vec<(&'static Key, Value)>,
}

impl Rules {
    /// A rules file that gives every key and its meaning, in the rules' own measure, and loads to
    /// equal rules.
    pub fn to_toml(&self) -> String {
        // A file that has `[[measure]]` cannot name its unit.
        let measure = self.measures.is_empty().then_some(self.display_measure);
        let header = writing::table([Header::format.with(FORMAT), Header::measure.with(measure)]);
        format!("{header}\n{}", writing::text(self.write(measure.unwrap_or_default(), true)))
    }

    /// Every key, in centimetres, to be written in a scenario.
    pub(crate) fn to_table(&self) -> Table {
        self.write(Measure::Centimetres, false)
    }

    /// Adds all that is not standard to `table`, in centimetres.
    pub fn write_changes(&self, table: &mut Table) {
        for Change { table: path, key, value, .. } in self.changes() {
            table_at(table, &path).extend(key.with(value));
        }
        for (key, rules) in self.lists() {
            table.extend(key.tables(rules.iter().map(|it| it.to_table(Measure::Centimetres))));
        }
    }

    /// The tables and keys of a rules file, with lengths in centimetres.
    pub fn to_json(&self) -> Value {
        let mut tree = json!({ Header::format.name: FORMAT });
        for Section { path, values } in self.sections() {
            let table = path.iter().fold(&mut tree, |tree, name| &mut tree[name]);
            values.into_iter().for_each(|(key, value)| table[key.name] = value);
        }
        for (key, rules) in self.lists() {
            tree[key.name] = rules.iter().map(HouseRule::to_json).collect();
        }
        tree
    }

    /// The house rules and any measures, each under its key.
    fn lists(&self) -> impl Iterator<Item = (Key, &[HouseRule])> {
        let measures = (!self.measures.is_empty()).then_some((MEASURES, &self.measures[..]));
        [(FileKeys::house_rule, &self.house_rules[..])].into_iter().chain(measures)
    }

    /// Every table, in the order of a rules file.
    pub fn sections(&self) -> Vec<Section> {
        let tree = json!(self);
        let section = |path: &[&str], keys: &'static [Key]| {
            let table = path.iter().fold(&tree, |tree, name| &tree[name]);
            Section {
                path: path.iter().map(ToString::to_string).collect(),
                values: keys.iter().map(|key| (key, table[key.name].clone())).collect(),
            }
        };
        let terrain =
            |id| section(&[FileKeys::terrain.name, self.terrain.name(id)], self.terrain.keys(id));
        std::iter::once(section(&[], TopKeys::KEYS))
            .chain(TABLES.iter().map(|(name, keys)| section(&[name], keys)))
            .chain(self.terrain.ids().map(terrain))
            .chain(
                self.types.keys().map(|name| section(&[FileKeys::types.name, name], Profile::KEYS)),
            )
            .collect()
    }

    fn write(&self, measure: Measure, with_comments: bool) -> Table {
        let mut root = Table::new();
        for Section { path, values } in self.sections() {
            let table = table_at(&mut root, &path);
            table.extend(values.iter().filter_map(|(key, value)| key.line(value, measure)));
            // The keys of terrain and of types are the same in table after table.
            if with_comments && path.len() < 2 {
                explain(table, &values);
            }
        }
        let written = |rule: &HouseRule| {
            let mut table = rule.to_table(measure);
            if with_comments {
                table
                    .decor_mut()
                    .set_prefix(format!("\n# {}\n", abridged(&rule.describe(measure))));
            }
            table
        };
        root.extend(self.lists().filter_map(|(key, rules)| key.tables(rules.iter().map(written))));
        root
    }
}

/// Puts its meaning beside each of the keys of `table`, in a column.
fn explain(table: &mut Table, keys: &[(&Key, Value)]) {
    let lengths = Vec::from_iter(table.to_string().lines().map(str::len));
    let width = lengths.iter().max().copied().unwrap_or_default();
    for ((key, _), length) in keys.iter().zip(lengths) {
        let value = table[key.name].as_value_mut().expect("each key has been written");
        value.decor_mut().set_suffix(format!("{}  # {}", " ".repeat(width - length), key.doc));
    }
}
