//! What a file says of one unit or commander, before the rules are asked what it means.

use std::fmt;

use super::account::quoted;
use super::cell;
use super::heading::Column;
use super::sheet::Value;
use super::terms::Rank;

/// A row of a table, or a profile with its rules.
#[derive(Clone, Debug, Default)]
pub struct ListingEntry {
    /// Where it is in its file, such as "row 5".
    pub place: String,
    /// The name of its profile, in a BattleScribe file.
    pub profile: Option<String>,
    pub role: Role,
    /// Tells apart brigades that the file sets apart, whatever their names.
    pub group: usize,
    pub fields: Vec<ListingValue>,
}

/// What an entry stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Unit,
    Leader(Rank),
    /// It names the side, command or commander of the units beneath it.
    Heading,
}

/// One thing that an entry says.
#[derive(Clone, Debug)]
pub struct ListingValue {
    pub column: Column,
    /// The file's own word for the column.
    pub heading: String,
    /// Cut off one character past the limit of its column.
    pub text: String,
    /// What a cell holds, if that is not text.
    pub value: Option<Value>,
    /// Its cell, such as `C5`.
    pub address: Option<String>,
    /// Whether its cell covers several rows.
    pub is_merged: bool,
}

impl ListingValue {
    pub fn new(column: Column, heading: &str, text: &str) -> Self {
        let text = text.trim().chars().take(column.longest() + 1).collect();
        let heading = heading.to_owned();
        Self { column, heading, text, value: None, address: None, is_merged: false }
    }

    /// Whether it is text or a number.
    pub fn is_sound(&self) -> bool {
        self.value.as_ref().is_none_or(Value::is_sound)
    }

    /// The number that it holds, if that is whole.
    pub fn whole(&self) -> Option<i32> {
        match self.value {
            Some(Value::Number(number)) => cell::exactly(number),
            _ => cell::whole(&self.text),
        }
    }
}

impl ListingEntry {
    /// Adds a field, unless `text` is blank.
    pub fn add(&mut self, column: Column, heading: &str, text: &str) {
        if !text.trim().is_empty() {
            self.fields.push(ListingValue::new(column, heading, text));
        }
    }

    /// Every field in `column`.
    pub fn all(&self, column: Column) -> impl Iterator<Item = &ListingValue> {
        self.fields.iter().filter(move |field| field.column == column)
    }

    /// The field in `column`, even if it is only a dash.
    pub fn written(&self, column: Column) -> Option<&ListingValue> {
        self.all(column).next()
    }

    /// The field in `column`, if it says something.
    pub fn get(&self, column: Column) -> Option<&ListingValue> {
        self.written(column).filter(|field| !cell::is_nothing(&field.text))
    }

    /// The tidied text in `column`, if it says something.
    pub fn text(&self, column: Column) -> Option<String> {
        self.get(column).map(|field| cell::tidy(&field.text)).filter(|text| !text.is_empty())
    }

    /// The whole number in `column`, if it is more than 0.
    pub fn positive(&self, column: Column) -> Option<i32> {
        self.get(column)?.whole().filter(|&number| number > 0)
    }

    /// Whether it gives a type or an arm.
    pub fn has_kind(&self) -> bool {
        [Column::Type, Column::Arm]
            .iter()
            .any(|&it| self.get(it).is_some_and(ListingValue::is_sound))
    }

    /// Where a mistake in `column` is: "row 5, cell C5", or "line 9, profile `Hussars`".
    pub fn place_of(&self, column: Column) -> String {
        self.place_with(self.written(column))
    }

    /// The same for one of its fields, or for none.
    pub fn place_with(&self, field: Option<&ListingValue>) -> String {
        match (&self.profile, field.and_then(|it| it.address.as_ref())) {
            (Some(profile), _) => format!("{}, profile {}", self.place, quoted(profile)),
            (None, Some(address)) => format!("{}, cell {address}", self.place),
            (None, None) => self.place.clone(),
        }
    }
}

/// "`4+` under `Morale`"
impl fmt::Display for ListingValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} under {}", quoted(&self.text), quoted(&self.heading))
    }
}
