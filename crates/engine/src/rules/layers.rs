//! Stacking rules files: the built-in sets, `extends`, and what the command line puts on top.

use std::path::Path;

use super::FileKeys;
use crate::input::{BuiltIn, Document, Entry, Log, Origin, Problems, Source};

/// The rule sets that are embedded in the program. The first is beneath all rules.
pub const BUILT_IN_RULES: &[BuiltIn] = &[
    STANDARD,
    BuiltIn { name: "28mm", text: include_str!("../../assets/rules/28mm.toml") },
    BuiltIn { name: "tabletop", text: include_str!("../../assets/rules/tabletop.toml") },
    BuiltIn { name: "abilities", text: include_str!("../../assets/rules/abilities.toml") },
    BuiltIn { name: "army-lists", text: include_str!("../../assets/rules/army-lists.toml") },
];

const STANDARD: BuiltIn =
    BuiltIn { name: "standard", text: include_str!("../../assets/rules/standard.toml") };

const MAX_DEPTH: usize = 16;

/// The most files that `extends` may bring in altogether, since each may name several.
const MAX_EXTENDED: usize = 256;

/// Reads a file, or gives `None` if there is none at that path.
pub type Open = fn(&Path) -> Option<Result<Source, Problems>>;

/// The changes to put on top of a scenario's own rules, or of the standard ones.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    /// Rules files and settings. The later wins.
    pub sources: Vec<Source>,
    /// How to follow an `extends` to a file. Without it, only built-in sets can be extended.
    pub open: Option<Open>,
    /// Rules files that the program has besides the built-in sets, and that `extends` may name too.
    pub cookbook: &'static [BuiltIn],
}

impl Layers {
    /// The same with `source` on top.
    pub fn with(mut self, source: Source) -> Self {
        self.sources.push(source);
        self
    }

    /// The same with `source` beneath.
    pub fn on(mut self, source: Source) -> Self {
        self.sources.insert(0, source);
        self
    }

    /// The settings whose keys are `wanted`, and all the rest.
    pub fn split(&self, wanted: impl Fn(&[String]) -> bool) -> (Vec<Source>, Self) {
        let (settings, sources) = self.sources.iter().cloned().partition(|it| wanted(&it.key));
        (settings, Self { sources, ..*self })
    }

    /// Every document that goes beneath a scenario's `own` rules, and every one above, in order.
    pub(super) fn documents(&self, own: Option<Entry<'_>>, log: &Log) -> [Vec<Document>; 2] {
        let mut stack = Stack {
            open: self.open,
            cookbook: self.cookbook,
            log,
            documents: Vec::new(),
            chain: Vec::new(),
            extended: 0,
        };
        stack.push(STANDARD.source());
        if let Some(own) = own {
            stack.push_bases(own);
        }
        let beneath = std::mem::take(&mut stack.documents);
        self.sources.iter().for_each(|source| stack.push(source.clone()));
        [beneath, stack.documents]
    }
}

/// Lays out documents so that each comes after all that it extends.
struct Stack<'a> {
    open: Option<Open>,
    cookbook: &'static [BuiltIn],
    log: &'a Log,
    documents: Vec<Document>,
    /// The files whose `extends` is being followed.
    chain: Vec<Origin>,
    extended: usize,
}

impl Stack<'_> {
    fn push(&mut self, source: Source) {
        let Some(document) = Document::parse(source, self.log) else { return };
        let root = document.root(self.log);
        // A setting such as `side.Blue.edge=north` has a `side` too, but not a list of them.
        let is_list_of_tables = |it: &Entry<'_>| !it.is_table() && it.holds_tables();
        if let Some(side) = root.children().find(|it| it.key == "side").filter(is_list_of_tables) {
            return side.key_error("this is a scenario, where a rules file is needed", || {
                "give a scenario before the options, and rules after `--rules`".to_owned()
            });
        }
        self.push_bases(root);
        self.documents.push(document);
    }

    fn push_bases(&mut self, rules: Entry<'_>) {
        self.chain.push(rules.source.origin.clone());
        for entry in rules.list(FileKeys::extends) {
            if let Some(base) = self.base(entry) {
                self.push(base);
            }
        }
        self.chain.pop();
    }

    /// The source that one name in an `extends` stands for, unless there is nothing to add.
    fn base(&mut self, entry: Entry<'_>) -> Option<Source> {
        let name = entry.prose()?;
        self.extended += 1;
        if self.chain.len() > MAX_DEPTH || self.extended > MAX_EXTENDED {
            let limit = format!("{MAX_DEPTH} levels and {MAX_EXTENDED} files");
            entry.error(format!("`extends` goes past the limit of {limit}"), "merge some files");
            return None;
        }
        if let Some(built_in) = BuiltIn::find(BUILT_IN_RULES, name) {
            // It is beneath everything already. Laying it again would undo a scenario's own rules.
            return (built_in.name != STANDARD.name).then(|| built_in.source());
        }
        let (folder, open) = match &entry.source.origin {
            Origin::File(path) => (path.parent(), self.open),
            Origin::BuiltIn | Origin::Text => (None, self.open),
            Origin::Page => (None, None),
        };
        // Either kind of slash will do, so that a folder of files can be shared between systems.
        let path = folder.unwrap_or(Path::new("")).join(name.replace('\\', "/"));
        let Some(opened) = open.and_then(|open| open(&path)) else {
            if let Some(recipe) = BuiltIn::find(self.cookbook, name) {
                return Some(recipe.source());
            }
            let mut help = BuiltIn::suggest(&[BUILT_IN_RULES, self.cookbook].concat(), name);
            if open.is_some() {
                help =
                    format!("there is no file `{}`; of the built-in sets, {help}", path.display());
            }
            entry.error(format!("cannot find the rules `{name}`"), help);
            return None;
        };
        let source = self.log.take(opened)?;
        if matches!(source.origin, Origin::File(_)) && self.chain.contains(&source.origin) {
            let message = format!("`extends` goes round in a circle, back to `{name}`");
            entry.error(message, "take this line out, or extend another file");
            return None;
        }
        Some(source)
    }
}
