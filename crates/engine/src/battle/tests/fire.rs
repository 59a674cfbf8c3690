//! Sight and fire.

use super::{Position, check, field};

const FOE: &str = "Foe line-infantry 100 70";

fn foot_at(target: &str) -> Position {
    field().blue("Foot line-infantry 100 50").red(target)
}

fn guns_at(target: &str) -> Position {
    field().blue("Guns foot-artillery 100 50").red(target)
}

#[test]
fn hits_that_are_not_saved_are_casualties_and_all_cost_cohesion() {
    check(
        foot_at(FOE),
        "# Foot fire: 3 4 5
         # Foe saves against fire: 4 3
         Foot fire: 3 dice at 4+
         Foot fires at Foe for 1
         Foe ends steady, casualties 1, cohesion 65",
    );
}

#[test]
fn a_six_disorders() {
    check(
        foot_at(FOE),
        "# Foot fire: 6
         # Foe saves against fire: 6
         Foe ends steady, casualties 0, cohesion 70, disordered",
    );
}

#[test]
fn the_nearest_enemy_in_range_and_to_the_front_is_the_target() {
    check(
        foot_at(FOE).red("Nearer militia 114 65").red("Behind militia 100 45"),
        "Foot fires at Nearer for 0",
    );
    check(
        foot_at("Foe line-infantry 100 79.1"),
        "fire phase
         ! fires",
    );
}

#[test]
fn units_and_high_ground_block_sight() {
    check(
        foot_at(FOE).blue("Screen rifles 100 55, formation = 'skirmish'"),
        "Screen fires at Foe for 0
         ! Foot fires",
    );
    check(
        foot_at(FOE).terrain("woods", [0, 58, 200, 62]),
        "fire phase
         ! fires",
    );
    check(
        foot_at(FOE).terrain("woods", [0, 58, 200, 72]),
        "# Foot fire: 4
         Foe saves against fire: 1 dice at 3+ (woods +1)",
    );
    check(foot_at(FOE).terrain("building", [0, 58, 102, 62]), "Foot fires at Foe for 0");
}

#[test]
fn formation_sets_the_dice_and_a_flank_doubles_them() {
    check(
        field().blue("Foot line-infantry 100 50, formation = 'column'").red(FOE),
        "Foot fire: 1 dice at 4+",
    );
    check(
        field().blue("Foot line-infantry 100 50, formation = 'square', facing = 180").red(FOE),
        "Foot fire: 1 dice at 4+",
    );
    check(
        foot_at("Foe line-infantry 100 70, facing = 90"),
        "Foot fire: 6 dice at 4+ (enfilade +3)",
    );
}

#[test]
fn the_shaken_fire_badly_and_skirmishers_are_hard_to_hit() {
    check(
        field()
            .blue("Foot line-infantry 100 50, morale = 'shaken', disordered = true")
            .red("Foe rifles 100 70, formation = 'skirmish'"),
        "Foot fire: 3 dice at 6+ (shaken -1, target in open order -1)",
    );
}

#[test]
fn guns_weaken_with_range() {
    check(guns_at("Foe line-infantry 100 62"), "Guns fire: 3 dice at 3+ (close range +1)");
    check(
        guns_at("Foe line-infantry 100 90, formation = 'column'"),
        "# Guns fire: 3
         Guns fire: 2 dice at 3+ (dense target +1)
         Foe saves against fire: 1 dice at 6+ (gunfire -2)",
    );
    check(
        guns_at("Foe line-infantry 100 90"),
        "# Guns fire: 5
         Guns fire: 1 dice at 5+ (long range -1)
         Foe saves against fire: 1 dice at 5+ (gunfire -1)",
    );
}

#[test]
fn guns_choose_only_at_long_range() {
    check(
        guns_at("Foe line-infantry 100 100").red("Further militia 130 105"),
        "> aim Further
         Guns fires at Further for 0",
    );
}

#[test]
fn only_excess_casualties_call_for_a_test() {
    check(
        foot_at(FOE),
        "# Foot fire: 4 4 4
         Foe is shaken: Fire
         ! break test",
    );
    check(guns_at("Foe line-infantry 100 70, casualties = 3, cohesion_lost = 30"), "# Guns fire: 6 4
         Foe break test after fire: -5 (excess casualties -2, disordered -1, gunfire -1, low cohesion -1)
         Foe ends shaken, casualties 3, cohesion 35, disordered");
}

#[test]
fn guns_under_fire_hold_on_seven_or_are_lost() {
    check(
        foot_at("Guns foot-artillery 100 70, casualties = 2"),
        "# Foot fire: 5
         # Guns battery's break test: 3 4
         Guns is eliminated: Fire",
    );
    check(
        foot_at("Guns foot-artillery 100 70, casualties = 2"),
        "# Foot fire: 5
         # Guns battery's break test: 4 4
         Guns tests: Holds",
    );
}

#[test]
fn a_quiet_game_turn_restores_cohesion() {
    check(
        field()
            .blue("Idle militia 20 20, cohesion_lost = 20")
            .blue("Busy militia 40 20, cohesion_lost = 20")
            .red("Foe militia 100 190, cohesion_lost = 2")
            .lasting(2),
        "> order Busy: go 40 25
         Idle ends steady, casualties 0, cohesion 30
         Busy ends steady, casualties 0, cohesion 25
         Foe ends steady, casualties 0, cohesion 45",
    );
}
