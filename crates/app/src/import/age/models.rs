//! `.mdl` files, and folders of them, as troop types.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::model::{Model, Troops};
use crate::import::types::type_text;
use engine::input::{Key, Log, Origin, Problems, Source, counted, printable, writing};
use engine::rules::{Profile, Rules, Trait, TypeKeys};

/// The traits that a model has only if its attributes say so, whatever its family.
const SHOCK_TRAITS: [Trait; 3] = [Trait::Charge, Trait::Disrupt, Trait::Countercharge];

/// Troop types, and an account of everything that did not go into them.
#[derive(Debug, Default)]
pub struct Models {
    pub types: Vec<ModelType>,
    /// The models that are not troops, and whatever else the folders hold.
    pub left_out: Vec<LeftOut>,
    /// The keys of the troops' files that have no counterpart here.
    pub unused_keys: BTreeSet<String>,
    /// Their attributes that are not traits.
    pub unused_attributes: BTreeSet<String>,
}

/// A troop type that was made from a model.
#[derive(Debug)]
pub struct ModelType {
    /// Its name among the types, which no other has: `fra-hussars-12`.
    pub key: String,
    /// The model's own `Name`, which others may share.
    pub name: String,
    pub file: String,
    /// The built-in type that supplies what the model does not.
    pub based_on: &'static str,
    /// Each of the paths that were asked for which led to it.
    pub found_by: Vec<PathBuf>,
    figures: Vec<(Key, i32)>,
    traits: Vec<Trait>,
}

/// A file that gave no troop type.
#[derive(Debug, Serialize)]
pub struct LeftOut {
    pub file: String,
    /// What it is instead: "a leader".
    pub reason: String,
}

impl Models {
    /// Whether no file was given.
    pub fn is_empty(&self) -> bool {
        self.types.is_empty() && self.left_out.is_empty()
    }

    /// How much of the files is used, in a sentence with no full stop.
    pub fn account(&self) -> String {
        format!(
            "{} made; {} left out; {} and {} not used",
            counted(self.types.len(), "troop type"),
            counted(self.left_out.len(), "file"),
            counted(self.unused_keys.len(), "key"),
            counted(self.unused_attributes.len(), "attribute"),
        )
    }

    /// The `[types.NAME]` tables of a rules file.
    fn to_toml(&self) -> String {
        self.types.iter().map(ModelType::to_toml).collect()
    }

    /// The same, to be laid among other rules.
    pub fn source(&self) -> Result<Source, Problems> {
        Source::new("the models", &self.to_toml(), Origin::Text)
    }
}

impl ModelType {
    fn to_toml(&self) -> String {
        let mut keys = writing::table([TypeKeys::based_on.with(self.based_on)]);
        keys.extend(self.figures.iter().filter_map(|(key, value)| key.with(value)));
        keys.extend(Profile::traits.with(&self.traits));
        keys.decor_mut().set_suffix(format!("  # {}", self.file));
        type_text(&self.key, keys)
    }
}

/// Makes troop types of one file after another.
pub struct ModelReader<'a> {
    pub models: Models,
    standard: Rules,
    /// Each name that a type has taken, and how many have asked for it.
    names: BTreeMap<String, usize>,
    log: &'a Log,
}

impl<'a> ModelReader<'a> {
    pub fn new(log: &'a Log) -> Self {
        let standard = Rules::standard();
        let names = standard.types.keys().map(|name| (name.clone(), 1)).collect();
        Self { models: Models::default(), standard, names, log }
    }

    /// Reads the model that was at `path`, and gives the index of its type if it is troops.
    pub fn add(&mut self, path: &Path, source: Source) -> Option<usize> {
        self.log.reading(&source);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let Model { name, full_name, troops } = Model::read(&source, &stem, self.log)?;
        let Troops { based_on, figures, traits, unused_keys, unused_attributes } =
            troops.map_err(|reason| self.leave_out(path, &reason)).ok()?;

        let inherited = self.standard.types[based_on].traits.iter();
        let inherited = inherited.filter(|it| !SHOCK_TRAITS.contains(it) && !traits.contains(*it));
        let traits = traits.iter().chain(inherited).collect();
        let (key, file) = (self.free_name(&full_name), source.name);
        let found_by = Vec::new();
        self.models.types.push(ModelType { key, name, file, based_on, found_by, figures, traits });
        self.models.unused_keys.extend(unused_keys);
        self.models.unused_attributes.extend(unused_attributes);
        Some(self.models.types.len() - 1)
    }

    /// Notes a file that gives no type, and what it is instead.
    pub fn leave_out(&mut self, path: &Path, reason: &str) {
        let file = printable(&path.to_string_lossy());
        self.models.left_out.push(LeftOut { file, reason: reason.to_owned() });
    }

    /// `full_name` in a form that needs no quoting, with a number after it if it is taken.
    fn free_name(&mut self, full_name: &str) -> String {
        const LONGEST: usize = 80;
        let plain: String = full_name.to_lowercase().chars().take(LONGEST).collect();
        // An accent may be a character of its own, as it is in the names of files on macOS.
        let is_in_word = |it: char| it.is_alphanumeric() || matches!(it, '\u{300}'..='\u{36f}');
        let words = plain.split(|it| !is_in_word(it)).filter(|it| !it.is_empty());
        let mut name = words.collect::<Vec<_>>().join("-");
        if name.is_empty() {
            name = "model".to_owned();
        }
        while let Some(count) = self.names.get_mut(&name) {
            *count += 1;
            name = format!("{name}-{count}");
        }
        self.names.insert(name.clone(), 1);
        name
    }
}
