//! Enumeration with no merging, no solver and no cleverness at all.

use crate::battle::{Answer, Battle, Event, Question, Response, Roll, Table};
use crate::dice::Verdict;

/// One way that the dice can fall.
#[derive(Clone)]
pub struct Branch<'a> {
    pub battle: Battle<'a>,
    pub events: Vec<Event>,
    pub chance: f64,
}

impl<'a> Branch<'a> {
    pub fn new(battle: Battle<'a>) -> Self {
        Self { battle, events: Vec::new(), chance: 1.0 }
    }

    /// Shows `visit` every way in which what is supposed can be played out.
    pub fn play_out(self, response: Response, visit: &mut dyn FnMut(Self)) {
        if self.battle.is_played_out() {
            return visit(self);
        }
        let mut untried = vec![(Vec::new(), self.chance)];
        while let Some((verdicts, chance)) = untried.pop() {
            let (mut battle, events) = (self.battle.clone(), self.events.clone());
            let mut table = Given { verdicts: verdicts.iter(), response, events };
            match battle.beat(&mut table) {
                Ok(()) => Self { battle, events: table.events, chance }.play_out(response, visit),
                Err(distribution) => untried.extend(
                    distribution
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

    fn roll(&mut self, battle: &Battle<'_>, roll: &Roll) -> Result<Verdict, Self::Stop> {
        self.verdicts.next().copied().ok_or_else(|| roll.reading(battle.rules()).distribution())
    }

    fn choose(&mut self, _: &Battle<'_>, question: Question) -> Result<Answer, Self::Stop> {
        let is_charged = matches!(question, Question::Response { .. });
        Ok(if is_charged { Answer::Respond(self.response) } else { Answer::Pass })
    }

    fn tell(&mut self, _: &Battle<'_>, event: Event) {
        if matches!(event, Event::RoundFought { .. } | Event::TrenchLowered { .. }) {
            self.events.push(event);
        }
    }
}
