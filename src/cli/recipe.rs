//! A scenario and its rules as they were given, to be loaded and to be typed again.

use std::path::PathBuf;
use std::sync::Arc;

use super::args::ScenarioArgs;
use super::given::Given;
use super::{Error, Result, console};
use crate::disk;
use engine::input::{Loaded, Problems, Source, printable};
use engine::rules::Layers;
use engine::scenario::Scenario;
use lab::generals::General;
use lab::study::Simulation;

/// `SCENARIO --rules FILE… --set KEY=VALUE…`
#[derive(Clone)]
pub(super) struct Recipe {
    scenario: Given,
    files: Vec<Given>,
    settings: Vec<Given>,
}

impl Recipe {
    pub fn new(ScenarioArgs { scenario, rules }: &ScenarioArgs) -> Result<Self> {
        let typed = rules.files.iter().map(|file| file.display().to_string());
        let typed = typed.chain(rules.settings.iter().cloned()).map(Some);
        let layers =
            typed.zip(rules.layers()?.sources).map(|(typed, source)| Given { typed, source });
        Ok(Self::of(Given::scenario(scenario)?).under(layers.collect()))
    }

    pub fn of(scenario: Given) -> Self {
        Self { scenario, files: Vec::new(), settings: Vec::new() }
    }

    /// The same with rules files and settings on top.
    pub fn under(mut self, layers: Vec<Given>) -> Self {
        let (settings, files): (Vec<_>, Vec<_>) = layers.into_iter().partition(Given::is_setting);
        // Settings always go on top of files, so one that a new file overrules has to be left out.
        let standing = self.settings.iter().filter(|setting| !self.is_overruled(setting, &files));
        self.settings = standing.cloned().chain(settings).collect();
        self.files.extend(files);
        self
    }

    /// The same with `changes` on top: settings, rules files, and at most one other scenario.
    pub fn with(&self, changes: Vec<Given>) -> Result<Self> {
        let (mut scenarios, layers): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(Given::is_scenario);
        if let [one, other, ..] = &scenarios[..] {
            let [one, other] = [one, other].map(|it| it.typed.as_ref().unwrap_or(&it.source.name));
            let message = format!("`{one}` and `{other}` are both scenarios");
            return Err(Error::usage(message, "compare with one scenario at a time"));
        }
        let recipe = self.clone().under(layers);
        Ok(Self { scenario: scenarios.pop().unwrap_or(recipe.scenario), ..recipe })
    }

    fn is_overruled(&self, setting: &Given, files: &[Given]) -> bool {
        let rules = |order: [&[Given]; 2]| {
            let layers = layers_of(self.files.iter().chain(order.into_iter().flatten()));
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
        layers_of(self.files.iter().chain(&self.settings))
    }

    /// The scenario, and then what is laid on it.
    pub fn parts(&self) -> impl Iterator<Item = &Given> {
        [&self.scenario].into_iter().chain(&self.files).chain(&self.settings)
    }

    /// Reads the scenario with `layers` in place of its own.
    pub fn load_under(
        &self,
        layers: &Layers,
    ) -> std::result::Result<Loaded<Arc<Scenario>>, Problems> {
        Scenario::load(&self.scenario.source, layers)
    }

    /// The line that runs `command` on these battles, with `options`, unless they cannot be typed.
    pub fn command(
        &self,
        command: &str,
        simulation: Simulation<'_>,
        options: &[String],
    ) -> Option<String> {
        let mut words = vec!["sabretache".into(), command.into(), self.scenario.typed.clone()?];
        for given in self.parts().skip(1) {
            let option = if given.is_setting() { "--set" } else { "--rules" };
            words.extend([option.into(), given.typed.clone()?]);
        }
        match simulation.generals.0 {
            [General::Marshal, General::Marshal] => {}
            [General::Program, _] | [_, General::Program] => return None,
            [ours, theirs] => words.extend(["--generals".into(), format!("{ours},{theirs}")]),
        }
        words.extend(["--seed".into(), simulation.seed.to_string()]);
        Some(Vec::from_iter(words.iter().chain(options).map(|word| quoted(word))).join(" "))
    }
}

fn layers_of<'a>(given: impl Iterator<Item = &'a Given>) -> Layers {
    disk::layers_of(given.map(|it| it.source.clone()).collect())
}

/// What went into the scenarios of one study.
#[derive(Default)]
pub(super) struct Inputs {
    /// The canonical path of every file.
    pub files: Vec<PathBuf>,
    /// No two are the same.
    pub warnings: Vec<Problems>,
}

impl Inputs {
    /// Prints the warnings that come up in `read`, and gives what it made with the files that it read.
    pub fn with_warnings_shown<T>(
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Vec<PathBuf>)> {
        let mut inputs = Self::default();
        let made = read(&mut inputs);
        inputs.warnings.iter().for_each(console::show);
        Ok((made?, inputs.files))
    }

    /// Reads the scenario of `recipe` under `layers`.
    pub fn load(&mut self, recipe: &Recipe, layers: &Layers) -> Result<Arc<Scenario>> {
        let Loaded { value, warnings, files } = recipe.load_under(layers)?;
        if !warnings.warnings().is_empty() && !self.warnings.contains(&warnings) {
            self.warnings.push(warnings);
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
