//! A `.mdl` file, which describes one model: a kind of element, such as a regiment or a ship.

use super::lines::{Line, lines};

/// The lines of a `.mdl` file.
#[derive(Debug)]
pub struct Mdl<'a> {
    pub lines: Vec<Line<'a>>,
}

/// One item of an `Attributes` list, such as `*charge*`, `*Hardy* 50` or `#guard#`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute<'a> {
    /// As written, without the figure that may follow it.
    pub label: &'a str,
    /// What is between its stars, if it has them. The engine acts only on those that do.
    pub word: Option<&'a str>,
}

pub fn parse(text: &str) -> Mdl<'_> {
    Mdl { lines: lines(text).collect() }
}

impl<'a> Mdl<'a> {
    /// Each line that gives `key`, in any case, a value that is not empty.
    pub fn all(&self, key: &str) -> impl Iterator<Item = (Line<'a>, &'a str)> {
        let given = self.lines.iter().filter(move |line| line.key.text.eq_ignore_ascii_case(key));
        given.filter_map(|&line| Some((line, line.value?.text))).filter(|it| !it.1.is_empty())
    }
}

/// The items of a list. They are parted by `|`, or by nothing more than their own marks.
pub fn attributes(list: &str) -> impl Iterator<Item = Attribute<'_>> {
    list.split('|').flat_map(|item| {
        let mut rest = item.trim();
        std::iter::from_fn(move || {
            let mark = rest.chars().next()?;
            let closed = matches!(mark, '*' | '#').then(|| rest[1..].split_once(mark)).flatten();
            let Some((inside, after)) = closed else {
                let end = rest.match_indices(['*', '#']).map(|it| it.0).find(|&at| at > 0);
                let (label, after) = rest.split_at(end.unwrap_or(rest.len()));
                rest = after;
                return Some(Attribute { label: label.trim_end(), word: None });
            };
            let label = &rest[..rest.len() - after.len()];
            let is_figure =
                |it: char| it.is_whitespace() || it.is_numeric() || "+-.,;".contains(it);
            rest = after.trim_start_matches(is_figure);
            Some(Attribute { label, word: (mark == '*').then(|| inside.trim()) })
        })
    })
}

/// A family as `heavycavalry`, whether it is written `$famHvyCavalry` or `famHeavyCavalry`.
pub fn family(value: &str) -> String {
    let word = value.trim_start_matches('$').to_lowercase();
    let word = word.strip_prefix("fam").unwrap_or(&word);
    word.replace("hvy", "heavy")
}
