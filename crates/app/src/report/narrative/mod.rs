//! A battle report, told from the lines of a record and never from the rules.
//!
//! It follows the sequence of play, and says that a thing happened only if a line says so.
//! It is in the past tense and has no pronouns for units, so that it reads as well of "Scots Greys"
//! as of "Ross's troop".

mod cascade;
mod charge;
mod combat;
mod effects;
mod fire;
mod manoeuvre;
mod prose;
mod ruling;
mod summary;
mod turn;
mod umpire;

use std::fmt::{self, Display, Formatter};

use textwrap::{Options, WordSplitter};

pub(super) use self::manoeuvre::some;
pub(super) use self::prose::{brigade, place};
pub use self::ruling::stopped_chain;
pub(super) use self::summary::{closing, opening};
pub use self::summary::{origin, result};
use self::turn::Turn;
pub use self::umpire::{commander_edit, edit};
use super::dice;
use engine::battle;
use engine::record::{Event, Line, Phase, Record, Snapshot};
use engine::scenario::SideId;

const WIDTH: usize = 100;

/// The report of a battle. Printing it gives plain text.
pub struct Narrative<'a> {
    pub record: &'a Record,
    /// Whether each turn is followed by its rolls.
    pub dice: bool,
}

/// One side's turn, or the lines before the first.
pub(super) struct Chapter<'a> {
    pub turn: Option<(u16, SideId)>,
    pub lines: &'a [Line],
    pub paragraphs: Vec<String>,
    /// How things stood at its end, unless the record stops short of that.
    pub after: Option<&'a Snapshot>,
}

pub(super) fn chapters(record: &Record) -> impl Iterator<Item = Chapter<'_>> {
    let turn_begun_by = |line: &Line| match *line {
        Line::Event(Event::TurnBegan { turn, side }) => Some((turn, side)),
        _ => None,
    };
    let mut before = None;
    record.lines().chunk_by(move |_, next| turn_begun_by(next).is_none()).map(move |lines| {
        let turn = turn_begun_by(&lines[0]);
        let paragraphs = turn.map_or(Vec::new(), |_| Turn::tell(record.scenario(), before, lines));
        let after = lines.iter().rev().find_map(|line| match line {
            Line::Snapshot(snapshot) => Some(&**snapshot),
            _ => None,
        });
        before = after.or(before);
        Chapter { turn, lines, paragraphs, after }
    })
}

impl Display for Narrative<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let scenario = self.record.scenario();
        writeln!(formatter, "{}\n", scenario.name)?;
        if !scenario.briefing.is_empty() {
            let briefing = scenario.briefing.split_whitespace().collect::<Vec<_>>().join(" ");
            write_wrapped(formatter, &(briefing + "\n"), ["", ""])?;
        }
        for paragraph in summary::opening(self.record) {
            write_wrapped(formatter, &paragraph, ["", "  "])?;
        }
        for chapter in chapters(self.record) {
            if let Some((turn, side)) = chapter.turn {
                writeln!(formatter, "\nTurn {turn}, {}", scenario.sides[side].name)?;
            }
            for paragraph in &chapter.paragraphs {
                write_wrapped(formatter, paragraph, ["  ", "    "])?;
            }
            if self.dice {
                self.write_dice(formatter, chapter.lines)?;
            }
        }
        writeln!(formatter)?;
        write_wrapped(formatter, &result(self.record), ["", ""])?;
        let closing = summary::closing(self.record);
        closing.iter().try_for_each(|paragraph| write_wrapped(formatter, paragraph, ["  ", "    "]))
    }
}

impl Narrative<'_> {
    /// Each roll keeps to one line, however long, so that the log can be searched.
    fn write_dice(&self, formatter: &mut Formatter<'_>, lines: &[Line]) -> fmt::Result {
        let mut unannounced: Option<Phase> = None;
        for line in lines {
            if let Line::Event(Event::PhaseBegan(phase)) = *line {
                unannounced = Some(phase);
            }
            let Some(entry) = dice::log_entry(line, self.record.scenario()) else { continue };
            if let Some(phase) = unannounced.take() {
                writeln!(formatter, "  Dice for {}:", battle::Phase::from(phase).in_words())?;
            }
            writeln!(formatter, "    {entry}")?;
        }
        Ok(())
    }
}

fn write_wrapped(formatter: &mut Formatter<'_>, text: &str, indents: [&str; 2]) -> fmt::Result {
    let options = Options::new(WIDTH)
        .word_splitter(WordSplitter::NoHyphenation)
        .initial_indent(indents[0])
        .subsequent_indent(indents[1]);
    writeln!(formatter, "{}", textwrap::fill(text, options))
}

#[cfg(test)]
mod laws;
#[cfg(test)]
mod tests;
