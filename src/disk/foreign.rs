//! Finding other programs' files, and handing their bytes to the importers.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{origin_of, read_bytes};
use app::import::age::{self, ModelReader, Models, Options, is_model};
use app::import::roster::Roster;
use engine::input::{Loaded, Log, Origin, Problem, Problems, Source};
use engine::rules::Rules;

/// Whether `path` is meant as a roster, going by its ending or else by how it begins.
pub fn is_roster(path: &Path) -> bool {
    Roster::is_named(path).unwrap_or_else(|| {
        let mut start = Vec::new();
        let read = |file: File| file.take(8 << 10).read_to_end(&mut start);
        // A pipe could not be read a second time.
        path.is_file() && File::open(path).and_then(read).is_ok() && Roster::is_begun_by(&start)
    })
}

/// Reads a file of any kind that holds a roster. Its types are those of `rules`.
pub fn load_roster(path: &Path, rules: &Rules) -> Result<Loaded<Roster>, Problems> {
    let value = Roster::read(&path.to_string_lossy(), &read_bytes(path)?, rules)?;
    let files = path.canonicalize().into_iter().collect();
    Ok(Loaded { value, warnings: Problems::default(), files })
}

/// Whether `path` is an `.opt` file, by its name or else by what it holds.
pub fn is_options(path: &Path) -> bool {
    // A pipe could not be read a second time.
    let bytes = path.is_file().then(|| read_bytes(path).ok()).flatten();
    age::holds_options(path, &bytes.unwrap_or_default())
}

pub fn load_options(path: &Path) -> Result<Loaded<Options>, Problems> {
    Options::decode(&path.to_string_lossy(), &read_bytes(path)?, origin_of(path))
}

/// Whether `path` is a `.mdl` file, or a folder that has one.
pub fn holds_models(path: &Path) -> bool {
    match path.read_dir() {
        Ok(entries) => entries.flatten().any(|entry| is_model(&entry.path())),
        Err(_) => is_model(path),
    }
}

/// Reads `.mdl` files, and those that lie directly in folders. A file is read only once.
pub fn load_models(paths: &[impl AsRef<Path>]) -> Result<Loaded<Models>, Problems> {
    let log = Log::default();
    let mut reader = ModelReader::new(&log);
    // Each file that has been read, and the index of its type if it gave one.
    let mut seen = BTreeMap::new();
    for asked in paths.iter().map(AsRef::as_ref) {
        let files = if asked.is_dir() { entries(asked) } else { Ok(vec![asked.to_owned()]) };
        for path in log.take(files).unwrap_or_default() {
            // macOS leaves a hidden `._x.mdl` beside each file that it copies.
            let is_hidden =
                path.file_name().is_some_and(|it| it.to_string_lossy().starts_with('.'));
            if path != asked && (is_hidden || !is_model(&path) || !path.is_file()) {
                reader.leave_out(&path, if path.is_dir() { "a folder" } else { "not a model" });
                continue;
            }
            let canonical = path.canonicalize().unwrap_or_else(|_| path.clone());
            let index = seen.entry(canonical.clone()).or_insert_with(|| {
                let (name, bytes) = (path.to_string_lossy(), log.take(read_bytes(&path))?);
                reader.add(&path, log.take(Source::decode(&name, &bytes, Origin::File(canonical)))?)
            });
            if let Some(index) = *index {
                reader.models.types[index].found_by.push(asked.to_owned());
            }
        }
    }
    let models = reader.models;
    log.finish(Some(models))
}

/// What is in a folder, in order of name.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Problems> {
    let paths = folder.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths
        .map_err(|error| Problem::error(format!("cannot read `{}`: {error}", folder.display())))?;
    paths.sort();
    Ok(paths)
}
