//! A scenario's armies, as cards.

use serde::Serialize;
use serde_json::Value;

use super::figure;
use engine::input::counted;
use engine::rules::house::Word;
use engine::rules::{Morale, Size};
use engine::scenario::{BrigadeId, CommanderId, Scenario, SideId, UnitId};

#[derive(Serialize)]
pub(super) struct Roster<'a> {
    name: &'a str,
    length: String,
    holder: Option<&'a str>,
    /// Each with its worth, unless that is 1 for all.
    objectives: Vec<(&'a str, u16)>,
    armies: [Army<'a>; 2],
}

#[derive(Serialize)]
struct Army<'a> {
    name: &'a str,
    /// If it has one of its own.
    break_point: Option<i32>,
    general: Option<Leader<'a>>,
    brigades: Vec<Brigade<'a>>,
}

#[derive(Serialize)]
struct Brigade<'a> {
    name: &'a str,
    commander: Leader<'a>,
    /// When it comes, if it starts off the table.
    arrival: Option<String>,
    cards: Vec<Card<'a>>,
}

#[derive(Serialize)]
struct Leader<'a> {
    name: &'a str,
    staff: i32,
    offence: i32,
    tags: &'a [String],
}

#[derive(Serialize)]
struct Card<'a> {
    name: &'a str,
    /// Its troop type, and its size if that is unusual.
    kind: String,
    men: u32,
    figures: Value,
    /// Its own, its brigade's and its side's.
    tags: Vec<&'a String>,
    /// Those that house rules could give it.
    markers: Vec<&'a Word>,
    morale: Morale,
    casualties: i32,
    disordered: bool,
    cohesion_lost: i32,
}

impl<'a> Roster<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let army = |side| Army {
            name: scenario.side_name(side),
            break_point: scenario.sides[side].break_point,
            general: scenario.sides[side].general.map(|id| leader(scenario, id)),
            brigades: scenario.brigades_of(side).map(|id| brigade(scenario, id)).collect(),
        };
        let weighted = scenario.objectives.iter().filter(|_| scenario.has_weighted_objectives());
        Self {
            name: &scenario.name,
            length: counted(scenario.turns, "game turn"),
            holder: scenario.holder.map(|side| scenario.side_name(side)),
            objectives: weighted.map(|it| (it.name.as_str(), it.worth)).collect(),
            armies: SideId::BOTH.map(army),
        }
    }
}

fn brigade(scenario: &Scenario, id: BrigadeId) -> Brigade<'_> {
    let brigade = &scenario[id];
    Brigade {
        name: &brigade.name,
        commander: leader(scenario, brigade.commander),
        arrival: brigade.is_late().then(|| brigade.arrival()),
        cards: scenario.units_in(id).map(|id| card(scenario, id)).collect(),
    }
}

fn leader(scenario: &Scenario, id: CommanderId) -> Leader<'_> {
    let commander = &scenario[id];
    Leader {
        name: &commander.name,
        staff: commander.staff,
        offence: commander.offence,
        tags: &commander.tags,
    }
}

fn card(scenario: &Scenario, id: UnitId) -> Card<'_> {
    let unit = &scenario[id];
    let lists = [&unit.tags, &scenario[unit.brigade].tags, &scenario.sides[unit.side].tags];
    let mut tags: Vec<_> = lists.into_iter().flatten().collect();
    tags.sort();
    tags.dedup();
    Card {
        name: &unit.name,
        kind: match unit.size {
            Size::Standard => unit.troop_type.clone(),
            size => format!("{size} {}", unit.troop_type),
        },
        men: unit.men,
        figures: figure::profile(&unit.profile, scenario.rules.display_measure),
        tags,
        markers: scenario.markers_for(id),
        morale: unit.morale,
        casualties: unit.casualties,
        disordered: unit.disordered,
        cohesion_lost: unit.cohesion_lost,
    }
}
