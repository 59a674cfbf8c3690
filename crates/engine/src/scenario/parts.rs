//! The parts of a scenario file, and the keys of each.

use std::sync::LazyLock;

use crate::input::{Entry, Table, closest, suggest};
use crate::rules::{Profile, Rules};

/// A kind of table in a scenario file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Scenario,
    Terrain,
    Objective,
    Side,
    Brigade,
    Commander,
    Unit,
}

impl Part {
    /// `entry` as a table of this kind. Any key that does not belong in it is logged.
    pub fn read(self, entry: Entry<'_>) -> Option<Table<'_>> {
        entry.table(self.noun(), self.keys(), |key| self.advice(key))
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Scenario => "a scenario",
            Self::Terrain => "a piece of terrain",
            Self::Objective => "an objective",
            Self::Side => "a side",
            Self::Brigade => "a brigade",
            Self::Commander => "a commander",
            Self::Unit => "a unit",
        }
    }

    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Scenario => &[
                "format",
                "name",
                "briefing",
                "measure",
                "table",
                "turns",
                "tags",
                "first",
                "holder",
                "rules",
                "terrain",
                "objective",
                "side",
            ],
            Self::Terrain => &["name", "kind", "level", "outline"],
            Self::Objective => &["name", "at"],
            Self::Side => &["name", "edge", "general", "tags", "brigade"],
            Self::Brigade => &["name", "commander", "stance", "arrives", "tags", "unit"],
            Self::Commander => &["name", "staff", "offence", "at"],
            Self::Unit => &UNIT_KEYS,
        }
    }

    /// What to do about a `key` that it does not have. Often that is only under the wrong heading.
    fn advice(self, key: &str) -> String {
        let is_in = |part: Self| part.keys().contains(&key);
        match key {
            "type" if self == Self::Terrain => "did you mean `kind`?".to_owned(),
            "unit" => "a unit belongs to a brigade, under `[[side.brigade.unit]]`".to_owned(),
            "brigade" => "a brigade belongs to a side, under `[[side.brigade]]`".to_owned(),
            "terrain" | "objective" | "side" => format!("begin each with the heading `[[{key}]]`"),
            "name" | "tags" | "at" => suggest(key, self.keys()),
            _ if is_in(Self::Scenario) => "move it to the top, above the first `[heading]`".into(),
            _ if self == Self::Scenario && Rules::has_top_key(key) => {
                format!("in a scenario, rules go under `[rules]`, so this is `rules.{key}`")
            }
            _ if closest(key, self.keys()).is_some() => suggest(key, self.keys()),
            _ if is_in(Self::Commander) => {
                format!("it is a commander's: `commander = {{ name = \"Ney\", {key} = … }}`")
            }
            _ if is_in(Self::Side) => "put it just below a `[[side]]`".to_owned(),
            _ if is_in(Self::Brigade) => "put it just below a `[[side.brigade]]`".to_owned(),
            _ => suggest(key, self.keys()),
        }
    }
}

/// A unit's own keys, and the figures of its type that it may override.
static UNIT_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let placing = ["name", "type", "at", "facing", "formation", "size", "men", "tags", "without"];
    let state = ["morale", "casualties", "disordered", "cohesion_lost"];
    placing.into_iter().chain(Profile::KEYS.iter().map(|key| key.name)).chain(state).collect()
});
