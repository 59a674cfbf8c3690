//! The table at which two computer generals fight.

use std::convert::Infallible;

use super::General;
use engine::SeededDice;
use engine::battle::{Answer, Battle, Event, Question, Roll, Table};
use engine::dice::Verdict;
use engine::scenario::PerSide;

/// Two generals, their dice, and someone who watches.
#[derive(Clone, Debug)]
pub struct Duel<W> {
    /// Who plays each side.
    pub generals: PerSide<General>,
    /// The dice.
    pub dice: SeededDice,
    /// Sees all that passes.
    pub watcher: W,
}

/// Sees a battle as it is fought. What it leaves out costs nothing.
pub trait Watcher {
    /// A roll was made. The rules have yet to act on it.
    fn rolled(&mut self, _battle: &Battle, _roll: &Roll, _faces: &[u8], _verdict: Verdict) {}

    /// A question was answered. The rules have yet to act on it.
    fn answered(&mut self, _battle: &Battle, _question: Question, _answer: &Answer) {}

    /// Something happened.
    fn told(&mut self, _battle: &Battle, _event: Event) {}
}

/// Nobody is watching.
impl Watcher for () {}

impl<W: Watcher> Table for Duel<W> {
    type Stop = Infallible;

    fn roll(&mut self, battle: &Battle, roll: &Roll) -> Result<Verdict, Infallible> {
        let reading = roll.reading(battle.rules());
        let faces = self.dice.roll(battle, roll, &reading);
        let verdict = reading.read(&faces);
        self.watcher.rolled(battle, roll, &faces, verdict);
        Ok(verdict)
    }

    fn choose(&mut self, battle: &Battle, question: Question) -> Result<Answer, Infallible> {
        let side = battle.asked(question);
        let answer =
            self.generals[side].answer(battle, question, self.dice.policy_rng(battle, side));
        self.watcher.answered(battle, question, &answer);
        Ok(answer)
    }

    #[inline]
    fn tell(&mut self, battle: &Battle, event: Event) {
        self.watcher.told(battle, event);
    }
}
