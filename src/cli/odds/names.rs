//! From the names that people type to units and commanders.

use crate::cli::{Error, Result};
use engine::input::{fold, suggest};
use engine::scenario::{CommanderId, Scenario, SideId, UnitId};

pub fn unit(scenario: &Scenario, name: &str) -> Result<UnitId> {
    find("unit", name, scenario.unit_ids().map(|id| (id, scenario[id].name.as_str())))
}

/// The units called `names`, once each.
pub(super) fn units(scenario: &Scenario, names: &[String]) -> Result<Vec<UnitId>> {
    let mut units = Vec::new();
    for name in names {
        let unit = unit(scenario, name)?;
        if !units.contains(&unit) {
            units.push(unit);
        }
    }
    Ok(units)
}

pub(super) fn commander(scenario: &Scenario, side: SideId, name: &str) -> Result<CommanderId> {
    let known = scenario.commanders_of(side).map(|id| (id, scenario[id].name.as_str()));
    find(&format!("{} commander", scenario.side_name(side)), name, known)
}

/// The one with exactly this name, or else with this name in another case.
fn find<'a, Id>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = (Id, &'a str)> + Clone,
) -> Result<Id> {
    let exact = known.clone().find(|&(_, it)| it == name);
    let found = exact.or_else(|| known.clone().find(|&(_, it)| fold(it) == fold(name)));
    found.map(|(id, _)| id).ok_or_else(|| {
        Error::usage(format!("there is no {what} `{name}`"), suggest(name, known.map(|it| it.1)))
    })
}
