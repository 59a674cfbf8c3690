//! One word of the language by itself, as a menu offers it.

use super::Roll;
use crate::input::{Key, Kind};
use crate::rules::house::{Action, Aspect, Bar, GameTest, When};

/// How a `word` that `key` takes reads after what that key `says`.
pub fn in_a_menu(key: &Key, word: &str) -> String {
    let what = if let Kind::Word(what, _) = key.kind.item() { what } else { key.name };
    let phrase = match what {
        "moment" => word.parse().ok().map(moment),
        "action" => word.parse().ok().map(|it: Action| it.verb().into()),
        "bar" => word.parse().ok().map(|it: Bar| it.lifted().into()),
        "roll" => word.parse().ok().map(roll),
        "test" | "test of the game" => word.parse().ok().map(|it: GameTest| it.taken().into()),
        _ => None,
    };
    phrase.unwrap_or_else(|| word.replace('-', " "))
}

fn moment(when: When) -> String {
    match (when, when.phrase().0) {
        (When::Rolled, verb) => format!("{verb} made a roll"),
        (When::PassingThrough, verb) => format!("{verb} through friends"),
        (When::Fighting | When::RoundWon | When::RoundLost | When::RoundDrawn, verb) => {
            format!("{verb} of melee")
        }
        (_, verb) => verb.into(),
    }
}

fn roll(aspect: Aspect) -> String {
    match aspect.in_words() {
        Roll::Test(rolls) | Roll::Face(rolls) => rolls.into(),
        Roll::Count(when) => format!("the number of dice {when}"),
        Roll::Hits(when) => format!("rolls to hit {when}"),
        Roll::Saves => "saves".into(),
        Roll::Score => "the melee result".into(),
    }
}
