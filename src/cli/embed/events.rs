//! A record's events as a table, with names in place of numbers.
//!
//! Cells are found by the keys of the record's format, which never change.

use serde_json::{Value, json};

use super::{Cell, Columns};
use crate::Record;
use engine::record::{Event, Line};
use engine::scenario::{Scenario, SideId};

/// A row for each event in `record`.
pub fn events(Record(record): &Record) -> Columns {
    let mut columns = Columns::from(COLUMNS.map(|(name, _)| (name.into(), Vec::new())));
    let mut row = Row {
        scenario: record.scenario(),
        battle: record.provenance().battle,
        turn: None,
        phase: Value::Null,
        kind: String::new(),
        fields: Value::Null,
    };
    for line in record.lines() {
        let Line::Event(event) = line else { continue };
        match *event {
            Event::TurnBegan { turn, side } => {
                (row.turn, row.phase) = (Some((turn, side)), Value::Null)
            }
            Event::PhaseBegan(phase) => {
                row.phase = json!(phase);
                continue;
            }
            _ => {}
        }
        (row.kind, row.fields) =
            tagged(json!(event)).expect("an event is a word, or an object of one key");
        columns.iter_mut().zip(COLUMNS).for_each(|((_, cells), (_, cell))| cells.push(cell(&row)));
    }
    columns
}

type Column = (&'static str, fn(&Row<'_>) -> Cell);

const COLUMNS: [Column; 18] = [
    ("battle", |row| row.battle.into()),
    ("turn", |row| row.turn.map(|(turn, _)| u64::from(turn)).into()),
    ("moving", |row| row.turn.map(|(_, side)| row.scenario.side_name(side)).into()),
    ("phase", |row| row.phase.as_str().into()),
    ("event", |row| row.kind.as_str().into()),
    ("side", |row| row.side().map(|side| row.scenario.side_name(side)).into()),
    ("unit", |row| row.unit(&["unit"])),
    ("other", |row| row.unit(&["target", "mover", "charger", "source", "mark"])),
    ("commander", |row| row.index("commander").map(|it| &*row.scenario.commanders[it].name).into()),
    ("brigade", |row| row.brigade().map(|it| &*row.scenario.brigades[it].name).into()),
    ("rule", |row| row.index("rule").map(|it| &*row.scenario.rules.house_rules[it].name).into()),
    ("result", |row| {
        row.word(&["verdict", "formation", "response", "gait", "impulse", "morale", "ending", "to"])
    }),
    ("cause", |row| row.word(&["cause"])),
    ("hits", |row| row.whole("hits")),
    ("casualties", |row| row.whole("casualties")),
    ("x", |row| row.place(0)),
    ("y", |row| row.place(1)),
    ("details", |row| row.fields.to_string().as_str().into()),
];

/// An event, and when it came.
struct Row<'a> {
    scenario: &'a Scenario,
    battle: u64,
    /// The game turn and the side that has it, once the first has begun.
    turn: Option<(u16, SideId)>,
    phase: Value,
    kind: String,
    fields: Value,
}

impl Row<'_> {
    fn index(&self, key: &str) -> Option<usize> {
        self.fields[key].as_u64().or_else(|| self.fields["holder"][key].as_u64())?.try_into().ok()
    }

    fn unit(&self, keys: &[&str]) -> Cell {
        keys.iter().find_map(|key| self.index(key)).map(|it| &*self.scenario.units[it].name).into()
    }

    /// The one that is named, or else the unit's.
    fn brigade(&self) -> Option<usize> {
        self.index("brigade")
            .or_else(|| Some(self.scenario.units[self.index("unit")?].brigade.index()))
    }

    /// That of whoever it befell, or else the one that is named or that won.
    fn side(&self) -> Option<SideId> {
        let named = |key: &str| serde_json::from_value(self.fields[key].clone()).ok();
        (self.brigade().map(|it| self.scenario.brigades[it].side))
            .or_else(|| Some(self.scenario.commanders[self.index("commander")?].side))
            .or_else(|| named("side"))
            .or_else(|| named("winner"))
    }

    /// The first of these fields that is a word, with any figure after it, as in `steps 2`.
    fn word(&self, keys: &[&str]) -> Cell {
        let word = keys.iter().find_map(|&key| tagged(self.fields[key].clone()));
        word.map_or(Cell::Empty, |(word, figure)| match figure.as_i64() {
            Some(figure) => format!("{word} {figure}").as_str().into(),
            None => word.as_str().into(),
        })
    }

    fn whole(&self, key: &str) -> Cell {
        self.fields[key].as_i64().map_or(Cell::Empty, |it| Cell::Whole(it.into()))
    }

    /// Where a move ended, or a panic began.
    fn place(&self, axis: usize) -> Cell {
        let places = [&self.fields["to"]["at"], &self.fields["to"], &self.fields["at"]["at"]];
        places.iter().find_map(|it| it[axis].as_f64()).map_or(Cell::Empty, Cell::Figure)
    }
}

/// The name of an enum's variant and its fields, if `value` is one.
fn tagged(value: Value) -> Option<(String, Value)> {
    match value {
        Value::String(name) => Some((name, json!({}))),
        Value::Object(entries) if entries.len() == 1 => entries.into_iter().next(),
        _ => None,
    }
}
