//! An `.opt` file: finding some variables in it, and changing them where they stand.

use super::lines::{Line, first_ending, lines};

/// The lines of an `.opt` file, sorted by whether they are wanted.
#[derive(Debug, Default)]
pub struct Opt<'a> {
    /// Each line that is about a wanted variable, in order.
    pub settings: Vec<Setting<'a>>,
    pub others: Vec<Line<'a>>,
}

/// A line that begins with a wanted variable.
#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    /// Its index among those wanted.
    pub variable: usize,
    /// `None` unless the line is `variable = whole number`.
    pub value: Option<i32>,
    pub line: Line<'a>,
}

/// Finds `variables` in `text`, in any case.
pub fn parse<'a>(text: &'a str, variables: &[&str]) -> Opt<'a> {
    let mut opt = Opt::default();
    for line in lines(text) {
        let key = line.key.text;
        let word = key.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or(key);
        match variables.iter().position(|name| name.eq_ignore_ascii_case(word)) {
            Some(variable) => {
                let value = line.whole().filter(|_| word == key);
                opt.settings.push(Setting { variable, value, line });
            }
            None => opt.others.push(line),
        }
    }
    opt
}

/// `text` with these values, and nothing else changed.
///
/// A variable that it lacks gets a new line, below the last of `neighbours` or else at the end.
pub fn rewrite(text: &str, values: &[(&str, i32)], neighbours: &[&str]) -> String {
    let names: Vec<_> = values.iter().map(|&(name, _)| name).collect();
    let settings = parse(text, &names).settings;
    let mut new = String::with_capacity(text.len());
    let mut copied = 0;
    for Setting { variable, value, line } in &settings {
        let wanted = values[*variable].1;
        if let (Some(old), Some(piece)) = (value, line.value)
            && *old != wanted
        {
            new += &text[copied..piece.span().start];
            new += &wanted.to_string();
            copied = piece.span().end;
        }
    }
    new += &text[copied..];

    let ending = first_ending(text).unwrap_or("\r\n");
    let lacking = (0..values.len()).filter(|&at| settings.iter().all(|it| it.variable != at));
    let added = lacking.map(|at| format!("{ending}{} = {}", values[at].0, values[at].1));
    let last =
        parse(&new, neighbours).settings.last().map_or(new.len(), |it| it.line.key.span().end);
    let end = new[last..].find(['\r', '\n']).map_or(new.len(), |length| last + length);
    new.insert_str(end, &added.collect::<String>());
    new
}
