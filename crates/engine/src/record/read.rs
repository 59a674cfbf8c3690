//! From text to a [`Record`].

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::validate::{self, Validator};
use super::{Event, FORMAT, Header, Line, Record};
use crate::input::{Loaded, Log, Origin, Problem, Problems, Source, decode};
use crate::rules::Layers;
use crate::scenario::Scenario;

/// The part of a header that every format will have.
#[derive(Deserialize)]
struct Stamp {
    sabretache: Option<serde_json::Value>,
    format: Option<u32>,
}

/// A line of the file that is not blank.
#[derive(Clone, Copy)]
struct Row<'a> {
    source: &'a Source,
    start: usize,
    text: &'a str,
}

impl Record {
    /// Whether a file is meant as a record. No TOML file begins with a brace.
    pub fn is_in(source: &Source) -> bool {
        source.text.trim_start().starts_with('{')
    }

    /// Whether a file starts as this program starts a record, however an editor has saved it since.
    pub fn is_begun_by(bytes: &[u8]) -> bool {
        const START: &[u8] = b"{\"sabretache\":";
        bytes.iter().filter(|byte| byte.is_ascii_graphic()).take(START.len()).eq(START)
    }

    /// The text of any file. A record is as long as its battle, so it alone has no limit of size.
    pub fn source(name: &str, bytes: &[u8], origin: Origin) -> Result<Source, Problems> {
        if Self::is_begun_by(bytes) {
            Ok(Source::of_any_length(name, &decode(name, legible(bytes))?.text, origin))
        } else {
            Source::decode(name, bytes, origin)
        }
    }

    /// Reads a record. A last line that is cut short is left out, with a warning.
    pub fn load(source: &Source) -> Result<Loaded<Self>, Problems> {
        let log = Log::default();
        let mut rows = rows(source).peekable();
        let first = rows.next().filter(|_| Self::is_in(source)).ok_or_else(|| no_record(source))?;
        let Header { provenance, scenario, .. } = header(first)?;
        let name = format!("the scenario in {}", source.name);
        let scenario = Source::of_any_length(&name, &scenario, Origin::Text);
        let scenario = Scenario::load(&scenario, &Layers::default())?.value;

        let mut lines = Vec::new();
        while let Some(row) = rows.next() {
            match serde_json::from_str(row.text) {
                Ok(line) => {
                    match Validator(&scenario).line(&line).and(follows(lines.last(), &line)) {
                        Ok(()) => lines.push(line),
                        Err(fault) => log.error(|| row.problem(fault)),
                    }
                }
                Err(error) if error.is_eof() && rows.peek().is_none() => log.warn(|| {
                    Problem::error(format!("the last line of `{}` is cut short", source.name))
                        .help("the record is read up to the line before")
                }),
                Err(error) => log.error(|| row.unreadable(&error)),
            }
        }
        let mut loaded = log.finish(Some(Self { scenario, provenance, lines }))?;
        if let Origin::File(path) = &source.origin {
            loaded.files.push(path.clone());
        }
        Ok(loaded)
    }
}

/// A record less what a write that was cut short leaves at its end: half a character, or zeros.
fn legible(bytes: &[u8]) -> &[u8] {
    // In another program's UTF-16, zeros are part of the text.
    if bytes.iter().take(8).any(|&byte| byte == 0) {
        return bytes;
    }
    let bytes = &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    match str::from_utf8(bytes) {
        Err(error) if error.error_len().is_none() => &bytes[..error.valid_up_to()],
        _ => bytes,
    }
}

fn header(row: Row<'_>) -> Result<Header, Problem> {
    let is_ours = row.text.contains("\"sabretache\"");
    let stamp: Stamp =
        row.parse().map_err(|it| if is_ours { it } else { no_record(row.source) })?;
    if stamp.sabretache.is_none_or(|kind| kind != "record") {
        return Err(no_record(row.source));
    }
    if let Some(format) = stamp.format.filter(|&format| format != FORMAT) {
        let message = format!("this record is in format {format}, and only {FORMAT} is known");
        return Err(row.problem(message).help("a newer version of sabretache may read it"));
    }
    let header: Header = row.parse()?;
    for word in header.provenance.generals.0.iter().chain([&header.provenance.version]) {
        validate::text(word).map_err(|fault| row.problem(fault))?;
    }
    Ok(header)
}

fn no_record(source: &Source) -> Problem {
    Problem::error(format!("`{}` is not the record of a battle", source.name))
        .help("`sabretache fight --record FILE` writes one, and `check` says what another file is")
}

/// Only its last snapshot follows the end of a battle.
fn follows(before: Option<&Line>, line: &Line) -> Result<(), String> {
    let is_last = |line: &Line| matches!(line, Line::Snapshot(it) if it.outcome.is_some());
    let is_late = before.is_some_and(|before| {
        is_last(before) || (matches!(before, Line::Event(Event::Ended(_))) && !is_last(line))
    });
    if is_late { Err("this line comes after the end of the battle".into()) } else { Ok(()) }
}

fn rows(source: &Source) -> impl Iterator<Item = Row<'_>> {
    let rows = source.text.split('\n').scan(0, move |next, text| {
        let start = std::mem::replace(next, *next + text.len() + 1);
        Some(Row { source, start, text: text.trim_end() })
    });
    rows.filter(|row| !row.text.is_empty())
}

impl Row<'_> {
    fn parse<T: DeserializeOwned>(self) -> Result<T, Problem> {
        serde_json::from_str(self.text).map_err(|error| self.unreadable(&error))
    }

    fn problem(self, message: String) -> Problem {
        Problem::error(message).at(self.source, self.start..self.start + 1)
    }

    fn unreadable(self, error: &serde_json::Error) -> Problem {
        let message = error.to_string();
        let cause = match message.rsplit_once(" at line ") {
            _ if error.is_eof() => "it is cut short",
            Some((cause, _)) => cause,
            None => &message,
        };
        let at = self.start + error.column().saturating_sub(1);
        Problem::error(format!("this line of the record cannot be read: {cause}"))
            .at(self.source, at..at + 1)
    }
}
