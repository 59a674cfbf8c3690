//! From the text of a file to a [`Listing`]: who is in it, and under whose command.
//!
//! Nothing here knows the rules or the rest of the crate, so that `fuzz/` builds it alone.

pub mod account;
mod battlescribe;
pub mod cell;
pub mod delimited;
pub mod entry;
pub mod heading;
pub mod json;
mod ods;
pub mod sheet;
mod table;
pub mod terms;
mod xlsx;
mod xml;

use std::collections::BTreeMap;
use std::fmt::Display;

use self::account::Account;
use self::entry::ListingEntry;

/// What a file lists, in its own words.
#[derive(Debug, Default)]
pub struct Listing {
    /// The army's name, or nothing.
    pub name: String,
    /// Whether it lists kinds of troops to choose from, and not an army.
    pub is_catalogue: bool,
    pub entries: Vec<ListingEntry>,
    pub account: Account,
    pub mistakes: Vec<Mistake>,
}

/// What is wrong at one place in a file, whose other places can still be read.
#[derive(Debug)]
pub struct Mistake {
    pub place: String,
    pub message: String,
    pub help: String,
}

/// Why reading a file cannot go on.
#[derive(Debug)]
pub struct Unreadable {
    pub cause: String,
    pub help: &'static str,
}

/// The XML files in a zipped workbook, by name.
pub type Parts = BTreeMap<String, String>;

/// Reads a table or a BattleScribe file, whose lines end in `\n`.
pub fn text(text: &str) -> Result<Listing, Unreadable> {
    if is_xml(text) {
        return battlescribe::read(text.trim_start());
    } else if json::is_json(text) {
        return Err(json::refusal(text));
    } else if text.trim().is_empty() {
        return Err(Unreadable::new("it is empty", table::NEEDED));
    }
    let separator = delimited::separator(text).ok_or_else(table::no_header)?;
    table::read(&[delimited::read(text, separator)?])
}

/// Reads an `.ods` or `.xlsx` file, unless `parts` are those of neither.
pub fn workbook(parts: &Parts) -> Option<Result<Listing, Unreadable>> {
    let sheets = match parts.get("content.xml") {
        Some(content) => ods::sheets(content),
        None if parts.contains_key("[Content_Types].xml") => xlsx::sheets(parts),
        None => return None,
    };
    Some(sheets.and_then(|sheets| table::read(&sheets)))
}

/// Whether a file that begins with `start` is meant as a list of troops.
pub fn is_listing(start: &str) -> bool {
    is_xml(start) || delimited::separator(start).is_some()
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

impl Mistake {
    pub fn new(place: impl Display, message: impl Display, help: impl Display) -> Self {
        Self { place: place.to_string(), message: message.to_string(), help: help.to_string() }
    }
}

impl Unreadable {
    pub fn new(cause: impl Display, help: &'static str) -> Self {
        Self { cause: cause.to_string(), help }
    }

    pub fn damaged(detail: impl Display) -> Self {
        Self::new(format!("it is damaged ({detail})"), "save it again from its own program")
    }

    pub fn past(limit: usize, what: &str) -> Self {
        Self::new(format!("it goes past the limit of {limit} {what}"), "keep only what is needed")
    }
}
