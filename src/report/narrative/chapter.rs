//! One side's turn: each event goes to the passage that tells of it.

use super::combat::Combats;
use super::fire::Fire;
use super::manoeuvre::Manoeuvres;
use super::panic::Panic;
use super::prose::{self, Groups};
use crate::battle::record::{Event, Line, Phase, Snapshot};
use crate::scenario::{BrigadeId, PerSide, Scenario, SideId};

pub(super) struct Chapter<'a> {
    scenario: &'a Scenario,
    /// How things stood as the turn began.
    before: Option<&'a Snapshot>,
    phase: Phase,
    manoeuvres: Manoeuvres,
    broken: Vec<BrigadeId>,
    fire: Fire,
    combats: Combats,
    panics: PerSide<Panic>,
    /// The objectives that each side took, and whether from the enemy.
    objectives: Groups<(SideId, bool), Vec<usize>>,
}

impl<'a> Chapter<'a> {
    /// The paragraphs that tell the turn whose lines these are.
    pub fn tell(
        scenario: &'a Scenario,
        before: Option<&'a Snapshot>,
        lines: &[Line],
    ) -> Vec<String> {
        let mut chapter = Self {
            scenario,
            before,
            phase: Phase::Recovery,
            manoeuvres: Manoeuvres::default(),
            broken: Vec::new(),
            fire: Fire::default(),
            combats: Combats::default(),
            panics: PerSide::default(),
            objectives: Groups::default(),
        };
        for line in lines {
            if let Line::Event(event) = line {
                chapter.hear(event);
            }
        }
        let mut paragraphs = chapter.paragraphs();
        if paragraphs.is_empty() && lines.contains(&Line::Event(Event::TurnEnded)) {
            paragraphs.push("The army stood its ground.".into());
        }
        let edits = lines.iter().filter_map(|line| match line {
            Line::Edit(edit) => Some(super::edit(scenario, edit)),
            Line::CommanderEdit(edit) => Some(super::commander_edit(scenario, edit)),
            _ => None,
        });
        prose::paragraph(edits).into_iter().chain(paragraphs).collect()
    }

    fn hear(&mut self, event: &Event) {
        let scenario = self.scenario;
        match (event, self.phase) {
            (&Event::PhaseBegan(phase), _) => self.phase = phase,
            (&Event::BrigadeBroke { brigade }, _) => prose::note(&mut self.broken, brigade),
            (&Event::ObjectiveTaken { objective, side }, _) => {
                let objective = usize::from(objective);
                let was_held = self.before.is_some_and(|it| it.objectives[objective].is_some());
                prose::note(self.objectives.entry((side, was_held)), objective);
            }
            (_, Phase::Fire) => self.fire.hear(scenario, event),
            (_, Phase::Melee) => _ = self.combats.hear(scenario, event),
            (
                &(Event::ReactivityTested { unit, .. } | Event::MoraleChanged { unit, .. }),
                Phase::BreakingPoint,
            ) => self.panics[scenario[unit].side].hear(scenario, event),
            (_, Phase::BreakingPoint) => {}
            _ => {
                if !self.combats.hear(scenario, event) {
                    self.manoeuvres.hear(scenario, event);
                }
            }
        }
    }

    fn paragraphs(self) -> Vec<String> {
        let scenario = self.scenario;
        let broken = self.broken.iter().map(|&it| prose::brigade_in_full(scenario, it));
        let broken = (!self.broken.is_empty())
            .then(|| format!("Worn down by losses, {} broke.", prose::list(broken)));
        let objectives = self.objectives.0.iter().map(|&((side, was_held), ref objectives)| {
            let names = objectives.iter().map(|&it| prose::place(&scenario.objectives[it].name));
            let verb = if was_held { "captured" } else { "secured" };
            format!("{} troops {verb} {}", scenario.sides[side].name, prose::list(names))
        });
        let opening =
            [self.manoeuvres.tell(scenario, self.before), broken, self.fire.tell(scenario)];
        let [ours, theirs] = self.panics.0.map(|panic| panic.tell(scenario));
        let closing = [ours, theirs, prose::sentence(objectives)];
        (opening.into_iter().flatten())
            .chain(self.combats.tell(scenario))
            .chain(closing.into_iter().flatten())
            .collect()
    }
}
