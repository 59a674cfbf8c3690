//! What a file means, for a program to read.

use serde_json::{Map, Value, json};

use crate::cli::replay;
use crate::disk::Contents;
use engine::input::{Loaded, values_of};
use engine::record::Record;
use engine::rules::Rules;
use engine::scenario::{Commander, Scenario, SideId, Unit};

pub(super) fn describe(loaded: &Loaded<Contents>) -> Value {
    let (mut object, rules) = match &loaded.value {
        Contents::Scenario(it) => (scenario(it), &it.rules),
        Contents::Rules(rules) => (json!({ "kind": "rules" }), &**rules),
        Contents::Record(it) => (record(it), &it.scenario().rules),
    };
    object["changes"] = changes(rules).into();
    object["house_rules"] = house_rules(rules);
    object["warnings"] = loaded.warnings.warnings().iter().map(ToString::to_string).collect();
    object
}

pub(super) fn changes(rules: &Rules) -> Map<String, Value> {
    rules.changes().into_iter().map(|change| (change.name(), change.value)).collect()
}

fn house_rules(rules: &Rules) -> Value {
    let described = rules.house_rules.iter().map(
        |rule| json!({ "name": rule.name, "description": rule.describe(rules.display_measure) }),
    );
    described.collect()
}

/// Its scenario, with what is known of the battle under `record`.
fn record(record: &Record) -> Value {
    let mut object = scenario(record.scenario());
    object["kind"] = "record".into();
    object["record"] = replay::describe(record);
    object
}

fn scenario(scenario: &Scenario) -> Value {
    let side_name = |side: Option<SideId>| side.map(|side| &scenario.sides[side].name);
    let terrain = scenario.terrain.iter().map(|it| {
        let kind = scenario.rules.terrain.name(it.ground);
        json!({ "name": it.name, "kind": kind, "level": it.level, "outline": it.outline.points() })
    });
    let objectives = scenario
        .objectives
        .iter()
        .map(|it| json!({ "name": it.name, "at": it.at, "worth": it.worth }));
    json!({
        "kind": "scenario",
        "name": scenario.name,
        "briefing": scenario.briefing,
        "table": scenario.table,
        "turns": scenario.turns,
        "tags": scenario.tags,
        "first": side_name(scenario.first),
        "holder": side_name(scenario.holder),
        "terrain": terrain.collect::<Value>(),
        "objectives": objectives.collect::<Value>(),
        "sides": SideId::BOTH.map(|id| side(scenario, id)),
        "units": scenario.units.iter().map(|each| unit(scenario, each)).collect::<Value>(),
    })
}

fn side(scenario: &Scenario, id: SideId) -> Value {
    let side = &scenario.sides[id];
    let brigades = scenario.brigades_of(id).map(|id| &scenario[id]).map(|brigade| {
        json!({
            "name": brigade.name,
            "commander": commander(&scenario[brigade.commander]),
            "stance": brigade.stance,
            "later": brigade.later,
            "arrives": brigade.arrives,
            "arrival_roll": brigade.arrival_roll,
            "tags": brigade.tags,
        })
    });
    json!({
        "name": side.name,
        "edge": side.edge,
        "colour": side.colour,
        "briefing": side.briefing,
        "break_point": scenario.break_point(id),
        "general": side.general.map(|general| commander(&scenario[general])),
        "tags": side.tags,
        "brigades": brigades.collect::<Value>(),
    })
}

fn commander(Commander { name, staff, offence, at, tags, .. }: &Commander) -> Value {
    json!({ "name": name, "staff": staff, "offence": offence, "at": at, "tags": tags })
}

fn unit(scenario: &Scenario, unit: &Unit) -> Value {
    let mut object = json!({
        "name": unit.name,
        "side": scenario.sides[unit.side].name,
        "brigade": scenario[unit.brigade].name,
        "type": unit.troop_type,
        "at": unit.pose.at,
        "facing": unit.bearing,
        "formation": unit.formation,
        "size": unit.size,
        "men": unit.men,
        "tags": unit.tags,
        "morale": unit.morale,
        "casualties": unit.casualties,
        "disordered": unit.disordered,
        "cohesion_lost": unit.cohesion_lost,
    });
    values_of(&unit.profile).into_iter().for_each(|(key, value)| object[key] = value);
    object
}
