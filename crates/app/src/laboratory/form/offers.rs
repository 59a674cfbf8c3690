//! What can be chosen for a key, and what it starts as. All comes from its declaration and the battle.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::piece::MenuItem;
use super::place::Place;
use engine::input::edit::PathStep;
use engine::input::{Key, Kind, Measure, Part};
use engine::rules::house::describe::in_a_menu;
use engine::rules::house::{Body, Condition, Effect};
use engine::scenario::Scenario;

/// A key that takes no more words than this is offered once with each, to save a step.
const FEW: usize = 7;

pub(super) struct Offers<'a> {
    pub scenario: &'a Scenario,
    /// The rules in force, as JSON.
    pub figures: Value,
    /// That of the file's bare lengths.
    pub measure: Measure,
    /// Those that the file's rules give.
    pub markers: Vec<&'a str>,
}

/// How a key reads: the words before its value, and those after.
pub(super) struct Template {
    pub before: String,
    pub after: String,
    /// For a switch, what stands between them when it is on and when it is off.
    pub readings: Option<[&'static str; 2]>,
    pub has_value: bool,
}

impl Template {
    pub fn of(key: &Key) -> Self {
        let Some(says) = key.says else {
            let readings = matches!(key.kind, Kind::Switch).then_some(["on", "off"]);
            let before = format!("{} is ", name_of(key));
            return Self { before, after: String::new(), readings, has_value: true };
        };
        let (before, rest) = says.split_once('{').unwrap_or((says, ""));
        let (inside, after) = rest.split_once('}').unwrap_or_default();
        let readings = inside.split_once('|').map(Into::into);
        Self { before: before.into(), after: after.into(), readings, has_value: !rest.is_empty() }
    }

    pub fn with(&self, value: &str) -> String {
        [self.before.as_str(), if self.has_value { value } else { "" }, &self.after].concat()
    }
}

pub(super) fn name_of(key: &Key) -> String {
    key.name.replace('_', " ")
}

/// Whether a value of this kind may be a number.
pub(super) fn takes_figures(kind: Kind) -> bool {
    let is_figure = |it: &Value| it == "integer" || it == "number";
    within(&kind.shape(), "type").into_iter().any(is_figure)
}

/// All that a JSON Schema has under `name` at any depth, with lists taken apart.
fn within<'a>(shape: &'a Value, name: &str) -> Vec<&'a Value> {
    let own = shape.get(name).map(|it| Place::root(it).items()).unwrap_or_default();
    let inner = shape["anyOf"].as_array().into_iter().flatten().chain(shape.get("items"));
    own.iter().map(|it| it.value).chain(inner.flat_map(|it| within(it, name))).collect()
}

