//! Reading one value as what its key calls for.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use serde::de::DeserializeOwned;

use super::document::{Node, Value};
use super::spelling::is_control;
use super::{
    FORMAT, Header, Key, Kind, Log, Measure, Origin, Problem, Ruler, Source, fold, spellings,
    suggest,
};
use crate::geometry::Cm;

pub const MAX_NAME: usize = 200;

/// A value in a document, with its key.
///
/// A method that reads it returns `None` only after it has logged what is wrong.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// Its own key or, in a list, the list's.
    pub key: &'a str,
    pub source: &'a Source,
    pub log: &'a Log,
    key_start: usize,
    key_end: usize,
    node: &'a Node,
    ruler: Ruler,
}

impl<'a> Entry<'a> {
    pub(super) fn root(node: &'a Node, source: &'a Source, log: &'a Log) -> Self {
        Self { key: "", source, log, key_start: 0, key_end: 0, node, ruler: Ruler::default() }
    }

    /// The byte of its source at which the value begins.
    pub fn start(self) -> usize {
        self.node.span.start
    }

    pub fn error(self, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.log.error(|| self.problem(message, help, self.node.span.clone()));
    }

    pub fn warn(self, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.log.warn(|| self.problem(message, help, self.node.span.clone()));
    }

    /// Logs an error at the key. The advice is worked out only if it will be shown.
    pub fn key_error(self, message: impl AsRef<str>, help: impl FnOnce() -> String) {
        self.log.error(|| self.problem(message, help(), self.key_start..self.key_end));
    }

    fn problem(self, message: impl AsRef<str>, help: impl AsRef<str>, at: Range<usize>) -> Problem {
        Problem::error(message).help(help).at(self.source, at)
    }

    /// Logs that the value is not `wanted`, which is something like `example`.
    pub fn mismatch<T>(self, wanted: &str, example: impl Display) -> Option<T> {
        let key = self.key;
        self.error(
            format!("`{key}` must be {wanted}"),
            format!("write it like `{key} = {example}`"),
        );
        None
    }

    /// Logs that the value is no `what` that is among `known`.
    pub fn unknown<S: AsRef<str>>(
        self,
        what: &str,
        word: &str,
        known: impl IntoIterator<Item = S>,
    ) {
        self.log.error(|| {
            let message = format!("there is no {what} `{word}`");
            let help = if word.contains(',') {
                let words = toml_edit::Array::from_iter(word.split(',').map(str::trim));
                format!("where a key takes several, make a list: {words}")
            } else {
                suggest(word, known)
            };
            self.problem(message, help, self.node.span.clone())
        });
    }

