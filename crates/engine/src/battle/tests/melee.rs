//! Blows, results and sweeping on.

use super::{Position, check, field};

/// Blue's `Foot` and Red's `Foe` are front to front.
fn locked() -> Position {
    field().blue("Foot line-infantry 100 100").red("Foe line-infantry 100 102")
}

#[test]
fn blows_fall_together_and_only_the_loser_tests() {
    check(
        locked(),
        "# Foe blows: 6 6 6
         # Foot blows: 6 6 6 6
         Foot blows: 6 dice at 4+
         result 4 to 3
         Foe break test after melee: -1 (excess casualties -1)
         ! Foot break test",
    );
}

#[test]
fn the_winner_strikes_better_in_the_next_round() {
    check(
        locked().lasting(2),
        "# Foot blows: 6
         turn 1 of Red
         Foot blows: 6 dice at 3+ (won the last round +1)
         Foe blows: 6 dice at 4+",
    );
}

#[test]
fn on_a_draw_the_shaken_test_and_cavalry_pulls_back() {
    check(
        field()
            .blue("Horse dragoons 100 100")
            .red("Foe line-infantry 100 102.5, morale = 'shaken'"),
        "result 0 to 0
         Foe tests: Holds
         Horse to 100 73: PullBack
         ! Horse tests",
    );
}

#[test]
fn each_quarter_gives_support_once() {
    check(
        locked()
            .blue("Left militia 86 98")
            .blue("Right militia 114 98")
            .blue("Rear militia 100 95")
            .blue("Second militia 100 92"),
        "result 3 to 0",
    );
    check(
        locked()
            .blue("Shaken militia 86 98, morale = 'shaken'")
            .blue("Screen rifles 100 95, formation = 'skirmish'"),
        "result 0 to 0",
    );
}

#[test]
fn units_in_contact_fight_one_round_and_choose_whom_to_strike() {
    check(
        locked().blue("Other militia 100 104, facing = 180").red("Rear militia 86 104"),
        "> strike Other
         # Foot blows: 6
         # Other blows: 6
         Foe blows: 6 dice at 5+ (engaged in flank or rear -1)
         Foe strikes Other at 100% for 0
         result 2 to 0",
    );
}

#[test]
fn a_building_helps_its_defenders() {
    check(
        locked().terrain("building", [90, 101, 110, 110]),
        "# Foot blows: 6
         Foe saves against blows: 1 dice at 2+ (building +2)
         result 1 to 2",
    );
}

#[test]
fn lances_pierce_and_weight_tells() {
    check(
        field().blue("Horse lancers 100 85").red("Foe line-infantry 100 100"),
        "> order Horse: charge Foe
         # Horse blows: 6
         Foe saves against blows: 1 dice at 6+ (against lances -2)
         result 1 to 0",
    );
    check(
        field().blue("Horse dragoons 100 85").red("Foe line-infantry 100 100"),
        "> order Horse: charge Foe
         result 1 to 0",
    );
}

#[test]
fn beaten_cavalry_that_holds_pulls_back() {
    check(
        field().blue("Horse dragoons 100 100").red("Foe line-infantry 100 102.5"),
        "# Foe blows: 6
         Horse tests: Holds
         Horse to 100 73: PullBack",
    );
}

#[test]
fn victorious_cavalry_sweeps_on_once() {
    check(
        field()
            .blue("Horse dragoons 100 85")
            .red("Foe militia 100 100")
            .red("Second guard-infantry 110 112")
            .red("Third guard-infantry 110 135"),
        "> order Horse: charge Foe
         # Horse blows: 6 6 6
         # Foe break test after melee: 1 1
         > sweep Second
         # Horse blows: 6 6 6
         # Second break test after melee: 1 1
         Horse charges the front of Second: SweepOn
         Second is routed: Melee
         breaking point phase
         ! Second may
         Horse ends steady, casualties 0, cohesion 55",
    );
}
