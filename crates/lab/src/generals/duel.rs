//! The table at which two computer generals fight.

use std::convert::Infallible;

use super::{Asked, Policy};
use engine::SeededDice;
use engine::battle::{
    Answer, Battle, BeatSoFar, Event, Outcome, Playable, Question, Reply, Roll, Table,
};
use engine::dice::{Fall, Verdict};
use engine::scenario::PerSide;

/// Two generals, their dice, and someone who watches.
///
/// Nothing is a type parameter, since each table has a compiled copy of all the rule code.
pub struct Duel<'a> {
    generals: PerSide<&'a dyn Policy>,
    dice: SeededDice,
    watcher: &'a mut dyn Watcher,
    /// Replies that are given before any dice or general is asked, the next one last.
    script: Vec<Reply>,
    /// How the beat in hand opened and its replies so far, if a general [wants](Policy::looks_back) them.
    beat: Option<(Playable, Vec<Reply>)>,
}

/// Sees a battle as it is fought.
pub trait Watcher {
    /// A roll was made. The rules have yet to act on it.
    fn rolled(&mut self, _battle: &Battle, _roll: &Roll, _faces: &[u8], _verdict: Verdict) {}

    /// A question was answered. The rules have yet to act on it.
    fn answered(&mut self, _battle: &Battle, _question: Question, _answer: &Answer) {}

    fn told(&mut self, _battle: &Battle, _event: Event) {}

    fn beat_ended(&mut self, _battle: &Playable) {}
}

/// Nobody is watching.
impl Watcher for () {}

impl<'a> Duel<'a> {
    pub fn new(
        generals: &'a PerSide<impl Policy>,
        dice: SeededDice,
        watcher: &'a mut dyn Watcher,
    ) -> Self {
        let generals = PerSide::from_fn(|side| &generals[side] as &dyn Policy);
        Self { generals, dice, watcher, script: Vec::new(), beat: None }
    }

    /// Fights on to the end.
    pub fn play(&mut self, battle: &mut Playable) -> Outcome {
        self.play_until(battle, |_| false);
        battle.state().outcome().expect("nothing else stops it")
    }

    /// Fights on until a beat ends with the battle over, or as `is_done` wants it.
    pub fn play_until(&mut self, battle: &mut Playable, mut is_done: impl FnMut(&Battle) -> bool) {
        let keeps_beats = self.generals.0.iter().any(|it| it.looks_back(battle.scenario()));
        while battle.state().outcome().is_none() {
            if keeps_beats {
                self.beat = Some((battle.clone(), Vec::new()));
            }
            battle.beat(self);
            self.watcher.beat_ended(battle);
            if is_done(battle) {
                break;
            }
        }
    }

    /// The battle to play on, in which `beat` is played again and its question gets any `answer`.
    pub fn take_up(&mut self, beat: BeatSoFar<'_>, answer: Option<Answer>) -> Playable {
        let replies = beat.replies.iter().filter(|it| !matches!(it, Reply::Edit(_))).cloned();
        self.script = replies.chain(answer.map(Reply::Answer)).rev().collect();
        beat.after_edits()
    }

    fn keep(&mut self, reply: impl FnOnce() -> Reply) {
        if let Some((_, replies)) = &mut self.beat {
            replies.push(reply());
        }
    }
}

impl Table for Duel<'_> {
    type Stop = Infallible;

    fn roll(&mut self, battle: &Battle, roll: &Roll) -> Result<Fall, Infallible> {
        let reading = roll.reading(battle.rules());
        let faces = match self.script.pop() {
            Some(Reply::Faces(faces)) => faces,
            _ => self.dice.roll(battle, roll, &reading),
        };
        let fall = reading.fall(&faces, roll.is_watched());
        self.watcher.rolled(battle, roll, &faces, fall.verdict);
        self.keep(|| Reply::Faces(faces));
        Ok(fall)
    }

    fn choose(&mut self, battle: &Battle, question: Question) -> Result<Answer, Infallible> {
        let side = battle.asked(question);
        let answer = if let Some(Reply::Answer(answer)) = self.script.pop() {
            answer
        } else {
            let beat = self.beat.as_ref().map(|(opening, replies)| BeatSoFar { opening, replies });
            let rng = self.dice.policy_rng(battle, side);
            self.generals[side].answer(&Asked { battle, question, beat, rng })
        };
        self.watcher.answered(battle, question, &answer);
        self.keep(|| Reply::Answer(answer.clone()));
        Ok(answer)
    }

    fn tell(&mut self, battle: &Battle, event: Event) {
        self.watcher.told(battle, event);
    }
}
