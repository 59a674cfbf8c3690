//! Charges, and the responses to them.

use super::{Position, check, field};

const FOOT: &str = "Foot line-infantry 100 100";

/// Blue's `Horse` is in charge reach of Red's `target`.
fn horse_on(target: &str) -> Position {
    field().blue("Horse dragoons 100 80").red(target)
}

#[test]
fn the_charger_lines_up_on_the_middle_of_the_face() {
    check(
        field().blue("Horse dragoons 108 80").red(FOOT),
        "> order Horse: charge Foot
         Horse to 100 97.5: Charge
         Horse blows: 8 dice at 3+ (charging +1)
         Horse ends steady, casualties 0, cohesion 65",
    );
}

#[test]
fn a_target_struck_in_flank_can_only_stand() {
    check(
        field().blue("Horse dragoons 120 100, facing = 270").red(FOOT),
        "> order Horse: charge Foot
         Horse charges the left of Foot: Order
         Foot blows: 6 dice at 5+ (engaged in flank or rear -1)
         ! Foot may",
    );
}

#[test]
fn the_face_is_fixed_when_the_order_begins() {
    check(
        field().blue("Horse dragoons 110 80").red(FOOT),
        "> order Horse: go 118 104, go 118 104 270, charge Foot
         Horse balks: it has left the side of Foot where its order began",
    );
}

#[test]
fn other_units_bar_the_way() {
    check(
        horse_on(FOOT).red("Screen rifles 110 90, formation = 'skirmish'"),
        "> order Horse: charge Foot
         Horse balks: Screen is in the way",
    );
    check(
        horse_on(FOOT).blue("Screen rifles 100 90, formation = 'skirmish'"),
        "> order Horse: charge Foot
         Horse closes with Foot",
    );
}

#[test]
fn a_building_shelters_from_cavalry_and_a_bridge_does_not() {
    check(
        horse_on(FOOT).terrain("building", [95, 99, 105, 105]),
        "> order Horse: charge Foot
         Horse balks: Foot is out of its reach in the building",
    );
    check(
        horse_on("Foot militia 100 100, formation = 'march'")
            .terrain("water", [0, 98, 200, 102])
            .terrain("road", [98, 0, 102, 200]),
        "> order Horse: charge Foot
         Horse closes with Foot",
    );
}

#[test]
fn closing_fire_is_at_close_range_and_may_stop_the_charge() {
    check(
        horse_on(FOOT),
        "> order Horse: charge Foot
         > respond fire
         # Foot fire: 3 3
         Foot fire: 3 dice at 3+ (close range +1)
         Horse closes with Foot
         ! Horse break test after fire",
    );
    check(
        horse_on(FOOT),
        "> order Horse: charge Foot
         > respond fire
         # Foot fire: 3 3 3
         # Horse break test after fire: 2 3
         Horse is retreating: Fire
         ! closes",
    );
    check(
        horse_on(FOOT),
        "> order Horse: charge Foot
         > respond fire
         # Foot fire: 3 3 3
         # Horse break test after fire: 3 3
         Horse closes with Foot",
    );
}

#[test]
fn a_square_turns_cavalry_away() {
    check(
        horse_on(FOOT),
        "> order Horse: charge Foot
         > respond square
         # Foot forming square: 1 2
         Foot forms square
         Horse to 100 91: Charge
         Horse halts short",
    );
}

#[test]
fn a_square_may_come_too_late_or_form_in_disorder() {
    check(
        horse_on(FOOT),
        "> order Horse: charge Foot
         > respond square
         # Foot forming square: 1 1
         Foot is disordered
         Horse blows: 8 dice at 3+ (charging +1)
         ! Foot forms",
    );
    check(
        horse_on(FOOT),
        "> order Horse: charge Foot
         > respond square
         # Foot forming square: 6 6
         Foot forms square
         Foot blows: 2 dice at 5+ (disordered -1)
         Horse blows: 8 dice at 4+
         result 0 to 3",
    );
}

#[test]
fn cavalry_meets_a_charge_half_way() {
    check(
        horse_on("Hussars light-cavalry 100 100"),
        "> order Horse: charge Hussars
         > respond meet
         Horse to 100 88.5: Charge
         Hussars to 100 91.5: Charge
         Hussars blows: 6 dice at 3+ (charging +1)
         Horse blows: 8 dice at 3+ (charging +1)",
    );
}

#[test]
fn infantry_that_is_met_loses_its_order_and_its_charge() {
    check(
        field().blue("Foot line-infantry 100 85").red("Hussars light-cavalry 100 100"),
        "> order Foot: charge Hussars
         > respond meet
         Foot blows: 6 dice at 5+ (disordered -1)",
    );
}

#[test]
fn skirmishers_and_horse_guns_evade() {
    check(
        horse_on("Screen rifles 100 100, formation = 'skirmish'"),
        "> order Horse: charge Screen
         > respond evade
         Screen to 100 118: Evade
         Horse to 100 100: Charge",
    );
    check(
        horse_on("Guns horse-artillery 100 100"),
        "> order Horse: charge Guns
         Guns may stand, fire, evade",
    );
    check(
        horse_on("Guns foot-artillery 100 100"),
        "> order Horse: charge Guns
         Guns may stand, fire",
    );
}
