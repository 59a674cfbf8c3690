//! The rules of one game, as the page explains them to its players.

use serde::Serialize;

use engine::input::counted;
use engine::record::sums::signed;
use engine::rules::Loss;
use engine::scenario::{Scenario, SideId};

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct Paragraph {
    pub name: String,
    pub text: String,
}

/// What a newcomer needs to know, with the figures of `scenario` and its rules.
pub fn guide(scenario: &Scenario) -> Vec<Paragraph> {
    let rules = &scenario.rules;
    let length = |length| rules.show_length(length);
    let optional = |name, is_enabled, text: String| {
        paragraph(name, if is_enabled { text } else { "It is not played in this game.".into() })
    };
    let orders = format!(
        "A unit within {} of the enemy may take one step on its initiative. Anything more takes an \
         order, and its commander's check decides how many steps are carried out. A commander who \
         fails gives no more orders in that turn.",
        length(rules.command.initiative_range),
    );
    let formations = format!(
        "Pick a unit, and then a formation on its card. The change takes one step. A line has the \
         unit's full fire, a column gives {} to its commander's rating, and a square stands off \
         cavalry but has only one step. A unit in square, on the march or limbered takes a step \
         even if its order fails.",
        signed(rules.command.column),
    );
    let rallying = format!(
        "Pick a unit that is shaken or has casualties, and press Rally. A commander within {} makes \
         a check, as his last order of the turn. A pass takes off {}, though never the last, and \
         steadies a unit that is left with fewer than its stamina.",
        length(rules.command.rally_range),
        counted(rules.command.rally_casualties, "casualty"),
    );
    let support = "Cavalry, and opportunist infantry, may try to charge an enemy who advances \
        within their reach under orders. The charge ends his order.";
    let shock = format!(
        "A charger with the trait “charge” or “disrupt” tests its discipline. If it passes, it \
         strikes the enemy in reach with the least cohesion, its mark, at {}%. A mark with the \
         trait “countercharge” may turn that against it, at {}%.",
        rules.shock.damage_percent, rules.shock.countercharge_percent,
    );
    let breaking_point = format!(
        "When a unit routs, its friends within {} test their reactivity, unless theirs is higher. \
         Each failure drops a unit one rung: steady, shaken, retreating, routed. Any that routs \
         spreads the panic further.",
        length(rules.breaking_point.radius),
    );
    vec![
        paragraph("Victory", victory(scenario)),
        paragraph("Orders", orders),
        paragraph("Formations", formations),
        paragraph("Rallying", rallying),
        optional("Support charge", rules.support_charge.enabled, support.into()),
        optional("Shock", rules.shock.enabled, shock),
        optional("Breaking point", rules.breaking_point.enabled, breaking_point),
    ]
}

fn victory(scenario: &Scenario) -> String {
    let rules = &scenario.rules.victory;
    let lost = match rules.lost_when {
        Loss::Spent => "is retreating or worse, or has casualties up to its stamina".into(),
        Loss::Eliminated => "is eliminated".into(),
        state => format!("is {state} or worse"),
    };
    let share =
        match SideId::BOTH.map(|side| (scenario.break_point(side), scenario.side_name(side))) {
            [(one, _), (other, _)] if one == other => format!("{one}%"),
            [(one, first), (other, second)] => format!("{one}% ({first}) or {other}% ({second})"),
        };
    let broken = format!(
        "An army loses if a turn ends with {share} of its units routed, eliminated or in broken \
         brigades. A brigade breaks when more than {}% of it {lost}.",
        rules.brigade_percent,
    );
    let level = match scenario.holder {
        Some(side) => format!("{} wins", scenario.side_name(side)),
        None => "the battle is drawn".into(),
    };
    let turns = counted(scenario.turns, "turn");
    if scenario.objectives.is_empty() {
        return format!("{broken} If both armies stand after {turns}, {level}.");
    }
    let (more, as_many) = match scenario.has_weighted_objectives() {
        true => ("the greater worth of objectives", "as much"),
        false => ("more objectives", "as many"),
    };
    format!(
        "{broken} If both armies stand after {turns}, the one that holds {more} wins, and \
         if they hold {as_many}, {level}. A side takes an objective when it alone has a steady unit \
         within {}.",
        scenario.rules.show_length(rules.objective_range),
    )
}

pub fn paragraph(name: &str, text: impl Into<String>) -> Paragraph {
    Paragraph { name: name.into(), text: text.into() }
}
