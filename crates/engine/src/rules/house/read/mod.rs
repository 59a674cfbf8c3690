//! Reading `[[house_rule]]`: what its keys' declarations cannot say of how they go together.

pub(super) mod advice;
mod coherence;
mod kind;
mod loops;
mod sense;

use serde_json::{Value, json};

use super::roll::ASPECT;
use super::setting::SetKeys;
use super::{
    Body, Circumstance, Condition, Effect, HOUSE_RULE, HouseRule, Near, NearTerrain, Word,
};
use crate::input::edit::{self, Edit, PathStep};
use crate::input::{
    Document, Entry, Header, Key, Kind, Part, Setting, Source, fold, shape, suggest, typed, writing,
};
use crate::rules::{FileKeys, MAX_DICE, Profile, Rules};

const MAX_HOUSE_RULES: usize = 500;

/// The most levels of `not`, `any` and `unless`.
const MAX_DEPTH: usize = 16;

/// The word for a re-roll of every die.
pub(super) const ALL: &str = "all";

const SOME_DICE: Kind = Kind::Whole(1, MAX_DICE as i32);

pub(super) const REROLL: Kind = Kind::Custom(
    |entry| match entry.as_text() {
        Some(word) if fold(word) == ALL => Some(MAX_DICE.into()),
        Some(_) => entry.mismatch(&format!("a number of dice, or \"{ALL}\""), 1),
        None => SOME_DICE.read(entry),
    },
    || json!({ "anyOf": [SOME_DICE.shape(), shape::one_of(&[ALL])] }),
);

/// The house rules of the files so far, or else their measures.
pub(in crate::rules) struct HouseRules<'a> {
    part: Part,
    rules: Vec<HouseRule>,
    /// Where each of those was given.
    entries: Vec<Entry<'a>>,
    /// Each troop type that is named, to be checked once all the types are known.
    types: Vec<Entry<'a>>,
    /// Likewise each kind of terrain, with its name.
    grounds: Vec<(Entry<'a>, &'a str)>,
}

/// How far into a rule's conditions a table is.
#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    is_in_near: bool,
}

impl<'a> HouseRules<'a> {
    pub fn new(part: Part) -> Self {
        Self {
            part,
            rules: Vec::new(),
            entries: Vec::new(),
            types: Vec::new(),
            grounds: Vec::new(),
        }
    }

    /// Adds one file's rules. One with the name of an earlier file's replaces it.
    pub fn add(&mut self, list: Entry<'a>) {
        let (mut own, plural) = (Vec::new(), self.part.name.replace('_', " ") + "s");
        for entry in list.items() {
            if own.len().max(self.rules.len()) > MAX_HOUSE_RULES {
                return;
            }
            let Some(rule) = self.read(entry) else { continue };
            if own.contains(&rule.name) {
                entry.error(
                    format!("two {plural} are called `{}`", rule.name),
                    "give each its own name",
                );
            }
            own.push(rule.name.clone());
            match self.rules.iter().position(|earlier| earlier.name == rule.name) {
                Some(earlier) => (self.rules[earlier], self.entries[earlier]) = (rule, entry),
                None => {
                    self.rules.push(rule);
                    self.entries.push(entry);
                }
            }
            if self.rules.len() > MAX_HOUSE_RULES {
                let message = format!("the rules go past the limit of {MAX_HOUSE_RULES} {plural}");
                entry.error(message, "this is the first one too many");
            }
        }
    }

