//! Lists of troops that people already have: spreadsheets, and BattleScribe's files.
//!
//! Each format is read into [`entry::Entry`]s, which one [`muster::Muster`] makes into troops.

mod account;
mod archive;
mod battlescribe;
mod entry;
mod muster;
mod ods;
mod table;
mod troop;
mod typed;
mod vocabulary;
mod xlsx;
mod xml;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use account::Account;
pub(super) use typed::cell::key;

use self::muster::Muster;
use self::typed::delimited::{self, Fault};
use self::typed::sheet::Excess;
use super::load::read_bytes;
use crate::input::{
    Decoded, Loaded, Origin, Problem, Problems, Source, counted, decode, printable,
};
use crate::rules::{Formation, Profile, Rules, Size};

/// The troops and commanders in one file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// The army's own name, or else the file's.
    pub name: String,
    /// Whether it lists kinds of troops to choose from, and not an army.
    pub is_catalogue: bool,
    pub troops: Vec<Troop>,
    pub leaders: Vec<Leader>,
    pub account: Account,
}

/// A unit or, in a catalogue, a kind of unit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Troop {
    /// Others may have the same.
    pub name: String,
    pub post: Post,
    /// The type that gave the figures that the file does not.
    pub troop_type: String,
    pub profile: Profile,
    pub size: Size,
    pub formation: Option<Formation>,
    pub men: Option<i32>,
    pub tags: Vec<String>,
}

/// A commander.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Leader {
    /// His own name is its `commander`.
    pub post: Post,
    /// Whether his rank is to command more than a brigade.
    pub is_general: bool,
    pub staff: Option<i32>,
    pub offence: Option<i32>,
}

/// A place in an army, as far as the file tells.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Post {
    pub side: Option<String>,
    pub brigade: Option<String>,
    pub commander: Option<String>,
}

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

impl Roster {
    /// Whether `path` is meant as a roster, going by its ending or else by how it begins.
    pub fn is_at(path: &Path) -> bool {
        const ENDINGS: &str = "csv tsv xlsx xlsm xls ods cat catz gst gstz ros rosz";
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let begins_as_one = || {
            let mut start = Vec::new();
            File::open(path).ok()?.take(8 << 10).read_to_end(&mut start).ok()?;
            let is_roster = |text: &str| is_xml(text) || delimited::separator(text).is_some();
            Some(
                start.starts_with(ZIP)
                    || Source::decode("", &start, Origin::Text).is_ok_and(|it| is_roster(&it.text)),
            )
        };
        match ending.as_str() {
            "toml" | "json" | "jsonl" | "opt" | "mdl" => false,
            _ if ENDINGS.split(' ').any(|known| known == ending) => true,
            // A pipe could not be read a second time.
            _ => path.is_file() && begins_as_one() == Some(true),
        }
    }

    /// Reads a file of any kind that holds a roster. Its types are those of `rules`.
    pub fn load(path: &Path, rules: &Rules) -> Result<Loaded<Self>, Problems> {
        let value = Self::read(&path.to_string_lossy(), &read_bytes(path)?, rules)?;
        let files = path.canonicalize().into_iter().collect();
        Ok(Loaded { value, warnings: Problems::default(), files })
    }

    /// "a roster of 12 units and 3 commanders"
    pub fn contents(&self) -> String {
        let (kind, noun) =
            if self.is_catalogue { ("catalogue", "type") } else { ("roster", "unit") };
        let (troops, leaders) = (self.troops.len(), self.leaders.len());
        format!("a {kind} of {} and {}", counted(troops, noun), counted(leaders, "commander"))
    }

    /// What was read from `file`, with its account, for a command that goes on to use it.
    pub fn report(&self, file: &Path) -> String {
        let file = printable(&file.to_string_lossy());
        format!("{file}: {}.\n{}", self.contents(), self.account.text())
    }

    pub(super) fn read(file: &str, bytes: &[u8], rules: &Rules) -> Result<Self, Problems> {
        Source::check_size(file, bytes.len())?;
        let mut muster = Muster::new(printable(file), rules);
        let read = if bytes.starts_with(ZIP) {
            read_zip(bytes, &mut muster)
        } else if bytes.starts_with(OLD_OFFICE) {
            let cause = "it is an Excel file of the old kind, or has a password";
            Err(Unreadable::new(cause, "save it as .xlsx or .csv, with no password"))
        } else {
            let Decoded { text, encoding } = decode(file, bytes)?;
            if encoding.output_encoding() != encoding_rs::UTF_8 {
                let remark = format!("the text is in {}, as it is not UTF-8", encoding.name());
                muster.account().assumed.add(remark);
            }
            read_text(&Source::new(file, &text, Origin::Text)?.text, &mut muster)
        };
        if let Err(Unreadable { cause, help }) = read {
            return Err(Problem::error(format!("cannot read `{file}`: {cause}")).help(help).into());
        }
        muster.finish()
    }
}

fn read_zip(bytes: &[u8], muster: &mut Muster<'_>) -> Result<(), Unreadable> {
    let parts = archive::unzip(bytes)?;
    let text = |bytes| {
        let source = Source::decode("", bytes, Origin::Text);
        source.map(|it| it.text).map_err(|_| Unreadable::damaged("no text"))
    };
    if let Some(content) = parts.get("content.xml") {
        return table::read(&ods::sheets(&text(content)?)?, muster);
    } else if parts.contains_key("[Content_Types].xml") {
        return table::read(&xlsx::sheets(bytes, &parts)?, muster);
    }
    // A Mac adds hidden files to what it zips.
    let is_hidden = |name: &str| name.rsplit('/').next().is_some_and(|it| it.starts_with('.'));
    match parts.iter().filter(|(name, _)| !is_hidden(name)).collect::<Vec<_>>()[..] {
        [(_, only)] => read_text(&text(only)?, muster),
        _ => Err(Unreadable::new("it is a zip, but not of one file", "unzip it first")),
    }
}

fn read_text(text: &str, muster: &mut Muster<'_>) -> Result<(), Unreadable> {
    if is_xml(text) {
        return battlescribe::read(text.trim_start(), muster);
    } else if text.trim().is_empty() {
        return Err(Unreadable::new("it is empty", table::NEEDED));
    }
    let separator = delimited::separator(text).ok_or_else(table::no_header)?;
    let sheet = delimited::read(text, separator).map_err(|fault| match fault {
        Fault::TooLarge(excess) => excess.into(),
        Fault::OpenQuote(row) => Unreadable::new(
            format!("a quotation mark in row {row} is not closed"),
            "close it at the end of its cell, or take it out",
        ),
    })?;
    table::read(&[sheet], muster)
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// Why reading a file cannot go on.
#[derive(Debug)]
struct Unreadable {
    cause: String,
    help: &'static str,
}

impl Unreadable {
    fn new(cause: impl ToString, help: &'static str) -> Self {
        Self { cause: cause.to_string(), help }
    }

    fn damaged(detail: impl std::fmt::Display) -> Self {
        Self::new(format!("it is damaged ({detail})"), "save it again from its own program")
    }

    fn past(limit: usize, what: &str) -> Self {
        Self::new(format!("it goes past the limit of {limit} {what}"), "keep only what is needed")
    }
}

impl From<Excess> for Unreadable {
    fn from(excess: Excess) -> Self {
        Self::new(excess, "keep only the roster itself, of 2000 units at most")
    }
}

#[cfg(test)]
mod tests;
