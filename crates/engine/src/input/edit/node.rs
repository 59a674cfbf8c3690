//! Following a path to a value, and finding where that lies in the text.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike};

use super::PathStep;
use super::block::Block;
use super::clip::{Clip, Line};
use super::lines::{self, Splice};
use crate::input::writing;

/// A value of a parsed text.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pub text: &'a str,
    pub item: &'a Item,
    /// The list or table in whose block it is written.
    holder: &'a Item,
    /// The keys that lead to it from there, each followed by a dot.
    prefix: String,
}

impl<'a> Node<'a> {
    pub fn root(document: &'a Document<&str>) -> Self {
        let item = document.as_item();
        Self { text: document.raw(), item, holder: item, prefix: String::new() }
    }

    pub fn find(&self, path: &[PathStep]) -> Option<Self> {
        path.iter().try_fold(self.clone(), |node, step| match step {
            // The loader takes a lone value for a list of one.
            PathStep::Index(0) if !node.item.is_array() && !node.item.is_array_of_tables() => {
                Some(node)
            }
            PathStep::Index(index) => {
                Some(Self { item: node.item.get(index)?, holder: node.item, ..node })
            }
            PathStep::Key(key) => {
                let (holder, prefix) = node.inside();
                let prefix = format!("{prefix}{}.", writing::key(key));
                Some(Self { text: node.text, item: node.item.get(key)?, holder, prefix })
            }
        })
    }

    /// Whether it is a table that is written as `it.key = value`.
    pub fn is_dotted(&self) -> bool {
        self.item.as_table_like().is_some_and(TableLike::is_dotted)
    }

    /// Whether it is a table with a heading of its own, or the whole file.
    pub fn has_heading(&self) -> bool {
        self.item.as_table().is_some_and(|table| !table.is_implicit() && !table.is_dotted())
    }

    /// The block that it is an entry of, and its index there, if it is written as one value.
    pub fn entry(&self) -> Option<(Block<'a>, usize)> {
        let block = Block::of(self.text, self.holder)?;
        let index = block.index_at(self.item.as_value()?.span()?.end)?;
        Some((block, index))
    }

    /// The block under its heading, and those of all the tables within it.
    pub fn sections(&self) -> Vec<Block<'a>> {
        let (mut sections, mut unvisited) = (Vec::new(), vec![self.item]);
        while let Some(item) = unvisited.pop() {
            if let Item::Table(table) = item {
                sections.extend(Block::of(self.text, item));
                unvisited.extend(table.iter().map(|(_, item)| item));
            } else if item.is_array_of_tables() {
                unvisited.extend((0..).map_while(|index| item.get(index)));
            }
        }
        sections
    }

    /// Where the last of its [`Self::sections`] ends.
    pub fn end(&self) -> Option<usize> {
        self.sections().iter().map(|block| block.section().end).max()
    }

    /// Adds a key to this table, after its others.
    pub fn with_key(&self, key: &str, value: &str) -> Option<Vec<Splice>> {
        let values = self.item.as_table_like()?.get_values();
        let last = values.iter().filter_map(|(_, value)| Some(value.span()?.end)).max();
        let (holder, prefix) = self.inside();
        let block = Block::of(self.text, holder)?;
        let code = format!("{prefix}{} = {value}", writing::key(key));
        Some(block.with_key(&code, last.and_then(|end| block.index_at(end))))
    }

    /// Makes a lone value the only item of a list. A table takes its comments into that.
    pub fn as_list(&self) -> Option<Vec<Splice>> {
        let span = self.item.span()?;
        let Some(clip) = self.clip() else { return Some(lines::bracketed(span)) };
        let (block, index) = self.entry()?;
        let indent = lines::indent(self.text, span.start);
        let above = String::from_iter(clip.above.iter().map(|it| format!("{indent}  {it}\n")));
        let mut splices = vec![
            Splice::insert(span.start, format!("[\n{above}{indent}  ")),
            Splice::insert(span.end, format!(",{}\n{indent}]", clip.beside)),
        ];
        splices.extend(block.comments(index).map(Splice::delete));
        Some(splices)
    }

    /// This table with its comments, unless it has tables under headings of their own.
    pub fn clip(&self) -> Option<Clip> {
        if self.is_dotted() {
            return self.dotted_clip();
        }
        let mut keys = Block::of(self.text, self.item)?.lines();
        let (span, opening) = (self.item.span()?, keys.remove(0).comment);
        if self.has_heading() {
            let above = self.lines_in(lines::comments_above(self.text, span.start));
            let clip = Clip { above, beside: opening, value: None, lines: Some(keys) };
            return (self.sections().len() == 1).then_some(clip);
        }
        if !opening.is_empty() {
            keys.insert(0, Line::comment(&opening));
        }
        let (block, index) = self.entry().filter(|_| self.item.is_inline_table())?;
        let [above, beside] = block.comments(index);
        Some(Clip {
            above: self.lines_in(above),
            beside: self.text[beside].into(),
            value: Some(self.text[span].into()),
            lines: Some(keys),
        })
    }

    fn dotted_clip(&self) -> Option<Clip> {
        let (block, mut keys) = (Block::of(self.text, self.holder)?, Vec::new());
        for (path, value) in self.item.as_table_like()?.get_values() {
            let span = value.span()?;
            let [above, beside] = block.comments(block.index_at(span.end)?);
            keys.extend(self.text[above].lines().map(Line::comment));
            let key = path.iter().map(|key| writing::key(key)).collect::<Vec<_>>().join(".");
            let code = format!("{key} = {}", &self.text[span]);
            keys.push(Line { code, comment: self.text[beside].into() });
        }
        self.sections().is_empty().then(|| Clip { lines: Some(keys), ..Clip::default() })
    }

    /// The item in whose block this table's keys are written, and what each begins with there.
    fn inside(&self) -> (&'a Item, &str) {
        if self.is_dotted() { (self.holder, &self.prefix) } else { (self.item, "") }
    }

    fn lines_in(&self, range: Range<usize>) -> Vec<String> {
        self.text[range].lines().map(|line| line.trim_start().to_owned()).collect()
    }
}
