//! How a key is declared. Reading, writing and the JSON Schema all work from the declaration.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::{Entry, Measure, Part, fold};
use crate::geometry::Cm;

/// Declares the keys of a table, each as `name = Kind` under the line of doc that users are told.
///
/// Each becomes a constant [`Key`] that is spelt as it is in a file, such as `Shock::reach`, and
/// `KEYS` lists them. `#[required("8")]` gives the example that is shown if the key is left out.
/// `#[says("within {}")]` is how it reads in the laboratory's form, and `#[example("9")]` the value
/// that it starts with there. A key that has neither is still in the form, by its name.
///
/// They belong to a struct that holds their values, whose fields are `pub name: Type = Kind`; to
/// an enum with no variants, for a table that is read key by key; or to a type that exists.
macro_rules! keys {
    ($(#[$meta:meta])* $vis:vis enum $table:ident $keys:tt) => {
        $(#[$meta])*
        $vis enum $table {}

        $crate::input::keys! { impl $table $keys }
    };
    (impl $table:ident {$(
        #[doc = $doc:literal]
        $(#[required($required:literal)])?
        $(#[says($says:literal)])?
        $(#[example($example:literal)])?
        $name:ident = $kind:expr,
    )*}) => {
        #[allow(non_upper_case_globals)]
        impl $table {
            $(
                #[doc = $doc]
                pub const $name: $crate::input::Key =
                    $crate::input::Key::new(stringify!($name), $doc, $kind)
                        $(.required($required))? $(.says($says))? $(.example($example))?;
            )*
            pub const KEYS: &[$crate::input::Key] = &[$(Self::$name),*];
        }
    };
    ($(#[$meta:meta])* pub struct $table:ident {$(
        #[doc = $doc:literal]
        $(#[required($required:literal)])?
        $(#[says($says:literal)])?
        $(#[example($example:literal)])?
        $(#[serde $serde:tt])?
        pub $name:ident: $type:ty = $kind:expr,
    )*}) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub struct $table {$(
            #[doc = $doc]
            $(#[serde $serde])?
            pub $name: $type,
        )*}

        $crate::input::keys! {
            impl $table {$(
                #[doc = $doc]
                $(#[required($required)])? $(#[says($says)])? $(#[example($example)])?
                $name = $kind,
            )*}
        }
    };
}
pub(crate) use keys;

/// A key of a scenario or a rules file.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    /// What it means, in a sentence.
    pub doc: &'static str,
    pub kind: Kind,
    /// If it must be given, a value to show as an example, or the heading of its tables.
    pub required: Option<&'static str>,
    /// How it reads in a sentence, with `{}` for its value. A switch has its two readings there, as
    /// in `{are|are not}`, or no braces if it means something only when it is on.
    pub says: Option<&'static str>,
    /// A value to start from, as TOML.
    pub example: Option<&'static str>,
}

/// What a key takes. Ranges include both ends, and keep the engine's sums well inside an `i32`.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Switch,
    Whole(i32, i32),
    Number(f64, f64),
    Length(Cm, Cm),
    /// Two lengths, which are a such-and-such like this example.
    Pair(&'static str, &'static str, Cm, Cm),
    /// One number of dice up to this, or three by range.
    FireDice(i32),
    Measure,
    /// A few words on one line.
    Name,
    /// The name of a troop type, which can be checked only when all the types are known.
    TypeName,
    /// Text of any length.
    Prose,
    /// One of these words, each of which is a such-and-such.
    Word(&'static str, fn() -> Vec<String>),
    /// Any number of them, kept as a set.
    Words(&'static str, fn() -> Vec<String>),
    /// A list, or one item without its brackets.
    List(&'static Kind),
    /// The same, but never empty, since it is met by any one of its items.
    AnyOf(&'static Kind),
    /// A table, which is given by a function so that it can hold another like itself.
    Table(fn() -> Part),
    /// A list of tables, each under a `[[heading]]`.
    Tables(fn() -> Part),
    /// A plain value of the first kind, or a table of the second.
    Either(&'static Kind, &'static Kind),
    /// A table of such values, under names of the writer's choosing.
    ByName(&'static Kind),
    /// No key itself: these keys stand in its place.
    Flatten(&'static [Key]),
    /// A value with this reader and this schema.
    Custom(fn(Entry<'_>) -> Option<Value>, fn() -> Value),
    /// A value with this schema, which the code that takes it reads for itself.
    Other(fn() -> Value),
}

impl Key {
    /// A key from the name of a constant, which may be a raw identifier, and its line of doc.
    pub(crate) const fn new(name: &'static str, doc: &'static str, kind: Kind) -> Self {
        let name = if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name };
        Self { name, doc: doc.trim_ascii(), kind, required: None, says: None, example: None }
    }

    pub(crate) const fn required(self, example: &'static str) -> Self {
        Self { required: Some(example), ..self.example(example) }
    }

    pub(crate) const fn says(self, phrase: &'static str) -> Self {
        Self { says: Some(phrase), ..self }
    }

    pub(crate) const fn example(self, example: &'static str) -> Self {
        Self { example: Some(example), ..self }
    }

    /// The values that it takes, for a key that takes whole numbers.
    pub fn whole_range(&self) -> RangeInclusive<i32> {
        let Kind::Whole(least, most) = self.kind else { panic!("`{}` is not whole", self.name) };
        least..=most
    }

    /// A value of this key for people to read, with lengths rounded and in `measure` by name.
    pub fn show(&self, value: &Value, measure: Measure) -> String {
        self.show_to(value, measure, 1)
    }

    /// Two values that are read side by side, with figures that differ if the values do.
    pub fn show_apart(&self, values: [&Value; 2], measure: Measure) -> [String; 2] {
        let places = places_apart(values, measure);
        values.map(|value| self.show_to(value, measure, places))
    }

    fn show_to(&self, value: &Value, measure: Measure, places: u8) -> String {
        match (value, value.as_f64(), self.kind) {
            (Value::Array(items), ..) => {
                let items = items.iter().map(|item| self.show_to(item, measure, places));
                format!("[{}]", Vec::from_iter(items).join(", "))
            }
            (_, Some(length), Kind::Length(..) | Kind::Pair(..)) => measure.show_to(length, places),
            (_, Some(number), _) => number.to_string(),
            (Value::Null, ..) => "none".into(),
            _ => value.to_string(),
        }
    }
}

impl Kind {
    /// The value of `entry`, with lengths in centimetres and words as they are properly spelt.
    pub(crate) fn read(self, entry: Entry<'_>) -> Option<Value> {
        Some(match self {
            Self::Switch => entry.switch()?.into(),
            Self::Whole(least, most) => entry.whole(least..=most)?.into(),
            Self::Number(least, most) => entry.number(least..=most)?.into(),
            Self::Length(least, most) => entry.length(least..=most)?.into(),
            Self::Pair(what, example, ..) if entry.items().len() != 2 => {
                entry.mismatch(what, example)?
            }
            Self::Pair(.., least, most) => entry.each(|it| it.length(least..=most))?.into(),
            Self::FireDice(most) => read_fire_dice(entry, most)?,
            Self::Measure => json!(entry.measure()?),
            Self::Name | Self::TypeName => entry.name()?.into(),
            Self::Prose => entry.prose()?.trim().into(),
            Self::Word(what, words) => {
                let words = words();
                json!(words[entry.one_of(what, &words)?])
            }
            Self::Words(what, words) => {
                let words = words();
                let chosen = entry.each(|item| item.one_of(what, &words))?;
                let in_order = words.iter().enumerate().filter(|(at, _)| chosen.contains(at));
                in_order.map(|(_, word)| word.as_str()).collect()
            }
            Self::AnyOf(_) if entry.items().len() == 0 => {
                let message = format!("no `{}` is among an empty list", entry.key);
                entry.error(message, "name one, or leave the key out");
                return None;
            }
            Self::List(kind) | Self::AnyOf(kind) => entry.each(|item| kind.read(item))?.into(),
            Self::Table(part) => part().open(entry)?.values()?,
            Self::Tables(part) => entry.each(|item| Self::Table(part).read(item))?.into(),
            Self::Either(plain, table) => {
                if entry.is_table() { table } else { plain }.read(entry)?
            }
            Self::ByName(kind) => {
                let read = |it: Entry<'_>| Some((fold(it.key_as_name()?), kind.read(it)?));
                Vec::from_iter(entry.entries()?.map(read)).into_iter().collect::<Option<_>>()?
            }
            Self::Custom(read, _) => read(entry)?,
            Self::Flatten(_) | Self::Other(_) => unreachable!("`{}` is read apart", entry.key),
        })
    }

    /// The same as the type that holds such a value.
    pub(crate) fn read_as<T: DeserializeOwned>(self, entry: Entry<'_>) -> Option<T> {
        self.read(entry).map(typed)
    }

    /// What one of its items takes, if it is a list, and otherwise itself.
    pub fn item(self) -> Self {
        match self {
            Self::List(kind) | Self::AnyOf(kind) => *kind,
            Self::Words(what, words) => Self::Word(what, words),
            Self::Tables(part) => Self::Table(part),
            _ => self,
        }
    }

    /// The kind of table that it takes, in whatever way.
    pub(crate) fn part(self) -> Option<Part> {
        match self.item() {
            Self::Table(part) => Some(part()),
            Self::Either(_, kind) | Self::ByName(kind) => kind.part(),
            _ => None,
        }
    }

    /// The words that it takes, singly or in a list, if they are a fixed set.
    pub fn words(self) -> Option<Vec<String>> {
        if let Self::Word(_, words) = self.item() { Some(words()) } else { None }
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
fn read_fire_dice(entry: Entry<'_>, most: i32) -> Option<Value> {
    let dice = match entry.as_text() {
        Some(text) => {
            let figure = |part: &str| part.trim().parse().ok().filter(|n| (0..=most).contains(n));
            text.split(['-', '/']).map(figure).collect::<Option<_>>().unwrap_or_default()
        }
        None => entry.each(|item| item.whole(0..=most))?,
    };
    match dice[..] {
        [same] => Some(json!(same)),
        [_, _, _] => Some(json!(dice)),
        _ => entry.mismatch(&format!("one number of dice up to {most}, or three"), "[3, 2, 1]"),
    }
}

/// A value that a [`Kind`] has read, as the type that was declared to hold it.
pub(crate) fn typed<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).expect("a key's type holds every value of its kind")
}

/// The value of each key of a struct that `keys!` declared.
pub fn values_of(table: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(table) {
        Ok(Value::Object(values)) => values,
        _ => unreachable!("a table of keys is a struct of plain values"),
    }
}
