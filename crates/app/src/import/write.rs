//! Lines of TOML that imported scenarios and rules files both have.

use engine::input::{Measure, writing};
use engine::rules::{Key, Profile, Rules, values_of};

/// A line for each figure of `profile`, traits aside, that differs from its type's.
pub(super) fn figures(profile: &Profile, of_type: &Profile) -> String {
    let (own, usual) = (values_of(profile), values_of(of_type));
    let keys = Profile::KEYS.iter().filter(|key| key.name != "traits");
    let changed = keys.filter(|key| own[key.name] != usual[key.name]);
    let value = |key: &Key| key.write(&own[key.name], Measure::Centimetres);
    changed.map(|key| format!("{} = {}\n", key.name, value(key))).collect()
}

/// A line that lists `words`, if there are any.
pub(super) fn words(key: &str, words: impl IntoIterator<Item = impl ToString>) -> String {
    let mut words = words.into_iter().peekable();
    match words.peek() {
        Some(_) => format!("{key} = {}\n", writing::strings(words)),
        None => String::new(),
    }
}

/// All that is not standard in `rules`. Each heading begins with `parent`, such as `rules.`.
pub(super) fn changes(rules: &Rules, parent: &str) -> String {
    let mut text = String::new();
    for table in rules.changes().chunk_by(|one, next| one.table == next.table) {
        let path: Vec<_> = table[0].table.iter().map(|part| writing::key(part)).collect();
        if !path.is_empty() {
            text += &format!("\n[{parent}{}]\n", path.join("."));
        }
        for change in table {
            let value = change.key.write(&change.value, Measure::Centimetres);
            text += &format!("{} = {value}\n", change.key.name);
        }
    }
    for rule in &rules.house_rules {
        text += &format!("\n[[{parent}house_rule]]\n{}", rule.to_toml(Measure::Centimetres));
    }
    text
}
