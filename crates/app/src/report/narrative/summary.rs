//! What comes before the first turn and after the last.

use super::prose;
use crate::report::figures::thousands;
use engine::input::counted;
use engine::record::{Ending, Event, Line, Record, Snapshot};
use engine::rules::Morale;
use engine::scenario::{Scenario, SideId};

/// Who won and why, or else where the record stops.
pub fn result(record: &Record) -> String {
    let scenario = record.scenario();
    let Some((end, outcome)) = record.latest().and_then(|end| Some((end, end.outcome?))) else {
        let turn = record.latest().map_or(1, |latest| latest.turn);
        return format!("The record stops in turn {turn} of {}, with no result.", scenario.turns);
    };
    let name = |side: SideId| &scenario.sides[side].name;
    let held = |side| scenario.worth_held(&end.objectives, side);
    let turns = counted(outcome.turns, "turn");
    let level = match scenario.objectives.len() {
        0 => "Night fell with neither army broken".to_owned(),
        _ => format!("Night fell with the objectives level at {} each", held(SideId::A)),
    };
    let Some(winner) = outcome.winner else {
        let why = if outcome.ending == Ending::ArmyBroke { "Both armies broke" } else { &level };
        return format!("A draw after {turns}. {why}.");
    };
    let (loser, army) = (winner.enemy(), end.armies[winner.enemy()]);
    let why = match outcome.ending {
        Ending::ArmyBroke => format!(
            "The {} army broke, with {} of its {} fighting units routed, eliminated or in broken \
             brigades",
            name(loser),
            army.lost,
            army.of
        ),
        Ending::Objectives => format!(
            "At nightfall the {} army held {} to the enemy's {}",
            name(winner),
            match scenario.has_weighted_objectives() {
                true => format!("objectives worth {}", held(winner)),
                false => counted(held(winner), "objective"),
            },
            held(loser)
        ),
        Ending::Nightfall => format!("{level}, and the {} army had only to hold", name(winner)),
    };
    format!("{} victory after {turns}. {why}.", name(winner))
}

/// The dice that a battle was fought with, as in "battle 3 of seed 42".
pub fn origin(record: &Record) -> String {
    let provenance = record.provenance();
    let seeded = |seed| format!("battle {} of seed {seed}", provenance.battle);
    provenance.seed.map_or("the players' own dice".into(), seeded)
}

/// The two armies, and the terms of the battle.
pub fn opening(record: &Record) -> Vec<String> {
    let scenario = record.scenario();
    let armies = SideId::BOTH.map(|id| {
        let side = &scenario.sides[id];
        let leader = side.general.map(|it| format!(" under {}", scenario[it].name));
        format!(
            "{}: {} men in {}{}, played by {}. Brigades: {}.",
            side.name,
            thousands(men(scenario, id)),
            counted(side.units.len(), "unit"),
            leader.unwrap_or_default(),
            record.provenance().generals[id],
            prose::brigades(scenario, &Vec::from_iter(scenario.brigades_of(id)))
        )
    });
    let terms = format!("{} to nightfall; {}.", counted(scenario.turns, "turn"), origin(record));
    armies.into_iter().chain([terms]).collect()
}

/// A paragraph on the state of each army.
pub fn closing(record: &Record) -> Vec<String> {
    let Some(end) = record.latest() else { return Vec::new() };
    SideId::BOTH.map(|side| army(record, end, side)).into()
}

fn army(record: &Record, end: &Snapshot, side: SideId) -> String {
    let scenario = record.scenario();
    let states = scenario.units_of(side).map(|unit| &end.units[unit.index()]);
    let lost: u64 = states.clone().map(|state| u64::from(state.men_lost)).sum();
    let percent = (100.0 * lost as f64 / men(scenario, side).max(1) as f64).round();
    let ladder =
        [Morale::Steady, Morale::Shaken, Morale::Retreating, Morale::Routed, Morale::Eliminated];
    let rungs = ladder.into_iter().filter_map(|morale| {
        let count = states.clone().filter(|state| state.morale == morale).count();
        (count > 0).then(|| format!("{count} {morale}"))
    });
    let (name, men, rungs) = (scenario.side_name(side), thousands(lost), prose::list(rungs));
    let losses = format!("{name} losses: {men} men ({percent}%). Units: {rungs}.");

    let broken: Vec<_> = scenario.brigades_of(side).filter(|it| end.broken[it.index()]).collect();
    let broken = (!broken.is_empty())
        .then(|| format!("Broken brigades: {}.", prose::brigades(scenario, &broken)));
    let held = scenario.objectives.iter().zip(&end.objectives).filter(|it| *it.1 == Some(side));
    let held = Some(prose::list(held.map(|(objective, _)| prose::place(&objective.name))));
    let held = held.filter(|names| !names.is_empty()).map(|names| format!("Holding {names}."));
    let sentences = [Some(losses), broken, held, honours(record, side)];
    prose::paragraph(sentences.into_iter().flatten()).unwrap_or_default()
}

/// The unit of `side` that did the enemy most harm.
fn honours(record: &Record, side: SideId) -> Option<String> {
    let scenario = record.scenario();
    let mut caused = vec![0; scenario.units.len()];
    for line in record.lines() {
        if let Line::Event(
            Event::Fired { unit, casualties, .. } | Event::Struck { unit, casualties, .. },
        ) = *line
        {
            caused[unit.index()] += i64::from(casualties);
        }
    }
    let best = scenario.units_of(side).min_by_key(|unit| -caused[unit.index()])?;
    let (name, caused) = (&scenario[best].name, caused[best.index()]);
    (caused > 0).then(|| format!("{name} did most harm, causing {}.", counted(caused, "casualty")))
}

fn men(scenario: &Scenario, side: SideId) -> u64 {
    scenario.units_of(side).map(|unit| u64::from(scenario[unit].men)).sum()
}
