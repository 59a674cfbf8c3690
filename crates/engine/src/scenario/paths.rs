//! Settings that change a scenario, such as `brigade.Reserve.arrives=3`.
//!
//! Each is made as an edit of the scenario's text, which is then read as any other. So a setting
//! can do all that the file can, and the file that it stands for can be written out.

use serde_json::{Value, json};

use super::keys::{
    BRIGADE, BrigadeKeys, COMMANDER, OBJECTIVE, PIECE, SCENARIO, SIDE, ScenarioKeys, UNIT, UnitKeys,
};
use super::read::MAX_UNITS;
use super::{Scenario, placement};
use crate::input::edit::{self, Edit, PathStep};
use crate::input::{
    Document, Entry, Header, Key, Kind, Log, Origin, Part, Problems, Setting, Source, keys, listed,
    suggest,
};
use crate::rules::{FileKeys, Layers};

keys! {
    /// What a path may say of a unit, besides its keys.
    enum Extra {
        /// How many there are of it: 0 leaves it out, and more add copies beside it.
        count = Kind::Whole(0, 20),
    }
}

/// The parts of a scenario that a path can name.
const NAMED: [Part; 6] = [SIDE, BRIGADE, COMMANDER, UNIT, OBJECTIVE, PIECE];

/// A part of a scenario's file.
#[derive(Clone)]
struct Thing<'a> {
    part: Part,
    name: &'a str,
    /// The name of its side, if it has one.
    side: Option<&'a str>,
    path: Vec<PathStep>,
}

impl Scenario {
    /// Whether a setting of the key that has these parts changes a scenario, and not its rules.
    pub fn has_path(parts: &[String]) -> bool {
        match parts {
            [key] => {
                SCENARIO.key(key).is_some_and(|it| is_plain(it) && it.name != Header::measure.name)
            }
            // `terrain.KIND.KEY` is also a rule.
            [first, _, .., last] if first == PIECE.name => PIECE.has(last),
            [first, _, _, ..] => NAMED.iter().any(|part| part.name == first),
            _ => false,
        }
    }

    /// `source` with the settings among `layers` that change a scenario, and the other layers.
    ///
    /// # Errors
    ///
    /// If one of them names nothing, or has a bad value.
    pub fn edited(source: &Source, layers: &Layers) -> Result<(Source, Layers), Problems> {
        let (paths, rules) = layers.split(Self::has_path);
        let edit = |scenario, setting| with_setting(&scenario, setting, &rules);
        let mut edited = paths.iter().try_fold(source.clone(), edit)?;
        if !paths.is_empty() {
            edited.name += ", with its settings";
        }
        Ok((edited, rules))
    }

    /// The text of `source` with a `setting` of the rules written among its own, if it can be.
    pub fn with_own_rule(source: &Source, setting: &Source) -> Option<Source> {
        let log = Log::default();
        let [file, line] = [source, setting].map(|it| Document::parse(it.clone(), &log));
        let (file, line) = (file?, line?);
        let (own, setting) = (file.root(&log).get(ScenarioKeys::rules), Setting::of(&line, &log)?);
        let mut path = vec![PathStep::from(ScenarioKeys::rules)];
        let mut keys = setting.parts;
        if keys[0] == FileKeys::house_rule.name {
            let rules = own?.list(FileKeys::house_rule).enumerate();
            let (found, rest) = Setting::named(&keys[1..], rules, |(_, rule)| name_of(*rule));
            path.extend([FileKeys::house_rule.into(), PathStep::Index(found.first()?.0)]);
            keys = rest;
        }
        path.extend(keys.iter().map(|key| Setting::step(key)));
        let text = edit::apply(&source.text, &[Edit::Set { path, value: setting.as_typed() }])?;
        Some(Source { text, ..source.clone() })
    }
}

