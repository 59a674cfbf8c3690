//! Initiative, orders, blunders and rallies.

use super::{Position, check, field};
use crate::scenario::SideId;

const FOOT: &str = "Foot line-infantry 100 50";

/// Blue's `unit`, with the enemy far away to the north.
fn alone(unit: &str) -> Position {
    field().blue(unit).red("Foe line-infantry 100 190")
}

#[test]
fn the_margin_gives_the_steps() {
    check(
        alone(FOOT),
        "> order Foot: go 100 60, go 100 70, go 100 80
         # Foot command check: 3 4
         Foot to 100 60: Step
         ! 100 70",
    );
    check(
        alone(FOOT),
        "> order Foot: go 100 60, go 100 70, go 100 80
         # Foot command check: 3 3
         Foot to 100 70: Step
         ! 100 80",
    );
    check(
        alone(FOOT),
        "> order Foot: go 100 60, go 100 70, go 100 80
         # Foot command check: 3 2
         Foot to 100 80: Step",
    );
}

#[test]
fn a_failure_ends_the_commanders_orders() {
    check(
        alone(FOOT).blue("Other militia 120 50").reinforce(SideId::A, 1, "Spare militia 20 20"),
        "> order Foot: go 100 60
         # Foot command check: 4 5
         > order Other: go 120 60
         refused: Blue can do no more in this phase
         ! Step",
    );
}

#[test]
fn marchers_and_squares_step_even_on_a_failure() {
    check(
        alone("Foot line-infantry 100 50, formation = 'march'"),
        "> order Foot: go 100 60, go 100 70
         # Foot command check: 5 6
         Foot command check: 9 (on the march +1)
         Foot to 100 60: Step
         ! 100 70",
    );
    check(
        alone("Foot line-infantry 100 50, formation = 'square'"),
        "> order Foot: go 100 60, go 100 70
         Foot to 100 60: Step
         ! 100 70",
    );
}

#[test]
fn a_group_takes_its_worst_total_and_must_be_chained() {
    check(
        alone(FOOT).blue("Other militia 121 50, traits = ['unreliable']"),
        "> order Foot: go 100 60; Other: go 121 60
         Other command check: 7 (unreliable -1)
         Foot to 100 60: Step
         Other to 121 60: Step",
    );
    check(
        alone(FOOT).blue("Other militia 121.1 50"),
        "> order Foot: go 100 60; Other: go 121 60
         refused: Other is more than 9 cm from the rest of the group",
    );
}

#[test]
fn distance_counts_in_bands_but_not_for_marauders() {
    check(
        alone(FOOT).commander(SideId::A, "at = [100, 31]"),
        "> order Foot: go 100 60
         Foot command check: 8",
    );
    check(
        alone(FOOT).commander(SideId::A, "at = [100, 12.9]"),
        "> order Foot: go 100 60
         Foot command check: 6 (commander's distance -2)",
    );
    check(
        alone("Foot rifles 100 50, traits = ['marauder']").commander(SideId::A, "at = [0, 0]"),
        "> order Foot: go 100 60
         Foot command check: 8",
    );
}

#[test]
fn initiative_is_one_step_near_the_enemy_and_is_the_units_action() {
    let near = field().blue(FOOT).blue("Other militia 140 50").red("Foe line-infantry 100 70");
    check(
        near.clone(),
        "> initiative Other: go 140 55
         refused: Other has no enemy within 18 cm, so it needs an order",
    );
    check(
        near,
        "> initiative Foot: go 100 55
         > order Foot: go 100 60
         Foot to 100 55: Step
         refused: Foot has already acted in this turn
         ! command check",
    );
}

#[test]
fn disorder_stops_orders_until_the_end_of_the_sides_turn() {
    check(
        alone("Foot line-infantry 100 50, disordered = true"),
        "> order Foot: go 100 60
         refused: Foot is disordered
         Foot ends steady, casualties 0, cohesion 75",
    );
}

#[test]
fn a_blunder_goes_by_its_table() {
    let blunders =
        [(1, "100 14"), (2, "100 32"), (3, "82 50"), (4, "118 50"), (5, "100 68"), (6, "100 68")];
    for (face, end) in blunders {
        let script = format!(
            "> order Foot: go 110 60
             # Foot command check: 6 6
             # Foot blunder: {face}
             Foot to {end}: Step"
        );
        check(alone(FOOT), &script);
    }
}

#[test]
fn a_wild_blunder_charges_if_it_can() {
    check(
        field().blue(FOOT).red("Foe line-infantry 100 85"),
        "> order Foot: go 100 40
         # Foot command check: 6 6
         # Foot blunder: 6
         # Foot moves of the blunder: 2
         Foot to 100 68: Step
         Foot charges the front of Foe: Blunder",
    );
}

#[test]
fn a_rally_takes_off_a_casualty_and_steadies_the_unit() {
    check(
        alone("Foot line-infantry 100 50, casualties = 3, disordered = true"),
        "> rally Foot
         Foot is steady: Rally
         Foot ends steady, casualties 2, cohesion 75",
    );
    check(
        alone("Foot line-infantry 100 50, casualties = 3"),
        "> rally Foot
         # Foot rally: 5 4
         Foot ends shaken, casualties 3, cohesion 75",
    );
}

#[test]
fn a_rally_leaves_the_last_casualty_and_is_the_last_order() {
    check(
        alone("Foot line-infantry 100 50, casualties = 1, morale = 'shaken'")
            .blue("Other militia 120 50")
            .reinforce(SideId::A, 1, "Spare militia 20 20"),
        "> rally Foot
         > order Other: go 120 60
         refused: Blue can do no more in this phase
         Foot ends steady, casualties 1, cohesion 75",
    );
}

#[test]
fn a_commander_who_is_reached_joins_his_troops() {
    check(
        alone(FOOT).commander(SideId::B, "at = [100, 62]"),
        "> order Foot: go 100 60
         Red rides to 100 190",
    );
}
