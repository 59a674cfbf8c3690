//! Reinforcements, broken brigades and the end of the battle.

use super::{Position, check, field};
use crate::scenario::SideId;

const OBJECTIVE: &str = "objective = [{ name = 'Farm', at = [100, 60] }]";

/// One unit a side, far apart, for the whole battle.
fn standoff() -> Position {
    field().blue("Foot line-infantry 100 50").red("Foe line-infantry 100 190").lasting(4)
}

#[test]
fn reinforcements_arrive_in_their_turn_on_free_ground() {
    check(
        standoff().reinforce(SideId::A, 2, "Late militia 100 50"),
        "turn 2 of Blue
         Late to 100 47.7: Placement
         Reserve arrives",
    );
}

#[test]
fn a_diced_brigade_rolls_in_each_of_its_turns_until_it_comes() {
    let late = |roll| standoff().reinforce(SideId::A, roll, "Late militia 20 20");
    check(
        late("1, arrival_roll = [5, 3]"),
        "# Late arrival: 4
         # Late arrival: 3
         turn 2 of Blue
         Reserve arrives",
    );
    check(late("1, arrival_roll = 5"), "# Late arrival: 4\n# Late arrival: 4\n! arrives");
    check(late("1, arrival_roll = [6, 1]"), "turn 2 of Blue\nReserve arrives");
    check(late("2, arrival_roll = 2").lasting(2), "! arrival");
}

#[test]
fn a_side_may_have_a_break_point_of_its_own() {
    let losing =
        standoff().blue("Sound militia 20 20").blue("Lost militia 50 20, morale = 'eliminated'");
    check(losing.clone(), "nobody wins: Nightfall");
    check(losing.clone().side(SideId::B, "break_point = 30"), "nobody wins: Nightfall");
    check(losing.side(SideId::A, "break_point = 30").lasting(2), "Red wins: ArmyBroke");
}

#[test]
fn objectives_count_for_their_worth() {
    let held = |worth| {
        standoff().with(&format!(
            "objective = [{{ name = 'Farm', at = [100, 55] }}, {{ name = 'Barn', at = [100, 45] }},
                          {{ name = 'Bridge', at = [100, 185], worth = {worth} }}]"
        ))
    };
    check(held(1), "Blue wins: Objectives");
    check(held(2), "nobody wins: Nightfall");
    check(held(3), "Red wins: Objectives");
}

#[test]
fn a_brigade_breaks_when_more_than_half_is_lost_guns_aside() {
    check(
        standoff().blue("Spent militia 20 20, casualties = 3").lasting(1),
        "fire phase
         ! breaks",
    );
    check(
        field()
            .blue("Spent militia 20 20, casualties = 3")
            .blue("Guns foot-artillery 50 20")
            .red("Foe militia 100 190")
            .lasting(2),
        "Blue brigade breaks
         turn 1 of Red
         Red wins: ArmyBroke",
    );
}

#[test]
fn a_rally_comes_in_time_to_save_a_brigade() {
    check(
        field().blue("Spent militia 20 20, casualties = 3").red("Foe militia 100 190"),
        "> rally Spent
         Spent is steady: Rally
         ! breaks",
    );
}

#[test]
fn a_broken_brigade_does_not_advance() {
    check(
        standoff()
            .blue("Spent militia 20 20, casualties = 3")
            .blue("Worn militia 40 20, casualties = 3")
            .with("rules.victory.army_percent = 100")
            .reinforce(SideId::A, 3, "Late militia 180 20")
            .lasting(3),
        "> pass
         > pass
         > order Foot: go 100 60
         turn 2 of Blue
         Foot balks: Foot is of a broken brigade, and will not advance",
    );
}

#[test]
fn two_broken_armies_draw() {
    check(
        field()
            .blue("Spent militia 20 20, casualties = 3")
            .red("Worn militia 100 190, casualties = 3")
            .lasting(2),
        "nobody wins: ArmyBroke",
    );
}

#[test]
fn objectives_decide_at_nightfall_and_then_the_holder() {
    check(
        standoff().with(OBJECTIVE).with("holder = 'Red'"),
        "Blue takes an objective
         Blue wins: Objectives",
    );
    check(standoff().with("holder = 'Red'"), "Red wins: Nightfall");
    check(standoff(), "nobody wins: Nightfall");
}

#[test]
fn an_objective_needs_a_steady_unit_and_no_rival() {
    check(standoff().red("Rival militia 100 70").with(OBJECTIVE), "nobody wins: Nightfall");
    check(
        field()
            .blue("Foot militia 100 50, morale = 'shaken'")
            .red("Foe militia 100 190")
            .with(OBJECTIVE)
            .lasting(4),
        "nobody wins: Nightfall",
    );
}
