//! From layers of text to validated [`Rules`].

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::ground::Ground;
use super::house::{HOUSE_RULE, HouseRules, MEASURE};
use super::schema::{self, FileKeys, HEADER_KEYS, SHOCK, TopKeys, TypeKeys};
use super::{
    Arm, Command, Fire, HouseRule, Layers, MAX_DICE, MAX_GROUNDS, Profile, Rules, TABLES,
    TerrainKind,
};
use crate::input::{Document, Entry, Key, Log, Setting, closest, fold, listed};

/// The most troop types: enough for every unit of the largest scenario to have its own.
const MAX_TYPES: usize = 4000;

const TYPES: &str = FileKeys::types.name;
const TERRAIN: &str = FileKeys::terrain.name;

impl Rules {
    /// The standard rules, then a scenario's `own`, then `layers`.
    ///
    /// A bad value is logged and passed over, so that a scenario can still be checked against the
    /// rest. The rules are fit to fight under only if no error was logged.
    pub fn read(own: Option<Entry<'_>>, layers: &Layers, log: &Log) -> Self {
        let own = own.filter(|own| own.entries().is_some());
        let [beneath, above] = layers.documents(own, log);
        let root = |document| Document::root(document, log);
        let files = beneath.iter().map(root).chain(own).chain(above.iter().map(root));
        let files: Vec<_> = files.filter_map(Entry::with_header).collect();

        let scales = files.iter().filter_map(|it| it.get(TopKeys::scale)?.read(TopKeys::scale));
        let scale = scales.fold(1.0, |_, later: f64| later);
        // Room for each house rule that a setting rewrites.
        let rewritten = Vec::from_iter(files.iter().map(|_| OnceCell::new()));
        let mut draft = Draft {
            tree: json!({ TopKeys::scale.name: scale }),
            given: BTreeMap::new(),
            count: 0,
            house_rules: HouseRules::new(HOUSE_RULE),
            measures: HouseRules::new(MEASURE),
        };
        for (&file, room) in files.iter().zip(&rewritten) {
            match Setting::at(file).filter(|it| Self::is_house_rule_path(it.parts)) {
                Some(setting) => {
                    let rule = room.get_or_init(|| draft.house_rules.rewritten(setting));
                    rule.iter()
                        .flat_map(|it| it.root(log).with_header())
                        .for_each(|it| draft.apply(it));
                }
                None => draft.apply(file.scaled(scale)),
            }
        }
        draft.finish()
    }

    /// Adds any measures that a scenario's `file` has outside its `[rules]`.
    pub(crate) fn add_measures(&mut self, file: Entry<'_>) {
        let mut own = HouseRules::new(MEASURE);
        Self::measures_in(file).into_iter().for_each(|it| own.add(it));
        own.check(self);
        self.adopt_measures(&own.in_force());
    }

    /// Adds those of `measures` whose names it does not have.
    pub fn adopt_measures(&mut self, measures: &[HouseRule]) {
        for measure in measures {
            if self.measures.iter().all(|it| it.name != measure.name) {
                self.measures.push(measure.clone());
            }
        }
    }

    /// Whether the key that has these `parts` is one of a house rule, as in `house_rule.NAME.modifier`.
    pub fn is_house_rule_path(parts: &[String]) -> bool {
        matches!(parts, [first, _, _, ..] if first == FileKeys::house_rule.name)
    }

    /// Whether a rules file may have a table or a key called `name` at its top level.
    pub fn has_top_key(name: &str) -> bool {
        schema::top_names().any(|known| known == name) || schema::age_key(name).is_some()
    }

    /// Logs, at `entry`, any way in which the figures of a type or a unit do not go together.
    pub fn check_profile(&self, profile: &Profile, entry: Entry<'_>) {
        let most = profile.fire.into_iter().max().unwrap_or_default();
        if profile.arm != Arm::Artillery && profile.fire != [most; 3] {
            entry.error("only artillery has three figures for `fire`", "give one number of dice");
        }
        self.check_volley(most, entry);
        if most > 0 && profile.range == 0.0 {
            entry.warn("these troops have `fire` but no `range`", "add one, such as `range = 27`");
        }
    }

    fn check_volley(&self, dice: i32, entry: Entry<'_>) {
        let factor = self.fire.flank_factor;
        if dice * factor > MAX_DICE.into() {
            entry.error(
                format!("{dice} fire dice, times {factor} against a flank, are too many"),
                format!("the limit is {MAX_DICE} dice in one roll"),
            );
        }
    }
}

