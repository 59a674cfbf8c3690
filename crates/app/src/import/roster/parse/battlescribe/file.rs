//! A BattleScribe file as a whole: where its links lead, what it hides, and what has been read.

use std::collections::{HashMap, HashSet};

use roxmltree::{Node, NodeId};

use super::super::Unreadable;
use super::super::entry::ListingEntry;
use super::super::heading::Column;
use super::super::sheet::Budget;
use super::super::xml::{attribute, grandchildren, tag};

pub struct File<'a> {
    line_ends: Vec<usize>,
    /// All that a link may lead to, by its id.
    targets: HashMap<&'a str, Node<'a, 'a>>,
    /// The links to each id.
    links: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    /// The names that links give to categories, which are often defined in another file.
    categories: HashMap<&'a str, &'a str>,
    hidden: HashSet<NodeId>,
    used: HashSet<NodeId>,
    used_names: HashSet<NodeId>,
    /// Links let a small file say one thing a great many times.
    budget: Budget,
}

impl<'a> File<'a> {
    pub fn new(root: Node<'a, 'a>, text: &str) -> Self {
        /// What the editor calls a link until its author renames it.
        const UNNAMED: &str = "New CategoryLink";
        let mut file = Self {
            line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
            targets: HashMap::new(),
            links: HashMap::new(),
            categories: HashMap::new(),
            hidden: HashSet::new(),
            used: HashSet::new(),
            used_names: HashSet::new(),
            budget: Budget::default(),
        };
        for node in root.descendants() {
            file.targets.extend(attribute(node, "id").map(|id| (id, node)));
            if let Some(id) = attribute(node, "targetId") {
                file.links.entry(id).or_default().push(node);
                if tag(node) == "categoryLink" && name(node) != UNNAMED {
                    file.categories.entry(id).or_insert(name(node));
                }
            }
            if is_set_hidden(node) || node.parent().is_some_and(|it| file.is_hidden(it)) {
                file.hidden.insert(node.id());
            }
        }
        // What is shared is shown only through its links.
        let lists = root.children().filter(|&list| tag(list).starts_with("shared"));
        for shared in lists.flat_map(|list| list.children()) {
            let links = file.links_to(shared);
            if !links.is_empty() && links.iter().all(|&link| file.is_hidden(link)) {
                file.hidden.extend(shared.descendants().map(|it| it.id()));
            }
        }
        file
    }

    /// What `node` leads to, if it is a link to something in this file, and otherwise itself.
    pub fn follow(&self, node: Node<'a, 'a>) -> Node<'a, 'a> {
        attribute(node, "targetId").and_then(|id| self.targets.get(id)).copied().unwrap_or(node)
    }

    fn links_to(&self, node: Node<'a, 'a>) -> &[Node<'a, 'a>] {
        let id = attribute(node, "id").filter(|id| self.targets.get(id) == Some(&node));
        id.and_then(|id| self.links.get(id)).map_or(&[], Vec::as_slice)
    }

    /// The link through which `node` is shown, if there is only one.
    pub fn sole_link(&self, node: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
        let mut shown = self.links_to(node).iter().filter(|&&link| !self.is_hidden(link));
        shown.next().copied().filter(|_| shown.next().is_none())
    }

    /// The categories of `owner`, primary ones first. They may be on its link, or on what it is in.
    pub fn categories(&self, owner: Node<'a, 'a>) -> Vec<&'a str> {
        const MOST: usize = 12;
        let entries = owner.ancestors().filter(|&it| tag(it).starts_with("selection"));
        let holders =
            entries.flat_map(|it| [it].into_iter().chain(self.links_to(it).first().copied()));
        let listed = |holder| {
            let lists = ["categories", "categoryLinks"].into_iter();
            let mut listed: Vec<_> =
                lists.flat_map(|list| grandchildren(holder, list)).take(MOST).collect();
            listed.sort_by_key(|&it| attribute(it, "primary") != Some("true"));
            Some(listed).filter(|it| !it.is_empty())
        };
        let name_of = |category| match attribute(category, "targetId") {
            Some(id) if self.targets.contains_key(id) => Some(name(self.follow(category))),
            Some(id) => self.categories.get(id).copied(),
            None => Some(name(category)),
        };
        holders.filter_map(listed).next().into_iter().flatten().filter_map(name_of).collect()
    }

    /// Whether BattleScribe leaves `node` out, until some choice reveals it.
    pub fn is_hidden(&self, node: Node<'_, '_>) -> bool {
        self.hidden.contains(&node.id())
    }

    /// Notes that `node`, and what it may lead to, have had their effect.
    pub fn mark_used(&mut self, node: Node<'a, 'a>) {
        self.used.extend([node.id(), self.follow(node).id()]);
    }

    pub fn is_used(&self, node: Node<'_, '_>) -> bool {
        self.used.contains(&node.id())
    }

    /// The name that the player gave to `node`, which is noted as used.
    pub fn take_name(&mut self, node: Node<'a, 'a>) -> Option<&'a str> {
        self.used_names.insert(node.id());
        custom_name(node)
    }

    pub fn is_name_used(&self, node: Node<'_, '_>) -> bool {
        self.used_names.contains(&node.id())
    }

    /// Adds a field to `entry`, within the limits of the file.
    pub fn add(
        &mut self,
        entry: &mut ListingEntry,
        column: Column,
        (heading, text): (&str, &str),
    ) -> Result<(), Unreadable> {
        self.budget.spend(text)?;
        entry.add(column, heading, text);
        Ok(())
    }

    pub fn place(&self, node: Node<'_, '_>) -> String {
        format!("line {}", 1 + self.line_ends.partition_point(|&end| end < node.range().start))
    }
}

/// Whether `node` is hidden by its own flag, or by a modifier that has no conditions.
fn is_set_hidden(node: Node<'_, '_>) -> bool {
    let is_always = |modifier: &Node<'_, '_>| {
        attribute(*modifier, "field") == Some("hidden")
            && !modifier.descendants().any(|it| matches!(tag(it), "condition" | "repeat"))
    };
    let set = grandchildren(node, "modifiers").filter(is_always).last();
    set.map_or(attribute(node, "hidden"), |it| attribute(it, "value")) == Some("true")
}

pub fn name<'a>(node: Node<'a, '_>) -> &'a str {
    attribute(node, "name").unwrap_or_default()
}

pub fn custom_name<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    attribute(node, "customName").filter(|it| !it.trim().is_empty())
}
