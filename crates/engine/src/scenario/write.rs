//! From a [`Scenario`] back to text.

use std::fmt::Display;

use super::{Commander, Scenario, SideId, Unit};
use crate::geometry::Point;
use crate::input::writing::{list, string, strings};
use crate::input::{FORMAT, Measure};
use crate::rules::{Morale, Profile, Size, Traits, values_of};

impl Scenario {
    /// One file that needs no other: the scenario and its rules in full, in centimetres.
    ///
    /// It loads to a scenario that is exactly equal to this one.
    pub fn to_toml(&self) -> String {
        let mut file = File::default();
        file.key("format", FORMAT);
        file.word("name", &self.name);
        file.key_if(!self.briefing.is_empty(), "briefing", string(&self.briefing));
        file.key("table", point(self.table));
        file.key("turns", self.turns);
        file.words("tags", &self.tags);
        for (key, side) in [("first", self.first), ("holder", self.holder)] {
            if let Some(side) = side {
                file.word(key, &self.sides[side].name);
            }
        }
        for piece in &self.terrain {
            file.heading("terrain");
            if let Some(name) = &piece.name {
                file.word("name", name);
            }
            file.word("kind", piece.kind);
            file.key_if(piece.level > 0, "level", piece.level);
            file.key("outline", list(piece.outline.points().iter().copied().map(point)));
        }
        for objective in &self.objectives {
            file.heading("objective");
            file.word("name", &objective.name);
            file.key("at", point(objective.at));
        }
        SideId::BOTH.into_iter().for_each(|side| self.write_side(side, &mut file));
        file.0 + &self.rules.write(Some("rules"), Measure::Centimetres)
    }

    fn write_side(&self, id: SideId, file: &mut File) {
        let side = &self.sides[id];
        file.heading("side");
        file.word("name", &side.name);
        file.word("edge", side.edge);
        file.words("tags", &side.tags);
        if let Some(general) = side.general {
            file.key("general", commander(&self[general]));
        }
        for id in self.brigades_of(id) {
            let brigade = &self[id];
            file.heading("side.brigade");
            file.word("name", &brigade.name);
            file.key("commander", commander(&self[brigade.commander]));
            file.word("stance", brigade.stance);
            file.key_if(brigade.arrives > 1, "arrives", brigade.arrives);
            file.words("tags", &brigade.tags);
            self.units_in(id).for_each(|unit| self.write_unit(&self[unit], file));
        }
    }

    fn write_unit(&self, unit: &Unit, file: &mut File) {
        file.heading("side.brigade.unit");
        file.word("name", &unit.name);
        file.word("type", &unit.troop_type);
        file.key("at", point(unit.pose.at));
        file.key("facing", unit.bearing);
        file.word("formation", unit.formation);
        if unit.size != Size::Standard {
            file.word("size", unit.size);
        }
        file.key("men", unit.men);
        file.words("tags", &unit.tags);

        let of_type = &self.rules.types[&unit.troop_type];
        let (own, usual) = (values_of(&unit.profile), values_of(of_type));
        for key in Profile::KEYS.iter().filter(|key| key.name != "traits") {
            let value = key.write(&own[key.name], Measure::Centimetres);
            file.key_if(own[key.name] != usual[key.name], key.name, value);
        }
        let beyond =
            |a: Traits, b: Traits| a.iter().filter(|&it| !b.contains(it)).collect::<Vec<_>>();
        file.words("traits", &beyond(unit.profile.traits, of_type.traits));
        file.words("without", &beyond(of_type.traits, unit.profile.traits));

        if unit.morale != Morale::Steady {
            file.word("morale", unit.morale);
        }
        file.key_if(unit.casualties > 0, "casualties", unit.casualties);
        file.key_if(unit.disordered, "disordered", true);
        file.key_if(unit.cohesion_lost > 0, "cohesion_lost", unit.cohesion_lost);
    }
}

/// Rust prints the shortest figure that reads back as the same number.
fn point(at: Point) -> String {
    format!("[{}, {}]", at.x, at.y)
}

fn commander(Commander { name, staff, offence, at, .. }: &Commander) -> String {
    let (name, at) = (string(name), point(*at));
    format!("{{ name = {name}, staff = {staff}, offence = {offence}, at = {at} }}")
}

#[derive(Default)]
struct File(String);

impl File {
    fn heading(&mut self, list: &str) {
        self.0 += &format!("\n[[{list}]]\n");
    }

    fn key(&mut self, key: &str, value: impl Display) {
        self.0 += &format!("{key} = {value}\n");
    }

    fn key_if(&mut self, is_needed: bool, key: &str, value: impl Display) {
        if is_needed {
            self.key(key, value);
        }
    }

    fn word(&mut self, key: &str, word: impl Display) {
        self.key(key, string(&word.to_string()));
    }

    fn words(&mut self, key: &str, words: &[impl Display]) {
        self.key_if(!words.is_empty(), key, strings(words));
    }
}
