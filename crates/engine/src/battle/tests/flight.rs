//! Break tests, falling back, flight and recovery.

use super::{Position, check, field};

const FOOT: &str = "Foot line-infantry 100 100";

/// Blue's `unit` is in melee with Red's `Foe`.
fn locked(unit: &str) -> Position {
    field().blue(unit).red("Foe line-infantry 100 102")
}

#[test]
fn giving_ground_disorders_the_steady_and_worsens_the_rest() {
    check(
        locked(FOOT),
        "# Foe blows: 6
         # Foot break test after melee: 3 3
         Foot is disordered
         Foot to 100 82: GiveGround
         Foot ends steady, casualties 1, cohesion 70",
    );
    check(
        locked("Foot line-infantry 100 100, morale = 'shaken'"),
        "# Foot break test after melee: 2 3
         Foot is retreating: Melee",
    );
    check(
        field().blue(FOOT).red("Foe line-infantry 100 102, morale = 'retreating'"),
        "# Foe break test after melee: 3 3
         Foe is routed: Melee",
    );
}

#[test]
fn a_unit_falls_back_through_its_friends() {
    check(
        locked(FOOT).blue("Other rifles 100 81"),
        "# Foe blows: 6
         # Foot break test after melee: 3 3
         Foot to 100 79: GiveGround",
    );
}

#[test]
fn a_unit_that_is_stopped_short_routs_and_may_be_lost() {
    check(
        locked(FOOT).red("Behind militia 100 90, facing = 0"),
        "# Foe blows: 6
         # Foot break test after melee: 3 3
         Foot is routed: Trapped
         Foot is eliminated: Trapped",
    );
    check(
        locked(FOOT).terrain("water", [0, 88, 200, 92]),
        "# Foe blows: 6
         # Foot break test after melee: 3 3
         Foot is routed: Trapped
         Foot is eliminated: Trapped",
    );
}

#[test]
fn the_retreating_recover_or_fall_back_half_a_move() {
    let retreating = field()
        .blue("Foot line-infantry 100 100, morale = 'retreating'")
        .red("Foe militia 100 150");
    check(
        retreating.clone(),
        "# Foot reactivity test to recover: 3
         Foot is shaken: Recovery",
    );
    check(
        retreating,
        "# Foot reactivity test to recover: 4
         Foot to 100 91: Retreat",
    );
}

#[test]
fn the_routed_halt_only_in_safety_or_by_their_betters() {
    let routed = |foe| field().blue("Foot line-infantry 100 100, morale = 'routed'").red(foe);
    check(
        routed("Foe militia 100 131"),
        "Foot to 100 82: Flight
         ! recover:",
    );
    check(routed("Foe militia 100 132"), "Foot is retreating: Recovery");
    check(
        routed("Foe militia 100 131").blue("Guard guard-infantry 100 88"),
        "Foot is retreating: Recovery",
    );
}

#[test]
fn a_router_that_leaves_the_table_is_gone_and_is_no_new_source() {
    check(
        field().blue("Foot militia 100 10, morale = 'routed'").red("Foe militia 100 30"),
        "Foot is eliminated: LeftTable
         ! panic",
    );
}
