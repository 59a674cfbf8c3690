//! Matching the words that people type, and showing them safely.

use std::fmt::Display;

use strum::VariantArray;

/// The form in which words are compared: `Line Infantry` and `line_infantry` are `line-infantry`.
pub fn fold(word: &str) -> String {
    word.to_lowercase().replace('_', "-").split_whitespace().collect::<Vec<_>>().join("-")
}

/// Whether two words are the same once folded. It allocates nothing.
pub fn is_same_word(one: &str, other: &str) -> bool {
    let plain = |each| if each == '_' { '-' } else { each };
    let [one, other] = [one, other].map(|word| {
        let parts = word.split_whitespace().flat_map(|part| part.chars().chain(['-']));
        parts.map(plain).flat_map(char::to_lowercase)
    });
    one.eq(other)
}

/// How each variant of an enum is written.
pub fn spellings<T: VariantArray + Display>() -> Vec<String> {
    T::VARIANTS.iter().map(T::to_string).collect()
}

/// Advice for a `word` that is not among `known`: the likely one, or else what there is.
pub fn suggest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> String {
    const MOST_LISTED: usize = 30;
    let known: Vec<S> = known.into_iter().collect();
    match closest(word, &known) {
        Some(likely) => format!("did you mean `{likely}`?"),
        None if known.len() > MOST_LISTED => {
            format!("choose from {}, among others", listed(&known[..MOST_LISTED], "and"))
        }
        None => format!("choose from {}", listed(&known, "and")),
    }
}

/// The one among `known` of which `word` is a likely slip, if any.
pub fn closest<'a>(word: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let word = fold(&word.chars().take(80).collect::<String>());
    let likeness = |other: &str| {
        let other = fold(other);
        let (short, long) =
            if word.len() < other.len() { (&word, &other) } else { (&other, &word) };
        let is_part = short.len() >= 3 && (long.starts_with(short) || long.ends_with(short));
        // Two changes turn most short words into some other word, as `title` into `table`.
        if !is_part && long.len() <= 5 && strsim::damerau_levenshtein(&word, &other) > 1 {
            return 0.0;
        }
        strsim::normalized_damerau_levenshtein(&word, &other) + if is_part { 0.4 } else { 0.0 }
    };
    let scored = known.iter().rev().map(|each| (likeness(each.as_ref()), each.as_ref()));
    scored.filter(|(score, _)| *score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// "`a`, `b` and `c`", with `conjunction` before the last.
pub fn listed(words: &[impl AsRef<str>], conjunction: &str) -> String {
    joined(words.iter().map(|word| format!("`{}`", word.as_ref())), conjunction)
}

/// The same with no quotes.
pub fn joined(words: impl IntoIterator<Item: Into<String>>, conjunction: &str) -> String {
    let words: Vec<String> = words.into_iter().map(Into::into).collect();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// "1 turn", "8 turns" or "2 casualties".
pub fn counted(count: impl Display, noun: &str) -> String {
    match (count.to_string().as_str(), noun.strip_suffix("ty")) {
        ("1", _) => format!("1 {noun}"),
        (count, Some(stem)) => format!("{count} {stem}ties"),
        (count, None) => format!("{count} {noun}s"),
    }
}

/// Whether a terminal would obey `character`, or reorder its line for it, and not show it.
pub(super) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` as it may safely be sent to a terminal.
pub fn printable(text: &str) -> String {
    let shown = |character| match character {
        '\t' => ' ',
        _ if is_control(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}