impl Offers<'_> {
    /// The words of which a plain value of `kind` must be one, if there is such a list.
    pub fn words(&self, key: &Key, kind: Kind) -> Vec<String> {
        let Scenario { sides, brigades, rules, .. } = self.scenario;
        match kind.item() {
            Kind::TypeName => rules.types.keys().cloned().collect(),
            Kind::Name if is(key, Condition::side) => {
                sides.0.iter().map(|it| it.name.clone()).collect()
            }
            Kind::Name if is(key, Condition::brigade) => {
                distinct(brigades.iter().map(|it| &it.name))
            }
            Kind::Either(plain, _) => self.words(key, *plain),
            kind if takes_figures(kind) => Vec::new(),
            kind => listed(kind),
        }
    }

    /// What might be typed for a plain value of `kind`.
    pub fn suggestions(&self, key: &Key, kind: Kind) -> Vec<String> {
        let Scenario { sides, brigades, units, .. } = self.scenario;
        if is(key, Condition::name) {
            distinct(units.iter().map(|it| &it.name))
        } else if is(key, Condition::tag) {
            let of_bodies =
                sides.0.iter().map(|it| &it.tags).chain(brigades.iter().map(|it| &it.tags));
            distinct(of_bodies.chain(units.iter().map(|it| &it.tags)).flatten())
        } else if [Condition::marker.name, Effect::unmark.name].contains(&key.name) {
            self.markers.iter().map(ToString::to_string).collect()
        } else {
            listed(kind)
        }
    }

    /// The names under which `key` may have values: the rules' own, or else the file's markers.
    pub fn names_under(&self, key: &Key) -> Vec<String> {
        let own = Place::root(&self.figures[key.name]).keys();
        let names = if own.is_empty() { &self.markers } else { &own };
        names.iter().map(ToString::to_string).collect()
    }

    /// The ways of adding each of `keys` to the table at `place`, unless it is there.
    pub fn additions<'k>(
        &self,
        keys: impl IntoIterator<Item = &'k Key>,
        place: &Place,
    ) -> Vec<MenuItem> {
        let absent = keys.into_iter().map(|key| (key, place.key(key.name)));
        let mut items = Vec::from_iter(
            absent.filter(|(_, place)| !place.is_given()).flat_map(|(key, it)| self.ways(key, &it)),
        );
        // Those that have no heading go together: first, if the first key is among them.
        let is_first_grouped = items.first().is_some_and(|it| it.group.is_some());
        items.sort_by_key(|it| it.group.is_some() != is_first_grouped);
        items
    }

    /// The same for a table of this kind.
    pub fn additions_to(&self, part: Part, place: &Place) -> Vec<MenuItem> {
        let mut keys = Vec::from_iter(part.keys());
        // Effects are declared in the order in which they are done, which puts the plainest last.
        if keys.iter().any(|key| is(key, Effect::on)) {
            let is_idle = |key: &Key| {
                [Effect::on, Effect::until, Effect::turns].iter().any(|&it| is(key, it))
            };
            keys.retain(|key| !place.keys().is_empty() || !is_idle(key));
            keys.reverse();
        }
        self.additions(keys, place)
    }

    fn ways(&self, key: &Key, place: &Place) -> Vec<MenuItem> {
        let (template, words) = (Template::of(key), self.words(key, key.kind));
        let item = |text: &str, value| MenuItem {
            doc: key.doc,
            ..MenuItem::new(template.with(text), vec![place.set(value)])
        };
        if let Some([on, off]) = template.readings {
            vec![item(on, true.into()), item(off, false.into())]
        } else if (1..=FEW).contains(&words.len()) {
            let group = Some(name_of(key));
            let of = |word: &String| MenuItem {
                group: group.clone(),
                ..item(&in_a_menu(key, word), json!(word))
            };
            words.iter().map(of).collect()
        } else {
            vec![item("…", self.present(key, place).unwrap_or_else(|| self.start(key)))]
        }
    }

    /// The value that a figure of the rules has now, if `place` is that of one.
    fn present(&self, key: &Key, place: &Place) -> Option<Value> {
        let steps = place.path.rsplit(|step| *step == Body::set.into()).next()?;
        let value = steps.iter().try_fold(&self.figures, |table, step| match step {
            PathStep::Key(name) => table.get(name),
            PathStep::Index(_) => None,
        })?;
        (!value.is_object() && !value.is_null()).then(|| key.in_measure(value, self.measure))
    }

    /// A value for `key` to start from.
    pub fn start(&self, key: &Key) -> Value {
        let example = key.example.and_then(|it| it.parse::<toml::Value>().ok());
        example.map_or_else(|| self.start_of(key, key.kind), |it| json!(it))
    }

    /// The same for a part of its value.
    pub fn start_of(&self, key: &Key, kind: Kind) -> Value {
        match kind.item() {
            Kind::Switch => true.into(),
            Kind::Table(part) => {
                let required = part().keys().filter(|it| it.required.is_some());
                required.map(|it| (it.name, self.start(it))).collect()
            }
            Kind::Either(_, table) => self.start_of(key, *table),
            Kind::ByName(_) => json!({}),
            Kind::Length(..) => 10.into(),
            Kind::Whole(least, most) => 1.clamp(least, most).into(),
            kind if takes_figures(kind) => 1.into(),
            kind => {
                let offered = self.words(key, kind).into_iter().chain(self.suggestions(key, kind));
                offered.take(1).collect::<String>().into()
            }
        }
    }
}

/// The words that the schema of `kind` lists.
fn listed(kind: Kind) -> Vec<String> {
    let shape = kind.shape();
    let words = within(&shape, "enum").into_iter().filter_map(Value::as_str);
    words.fold(Vec::new(), |mut all, word| {
        if !all.iter().any(|it| it == word) {
            all.push(word.into());
        }
        all
    })
}

/// Whether `key` is that very one, and not another of its name.
fn is(key: &Key, other: Key) -> bool {
    (key.name, key.doc) == (other.name, other.doc)
}

fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    BTreeSet::from_iter(names).into_iter().cloned().collect()
}
