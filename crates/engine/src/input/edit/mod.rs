//! Changing one part of a TOML text, and leaving every other byte as it was written.
//!
//! `toml_edit` says where each value is, and writes the new ones. It does not write the text back,
//! since it would regroup dotted keys, and it gives a comment to the item after the one it is about.

mod block;
mod clip;
mod lines;
mod node;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use toml_edit::{Document, Item, Value};

use self::block::Block;
use self::clip::Clip;
use self::lines::{Splice, spliced};
use self::node::Node;
use super::{Key, writing};

/// The most steps in a path; a scenario needs fewer.
const MAX_DEPTH: usize = 16;

/// A step on the way to a part of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(untagged, expecting = "a key or an index")]
pub enum PathStep {
    Index(usize),
    Key(String),
}

impl From<Key> for PathStep {
    fn from(key: Key) -> Self {
        Self::Key(key.name.into())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Edit {
    /// Gives a key, or an item of a list, this value.
    Set {
        path: Vec<PathStep>,
        #[cfg_attr(feature = "ts", ts(type = "unknown"))]
        value: Json,
    },
    /// Puts a value in a list, at the end or `after` the item with that index.
    #[cfg_attr(feature = "ts", ts(optional_fields))]
    Add {
        path: Vec<PathStep>,
        #[cfg_attr(feature = "ts", ts(type = "unknown"))]
        value: Json,
        after: Option<usize>,
    },
    /// Takes out a key, if it is there, or an item with its comments.
    Remove { path: Vec<PathStep> },
    /// Takes a table with its comments to the end of another list.
    Move { path: Vec<PathStep>, to: Vec<PathStep> },
}

/// `original` with every one of `edits` made, or `None` if one of them does not fit it.
pub fn apply(original: &str, mut edits: &[Edit]) -> Option<String> {
    if edits.is_empty() {
        return Some(original.to_owned());
    }
    let is_unended = !original.ends_with('\n');
    let mut text = format!("{original}{}", if is_unended { "\n" } else { "" });
    while let Some(edit) = edits.first() {
        let made;
        (text, made) = match edit {
            Edit::Set { .. } => set_several(&text, edits)?,
            Edit::Add { path, value, after } => (add(&text, path, &Clip::new(value)?, *after)?, 1),
            Edit::Remove { path } => (remove(&text, path)?, 1),
            Edit::Move { path, to } => (transfer(&text, path, to)?, 1),
        };
        edits = &edits[made..];
    }
    parse(&text)?;
    if is_unended {
        text.pop();
    }
    Some(text)
}

fn parse(text: &str) -> Option<Document<&str>> {
    Document::parse(text).ok()
}

/// Makes the leading `Set`s of `edits` until one depends on another, and says how many it made.
/// So a brigade of any size is moved with one parse.
fn set_several(text: &str, edits: &[Edit]) -> Option<(String, usize)> {
    let document = parse(text)?;
    let (mut splices, mut made) = (Vec::<Splice>::new(), 0);
    while let Some(Edit::Set { path, value }) = edits.get(made)
        && let Some(more) = set(Node::root(&document), path, value)
        && !more.iter().any(|one| splices.iter().any(|other| one.touches(other)))
    {
        splices.extend(more);
        made += 1;
    }
    (made > 0).then(|| (spliced(text, splices), made))
}

fn set(root: Node<'_>, path: &[PathStep], value: &Json) -> Option<Vec<Splice>> {
    if path.len() > MAX_DEPTH {
        return None;
    }
    if let Some(node) = root.find(path) {
        return replace(node.text, node.item.as_value().filter(|_| !node.is_dotted())?, value);
    }
    let (PathStep::Key(key), owner) = path.split_last()? else { return None };
    match root.find(owner) {
        Some(owner) => owner.with_key(key, &writing::value(value)?.to_string()),
        None => set(root, owner, &Json::from_iter([(key.as_str(), value.clone())])),
    }
}

/// Writes `new` over `old`. Whatever is the same in both keeps its spelling.
fn replace(text: &str, old: &Value, new: &Json) -> Option<Vec<Splice>> {
    let is_same = match (old, new) {
        (Value::Array(old), Json::Array(new)) if old.len() == new.len() && !new.is_empty() => {
            let items = old.iter().zip(new).map(|(old, new)| replace(text, old, new));
            return Some(items.collect::<Option<Vec<_>>>()?.concat());
        }
        (Value::Integer(old), _) => new.as_i64() == Some(*old.value()),
        (Value::Float(old), _) => new.as_f64() == Some(*old.value()),
        (Value::String(old), _) => new.as_str() == Some(old.value()),
        _ => false,
    };
    let span = old.span()?;
    let written =
        if is_same { text[span.clone()].to_owned() } else { writing::value(new)?.to_string() };
    Some(vec![Splice::replace(span, written)])
}

/// Adds `clip` in the style of the list. A new list of tables has headings if its owner has one.
fn add(text: &str, path: &[PathStep], clip: &Clip, after: Option<usize>) -> Option<String> {
    let document = parse(text)?;
    let root = Node::root(&document);
    let (PathStep::Key(key), owner) = path.split_last()? else { return None };
    let owner = root.find(owner)?;
    let keys = path.iter().filter_map(|step| match step {
        PathStep::Key(key) => Some(writing::key(key)),
        PathStep::Index(_) => None,
    });
    let heading = format!("[[{}]]", keys.collect::<Vec<_>>().join("."));
    let again = |splices| add(&spliced(text, splices), path, clip, after);

    let Some(list) = root.find(path) else {
        if !clip.is_table() || !owner.has_heading() {
            return again(owner.with_key(key, "[]")?);
        }
        let section = clip.as_section(&heading, ["", ""]);
        return Some(spliced(text, vec![lines::paragraph(text, owner.end()?, &section)]));
    };
    let splices = match list.item {
        Item::Value(Value::Array(_)) => Block::of(text, list.item)?.with_item(clip, after)?,
        Item::ArrayOfTables(tables) if clip.is_table() => {
            let last = list.find(&[PathStep::Index(after.unwrap_or(tables.len() - 1))])?;
            let section = clip.as_section(&heading, Block::of(text, last.item)?.indents());
            vec![lines::paragraph(text, last.end()?, &section)]
        }
        // The loader takes a lone value for a list of one, which must first be made a real list.
        _ if list.is_dotted() => {
            let emptied = erase_key(text, path, true)?;
            return add(&add(&emptied, path, &list.clip()?, None)?, path, clip, after);
        }
        Item::Table(_) if list.has_heading() => {
            return again(lines::bracketed(list.item.span()?));
        }
        Item::Value(_) => return again(list.as_list()?),
        _ => return None,
    };
    Some(spliced(text, splices))
}

fn transfer(text: &str, path: &[PathStep], to: &[PathStep]) -> Option<String> {
    let clip = Node::root(&parse(text)?).find(path)?.clip()?;
    remove(&add(text, to, &clip, None)?, path)
}

fn remove(text: &str, path: &[PathStep]) -> Option<String> {
    let (last, owner) = path.split_last()?;
    let document = parse(text)?;
    let root = Node::root(&document);
    match (last, root.find(path)) {
        (PathStep::Index(_), _) if owner.is_empty() => None,
        (PathStep::Index(_), _) => erase(text, path, true),
        (PathStep::Key(_), None) => Some(text.to_owned()),
        (PathStep::Key(_), Some(_)) => erase_key(text, path, false),
    }
}

/// As [`erase`], but a table of dotted keys does not vanish with the last of them.
fn erase_key(text: &str, path: &[PathStep], of_item: bool) -> Option<String> {
    let (text, owner) = (erase(text, path, of_item)?, path.split_last()?.1);
    let document = parse(&text)?;
    let root = Node::root(&document);
    let table = root.find(owner).is_none().then(|| set(root, owner, &serde_json::json!({})));
    Some(spliced(&text, table.flatten().unwrap_or_default()))
}

/// Takes out what is at `path`. The comments above a key stay, unless it is `of_item`.
fn erase(text: &str, path: &[PathStep], of_item: bool) -> Option<String> {
    let document = parse(text)?;
    let node = Node::root(&document).find(path)?;
    if node.is_dotted() {
        return node.item.as_table_like()?.iter().try_fold(text.to_owned(), |text, (key, _)| {
            erase(&text, &[path, &[PathStep::Key(key.to_owned())]].concat(), of_item)
        });
    }
    let splices = match node.entry() {
        Some((block, index)) => block.without(index, of_item),
        None => node.sections().iter().map(Block::without_section).collect(),
    };
    Some(spliced(text, splices))
}

#[cfg(test)]
mod tests;
