//! What became of the units in one passage of the report. Of each, only the last state is told.

use super::prose::{self, Groups};
use engine::record::{Cause, Event, Gait, Verdict};
use engine::rules::{Arm, Morale};
use engine::scenario::{Scenario, UnitId};

#[derive(Default)]
pub(super) struct Fates(Groups<UnitId, Fate>);

/// From the least worth telling to the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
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

impl Fates {
    /// Takes note of `event`, if it is a turn in some unit's fortunes.
    pub fn hear(&mut self, scenario: &Scenario, event: &Event) {
        let (unit, new) = match *event {
            Event::BreakTested { unit, verdict: Verdict::Holds, .. } => (unit, Fate::Held),
            Event::Moved { unit, gait: Gait::PullBack, .. } => (unit, Fate::PulledBack),
            Event::BreakTested { unit, verdict: Verdict::GivesGround, .. } => {
                (unit, Fate::GaveGround)
            }
            Event::MoraleChanged { unit, from, to, cause } if to > from => {
                let fate = match (to, cause) {
                    (Morale::Steady | Morale::Shaken, _) => Fate::Shaken,
                    (Morale::Retreating, _) => Fate::Retreated,
                    (Morale::Routed, Cause::Trapped) => Fate::Cornered,
                    (Morale::Routed, _) => Fate::Routed,
                    (_, Cause::LeftTable) if from == Morale::Routed => Fate::FledTheField,
                    (_, Cause::LeftTable) => Fate::DrivenOff,
                    _ if scenario[unit].profile.arm == Arm::Artillery => Fate::LostGuns,
                    _ => Fate::Trapped,
                };
                (unit, fate)
            }
            _ => return,
        };
        let fate = self.0.entry(unit);
        *fate = match (*fate, new) {
            (Fate::Shaken, Fate::Held) => Fate::HeldShaken,
            (Fate::Shaken | Fate::HeldShaken, Fate::PulledBack) => Fate::PulledBackShaken,
            (old, new) => old.max(new),
        };
    }

    pub fn is_empty(&self) -> bool {
        self.0.0.is_empty()
    }

    /// Leaves out a unit whose rout is told elsewhere, unless worse came of it.
    pub fn forget_rout(&mut self, unit: UnitId) {
        self.0.0.retain(|&(it, fate)| it != unit || !matches!(fate, Fate::Routed | Fate::LostGuns));
    }

    /// The sentence that `cause` begins, and then what came of it.
    pub fn after(&self, scenario: &Scenario, cause: &str) -> String {
        self.after_deed_of(scenario, &[], cause)
    }

    /// The same, where `doers` are the subject of that sentence.
    pub fn after_deed_of(&self, scenario: &Scenario, doers: &[UnitId], cause: &str) -> String {
        let shaken = self.0.0.iter().filter(|(_, fate)| *fate == Fate::Shaken);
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
        let rest = self.clauses(scenario, |fate| fate != Fate::Shaken);
        rest.map_or(opening.clone(), |rest| format!("{opening} {rest}"))
    }

    /// A sentence of its own, if there is anything to tell.
    pub fn sentence(&self, scenario: &Scenario) -> Option<String> {
        self.clauses(scenario, |_| true)
    }

    fn clauses(&self, scenario: &Scenario, is_told: impl Fn(Fate) -> bool) -> Option<String> {
        let mut alike = Groups::<Fate, Vec<UnitId>>::default();
        for &(unit, fate) in self.0.0.iter().filter(|&&(_, fate)| is_told(fate)) {
            alike.entry(fate).push(unit);
        }
        alike.0.sort_by_key(|&(fate, _)| fate);
        prose::sentence(
            (alike.0.iter())
                .map(|(fate, units)| format!("{} {}", prose::units(scenario, units), fate.words())),
        )
    }
}

impl Fate {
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
