//! What a reader left out or had to suppose, so that nothing is dropped or guessed in silence.

use std::collections::BTreeMap;
use std::fmt::Display;

/// All that is to be said about a file besides what it holds.
#[derive(Clone, Debug, Default)]
pub struct Account {
    pub unused: Notes,
    pub assumed: Notes,
}

/// Remarks, each made once with every place that it applies to.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// In the order in which they were first made.
    notes: Vec<(String, Vec<String>)>,
    index: BTreeMap<String, usize>,
}

impl Notes {
    /// Makes a remark on the file as a whole.
    pub fn add(&mut self, remark: impl Into<String>) {
        self.places(remark.into());
    }

    /// Makes a remark on one place, such as "row 5".
    pub fn add_at(&mut self, place: impl Display, remark: impl Into<String>) {
        let (places, place) = (self.places(remark.into()), place.to_string());
        if places.last() != Some(&place) {
            places.push(place);
        }
    }

    fn places(&mut self, remark: String) -> &mut Vec<String> {
        let at = *self.index.entry(remark).or_insert_with_key(|remark| {
            self.notes.push((remark.clone(), Vec::new()));
            self.notes.len() - 1
        });
        &mut self.notes[at].1
    }

    /// Each remark with up to `most` of its places, and a count of the rest.
    pub fn lines(&self, most: usize) -> impl Iterator<Item = String> {
        self.notes.iter().map(move |(remark, places)| match places.len() {
            0 => remark.clone(),
            count if count <= most => format!("{remark} ({})", places.join(", ")),
            count => format!("{remark} ({} and {} more)", places[..most].join(", "), count - most),
        })
    }
}

impl Account {
    /// The account for people to read, with a heading over each part that has anything in it.
    pub fn text(&self) -> String {
        const MOST_PLACES: usize = 4;
        let part = |(heading, notes): (&str, &Notes)| {
            let lines: String = notes.lines(MOST_PLACES).map(|it| format!("  {it}\n")).collect();
            if lines.is_empty() { lines } else { format!("{heading}:\n{lines}") }
        };
        [("Assumed", &self.assumed), ("Not used", &self.unused)].map(part).concat()
    }
}

/// Some of a file's own text, in quotes and short enough for a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let start: String = text.chars().take(LONGEST).collect();
    let more = if start.len() < text.len() { "…" } else { "" };
    format!("`{}{more}`", super::cell::tidy(&start))
}
