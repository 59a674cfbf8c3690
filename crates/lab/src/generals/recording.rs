//! A battle between two generals, with all of it written down.

use std::sync::Arc;

use super::{Duel, General, Watcher};
use engine::SeededDice;
use engine::battle::{Answer, Battle, Event, Moment, Playable, Question, Roll};
use engine::dice::Verdict;
use engine::record::{Line, Provenance, Record, Snapshot};
use engine::scenario::{PerSide, Scenario};

/// Fights battle `number` of `seed`, and gives its record.
pub fn record_battle(
    scenario: &Arc<Scenario>,
    generals: PerSide<General>,
    seed: u64,
    number: u64,
) -> Record {
    let dice = SeededDice::new(scenario, seed, number);
    let mut scribe = Scribe(Vec::new());
    Duel::new(&generals, dice, &mut scribe).play(&mut Playable::new(scenario));
    let provenance = Provenance::new(PerSide(generals.0.map(|it| it.to_string())), seed, number);
    Record::new(scenario.clone(), provenance, scribe.0)
}

struct Scribe(Vec<Line>);

impl Watcher for Scribe {
    fn rolled(&mut self, battle: &Battle, roll: &Roll, faces: &[u8], _: Verdict) {
        self.0.push(Line::new(battle.scenario(), &Moment::Rolled(roll.clone(), faces.into())));
    }

    fn answered(&mut self, battle: &Battle, question: Question, answer: &Answer) {
        let counted = battle.counted(question, answer.clone());
        self.0.push(Line::new(battle.scenario(), &Moment::Answered(question, counted)));
    }

    fn told(&mut self, battle: &Battle, event: Event) {
        self.0.push(Line::new(battle.scenario(), &Moment::Told(event)));
    }

    fn beat_ended(&mut self, battle: &Playable) {
        self.0.extend(Snapshot::of(battle).map(|it| Line::Snapshot(it.into())));
    }
}
