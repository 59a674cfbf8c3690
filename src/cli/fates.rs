//! What became of each unit over many battles, as a table and as JSON.

use serde_json::{Map, Value};
use strum::VariantArray;

use super::Result;
use super::table::{Cell, Rows};
use engine::rules::Morale;
use engine::scenario::Unit;
use lab::study::Survey;

/// What is said of a unit in words, and then in figures.
struct Fate<'a> {
    unit: &'a str,
    facts: [(&'static str, &'a str); 3],
    /// The share of the battles that it ended at each morale, and the men that it lost in each.
    figures: Vec<(String, f64)>,
}

fn of(survey: &Survey) -> impl Iterator<Item = Fate<'_>> {
    let (scenario, battles) = (survey.scenario(), survey.battles() as f64);
    scenario.units.iter().zip(&survey.totals.fates).map(move |(unit, totals)| {
        let Unit { name, side, brigade, troop_type, .. } = unit;
        let ends = Morale::VARIANTS
            .iter()
            .zip(totals.ended)
            .map(|(it, count)| (it.to_string(), count as f64));
        let sums = ends.chain([("men_lost".into(), totals.men_lost.value())]);
        Fate {
            unit: name,
            facts: [
                ("side", scenario.side_name(*side)),
                ("brigade", &scenario[*brigade].name),
                ("type", troop_type),
            ],
            figures: sums.map(|(key, sum)| (key, sum / battles)).collect(),
        }
    })
}

pub(super) fn json(survey: &Survey) -> Map<String, Value> {
    let entry = |Fate { unit, facts, figures }: Fate<'_>| {
        let facts = facts.into_iter().map(|(key, fact)| (key.into(), Value::from(fact)));
        (unit.into(), facts.chain(figures.into_iter().map(|(key, it)| (key, it.into()))).collect())
    };
    of(survey).map(entry).collect()
}

/// Gives a row for each unit of each of the `arms`, whose names are left out if there is only one.
pub(super) fn tabulate(rows: &mut dyn Rows, arms: &[(&str, &Survey)]) -> Result {
    let fates = arms.iter().flat_map(|&(arm, survey)| of(survey).map(move |fate| (arm, fate)));
    for (place, (arm, Fate { unit, facts, figures })) in fates.enumerate() {
        let arm = (arms.len() > 1).then_some(("arm", arm));
        let words = arm.into_iter().chain([("unit", unit)]).chain(facts);
        let cells = words.map(|(key, text)| (key.to_owned(), text.into()));
        let (names, cells) =
            cells.chain(figures.into_iter().map(|(key, it)| (key, Cell::Figure(it)))).unzip();
        if place == 0 {
            rows.head(names)?;
        }
        rows.add(cells)?;
    }
    Ok(())
}
