//! Steps, and the ground that they cross.

use super::{Position, check, field};

const FOOT: &str = "Foot line-infantry 100 50";
const STRIP: [i32; 4] = [0, 54, 200, 56];
const BELT: [i32; 4] = [0, 54, 200, 100];

/// Blue's `unit`, with the enemy far away.
fn alone(unit: &str) -> Position {
    field().blue(unit).red("Foe line-infantry 100 190")
}

#[test]
fn a_step_is_cut_to_one_move() {
    check(
        alone(FOOT),
        "> order Foot: go 100 150
         Foot to 100 68: Step",
    );
    check(
        alone("Guns horse-artillery 100 50"),
        "> order Guns: go 100 150, form limbered, go 100 150
         Guns to 100 59: Step
         Guns to 100 86: Step",
    );
}

#[test]
fn slow_ground_halves_the_pace() {
    check(
        alone(FOOT).terrain("rough", BELT),
        "> order Foot: go 100 150
         Foot to 100 61: Step",
    );
}

#[test]
fn a_hedge_takes_its_toll_but_not_from_tanks() {
    check(
        alone(FOOT).terrain("hedge", STRIP),
        "> order Foot: go 100 150
         Foot to 100 59: Step",
    );
    check(
        alone("Tank tank 100 50").terrain("hedge", STRIP),
        "> order Tank: go 100 150
         Tank to 100 62: Step",
    );
}

#[test]
fn a_whole_move_always_gets_into_a_trench() {
    check(
        alone("Guns foot-artillery 100 53").trench(1, STRIP),
        "> order Guns: go 100 55
         Guns to 100 55: Step",
    );
}

#[test]
fn closed_ground_stops_the_centre() {
    check(
        alone(FOOT).terrain("water", BELT),
        "> order Foot: go 100 60, go 100 60
         Foot to 100 54: Step
         Foot balks: it cannot enter the water",
    );
    check(
        alone("Guns foot-artillery 100 50").terrain("woods", BELT),
        "> order Guns: go 100 58
         Guns to 100 54: Step",
    );
    check(
        alone("Horse dragoons 100 50").terrain("building", BELT),
        "> order Horse: go 100 58
         Horse to 100 54: Step",
    );
}

#[test]
fn a_road_carries_only_those_on_the_march() {
    let bridge = |unit| alone(unit).terrain("water", STRIP).terrain("road", [98, 0, 102, 200]);
    check(
        bridge("Foot line-infantry 100 50, formation = 'march'"),
        "> order Foot: go 100 150
         Foot to 100 68: Step",
    );
    check(
        bridge(FOOT),
        "> order Foot: go 100 150
         Foot to 100 54: Step",
    );
}

#[test]
fn friends_are_passed_through_but_not_stood_on() {
    check(
        alone(FOOT).blue("Other militia 100 60"),
        "> order Foot: go 100 65
         Foot to 100 65: Step",
    );
    check(
        alone(FOOT).blue("Other militia 100 60"),
        "> order Foot: go 100 60
         Foot to 100 58: Step",
    );
}

#[test]
fn a_step_keeps_off_the_enemy() {
    check(
        field().blue(FOOT).red("Foe line-infantry 100 60"),
        "> order Foot: go 100 68
         Foot to 100 56: Step",
    );
}

#[test]
fn near_the_enemy_only_a_square_goes_sideways() {
    let near = |unit| field().blue(unit).red("Foe line-infantry 100 65");
    check(
        near(FOOT),
        "> order Foot: go 112 50
         Foot balks: within 18 cm of an enemy, a unit moves only to its front or rear",
    );
    check(
        near("Foot line-infantry 100 50, formation = 'square'"),
        "> order Foot: go 112 50
         Foot to 112 50: Step",
    );
    check(
        near("Foot line-infantry 100 50, formation = 'march'"),
        "> order Foot: go 100 51
         Foot to 100 51: Step",
    );
}

#[test]
fn a_change_of_formation_needs_room() {
    check(
        alone(FOOT).blue("Other militia 100 52"),
        "> order Foot: form column
         Foot balks: Other stands there",
    );
}
