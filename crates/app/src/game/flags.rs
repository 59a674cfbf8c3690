//! What picking a commander's flag selects: the units that one order of his could move.

use serde::Serialize;

use super::words::sentence;
use engine::battle::{Battle, Refusal};
use engine::scenario::{CommanderId, UnitId};

/// The most of a commander's brigade that can share an order.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct Flag {
    commander: CommanderId,
    units: Vec<UnitId>,
    /// Why any unit of his is left out.
    notes: Vec<String>,
}

impl Flag {
    /// The flag of a commander whose side is giving orders.
    pub fn of(battle: &Battle, commander: CommanderId) -> Self {
        let scenario = battle.scenario();
        let explain = |refusal: Refusal| sentence(refusal.explain(scenario));
        let alone = |note| Self { commander, units: Vec::new(), notes: vec![note] };
        let Some(brigade) = scenario[commander].brigade else {
            let how = "He can order any brigade: pick its units or its flag, and then choose him \
                       under “Given by”.";
            return alone(battle.is_free(commander).map_or_else(explain, |()| how.into()));
        };
        let general = scenario.sides[scenario[commander].side].general;
        if general.is_none_or(|it| battle.is_free(it).is_err())
            && let Err(refusal) = battle.is_free(commander)
        {
            return alone(explain(refusal));
        }
        let own = scenario.units_in(brigade);
        let units = longest_chain(battle, own.clone().filter(|&it| battle.may_act(it).is_ok()));
        let left_out = own.filter(|unit| !units.contains(unit));
        let reasons =
            left_out.map(|it| battle.may_act(it).err().unwrap_or(Refusal::NotChained(it)));
        Self { commander, notes: reasons.map(explain).collect(), units }
    }
}

/// The most of `units` that are near enough to share an order; of equals, the earliest.
pub fn longest_chain(battle: &Battle, units: impl IntoIterator<Item = UnitId>) -> Vec<UnitId> {
    let (mut rest, mut longest) = (Vec::from_iter(units), Vec::new());
    while rest.len() > longest.len() {
        let length = battle.gather_chain(&mut rest);
        let chain: Vec<_> = rest.drain(..length).collect();
        if chain.len() > longest.len() {
            longest = chain;
        }
    }
    longest
}
