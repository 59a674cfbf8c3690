//! Reading a scenario's sides, brigades and commanders.

use super::keys::{BRIGADE, BrigadeKeys, COMMANDER, CommanderKeys, SIDE, ScenarioKeys, SideKeys};
use super::placement::Place;
use super::read::{Names, Setting};
use super::unit::{self, Posting};
use super::{
    Brigade, BrigadeId, Colour, Commander, CommanderId, NewStance, PerSide, Side, SideId, Unit,
};
use crate::geometry::Point;
use crate::input::{Entry, PartReader, fold, writing};

/// The staff rating of a commander who is given none.
const USUAL_STAFF: i32 = 7;

/// The two armies. They hang together only if no error was logged in reading them.
#[derive(Default)]
pub(super) struct Armies<'a> {
    pub sides: Option<PerSide<Side>>,
    pub side_names: Option<[&'a str; 2]>,
    pub brigades: Vec<Brigade>,
    pub commanders: Vec<Commander>,
    pub units: Vec<Unit>,
    /// Where each unit stands, including those with some other fault.
    pub places: Vec<Place<'a>>,
    unit_names: Names<'a>,
}

impl<'a> Armies<'a> {
    pub fn read(file: PartReader<'a>, setting: Setting<'_>) -> Self {
        let mut armies = Self::default();
        let entries: Vec<_> = file.entry.list(ScenarioKeys::side).collect();
        if entries.len() != 2 {
            entries.get(2).or(entries.first()).unwrap_or(&file.entry).error(
                format!("a scenario has exactly two sides, and this has {}", entries.len()),
                "begin each of the two with the heading `[[side]]`",
            );
        }
        let colours = colours(file.entry);
        let [a, b] = SideId::BOTH
            .map(|id| armies.read_side(*entries.get(id as usize)?, id, colours[id], setting));
        let name = |index: usize| Some(entries.get(index)?.get(SideKeys::name)?.as_text()?.trim());
        armies.side_names = name(0).zip(name(1)).map(<[_; 2]>::from);
        if let (Some(a), Some(b)) = (a, b) {
            let at = |key| entries[1].get(key).unwrap_or(entries[1]);
            if fold(&a.name) == fold(&b.name) {
                at(SideKeys::name)
                    .error(format!("both sides are called `{}`", a.name), "rename one");
            }
            if a.colour == b.colour {
                at(SideKeys::colour).error(format!("both sides are {}", a.colour), "change one");
            }
            if a.edge == b.edge {
                let message = format!("both sides have the {} edge", a.edge);
                at(SideKeys::edge).warn(message, "a side's `edge` is the one that it flees to");
            }
            armies.sides = Some(PerSide([a, b]));
        }
        armies
    }

    fn read_side(
        &mut self,
        entry: Entry<'a>,
        id: SideId,
        colour: Colour,
        setting: Setting<'_>,
    ) -> Option<Side> {
        let table = SIDE.open(entry)?;
        let name: Option<String> = table.read(SideKeys::name);
        let edge = table.read(SideKeys::edge);
        let briefing = table.or_default(SideKeys::briefing);
        let break_point = table.read(SideKeys::break_point);
        let tags = table.or_default(SideKeys::tags);

        let first_unit = self.units.len();
        let mut names = Names::default();
        for brigade in table.tables(SideKeys::brigade) {
            let brigade_id = BrigadeId(self.brigades.len() as u16);
            let posting = Posting { side: id, brigade: brigade_id, edge, is_late: false };
            let brigade = self.read_brigade(brigade, posting, &mut names, setting);
            self.brigades.extend(brigade);
        }
        let general = table.get(SideKeys::general).map(|entry| {
            let name = name.clone().unwrap_or_default();
            self.add_commander(Some(entry), self.usual_commander(name, id, first_unit), setting)
        });
        let units = first_unit as u16..self.units.len() as u16;
        Some(Side {
            name: name?,
            briefing: briefing?,
            colour,
            break_point,
            edge: edge?,
            general,
            tags: tags?,
            units,
        })
    }

