//! What a file means, for a person to read.

use std::collections::{BTreeMap, BTreeSet};

use crate::cli::{Out, Result, troops};
use app::report::narrative;
use engine::input::counted;
use engine::record::Record;
use engine::rules::{Change, Morale, Rules, Size};
use engine::scenario::{Commander, Scenario, SideId, Unit};

pub(super) fn print_scenario(scenario: &Scenario, out: &mut Out) -> Result {
    let Scenario { name, table, rules, sides, .. } = scenario;
    let (width, depth) = (rules.display_measure.figure(table.x), rules.show_length(table.y));
    let turns = counted(scenario.turns, "turn");
    writeln!(out, "{name}: a scenario of {turns} on a table {width} by {depth}.")?;
    let side_name = |side: Option<SideId>| side.map(|side| sides[side].name.clone());
    let objectives =
        scenario.objectives.iter().map(|it| match scenario.has_weighted_objectives() {
            true => format!("{} (worth {})", it.name, it.worth),
            false => it.name.clone(),
        });
    let facts = [
        ("First to move", side_name(scenario.first).unwrap_or_else(|| "a die decides".to_owned())),
        ("Holder", side_name(scenario.holder).unwrap_or_default()),
        ("Terrain", terrain(scenario)),
        ("Objectives", Vec::from_iter(objectives).join(", ")),
        ("Tags", scenario.tags.join(", ")),
    ];
    let given = facts.into_iter().filter(|(_, fact)| !fact.is_empty());
    out.table(&[], given.map(|(heading, fact)| [heading.to_owned(), fact]))?;
    for side in SideId::BOTH {
        print_side(scenario, side, out)?;
    }
    writeln!(out)?;
    print_rules(rules, out)
}

pub(super) fn print_record(record: &Record, out: &mut Out) -> Result {
    let (scenario, provenance) = (record.scenario(), record.provenance());
    writeln!(out, "{}: the record of a battle.", scenario.name)?;
    let played = |side| format!("{} by {}", scenario.sides[side].name, provenance.generals[side]);
    let facts = [
        ["Played", &SideId::BOTH.map(played).join(", ")],
        ["Dice", &narrative::origin(record)],
        ["Length", &counted(record.lines().len() + 1, "line")],
        ["Written by", &format!("sabretache {}", provenance.version)],
    ];
    out.table(&[], facts)?;
    writeln!(out, "{}", narrative::result(record))?;
    print_rules(&scenario.rules, out)
}

/// Prints how `rules` differ from the standard ones, and what each house rule does.
pub(super) fn print_rules(rules: &Rules, out: &mut Out) -> Result {
    print_changes(rules, out)?;
    for (heading, list) in [("House rules", &rules.house_rules), ("Measures", &rules.measures)] {
        if !list.is_empty() {
            writeln!(out, "\n{heading}:")?;
        }
        for rule in list {
            writeln!(out, "  {}: {}", rule.name, rule.describe(rules.display_measure))?;
        }
    }
    Ok(())
}

fn print_changes(rules: &Rules, out: &mut Out) -> Result {
    let (types, keys): (Vec<_>, Vec<_>) =
        rules.changes().into_iter().partition(|change| change.troop_type().is_some());
    if types.is_empty() && keys.is_empty() {
        let ending = if rules.house_rules.is_empty() { "unchanged" } else { "with additions" };
        return writeln!(out, "The rules are the standard ones, {ending}.");
    }
    if !keys.is_empty() {
        let measure = rules.display_measure;
        writeln!(out, "Rules that differ from the standard ones:")?;
        let row = |change: &Change| {
            let [now, was] = change.key.show_apart([&change.value, &change.standard], measure);
            [change.name(), now, was]
        };
        out.table(&["key", "here", "standard"], keys.iter().map(row))?;
    }
    if !types.is_empty() {
        let names: BTreeSet<_> = types.iter().filter_map(Change::troop_type).collect();
        let gap = if keys.is_empty() { "" } else { "\n" };
        writeln!(out, "{gap}Troop types that are new or changed:")?;
        let changed = rules.types.iter().filter(|(name, _)| names.contains(name.as_str()));
        troops::print_types(changed, rules, out)?;
    }
    Ok(())
}

fn terrain(scenario: &Scenario) -> String {
    let mut counts = BTreeMap::new();
    scenario.terrain.iter().for_each(|piece| *counts.entry(piece.ground).or_insert(0) += 1);
    let name = |ground| scenario.rules.terrain.name(ground);
    counts
        .iter()
        .map(|(&it, count)| format!("{} ({count})", name(it)))
        .collect::<Vec<_>>()
        .join(", ")
}

fn print_side(scenario: &Scenario, id: SideId, out: &mut Out) -> Result {
    let side = &scenario.sides[id];
    let men: u32 = scenario.units_of(id).map(|unit| scenario[unit].men).sum();
    let units = counted(side.units.len(), "unit");
    write!(out, "\n{}: {units}, {men} men, from the {} edge", side.name, side.edge)?;
    if let Some(general) = side.general {
        write!(out, ", under {}", commander(&scenario[general]))?;
    }
    if let Some(percent) = side.break_point {
        write!(out, ", breaking at {percent}%")?;
    }
    writeln!(out, ".")?;

    let brigades = scenario.brigades_of(id).map(|id| &scenario[id]).map(|brigade| {
        let leader = commander(&scenario[brigade.commander]);
        let later = brigade.later.iter().map(|it| format!(", {} from turn {}", it.stance, it.turn));
        let stance = format!("{}{}", brigade.stance, String::from_iter(later));
        let arrives = match brigade.roll_to_arrive(brigade.arrives) {
            Some(_) => brigade.arrival(),
            None => brigade.arrives.to_string(),
        };
        [brigade.name.clone(), leader, stance, arrives]
    });
    out.table(&["brigade", "commander", "stance", "arrives"], brigades)?;
    writeln!(out)?;
    let units = scenario.units_of(id).map(|id| &scenario[id]).map(|unit| {
        let cells = [unit.name.clone(), unit.troop_type.clone(), state(unit)];
        cells.into_iter().chain(troops::figures(&unit.profile, &scenario.rules))
    });
    out.table(&[&["unit", "type", "starts"], &troops::HEADINGS[..]].concat(), units)
}

fn commander(Commander { name, staff, offence, tags, .. }: &Commander) -> String {
    let tags: String = tags.iter().map(|tag| format!(", {tag}")).collect();
    format!("{name} (staff {staff}, offence {offence}{tags})")
}

/// Its formation, and whatever else is not as usual.
fn state(unit: &Unit) -> String {
    let parts = [
        Some(unit.formation.to_string()),
        (unit.size != Size::Standard).then(|| unit.size.to_string()),
        (unit.morale != Morale::Steady).then(|| unit.morale.to_string()),
        unit.disordered.then(|| "disordered".to_owned()),
        (unit.casualties > 0).then(|| format!("casualties {}", unit.casualties)),
        (unit.cohesion_lost > 0).then(|| format!("cohesion lost {}", unit.cohesion_lost)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
