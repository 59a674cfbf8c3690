use engine::input::{Origin, Problem, Source};
use engine::record::{self, Difference};

use super::scenario::Scenario;
use crate::Problems;

/// A battle as far as it has been fought: its scenario, and every choice, roll and event.
///
/// Its text is the file that `sabretache replay` tells and `sabretache play` takes up.
///
/// ```
/// use sabretache::{Answer, Game, Record, Scenario};
///
/// let mut game = Game::new(&Scenario::builtin("meeting")?, 7);
/// game.apply(&Answer::Pass)?;
///
/// let record = Record::from_text(&game.record().to_text())?;
/// record.verify()?;
/// assert_eq!(Game::resume(&record)?.record(), game.record());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Record(pub(crate) record::Record);

impl Record {
    /// Reads a record's file. A last line that was cut short is left out.
    ///
    /// # Errors
    ///
    /// If it is no record, or a line of it is damaged.
    pub fn from_text(text: &str) -> Result<Self, Problems> {
        let loaded = record::Record::load(&Source::of_any_length("record", text, Origin::Text));
        loaded.map(|it| Self(it.value)).map_err(Problems::of)
    }

    /// The file: JSON Lines.
    pub fn to_text(&self) -> String {
        self.0.to_text()
    }

    /// What was fought, and under which rules.
    ///
    /// A record gives every length, so rules that are laid on this cannot `scale` them.
    pub fn scenario(&self) -> Scenario {
        Scenario::of(self.0.scenario())
    }

    /// Plays the battle again from its dice and choices.
    ///
    /// # Errors
    ///
    /// The first line that is not what the rules make of those before it.
    pub fn verify(&self) -> Result<(), Problems> {
        self.0.verify().map_err(difference)
    }
}

pub(super) fn difference(Difference { line, turn, detail }: Difference) -> Problems {
    Problems::of(Problem::error(format!("line {line}, in turn {turn}: {detail}")).into())
}
