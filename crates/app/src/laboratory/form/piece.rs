//! The pieces of a form. Each control comes with the edit that it makes, so the page knows no word.

use serde::Serialize;

use engine::input::edit::{Edit, PathStep};

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum Piece {
    Words {
        text: String,
    },
    Menu(Menu),
    Blank(Blank),
    /// Pieces that belong together, and what takes them all out.
    Phrase {
        label: String,
        pieces: Vec<Piece>,
        removal: Option<Vec<Edit>>,
    },
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Menu {
    /// What it is for, for those who cannot see where it stands.
    pub label: String,
    /// What it shows while it is closed.
    pub text: String,
    pub role: MenuRole,
    pub items: Vec<MenuItem>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MenuRole {
    /// It shows what has been chosen.
    Chosen,
    /// It offers more.
    Optional,
    /// The rule is unfinished until something is chosen.
    Wanted,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct MenuItem {
    pub text: String,
    /// The heading that it goes under.
    pub group: Option<String>,
    pub doc: &'static str,
    pub edits: Vec<Edit>,
}

/// A box to type in.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Blank {
    pub label: String,
    pub doc: &'static str,
    pub path: Vec<PathStep>,
    pub text: String,
    /// Whether what looks like a number is one.
    pub figure: bool,
    pub offered: Vec<String>,
}

impl Piece {
    /// None if there is nothing to say.
    pub(super) fn words(text: &str) -> Option<Self> {
        Some(text.trim()).filter(|it| !it.is_empty()).map(|it| Self::Words { text: it.into() })
    }

    pub(super) fn menu(role: MenuRole, label: &str, text: &str, items: Vec<MenuItem>) -> Self {
        Self::Menu(Menu { label: label.into(), text: text.into(), role, items })
    }

    pub(super) fn is_unfinished(&self) -> bool {
        match self {
            Self::Menu(menu) => menu.role == MenuRole::Wanted,
            Self::Phrase { pieces, .. } => pieces.iter().any(Self::is_unfinished),
            Self::Words { .. } | Self::Blank(_) => false,
        }
    }
}

impl MenuItem {
    pub(super) fn new(text: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { text: text.into(), group: None, doc: "", edits }
    }
}
