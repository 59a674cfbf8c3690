//! What became of the units in one passage of the report. Of each, only the last state is told.

use super::prose::{self, Groups};
use engine::record::{Cause, Event, Gait, Verdict};
use engine::rules::{Arm, Morale};
use engine::scenario::{Scenario, UnitId};

#[derive(Default)]
pub(super) struct Effects(Groups<UnitId, Effect>);

/// From the least worth telling to the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    #[default]
    Held,
    Shaken,
    HeldShaken,
    PulledBack,
    PulledBackShaken,
    GaveGround,
    Retreated,
    Routed,
    Cornered,
    FledTheField,
    DrivenOff,
    Trapped,
    LostGuns,
}

impl Effects {
    /// Takes note of `event`, if it is a unit's break test, pulling back or loss of morale.
    pub fn note(&mut self, scenario: &Scenario, event: &Event) {
        let (unit, new) = match *event {
            Event::BreakTested { unit, verdict: Verdict::Holds, .. } => (unit, Effect::Held),
            Event::Moved { unit, gait: Gait::PullBack, .. } => (unit, Effect::PulledBack),
            Event::BreakTested { unit, verdict: Verdict::GivesGround, .. } => {
                (unit, Effect::GaveGround)
            }
            Event::MoraleChanged { unit, from, to, cause } if to > from => {
                let effect = match (to, cause) {
                    (Morale::Steady | Morale::Shaken, _) => Effect::Shaken,
                    (Morale::Retreating, _) => Effect::Retreated,
                    (Morale::Routed, Cause::Trapped) => Effect::Cornered,
                    (Morale::Routed, _) => Effect::Routed,
                    (_, Cause::LeftTable) if from == Morale::Routed => Effect::FledTheField,
                    (_, Cause::LeftTable) => Effect::DrivenOff,
                    _ if scenario[unit].profile.arm == Arm::Artillery => Effect::LostGuns,
                    _ => Effect::Trapped,
                };
                (unit, effect)
            }
            _ => return,
        };
        let effect = self.0.entry(unit);
        *effect = match (*effect, new) {
            (Effect::Shaken, Effect::Held) => Effect::HeldShaken,
            (Effect::Shaken | Effect::HeldShaken, Effect::PulledBack) => Effect::PulledBackShaken,
            (old, new) => old.max(new),
        };
    }

    pub fn is_empty(&self) -> bool {
        self.0.0.is_empty()
    }

    /// Leaves out a unit whose rout is told elsewhere, unless worse came of it.
    pub fn forget_rout(&mut self, unit: UnitId) {
        self.0.0.retain(|&(it, effect)| {
            it != unit || !matches!(effect, Effect::Routed | Effect::LostGuns)
        });
    }

    /// The sentence that `cause` begins, and then what came of it.
    pub fn after(&self, scenario: &Scenario, cause: &str) -> String {
        self.after_deed_of(scenario, &[], cause)
    }

    /// The same, where `doers` are the subject of that sentence.
    pub fn after_deed_of(&self, scenario: &Scenario, doers: &[UnitId], cause: &str) -> String {
        let shaken = self.0.0.iter().filter(|(_, effect)| *effect == Effect::Shaken);
        let shaken: Vec<_> = shaken.map(|&(unit, _)| unit).collect();
        let names = prose::units(scenario, &shaken);
        let opening = match shaken.iter().filter(|unit| doers.contains(unit)).count() {
            _ if shaken.is_empty() => format!("{cause}."),
            0 => format!("{cause}, leaving {names} shaken."),
            all if all == doers.len() && all == shaken.len() => {
                format!("{cause}, but ended shaken.")
            }
            _ => format!("{cause}, though {names} ended shaken."),
        };
        let rest = self.clauses(scenario, |effect| effect != Effect::Shaken);
        rest.map_or(opening.clone(), |rest| format!("{opening} {rest}"))
    }

    /// A sentence of its own, if there is anything to tell.
    pub fn sentence(&self, scenario: &Scenario) -> Option<String> {
        self.clauses(scenario, |_| true)
    }

    fn clauses(&self, scenario: &Scenario, is_told: impl Fn(Effect) -> bool) -> Option<String> {
        let mut alike = Groups::<Effect, Vec<UnitId>>::default();
        for &(unit, effect) in self.0.0.iter().filter(|&&(_, effect)| is_told(effect)) {
            alike.entry(effect).push(unit);
        }
        alike.0.sort_by_key(|&(effect, _)| effect);
        prose::sentence(
            (alike.0.iter()).map(|(effect, units)| {
                format!("{} {}", prose::units(scenario, units), effect.words())
            }),
        )
    }
}

impl Effect {
    fn words(self) -> &'static str {
        match self {
            Self::Held => "held",
            Self::Shaken => "became shaken",
            Self::HeldShaken => "held, though shaken",
            Self::PulledBack => "pulled back",
            Self::PulledBackShaken => "pulled back shaken",
            Self::GaveGround => "gave ground",
            Self::Retreated => "began to retreat",
            Self::Routed => "routed",
            Self::Cornered => "found no way back and routed",
            Self::FledTheField => "fled the field",
            Self::DrivenOff => "fell back off the field",
            Self::Trapped => "had nowhere to flee and ended eliminated",
            Self::LostGuns => "lost the guns",
        }
    }
}
