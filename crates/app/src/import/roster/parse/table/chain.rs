//! The chain of command as a table is read from the top down, and what a blank in it means.

use std::collections::{BTreeMap, BTreeSet};

use super::super::account::Notes;
use super::super::cell;
use super::super::entry::{ListingEntry, ListingValue, Role};
use super::super::heading::Column;
use super::super::terms::Rank;

/// The side, commands and commander last named, which go for the rows beneath.
pub struct Chain<'a> {
    /// The side of rows that name none.
    sheet: Option<&'a str>,
    links: BTreeMap<Column, Link>,
    /// The levels that the author writes again on each row, and does not leave blank.
    repeated: BTreeSet<Column>,
    /// How many commands have been opened by rows of their own.
    groups: usize,
    /// Whether anyone has been listed since a command was last named.
    is_manned: bool,
}

#[derive(Default)]
struct Link {
    name: String,
    group: usize,
    /// Whether it is in a merged cell, which shows how far it reaches.
    is_merged: bool,
}

impl<'a> Chain<'a> {
    /// From the highest to the lowest.
    pub const LEVELS: [Column; 5] =
        [Column::Side, Column::Corps, Column::Division, Column::Brigade, Column::Commander];

    pub fn new(sheet: Option<&'a str>) -> Self {
        Self {
            sheet,
            links: BTreeMap::new(),
            repeated: BTreeSet::new(),
            groups: 0,
            is_manned: false,
        }
    }

    /// Begins a new command, even if an earlier one has the same name.
    pub fn open(&mut self, level: Column, name: &str) {
        self.groups += 1;
        let name = ListingValue::new(level, "", name).text;
        self.begin(level, Link { name, group: self.groups, ..Link::default() });
    }

    pub fn has_side(&self) -> bool {
        self.sheet.is_some() || self.links.contains_key(&Column::Side)
    }

    /// Whether the command at `level` was opened by a row of its own.
    pub fn is_headed(&self, level: Column) -> bool {
        self.links.get(&level).is_some_and(|link| link.group != 0)
    }

    /// Whether `name` is that of one of its links.
    pub fn holds(&self, name: &str) -> bool {
        self.links.values().any(|link| is_same(&link.name, name))
    }

    /// Whether `entry` names another side, command or commander than the rows above.
    pub fn is_changed_by(&self, entry: &ListingEntry) -> bool {
        let is_new = |field: &ListingValue| {
            self.links.get(&field.column).is_none_or(|link| !is_same(&link.name, &field.text))
        };
        Self::LEVELS.iter().filter_map(|&level| entry.get(level)).any(is_new)
    }

    /// Takes in what `entry` names, and gives it what it leaves blank.
    pub fn place(&mut self, entry: &mut ListingEntry, assumed: &mut Notes) {
        let has_brigade = entry.get(Column::Brigade).is_some();
        let is_at_head = !self.is_manned && self.links.keys().last() == Some(&Column::Brigade);
        if entry.role == Role::Leader(Rank::General) && is_at_head && !self.is_changed_by(entry) {
            assumed.add_at(&entry.place, "a general at the head of a brigade commands it");
            entry.role = Role::Leader(Rank::Brigadier);
        }
        if entry.role == Role::Leader(Rank::Brigadier)
            && let Some(name) = entry.text(Column::Name)
        {
            entry.fields.retain(|field| field.column != Column::Commander);
            entry.add(Column::Commander, "name", &name);
        }
        let is_general = matches!(entry.role, Role::Leader(Rank::General | Rank::Chief));
        let mut is_written_out = false;
        for level in Self::LEVELS {
            match entry.written(level) {
                _ if is_general && level == Column::Commander => {}
                Some(field) if cell::is_nothing(&field.text) => self.end(level),
                Some(field) => is_written_out |= self.name(field) && level.is_command(),
                None if is_general && !has_brigade && level != Column::Side => {}
                None => self.carry(level, is_written_out, entry, assumed),
            }
        }
        let lowest = self.links.iter().rfind(|(level, _)| level.is_command());
        entry.group = lowest.map_or(0, |(_, link)| link.group);
        self.is_manned |= entry.role != Role::Heading;
    }

    /// Takes in the name in `field`, and tells whether it is the one above.
    fn name(&mut self, field: &ListingValue) -> bool {
        let ListingValue { column, ref text, is_merged, .. } = *field;
        if let Some(link) = self.links.get_mut(&column).filter(|link| is_same(&link.name, text)) {
            link.is_merged = is_merged;
            self.repeated.extend((self.is_manned && !is_merged).then_some(column));
            return true;
        }
        self.begin(column, Link { name: text.clone(), is_merged, ..Link::default() });
        false
    }

    /// Fills a blank from above. A row that `is_written_out` repeats a higher command.
    fn carry(
        &mut self,
        level: Column,
        is_written_out: bool,
        entry: &mut ListingEntry,
        notes: &mut Notes,
    ) {
        let what = &level.noun().to_lowercase();
        match self.links.get(&level) {
            Some(link)
                if level.is_command()
                    && link.group == 0
                    && (link.is_merged || is_written_out && self.repeated.contains(&level)) =>
            {
                let remark = format!("a blank {what} is none, where each row above shows its own");
                notes.add_at(&entry.place, remark);
                self.end(level);
            }
            Some(link) => {
                if link.group == 0 {
                    notes.add_at(&entry.place, format!("a blank {what} is the one above"));
                }
                entry.add(level, what, &link.name);
            }
            None => {
                if let (Column::Side, Some(sheet)) = (level, self.sheet) {
                    notes.add("each sheet is a side");
                    entry.add(level, "sheet", sheet);
                }
            }
        }
    }

    fn begin(&mut self, level: Column, link: Link) {
        self.links.split_off(&level);
        self.links.insert(level, link);
        self.is_manned = false;
    }

    /// Ends what is at `level`, with all that is under it.
    fn end(&mut self, level: Column) {
        if self.links.contains_key(&level) {
            self.links.split_off(&level);
        }
    }
}

fn is_same(one: &str, other: &str) -> bool {
    cell::spelling(one) == cell::spelling(other)
}
