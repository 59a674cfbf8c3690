//! What never changes in a game, as the page is given it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Departures;
use super::guide::guide;
use engine::scenario::{Brigade, Commander, Objective, Scenario, Side, Terrain, Unit};

/// The table, the armies and the rules.
pub fn field(scenario: &Scenario) -> Value {
    let (measure, panic) = (scenario.rules.display_measure, &scenario.rules.breaking_point);
    let terrain = |it: &Terrain| json!({ "kind": it.kind, "name": it.name, "level": it.level, "outline": it.outline.points() });
    let objective = |it: &Objective| json!({ "name": it.name, "at": it.at });
    let side = |it: &Side| json!({ "name": it.name, "edge": it.edge });
    let brigade =
        |it: &Brigade| json!({ "name": it.name, "side": it.side as u8, "commander": it.commander });
    let commander = |it: &Commander| json!({ "name": it.name, "side": it.side as u8, "brigade": it.brigade, "staff": it.staff });
    json!({
        "name": scenario.name,
        "briefing": scenario.briefing,
        "table": scenario.table,
        "turns": scenario.turns,
        "measure": { "name": measure, "cm": measure.centimetres() },
        "breaking_radius": panic.enabled.then_some(panic.radius),
        "guide": guide(scenario),
        "departures": Departures::of(&scenario.rules),
        "terrain": scenario.terrain.iter().map(terrain).collect::<Value>(),
        "objectives": scenario.objectives.iter().map(objective).collect::<Value>(),
        "sides": scenario.sides.0.iter().map(side).collect::<Value>(),
        "brigades": scenario.brigades.iter().map(brigade).collect::<Value>(),
        "commanders": scenario.commanders.iter().map(commander).collect::<Value>(),
        "units": scenario.units.iter().map(|it| unit(scenario, it)).collect::<Value>(),
    })
}

fn unit(scenario: &Scenario, unit: &Unit) -> Value {
    let profile = &unit.profile;
    let fire = match profile.fire {
        [0, 0, 0] => String::new(),
        [near, middle, far] if near == middle && middle == far => near.to_string(),
        [near, middle, far] => format!("{near}-{middle}-{far}"),
    };
    let tags = [&unit.tags, &scenario[unit.brigade].tags, &scenario.sides[unit.side].tags];
    let formations = profile.arm.formations().iter().filter(|&&it| profile.can_form(it));
    json!({
        "name": unit.name,
        "side": unit.side as u8,
        "brigade": unit.brigade,
        "type": unit.troop_type,
        "arm": profile.arm,
        "men": unit.men,
        "melee": profile.melee,
        "fire": fire,
        "range": profile.range,
        "save": profile.save,
        "stamina": profile.stamina,
        "reactivity": profile.reactivity,
        "discipline": profile.discipline,
        "cohesion": profile.cohesion,
        "traits": profile.traits.iter().collect::<Vec<_>>(),
        "tags": tags.into_iter().flatten().collect::<BTreeSet<_>>(),
        "formations": formations.collect::<Vec<_>>(),
    })
}
