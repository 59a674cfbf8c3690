use super::*;
use crate::battle::what_if;
use crate::scenario::{SideId, UnitId};

#[test]
fn a_unit_that_is_left_out_stays_away_and_counts_as_sound() {
    let position = field()
        .blue("Foot line-infantry 100 50")
        .reinforce(SideId::A, 1, "Far dragoons 20 20")
        .reinforce(SideId::B, 2, "Late dragoons 50 180")
        .red("Near line-infantry 100 70");
    let mut battle = Playable::new(&position.scenario());
    [1, 3].into_iter().for_each(|unit| what_if::leave_out(&mut battle, UnitId(unit)));

    while battle.state().outcome().is_none() {
        battle.beat(&mut Script::new(""));
    }
    let standing = [0, 1, 2, 3].map(|unit| battle[UnitId(unit)].is_standing());
    assert_eq!(standing, [true, false, true, false]);
    assert_eq!(battle.army_losses(SideId::A), (0, 2));
}
