//! Enumeration with no merging, no solver and no cleverness at all.

use crate::battle::what_if;
use crate::battle::{Answer, Battle, Event, Playable, Question, Response, Roll, Table};
use crate::dice::Verdict;

/// One way that the dice can fall.
#[derive(Clone)]
pub struct Branch {
    pub battle: Playable,
    pub events: Vec<Event>,
    pub chance: f64,
}

impl Branch {
    pub fn new(battle: Playable) -> Self {
        Self { battle, events: Vec::new(), chance: 1.0 }
    }

    /// Shows `visit` every way in which what is supposed can be played out.
    pub fn play_out(self, response: Response, visit: &mut dyn FnMut(Self)) {
        if what_if::is_played_out(&self.battle) {
            return visit(self);
        }
        let mut untried = vec![(Vec::new(), self.chance)];
        while let Some((verdicts, chance)) = untried.pop() {
            let events = self.events.clone();
            let mut table = Given { verdicts: verdicts.iter(), response, events };
            match self.battle.clone().try_beat(&mut table) {
                Ok(battle) => {
                    Self { battle, events: table.events, chance }.play_out(response, visit)
                }
                Err(stopped) => untried.extend(
                    stopped
                        .reason
                        .into_iter()
                        .map(|(it, share)| ([&verdicts[..], &[it]].concat(), chance * share)),
                ),
            }
        }
    }
}

/// A table that gives these verdicts, and then stops with the distribution of the next roll.
struct Given<'a> {
    verdicts: std::slice::Iter<'a, Verdict>,
    response: Response,
    events: Vec<Event>,
}

impl Table for Given<'_> {
    type Stop = Vec<(Verdict, f64)>;

    fn roll(&mut self, battle: &Battle, roll: &Roll) -> Result<Verdict, Self::Stop> {
        self.verdicts.next().copied().ok_or_else(|| roll.reading(battle.rules()).distribution())
    }

    fn choose(&mut self, _: &Battle, question: Question) -> Result<Answer, Self::Stop> {
        let is_charged = matches!(question, Question::Response { .. });
        Ok(if is_charged { Answer::Respond(self.response) } else { Answer::Pass })
    }

    fn tell(&mut self, _: &Battle, event: Event) {
        if matches!(event, Event::RoundFought { .. } | Event::TrenchLowered { .. }) {
            self.events.push(event);
        }
    }
}
