//! The forces, selections and entries of a file as a tree, with links followed and nothing hidden.

use roxmltree::Node;

use super::super::account::Account;
use super::super::entry::{ListingEntry, Role};
use super::super::terms::Rank;
use super::super::xml::{attribute, grandchildren, tag};
use super::super::{Unreadable, cell};
use super::file::File;
use super::{MAX_ITEMS, profile};

/// A force, a selection, an entry or a group of entries.
pub struct Part<'a> {
    pub node: Node<'a, 'a>,
    /// Its own profiles of troops and commanders.
    pub members: Vec<ListingEntry>,
    /// Its own rules, and links to rules.
    pub rules: Vec<Node<'a, 'a>>,
    pub parts: Vec<Self>,
    /// All who are in it or in its parts.
    pub strength: Strength,
}

#[derive(Clone, Copy, Default)]
pub struct Strength {
    pub profiles: usize,
    /// Counting each as often as it was selected.
    pub units: usize,
    pub brigadiers: usize,
    pub generals: usize,
}

impl<'a> Part<'a> {
    pub fn read(
        node: Node<'a, 'a>,
        file: &mut File<'a>,
        account: &mut Account,
    ) -> Result<Self, Unreadable> {
        let mut part = Self {
            node,
            members: Vec::new(),
            rules: Vec::new(),
            parts: Vec::new(),
            strength: Strength::default(),
        };
        // The rules of a whole file or force are there for reference.
        let has_own = tag(node).starts_with("selection") || tag(node) == "entryLink";
        for item in if has_own { information(node, file)? } else { Vec::new() } {
            let target = file.follow(item);
            if tag(target) == "profile" && profile::is_of_troops(target) {
                file.mark_used(item);
                part.add(profile::read(target, node, file, account)?);
            } else if is_rule(target) {
                part.rules.push(item);
            }
        }
        if let Some(link) = file.sole_link(node).filter(|_| has_own) {
            let items = information(link, file)?;
            part.rules.extend(items.into_iter().filter(|&it| is_rule(file.follow(it))));
        }
        for child in node.children().flat_map(|list| list.children()) {
            if is_part(child) && !file.is_hidden(child) {
                let child = Self::read(child, file, account)?;
                part.strength.add(child.strength);
                part.parts.push(child);
            }
        }
        Ok(part)
    }

    fn add(&mut self, member: ListingEntry) {
        let mut own = Strength { profiles: 1, ..Strength::default() };
        match member.role {
            Role::Leader(Rank::Brigadier) => own.brigadiers = 1,
            Role::Leader(_) => own.generals = 1,
            _ => own.units = self.number().clamp(1, 2) as usize,
        }
        self.strength.add(own);
        self.members.push(member);
    }

    /// How many times it was selected.
    pub fn number(&self) -> i32 {
        attribute(self.node, "number").and_then(cell::whole).unwrap_or(1)
    }

    /// Whether it has a profile of troops of its own.
    pub fn is_unit(&self) -> bool {
        self.members.iter().any(|it| it.role == Role::Unit)
    }

    pub fn is(&self, kind: &str) -> bool {
        tag(self.node) == kind
    }
}

impl Strength {
    fn add(&mut self, more: Self) {
        self.profiles += more.profiles;
        self.units += more.units;
        self.brigadiers += more.brigadiers;
        self.generals += more.generals;
    }
}

/// Whether `node` is a rule, or a link to one in another file.
fn is_rule(node: Node<'_, '_>) -> bool {
    tag(node) == "rule" || attribute(node, "type") == Some("rule")
}

fn is_part(node: Node<'_, '_>) -> bool {
    match tag(node) {
        "force" | "selection" | "selectionEntry" | "selectionEntryGroup" | "entryLink" => true,
        // Before version 2.01 of the format a force's selections were in its categories.
        "category" => grandchildren(node, "selections").next().is_some(),
        _ => false,
    }
}

/// The profiles, rules and links to them that `owner` shows, with those of its groups.
fn information<'a>(
    owner: Node<'a, 'a>,
    file: &mut File<'a>,
) -> Result<Vec<Node<'a, 'a>>, Unreadable> {
    let (mut found, mut holders, mut looked_at) = (Vec::new(), vec![owner], 0);
    let mut next = 0;
    while let Some(&holder) = holders.get(next) {
        next += 1;
        let lists = ["profiles", "rules", "infoLinks", "infoGroups"].into_iter();
        for item in lists.flat_map(|list| grandchildren(holder, list)) {
            looked_at += 1;
            let target = file.follow(item);
            if looked_at > 4 * MAX_ITEMS {
                return Err(Unreadable::past(MAX_ITEMS, "rules for one unit"));
            } else if file.is_hidden(item) || file.is_hidden(target) {
                continue;
            } else if tag(target) != "infoGroup" {
                found.push(item);
            } else if !holders.contains(&target) {
                file.mark_used(item);
                holders.push(target);
            }
        }
    }
    Ok(found)
}
