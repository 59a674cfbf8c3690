//! Playing a record again from its dice and choices, on one battle that is never copied.

use serde_json::Value;

use super::{Line, Record, Snapshot, json};
use crate::battle::{
    Answer, Battle, Event, Moment, Position, Prompt, Question, Reply, Roll, Table,
};
use crate::dice::Verdict;

/// The first place where a record and the rules part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The number of the line in the file, whose header is line 1. Blank lines are not counted.
    pub line: usize,
    /// The game turn that was being played.
    pub turn: u16,
    /// What the record has there, and what the rules make of it.
    pub detail: String,
}

/// Why lines were not followed as far as a snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// They ran out.
    Unfinished,
    /// The one at `index` is not what the rules make of those before it.
    Differs { index: usize, detail: String },
}

impl Record {
    /// Plays the battle again, and holds each line to what the rules make of the dice and choices
    /// before it. Each turn is taken up from its snapshot, which shows that the snapshot will serve.
    ///
    /// # Errors
    ///
    /// The first difference.
    pub fn verify(&self) -> Result<(), Difference> {
        let (mut battle, mut first_line) = (Battle::new(&self.scenario), 2);
        for lines in self.turns() {
            let turn = battle.state().turn();
            match follow(battle, lines, |_, _| {}) {
                Ok(snapshot) => battle = snapshot.resume(&self.scenario),
                Err(Stop::Unfinished) => break,
                Err(Stop::Differs { index, detail }) => {
                    return Err(Difference { line: first_line + index, turn, detail });
                }
            }
            first_line += lines.len();
        }
        Ok(())
    }
}

/// Plays the `lines` of one [turn](Record::turns) on `battle`, up to the snapshot that ends it.
/// `see` is shown the battle at each line before that, and with no line where play waited.
pub fn follow(
    mut battle: Battle<'_>,
    lines: &[Line],
    see: impl FnMut(&Battle<'_>, Option<&Line>),
) -> Result<Snapshot, Stop> {
    let mut follower = Follower { lines, next: 0, stop: None, see };
    loop {
        // An edit is made before the beat that opens with the question at which it was given.
        while let Some(Reply::Edit(_)) = follower.peek()?.reply()
            && let Some(prompt) =
                Position::new(battle.clone()).prompt().filter(|it| it.takes_edits())
            && let Reply::Edit(edit) = follower.reply(&battle, prompt)?
        {
            battle.edit(&edit);
            follower.witness(&battle, &Moment::Edited(edit))?;
        }
        battle.beat(&mut follower)?;
        if let Some(snapshot) = Snapshot::of(&battle) {
            follower.expect(&Line::Snapshot(snapshot.clone().into()))?;
            return Ok(snapshot);
        }
    }
}

/// A table whose dice and choices are those of a record.
struct Follower<'a, F> {
    lines: &'a [Line],
    next: usize,
    /// What went wrong at an event, where a table cannot stop play.
    stop: Option<Stop>,
    see: F,
}

impl<'a, F: FnMut(&Battle<'_>, Option<&Line>)> Follower<'a, F> {
    fn peek(&self) -> Result<&'a Line, Stop> {
        self.stop.clone().map_or_else(|| self.lines.get(self.next).ok_or(Stop::Unfinished), Err)
    }

    /// Passes over the next line, which must agree with `played`.
    fn expect(&mut self, played: &Line) -> Result<(), Stop> {
        let recorded = self.peek()?;
        if !recorded.agrees_with(played) {
            let value = |line: &Line| serde_json::to_value(line.unworded()).unwrap_or_default();
            return Err(self.differs(contrast("", &value(recorded), &value(played))));
        }
        self.next += 1;
        Ok(())
    }

    fn witness(&mut self, battle: &Battle<'_>, moment: &Moment) -> Result<(), Stop> {
        let line = Line::new(battle.scenario(), moment);
        self.expect(&line)?;
        (self.see)(battle, Some(&line));
        Ok(())
    }

    /// The reply in the next line, which must fit `prompt`.
    fn reply(&mut self, battle: &Battle<'_>, prompt: &Prompt) -> Result<Reply, Stop> {
        let line = self.peek()?;
        (self.see)(battle, None);
        let Some(reply) = line.reply() else {
            let wanted = match prompt {
                Prompt::Roll(roll) => format!("a roll ({})", roll.purpose),
                Prompt::Question(_) => "a choice".to_owned(),
            };
            let found = json(line);
            return Err(
                self.differs(format!("the rules call for {wanted}, but the record has {found}"))
            );
        };
        prompt.admits(battle, &reply).map_err(|misfit| {
            self.differs(format!("it is refused: {}", misfit.explain(battle.scenario())))
        })?;
        Ok(reply)
    }

    fn differs(&self, detail: String) -> Stop {
        Stop::Differs { index: self.next, detail }
    }
}

impl<F: FnMut(&Battle<'_>, Option<&Line>)> Table for Follower<'_, F> {
    type Stop = Stop;

    fn roll(&mut self, battle: &Battle<'_>, roll: &Roll) -> Result<Verdict, Stop> {
        let Reply::Faces(faces) = self.reply(battle, &Prompt::Roll(roll.clone()))? else {
            unreachable!("a roll admits nothing else")
        };
        let verdict = roll.reading(battle.rules()).read(&faces);
        self.witness(battle, &Moment::Rolled(roll.clone(), faces)).map(|()| verdict)
    }

    fn choose(&mut self, battle: &Battle<'_>, question: Question) -> Result<Answer, Stop> {
        let Reply::Answer(answer) = self.reply(battle, &Prompt::Question(question))? else {
            unreachable!("an edit is taken before its beat")
        };
        self.witness(battle, &Moment::Answered(question, answer.clone())).map(|()| answer)
    }

    fn tell(&mut self, battle: &Battle<'_>, event: Event) {
        self.stop = self.witness(battle, &Moment::Told(event)).err();
    }
}

/// Names the innermost part of a line, below `path`, that holds the first difference.
fn contrast(path: &str, recorded: &Value, played: &Value) -> String {
    let inner = match (recorded, played) {
        (Value::Object(ours), Value::Object(theirs))
            if ours.keys().any(|key| theirs.contains_key(key)) =>
        {
            let mut keys = ours.keys().chain(theirs.keys());
            let key = keys.find(|&key| recorded[key] != played[key]);
            key.map(|key| (format!("{path}.{key}"), &recorded[key], &played[key]))
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            let index = ours.iter().zip(theirs).position(|(ours, theirs)| ours != theirs);
            index.map(|index| (format!("{path}[{index}]"), &ours[index], &theirs[index]))
        }
        _ => None,
    };
    match inner {
        Some((path, recorded, played)) => contrast(&path, recorded, played),
        None if path.is_empty() => {
            format!("the rules give {played}, but the record has {recorded}")
        }
        None => format!("for `{path}` the rules give {played}, but the record has {recorded}"),
    }
}
