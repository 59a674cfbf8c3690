//! A scenario that a program holds on to.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Error, Input, Result, Warned};
use crate::Record;
use crate::cli::given::Given;
use crate::cli::map;
use crate::cli::recipe::Recipe;
use engine::input::{Loaded, Origin, Source};
use engine::scenario::{Scenario, SideId};

/// A scenario under its rules, with the inputs that it was read from.
#[derive(Clone)]
pub struct Setup {
    pub(super) recipe: Recipe,
    pub(super) scenario: Arc<Scenario>,
    /// Whether it took files besides those inputs, by `extends`.
    extends_files: bool,
}

/// A [`Given`] as it is sent to another process.
#[derive(Serialize, Deserialize)]
struct Packed {
    typed: Option<String>,
    name: String,
    text: String,
    file: Option<String>,
    is_built_in: bool,
    key: Vec<String>,
}

impl Setup {
    /// Reads `scenario` under `rules`.
    pub fn new(scenario: Input, rules: Vec<Input>) -> Result<Warned<Self>> {
        Self::load(scenario.recipe(rules)?)
    }

    fn load(recipe: Recipe) -> Result<Warned<Self>> {
        let Loaded { value: scenario, warnings, files } = recipe.load_under(&recipe.layers())?;
        let is_given = |file| {
            let origin = Origin::File(file);
            recipe.parts().any(|it| it.source.origin == origin)
        };
        let extends_files = !files.into_iter().all(is_given);
        Ok(Warned::new(Self { recipe, scenario, extends_files }, [&warnings]))
    }

    /// What `record` was fought over.
    pub fn of_record(record: &Record) -> Self {
        Self::whole(record.0.scenario())
    }

    /// `scenario` as one text, with all of its rules.
    fn whole(scenario: &Arc<Scenario>) -> Self {
        let source = Source::of_any_length("scenario", &scenario.to_toml(), Origin::Text);
        let recipe = Recipe::of(Given { typed: None, source });
        Self { recipe, scenario: scenario.clone(), extends_files: false }
    }

    /// Its title.
    pub fn name(&self) -> &str {
        self.scenario.name()
    }

    /// What its sides are called.
    pub fn sides(&self) -> [&str; 2] {
        SideId::BOTH.map(|side| self.scenario.side_name(side))
    }

    /// A file that reads back as it, with its rules in full.
    pub fn to_toml(&self) -> String {
        self.scenario.to_toml()
    }

    /// Its map, as SVG.
    pub fn draw(&self) -> String {
        map::set_up(&self.scenario)
    }

    /// What [`Self::unpack`] makes it again from, with no need of any file.
    pub fn pack(&self) -> String {
        if self.extends_files {
            return Self::whole(&self.scenario).pack();
        }
        let packed = self.recipe.parts().cloned().map(|Given { typed, source }| Packed {
            typed,
            file: match &source.origin {
                Origin::File(path) => Some(path.display().to_string()),
                _ => None,
            },
            is_built_in: source.origin == Origin::BuiltIn,
            name: source.name,
            text: source.text,
            key: source.key,
        });
        serde_json::to_string(&Vec::from_iter(packed)).expect("it is all text")
    }

    /// The one that was packed.
    pub fn unpack(packed: &str) -> Result<Self> {
        let packed: Vec<Packed> = serde_json::from_str(packed).unwrap_or_default();
        let mut parts =
            packed.into_iter().map(|Packed { typed, name, text, file, is_built_in, key }| {
                let other = if is_built_in { Origin::BuiltIn } else { Origin::Text };
                let origin = file.map(PathBuf::from).map_or(other, Origin::File);
                Given {
                    typed,
                    source: Source { key, ..Source::of_any_length(&name, &text, origin) },
                }
            });
        let scenario =
            parts.next().ok_or_else(|| Error::Input("this is no packed scenario".into()))?;
        Ok(Self::load(Recipe::of(scenario).under(parts.collect()))?.value)
    }
}
