//! Distances, as the players are told them.

use engine::rules::Rules;

/// As in "half a move" or "2 moves".
pub(super) fn moves(count: f64) -> String {
    match count {
        0.5 => "half a move".to_owned(),
        1.0 => "one move".to_owned(),
        ..1.0 => format!("{count} of a move"),
        _ => format!("{count} moves"),
    }
}

/// How far `count` moves are, as in "18 cm for infantry, 27 cm for cavalry".
pub(super) fn lengths_of_moves(count: f64, rules: &Rules) -> String {
    let [infantry, cavalry] =
        [rules.movement.infantry, rules.movement.cavalry].map(|it| rules.show_length(it * count));
    format!("{infantry} for infantry, {cavalry} for cavalry")
}
