//! From a name, which is a file's or else a built-in's, to what it holds.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{COOKBOOK, folder_of};
use app::import::age;
use engine::input::{
    BuiltIn, Loaded, Log, MAX_FILE_BYTES, Origin, Problem, Problems, Source, closest, listed,
};
use engine::record::Record;
use engine::rules::{BUILT_IN_RULES, Layers, Rules};
use engine::scenario::{BUILT_IN_SCENARIOS, Scenario};

/// What a file turned out to hold.
pub enum Contents {
    Scenario(Arc<Scenario>),
    Rules(Box<Rules>),
    Record(Box<Record>),
}

/// Two armies on a table.
pub enum Battlefield {
    SetUp(Arc<Scenario>),
    Fought(Box<Record>),
}

impl Contents {
    /// The rules that it puts in force.
    pub fn into_rules(self) -> Rules {
        match self {
            Self::Scenario(scenario) => scenario.rules.clone(),
            Self::Rules(rules) => *rules,
            Self::Record(record) => record.scenario().rules.clone(),
        }
    }
}

/// Reads a scenario, with `layers` on top of its own rules.
pub fn load_scenario(name: &Path, layers: &Layers) -> Result<Loaded<Arc<Scenario>>, Problems> {
    Scenario::load(&scenario_source(name)?, layers)
}

/// The text of a scenario, to be read under any number of rules.
pub fn scenario_source(name: &Path) -> Result<Source, Problems> {
    let source = find(name, "scenario", BUILT_IN_SCENARIOS)?;
    if Record::is_in(&source) {
        let problem = Problem::error(format!("`{}` is JSON, and not a scenario", source.name));
        let help =
            "`check` says what it is: `replay` and `map` read a record, and `import` a roster";
        return Err(problem.help(help).into());
    }
    Ok(source)
}

/// The text of a rules file or of a built-in set.
pub fn rules_source(name: &Path) -> Result<Source, Problems> {
    find(name, "rules", &rule_sets())
}

pub fn load_record(name: &Path) -> Result<Loaded<Record>, Problems> {
    Record::load(&read_even_if_empty(name)?)
}

/// Reads a scenario with `layers` on top, or else a record.
pub fn load_battlefield(name: &Path, layers: &Layers) -> Result<Loaded<Battlefield>, Problems> {
    let source = find(name, "scenario or record", BUILT_IN_SCENARIOS)?;
    if Record::is_in(&source) {
        Ok(record_under(&source, layers)?.map(Battlefield::Fought))
    } else {
        Ok(Scenario::load(&source, layers)?.map(Battlefield::SetUp))
    }
}

/// Reads a record, unless there are `layers`: it is too late to change its rules.
fn record_under(source: &Source, layers: &Layers) -> Result<Loaded<Box<Record>>, Problems> {
    let record = Record::load(source)?;
    if !layers.sources.is_empty() {
        let message = format!("`{}` is a record, so its rules cannot be changed", source.name);
        return Err(Problem::error(message).help("leave out `--rules` and `--set`").into());
    }
    Ok(record.map(Box::new))
}

/// Reads a scenario, a rules file or a record, whichever it is, with `layers` on top.
pub fn load_any(name: &Path, layers: &Layers) -> Result<Loaded<Contents>, Problems> {
    let source = find(name, "scenario or rules", &built_ins())?;
    if Record::is_in(&source) {
        Ok(record_under(&source, layers)?.map(Contents::Record))
    } else if Scenario::is_in(&source) {
        Ok(Scenario::load(&source, layers)?.map(Contents::Scenario))
    } else {
        Ok(Rules::load(&layers.clone().on(source))?.map(|it| Contents::Rules(it.into())))
    }
}

/// Rules files or built-in sets, and then `key=value` settings, ready to be laid over other rules.
pub fn layers(files: &[PathBuf], settings: &[String]) -> Result<Layers, Problems> {
    let files = files.iter().map(|name| rules_source(name));
    let settings = settings.iter().map(|setting| Source::setting(setting));
    let log = Log::default();
    let sources = files.chain(settings).filter_map(|source| log.take(source)).collect();
    Ok(log.finish(Some(layers_of(sources)))?.value)
}

/// `sources`, with the means to follow an `extends` to a file or to the cookbook.
pub fn layers_of(sources: Vec<Source>) -> Layers {
    // Unlike a name that the user typed, one in a file is never a pipe, which might wait for ever.
    let open = |path: &Path| path.is_file().then(|| read(path));
    Layers { sources, open: Some(open), cookbook: &COOKBOOK }
}

