//! A scenario's text, with all that the editor shows of it.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde_json::{Map, Value, json};
use strum::VariantArray;

use engine::input::{Document, Entry, Log, Measure, Problem, Problems, Source, spellings};
use engine::rules::{
    Arm, Formation, Layers, Morale, Profile, Rules, Size, TerrainKind, Trait, values_of,
};
use engine::scenario::{Edge, Scenario, Sketch, Stance};

/// The words that each key may take.
type Words = BTreeMap<&'static str, Vec<String>>;

/// A text as the loader reads it, however much is wrong with it.
pub(super) struct Draft<'a> {
    source: &'a Source,
    /// There is none if it is not even TOML.
    reading: Option<Reading>,
    problems: Problems,
}

struct Reading {
    sketch: Sketch,
    /// What the forms show.
    values: Value,
    words: Words,
}

impl<'a> Draft<'a> {
    pub fn read(source: &'a Source, layers: &Layers) -> Self {
        let unheard = Log::default();
        let reading = Document::parse(source.clone(), &unheard).and_then(|document| {
            let file = document.root(&unheard);
            let sketch = Sketch::of(file, layers)?;
            let words = words(file, &sketch.rules);
            let mut values = json!(source.text.parse::<toml::Table>().ok()?);
            respell(&mut values, file, &words);
            Some(Reading { sketch, values, words })
        });
        let problems = Scenario::load(source, layers).map_or_else(|it| it, |it| it.warnings);
        Self { source, reading, problems }
    }

    /// The rules in force, as far as they are sound.
    pub fn rules(&self) -> Option<&Rules> {
        self.reading.as_ref().map(|reading| &reading.sketch.rules)
    }

    /// The page's `Draft`.
    pub fn to_json(&self) -> Value {
        let errors = self.problems.errors().iter().map(|it| self.describe(it, true));
        let warnings = self.problems.warnings().iter().map(|it| self.describe(it, false));
        let mut draft = json!({
            "text": self.source.text,
            "digest": digest(self.source),
            "problems": Vec::from_iter(errors.chain(warnings)),
        });
        if let Some(Reading { sketch, values, words }) = &self.reading {
            draft["document"] = values.clone();
            draft["sketch"] = json!(sketch);
            draft["vocabulary"] = vocabulary(sketch, words);
        }
        draft
    }

    fn describe(&self, problem: &Problem, error: bool) -> Value {
        let Source { name, text, .. } = self.source;
        let other_file = problem.file().filter(|file| file != name);
        let end_of = |line| text.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
        let line = problem.line().filter(|_| other_file.is_none());
        let part = self.reading.as_ref().zip(line);
        let part = part.map(|(it, line)| it.sketch.part_on(end_of(line - 1)..end_of(line)));
        json!({
            "message": problem.message(),
            "help": problem.advice(),
            "file": other_file,
            "line": problem.line(),
            "error": error,
            "path": part.unwrap_or_default(),
        })
    }
}

/// What tells one text from another, so that the page knows which a comparison was about.
pub(super) fn digest(source: &Source) -> String {
    format!("{:x}", FxBuildHasher.hash_one(&source.text))
}

fn words(file: Entry<'_>, rules: &Rules) -> Words {
    let sides = file.get("side").into_iter().flat_map(Entry::items);
    let sides = Vec::from_iter(sides.filter_map(|side| Some(side.get("name")?.name()?.to_owned())));
    Words::from([
        ("first", sides.clone()),
        ("holder", sides),
        ("kind", spellings::<TerrainKind>()),
        ("edge", spellings::<Edge>()),
        ("stance", spellings::<Stance>()),
        ("type", rules.types.keys().cloned().collect()),
        ("arm", spellings::<Arm>()),
        ("formation", spellings::<Formation>()),
        ("size", spellings::<Size>()),
        ("morale", spellings::<Morale>()),
        ("traits", spellings::<Trait>()),
        ("without", spellings::<Trait>()),
    ])
}

/// Puts each name and each word in `value` as the loader reads it from `entry`, if it can.
fn respell(value: &mut Value, entry: Entry<'_>, words: &Words) {
    match value {
        Value::Object(table) => {
            for child in entry.children() {
                if let Some(value) = table.get_mut(child.key) {
                    respell(value, child, words);
                }
            }
        }
        Value::Array(list) => {
            list.iter_mut()
                .zip(entry.items())
                .for_each(|(value, item)| respell(value, item, words));
        }
        Value::String(text) => {
            let read = match words.get(entry.key) {
                Some(known) if known.contains(text) => None,
                Some(known) => entry.one_of(entry.key, known).map(|index| known[index].as_str()),
                None => matches!(entry.key, "name" | "tags").then(|| entry.name()).flatten(),
            };
            if let Some(read) = read {
                read.clone_into(text);
            }
        }
        _ => {}
    }
}

fn vocabulary(Sketch { rules, measure, .. }: &Sketch, words: &Words) -> Value {
    let troop_type = |profile: &Profile| {
        let values = values_of(profile);
        let keys = Profile::KEYS.iter().filter(|key| !matches!(key.name, "arm" | "traits"));
        let figures =
            keys.map(|key| (key.name.into(), key.show(&values[key.name], *measure).into()));
        json!({ "arm": profile.arm, "figures": Map::from_iter(figures), "traits": profile.traits })
    };
    let types = rules.types.iter().map(|(name, profile)| (name.clone(), troop_type(profile)));
    let formations = Arm::VARIANTS.iter().map(|arm| (arm.to_string(), json!(arm.formations())));
    json!({
        "measure": { "name": measure, "cm": measure.centimetres() },
        "types": Map::from_iter(types),
        "formations": Map::from_iter(formations),
        "words": words,
        "settings": settings(rules, *measure),
    })
}

/// Each rule of the game's own tables as `key=value`, with what it means. A length names
/// its unit, so that it is the same under any `measure` of the change.
fn settings(rules: &Rules, measure: Measure) -> Vec<Value> {
    let mut settings = Vec::new();
    for section in rules.sections().iter().filter(|section| section.path.len() == 1) {
        for (key, value) in &section.values {
            let value = key.show(value, measure);
            let setting = format!("{}.{}={value}", section.path[0], key.name);
            settings.push(json!({ "setting": setting, "doc": key.doc }));
        }
    }
    settings
}