    fn read_brigade(
        &mut self,
        entry: Entry<'a>,
        posting: Posting,
        names: &mut Names<'a>,
        setting: Setting<'_>,
    ) -> Option<Brigade> {
        let table = BRIGADE.open(entry)?;
        let name = table.get(BrigadeKeys::name);
        let name = name.and_then(|entry| names.read("a brigade of this side", entry));
        let stance = table.or_default(BrigadeKeys::stance);
        let tags = table.or_default(BrigadeKeys::tags);
        let arrives = table.get(BrigadeKeys::arrives).map_or(Some(1), |entry| {
            let arrives = entry.read(BrigadeKeys::arrives)?;
            if let Some(turns) = setting.turns.filter(|&turns| turns < arrives) {
                entry.warn("this brigade will never arrive", format!("the last turn is {turns}"));
            }
            Some(arrives)
        });

        let later = table.get(BrigadeKeys::later).and_then(|entry| {
            let later: NewStance = entry.read(BrigadeKeys::later)?;
            if let Some(turns) = setting.turns.filter(|&turns| turns < later.turn) {
                entry.warn("this stance will never be taken", format!("the last turn is {turns}"));
            }
            Some(later)
        });
        let arrival_roll = table.or_default(BrigadeKeys::arrival_roll);

        let first_unit = self.units.len();
        let posting = Posting { is_late: is_late(entry), ..posting };
        for entry in table.tables(BrigadeKeys::unit) {
            let unit = unit::read(entry, posting, setting, &mut self.unit_names, &mut self.places);
            self.units.extend(unit);
        }
        let usual = Commander {
            brigade: Some(posting.brigade),
            ..self.usual_commander(name.unwrap_or_default().to_owned(), posting.side, first_unit)
        };
        let commander = self.add_commander(table.get(BrigadeKeys::commander), usual, setting);
        Some(Brigade {
            name: name?.to_owned(),
            side: posting.side,
            commander,
            stance: stance?,
            later,
            arrives: arrives?,
            arrival_roll: arrival_roll?,
            tags: tags?,
            units: first_unit as u16..self.units.len() as u16,
        })
    }

    /// A commander of no distinction, in the middle of the units from `first_unit` on.
    fn usual_commander(&self, name: String, side: SideId, first_unit: usize) -> Commander {
        let units = &self.units[first_unit..];
        let at = units.iter().map(|unit| unit.pose.at).sum::<Point>() / units.len().max(1) as f64;
        Commander {
            name,
            side,
            brigade: None,
            staff: USUAL_STAFF,
            offence: 0,
            tags: Vec::new(),
            at,
        }
    }

    /// Adds the `usual` commander, changed by whatever `entry` says of him.
    fn add_commander(
        &mut self,
        entry: Option<Entry<'_>>,
        usual: Commander,
        setting: Setting<'_>,
    ) -> CommanderId {
        let table = entry.and_then(|entry| match entry.as_text() {
            Some(name) => {
                let example = [CommanderKeys::name.with(name), CommanderKeys::staff.with(8)];
                let example = writing::table(example).into_inline_table();
                entry.mismatch("a name and ratings, in braces", example)
            }
            None => COMMANDER.open(entry),
        });
        let at = table.and_then(|it| setting.read_place(it.get(CommanderKeys::at)?));
        self.commanders.push(Commander {
            name: table.and_then(|it| it.read(CommanderKeys::name)).unwrap_or(usual.name),
            staff: table.and_then(|it| it.read(CommanderKeys::staff)).unwrap_or(usual.staff),
            offence: table.and_then(|it| it.read(CommanderKeys::offence)).unwrap_or(usual.offence),
            tags: table.and_then(|it| it.read(CommanderKeys::tags)).unwrap_or_default(),
            at: at.unwrap_or(usual.at),
            ..usual
        });
        CommanderId(self.commanders.len() as u16 - 1)
    }
}

/// The colours of the sides of `file`.
pub(super) fn colours(file: Entry<'_>) -> PerSide<Colour> {
    Colour::of_sides(PerSide::from_fn(|side| {
        let side = file.list(ScenarioKeys::side).nth(side as usize)?;
        side.get(SideKeys::colour)?.read(SideKeys::colour)
    }))
}

/// Whether a `brigade` starts off the table, or may be meant to if its keys are bad.
pub(super) fn is_late(brigade: Entry<'_>) -> bool {
    let first = |key| brigade.list(key).next();
    let mut given = [BrigadeKeys::arrives, BrigadeKeys::arrival_roll].into_iter().filter_map(first);
    given.any(|it| it.as_number() != Some(1.0))
}
