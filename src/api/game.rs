use std::sync::Arc;

use engine::battle::Reply;
use engine::record::{self, Provenance};
use engine::scenario::{self, PerSide};
use lab::generals::General;

use super::Facade;
use super::choice::Refusal;
use super::record::{Record, difference};
use crate::{Answer, Player, Problems, Scenario, SideId, View};

/// A battle in progress. It rolls its own dice, and stops at each question for a player.
///
/// A clone goes on by itself, with the same dice.
///
/// ```
/// use sabretache::{Answer, Game, Scenario};
///
/// let mut game = Game::new(&Scenario::builtin("meeting")?, 1815);
///
/// let refusal = game.apply(&Answer::Try).unwrap_err();
/// assert_eq!(refusal.to_string(), "that does not answer the question");
///
/// while let Some(side) = game.asked() {
///     let candidates = game.view(side).candidates();
///     game.apply(candidates.get(1).unwrap_or(&candidates[0]))?;
/// }
/// println!("The winner is {:?}", game.winner());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(pub(crate) engine::Game);

impl Game {
    /// A battle before its first question. It has the dice of battle 1 of `seed`.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self::begin(&scenario.inner, PerSide([General::Program; 2]), seed, 1)
    }

    /// The same for any `battle` of the seed, with a record that names `generals`.
    pub(crate) fn begin(
        scenario: &Arc<scenario::Scenario>,
        generals: PerSide<General>,
        seed: u64,
        battle: u64,
    ) -> Self {
        let provenance =
            Provenance::new(PerSide(generals.0.map(|it| it.to_string())), seed, battle);
        let record = record::Record::new(scenario.clone(), provenance, Vec::new());
        Self::take_up(&record, seed).expect("a record with no lines has none that differ")
    }

    /// Goes on from where `record` stops, with its dice. If they were typed, those to come are of
    /// seed 0.
    ///
    /// # Errors
    ///
    /// If its last turn is unfinished, and is not what the rules make of its dice and choices.
    pub fn resume(record: &Record) -> Result<Self, Problems> {
        Self::take_up(&record.0, record.0.provenance().seed.unwrap_or(0))
    }

    pub(super) fn take_up(record: &record::Record, seed: u64) -> Result<Self, Problems> {
        let seed = if record.is_over() { record.provenance().seed } else { Some(seed) };
        let provenance = Provenance { seed, ..record.provenance().clone() };
        let record =
            record::Record::new(record.scenario().clone(), provenance, record.lines().to_vec());
        let mut game = Self(engine::Game::resume(record, |_, _| {}).map_err(difference)?);
        game.roll_on();
        Ok(game)
    }

    /// The side that must answer next, or `None` once the battle is over.
    pub fn asked(&self) -> Option<SideId> {
        self.0.question().map(|question| SideId::of(self.0.battle().asked(question)))
    }

    /// What `side` can see: the table, and any question that it is asked, but no dice to come.
    pub fn view(&self, side: SideId) -> View<'_> {
        View { game: &self.0, side }
    }

    /// Takes the answer of the side that is asked, and plays on to the next question.
    ///
    /// # Errors
    ///
    /// Why the rules do not allow it. Nothing has changed then.
    pub fn apply(&mut self, answer: &Answer) -> Result<(), Refusal> {
        let scenario = self.0.record().scenario().clone();
        let answer = answer.to_inner().map_err(|it| Refusal::of(it, &scenario))?;
        let taken = self.0.reply(Reply::Answer(answer), |_, _| {});
        taken.map_err(|error| Refusal(error.explain(&scenario)))?;
        self.roll_on();
        Ok(())
    }

    /// Has `players`, in the order of the scenario's sides, answer until the battle is over.
    ///
    /// # Errors
    ///
    /// At the first answer that is not allowed. The game is left at its question.
    pub fn play(&mut self, players: [&mut dyn Player; 2]) -> Result<(), Refusal> {
        while let Some(side) = self.asked() {
            let answer = players[side as usize].answer(&self.view(side));
            self.apply(&answer)?;
        }
        Ok(())
    }

    /// Who has won; `None` for a draw, and until the battle is over.
    pub fn winner(&self) -> Option<SideId> {
        self.0.battle().state().outcome()?.winner.map(SideId::of)
    }

    /// All that has passed. It holds the seed, and so the dice to come.
    pub fn record(&self) -> Record {
        Record(self.0.record().clone())
    }

    fn roll_on(&mut self) {
        while let Some(faces) = self.0.faces() {
            self.0.reply(Reply::Faces(faces), |_, _| {}).expect("the game's own dice fit its roll");
        }
    }
}
