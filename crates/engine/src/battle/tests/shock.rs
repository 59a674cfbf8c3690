//! Shock: each rule of its source, and then the rulings.

use super::{Position, check, field};
use crate::scenario::SideId;

const FOOT: &str = "Foot line-infantry 100 100";
const AROUND_IT: [i32; 4] = [80, 99, 120, 110];

/// Blue's `Horse` is in charge reach of Red's `target`.
fn horse_on(target: &str) -> Position {
    field().blue("Horse dragoons 100 85").red(target)
}

/// Likewise for Blue's `Tank`.
fn tank_on(target: &str) -> Position {
    field().blue("Tank tank 100 90").red(target)
}

#[test]
fn only_troops_that_charge_or_disrupt_test() {
    check(
        horse_on(FOOT),
        "> order Horse: charge Foot
         Horse shock test: 4 (enemy's cohesion -3)",
    );
    check(
        tank_on(FOOT),
        "> order Tank: charge Foot
         Tank shock test: 4 (enemy's cohesion -3)",
    );
    check(
        field().blue("Guard guard-infantry 100 90").red(FOOT),
        "> order Guard: charge Foot
         Guard strikes Foot at 100% for 0
         ! shock",
    );
}

#[test]
fn the_test_is_of_discipline_terrain_and_the_commanders_offence() {
    check(
        horse_on(FOOT).terrain("woods", AROUND_IT).commander(SideId::A, "offence = 3"),
        "> order Horse: charge Foot
         Horse shock test: 5 (woods -2, commander's offence +3, enemy's cohesion -3)",
    );
}

#[test]
fn only_a_pass_makes_it_a_shock() {
    check(
        horse_on(FOOT),
        "> order Horse: charge Foot
         # Horse shock test: 4
         Horse marks Foot
         Horse strikes Foot at 150% for 0",
    );
    check(
        horse_on(FOOT),
        "> order Horse: charge Foot
         # Horse shock test: 5
         Horse strikes Foot at 100% for 0
         ! marks",
    );
}

#[test]
fn it_seeks_out_the_lowest_cohesion() {
    check(
        horse_on(FOOT).red("Weak militia 114 100"),
        "> order Horse: charge Foot
         # Horse shock test: 1
         # Horse blows: 6 6
         Horse shock test: 5 (enemy's cohesion -2)
         Horse marks Weak
         Horse strikes Weak at 150% for 3
         Weak tests: Holds
         ! Weak strikes",
    );
}

#[test]
fn it_does_half_as_much_again_to_men_and_cohesion() {
    check(
        horse_on("Foot line-infantry 100 100, stamina = 9"),
        "> order Horse: charge Foot
         # Horse shock test: 1
         # Horse blows: 6 6 6
         # Horse part of a casualty: 50
         Horse strikes Foot at 150% for 5
         Foot ends steady, casualties 5, cohesion 53",
    );
    check(
        horse_on(FOOT),
        "> order Horse: charge Foot
         # Horse shock test: 1
         # Horse blows: 6 6 6
         # Horse part of a casualty: 51
         Horse strikes Foot at 150% for 4",
    );
}

#[test]
fn a_countercharge_needs_the_trait_and_a_test_of_discipline() {
    let steel = horse_on("Steel cuirassiers 100 100");
    check(
        steel.clone(),
        "> order Horse: charge Steel
         # Horse shock test: 1
         # Steel countercharge test: 8
         Horse marks Steel, countered
         Horse strikes Steel at 100% for 0",
    );
    check(
        steel,
        "> order Horse: charge Steel
         # Horse shock test: 1
         # Steel countercharge test: 9
         Steel strikes Horse at 100% for 0
         Horse strikes Steel at 150% for 0",
    );
    check(
        horse_on(FOOT),
        "> order Horse: charge Foot
         # Horse shock test: 1
         Horse marks Foot
         ! countercharge",
    );
}

#[test]
fn a_countercharge_does_double_damage() {
    check(
        horse_on("Steel cuirassiers 100 100"),
        "> order Horse: charge Steel
         # Horse shock test: 1
         # Steel countercharge test: 1
         # Steel blows: 6
         Steel strikes Horse at 200% for 2
         Horse ends steady, casualties 2, cohesion 55",
    );
}

#[test]
fn each_trench_level_hinders_a_charge() {
    check(
        horse_on(FOOT).trench(2, AROUND_IT),
        "> order Horse: charge Foot
         Horse shock test: 0 (trench levels -4, enemy's cohesion -3)",
    );
}

#[test]
fn trenches_do_not_hinder_a_disrupter() {
    check(
        tank_on(FOOT).trench(8, AROUND_IT),
        "> order Tank: charge Foot
         Tank shock test: 4 (enemy's cohesion -3)",
    );
}

#[test]
fn only_whole_steps_of_cohesion_hinder_a_charge() {
    check(
        horse_on("Foot line-infantry 100 100, cohesion_lost = 1"),
        "> order Horse: charge Foot
         Horse shock test: 5 (enemy's cohesion -2)",
    );
}

#[test]
fn only_whole_steps_of_cohesion_hinder_a_disrupter() {
    check(
        tank_on("Foot line-infantry 100 100, cohesion_lost = 51"),
        "> order Tank: charge Foot
         Tank shock test: 7",
    );
    check(
        tank_on(FOOT).with("rules.shock.disrupt_cohesion_step = 15"),
        "> order Tank: charge Foot
         Tank shock test: 2 (enemy's cohesion -5)",
    );
}

#[test]
fn a_disrupter_may_take_a_level_off_the_trench() {
    check(
        tank_on(FOOT).trench(3, AROUND_IT),
        "> order Tank: charge Foot
         # Tank shock test: 1
         # Tank trench damage: 5
         # Tank blows: 6
         Foot saves against blows: 1 dice at 2+ (trench +2)
         trench falls to level 2",
    );
    check(
        horse_on(FOOT).trench(1, AROUND_IT),
        "> order Horse: charge Foot
         # Horse shock test: 1
         Horse marks Foot
         ! trench damage",
    );
}

#[test]
fn the_trench_falls_one_time_in_twenty() {
    check(
        tank_on(FOOT).trench(3, AROUND_IT),
        "> order Tank: charge Foot
         # Tank shock test: 1
         # Tank trench damage: 6
         Tank trench damage: 5
         ! trench falls",
    );
}

#[test]
fn with_both_traits_a_unit_disrupts() {
    check(
        field().blue("Horse dragoons 100 85, traits = ['disrupt']").red(FOOT).trench(2, AROUND_IT),
        "> order Horse: charge Foot
         Horse shock test: 4 (enemy's cohesion -3)",
    );
}

#[test]
fn a_tie_for_the_mark_goes_to_the_unit_that_was_charged() {
    check(
        horse_on("Twin line-infantry 113 100").red(FOOT),
        "> order Horse: charge Foot
         # Horse shock test: 1
         Horse marks Foot",
    );
}

#[test]
fn guns_firm_squares_and_those_out_of_reach_are_passed_over() {
    check(
        horse_on(FOOT)
            .red("Guns foot-artillery 110 100")
            .red("Square militia 90 101, formation = 'square'")
            .red("Far militia 100 105.1"),
        "> order Horse: charge Foot
         # Horse shock test: 1
         Horse shock test: 4 (enemy's cohesion -3)
         Horse marks Foot",
    );
    check(
        horse_on(FOOT).red("Weak militia 114 100").with("rules.shock.reach = 0"),
        "> order Horse: charge Foot
         # Horse shock test: 1
         Horse marks Foot",
    );
}

#[test]
fn a_neighbour_that_counters_joins_the_round() {
    check(
        horse_on(FOOT).red("Steel cuirassiers 114 101, cohesion_lost = 30"),
        "> order Horse: charge Foot
         # Horse shock test: 1
         # Steel countercharge test: 1
         Steel strikes Horse at 200% for 0
         Horse strikes Foot at 100% for 0
         result 1 to 0",
    );
}

#[test]
fn a_retreating_mark_does_not_counter() {
    check(
        horse_on("Steel cuirassiers 100 100, morale = 'retreating'"),
        "> order Horse: charge Steel
         # Horse shock test: 1
         Horse marks Steel
         ! countercharge",
    );
}

#[test]
fn a_countercharge_replaces_the_marks_own_shock() {
    check(
        horse_on("Steel cuirassiers 100 100"),
        "> order Horse: charge Steel
         > respond meet
         # Horse shock test: 1
         # Steel countercharge test: 1
         # Steel shock test: 1
         Steel marks Horse
         Steel strikes Horse at 200% for 0
         ! 150%",
    );
}

#[test]
fn a_hill_hinders_only_a_charge_from_below() {
    check(
        horse_on(FOOT).terrain("hill", AROUND_IT),
        "> order Horse: charge Foot
         Horse shock test: 3 (hill -1, enemy's cohesion -3)",
    );
    check(
        horse_on(FOOT).terrain("hill", [80, 80, 120, 110]),
        "> order Horse: charge Foot
         Horse shock test: 4 (enemy's cohesion -3)",
    );
}

#[test]
fn later_rounds_have_shock_only_by_a_switch() {
    let locked = tank_on(FOOT).lasting(3);
    check(
        locked.clone(),
        "> order Tank: charge Foot
         # Tank shock test: 1
         Tank strikes Foot at 150% for 0
         turn 2 of Blue
         Tank strikes Foot at 100% for 0",
    );
    check(
        locked.with("rules.shock.every_round = true"),
        "> order Tank: charge Foot
         # Tank shock test: 10
         # Tank shock test: 1
         turn 2 of Blue
         Tank strikes Foot at 150% for 0",
    );
}

#[test]
fn it_can_be_turned_off() {
    check(
        horse_on(FOOT).with("rules.shock.enabled = false"),
        "> order Horse: charge Foot
         Horse strikes Foot at 100% for 0
         ! shock",
    );
}