/// The rules so far, as a tree of values that are each valid by themselves.
struct Draft<'a> {
    tree: Value,
    /// Where each `table.key` and `types.NAME` was last given, and how many came before it.
    given: BTreeMap<String, (usize, Entry<'a>)>,
    count: usize,
    house_rules: HouseRules<'a>,
    measures: HouseRules<'a>,
}

impl<'a> Draft<'a> {
    fn apply(&mut self, file: Entry<'a>) {
        Rules::measures_in(file).into_iter().for_each(|it| self.measures.add(it));
        for entry in file.children() {
            let name = entry.key;
            if HEADER_KEYS.contains(&name) || name == TopKeys::scale.name {
                continue;
            }
            if let Some(key) = schema::find(TopKeys::KEYS, name) {
                self.set(&[], key, entry);
            } else if let Some(key) = schema::age_key(name) {
                self.set(&[SHOCK], key, entry);
            } else if let Some((_, keys)) = TABLES.iter().find(|(table, _)| *table == name) {
                self.apply_table(&[name], keys, entry);
            } else if name == TERRAIN {
                entry.entries().into_iter().flatten().for_each(|kind| self.apply_terrain(kind));
            } else if name == FileKeys::house_rule.name {
                self.house_rules.add(entry);
            } else if name == TYPES {
                entry.entries().into_iter().flatten().for_each(|each| self.apply_type(each));
            } else if let Some(key) = schema::scenario_key(entry) {
                let message =
                    format!("`{key}` belongs to the scenario, and this changes only rules");
                entry.key_error(message, || schema::EDIT_THE_SCENARIO.into());
            } else {
                let message = format!("the rules have no table or key `{name}`");
                entry.key_error(message, || schema::advice(name, schema::top_names()));
            }
        }
    }

    fn apply_table(&mut self, path: &[&str], keys: &'static [Key], table: Entry<'a>) {
        if !table.is_table() {
            let (path, example) = (path.join("."), keys[0].name);
            let help = format!("name one of its keys, such as `{path}.{example}`");
            return table.error(format!("`{path}` is a table of keys, and not one value"), help);
        }
        for entry in table.children() {
            let name = entry.key;
            let age = || schema::age_key(name).filter(|_| path == [SHOCK]);
            let based_on = [TYPES, TERRAIN].contains(&path[0]).then_some(TypeKeys::based_on.name);
            if let Some(key) = schema::find(keys, name).or_else(age) {
                self.set(path, key, entry);
            } else if based_on != Some(name) {
                let known = keys.iter().map(|key| key.name).chain(based_on);
                let message = format!("`{}` has no key `{name}`", path.join("."));
                entry.key_error(message, || schema::advice(name, known));
            }
        }
    }

    fn apply_terrain(&mut self, table: Entry<'a>) {
        let Some(name) = table.key_as_name().map(fold) else { return };
        let built_in = name.parse::<TerrainKind>().ok();
        if let Some(base) = table.get(Ground::based_on) {
            if built_in.is_some() {
                let message = format!("`{name}` is a built-in kind of terrain");
                base.key_error(message, || "take this line out, or name a new kind".into());
            } else if self.add_terrain(&name, base).is_none() {
                return;
            }
        }
        let based_on = self.tree[TERRAIN][&name][Ground::based_on.name].as_str();
        let Some(kind) = built_in.or_else(|| based_on?.parse().ok()) else {
            return table.key_error(format!("there is no kind of terrain `{}`", table.key), || {
                match table.children().find_map(schema::scenario_key) {
                    Some(_) => format!("a piece is the scenario's: {}", schema::EDIT_THE_SCENARIO),
                    None => match closest(&name, &self.terrain_names()) {
                        Some(likely) => format!("did you mean `{likely}`?"),
                        None => "to add it, start from another: `based_on = \"rough\"`".into(),
                    },
                }
            });
        };
        self.apply_table(&[TERRAIN, &name], kind.keys(false), table);
    }

    /// Makes `name` a kind of terrain that is like `base`.
    fn add_terrain(&mut self, name: &str, base: Entry<'a>) -> Option<()> {
        let names = self.terrain_names();
        if names.len() >= MAX_GROUNDS && !names.iter().any(|it| it == name) {
            base.error(
                "there are too many kinds of terrain",
                format!("the limit is {MAX_GROUNDS}"),
            );
            return None;
        }
        let base = &names[base.one_of("kind of terrain", &names)?];
        let mut figures = self.tree[TERRAIN][base].clone();
        if figures[Ground::based_on.name].is_null() {
            figures[Ground::based_on.name] = json!(base);
        }
        self.tree[TERRAIN][name] = figures;
        Some(())
    }

    fn terrain_names(&self) -> Vec<String> {
        self.tree[TERRAIN].as_object().into_iter().flat_map(Map::keys).cloned().collect()
    }

