//! Names, lists and numbers as they stand in a sentence.

use engine::input::joined;
use engine::scenario::{BrigadeId, Scenario, UnitId};

/// Values under keys, both in the order in which they first came.
pub(super) struct Groups<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Groups<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq, V: Default> Groups<K, V> {
    pub fn entry(&mut self, key: K) -> &mut V {
        let index = self.0.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            self.0.push((key, V::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }
}

/// Adds `item` to `items` unless it is there.
pub(super) fn add_once<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}

/// "A", "A and B" or "A, B and C".
pub(super) fn list(items: impl IntoIterator<Item: Into<String>>) -> String {
    joined(items, "and")
}

pub(super) fn units(scenario: &Scenario, units: &[UnitId]) -> String {
    list(units.iter().map(|&unit| &scenario[unit].name))
}

pub(super) fn brigades(scenario: &Scenario, brigades: &[BrigadeId]) -> String {
    list(brigades.iter().map(|&it| brigade(scenario, it)))
}

/// A brigade's name, after that of its side if the enemy has one of the same name.
pub(in crate::report) fn brigade(scenario: &Scenario, id: BrigadeId) -> String {
    let own = &scenario[id];
    match scenario.brigades_of(own.side.enemy()).any(|it| scenario[it].name == own.name) {
        true => format!("{} {}", scenario.side_name(own.side), own.name),
        false => own.name.clone(),
    }
}

/// A brigade's name where it must not be taken for its commander's.
pub(super) fn brigade_in_full(scenario: &Scenario, id: BrigadeId) -> String {
    let name = brigade(scenario, id);
    let is_his = scenario[id].name == scenario[scenario[id].commander].name;
    let is_plain = name.to_lowercase().contains("brigade");
    if is_his && !is_plain { format!("the {name} brigade") } else { name }
}

/// The name of a place in the middle of a sentence.
pub(in crate::report) fn place(name: &str) -> String {
    name.strip_prefix("The ").map_or_else(|| name.to_owned(), |rest| format!("the {rest}"))
}

/// Clauses as one sentence, or nothing if there are none.
pub(super) fn sentence(clauses: impl IntoIterator<Item = String>) -> Option<String> {
    let clauses: Vec<_> = clauses.into_iter().collect();
    (!clauses.is_empty()).then(|| clauses.join("; ") + ".")
}

/// Sentences as one paragraph, or nothing if there are none.
pub(super) fn paragraph(sentences: impl IntoIterator<Item = String>) -> Option<String> {
    let sentences: Vec<_> = sentences.into_iter().collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