fn with_setting(scenario: &Source, setting: &Source, rules: &Layers) -> Result<Source, Problems> {
    let log = Log::default();
    let edit = || {
        let [file, line] = [scenario, setting].map(|it| Document::parse(it.clone(), &log));
        let (file, line) = (file?, line?);
        let (file, setting) = (file.root(&log).with_header()?, Setting::of(&line, &log)?);
        let (thing, keys) = locate(file, setting)?;
        let edits = match keys {
            [key] if thing.part.name == UNIT.name && key == Extra::count.name => {
                let count = setting.value.read(Extra::count)?;
                recount(
                    file,
                    &thing,
                    count,
                    &log.take(Scenario::load(scenario, rules))?.value,
                    setting,
                )?
            }
            _ => {
                let key = key_within(thing.part, keys, setting)?;
                let value = key.in_measure(&key.kind.read(setting.value)?, file.file_measure());
                let path = thing.path.into_iter().chain(keys.iter().map(|it| Setting::step(it)));
                vec![Edit::Set { path: path.collect(), value }]
            }
        };
        edit::apply(&scenario.text, &edits).or_else(|| {
            setting.refuse("this does not fit the way that the file is written", "edit the file")
        })
    };
    let text = edit();
    Ok(Source { text: log.finish(text)?.value, ..scenario.clone() })
}

/// The part of `file` that `setting` is about, and the keys that lead on from there.
fn locate<'a>(file: Entry<'a>, setting: Setting<'a>) -> Option<(Thing<'a>, &'a [String])> {
    let mut found = Thing { part: SCENARIO, name: "", side: None, path: Vec::new() };
    let (all, mut rest) = (things(file), setting.parts);
    while let [first, words @ ..] = rest
        && words.len() > 1
        && let Some(part) = NAMED.iter().find(|part| part.name == first)
        && [SCENARIO.name, SIDE.name].contains(&found.part.name)
    {
        let is_within = |it: &&Thing<'_>| it.path.starts_with(&found.path);
        let candidates = all.iter().filter(|it| it.part.name == part.name).filter(is_within);
        let (named, keys) = Setting::named(words, candidates.clone(), |it| it.name);
        (found, rest) = match named[..] {
            [thing] => (thing.clone(), keys),
            [] => {
                let name = words[..words.len() - 1].join(".");
                let names = Vec::from_iter(candidates.map(|it| it.name));
                let help =
                    if names.is_empty() { "it has none".into() } else { suggest(&name, names) };
                return setting.refuse(format!("the scenario has no {first} `{name}`"), help);
            }
            [one, other, ..] => {
                let help = match (one.side, other.side) {
                    (Some(side), Some(enemy)) if side != enemy => {
                        format!("name its side first, as in `side.{side}.{}`", rest.join("."))
                    }
                    _ => "give each its own name in the file".into(),
                };
                return setting
                    .refuse(format!("more than one {first} is called `{}`", one.name), help);
            }
        };
    }
    Some((found, rest))
}

/// Every part of `file` that has a name.
fn things(file: Entry<'_>) -> Vec<Thing<'_>> {
    fn add<'a>(all: &mut Vec<Thing<'a>>, owner: &Thing<'a>, entry: Entry<'a>) {
        for &key in owner.part.keys() {
            let Some(part) = key.kind.part().filter(|it| NAMED.iter().any(|of| of.name == it.name))
            else {
                continue;
            };
            let path = [&owner.path[..], &[key.into()]].concat();
            if let Kind::Tables(_) = key.kind {
                for (index, item) in entry.list(key).take(MAX_UNITS).enumerate() {
                    let (name, path) =
                        (name_of(item), [&path[..], &[PathStep::Index(index)]].concat());
                    let side = if part.name == SIDE.name { Some(name) } else { owner.side };
                    let thing = Thing { part, name, side, path };
                    add(all, &thing, item);
                    all.push(thing);
                }
            } else if key.name == BrigadeKeys::commander.name || entry.get(key).is_some() {
                // A commander who has no name of his own has that of his brigade or side.
                let own = entry.get(key).map(name_of).filter(|it| !it.is_empty());
                all.push(Thing { part, name: own.unwrap_or(owner.name), side: owner.side, path });
            }
        }
    }
    let mut all = Vec::new();
    add(&mut all, &Thing { part: SCENARIO, name: "", side: None, path: Vec::new() }, file);
    all
}

