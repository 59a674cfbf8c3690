//! A scenario and its rules as they were typed, to be loaded and to be typed again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::ScenarioArgs;
use super::{Error, Result, console};
use crate::disk;
use engine::input::{BuiltIn, Loaded, Problems, Source, printable};
use engine::rules::Layers;
use engine::scenario::{BUILT_IN_SCENARIOS, Scenario};
use lab::generals::General;
use lab::study::Simulation;

/// `SCENARIO --rules FILE… --set KEY=VALUE…`, with each file read once, so that a pipe will do.
#[derive(Clone)]
pub(super) struct Recipe {
    scenario: Given,
    files: Vec<Given>,
    settings: Vec<Given>,
    /// No sources, but the means to follow an `extends`.
    bare: Layers,
}

/// An argument, and the text that it stands for.
#[derive(Clone)]
struct Given {
    typed: String,
    source: Source,
}

impl Recipe {
    pub fn new(arguments: &ScenarioArgs) -> Result<Self> {
        let ScenarioArgs { scenario, rules } = arguments;
        let mut bare = rules.layers()?;
        let typed = rules.files.iter().map(|file| file.display().to_string());
        let typed = typed.chain(rules.settings.iter().cloned());
        let given =
            typed.zip(bare.sources.drain(..)).map(|(typed, source)| Given { typed, source });
        let mut files: Vec<_> = given.collect();
        let settings = files.split_off(rules.files.len());
        let source = disk::scenario_source(scenario)?;
        let scenario = Given { typed: scenario.display().to_string(), source };
        Ok(Self { scenario, files, settings, bare })
    }

    /// The same with `changes` on top: settings, rules files, and at most one other scenario.
    pub fn with(&self, changes: &[String]) -> Result<Self> {
        let (mut scenarios, mut files, mut settings) = (Vec::new(), Vec::new(), Vec::new());
        for typed in changes {
            let path = Path::new(typed);
            let given = |source| Given { typed: typed.clone(), source };
            if !path.exists() && typed.contains('=') {
                settings.push(given(Source { name: "--with".into(), ..Source::setting(typed)? }));
            } else if !path.is_file() && BuiltIn::find(BUILT_IN_SCENARIOS, typed).is_some() {
                scenarios.push(given(disk::scenario_source(path)?));
            } else {
                for source in disk::layers(&[path.into()], &[])?.sources {
                    if Scenario::is_in(&source) { &mut scenarios } else { &mut files }
                        .push(given(source));
                }
            }
        }
        if let [one, other, ..] = &scenarios[..] {
            let message = format!("`{}` and `{}` are both scenarios", one.typed, other.typed);
            return Err(Error::usage(message, "compare with one scenario at a time"));
        }
        let mut recipe = self.clone();
        recipe.scenario = scenarios.pop().unwrap_or(recipe.scenario);
        // Settings always go on top of files, so one that a new file overrules has to be left out.
        recipe.settings.retain(|setting| !self.is_overruled(setting, &files));
        recipe.files.extend(files);
        recipe.settings.extend(settings);
        Ok(recipe)
    }

    fn is_overruled(&self, setting: &Given, files: &[Given]) -> bool {
        let rules = |order: [&[Given]; 2]| {
            let layers = self.layers_of(self.files.iter().chain(order.into_iter().flatten()));
            self.load_under(&layers).ok().map(|loaded| loaded.value.rules.clone())
        };
        let setting = std::slice::from_ref(setting);
        let both = || rules([setting, files]).zip(rules([files, setting]));
        !files.is_empty() && both().is_some_and(|(beneath, on_top)| beneath != on_top)
    }

    pub fn scenario(&self) -> &Source {
        &self.scenario.source
    }

    /// What it lays on top of the scenario's own rules.
    pub fn layers(&self) -> Layers {
        self.layers_of(self.files.iter().chain(&self.settings))
    }

    fn layers_of<'a>(&self, given: impl Iterator<Item = &'a Given>) -> Layers {
        given.map(|it| it.source.clone()).fold(self.bare.clone(), Layers::with)
    }

    /// Reads the scenario with `layers` in place of its own.
    pub fn load_under(
        &self,
        layers: &Layers,
    ) -> std::result::Result<Loaded<Arc<Scenario>>, Problems> {
        Scenario::load(&self.scenario.source, layers)
    }

    /// The line that runs `command` on these battles, with `options`.
    pub fn command(&self, command: &str, simulation: Simulation<'_>, options: &[String]) -> String {
        let mut words = vec!["sabretache".into(), command.into(), self.scenario.typed.clone()];
        for (option, values) in [("--rules", &self.files), ("--set", &self.settings)] {
            words.extend(values.iter().flat_map(|it| [option.into(), it.typed.clone()]));
        }
        if let [ours, theirs] = simulation.generals.0
            && [ours, theirs] != [General::Marshal; 2]
        {
            words.extend(["--generals".into(), format!("{ours},{theirs}")]);
        }
        words.extend(["--seed".into(), simulation.seed.to_string()]);
        words.iter().chain(options).map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
    }
}

/// What went into the scenarios of one study.
#[derive(Default)]
pub(super) struct Inputs {
    /// The canonical path of every file.
    pub files: Vec<PathBuf>,
    warnings: Vec<String>,
}

impl Inputs {
    /// Reads the scenario of `recipe` under `layers`, and prints any warnings that are new.
    pub fn load(&mut self, recipe: &Recipe, layers: &Layers) -> Result<Arc<Scenario>> {
        let Loaded { value, warnings, files } = recipe.load_under(layers)?;
        let text = warnings.render(false);
        if !self.warnings.contains(&text) {
            console::show(&warnings);
            self.warnings.push(text);
        }
        self.files.extend(files);
        Ok(value)
    }
}

/// `word` as a shell will take it. Double quotes are preferred, since Windows knows them too.
fn quoted(word: &str) -> String {
    let word = printable(word);
    if word.chars().all(|it| it.is_alphanumeric() || "_-+=.,/:@".contains(it)) {
        word
    } else if word.contains(['"', '$', '`', '!']) || word.contains(r"\\") || word.ends_with('\\') {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}
