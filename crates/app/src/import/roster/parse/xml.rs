//! XML, within limits that keep the time to read it in line with its length.

use std::collections::HashSet;

use roxmltree::{Document, Node};

use super::Unreadable;

/// The parser compares each attribute of an element, and each namespace, with all the others.
const MAX_ATTRIBUTES: usize = 200;

const MAX_DEPTH: usize = 100;

/// Parses `text`, which may define no entities and is shallow enough to walk by recursion.
pub fn parse(text: &str) -> Result<Document<'_>, Unreadable> {
    let is_crowded = |tag: &str| {
        tag.len() > MAX_ATTRIBUTES
            && tag.matches('=').count() > MAX_ATTRIBUTES
            && tag.matches(['"', '\'']).count() > 2 * MAX_ATTRIBUTES
    };
    let prefixes = text.split("xmlns:").skip(1).map(|rest| rest.split('=').next());
    if text.split('<').any(is_crowded) || prefixes.collect::<HashSet<_>>().len() > MAX_ATTRIBUTES {
        return Err(Unreadable::past(MAX_ATTRIBUTES, "attributes or namespaces"));
    }
    let document = Document::parse(text).map_err(Unreadable::damaged)?;
    if !is_within(document.root(), MAX_DEPTH) {
        return Err(Unreadable::past(MAX_DEPTH, "levels of XML"));
    }
    Ok(document)
}

fn is_within(node: Node<'_, '_>, levels: usize) -> bool {
    node.children().all(|child| levels > 0 && is_within(child, levels - 1))
}

/// What an element is called, in whatever namespace.
pub fn tag<'input>(node: Node<'_, 'input>) -> &'input str {
    node.tag_name().name()
}

/// The attribute called `name`, in whatever namespace.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|each| each.name() == name).map(|each| each.value())
}

/// The elements called `name` that are directly within `node`.
pub fn children<'a, 'input>(
    node: Node<'a, 'input>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |&child| tag(child) == name)
}

/// The elements in those lists of `node` that are called `list`.
pub fn grandchildren<'a, 'input>(
    node: Node<'a, 'input>,
    list: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    children(node, list).flat_map(|list| list.children()).filter(Node::is_element)
}
