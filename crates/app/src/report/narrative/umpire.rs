//! What the umpire did.

use super::prose;
use engine::input::counted;
use engine::record::{CommanderEdit, Edit};
use engine::scenario::Scenario;

/// As in "The umpire changed 1st Foot: moved, shaken and 2 casualties."
pub fn edit(scenario: &Scenario, edit: &Edit) -> String {
    let changes = [
        edit.pose.map(|_| "moved".to_owned()),
        edit.formation.map(|formation| format!("{formation} formation")),
        edit.morale.map(|morale| morale.to_string()),
        edit.disordered.map(|is| if is { "disordered" } else { "in order" }.to_owned()),
        edit.casualties.map(|count| counted(count, "casualty")),
        edit.cohesion.map(|cohesion| format!("cohesion {cohesion}")),
    ];
    let name = &scenario[edit.unit].name;
    match prose::list(changes.into_iter().flatten()).as_str() {
        "" => format!("The umpire let {name} be."),
        changes => format!("The umpire changed {name}: {changes}."),
    }
}

/// As in "The umpire moved Kempt."
pub fn commander_edit(scenario: &Scenario, edit: &CommanderEdit) -> String {
    format!("The umpire moved {}.", scenario[edit.commander].name)
}