/// Every part has its name under the same key.
fn name_of(table: Entry<'_>) -> &str {
    table.get(UnitKeys::name).and_then(Entry::as_text).unwrap_or_default().trim()
}

/// The key that `keys` lead to from a `part`.
fn key_within(part: Part, keys: &[String], setting: Setting<'_>) -> Option<Key> {
    let (name, rest) = keys.split_first().expect("a name is followed by a key");
    let Some(key) = part.key(name) else {
        let extra = Extra::KEYS.iter().filter(|_| part.name == UNIT.name);
        let known = part.keys().filter(|it| is_plain(it)).chain(extra).map(|it| it.name);
        return setting.refuse(format!("{} has no key `{name}`", part.noun), suggest(name, known));
    };
    match (key.kind, rest) {
        (_, []) if is_plain(key) => Some(*key),
        (Kind::Table(inner), _) => key_within(inner(), rest, setting),
        (Kind::Tables(_), _) => {
            let forms = listed(&NAMED.map(|it| format!("{}.NAME.KEY", it.name)), "or");
            setting.refuse(format!("`{name}` is a list of tables"), format!("write {forms}"))
        }
        (_, []) => setting.refuse(format!("a setting cannot change `{name}`"), "edit the file"),
        _ => setting.refuse(format!("`{name}` has no keys of its own"), "end the path there"),
    }
}

/// Whether a setting can give `key` a value.
fn is_plain(key: &Key) -> bool {
    !matches!(key.kind, Kind::Tables(_) | Kind::Other(_))
}

/// The edits of `file`, which holds `scenario`, after which it has `count` units like `thing`.
fn recount(
    file: Entry<'_>,
    thing: &Thing<'_>,
    count: usize,
    scenario: &Scenario,
    setting: Setting<'_>,
) -> Option<Vec<Edit>> {
    let unit = scenario.units.iter().find(|it| it.name == thing.name)?;
    let [list @ .., PathStep::Index(index)] = &thing.path[..] else {
        unreachable!("it is in a list")
    };
    if count == 0 {
        let is_last = scenario[unit.brigade].units.len() == 1;
        let path = if is_last { &list[..list.len() - 1] } else { &thing.path };
        return Some(vec![Edit::Remove { path: path.to_vec() }]);
    }
    let Some(places) = placement::room_beside(scenario, unit, count - 1) else {
        return setting.refuse(format!("there is no room beside `{}`", unit.name), "add fewer");
    };
    let whole = json!(file.source.text.parse::<toml::Table>().ok()?);
    let table = thing.path.iter().fold(&whole, |value, step| match (step, value) {
        (PathStep::Key(key), _) => &value[key],
        (PathStep::Index(index), Value::Array(items)) => &items[*index],
        (PathStep::Index(_), lone) => lone,
    });
    let is_free = |name: &String| scenario.units.iter().all(|it| it.name != *name);
    let names = (2..).map(|number| format!("{} ({number})", unit.name)).filter(is_free);
    let scale = if file.source.origin == Origin::BuiltIn { scenario.rules.scale } else { 1.0 };
    let copies = places.into_iter().zip(names).zip(*index..).map(|((at, name), after)| {
        let mut value = table.clone();
        value[UnitKeys::name.name] = name.into();
        value[UnitKeys::at.name] =
            json!((at / scale).to_array().map(|it| file.file_measure().figure(it)));
        Edit::Add { path: list.to_vec(), value, after: Some(after) }
    });
    Some(copies.collect())
}
