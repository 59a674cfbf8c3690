//! The numbers of the game: validated, immutable, and in centimetres.
//!
//! Each key is declared once, with its kind and range, by `keys!`. Reading, writing and scaling
//! all work from those declarations, and the values come from `assets/rules/standard.toml`.

mod changes;
mod ground;
pub mod house;
pub(crate) mod kinds;
mod layers;
mod read;
pub(crate) mod schema;
mod shape;
mod tables;
mod troops;
mod turn;
mod write;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use changes::Change;
pub use ground::{GroundId, Grounds, MAX_GROUNDS, TerrainKind};
pub use house::HouseRule;
pub use layers::{BUILT_IN_RULES, Layers};
pub use schema::{AGE_NAMES, FileKeys, TypeKeys};
pub use tables::*;
pub(crate) use troops::words;
pub use troops::{Arm, Formation, Morale, Profile, Size, Trait, Traits};
pub use turn::{Phase, Turn};

use self::house::{Condition, Word};
use crate::cache::{Cache, Variants};
use crate::geometry::Cm;
use crate::input::{Key, Loaded, Log, Measure, Origin, Problems, Source};
use house::Distinction;

pub const MAX_DICE: u8 = 60;

/// The longest side of a table.
pub const MAX_TABLE: Cm = 10_000.0;

pub const MAX_TRENCH_LEVEL: i32 = 8;

/// The most cohesion that a unit can have.
pub const MAX_COHESION: i32 = 1000;

pub const MAX_MEN: i32 = 100_000;

/// Declares [`Rules`] and [`TABLES`] from the tables of a rules file that have fixed names.
macro_rules! tables {
    ($($name:ident: $table:ty,)*) => {
        /// A complete set of rules. Only the reader deserialises one, since it checks every value.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct Rules {
            /// What the built-in lengths were multiplied by. Every length here has had it applied.
            pub scale: f64,
            /// The measure in which lengths are shown to people.
            pub display_measure: Measure,
            $(pub $name: $table,)*
            pub terrain: Grounds,
            pub types: BTreeMap<String, Profile>,
            #[serde(skip)]
            pub house_rules: Vec<HouseRule>,
            /// What studies count. No battle looks at them unless it is [measured](crate::scenario::Scenario::measured).
            #[serde(skip)]
            pub measures: Vec<HouseRule>,
            #[serde(skip)]
            markers: Cache<Vec<Word>>,
            #[serde(skip)]
            switches_on: Cache<Vec<String>>,
            #[serde(skip)]
            variants: Variants<Rules>,
        }

        /// The name and the keys of every table but `terrain.KIND` and `types.NAME`.
        const TABLES: &[(&str, &[Key])] = &[$((stringify!($name), <$table>::KEYS)),*];
    };
}

tables! {
    support_charge: SupportCharge,
    shock: Shock,
    breaking_point: BreakingPoint,
    turn: Turn,
    movement: Movement,
    command: Command,
    fire: Fire,
    melee: Melee,
    break_test: BreakTest,
    cohesion: Cohesion,
    victory: Victory,
    losses: Losses,
}

impl Rules {
    pub fn standard() -> Self {
        Self::load(&Layers::default()).expect("the standard rules are sound").value
    }

    /// The standard rules with the built-in set `abilities`.
    pub fn abilities() -> Self {
        Self::from_toml("extends = 'abilities'").expect("the built-in rules are sound")
    }

    /// The same with `army-lists`, which adds to that set.
    pub fn army_lists() -> Self {
        Self::from_toml("extends = 'army-lists'").expect("the built-in rules are sound")
    }

    /// The tags that house rules look for in units.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        let conditions = self.house_rules.iter().flat_map(|rule| rule.mentions().conditions);
        let tags = conditions.flat_map(|condition| match condition {
            Condition::Tag(tags) => &tags[..],
            _ => &[],
        });
        tags.map(|tag| tag.written.as_str())
    }

    /// The tags that they look for in commanders.
    pub fn commander_tags(&self) -> impl Iterator<Item = &str> {
        let distinctions = self.house_rules.iter().flat_map(|rule| rule.mentions().distinctions);
        let tags = distinctions.flat_map(|distinction| match distinction {
            Distinction::Tag(tags) => &tags[..],
            _ => &[],
        });
        tags.map(|tag| tag.written.as_str())
    }

    /// Reads a rules file. Its `extends` may name built-in sets, but not other files.
    ///
    /// # Errors
    ///
    /// Everything that is wrong with the text.
    pub fn from_toml(text: &str) -> Result<Self, Problems> {
        let layers = Layers::default().with(Source::new("rules", text, Origin::Text)?);
        Ok(Self::load(&layers)?.value)
    }

    /// The standard rules with `layers` on top.
    pub fn load(layers: &Layers) -> Result<Loaded<Self>, Problems> {
        let log = Log::default();
        let rules = Self::read(None, layers, &log);
        log.finish(Some(rules))
    }

    /// A length in the rules' own measure, for people to read: "27 cm", "18 in".
    pub fn show_length(&self, length: Cm) -> String {
        self.display_measure.show(length)
    }

    /// The same for a distance and its limits, with figures that differ if the lengths do.
    pub fn show_apart<const N: usize>(&self, lengths: [Cm; N]) -> [String; N] {
        self.display_measure.show_apart(lengths)
    }
}

#[cfg(test)]
mod tests;
