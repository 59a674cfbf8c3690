//! Which of the four kinds a house rule is, by its keys.

use crate::input::{Entry, Key, PartReader, listed};
use crate::rules::house::{Body, HouseRule};

const ADJUSTMENTS: &[Key] =
    &[Body::modifier, Body::reroll, Body::reroll_successes, Body::multiply, Body::outright];

const OF_TRIGGERS: &[Key] = &[
    Body::wait_for,
    Body::who,
    Body::each,
    Body::test,
    Body::then,
    Body::pass,
    Body::fail,
    Body::blunder,
    Body::table,
];

const USES: &[Key] = &[HouseRule::optional, HouseRule::once, HouseRule::limit];

/// The key that makes each kind of rule, and the other keys that only some kinds have.
const KINDS: &[(Key, &[&[Key]])] = &[
    (Body::when, &[OF_TRIGGERS, USES, &[Body::roll, Body::per]]),
    (Body::roll, &[ADJUSTMENTS, USES, &[Body::per]]),
    (Body::set, &[]),
    (Body::forbid, &[]),
    (Body::allow, &[&[Body::despite]]),
    (Body::require, &[]),
];

/// Whether the rule is of one kind, and has all that this kind must have.
pub(super) fn check(table: PartReader<'_>) -> bool {
    let Some(&(leader, own)) = KINDS.iter().find(|(key, _)| table.entry.get(*key).is_some()) else {
        report_no_kind(table);
        return false;
    };
    let strays = Vec::from_iter(foreign_to(leader, own).filter_map(|&key| table.entry.get(key)));
    for &stray in &strays {
        let message = format!("a rule with `{}` cannot have `{}`", leader.name, stray.key);
        stray.key_error(message, || advice(leader, stray));
    }
    strays.is_empty() && (leader.name != Body::roll.name || has_one_adjustment(table))
}

/// The keys that a kind of rule cannot have.
fn foreign_to(leader: Key, own: &[&[Key]]) -> impl Iterator<Item = &'static Key> {
    let is_own = move |key: &Key| {
        key.name == leader.name || own.iter().copied().flatten().any(|it| it.name == key.name)
    };
    Body::KEYS.iter().chain(USES).filter(move |key| !is_own(key))
}

impl HouseRule {
    /// The keys of which a rule that changes a roll has one.
    pub const ADJUSTMENTS: &[Key] = ADJUSTMENTS;

    /// The key that makes a rule of its kind, and all that it may have, if it `has` such a key.
    pub fn keys_of_kind(has: impl Fn(Key) -> bool) -> Option<(Key, Vec<&'static Key>)> {
        let &(leader, own) = KINDS.iter().find(|(key, _)| has(*key))?;
        let is_own = |key: &&Key| foreign_to(leader, own).all(|it| it.name != key.name);
        Some((leader, super::HOUSE_RULE.keys().filter(is_own).collect()))
    }
}

fn report_no_kind(table: PartReader<'_>) {
    let has = |keys: &[Key]| keys.iter().any(|&key| table.entry.get(key).is_some());
    if has(ADJUSTMENTS) {
        table.get(Body::roll.required("\"melee-hit\""));
    } else if has(OF_TRIGGERS) {
        table.get(Body::when.required("\"charged\""));
    } else if table.entry.children().all(|it| super::HOUSE_RULE.has(it.key)) {
        let keys = Vec::from_iter(KINDS.iter().map(|(key, _)| key.name));
        table.entry.error(
            "this house rule does not say what it does",
            format!("add one of {}", listed(&keys, "or")),
        );
    }
}

fn advice(leader: Key, stray: Entry<'_>) -> String {
    let is_among = |keys: &[Key]| keys.iter().any(|key| key.name == stray.key);
    if KINDS.iter().any(|(key, _)| key.name == stray.key) {
        "make two rules of it".into()
    } else if is_among(USES) {
        "have a rule with `when` give a marker, and ask for that `marker` here".into()
    } else if is_among(ADJUSTMENTS) && leader.name == Body::when.name {
        "a test's own modifier goes inside `test`; to change a later roll, give a marker and ask for it in a rule with `roll`".into()
    } else {
        let owners = KINDS.iter().filter(|(_, own)| own.iter().any(|keys| is_among(keys)));
        format!("that goes with {}", listed(&Vec::from_iter(owners.map(|(key, _)| key.name)), "or"))
    }
}

fn has_one_adjustment(table: PartReader<'_>) -> bool {
    let mut given = ADJUSTMENTS.iter().filter_map(|&key| table.entry.get(key));
    let Some(first) = given.next() else {
        return table.get(Body::modifier.required("1` or `reroll = 1")).is_some();
    };
    let Some(second) = given.next() else { return true };
    let message = format!("a house rule has `{}` or `{}`, not both", first.key, second.key);
    second.key_error(message, || "make two rules of it".into());
    false
}
