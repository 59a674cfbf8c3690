//! `[[measure]]`: a trigger from which nothing follows, so that it can be counted.

use serde_json::{Value, json};

use super::read::advice;
use super::{Body, Circumstance, HouseRule, Trigger};
use crate::input::{Entry, Header, Key, Kind, Part, keys};
use crate::rules::Rules;

pub(crate) const MEASURE: Part =
    Part { name: "measure", noun: "a measure", declared: MeasureKeys::KEYS, advice };

/// It has the name of the key that gives a file's unit of length, so no table can have both.
pub(crate) const MEASURES: Key = Key::new(
    Header::measure.name,
    "The unit of this file's bare lengths, or else things to count in each battle.",
    Kind::Tables(|| MEASURE),
);

keys! {
    enum MeasureKeys {
        /// What reports call it. Its metric is `measure.NAME`.
        #[required("\"Charges by lancers\"")]
        name = Kind::Name,
        /// What is counted.
        #[required("\"charging\"")]
        when = Body::when.kind,
        /// The roll that is counted, with `when = "rolled"`.
        roll = Body::roll.kind,
        /// It counts once for each of these.
        per = Body::per.kind,
        /// What must hold.
        conditions = Kind::Flatten(Circumstance::KEYS),
        /// Whether each unit counts only once in a battle.
        once = HouseRule::once.kind,
        /// How often it can count.
        limit = HouseRule::limit.kind,
    }
}

fn advice(part: Part, key: &str) -> String {
    match Body::KEYS.iter().any(|it| it.name == key) {
        true => "a measure only counts; a rule that does something is a `[[house_rule]]`".into(),
        false => advice::for_rule(part, key),
    }
}

impl Trigger {
    /// Whether it is that of a measure.
    #[inline]
    pub fn only_counts(&self) -> bool {
        self.test.is_none() && self.then.is_empty()
    }
}

impl HouseRule {
    pub fn is_measure(&self) -> bool {
        self.as_trigger().is_some_and(Trigger::only_counts)
    }
}

impl Rules {
    /// The measures of `file`, unless its `measure` is a unit of length.
    pub(crate) fn measures_in(file: Entry<'_>) -> Option<Entry<'_>> {
        file.get(MEASURES).filter(|it| it.holds_tables())
    }

    /// The schema of a file's `measure`, in both its senses.
    pub(crate) fn measure_shape() -> Value {
        json!({ "description": MEASURES.doc, "anyOf": [Header::measure.shape(), MEASURES.shape()] })
    }
}
