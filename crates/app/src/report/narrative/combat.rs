//! Charges and melees. A round is told together with its charge if nothing came between them.

use super::charge::Charge;
use super::effects::Effects;
use super::prose;
use engine::record::{Cause, Event, Gait, Verdict};
use engine::scenario::{PerSide, Scenario, SideId, UnitId};

/// A stretch of fighting.
#[derive(Default)]
pub(super) struct Combats {
    /// The units that tried a support charge and did not make it.
    hesitant: Vec<UnitId>,
    /// Those that blundered one.
    blundered: Vec<UnitId>,
    paragraphs: Vec<Paragraph>,
    /// The shocks whose rounds are still to come. All are tested before any round is fought.
    shocks: Vec<Shock>,
    /// The units that have struck or been struck in the round whose result is still to come.
    fighting: Vec<UnitId>,
    /// The charge or the round whose consequences are being noted.
    current: Option<Action>,
}

struct Paragraph {
    text: String,
    /// The charger and its target, if it tells of a charge and no more.
    charge: Option<[UnitId; 2]>,
    /// Whether the charger is still the subject as it ends.
    runs_on: bool,
}

/// A shock test that was passed.
struct Shock {
    unit: UnitId,
    mark: UnitId,
    countered: bool,
}

struct Action {
    kind: Kind,
    effects: Effects,
}

enum Kind {
    Charge(Charge),
    Round(Round),
}

struct Round {
    units: Vec<UnitId>,
    scores: PerSide<i32>,
    winner: Option<SideId>,
    /// The pieces of terrain that lost a level, and the levels left.
    trenches: Vec<(u16, u8)>,
}

impl Combats {
    /// Takes note of `event`, and says whether it was part of the fighting.
    pub fn note(&mut self, scenario: &Scenario, event: &Event) -> bool {
        if self.current.as_mut().is_some_and(|action| action.note(scenario, event)) {
            return true;
        }
        if !matches!(event, Event::Moved { .. } | Event::CommanderMoved { .. }) {
            self.close_episode(scenario);
        }
        match *event {
            Event::SupportTried { unit, verdict, .. } => match verdict {
                Verdict::Pass => self.hesitant.retain(|&it| it != unit),
                Verdict::Blunder => prose::add_once(&mut self.blundered, unit),
                _ => prose::add_once(&mut self.hesitant, unit),
            },
            Event::Blundered { unit, .. } if self.blundered.contains(&unit) => {}
            Event::Moved { unit, .. } if self.blundered.contains(&unit) => {}
            Event::Charged { unit, target, face, impulse } => {
                self.begin(Kind::Charge(Charge::new(unit, target, face, impulse)));
            }
            Event::ShockTested { unit, mark: Some(mark), countered } => {
                self.shocks.push(Shock { unit, mark, countered });
            }
            Event::Struck { unit, target, .. } => {
                [unit, target].into_iter().for_each(|it| prose::add_once(&mut self.fighting, it));
            }
            Event::RoundFought { units, scores, winner } => {
                units.0.into_iter().for_each(|it| prose::add_once(&mut self.fighting, it));
                let units = std::mem::take(&mut self.fighting);
                self.begin(Kind::Round(Round { units, scores, winner, trenches: Vec::new() }));
            }
            _ => return false,
        }
        true
    }

    pub fn tell(mut self, scenario: &Scenario) -> Vec<String> {
        self.close_episode(scenario);
        let missed = [(&self.hesitant, "missed the moment for"), (&self.blundered, "blundered")];
        let missed =
            missed.into_iter().filter(|(units, _)| !units.is_empty()).map(|(units, how)| {
                format!("{} {how} a support charge", prose::units(scenario, units))
            });
        let paragraphs = self.paragraphs.into_iter().map(|paragraph| paragraph.text);
        let unfought = prose::paragraph(self.shocks.iter().map(|it| it.tell(scenario, false)));
        prose::sentence(missed).into_iter().chain(paragraphs).chain(unfought).collect()
    }

    fn begin(&mut self, kind: Kind) {
        self.current = Some(Action { kind, effects: Effects::default() });
    }

    fn close_episode(&mut self, scenario: &Scenario) {
        let Some(Action { kind, effects }) = self.current.take() else { return };
        let paragraph = match kind {
            Kind::Charge(charge) => Paragraph {
                text: effects.after_deed_of(scenario, &[charge.unit], &charge.tell(scenario)),
                charge: Some([charge.unit, charge.target]),
                runs_on: charge.runs_on() && effects.is_empty(),
            },
            Kind::Round(round) => self.tell_round(scenario, &round, &effects),
        };
        self.paragraphs.push(paragraph);
    }

