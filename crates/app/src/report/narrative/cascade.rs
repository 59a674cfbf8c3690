//! One side's breaking point: who tested, and how far the panic ran.

use std::collections::BTreeMap;

use super::effects::Effects;
use super::prose::{self, Groups};
use engine::record::Event;
use engine::rules::Morale;
use engine::scenario::{Scenario, UnitId};

#[derive(Default)]
pub(super) struct Cascade {
    /// The units that had broken already, and that somebody tested for.
    sources: Vec<UnitId>,
    tested: Vec<UnitId>,
    tests: usize,
    failures: usize,
    /// The units that the tests broke, each with the number of routs that led to its own.
    carried: BTreeMap<UnitId, usize>,
    effects: Effects,
}

impl Cascade {
    pub fn note(&mut self, scenario: &Scenario, event: &Event) {
        let &Event::ReactivityTested { unit, source, passed, morale } = event else {
            return self.effects.note(scenario, event);
        };
        prose::add_once(&mut self.tested, unit);
        self.tests += 1;
        self.failures += usize::from(!passed);
        let wave = self.carried.get(&source).copied().unwrap_or(0);
        if wave == 0 {
            prose::add_once(&mut self.sources, source);
        }
        if morale >= Morale::Routed {
            self.carried.insert(unit, wave + 1);
        }
    }

    pub fn tell(mut self, scenario: &Scenario) -> Option<String> {
        let witnesses = match self.tested[..] {
            [] => return self.effects.sentence(scenario),
            [unit] => scenario[unit].name.clone(),
            [unit, ..] => {
                format!("{} {} units", self.tested.len(), scenario.sides[scenario[unit].side].name)
            }
        };
        let sources = prose::units(scenario, &self.sources);
        let result = match (self.failures, self.tests) {
            (0, _) => "stood firm".into(),
            (1, 1) => "failed the test".into(),
            (2, 2) => "failed both tests".into(),
            (failures, tests) if failures == tests => format!("failed all {tests} tests"),
            (failures, tests) => format!("failed {failures} of {tests} tests"),
        };
        let mut waves = Groups::<usize, Vec<UnitId>>::default();
        for (&unit, &wave) in &self.carried {
            waves.entry(wave).push(unit);
            self.effects.forget_rout(unit);
        }
        waves.0.sort_by_key(|&(wave, _)| wave);
        let waves: Vec<_> =
            waves.0.iter().map(|(_, units)| prose::units(scenario, units)).collect();
        let cascade =
            (!waves.is_empty()).then(|| format!("Panic swept away {}.", waves.join(", then ")));
        let opening = format!("Breaking point: {witnesses} saw {sources} go, and {result}.");
        prose::paragraph(
            [Some(opening), cascade, self.effects.sentence(scenario)].into_iter().flatten(),
        )
    }
}
