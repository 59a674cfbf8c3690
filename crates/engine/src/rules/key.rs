//! How a key is declared, and how a value of its kind is read and written.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{MAX_COHESION, MAX_DICE, MAX_TABLE};
use crate::geometry::Cm;
use crate::input::{Entry, Measure, writing};

/// Declares a struct whose fields are the keys of a table: `pub name: Type = Kind`.
///
/// The list of them is the struct's `KEYS`. A field's one line of doc is also what users are told.
macro_rules! keys {
    ($(#[$meta:meta])* pub struct $table:ident {$(
        #[doc = $doc:literal]
        $(#[serde $serde:tt])?
        pub $name:ident: $type:ty = $kind:expr,
    )*}) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $table {$(
            #[doc = $doc]
            $(#[serde $serde])?
            pub $name: $type,
        )*}

        impl $table {
            pub const KEYS: &[$crate::rules::Key] = &[$(
                $crate::rules::Key { name: stringify!($name), doc: $doc.trim_ascii(), kind: $kind }
            ),*];
        }
    };
}
pub(super) use keys;

/// A key of a rules file.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    /// What it means, in a sentence.
    pub doc: &'static str,
    pub kind: Kind,
}

/// What a key takes. Ranges include both ends, and keep the engine's sums well inside an `i32`.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Switch,
    Whole(i32, i32),
    Number(f64, f64),
    Length(Cm, Cm),
    /// A width and a depth.
    Dimensions,
    /// One number of dice, or three by range.
    FireDice,
    Measure,
    /// One of these words, each of which is a such-and-such.
    Word(&'static str, fn() -> Vec<String>),
    /// Any number of them.
    Words(&'static str, fn() -> Vec<String>),
}

pub(super) const MODIFIER: Kind = Kind::Whole(-100, 100);
pub(super) const PERCENT: Kind = Kind::Whole(0, 100);
pub(super) const DICE: Kind = Kind::Whole(0, MAX_DICE as i32);
pub(super) const COHESION: Kind = Kind::Whole(0, MAX_COHESION);
pub(super) const DISTANCE: Kind = Kind::Length(0.0, MAX_TABLE);
pub(super) const MOVE: Kind = Kind::Length(0.5, 1000.0);

impl Key {
    /// Whether its value is added to a roll, and so is printed with its sign.
    pub fn is_modifier(&self) -> bool {
        matches!((self.kind, MODIFIER), (Kind::Whole(a, b), Kind::Whole(c, d)) if (a, b) == (c, d))
    }

    /// The value that `entry` gives this key, with lengths in centimetres.
    pub fn read(&self, entry: Entry<'_>) -> Option<Value> {
        Some(match self.kind {
            Kind::Switch => json!(entry.switch()?),
            Kind::Whole(least, most) => json!(entry.whole(least..=most)?),
            Kind::Number(least, most) => json!(entry.number(least..=most)?),
            Kind::Length(least, most) => json!(entry.length(least..=most)?),
            Kind::Dimensions => {
                json!(entry.pair("a width and a depth", "[12, 2]", |it| it.length(0.1..=200.0))?)
            }
            Kind::FireDice => read_fire_dice(entry)?,
            Kind::Measure => json!(entry.measure()?),
            Kind::Word(what, words) => {
                let words = words();
                json!(words[entry.one_of(what, &words)?])
            }
            Kind::Words(what, words) => {
                let words = words();
                let chosen = entry.each(|item| item.one_of(what, &words))?;
                let in_order = words.iter().enumerate().filter(|(at, _)| chosen.contains(at));
                in_order.map(|(_, word)| word.as_str()).collect()
            }
        })
    }

    /// The values that it takes, if they are whole numbers.
    pub fn whole_range(&self) -> Option<RangeInclusive<i32>> {
        if let Kind::Whole(least, most) = self.kind { Some(least..=most) } else { None }
    }

    /// A value of this key as TOML, for a file in `measure`.
    pub fn write(&self, value: &Value, measure: Measure) -> String {
        self.spell(value, &|length| measure.write(length))
    }

    /// The same for people to read, with lengths rounded and in `measure` by name.
    pub fn show(&self, value: &Value, measure: Measure) -> String {
        self.spell(value, &|length| measure.show(length))
    }

    /// Two values that are read side by side, with figures that differ if the values do.
    pub fn show_apart(&self, values: [&Value; 2], measure: Measure) -> [String; 2] {
        let places = places_apart(values, measure);
        values.map(|value| self.spell(value, &|length| measure.show_to(length, places)))
    }

    fn spell(&self, value: &Value, spell_length: &dyn Fn(Cm) -> String) -> String {
        match (value, value.as_f64(), self.kind) {
            (Value::Array(items), ..) => {
                writing::list(items.iter().map(|item| self.spell(item, spell_length)))
            }
            (_, Some(length), Kind::Length(..) | Kind::Dimensions) => spell_length(length),
            (_, Some(number), _) => number.to_string(),
            _ => value.to_string(),
        }
    }
}

/// The decimal places that tell apart two values, each a length or a list of lengths.
pub fn places_apart(values: [&Value; 2], measure: Measure) -> u8 {
    let items = values.into_iter().flat_map(|value| match value {
        Value::Array(items) => items,
        _ => std::slice::from_ref(value),
    });
    measure.places_apart(&Vec::from_iter(items.filter_map(Value::as_f64)))
}

/// `3`, `[3, 2, 1]` or, as rule books print it, `"3-2-1"`.
fn read_fire_dice(entry: Entry<'_>) -> Option<Value> {
    let range = 0..=i32::from(MAX_DICE);
    let dice = match entry.as_text() {
        Some(text) => {
            let figure = |part: &str| part.trim().parse().ok().filter(|n| range.contains(n));
            text.split(['-', '/']).map(figure).collect::<Option<_>>().unwrap_or_default()
        }
        None => entry.each(|item| item.whole(range.clone()))?,
    };
    match dice[..] {
        [same] => Some(json!(same)),
        [_, _, _] => Some(json!(dice)),
        _ => entry.mismatch(&format!("one number of dice up to {MAX_DICE}, or three"), "[3, 2, 1]"),
    }
}

/// The value of each key of a struct that `keys!` declared.
pub fn values_of(table: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(table) {
        Ok(Value::Object(values)) => values,
        _ => unreachable!("a table of keys is a struct of plain values"),
    }
}
