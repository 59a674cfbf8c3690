//! What is typed under the editor's Compare: names of built-in sets, settings and a rules file's text, in any mix.

use engine::input::{BuiltIn, Log, Origin, Problems, Source, closest};
use engine::rules::{BUILT_IN_RULES, Rules};

pub(super) struct Typed {
    /// The built-in sets, then the rules file, then the settings, as on the command line.
    pub sources: Vec<Source>,
    /// What a report calls it.
    pub name: String,
}

/// The lines of a change, sorted by kind.
#[derive(Default)]
struct Lines<'a> {
    sets: Vec<BuiltIn>,
    /// A setting of `extends`.
    bases: Vec<&'a str>,
    /// Each other `key=value` that stands by itself.
    settings: Vec<&'a str>,
    /// The setting of `measure`, which holds for all of the text.
    measure: Option<&'a str>,
    /// All else.
    file: Vec<&'a str>,
}

impl Typed {
    pub fn read(text: &str) -> Result<Self, Problems> {
        let text = source(text)?.text;
        let Lines { sets, bases, settings, measure, file } = Lines::sort(&text);
        let log = Log::default();
        let toml = |line: &&str| log.take(setting(line));
        let measure_line = measure.as_ref().and_then(toml).unwrap_or_default();
        let measured = |text: String| log.take(source(&format!("{measure_line}\n{text}")));
        let files = bases.iter().filter_map(toml).chain([file.join("\n")]).filter_map(measured);
        let own = files.chain(settings.iter().filter_map(|line| {
            let key = Source::setting(code(line)).map(|it| it.key).unwrap_or_default();
            Some(Source { key, ..measured(toml(line)?)? })
        }));
        let sources = sets.iter().map(|set| set.source()).chain(own).collect();

        let has_file = file.iter().any(|line| !code(line).is_empty());
        let names = sets.iter().map(|set| set.name).chain(has_file.then_some("rules of your own"));
        let names = names.chain(bases.into_iter().chain(settings).chain(measure).map(code));
        let name = names.collect::<Vec<_>>().join(" and ");
        Ok(log.finish(Some(Self { sources, name }))?.value)
    }
}

impl<'a> Lines<'a> {
    fn sort(text: &'a str) -> Self {
        let mut lines = Self::default();
        let sections = Rules::standard().sections().into_iter();
        let tables = Vec::from_iter(sections.filter_map(|it| it.path.into_iter().next()));
        // The latest heading, and how many brackets a value that spans lines has open.
        let (mut heading, mut open) = ("", 0);
        for line in text.lines() {
            let code = code(line);
            let was_open = open > 0;
            open += code.matches(['[', '{']).count();
            open = open.saturating_sub(code.matches([']', '}']).count());
            let key = code.split('=').next().unwrap_or_default().trim();
            if was_open || open > 0 || code.is_empty() {
                lines.file.push(line);
            } else if code.starts_with('[') {
                heading = code;
                lines.file.push(line);
            } else if let Some(set) = BuiltIn::find(BUILT_IN_RULES, code) {
                lines.sets.push(set);
            } else if key == "measure" {
                lines.measure = Some(line);
            } else if key == "extends" {
                lines.bases.push(line);
            } else if is_setting(key, heading, &tables) {
                lines.settings.push(line);
            } else {
                lines.file.push(line);
            }
        }
        lines
    }
}

/// Whether `key` is a rule's full name, and not a key of the table that `heading` began.
fn is_setting(key: &str, heading: &str, tables: &[String]) -> bool {
    match key.split_once('.') {
        _ if heading.is_empty() => true,
        // No key of a house rule is like the name of a table, so a slip in that is still a setting.
        Some((table, _)) if heading.starts_with("[[") => closest(table, tables).is_some(),
        Some((table, _)) => Rules::has_top_key(table.trim()),
        None => heading.starts_with("[[") && Rules::has_top_key(key),
    }
}

/// A setting as TOML. It may leave out the quotes round a word, as `--set` does.
fn setting(line: &str) -> Result<String, Problems> {
    match line.parse::<toml::Table>() {
        Ok(_) => Ok(line.to_owned()),
        Err(_) => Ok(Source::setting(code(line))?.text),
    }
}

fn code(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn source(text: &str) -> Result<Source, Problems> {
    Source::new("the change", text, Origin::Page)
}