    /// The paragraph of a round, which takes in its shocks, and its charge if that was the last told.
    fn tell_round(&mut self, scenario: &Scenario, round: &Round, effects: &Effects) -> Paragraph {
        let is_in_it = |units: [UnitId; 2]| units.iter().all(|unit| round.units.contains(unit));
        let opening = self.paragraphs.pop_if(|last| last.charge.is_some_and(is_in_it));
        // If none but those two fought, they need not be named again.
        let pair = opening.as_ref().and_then(|it| it.charge).filter(|_| round.units.len() == 2);
        let runs_on = opening.as_ref().is_some_and(|it| it.runs_on);
        let mut sentences = Vec::from_iter(opening.map(|it| it.text));
        let shocks = self.shocks.extract_if(.., |shock| round.units.contains(&shock.unit));
        let shocks: Vec<_> = shocks.collect();
        // A unit that countercharges strikes for that, and its own shock falls on nobody.
        let has_countered = |unit| shocks.iter().any(|it| it.countered && it.mark == unit);
        let told = shocks.iter().filter(|it| it.countered || !has_countered(it.unit));
        sentences.extend(told.map(|it| it.tell(scenario, pair == Some([it.unit, it.mark]))));

        let winners = round.winner.map(|side| round.of(scenario, side)).unwrap_or_default();
        let charger_won = pair.is_some_and(|[charger, _]| winners == [charger]);
        let result = match &sentences[..] {
            [charge] if runs_on && charger_won => {
                let charge = charge.strip_suffix('.').unwrap_or(charge);
                let result = format!("{charge}, and won {}", round.score());
                sentences.clear();
                result
            }
            _ => round.tell(scenario, pair.is_some()),
        };
        sentences.push(effects.after_deed_of(scenario, &winners, &result));
        sentences.extend(round.trenches.iter().map(|it| breach(scenario, *it)));
        Paragraph { text: sentences.join(" "), charge: None, runs_on: false }
    }
}

impl Shock {
    /// Its sentence, which is shorter if it `follows_charge` by this unit on this mark.
    fn tell(&self, scenario: &Scenario, follows_charge: bool) -> String {
        let [attacker, victim] = [self.unit, self.mark].map(|it| &scenario[it].name);
        match (self.countered, follows_charge) {
            (true, true) => format!("{victim} countercharged into the shock!"),
            (true, false) => format!("{victim} countercharged the shock of {attacker}!"),
            (false, true) => "The charge went in with shock.".into(),
            (false, false) => format!("The shock of {attacker} fell on {victim}."),
        }
    }
}

impl Action {
    /// Takes note of `event`, and says whether it belongs to this action.
    fn note(&mut self, scenario: &Scenario, event: &Event) -> bool {
        let belongs = match (&mut self.kind, event) {
            (_, Event::Moved { gait, .. }) => *gait != Gait::Step,
            (_, Event::MoraleChanged { cause, .. }) => *cause != Cause::Rally,
            (Kind::Charge(charge), _) => charge.note(event),
            (Kind::Round(round), &Event::TrenchLowered { piece, level }) => {
                round.trenches.push((piece, level));
                true
            }
            _ => matches!(event, Event::Disordered { .. } | Event::BreakTested { .. }),
        };
        if belongs {
            self.effects.note(scenario, event);
        }
        belongs
    }
}

impl Round {
    /// The result. If it `is_known` who fought, the losers are not named again.
    fn tell(&self, scenario: &Scenario, is_known: bool) -> String {
        let side = self.winner.unwrap_or(SideId::A);
        let [won, lost] =
            [side, side.enemy()].map(|it| prose::units(scenario, &self.of(scenario, it)));
        let score = self.score();
        match (self.winner, is_known) {
            (None, true) => format!("The melee ended level, {score}"),
            (None, false) => format!("{won} fought {lost} to a standstill, {score}"),
            (Some(_), true) => format!("{won} won the melee {score}"),
            (Some(_), false) => format!("{won} beat {lost} in melee, {score}"),
        }
    }

    /// As in "5 to 2", the winner's first.
    fn score(&self) -> String {
        let side = self.winner.unwrap_or(SideId::A);
        format!("{} to {}", self.scores[side], self.scores[side.enemy()])
    }

    fn of(&self, scenario: &Scenario, side: SideId) -> Vec<UnitId> {
        self.units.iter().copied().filter(|&unit| scenario[unit].side == side).collect()
    }
}

fn breach(scenario: &Scenario, (piece, level): (u16, u8)) -> String {
    let name = scenario.terrain[usize::from(piece)].name.as_deref();
    let trench = name.map_or("the trench".into(), prose::place);
    match level {
        0 => format!("The attack levelled {trench}."),
        _ => format!("The attack broke {trench} down to level {level}."),
    }
}
