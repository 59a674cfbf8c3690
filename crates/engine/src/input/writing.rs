//! Pieces of TOML, for the files that the program writes.

/// `text` as a TOML string.
pub fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// `name` as one part of a key, quoted only if it must be.
pub fn key(name: &str) -> String {
    let is_bare = |each: char| each.is_ascii_alphanumeric() || "-_".contains(each);
    if !name.is_empty() && name.chars().all(is_bare) {
        name.to_owned()
    } else {
        // JSON's strings are TOML's too, and never take the multi-line form that a key may not.
        serde_json::Value::from(name).to_string()
    }
}

/// A list of values that are already TOML.
pub fn list(values: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", values.into_iter().collect::<Vec<_>>().join(", "))
}

/// A list of strings.
pub fn strings(words: impl IntoIterator<Item = impl ToString>) -> String {
    list(words.into_iter().map(|word| string(&word.to_string())))
}

/// A value from the command line as TOML, with the quotes that a shell takes off words put back.
pub(super) fn typed(value: &str) -> String {
    let is_toml = |text: &str| toml::de::DeValue::parse(text).is_ok();
    let scalar = |text: &str| if is_toml(text) { text.to_owned() } else { string(text) };
    match value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(items) if !is_toml(value) => list(items.split(',').map(str::trim).map(scalar)),
        _ => scalar(value),
    }
}
