//! What a house rule may ask about a unit.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::advice;
use super::describe::Phrase::{self, After, Before, Noun, Type};
use super::describe::{any_of, quoted};
use crate::input::{Key, Kind, Part, keys, typed};
use crate::rules::kinds::{ARM, FORMATION, MORALE, TERRAIN, TRAIT};
use crate::rules::{Arm, Formation, Morale, TerrainKind, Trait};

/// Declares each condition: `key = Kind, Variant(Type) => |value| how it is said`.
///
/// Its reader, its writer, its schema and its words follow. The battle says when it is met.
macro_rules! conditions {
    ($(#[doc = $doc:literal] $key:ident = $kind:expr, $variant:ident($type:ty) => $say:expr,)*) => {
        /// One condition on a unit. A list is met by any of its items.
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(test, derive(strum::EnumDiscriminants))]
        #[cfg_attr(test, strum_discriminants(name(ConditionKind), derive(strum::VariantArray)))]
        pub enum Condition {
            $(#[doc = $doc] $variant($type),)*
        }

        keys! { impl Condition { $(#[doc = $doc] $key = $kind,)* } }

        impl Condition {
            /// The condition that the key called `name` sets with `value`.
            fn new(name: &str, value: Value) -> Self {
                $(if name == Self::$key.name { return Self::$variant(typed(value)); })*
                unreachable!("`{name}` is no condition")
            }

            fn to_json(&self) -> (Key, Value) {
                match self { $(Self::$variant(value) => (Self::$key, json!(value)),)* }
            }

            pub(super) fn phrase(&self) -> Phrase {
                match self { $(Self::$variant(value) => ($say as fn(&$type) -> Phrase)(value),)* }
            }
        }
    };
}

conditions! {
    /// Its side has one of these names.
    side = Kind::AnyOf(&Kind::Name),
    Side(Vec<String>) => |sides| After(format!("of the {} side", any_of(sides))),

    /// It has one of these names.
    name = Kind::AnyOf(&Kind::Name),
    Name(Vec<String>) => |names| After(format!("called {}", quoted(names))),

    /// It is of one of these types.
    r#type = Kind::AnyOf(&Kind::TypeName),
    Type(Vec<String>) => |types| Type(any_of(types)),

    /// It is of one of these arms.
    arm = Kind::AnyOf(&ARM),
    Arm(Vec<Arm>) => |arms| Noun(any_of(arms.iter().map(plural))),

    /// It is in one of these formations.
    formation = Kind::AnyOf(&FORMATION),
    Formation(Vec<Formation>) => |it| After(format!("in {} formation", any_of(it))),

    /// Its morale is one of these.
    morale = Kind::AnyOf(&MORALE),
    Morale(Vec<Morale>) => |rungs| Before(any_of(rungs)),

    /// It has one of these traits.
    r#trait = Kind::AnyOf(&TRAIT),
    Trait(Vec<Trait>) => |traits| After(format!("with the {} trait", any_of(traits))),

    /// It, its brigade or its side has one of these tags.
    tag = Kind::AnyOf(&Kind::Name),
    Tag(Vec<String>) => |tags| After(format!("tagged {}", quoted(tags))),

    /// It is in one of these kinds of terrain.
    terrain = Kind::AnyOf(&TERRAIN),
    Terrain(Vec<TerrainKind>) => |kinds| After(format!("in {} terrain", any_of(kinds))),

    /// Whether it is charging.
    charging = Kind::Switch,
    Charging(bool) => |&is| if is { Before("charging".into()) } else { After("not charging".into()) },

    /// Whether it is disordered.
    disordered = Kind::Switch,
    Disordered(bool) => |&is| Before(if is { "disordered" } else { "undisordered" }.into()),

    /// Whether it is engaged in flank or rear.
    flanked = Kind::Switch,
    Flanked(bool) => |&is| After(format!("{}engaged in flank or rear", if is { "" } else { "not " })),

    /// Whether it carries no casualties.
    unhurt = Kind::Switch,
    Unhurt(bool) => |&is| if is { Before("unhurt".into()) } else { After("with casualties".into()) },

    /// Conditions that exclude it.
    not = Kind::List(&FILTER),
    Not(Filter) => |excluded| After(format!("(except {})", excluded.describe(None))),
}

/// A table of conditions.
pub(super) const FILTER: Kind = Kind::Table(|| Part {
    name: "conditions",
    noun: "a condition",
    declared: Condition::KEYS,
    advice: advice::for_condition,
});

/// Conditions on one unit, all of which must hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Map<String, Value>", into = "Map<String, Value>")]
pub struct Filter(pub Vec<Condition>);

// Each table in the list under `not` is a condition of its own.
impl From<Map<String, Value>> for Filter {
    fn from(values: Map<String, Value>) -> Self {
        let conditions = |(name, value): (String, Value)| match value {
            Value::Array(tables) if name == Condition::not.name => {
                tables.into_iter().map(|table| Condition::new(&name, table)).collect()
            }
            value => vec![Condition::new(&name, value)],
        };
        Self(values.into_iter().flat_map(conditions).collect())
    }
}

impl From<Filter> for Map<String, Value> {
    fn from(Filter(conditions): Filter) -> Self {
        let (mut values, mut excluded) = (Self::new(), Vec::new());
        for (key, value) in conditions.iter().map(Condition::to_json) {
            if key.name == Condition::not.name {
                excluded.push(value);
            } else {
                values.insert(key.name.into(), value);
            }
        }
        values
            .extend((!excluded.is_empty()).then(|| (Condition::not.name.into(), excluded.into())));
        values
    }
}

fn plural(&arm: &Arm) -> String {
    if arm == Arm::Tank { "tanks".into() } else { arm.to_string() }
}
