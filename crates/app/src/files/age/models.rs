//! `.mdl` files, and folders of them, as troop types.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::is_model;
use super::model::{Model, Troops};
use crate::files::load::read_bytes;
use engine::input::{Loaded, Log, Origin, Problem, Problems, Source, counted, printable, writing};
use engine::rules::{Rules, Trait};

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
    figures: Vec<(&'static str, i32)>,
    traits: Vec<Trait>,
}

/// A file that gave no troop type.
#[derive(Debug, Serialize)]
pub struct LeftOut {
    pub file: String,
    /// What it is instead: "a leader".
    pub reason: String,
}

/// Whether `path` is a `.mdl` file, or a folder that has one.
pub fn holds_models(path: &Path) -> bool {
    match path.read_dir() {
        Ok(entries) => entries.flatten().any(|entry| is_model(&entry.path())),
        Err(_) => is_model(path),
    }
}

/// Reads `.mdl` files, and those that lie directly in folders. A file is read only once.
pub fn read_models(paths: &[impl AsRef<Path>]) -> Result<Loaded<Models>, Problems> {
    let log = Log::default();
    let mut reader = Reader::new(&log);
    for asked in paths.iter().map(AsRef::as_ref) {
        if !asked.is_dir() {
            reader.read(asked, asked);
            continue;
        }
        for path in log.take(entries(asked)).unwrap_or_default() {
            // macOS leaves a hidden `._x.mdl` beside each file that it copies.
            let is_hidden =
                path.file_name().is_some_and(|it| it.to_string_lossy().starts_with('.'));
            if is_model(&path) && path.is_file() && !is_hidden {
                reader.read(&path, asked);
            } else {
                let reason = if path.is_dir() { "a folder" } else { "not a model" };
                reader.leave_out(&path, reason.to_owned());
            }
        }
    }
    let models = reader.models;
    log.finish(Some(models))
}

impl Models {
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
    pub fn to_toml(&self) -> String {
        self.types.iter().map(ModelType::to_toml).collect()
    }

    /// The same, to be laid among other rules.
    pub fn source(&self) -> Result<Source, Problems> {
        Source::new("the models", &self.to_toml(), Origin::Text)
    }
}

impl ModelType {
    fn to_toml(&self) -> String {
        let Self { key, file, based_on, .. } = self;
        let mut text = format!("\n[types.{}]  # {file}\n", writing::key(key));
        text += &format!("based_on = {}\n", writing::string(based_on));
        text.extend(self.figures.iter().map(|(key, value)| format!("{key} = {value}\n")));
        text + &format!("traits = {}\n", writing::strings(&self.traits))
    }
}

/// What is in a folder, in order of name.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Problems> {
    let paths = folder.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths
        .map_err(|error| Problem::error(format!("cannot read `{}`: {error}", folder.display())))?;
    paths.sort();
    Ok(paths)
}

struct Reader<'a> {
    models: Models,
    standard: Rules,
    /// Each name that a type has taken, and how many have asked for it.
    names: BTreeMap<String, usize>,
    /// Each file that has been read, and the index of its type if it gave one.
    seen: BTreeMap<PathBuf, Option<usize>>,
    log: &'a Log,
}

impl<'a> Reader<'a> {
    fn new(log: &'a Log) -> Self {
        let standard = Rules::standard();
        let names = standard.types.keys().map(|name| (name.clone(), 1)).collect();
        Self { models: Models::default(), standard, names, seen: BTreeMap::new(), log }
    }

    fn read(&mut self, path: &Path, asked: &Path) {
        let canonical = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let index =
            self.seen.get(&canonical).copied().unwrap_or_else(|| self.add(path, &canonical));
        self.seen.insert(canonical, index);
        if let Some(index) = index {
            self.models.types[index].found_by.push(asked.to_owned());
        }
    }

    fn add(&mut self, path: &Path, canonical: &Path) -> Option<usize> {
        let (name, origin) = (path.to_string_lossy(), Origin::File(canonical.to_owned()));
        let source = read_bytes(path).and_then(|bytes| Source::decode(&name, &bytes, origin));
        let source = self.log.take(source)?;
        self.log.reading(&source);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let Model { name, full_name, troops } = Model::read(&source, &stem, self.log)?;
        let Troops { based_on, figures, traits, unused_keys, unused_attributes } =
            troops.map_err(|reason| self.leave_out(path, reason)).ok()?;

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

    fn leave_out(&mut self, path: &Path, reason: String) {
        self.models.left_out.push(LeftOut { file: printable(&path.to_string_lossy()), reason });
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
