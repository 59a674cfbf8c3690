//! JSON, in which no roster is read, but in which list builders export theirs.

use super::Unreadable;

/// Whether `text` opens as a JSON object, or as a list of them. No TOML does.
pub fn is_json(text: &str) -> bool {
    opening(text).starts_with(['"', '}'])
}

/// Whether `text` is JSON, and not the record of a battle.
pub fn is_foreign(text: &str) -> bool {
    is_json(text) && !text.contains("\"sabretache\"")
}

/// What `text`, which is JSON, is, and what to give in its place.
pub(super) fn refusal(text: &str) -> Unreadable {
    let is_under = |key| opening(text).starts_with(&format!("\"{key}\""));
    if !is_foreign(text) {
        Unreadable::new("it is the record of a battle, and not a roster", "`replay` reads it")
    } else if ["roster", "catalogue", "gameSystem"].into_iter().any(is_under) {
        Unreadable::new(
            "it is an army list in JSON, as New Recruit exports it",
            "export it again in BattleScribe's format, as .ros or .rosz (a catalogue as .cat)",
        )
    } else {
        Unreadable::new(
            "it is JSON, and not a roster, a scenario or the record of a battle",
            "if it lists troops, export it as .ros or .rosz, or as a spreadsheet: .csv or .xlsx",
        )
    }
}

/// What follows the first brace, if `text` opens with one.
fn opening(text: &str) -> &str {
    let text = text.trim_start_matches(|it: char| it == '[' || it.is_whitespace());
    text.strip_prefix('{').unwrap_or_default().trim_start()
}