    /// The entries of a table, in the order of the file; none for any other value.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let entries = if let Value::Table(entries) = &self.node.value { &entries[..] } else { &[] };
        entries.iter().map(move |(key, node)| {
            let Range { start, end } = key.span();
            Self { key: key.get_ref(), key_start: start, key_end: end, node, ..self }
        })
    }

    /// The entry of a table that has this key.
    pub fn get(self, key: Key) -> Option<Self> {
        self.children().find(|child| child.key == key.name)
    }

    /// The items of the list that a table has under `key`, if it has one.
    pub fn list(self, key: Key) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::items)
    }

    /// Its value as one of `key`.
    pub(crate) fn read<T: DeserializeOwned>(self, key: Key) -> Option<T> {
        key.kind.read_as(self)
    }

    /// The items of a list. Any other value is a list of one.
    pub fn items(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let nodes = match &self.node.value {
            Value::List(nodes) => nodes,
            _ => std::slice::from_ref(self.node),
        };
        nodes.iter().map(move |node| Self { node, ..self })
    }

    /// Every item of a list, each read by `read`, which sees them all even if one is bad.
    pub fn each<T>(self, read: impl FnMut(Self) -> Option<T>) -> Option<Vec<T>> {
        self.items().map(read).collect::<Vec<_>>().into_iter().collect()
    }

    pub fn is_table(self) -> bool {
        matches!(self.node.value, Value::Table(_))
    }

    /// Whether it is a table, or a list that has one.
    pub fn holds_tables(self) -> bool {
        self.items().any(Self::is_table)
    }

    /// The entries of what must be a table, whatever their keys.
    pub fn entries(self) -> Option<impl Iterator<Item = Self>> {
        if !self.is_table() {
            let help = "give its keys under a `[heading]`, or in braces: `{ key = value }`";
            self.error(format!("`{}` must be a table of keys", self.key), help);
            return None;
        }
        Some(self.children())
    }

    pub fn switch(self) -> Option<bool> {
        match self.node.value {
            Value::Switch(switch) => Some(switch),
            _ => self.mismatch("true or false", false),
        }
    }

    pub fn whole(self, range: RangeInclusive<i32>) -> Option<i32> {
        let (least, most) = range.into_inner();
        match self.node.value {
            Value::Number(n) if n.fract() == 0.0 && (least.into()..=most.into()).contains(&n) => {
                Some(n as i32)
            }
            _ => self.not_a_number("a whole number", least.into(), most.into()),
        }
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Option<f64> {
        match self.node.value {
            Value::Number(number) if range.contains(&number) => Some(number + 0.0),
            _ => self.not_a_number("a number", *range.start(), *range.end()),
        }
    }

    fn not_a_number<T>(self, wanted: &str, least: f64, most: f64) -> Option<T> {
        let figure = self.as_text().map(|text| text.trim().trim_end_matches(['+', '%']));
        let help = match (&self.node.value, figure.and_then(|it| it.parse::<i32>().ok())) {
            (_, Some(figure)) => format!("write the figure alone: `{} = {figure}`", self.key),
            (&Value::Number(number), _) if number < least => format!("the lower limit is {least}"),
            (&Value::Number(number), _) if number > most => format!("the upper limit is {most}"),
            (Value::Number(number), _) if number.is_finite() => "leave out the fraction".into(),
            _ => "write it in figures, with no quotes and no unit".to_owned(),
        };
        self.error(format!("`{}` must be {wanted} from {least} to {most}", self.key), help);
        None
    }

    /// A length in `range`: a number in the file's measure, or text such as `"12in"`.
    pub fn length(self, range: RangeInclusive<Cm>) -> Option<Cm> {
        let length = match &self.node.value {
            Value::Number(figure) if figure.is_finite() => Some(self.ruler.bare(*figure)),
            Value::Text(text) => self.ruler.parse(text),
            _ => None,
        };
        let (key, measure) = (self.key, self.ruler.measure.in_full());
        let help = format!("write a number of {measure}, such as 7.5, or \"12in\" or \"20 cm\"");
        let show = |limit: &Cm| match limit.abs() {
            1000.0.. => format!("{} m", limit / 100.0),
            _ => format!("{limit} cm"),
        };
        match length {
            Some(length) if range.contains(&length) => return Some(length),
            Some(_) => self.error(
                format!("`{key}` must be from {} to {}", show(range.start()), show(range.end())),
                format!("keep within those limits; a bare number here is in {measure}"),
            ),
            None => self.error(format!("`{key}` needs a length here"), help),
        }
        None
    }

    /// The value if it is a number, logging nothing if it is not.
    pub fn as_number(self) -> Option<f64> {
        if let Value::Number(number) = self.node.value { Some(number) } else { None }
    }

    /// The value if it is text, logging nothing if it is not.
    pub fn as_text(self) -> Option<&'a str> {
        if let Value::Text(text) = &self.node.value { Some(text) } else { None }
    }

    /// Text of any number of lines, which is safe to print.
    pub fn prose(self) -> Option<&'a str> {
        let text = self.as_text().or_else(|| self.mismatch("text in quotes", "\"…\""))?;
        self.check_printable(text, &['\n', '\t'])
    }

    /// A short text on one line, which is safe to print and is not empty.
    pub fn name(self) -> Option<&'a str> {
        self.check_name(self.as_text().or_else(|| self.mismatch("text in quotes", "\"…\""))?)
    }

    /// Its own key, where that is a name of the writer's choosing.
    pub fn key_as_name(self) -> Option<&'a str> {
        Self { key: "name", ..self }.check_name(self.key)
    }

    fn check_name(self, text: &'a str) -> Option<&'a str> {
        let name = self.check_printable(text.trim(), &[])?;
        // A type's name is written back in small letters, where İ alone becomes two characters.
        let length = name.chars().count() - name.matches("i\u{307}").count();
        if !(1..=MAX_NAME).contains(&length) {
            let message = format!("`{}` must have from 1 to {MAX_NAME} characters", self.key);
            self.error(message, "give it a word or a few");
            return None;
        }
        Some(name)
    }

    fn check_printable(self, text: &'a str, allowed: &[char]) -> Option<&'a str> {
        let Some(bad) = text.chars().find(|&each| is_control(each) && !allowed.contains(&each))
        else {
            return Some(text);
        };
        let message = format!("`{}` has the control character U+{:04X}", self.key, u32::from(bad));
        self.error(message, "take it out; in double quotes, a backslash is written `\\\\`");
        None
    }

    /// Which of the `known` words for a `what` it is, in any case.
    pub fn one_of(self, what: &str, known: &[impl AsRef<str>]) -> Option<usize> {
        let example = || format!("\"{}\"", known.first().map_or("…", AsRef::as_ref));
        let word = self.as_text().or_else(|| self.mismatch("a word in quotes", example()))?;
        let folded = fold(word);
        let found = known.iter().position(|each| fold(each.as_ref()) == folded);
        if found.is_none() {
            self.unknown(what, word, known);
        }
        found
    }

    pub fn measure(self) -> Option<Measure> {
        let word = || Kind::Word("measure", spellings::<Measure>).read_as(self);
        self.as_text().and_then(Measure::named).or_else(word)
    }

    /// The measure of the bare lengths around it.
    pub fn file_measure(self) -> Measure {
        self.ruler.measure
    }

    /// This table with its `format` checked and its `measure` in force.
    ///
    /// A file of another format gives `None`, since its keys may mean something else.
    pub fn with_header(mut self) -> Option<Self> {
        if let Some(format) = self.get(Header::format) {
            match format.node.value {
                Value::Number(number) if number == f64::from(FORMAT) => {}
                Value::Number(number) if number > f64::from(FORMAT) => {
                    let message = format!("this version of sabretache reads only format {FORMAT}");
                    format.error(message, "the file is for a later version; update sabretache");
                    return None;
                }
                _ => _ = format.mismatch::<()>("a known format", FORMAT),
            }
        }
        // `[[measure]]` is another thing, which is for the rules to read.
        let unit = self.get(Header::measure).filter(|it| !it.holds_tables());
        if let Some(measure) = unit.and_then(Self::measure) {
            self.ruler.measure = measure;
        }
        Some(self)
    }

    /// The same with its lengths multiplied by `scale` if it is built in. Others' are true.
    pub fn scaled(mut self, scale: f64) -> Self {
        if self.source.origin == Origin::BuiltIn {
            self.ruler.scale = scale;
        }
        self
    }
}