    /// The rule that `setting` names with that one key changed, as a file of its own.
    pub fn rewritten(&self, setting: Setting<'_>) -> Option<Document> {
        let Entry { source, log, .. } = setting.value;
        let (named, keys) = Setting::named(&setting.parts[1..], self.rules.iter(), |it| &it.name);
        let Some(rule) = named.first() else {
            let (words, last) = (&setting.parts[1..], setting.parts.len() - 2);
            let length = (1..last).find(|&at| HOUSE_RULE.has(&words[at])).unwrap_or(last);
            let name = words[..length].join(".");
            let help = match &self.rules[..] {
                [] => "there are none in force; give their file with `--rules`".into(),
                rules => suggest(&name, rules.iter().map(|it| &it.name)),
            };
            return setting.refuse(format!("there is no house rule `{name}`"), help);
        };
        if keys == [HouseRule::name.name] {
            return setting.refuse("a setting cannot rename a house rule", "edit its file");
        }
        let measure = setting.value.file_measure();
        let file =
            [Header::measure.with(measure), FileKeys::house_rule.tables([rule.to_table(measure)])];
        let path = [FileKeys::house_rule.into(), PathStep::Index(0)].into_iter();
        let path = path.chain(keys.iter().map(|key| Setting::step(key))).collect();
        let edit = Edit::Set { path, value: setting.as_typed() };
        let Some(text) = edit::apply(&writing::text(writing::table(file)), &[edit]) else {
            let help = "`sabretache rules` shows its keys; an item of a list is named by its place, from 1";
            return setting.refuse(format!("`{}` has no `{}`", rule.name, keys.join(".")), help);
        };
        let name = format!("“{}”, with {}", rule.name, source.name);
        Document::parse(Source::of_any_length(&name, &text, source.origin.clone()), log)
    }

    /// Those that are not switched off.
    pub fn in_force(&self) -> Vec<HouseRule> {
        self.rules.iter().filter(|it| it.enabled).cloned().collect()
    }

    /// Checks what depends on the `rules` in force, or on each other.
    pub fn check(&self, rules: &Rules) {
        for entry in &self.types {
            if let Some(name) = entry.as_text().filter(|it| !rules.types.contains_key(&fold(it))) {
                entry.unknown("type", name, rules.types.keys());
            }
        }
        let grounds = rules.terrain.names();
        for &(entry, name) in &self.grounds {
            if !grounds.contains(&fold(name).as_str()) {
                entry.unknown("kind of terrain", name, &grounds);
            }
        }
        let in_force =
            self.rules.iter().zip(self.entries.iter().copied()).filter(|it| it.0.enabled);
        let (own, entries): (Vec<_>, Vec<_>) = in_force.unzip();
        for (rule, &entry) in own.iter().zip(&entries) {
            sense::check(rule, entry, rules);
            warn_of_stray_markers(rule, entry, rules);
        }
        loops::check(&own, &entries);
    }

    fn read(&mut self, entry: Entry<'a>) -> Option<HouseRule> {
        let is_rule = self.part.name == HOUSE_RULE.name;
        // As in `house_rule.Stubborn.reroll = 2`.
        let is_by_name = |it: &Entry<'_>| it.is_table() && !HOUSE_RULE.has(it.key) && is_rule;
        if let Some(named) =
            entry.children().find(is_by_name).filter(|_| entry.get(HouseRule::name).is_none())
        {
            named.key_error("a file gives a house rule whole, and not key by key", || {
                "write it under `[[house_rule]]`, or change one key with `--set house_rule.NAME.KEY=…`".into()
            });
            return None;
        }
        let table = self.part.open(entry)?;
        let is_of_one_kind = !is_rule || kind::check(table);
        self.look_through(entry, Nesting::default())?;
        let rule: HouseRule = typed(table.values().filter(|_| is_of_one_kind)?);
        coherence::check(&rule, entry, is_rule);
        Some(rule)
    }

