use super::*;
use crate::game::log::LogKind;

impl Driver {
    /// The lines of the log that mention `word`, but for rolls.
    fn told(&self, word: &str) -> Vec<&str> {
        let entries =
            self.log.entries.iter().filter(|entry| !matches!(entry.kind, LogKind::Roll { .. }));
        entries.map(|entry| &*entry.text).filter(|text| text.contains(word)).collect()
    }

    fn routs(&mut self, unit: u16) {
        self.send(json!({ "edit": { "unit": unit, "morale": "routed" } }));
        self.pass();
        self.pass();
    }
}

#[test]
fn a_rout_says_how_many_must_test_and_a_failed_test_is_told_once() {
    let mut game = skirmish();
    game.routs(HUSSARS);
    assert_eq!(game.told("broken"), ["Hussars has broken, but no friend has to test."]);

    let mut game = skirmish();
    game.routs(MILITIA);
    game.send(json!({ "faces": [6] }));
    assert_eq!(game.told("broken"), ["Militia has broken, and 1 friend must test."]);
    assert_eq!(game.told("Volunteers"), ["Volunteers sees Militia break, and is shaken."]);
    assert_eq!(game.seen()["frame"]["side"], 1, "the breaking point is over");
}

#[test]
fn an_edit_is_told_by_the_morale_that_it_leaves() {
    let mut game = skirmish();
    game.send(json!({ "edit": { "unit": MILITIA, "casualties": 3 } }));
    assert_eq!(game.told("umpire"), ["The umpire changed Militia: shaken and 3 casualties."]);

    // A saved game may hold an edit that asked for more than the casualties allow.
    let text = game.record().to_text();
    let asked = r#"{"edit":{"unit":3,"morale":"steady","cohesion":9}}"#;
    let game = Driver::resume(&read(&format!("{text}{asked}\n"))).0;
    assert_eq!(game.told("umpire")[1], "The umpire changed Militia: cohesion 9.");
}

#[test]
fn a_step_on_initiative_is_told() {
    let mut game = skirmish_at_close_quarters();
    game.orders(json!({ "units": [FUSILIERS], "goal": { "at": [90, 50] } }), &[]);
    assert_eq!(game.told("Fusiliers"), ["Fusiliers uses its initiative to move."]);
}

#[test]
fn a_support_charge_is_told_to_end_the_order_of_the_mover() {
    let mut game = skirmish();
    game.orders(json!({ "units": [FUSILIERS], "goal": { "at": [90, 50] } }), &[&[1, 1]]);
    game.send(json!({ "choice": "try" }));
    game.send(json!({ "faces": [1, 1] }));
    let told = "Hussars charges Fusiliers. That ends the order of Fusiliers.";
    assert_eq!(game.told("charges"), [told]);
}

#[test]
fn an_order_says_when_a_formation_has_other_steps_than_the_check_gave() {
    let told = |formation: &str, faces: &[u8]| {
        let mut game = skirmish();
        game.send(json!({ "edit": { "unit": FUSILIERS, "formation": formation } }));
        game.orders(json!({ "units": [FUSILIERS], "goal": { "at": [100, 25] } }), &[faces]);
        game.told("Foy orders Fusiliers: ")[0].replace("Foy orders Fusiliers: ", "")
    };
    assert_eq!(told("line", &[1, 1]), "up to 3 steps.");
    assert_eq!(told("line", &[5, 6]), "the order fails.");
    assert_eq!(
        told("square", &[5, 6]),
        "the order fails, but in square formation Fusiliers has 1 step."
    );
    assert_eq!(
        told("square", &[1, 1]),
        "up to 3 steps, but in square formation Fusiliers has 1 step."
    );
}
