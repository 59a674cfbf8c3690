//! What one `.mdl` file says.

use std::collections::BTreeSet;

use super::parse::lines::Line;
use super::parse::mdl::{self, Mdl};
use super::{family, warn_of_repeat};
use engine::input::{Key, Log, Problem, Source, printable};
use engine::rules::{Profile, Trait, Traits};

/// The figures that carry over, and the keys of a troop type that they become.
const FIGURES: [(&str, Key); 3] =
    [("Assault", Profile::melee), ("TQ", Profile::discipline), ("Cohesion", Profile::cohesion)];

/// The other keys that are used.
const WORDS: [&str; 5] = ["Name", "NationTag", "UID", "Family", "Attributes"];

/// A model, whether or not it is troops.
#[derive(Debug)]
pub(super) struct Model {
    pub name: String,
    /// Its nation, name and number, which together tell it from the rest of a game's.
    pub full_name: String,
    /// Its figures or, if it is not troops, what it is.
    pub troops: Result<Troops, String>,
}

/// What a model gives a troop type, and what it has left over.
#[derive(Debug)]
pub(super) struct Troops {
    pub based_on: &'static str,
    /// Keys of a troop type, with their values.
    pub figures: Vec<(Key, i32)>,
    pub traits: Traits,
    pub unused_keys: BTreeSet<String>,
    pub unused_attributes: BTreeSet<String>,
}

impl Model {
    /// Reads a model, which is called `stem` if it has no `Name`.
    pub fn read(source: &Source, stem: &str, log: &Log) -> Option<Self> {
        let file = Reader { mdl: mdl::parse(&source.text), source, log };
        let Some((line, family)) = file.get("Family") else {
            log.error(|| {
                Problem::error(format!("`{}` has no `Family`", source.name))
                    .help("an AGE model has a line such as `Family = $famLine`")
            });
            return None;
        };
        let [name, nation, number] = ["Name", "NationTag", "UID"].map(|key| Some(file.get(key)?.1));
        let name = name.unwrap_or(stem);
        let number = number.and_then(|it| it.split_whitespace().next());
        let full_name = [nation, Some(name), number].into_iter().flatten().collect::<Vec<_>>();
        let troops = match family::base_of(family) {
            Some(Ok(base)) => Ok(file.troops(base)),
            Some(Err(what)) => Err(what.to_owned()),
            None => {
                let message = format!("the family `{family}` is not known, so this is left out");
                let help = "give a copy a family such as `$famLine` or `$famCavalry`";
                file.warn(&line, message, help);
                Err(format!("of the unknown family {}", printable(family)))
            }
        };
        Some(Self { name: printable(name), full_name: full_name.join(" "), troops })
    }
}

struct Reader<'a> {
    mdl: Mdl<'a>,
    source: &'a Source,
    log: &'a Log,
}

impl<'a> Reader<'a> {
    fn troops(&self, based_on: &'static str) -> Troops {
        let figure = |(key, ours)| Some((ours, self.figure(key, ours, based_on)?));
        let mut traits = Vec::new();
        let mut unused_attributes = BTreeSet::new();
        for attribute in mdl::attributes(self.get("Attributes").map_or("", |(_, list)| list)) {
            match attribute.word.and_then(|word| word.parse::<Trait>().ok()) {
                Some(known) => traits.push(known),
                None => _ = unused_attributes.insert(printable(attribute.label)),
            }
        }
        let used = || FIGURES.iter().map(|(key, _)| key).chain(&WORDS);
        let mut unused_keys = BTreeSet::new();
        for line in &self.mdl.lines {
            if line.value.is_none() {
                let help = "write `key = value`, or begin it with `//`";
                self.warn(line, "this line is not used", help);
            } else if !used().any(|key| key.eq_ignore_ascii_case(line.key.text)) {
                unused_keys.insert(printable(line.key.text));
            }
        }
        let figures = FIGURES.into_iter().filter_map(figure).collect();
        Troops { based_on, figures, traits: traits.into(), unused_keys, unused_attributes }
    }

    /// The value of `key`, which must suit the key of a troop type that is `ours`.
    fn figure(&self, key: &str, ours: Key, based_on: &str) -> Option<i32> {
        let (range, ours) = (ours.whole_range(), ours.name);
        let Some((line, _)) = self.get(key) else {
            self.log.warn(|| {
                Problem::error(format!("`{}` gives no `{key}`", self.source.name))
                    .help(format!("it has the `{ours}` of `{based_on}`"))
            });
            return None;
        };
        let value = line.whole().filter(|value| range.contains(value));
        if value.is_none() {
            self.log.error(|| {
                let (least, most) = range.into_inner();
                Problem::error(format!("`{key}` must be a whole number from {least} to {most}"))
                    .help(format!("it becomes the type's `{ours}`; a comment begins with `//`"))
                    .at(self.source, line.value.unwrap_or(line.key).span())
            });
        }
        value
    }

    /// The last line that gives `key`, and its value.
    fn get(&self, key: &str) -> Option<(Line<'a>, &'a str)> {
        self.mdl.all(key).reduce(|earlier, later| {
            if earlier.1 != later.1 {
                warn_of_repeat(&earlier.0, &later.0, self.source, self.log);
            }
            later
        })
    }

    fn warn(&self, line: &Line<'_>, message: impl AsRef<str>, help: &str) {
        let span = line.value.unwrap_or(line.key).span();
        self.log.warn(|| Problem::error(message).help(help).at(self.source, span));
    }
}
