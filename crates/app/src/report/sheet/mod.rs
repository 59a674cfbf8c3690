//! The rules in force as two pages to print, followed by a scenario's roster cards. A
//! players' pack begins with the map, and leaves out the rules that cannot come up.
//!
//! The wording is in `assets/templates/sheet`, which takes every figure from here by its key.

mod cards;
mod field;
mod figure;
mod scope;

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use self::cards::Roster;
use self::field::Field;
use self::scope::Scope;
use super::html;
use engine::rules::Rules;
use engine::rules::house::Aspect;
use engine::scenario::Scenario;

/// The lines that the first page has spare for house rules, and the characters in each.
const HOUSE_RULE_LINES: usize = 20;
const LINE_LENGTH: usize = 56;

/// The marks of about this many changes take up one of those lines.
const CHANGES_TO_A_LINE: usize = 3;

/// The troop types that the second page has room for.
const TYPE_ROWS: usize = 20;

/// The sheet for a scenario: its rules, and a card for each of its units.
pub fn of_scenario(scenario: &Arc<Scenario>) -> String {
    render(&scenario.rules, Some(Roster::new(scenario)), None)
}

/// The paper for a game of `scenario`: its map, the rules that can come up in it, and for each side
/// its briefing and cards.
pub fn pack(scenario: &Arc<Scenario>) -> String {
    render(&scenario.rules, Some(Roster::new(scenario)), Some(scenario))
}

pub fn of_rules(rules: &Rules) -> String {
    render(rules, None, None)
}

#[derive(Serialize)]
struct QuickReference<'a> {
    /// Every table of the rules, as figures.
    #[serde(flatten)]
    tables: Value,
    measure: &'static str,
    /// Whether any figure is marked.
    is_changed: bool,
    types: Vec<TroopType<'a>>,
    /// Those that go on a further page.
    more_types: Vec<TroopType<'a>>,
    house_rules: Vec<HouseRule<'a>>,
    /// If not, they go on a further page.
    house_rules_fit: bool,
    scenario: Option<Roster<'a>>,
    uses: Scope<'a>,
    /// If it is a pack.
    field: Option<Field<'a>>,
}

#[derive(Serialize)]
struct TroopType<'a> {
    name: &'a str,
    is_new: bool,
    figures: Value,
}

#[derive(Serialize)]
struct HouseRule<'a> {
    name: &'a str,
    /// The rolls that it changes.
    rolls: &'a [Aspect],
    description: String,
}

fn render(rules: &Rules, scenario: Option<Roster<'_>>, pack: Option<&Arc<Scenario>>) -> String {
    let mut tables = figure::tables(rules);
    let figures = tables.as_object_mut().and_then(|it| it.remove("types"));
    let mut types = troop_types(rules, &figures.unwrap_or_default());
    // A pack has every figure on its cards.
    types.retain(|_| pack.is_none());
    let more_types = types.split_off(types.len().min(TYPE_ROWS));
    let house_rules: Vec<_> = (rules.house_rules.iter())
        .filter(|rule| pack.is_none_or(|it| it.why_idle(rule).is_none()))
        .map(|rule| HouseRule {
            name: &rule.name,
            rolls: rule.as_roll().map_or(&[], |it| &it.roll),
            description: rule.describe(rules.display_measure),
        })
        .collect();
    let changes = rules.changes().into_iter().filter(|change| figure::is_of_play(&change.table));
    let (of_types, of_text): (Vec<_>, Vec<_>) = changes.partition(|it| it.troop_type().is_some());
    let spare_lines = HOUSE_RULE_LINES.saturating_sub(of_text.len() / CHANGES_TO_A_LINE);
    let sheet = QuickReference {
        tables,
        measure: rules.display_measure.in_full(),
        is_changed: !of_text.is_empty() || (!of_types.is_empty() && pack.is_none()),
        types,
        more_types,
        house_rules_fit: house_rules.iter().map(HouseRule::lines).sum::<usize>() <= spare_lines,
        house_rules,
        scenario,
        uses: pack.map_or_else(|| Scope::whole(rules), |it| Scope::of(it)),
        field: pack.map(Field::new),
    };
    html::render("sheet/page.html", &sheet)
}

/// Arm by arm.
fn troop_types<'a>(rules: &'a Rules, figures: &Value) -> Vec<TroopType<'a>> {
    let standard = Rules::standard();
    let mut types: Vec<_> = rules.types.iter().collect();
    types.sort_by_key(|(_, profile)| profile.arm);
    let row = |(name, _): (&'a String, _)| TroopType {
        name,
        is_new: !standard.types.contains_key(name),
        figures: figures[name].clone(),
    };
    types.into_iter().map(row).collect()
}

impl HouseRule<'_> {
    /// About how many lines it takes.
    fn lines(&self) -> usize {
        (self.name.chars().count() + self.description.chars().count()).div_ceil(LINE_LENGTH)
    }
}

#[cfg(test)]
mod tests;