    fn apply_type(&mut self, table: Entry<'a>) {
        let Some(name) = table.key_as_name().map(fold) else { return };
        let types = self.types();
        if types.len() >= MAX_TYPES && !types.contains_key(&name) {
            return table
                .key_error("there are too many types", || format!("the limit is {MAX_TYPES}"));
        }
        if let Some((entry, base)) =
            table.get(TypeKeys::based_on).and_then(|it| Some((it, it.name()?)))
        {
            match types.get(&fold(base)) {
                Some(figures) => _ = types.insert(name.clone(), figures.clone()),
                None => entry.unknown("type", base, types.keys()),
            }
        }
        types.entry(&name).or_insert_with(
            || json!({ Profile::fire.name: 0, Profile::range.name: 0, Profile::traits.name: [] }),
        );
        self.note(format!("{TYPES}.{name}"), table);
        self.apply_table(&[TYPES, &name], Profile::KEYS, table);
    }

    fn set(&mut self, path: &[&str], key: &Key, entry: Entry<'a>) {
        if let Some(value) = key.kind.read(entry) {
            path.iter().fold(&mut self.tree, |tree, name| &mut tree[name])[key.name] = value;
        }
        self.note(format!("{}.{}", path.join("."), key.name), entry);
    }

    fn note(&mut self, path: String, entry: Entry<'a>) {
        self.count += 1;
        self.given.insert(path, (self.count, entry));
    }

    /// Where the last of `paths` to be given was given, which is what made them disagree.
    fn last_of(&self, paths: &[&str]) -> Entry<'a> {
        let given = paths.iter().filter_map(|&path| self.given.get(path));
        given.max_by_key(|(order, _)| order).expect("whatever is in the tree was given").1
    }

    fn types(&mut self) -> &mut Map<String, Value> {
        let types = &mut self.tree[TYPES];
        if types.is_null() {
            *types = json!({});
        }
        types.as_object_mut().expect("it was made a table")
    }

    fn finish(mut self) -> Rules {
        self.complete_types();
        let mut rules = Rules::deserialize(&self.tree).expect("the standard rules give every key");
        rules.house_rules = self.house_rules.in_force();
        rules.measures = self.measures.in_force();
        self.house_rules.check(&rules);
        self.measures.check(&rules);
        for keys in [
            [Command::lowest_rating, Command::highest_rating],
            [Command::two_steps_margin, Command::three_steps_margin],
        ] {
            let [least, most] = keys.map(|it| self.tree["command"][it.name].as_i64().unwrap_or(0));
            let [low, high] = keys.map(|key| format!("command.{}", key.name));
            if least > most {
                let message = format!("`{low}` ({least}) is above `{high}` ({most})");
                self.last_of(&[&low, &high]).error(message, "change one of them");
            }
        }
        let [factor, column, square] = [Fire::flank_factor, Fire::column_dice, Fire::square_dice]
            .map(|key| format!("fire.{}", key.name));
        rules.check_volley(rules.fire.column_dice, self.last_of(&[&column, &factor]));
        rules.check_volley(rules.fire.square_dice, self.last_of(&[&square, &factor]));
        for (name, profile) in &rules.types {
            rules.check_profile(profile, self.last_of(&[&format!("{TYPES}.{name}"), &factor]));
        }
        rules
    }

    /// Logs each new type that lacks figures, and lends it some so that its units can be checked.
    fn complete_types(&mut self) {
        let mut types = std::mem::take(self.types());
        let names: Vec<_> = types.keys().cloned().collect();
        let stand_in = types.values().next().cloned().unwrap_or_default();
        for (index, (name, figures)) in types.iter_mut().enumerate() {
            let mut lacking: Vec<_> = Profile::KEYS.iter().map(|key| key.name).collect();
            lacking.retain(|&key| figures[key].is_null() && key != Profile::r#move.name);
            lacking.iter().for_each(|&key| figures[key] = stand_in[key].clone());
            // A bad value or a bad `based_on` has had its own error.
            lacking.retain(|key| !self.given.contains_key(&format!("{TYPES}.{name}.{key}")));
            let entry = self.last_of(&[&format!("{TYPES}.{name}")]);
            if !lacking.is_empty() && entry.get(TypeKeys::based_on).is_none() {
                let message = format!("the new type `{name}` lacks {}", listed(&lacking, "and"));
                entry.key_error(message, || match closest(name, &names[..index]) {
                    Some(likely) => format!("did you mean `{likely}`? If not, add what it lacks"),
                    None => "add them, or start from another type: `based_on = \"militia\"`".into(),
                });
            }
        }
        *self.types() = types;
    }
}
