//! A value on its way into a list, which can be written in that list's style.

use serde_json::Value as Json;
use toml_edit::Value;

use crate::input::writing;

/// A new value, or a table that was taken from elsewhere with its comments.
#[derive(Default)]
pub(super) struct Clip {
    pub above: Vec<String>,
    /// The comment beside it, with the spaces before that.
    pub beside: String,
    /// Its text, if it was written as one value.
    pub value: Option<String>,
    /// Its keys and the comments among them, if it is a table.
    pub lines: Option<Vec<Line>>,
}

/// A `key = value`, a comment, or both.
#[derive(Default)]
pub(super) struct Line {
    pub code: String,
    pub comment: String,
}

impl Line {
    pub fn code(code: &str) -> Self {
        Self { code: code.into(), ..Self::default() }
    }

    pub fn comment(comment: &str) -> Self {
        Self { comment: comment.trim_start().into(), ..Self::default() }
    }
}

impl Clip {
    pub fn new(json: &Json) -> Option<Self> {
        let value = writing::value(json)?;
        let line =
            |(key, value): (&str, &Value)| Line::code(&format!("{} = {value}", writing::key(key)));
        let lines = value.as_inline_table().map(|table| table.iter().map(line).collect());
        Some(Self { value: Some(value.to_string()), lines, ..Self::default() })
    }

    pub fn is_table(&self) -> bool {
        self.lines.is_some()
    }

    /// The comment lines to go above it, and its text as one value.
    pub fn as_value(&self) -> (Vec<&str>, String) {
        let above = self.above.iter().map(String::as_str);
        if let Some(value) = &self.value {
            return (above.collect(), value.clone());
        }
        let lines = || self.lines.iter().flatten();
        let comments = lines().map(|line| line.comment.trim_start()).filter(|it| !it.is_empty());
        let keys = lines().map(|line| line.code.as_str()).filter(|it| !it.is_empty());
        (above.chain(comments).collect(), format!("{{ {} }}", keys.collect::<Vec<_>>().join(", ")))
    }

    /// Its lines under `heading`, with these indents for that and its keys.
    pub fn as_section(&self, heading: &str, [outer, inner]: [&str; 2]) -> String {
        let above = self.above.iter().map(|comment| format!("{outer}{comment}\n"));
        let heading = format!("{outer}{heading}{}\n", self.beside);
        let lines = self.lines.iter().flatten();
        let lines = lines.map(|Line { code, comment }| format!("{inner}{code}{comment}\n"));
        above.chain([heading]).chain(lines).collect()
    }
}
