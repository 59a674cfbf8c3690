use super::*;
use crate::scenario::{SideId, UnitId};

#[test]
fn a_brigade_that_is_left_out_stays_away_and_counts_as_sound() {
    let position = field()
        .blue("Foot line-infantry 100 50")
        .reinforce(SideId::A, 1, "Far dragoons 20 20")
        .red("Near line-infantry 100 70")
        .red("Comrade line-infantry 180 180");
    let scenario = position.scenario();
    let mut battle = Battle::new(&scenario);
    battle.suppose_only_near(UnitId(0), 30.0);

    let Ok(_) = battle.play(&mut Script::new(""));
    let standing = [0, 1, 2, 3].map(|unit| battle[UnitId(unit)].is_standing());
    assert_eq!(standing, [true, false, true, true]);
    assert_eq!(battle.army_losses(SideId::A), (0, 2));
}