    /// Notes the types and the terrain that `table` names at any depth. It fails if it goes too deep.
    fn look_through(&mut self, table: Entry<'a>, nesting: Nesting) -> Option<()> {
        for child in table.children() {
            let is = |keys: &[Key]| keys.iter().any(|key| key.name == child.key);
            if is(&[Condition::r#type]) {
                self.types.extend(child.items());
            } else if is(&[
                Condition::terrain,
                Condition::crossed,
                NearTerrain::kind,
                Circumstance::into,
            ]) {
                self.grounds.extend(child.items().filter_map(|it| Some((it, it.as_text()?))));
            } else if is(&[Body::set]) {
                self.look_through_setting(child)?;
            } else if is(&[Condition::near]) && nesting.is_in_near {
                child.key_error("one `near` cannot be inside another", || {
                    "say it more simply".into()
                });
                return None;
            } else if !is(&[Condition::markers]) {
                let is_logic = is(&[Condition::not, Condition::any, Circumstance::unless]);
                let inner = Nesting {
                    depth: nesting.depth + usize::from(is_logic),
                    is_in_near: nesting.is_in_near || is(&[Condition::near]),
                };
                for item in child.items().filter(|it| it.is_table()) {
                    if is_logic {
                        check_logic(item, inner.depth)?;
                    }
                    self.look_through(item, inner)?;
                }
            }
        }
        Some(())
    }

    fn look_through_setting(&mut self, set: Entry<'a>) -> Option<()> {
        let grounds = set.get(SetKeys::terrain).into_iter().flat_map(Entry::children);
        self.grounds.extend(grounds.map(|it| (it, it.key)));
        // `fire`, `melee` and `cohesion` are the names of tables as well as of a unit's figures.
        let is_figure =
            |it: &Entry<'_>| !it.is_table() && Profile::KEYS.iter().any(|key| key.name == it.key);
        let Some(figure) = set.children().find(is_figure) else { return Some(()) };
        figure.key_error(format!("`{}` is a figure of the unit", figure.key), || {
            format!("write `set = {{ unit.{} = … }}`", figure.key)
        });
        None
    }
}

/// Checks one table of a `not`, an `any` or an `unless`.
fn check_logic(table: Entry<'_>, depth: usize) -> Option<()> {
    let key = table.key;
    if depth > MAX_DEPTH {
        table.error(
            format!("this goes past the limit of {MAX_DEPTH} levels of `{key}`"),
            "say it more simply",
        );
        return None;
    }
    if table.children().next().is_none() {
        let help = "give it some conditions, as in `not = { arm = \"cavalry\" }`";
        table.error(format!("an empty `{key}` is met by every unit"), help);
    }
    Some(())
}

pub(super) fn roll(entry: Entry<'_>) -> Option<Value> {
    match entry.as_text().and_then(|word| Some((word, advice::for_roll(word)?))) {
        Some((word, help)) => {
            entry.error(format!("there is no roll `{word}`"), help);
            None
        }
        None => ASPECT.read(entry),
    }
}

/// Warns of each marker that `rule` looks for or takes away, and that no rule gives.
fn warn_of_stray_markers(rule: &HouseRule, entry: Entry<'_>, rules: &Rules) {
    let effects = rule.as_trigger().into_iter().flat_map(|it| it.effects());
    let taken = effects.filter_map(|it| it.unmark.as_ref());
    let mut named = rule.mentions().markers().into_iter().chain(taken);
    if let Some(Word { written, .. }) = named.find(|it| rules.marker(it).is_none()) {
        let help = match rules.markers() {
            [] => format!("give it in a trigger, as in `then = {{ mark = \"{written}\" }}`"),
            known => suggest(written, known.iter().map(|it| &it.written)),
        };
        let keys = [Condition::marker, Condition::markers, Effect::unmark];
        let at = keys.iter().find_map(|key| find(entry, key.name)).unwrap_or(entry);
        at.warn(format!("no rule gives the marker `{written}`"), help);
    }
}

/// The first entry called `key` at any depth of `table`, the shallower first.
fn find<'a>(table: Entry<'a>, key: &str) -> Option<Entry<'a>> {
    let mut inner = table.children().flat_map(Entry::items);
    table.children().find(|it| it.key == key).or_else(|| inner.find_map(|it| find(it, key)))
}

/// Logs an error at the key of `rule` that is called `key`, or else at the rule.
fn refuse(rule: Entry<'_>, key: &str, message: impl AsRef<str>, help: impl Into<String>) {
    match find(rule, key) {
        Some(entry) => entry.key_error(message, || help.into()),
        None => rule.error(message, help.into()),
    }
}

impl Near {
    /// Whether any unit that meets this is sure to meet `other`, and one is all that either asks for.
    fn implies(&self, other: &Self) -> bool {
        let wants_one = |it: &Self| it.count.is_none() && it.percent.is_none();
        let reach = |it: &Self| it.within.unwrap_or(f64::INFINITY);
        wants_one(self)
            && wants_one(other)
            && self.who == other.who
            && reach(self) <= reach(other)
            && other.filter.0.iter().all(|condition| self.filter.0.contains(condition))
    }
}
