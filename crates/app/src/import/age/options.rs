//! An `.opt` file as rules, and the same file again with other values.

use std::path::Path;

use serde::Serialize;

use super::encoding::Original;
use super::parse::lines::Line;
use super::parse::opt::{self, Setting};
use super::{has_extension, warn_of_repeat};
use engine::input::{
    Decoded, Key, Loaded, Log, Origin, Problem, Problems, Source, counted, decode, listed,
    printable, values_of,
};
use engine::rules::{AGE_NAMES, Rules};

/// The shock variables of an `.opt` file, and an account of the rest of it.
#[derive(Debug)]
pub struct Options {
    /// In the order of the file.
    pub variables: Vec<Variable>,
    /// The key of every other `key = value` line.
    pub unused_keys: Vec<String>,
    /// The numbers of the lines that are neither that nor a comment.
    pub unused_lines: Vec<usize>,
    /// A rules file with each variable on the line that it came from, so that problems point there.
    rules: Source,
    original: Original,
}

/// One of the seven variables, as a file gives it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Variable {
    pub name: &'static str,
    /// Its key in `[shock]`.
    pub key: &'static str,
    pub value: i32,
    pub line: usize,
}

/// A variable that an export changes or adds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Difference {
    pub name: &'static str,
    /// Its line in the old file, if it had one.
    pub line: Option<usize>,
    pub old: Option<i32>,
    pub new: i32,
}

/// Whether `bytes` are meant as AGE's options. Under another name they must have one of the
/// variables, and be neither TOML nor a faulty attempt at a rules file.
pub fn holds_options(path: &Path, bytes: &[u8]) -> bool {
    let is_ours = |line: &Line<'_>| {
        let first_part = line.key.text.split('.').next().unwrap_or_default();
        first_part.starts_with('[') || Rules::has_top_key(first_part)
    };
    let is_theirs = |Decoded { text, .. }| {
        let opt = opt::parse(&text, &names());
        !opt.settings.is_empty()
            && !opt.others.iter().any(is_ours)
            && toml::de::DeTable::parse(&text).is_err()
    };
    let could_be = !has_extension(path, "toml") && !bytes.starts_with(b"{");
    has_extension(path, "opt") || could_be && decode("", bytes).is_ok_and(is_theirs)
}

fn names() -> [&'static str; 7] {
    AGE_NAMES.map(|(name, _)| name)
}

