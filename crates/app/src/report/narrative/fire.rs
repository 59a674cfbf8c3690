//! A Fire phase, brigade by brigade.

use super::effects::Effects;
use super::prose::{self, Groups};
use engine::input::counted;
use engine::record::Event;
use engine::rules::Arm;
use engine::scenario::{BrigadeId, Scenario, UnitId};

/// The most brigades that are named as firing, and units as disordered.
const MOST_NAMED: usize = 2;

#[derive(Default)]
pub(super) struct Fire {
    /// The casualties that each brigade that fired caused.
    firers: Groups<BrigadeId, i64>,
    /// Whether anything but guns fired.
    has_small_arms: bool,
    losses: Groups<BrigadeId, i64>,
    disordered: Vec<UnitId>,
    effects: Effects,
}

impl Fire {
    pub fn note(&mut self, scenario: &Scenario, event: &Event) {
        match *event {
            Event::Fired { unit, target, casualties, .. } => {
                *self.firers.entry(scenario[unit].brigade) += i64::from(casualties);
                self.has_small_arms |= scenario[unit].profile.arm != Arm::Artillery;
                if casualties > 0 {
                    *self.losses.entry(scenario[target].brigade) += i64::from(casualties);
                }
            }
            Event::Disordered { unit } => prose::add_once(&mut self.disordered, unit),
            _ => self.effects.note(scenario, event),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.firers.0.is_empty()
    }

    pub fn tell(&self, scenario: &Scenario) -> Option<String> {
        let kind = if self.has_small_arms { "Fire" } else { "Gunfire" };
        let firers: Vec<_> = self.firers.0.iter().map(|&(brigade, _)| brigade).collect();
        let Some(&(deadliest, most)) = self.firers.0.iter().min_by_key(|&&(_, caused)| -caused)
        else {
            return self.effects.sentence(scenario);
        };
        let has_rival = self.firers.0.iter().any(|&it| it.0 != deadliest && it.1 == most);
        let source = match firers.len() {
            ..=MOST_NAMED => format!("{kind} from {}", prose::brigades(scenario, &firers)),
            _ if has_rival => format!("{kind} along the line"),
            _ => format!("{kind}, heaviest from {},", scenario[deadliest].name),
        };
        let mut losses = self.losses.0.clone();
        losses.sort_by_key(|&(_, lost)| -lost);
        let losses = losses.iter().enumerate().map(|(index, &(brigade, lost))| {
            let lost = if index == 0 { counted(lost, "casualty") } else { lost.to_string() };
            format!("{lost} on {}", prose::brigade(scenario, brigade))
        });
        let effect = match self.disordered.len() {
            _ if most > 0 => format!("inflicted {}", prose::list(losses)),
            0 => "caused no casualties".into(),
            1..=MOST_NAMED => {
                format!("only disordered {}", prose::units(scenario, &self.disordered))
            }
            many => format!("only disordered {}", counted(many, "unit")),
        };
        Some(self.effects.after(scenario, &format!("{source} {effect}")))
    }
}
