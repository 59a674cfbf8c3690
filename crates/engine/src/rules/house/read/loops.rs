//! Rules that are sure to set each other off for ever.
//!
//! Only those are found here in which no die, choice, limit or changing condition could end it.
//! Any other chain is stopped in play.

use crate::input::{Entry, listed};
use crate::rules::house::{
    Circumstance, Condition, Effect, HouseRule, Ordeal, Party, Recipient, Trigger, When,
};

pub(super) fn check(rules: &[&HouseRule], entries: &[Entry<'_>]) {
    let sure: Vec<_> = rules.iter().copied().map(sure_trigger).collect();
    let fed_by = |from: usize| {
        let feeds = |&to: &usize| {
            let both = sure[from].zip(sure[to]);
            both.is_some_and(|(cause, sequel)| feeds((rules[from], cause), (rules[to], sequel)))
        };
        Vec::from_iter((0..rules.len()).filter(feeds))
    };
    let fed: Vec<_> = (0..rules.len()).map(fed_by).collect();
    let Some(ring) = (0..rules.len()).find_map(|first| ring_from(first, &fed)) else { return };
    let names = listed(&Vec::from_iter(ring.iter().map(|&it| &rules[it].name)), "and");
    let message = match ring[..] {
        [_] => format!("the rule {names} would set itself off for ever"),
        _ => format!("the rules {names} would set each other off for ever"),
    };
    entries[ring[0]]
        .error(message, "add a `limit`, a `test`, or a condition such as `cause = \"fire\"`");
}

/// Its trigger, if nothing that changes in a battle could keep that from acting.
fn sure_trigger(rule: &HouseRule) -> Option<&Trigger> {
    let is_fixed = |it: &Circumstance| matches!(it, Circumstance::Unit(it) if it.0.iter().all(Condition::is_fixed));
    let is_free =
        !rule.optional && rule.allowance().is_none() && rule.conditions.0.iter().all(is_fixed);
    rule.as_trigger()
        .filter(|it| is_free && it.wait_for.is_none() && it.each.is_none() && it.per.is_none())
}

fn feeds((from, cause): (&HouseRule, &Trigger), (to, sequel): (&HouseRule, &Trigger)) -> bool {
    cause.then.iter().filter(|it| raised(it).any(|when| sequel.when.contains(&when))).any(
        |effect| {
            let is_same_unit =
                effect.on == Recipient::Unit && cause.who.is_none_or(|it| it == Party::Unit);
            to.conditions.0.is_empty() || (is_same_unit && to.conditions == from.conditions)
        },
    )
}

/// What `effect` makes happen however often it is done.
fn raised(effect: &Effect) -> impl Iterator<Item = When> {
    let hurts = effect.casualties.as_ref().and_then(|it| it.as_number()).is_some_and(|it| it > 0);
    let all = [
        (hurts, When::Casualty),
        (effect.disordered == Some(true), When::Disorder),
        (effect.take == Some(Ordeal::BreakTest), When::BreakTest),
        (effect.take == Some(Ordeal::Blunder), When::Blunder),
        (effect.fire, When::Firing),
        (effect.advance.is_some(), When::Step),
    ];
    all.into_iter().filter_map(|(is_raised, when)| is_raised.then_some(when))
}

/// The shortest way from `first` back to itself, where each rule sets off those that it has `fed`.
fn ring_from(first: usize, fed: &[Vec<usize>]) -> Option<Vec<usize>> {
    let (mut came_from, mut queue, mut next) = (vec![None; fed.len()], vec![first], 0);
    while let Some(&rule) = queue.get(next) {
        if fed[rule].contains(&first) {
            let mut ring = Vec::from_iter(std::iter::successors(Some(rule), |&it| came_from[it]));
            ring.reverse();
            return Some(ring);
        }
        for &other in &fed[rule] {
            if came_from[other].is_none() {
                came_from[other] = Some(rule);
                queue.push(other);
            }
        }
        next += 1;
    }
    None
}
