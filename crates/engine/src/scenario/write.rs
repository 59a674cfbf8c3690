//! From a [`Scenario`] back to text.

use toml_edit::Table;

use super::keys::{
    BrigadeKeys, CommanderKeys, ObjectiveKeys, ScenarioKeys, SideKeys, TerrainKeys, UnitKeys,
};
use super::{BrigadeId, Colour, Commander, Objective, Scenario, SideId, Terrain, Unit};
use crate::input::writing::{self, Line, table};
use crate::input::{FORMAT, Header};
use crate::rules::{Profile, Rules, Traits};

impl Scenario {
    /// One file that needs no other: the scenario and its rules in full, in centimetres.
    ///
    /// It loads to a scenario that is exactly equal to this one.
    pub fn to_toml(&self) -> String {
        let name_of = |side| &self.sides[side].name;
        writing::text(table([
            Header::format.with(FORMAT),
            ScenarioKeys::name.with(&self.name),
            ScenarioKeys::briefing.unless_default(&self.briefing),
            ScenarioKeys::table.with(self.table),
            ScenarioKeys::turns.with(self.turns),
            ScenarioKeys::tags.unless_default(&self.tags),
            ScenarioKeys::first.with(self.first.map(name_of)),
            ScenarioKeys::holder.with(self.holder.map(name_of)),
            ScenarioKeys::terrain.tables(self.terrain.iter().map(|it| terrain(it, &self.rules))),
            ScenarioKeys::objective.tables(self.objectives.iter().map(objective)),
            ScenarioKeys::side.tables(SideId::BOTH.map(|side| self.side_table(side))),
            ScenarioKeys::rules.heading(self.rules.to_table()),
        ]))
    }

    fn side_table(&self, id: SideId) -> Table {
        let side = &self.sides[id];
        table([
            SideKeys::name.with(&side.name),
            SideKeys::edge.with(side.edge),
            SideKeys::colour.with((self.colours() != Colour::USUAL).then_some(side.colour)),
            SideKeys::briefing.unless_default(&side.briefing),
            SideKeys::break_point.with(side.break_point),
            SideKeys::tags.unless_default(&side.tags),
            side.general.and_then(|general| SideKeys::general.inline(commander(&self[general]))),
            SideKeys::brigade.tables(self.brigades_of(id).map(|id| self.brigade_table(id))),
        ])
    }

    fn brigade_table(&self, id: BrigadeId) -> Table {
        let brigade = &self[id];
        table([
            BrigadeKeys::name.with(&brigade.name),
            BrigadeKeys::commander.inline(commander(&self[brigade.commander])),
            BrigadeKeys::stance.with(brigade.stance),
            BrigadeKeys::later.with(&brigade.later),
            BrigadeKeys::arrives.with(Some(brigade.arrives).filter(|&turn| turn > 1)),
            BrigadeKeys::arrival_roll.unless_default(&brigade.arrival_roll),
            BrigadeKeys::tags.unless_default(&brigade.tags),
            BrigadeKeys::unit.tables(self.units_in(id).map(|unit| self.unit_table(&self[unit]))),
        ])
    }

    fn unit_table(&self, unit: &Unit) -> Table {
        let placing = [
            UnitKeys::name.with(&unit.name),
            UnitKeys::r#type.with(&unit.troop_type),
            UnitKeys::at.with(unit.pose.at),
            UnitKeys::facing.with(unit.bearing),
            UnitKeys::formation.with(unit.formation),
            UnitKeys::size.unless_default(&unit.size),
            UnitKeys::men.with(unit.men),
            UnitKeys::tags.unless_default(&unit.tags),
        ];
        let profile = UnitKeys::of_profile(&unit.profile, &self.rules.types[&unit.troop_type]);
        table(placing.into_iter().chain(profile).chain([
            UnitKeys::morale.unless_default(&unit.morale),
            UnitKeys::casualties.unless_default(&unit.casualties),
            UnitKeys::disordered.unless_default(&unit.disordered),
            UnitKeys::cohesion_lost.unless_default(&unit.cohesion_lost),
        ]))
    }
}

impl UnitKeys {
    /// The keys that give a unit its `profile`, in so far as that is not its type's.
    pub fn of_profile(profile: &Profile, of_type: &Profile) -> Vec<Line> {
        let beyond = |these: Traits, those: Traits| {
            Traits::from_iter(these.iter().filter(|&it| !those.contains(it)))
        };
        let mut lines = profile.figures_unlike(of_type);
        lines.push(Self::traits.unless_default(&beyond(profile.traits, of_type.traits)));
        lines.push(Self::without.unless_default(&beyond(of_type.traits, profile.traits)));
        lines
    }
}

fn terrain(piece: &Terrain, rules: &Rules) -> Table {
    table([
        TerrainKeys::name.with(&piece.name),
        TerrainKeys::kind.with(rules.terrain.name(piece.ground)),
        TerrainKeys::level.unless_default(&piece.level),
        TerrainKeys::outline.with(piece.outline.points()),
    ])
}

fn objective(Objective { name, at, worth }: &Objective) -> Table {
    let worth = ObjectiveKeys::worth.with(Some(worth).filter(|&&worth| worth > 1));
    table([ObjectiveKeys::name.with(name), ObjectiveKeys::at.with(at), worth])
}

fn commander(Commander { name, staff, offence, tags, at, .. }: &Commander) -> Table {
    table([
        CommanderKeys::name.with(name),
        CommanderKeys::staff.with(staff),
        CommanderKeys::offence.with(offence),
        CommanderKeys::tags.unless_default(tags),
        CommanderKeys::at.with(at),
    ])
}