pub fn built_ins() -> Vec<BuiltIn> {
    [BUILT_IN_SCENARIOS, &rule_sets()].concat()
}

fn rule_sets() -> Vec<BuiltIn> {
    [BUILT_IN_RULES, &COOKBOOK].concat()
}

/// The file called `name` or, if there is none, the one of `choices`, which are built-in `what`s.
fn find(name: &Path, what: &str, choices: &[BuiltIn]) -> Result<Source, Problems> {
    let found = name.metadata();
    let is_missing = found.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound);
    if !is_missing && !name.is_dir() {
        return read(name);
    }
    let name_text = name.to_string_lossy();
    if let Some(built_in) = BuiltIn::find(choices, &name_text) {
        return Ok(built_in.source());
    }
    let problem = if is_missing {
        Problem::error(format!("cannot find the {what} `{name_text}`")).help(advice(name, choices))
    } else {
        Problem::error(format!("`{name_text}` is a folder")).help("name one of the files in it")
    };
    Err(problem.into())
}

/// What might have been meant by a name that is neither a file's nor among `choices`.
fn advice(name: &Path, choices: &[BuiltIn]) -> String {
    let name_text = name.to_string_lossy();
    if BuiltIn::find(&rule_sets(), &name_text).is_some() {
        return format!("that is a set of rules: write `--rules {name_text}`");
    } else if BuiltIn::find(BUILT_IN_SCENARIOS, &name_text).is_some() {
        return "that is a scenario: give it before the options".to_owned();
    } else if name_text.contains('=') {
        return format!("to change a rule, write `--set {name_text}`");
    }
    let built_in: Vec<_> = choices.iter().map(|each| each.name).collect();
    let neighbours = fs::read_dir(folder_of(name)).into_iter().flatten().flatten();
    let mut files: Vec<_> = neighbours.filter_map(|it| it.file_name().into_string().ok()).collect();
    files.sort();
    let stems: Vec<_> = files.iter().filter_map(|file| file.strip_suffix(".toml")).collect();
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let file = closest(&stem, &stems).map(|it| name.with_file_name(format!("{it}.toml")));
    let file = file.filter(|file| file != name).map(|file| file.display().to_string());
    match file.as_deref().or_else(|| closest(&stem, &built_in)) {
        Some(likely) => format!("did you mean `{likely}`?"),
        None => {
            let is_recipe = |name: &&str| BuiltIn::find(&COOKBOOK, name).is_some();
            let (recipes, main): (Vec<_>, Vec<_>) = built_in.iter().copied().partition(is_recipe);
            let more =
                if recipes.is_empty() { "" } else { "; `sabretache list` has the cookbook too" };
            format!(
                "there is no such file, and the built-in ones are {}{more}",
                listed(&main, "and")
            )
        }
    }
}

/// Reads a text file or a pipe, which must have something in it.
fn read(path: &Path) -> Result<Source, Problems> {
    let source = read_even_if_empty(path)?;
    if source.text.trim().is_empty() {
        let help = "`sabretache new` writes a scenario to start from";
        return Err(Problem::error(format!("`{}` is empty", source.name)).help(help).into());
    }
    Ok(source)
}

fn read_even_if_empty(path: &Path) -> Result<Source, Problems> {
    let name = path.to_string_lossy();
    let bytes = read_bytes(path)?;
    if age::holds_options(path, &bytes) {
        return age::Options::decode(&name, &bytes, origin_of(path)).map(age::Options::into_source);
    } else if age::is_model(path) {
        let help = "`check` and `matchup` read it as it is, and `import` makes rules of it";
        return Err(Problem::error(format!("`{name}` is an AGE model")).help(help).into());
    }
    Record::source(&name, &bytes, origin_of(path))
}

pub fn origin_of(path: &Path) -> Origin {
    path.canonicalize().ok().filter(|path| path.is_file()).map_or(Origin::Text, Origin::File)
}

/// Unless it is a record, stops one byte past the limit, which is enough for it to be refused.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Problems> {
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        (&mut file).take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if Record::is_begun_by(&bytes) {
            file.read_to_end(&mut bytes)?;
        }
        io::Result::Ok(bytes)
    };
    read().map_err(|error| {
        Problem::error(format!("cannot read `{}`: {error}", path.display())).into()
    })
}