impl Options {
    /// Reads a file. The ranges of its values are checked when its rules are loaded.
    pub fn decode(name: &str, bytes: &[u8], origin: Origin) -> Result<Loaded<Self>, Problems> {
        Source::check_size(name, bytes.len())?;
        let Decoded { text, encoding } = decode(name, bytes)?;
        let source = Source::new(name, &text, origin)?;
        let log = Log::default();
        log.reading(&source);
        let opt = opt::parse(&source.text, &names());
        opt.others.iter().for_each(|line| warn_of_slip(line, &source, &log));
        if opt.settings.is_empty() {
            log.error(|| {
                Problem::error(format!("`{name}` has none of AGE's seven shock variables"))
                    .help(format!("look in `GameLogic.opt` for {}", listed(&names(), "and")))
            });
        }
        let variables = variables(&opt.settings, &source, &log);
        let (keys, prose): (Vec<_>, Vec<_>) = opt.others.iter().partition(|it| it.value.is_some());
        let options = Self {
            unused_keys: keys.iter().map(|line: &&Line<'_>| printable(line.key.text)).collect(),
            unused_lines: prose.iter().map(|line| line.number).collect(),
            rules: Source::new(name, &on_their_lines(&variables), source.origin.clone())?,
            variables,
            original: Original { bytes: bytes.to_vec(), encoding },
        };
        log.finish(Some(options))
    }

    /// Its variables, to be laid among other rules.
    pub fn source(&self) -> Source {
        self.rules.clone()
    }

    /// How much of the file is used, in a sentence with no full stop.
    pub fn account(&self) -> String {
        let used = self.variables.len();
        let mut unused = counted(self.unused_keys.len(), "other key");
        if !self.unused_lines.is_empty() {
            unused += &format!(" and {} of text", counted(self.unused_lines.len(), "line"));
        }
        format!("{used} of the 7 shock variables used; {unused} not used")
    }

    /// The file with the shock values of `rules`, and how that differs from what it was.
    ///
    /// A variable that it lacks is added only if its value is not the standard one.
    pub fn export(&self, rules: &Rules) -> (Vec<u8>, Vec<Difference>) {
        let [wanted, standard] = [rules, &Rules::standard()].map(|it| values_of(&it.shock));
        let difference = |(name, key): (&'static str, Key)| {
            let given = self.variables.iter().find(|it| it.name == name);
            let (line, old) = given.map(|it| (it.line, it.value)).unzip();
            let new = wanted[key.name].as_i64().expect("each variable is a whole number") as i32;
            let is_same = old.map_or(standard[key.name] == new, |old| old == new);
            (!is_same).then_some(Difference { name, line, old, new })
        };
        let differences: Vec<_> = AGE_NAMES.into_iter().filter_map(difference).collect();
        let values: Vec<_> = differences.iter().map(|it| (it.name, it.new)).collect();
        (self.original.edited(|text| opt::rewrite(text, &values, &names())), differences)
    }

    /// Its variables as rules, which bring along its warnings and a count of what is not used.
    pub fn into_source(loaded: Loaded<Self>) -> Source {
        let Loaded { value: options, mut warnings, .. } = loaded;
        if !options.unused_keys.is_empty() || !options.unused_lines.is_empty() {
            let message = format!("`{}`: {}", options.rules.name, options.account());
            warnings
                .warn(Problem::error(message).help("`sabretache check` on the file names them"));
        }
        Source { warnings, ..options.rules }
    }
}

/// The last value that each variable is given.
fn variables(settings: &[Setting<'_>], source: &Source, log: &Log) -> Vec<Variable> {
    let mut last = [None; AGE_NAMES.len()];
    for &Setting { variable, value, line } in settings {
        let Some(value) = value else {
            log.error(|| {
                let name = AGE_NAMES[variable].0;
                Problem::error(format!("`{name}` must be given a whole number"))
                    .help(format!("write it like `{name} = 25 // a comment`"))
                    .at(source, line.value.unwrap_or(line.key).span())
            });
            continue;
        };
        if let Some((earlier, _)) = last[variable].replace((line, value)).filter(|it| it.1 != value)
        {
            warn_of_repeat(&earlier, &line, source, log);
        }
    }
    let given = AGE_NAMES.into_iter().zip(last).filter_map(|((name, key), last)| {
        last.map(|(line, value)| Variable { name, key: key.name, value, line: line.number })
    });
    let mut variables: Vec<_> = given.collect();
    variables.sort_by_key(|it| it.line);
    variables
}

/// A variable with a slip in its name would be lost among the game's hundreds of other keys.
fn warn_of_slip(line: &Line<'_>, source: &Source, log: &Log) {
    const MOST_SLIPS: usize = 2;
    let key = line.key.text;
    let is_near = |name: &&str| {
        key.len().abs_diff(name.len()) <= MOST_SLIPS
            && key.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("cbt"))
            && strsim::osa_distance(&key.to_lowercase(), &name.to_lowercase()) <= MOST_SLIPS
    };
    if let Some(likely) = names().into_iter().find(is_near) {
        log.warn(|| {
            Problem::error(format!("`{key}` is not used"))
                .help(format!("did you mean `{likely}`?"))
                .at(source, line.key.span())
        });
    }
}

fn on_their_lines(variables: &[Variable]) -> String {
    let (mut text, mut reached) = (String::new(), 1);
    for &Variable { name, value, line, .. } in variables {
        text += &format!("{}{name} = {value}", "\n".repeat(line - reached));
        reached = line;
    }
    text
}
