//! A recorded turn as its rolls and choices, each with the way back to it.

use super::playouts::Playouts;
use crate::generals::{Asked, General, Policy};
use engine::battle::{
    Answer, Battle, BeatSoFar, Phase, Playable, Position, Prompt, Question, Reply,
};
use engine::record::Turn;
use engine::scenario::SideId;

/// A place in a game from which it can be played on.
#[derive(Clone)]
pub(super) struct Moment {
    opening: Playable,
    replies: Vec<Reply>,
}

impl Moment {
    pub fn between_turns(opening: Playable) -> Self {
        Self { opening, replies: Vec::new() }
    }

    pub fn beat(&self) -> BeatSoFar<'_> {
        BeatSoFar { opening: &self.opening, replies: &self.replies }
    }

    pub fn battle(&self) -> Battle {
        Position::after(self.opening.clone(), self.replies.clone()).battle().clone()
    }
}

/// A roll or a choice.
pub(super) struct Step {
    pub before: Moment,
    /// The place of its line in the record.
    pub line: usize,
    /// Whose turn it is.
    pub active: SideId,
    /// Whether it falls in a phase in which that side moves its troops.
    pub is_in_command: bool,
    /// There is none for a roll.
    pub choice: Option<Choice>,
}

#[derive(Clone)]
pub(super) struct Choice {
    pub side: SideId,
    pub question: Question,
    pub answer: Answer,
    /// Whether `marshal` would have chosen otherwise.
    pub is_own: bool,
    /// What `search` would have.
    pub advice: Answer,
}

impl Step {
    /// Those of `turn`, unless an umpire stepped in or today's rules would play it otherwise.
    pub fn all_of(turn: &Turn<'_>, playouts: &Playouts) -> Option<Vec<Self>> {
        turn.follow(&mut |_, _| {}).ok()?;
        let (mut position, mut steps) = (Position::new(turn.opening()), Vec::new());
        for (line, reply) in
            (turn.start..).zip(turn.lines).filter_map(|(at, it)| Some((at, it.reply()?)))
        {
            while position.commit() {}
            let (battle, beat) = (position.battle(), position.so_far());
            let choice = match (position.prompt()?, &reply) {
                (_, Reply::Edit(_)) => return None,
                (&Prompt::Question(question), Reply::Answer(answer)) => {
                    let asked =
                        Asked { battle, question, beat: Some(beat), rng: playouts.rng(line) };
                    let [usual, advice] = [General::Marshal, General::Search]
                        .map(|it| battle.counted(question, it.answer(&asked)));
                    Some(Choice {
                        side: battle.asked(question),
                        question,
                        is_own: usual != *answer,
                        answer: answer.clone(),
                        advice,
                    })
                }
                _ => None,
            };
            let before = Moment { opening: beat.opening.clone(), replies: beat.replies.to_vec() };
            let is_in_command = matches!(
                battle.state().phase(),
                Phase::Initiative | Phase::Orders | Phase::Commanders
            );
            steps.push(Self {
                before,
                line,
                active: battle.state().active(),
                is_in_command,
                choice,
            });
            position.reply(reply).ok()?;
        }
        Some(steps)
    }
}
