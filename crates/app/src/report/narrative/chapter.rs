//! One side's turn: each event goes to the passage that tells of it.

use std::mem::take;

use super::combat::Combats;
use super::fire::Fire;
use super::manoeuvre::Manoeuvres;
use super::panic::Panic;
use super::prose::{self, Groups};
use engine::record::{Event, Line, Phase, Snapshot};
use engine::scenario::{BrigadeId, PerSide, Scenario, SideId};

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
    /// What has been told so far.
    paragraphs: Vec<String>,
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
            paragraphs: Vec::new(),
        };
        for line in lines {
            match line {
                Line::Event(event) => chapter.hear(event),
                Line::Edit(edit) => chapter.interject(super::edit(scenario, edit)),
                Line::CommanderEdit(it) => chapter.interject(super::commander_edit(scenario, it)),
                _ => {}
            }
        }
        chapter.catch_up();
        if chapter.paragraphs.is_empty() && lines.contains(&Line::Event(Event::TurnEnded)) {
            let has_moved = lines.iter().any(|it| matches!(it, Line::Event(Event::Moved { .. })));
            let lull =
                if has_moved { "Nothing came of the turn." } else { "The army stood still." };
            chapter.paragraphs.push(lull.into());
        }
        chapter.paragraphs
    }

    fn hear(&mut self, event: &Event) {
        let scenario = self.scenario;
        match (event, self.phase) {
            // It comes in the midst of other things, and the rolls that it changed speak for it.
            (Event::HouseRuleApplied { .. }, _) => {}
            (&Event::PhaseBegan(phase), _) => {
                self.phase = phase;
                // Otherwise the melee follows on from the charges, and may be told with them.
                if phase == Phase::Melee && !(self.broken.is_empty() && self.fire.is_empty()) {
                    self.catch_up();
                }
            }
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
                self.manoeuvres.note_movement(event);
                if !self.combats.hear(scenario, event) {
                    self.manoeuvres.hear(scenario, event);
                }
            }
        }
    }

    /// Tells something that is no part of the sequence of play, at the point where it came.
    fn interject(&mut self, paragraph: String) {
        self.catch_up();
        self.paragraphs.push(paragraph);
    }

    /// Tells all that has been heard and not yet told, in the order of play.
    fn catch_up(&mut self) {
        let scenario = self.scenario;
        self.paragraphs.extend(take(&mut self.manoeuvres).tell(scenario, self.before));
        self.paragraphs.extend(take(&mut self.combats).tell(scenario));
        if !self.broken.is_empty() {
            let names = self.broken.drain(..).map(|it| prose::brigade_in_full(scenario, it));
            self.paragraphs.push(format!("Worn down by losses, {} broke.", prose::list(names)));
        }
        self.paragraphs.extend(take(&mut self.fire).tell(scenario));
        let panics = take(&mut self.panics).0.into_iter();
        self.paragraphs.extend(panics.filter_map(|panic| panic.tell(scenario)));
        let objectives = self.objectives.0.drain(..).map(|((side, was_held), objectives)| {
            let names = objectives.iter().map(|&it| prose::place(&scenario.objectives[it].name));
            let verb = if was_held { "captured" } else { "secured" };
            format!("{} troops {verb} {}", scenario.sides[side].name, prose::list(names))
        });
        self.paragraphs.extend(prose::sentence(objectives));
    }
}
