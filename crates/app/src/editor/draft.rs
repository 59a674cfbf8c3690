//! A scenario's text, with all that the editor shows of it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::club::{ClubRules, InForce, RulesPick};
use crate::failure::{FileProblem, Result};
use crate::game::MeasureSize;
use crate::report::map::{Ink, SYMBOLS};
use engine::input::edit::PathStep;
use engine::input::{Document, Entry, Log, Measure, Part, Problem, Source, values_of};
use engine::rules::{Arm, Formation, Profile, Rules, Trait};
use engine::scenario::keys::{SCENARIO, ScenarioKeys, SideKeys, TerrainKeys, UnitKeys};
use engine::scenario::{PerSide, Scenario, Sketch};

/// The words that each key may take.
type Words = BTreeMap<&'static str, Vec<String>>;

/// A text as the loader reads it, however much is wrong with it. The last four parts are missing
/// if it is not even TOML.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Draft {
    text: String,
    problems: Vec<DraftProblem>,
    /// Its values, with each word and name as the loader reads it.
    #[cfg_attr(feature = "ts", ts(type = "unknown"))]
    document: Option<Value>,
    vocabulary: Option<Vocabulary>,
    /// The rules in force, as far as they are sound.
    rules: Option<InForce>,
    sketch: Option<Sketch>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct DraftProblem {
    /// It names a file only if it is in rules, and not in the scenario.
    #[serde(flatten)]
    problem: FileProblem,
    error: bool,
    /// The part that it is in, if that is known.
    path: Vec<PathStep>,
}

/// What may be written, under the scenario's rules.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct Vocabulary {
    /// That of the file's bare lengths.
    measure: MeasureSize,
    types: BTreeMap<String, TypeSummary>,
    /// Those of each arm, the usual one first.
    formations: BTreeMap<String, &'static [Formation]>,
    words: Words,
    /// What a map looks like.
    symbols: &'static str,
    inks: PerSide<Ink>,
    settings: Vec<Setting>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct TypeSummary {
    arm: Arm,
    /// Each key and its value, in the order of a form.
    figures: Vec<(&'static str, String)>,
    traits: Vec<Trait>,
}

/// A rule as `key=value`, with what it means.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct Setting {
    setting: String,
    doc: &'static str,
}

impl Draft {
    pub fn read(source: &Source, club: &ClubRules, ticked: &[RulesPick]) -> Result<Self> {
        // It is the loader that reports the problems.
        let (layers, ignored) = (club.layers(ticked)?, Log::default());
        let parsed = Document::parse(source.clone(), &ignored);
        let reading = parsed.and_then(|parsed| {
            let file = parsed.root(&ignored);
            let sketch = Sketch::of(file, &layers)?;
            let words = words(file, &sketch.rules);
            let mut document = json!(source.text.parse::<toml::Table>().ok()?);
            respell(&mut document, file, &words);
            Some(((document, vocabulary(&sketch, words)), sketch))
        });
        let (forms, sketch) = reading.unzip();
        let (document, vocabulary) = forms.unzip();
        let problems = Scenario::load(source, &layers).map_or_else(|it| it, |it| it.warnings);
        let place = |problem, error| DraftProblem::new(problem, error, source, sketch.as_ref());
        let errors = problems.errors().iter().map(|it| place(it, true));
        let warnings = problems.warnings().iter().map(|it| place(it, false));
        Ok(Self {
            text: source.text.clone(),
            problems: errors.chain(warnings).collect(),
            document,
            vocabulary,
            rules: sketch.as_ref().map(|it| club.in_force(&it.rules, ticked)).transpose()?,
            sketch,
        })
    }
}

impl DraftProblem {
    fn new(problem: &Problem, error: bool, source: &Source, sketch: Option<&Sketch>) -> Self {
        let Source { name, text, .. } = source;
        let mut shown = FileProblem::from(problem);
        shown.file.take_if(|file| file == name);
        let end_of = |line| text.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
        let line = problem.line().filter(|_| shown.file.is_none());
        let part = sketch.zip(line).map(|(it, line)| it.part_on(end_of(line - 1)..end_of(line)));
        Self { problem: shown, error, path: part.unwrap_or_default().to_vec() }
    }
}

fn words(file: Entry<'_>, rules: &Rules) -> Words {
    let names = file.list(ScenarioKeys::side).filter_map(|side| side.get(SideKeys::name)?.name());
    let sides = Vec::from_iter(names.map(str::to_owned));
    let mut words = Words::from([
        (ScenarioKeys::first.name, sides.clone()),
        (ScenarioKeys::holder.name, sides),
        (TerrainKeys::kind.name, rules.terrain.names().into_iter().map(str::to_owned).collect()),
        (UnitKeys::r#type.name, rules.types.keys().cloned().collect()),
    ]);
    let keys = SCENARIO.with_inner().into_iter().flat_map(Part::keys);
    words.extend(keys.filter_map(|key| Some((key.name, key.kind.words()?))));
    words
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
                None if [UnitKeys::name.name, UnitKeys::tags.name].contains(&entry.key) => {
                    entry.name()
                }
                None => None,
            };
            if let Some(read) = read {
                read.clone_into(text);
            }
        }
        _ => {}
    }
}

fn vocabulary(&Sketch { ref rules, measure, colours, .. }: &Sketch, words: Words) -> Vocabulary {
    let summary = |profile: &Profile| {
        let values = values_of(profile);
        let keys = Profile::FIGURES.iter().filter(|key| key.name != Profile::arm.name);
        let figures = keys.map(|key| (key.name, key.show(&values[key.name], measure))).collect();
        TypeSummary { arm: profile.arm, figures, traits: profile.traits.into() }
    };
    Vocabulary {
        measure: measure.into(),
        types: rules.types.iter().map(|(name, it)| (name.clone(), summary(it))).collect(),
        formations: Arm::VARIANTS.iter().map(|arm| (arm.to_string(), arm.formations())).collect(),
        words,
        symbols: SYMBOLS,
        inks: Ink::both(colours),
        settings: settings(rules, measure),
    }
}

/// Each rule of the game's own tables as `key=value`, with what it means. A length names
/// its unit, so that it is the same under any `measure` of the change.
fn settings(rules: &Rules, measure: Measure) -> Vec<Setting> {
    let mut settings = Vec::new();
    for section in rules.sections().iter().filter(|section| section.path.len() == 1) {
        for (key, value) in &section.values {
            let value = key.show(value, measure);
            let setting = format!("{}.{}={value}", section.path[0], key.name);
            settings.push(Setting { setting, doc: key.doc });
        }
    }
    settings
}
