//! Which entries share a brigade, and a name for each brigade that no other of its side has.

use std::collections::HashMap;

use super::parse::account::Notes;
use super::parse::entry::{ListingEntry, Role};
use super::parse::heading::Column;
use super::parse::{cell, terms};
use crate::import::Names;

/// A command as the file places it. Units that are in a division and no brigade make one too.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    side: Option<String>,
    /// The spellings of its own name and then of the commands above it.
    path: Vec<String>,
    group: usize,
}

/// The name of each entry's brigade, in the order of `entries`.
pub(super) fn names(entries: &[ListingEntry], assumed: &mut Notes) -> Vec<Option<String>> {
    let keys: Vec<_> = entries.iter().map(key).collect();
    let (mut firsts, mut index, mut last) = (Vec::new(), HashMap::new(), None);
    for (entry, key) in entries.iter().zip(&keys) {
        let Some(key) = key else { continue };
        let (_, is_manned) = index.entry(key).or_insert_with(|| {
            firsts.push((key, entry));
            (firsts.len() - 1, false)
        });
        if entry.role == Role::Unit {
            if *is_manned && last != Some(key) && key.group == 0 {
                assumed.add_at(&entry.place, "a brigade that is named again is the same one");
            }
            (*is_manned, last) = (true, Some(key));
        }
    }
    // How many commands of a side have the same name, or the same name and parent.
    let mut namesakes = HashMap::<_, usize>::new();
    for (key, _) in &firsts {
        for length in 1..=key.path.len().min(2) {
            *namesakes.entry((&key.side, &key.path[..length])).or_default() += 1;
        }
    }
    let has_brigades = entries.iter().any(|it| it.get(Column::Brigade).is_some());
    let mut taken = HashMap::<_, Names>::new();
    let mut name = |&(key, entry): &(&Key, &ListingEntry)| {
        let is_shared =
            |length| key.path.get(..length).is_some_and(|path| namesakes[&(&key.side, path)] > 1);
        let titles: Vec<_> = path(entry).map(|it| title(it, has_brigades)).collect();
        let above = &titles[1..titles.len().min(if is_shared(2) { 3 } else { 2 })];
        let name = if is_shared(1) && !above.is_empty() {
            format!("{} ({})", titles[0], above.join(", "))
        } else {
            titles[0].clone()
        };
        taken.entry(key.side.clone()).or_default().unique(&name)
    };
    let names: Vec<_> = firsts.iter().map(&mut name).collect();
    keys.iter().map(|key| Some(names[index[key.as_ref()?].0].clone())).collect()
}

/// The commands of `entry`, from the lowest up.
fn path(entry: &ListingEntry) -> impl Iterator<Item = (Column, String)> {
    let levels = [Column::Brigade, Column::Division, Column::Corps].into_iter();
    levels.filter_map(|level| Some((level, entry.text(level)?)))
}

fn key(entry: &ListingEntry) -> Option<Key> {
    let path: Vec<_> = path(entry).map(|it| cell::spelling(&title(it, true))).collect();
    let side = entry.text(Column::Side).map(|side| cell::spelling(&side));
    (!path.is_empty()).then_some(Key { side, path, group: entry.group })
}

/// Where there are brigades, the division "2nd" is "2nd Division".
fn title((level, name): (Column, String), has_brigades: bool) -> String {
    let is_plain = level == Column::Brigade || !has_brigades || terms::level(&name).is_some();
    match level.noun() {
        _ if is_plain => name,
        noun if name.bytes().all(|it| it.is_ascii_digit()) => format!("{noun} {name}"),
        noun => format!("{name} {noun}"),
    }
}
