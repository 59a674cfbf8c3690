//! Putting TOML's syntax errors into words for people who have never heard of TOML.

use std::ops::Range;

use toml::de::Error;

use super::{Log, Problem, Source};

/// Logs the `errors` that the parser found in `source`.
pub(super) fn report(source: &Source, mut errors: Vec<Error>, log: &Log) {
    if let Some(format) = other_format(&source.text) {
        let message = format!("`{}` looks like {format}, and not a TOML file", source.name);
        let help = "scenarios and rules are plain text like that which `sabretache new` writes";
        return log.error(|| Problem::error(message).help(help));
    }
    // A slip upsets the rest of its line, so only the first error on each is worth showing.
    errors.sort_by_key(|error| error.span().map(|span| span.start));
    let mut next_line = 0;
    for error in errors {
        let span = error.span().unwrap_or_default();
        if span.start >= next_line {
            let rest = source.text.get(span.start..).unwrap_or_default();
            next_line = span.start + rest.find('\n').unwrap_or(rest.len()) + 1;
            log.error(|| problem(source, error.message(), span));
        }
    }
}

/// What a text is, if it is plainly something else, whose every line would be an error.
fn other_format(text: &str) -> Option<&'static str> {
    let signs = [("{\\rtf", "rich text"), ("{", "JSON"), ("<", "XML or HTML"), ("%PDF", "a PDF")];
    signs.into_iter().find(|(sign, _)| text.trim_start().starts_with(sign)).map(|(_, name)| name)
}

fn problem(source: &Source, message: &str, span: Range<usize>) -> Problem {
    let (before, after) = source.text.split_at_checked(span.start).unwrap_or_default();
    let line = [before.rsplit('\n').next(), after.lines().next()].map(Option::unwrap_or_default);
    let help = advice(line.concat().trim(), message);
    Problem::error(format!("this is not valid TOML: {message}")).help(help).at(source, span)
}

/// The likeliest cure for a `line` of which the parser said `message`.
fn advice(line: &str, message: &str) -> &'static str {
    let code = line.split('#').next().unwrap_or_default().trim();
    let value = code.split_once('=').map_or("", |(_, value)| value.trim());
    let has = |is_sign: fn(&[u8]) -> bool| value.as_bytes().windows(3).any(is_sign);
    let is_figure =
        value.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
    if code.starts_with("```") {
        "take this line out; it came with the text when that was copied"
    } else if code.starts_with("//") || code.starts_with(';') {
        "a comment begins with `#`"
    } else if code.contains(['“', '”']) || value.starts_with(['‘', '’']) {
        "use straight quotes (\"), not the curly ones of a word processor"
    } else if code.contains('\u{a0}') {
        "this line has a no-break space in it; type an ordinary space in its place"
    } else if code.replace(' ', "").ends_with("measure]]") {
        "`measure = …` gives this file's unit, so put each `[[measure]]` in a rules file of its own"
    } else if message.contains("duplicate") {
        "give each key once; each of several tables needs its own heading in double brackets"
    } else if value.contains('\\') {
        "in double quotes a backslash is written `\\\\`; in a file's name, `/` will do"
    } else if ["true", "false", "yes", "no", "on", "off"].contains(&&*value.to_lowercase()) {
        "write `true` or `false`, in small letters"
    } else if is_figure && has(|it| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9'])) {
        "write a number with a decimal point and no commas, such as 7.5, or a list in brackets"
    } else if is_figure {
        "write a plain number such as 12 or 0.5; one with a unit goes in quotes: \"12in\""
    } else if message.contains("array") || value.starts_with('[') {
        r#"a list has commas between its items, and words in quotes: `[60, 30]`, `["heavy"]`"#
    } else {
        "a line is `key = value` or a `[heading]`, and words go in quotes: `type = \"militia\"`"
    }
}
