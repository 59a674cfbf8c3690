//! The breaking point: each rule of its source, and then the rulings.

use super::{Position, check, field};

/// Red's `First`, of reactivity 3, is in melee. It covers x from 94 to 106.
fn melee() -> Position {
    field().blue("Foe line-infantry 100 100").red("First line-infantry 100 102")
}

/// As [`check`], with the dice that rout `First`.
#[track_caller]
fn check_rout(position: Position, script: &str) {
    check(position, &format!("# Foe blows: 6 6 6\n# First break test after melee: 1 1\n{script}"));
}

#[test]
fn the_tests_wait_until_every_melee_is_over() {
    check_rout(
        melee().red("Next line-infantry 122 102").blue("Other line-infantry 122 100"),
        "First is routed: Melee
         Other strikes Next at 100% for 0
         breaking point phase
         Next tests for First: steady",
    );
}

#[test]
fn friends_within_the_radius_test() {
    check_rout(
        melee().red("Near line-infantry 132 102").red("Far line-infantry 67.9 102"),
        "Near reactivity test: 3
         ! Far reactivity
         ! Foe reactivity",
    );
}

#[test]
fn only_equal_or_lower_reactivity_tests() {
    check_rout(
        melee()
            .red("Equal line-infantry 122 102")
            .red("Lower militia 76 102")
            .red("Higher veteran-infantry 100 115"),
        "Equal reactivity test: 3
         Lower reactivity test: 2
         ! Higher reactivity",
    );
}

#[test]
fn a_failure_costs_one_rung_of_morale() {
    check_rout(
        melee().red("Next line-infantry 122 102"),
        "# Next reactivity test: 4
         Next is shaken: BreakingPoint
         ! Next to",
    );
    check_rout(
        melee().red("Next line-infantry 122 102"),
        "# Next reactivity test: 3
         Next ends steady, casualties 0, cohesion 75",
    );
}

#[test]
fn the_shaken_retreat_and_the_retreating_rout() {
    check_rout(
        melee().red("Next line-infantry 100 112, morale = 'shaken'"),
        "# Next reactivity test: 6
         Next is retreating: BreakingPoint
         Next to 100 121: Retreat",
    );
    check_rout(
        melee().red("Next line-infantry 122 102, morale = 'retreating'"),
        "# Next reactivity test: 6
         Next is routed: BreakingPoint
         Next to 122 120: Flight",
    );
}

#[test]
fn a_new_rout_spreads_from_its_own_place_and_reactivity() {
    check_rout(
        melee()
            .red("Next militia 122 102, morale = 'retreating'")
            .red("Beyond militia 144 102")
            .red("Better line-infantry 144 110"),
        "# Next reactivity test: 6
         panic from Next at 122 102
         Beyond tests for Next: steady
         ! Beyond tests for First
         ! Better reactivity",
    );
}

#[test]
fn a_unit_that_has_tested_tests_again_for_the_next_rout() {
    check_rout(
        melee()
            .red("Next line-infantry 122 102, morale = 'retreating'")
            .red("Both line-infantry 111 116"),
        "# Next reactivity test: 6
         # Both reactivity test: 6
         # Both reactivity test: 6
         Both tests for First: shaken
         Both tests for Next: retreating",
    );
}

#[test]
fn a_series_of_routs_can_decide_the_battle() {
    check_rout(
        melee()
            .red("Second militia 122 102, morale = 'retreating'")
            .red("Third militia 144 102, morale = 'retreating'")
            .red("Guard guard-infantry 20 180")
            .red("Grenadiers guard-infantry 40 180")
            .lasting(2),
        "# Second reactivity test: 6
         # Third reactivity test: 6
         Third tests for Second: routed
         Blue wins: ArmyBroke",
    );
}

#[test]
fn an_eliminated_unit_is_a_source_too() {
    check(
        field()
            .blue("Foe line-infantry 100 100")
            .red("Guns foot-artillery 100 103")
            .red("Next line-infantry 122 102"),
        "# Foe blows: 6
         Guns is eliminated: Melee
         Next tests for Guns: steady",
    );
}

#[test]
fn a_battery_that_fails_its_last_test_is_eliminated_and_spreads_it() {
    check_rout(
        melee()
            .red("Guns foot-artillery 122 102, morale = 'retreating'")
            .red("Beyond militia 144 102"),
        "# Guns reactivity test: 6
         Beyond tests for Guns: steady
         Guns is eliminated: BreakingPoint",
    );
}

#[test]
fn distance_runs_from_where_the_source_broke() {
    check_rout(
        melee().red("Behind line-infantry 114 130"),
        "First to 100 120: Flight
         panic from First at 100 102
         ! Behind reactivity",
    );
}

#[test]
fn nobody_moves_until_the_tests_are_over() {
    check_rout(
        melee()
            .red("Next line-infantry 122 102, morale = 'retreating'")
            .red("Beyond militia 144 102"),
        "# Next reactivity test: 6
         Beyond tests for Next: steady
         Next to 122 120: Flight",
    );
}

#[test]
fn a_retreat_that_is_stopped_short_starts_the_tests_again() {
    check_rout(
        melee()
            .red("Next line-infantry 100 112, morale = 'shaken'")
            .red("Beyond militia 122 130")
            .terrain("water", [90, 121, 110, 125])
            .with("rules.break_test.retreat_share = 1"),
        "# Next reactivity test: 6
         Next is routed: Trapped
         Beyond tests for Next: steady",
    );
}

#[test]
fn an_old_rout_is_a_source_only_by_a_switch() {
    let old = field()
        .blue("Foe militia 20 20")
        .red("Old militia 100 102, morale = 'routed'")
        .red("Next militia 122 102");
    check(
        old.clone(),
        "breaking point phase
         ! panic",
    );
    check(old.with("rules.breaking_point.sources = 'all'"), "Next tests for Old: steady");
}

#[test]
fn a_switch_makes_an_equal_roll_fail() {
    check_rout(
        melee()
            .red("Next line-infantry 122 102")
            .with("rules.breaking_point.pass_on_equal = false"),
        "# Next reactivity test: 3
         Next tests for First: shaken",
    );
}

#[test]
fn it_can_be_turned_off() {
    check_rout(
        melee().red("Next line-infantry 122 102").with("rules.breaking_point.enabled = false"),
        "First is routed: Melee
         ! panic",
    );
}
