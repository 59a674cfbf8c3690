//! The cookbook's rules, and a scenario in which all of them can tell.

use std::process::Command;

use tempfile::{NamedTempFile, TempPath};

/// The forty club rules and abilities, dealt into four hands.
pub const HANDS: [&str; 4] = [
    "enemy-fires fire-before-orders no-sidesteps skirmishers-give-way one-to-a-face no-enfilade key-units determined-charge pas-de-charge terrifying-charge",
    "stand-to-reform two-sixes blunder-in-place square-unless-secure at-home-in-the-woods streets test-to-respond ferocious-charge shrapnel wavering",
    "slow-sidesteps opposed-melee rally-and-join hasty-square blind-in-the-woods disorder-save bloodthirsty freshly-raised steady davout",
    "brigade-losses winded declared-evade low-ammunition woodsmen mixed-order elite heavy-cavalry-d3 superbly-drilled murat",
];

const TAGS: &str = "tags = ['key', 'determined charge', 'pas de charge', 'terrifying charge', \
    'ferocious charge', 'shrapnel', 'wavering', 'bloodthirsty', 'freshly raised', 'steady', \
    'mixed order', 'elite', 'heavy cavalry d3', 'superbly drilled']";

/// A file of `meeting`, in which so many `sides` have every ability.
pub fn tagged_meeting(sides: usize) -> TempPath {
    let meeting = sabretache(&["new", "--from", "meeting"]).output().unwrap().stdout;
    let tagged = String::from_utf8(meeting)
        .unwrap()
        .replacen("[[side]]\n", &format!("[[side]]\n{TAGS}\n"), sides)
        .replacen(
            "general = { ",
            "general = { tags = ['marshal davout', 'marshal murat'], ",
            sides,
        );
    let path = NamedTempFile::with_suffix(".toml").unwrap().into_temp_path();
    std::fs::write(&path, tagged).unwrap();
    path
}

pub fn sabretache(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sabretache"));
    command.args(arguments);
    command
}
