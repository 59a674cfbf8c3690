//! The gist of a turn.

use crate::report::narrative::{self, place, some};
use engine::input::joined;
use engine::record::{Event, Line, Verdict};
use engine::rules::Morale;
use engine::rules::house::describe::capital;
use engine::scenario::{Scenario, UnitId};

/// The most kinds of thing that are told.
const MOST_TOLD: usize = 3;

/// The weightiest things that happened in `lines`, if anything did.
pub(super) fn sentence(scenario: &Scenario, lines: &[Line]) -> Option<String> {
    let events =
        lines.iter().filter_map(|it| if let Line::Event(event) = it { Some(event) } else { None });
    // A unit is named only for the first of these that befell it.
    let mut named = Vec::new();
    let mut befell = |[before, after]: [&str; 2], whom: &dyn Fn(&Event) -> Option<UnitId>| {
        let start = named.len();
        for unit in events.clone().filter_map(whom) {
            named.extend((!named.contains(&unit)).then_some(unit));
        }
        (named.len() > start)
            .then(|| format!("{before}{} {after}", some(scenario, &named[start..])))
    };
    let sank_to = |rung: Morale| {
        move |event: &Event| match *event {
            Event::MoraleChanged { unit, from, to, .. }
                if from < rung && to.min(Morale::Routed) == rung =>
            {
                Some(unit)
            }
            _ => None,
        }
    };
    let gains = events.clone().filter_map(|event| match *event {
        Event::BrigadeBroke { brigade } => {
            Some(format!("the brigade {} broke", narrative::brigade(scenario, brigade)))
        }
        Event::Arrived { brigade } => {
            Some(format!("{} arrived", narrative::brigade(scenario, brigade)))
        }
        Event::ObjectiveTaken { objective, side } => Some(format!(
            "{} took {}",
            scenario.side_name(side),
            place(&scenario.objectives[usize::from(objective)].name)
        )),
        _ => None,
    });
    let clauses = [
        befell(["", "routed"], &sank_to(Morale::Routed)),
        Some(joined(gains.take(MOST_TOLD), "and")).filter(|it| !it.is_empty()),
        befell(["", "retreated"], &sank_to(Morale::Retreating)),
        befell(["", "became shaken"], &sank_to(Morale::Shaken)),
        befell(["", "charged"], &|it| {
            if let Event::Charged { unit, .. } = *it { Some(unit) } else { None }
        }),
        befell(["orders to ", "failed"], &|it| match *it {
            Event::Ordered { unit, verdict: Verdict::Fail | Verdict::Blunder, .. } => Some(unit),
            _ => None,
        }),
    ];
    let told = Vec::from_iter(clauses.into_iter().flatten().take(MOST_TOLD));
    (!told.is_empty()).then(|| capital(&told.join("; ")) + ".")
}
