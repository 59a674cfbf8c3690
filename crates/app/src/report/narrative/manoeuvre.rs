//! The routine of a Command phase, brigade by brigade.

use std::collections::{BTreeMap, BTreeSet};

use super::effects::Effects;
use super::prose::{self, Groups};
use engine::geometry::Point;
use engine::record::{Cause, Event, Gait, Snapshot, Verdict};
use engine::rules::{Formation, Morale};
use engine::scenario::{BrigadeId, CommanderId, Scenario, UnitId};

/// The most units that are named for something routine. More are counted.
const MOST_NAMED: usize = 3;

#[derive(Default)]
pub(super) struct Manoeuvres {
    arrived: Vec<BrigadeId>,
    /// The units that recovered by themselves, under the morale that they came to.
    recovered: Groups<Morale, Vec<UnitId>>,
    effects: Effects,
    /// Where each unit that took steps began and ended.
    marches: BTreeMap<UnitId, [Point; 2]>,
    formed: BTreeMap<UnitId, Formation>,
    /// The units that moved, changed formation or charged, wherever that is told.
    stirred: BTreeSet<UnitId>,
    unheard: Vec<BrigadeId>,
    /// Whose order is being carried out.
    ordering: Option<CommanderId>,
    blunders: Groups<(Option<CommanderId>, u8), Vec<UnitId>>,
    steadied: Vec<UnitId>,
    /// Who made the last rally that steadied a unit.
    rallier: Option<CommanderId>,
}

impl Manoeuvres {
    /// Takes note of any event of the phase, even one that is told with the fighting.
    pub fn note_movement(&mut self, event: &Event) {
        if let Event::Moved { unit, .. }
        | Event::Formed { unit, .. }
        | Event::Charged { unit, .. } = *event
        {
            self.stirred.insert(unit);
        }
    }

    pub fn note(&mut self, scenario: &Scenario, event: &Event) {
        match *event {
            Event::Arrived { brigade } => prose::add_once(&mut self.arrived, brigade),
            Event::Moved { unit, from, to, gait: Gait::Step } => {
                self.marches.entry(unit).or_insert([from.at; 2])[1] = to.at;
            }
            Event::Formed { unit, formation } => _ = self.formed.insert(unit, formation),
            Event::Ordered { commander, unit, verdict, .. } => {
                self.ordering = Some(commander);
                if verdict == Verdict::Fail {
                    prose::add_once(&mut self.unheard, scenario[unit].brigade);
                }
            }
            Event::Rallied { commander, .. } => self.ordering = Some(commander),
            Event::Blundered { unit, face } => {
                prose::add_once(self.blunders.entry((self.ordering, face)), unit);
            }
            Event::MoraleChanged { unit, cause: Cause::Rally, .. } => {
                prose::add_once(&mut self.steadied, unit);
                self.rallier = self.ordering;
            }
            Event::MoraleChanged { unit, to, cause: Cause::Recovery, .. } => {
                prose::add_once(self.recovered.entry(to), unit);
            }
            _ => self.effects.note(scenario, event),
        }
    }

    pub fn tell(&self, scenario: &Scenario, before: Option<&Snapshot>) -> Option<String> {
        let commander = |id: Option<CommanderId>| id.map_or("An officer", |id| &scenario[id].name);
        let arrived = self.arrived.iter().map(|&it| prose::brigade_in_full(scenario, it));
        let arrived = (!self.arrived.is_empty())
            .then(|| format!("Reinforcements arrived: {}.", prose::list(arrived)));
        let recovered = self.recovered.0.iter().map(|(morale, units)| {
            let words = if *morale == Morale::Retreating { "running" } else { "retreating" };
            format!("{} stopped {words}", some(scenario, units))
        });
        let blunders = self.blunders.0.iter().map(|&((who, face), ref units)| {
            let sent: Vec<_> =
                units.iter().copied().filter(|it| self.stirred.contains(it)).collect();
            let upshot = match sent[..] {
                [] => format!("but {} stayed put", some(scenario, units)),
                _ => format!("sending {} {}", some(scenario, &sent), astray(face)),
            };
            format!("{} blundered, {upshot}", commander(who))
        });
        let steadied = (!self.steadied.is_empty()).then(|| {
            let who = if self.steadied.len() == 1 { commander(self.rallier) } else { "Officers" };
            format!("{who} rallied {}.", some(scenario, &self.steadied))
        });
        let sentences = [
            arrived,
            self.effects.sentence(scenario),
            prose::sentence(recovered),
            prose::sentence(self.movements(scenario, before)),
            prose::sentence(self.formations(scenario)),
            prose::sentence(blunders),
            steadied,
        ];
        prose::paragraph(sentences.into_iter().flatten())
    }

    /// A clause for each thing that some brigades did.
    fn movements(&self, scenario: &Scenario, before: Option<&Snapshot>) -> Vec<String> {
        let blundered = |unit| self.blunders.0.iter().any(|(_, units)| units.contains(unit));
        let mut by_brigade = Groups::<BrigadeId, Vec<[Point; 2]>>::default();
        for (unit, march) in self.marches.iter().filter(|(unit, _)| !blundered(unit)) {
            by_brigade.entry(scenario[*unit].brigade).push(*march);
        }
        let mut deeds = Groups::<String, Vec<BrigadeId>>::default();
        for (brigade, marches) in &by_brigade.0 {
            if let Some(deed) = deed(scenario, before, *brigade, marches) {
                deeds.entry(deed).push(*brigade);
            }
        }
        for &brigade in &self.unheard {
            if !scenario.units_in(brigade).any(|unit| self.stirred.contains(&unit)) {
                deeds.entry("waited for orders".into()).push(brigade);
            }
        }
        let clause = |(deed, brigades): &(String, Vec<_>)| {
            format!("{} {deed}", prose::brigades(scenario, brigades))
        };
        deeds.0.iter().map(clause).collect()
    }

    fn formations(&self, scenario: &Scenario) -> Vec<String> {
        let mut alike = Groups::<Formation, Vec<UnitId>>::default();
        self.formed.iter().for_each(|(&unit, &formation)| alike.entry(formation).push(unit));
        let clause = |(formation, units): &(Formation, Vec<_>)| {
            format!("{} {}", some(scenario, units), formed(*formation))
        };
        alike.0.iter().map(clause).collect()
    }
}

/// What the `marches` of a brigade's units came to, unless they only dressed its ranks.
fn deed(
    scenario: &Scenario,
    before: Option<&Snapshot>,
    brigade: BrigadeId,
    marches: &[[Point; 2]],
) -> Option<String> {
    let mean = |end: usize| marches.iter().map(|it| it[end]).sum::<Point>() / marches.len() as f64;
    let (from, to) = (mean(0), mean(1));
    let distance = from.distance(to);
    if distance <= scenario.rules.movement.keep_off {
        return None;
    }
    // Within 60° of straight at something.
    let nears = |at: Point| from.distance(at) - to.distance(at) > distance / 2.0;
    let nearest = |to: Point| move |a: &Point, b: &Point| a.distance(to).total_cmp(&b.distance(to));

    let side = scenario[brigade].side;
    let range = scenario.rules.victory.objective_range;
    let standing = |side| {
        let units = scenario.units_of(side).filter_map(|unit| Some(&before?.units[unit.index()]));
        units.filter(|unit| unit.is_standing()).map(|unit| unit.pose.at)
    };
    let goals = scenario.objectives.iter().enumerate().filter(|&(index, goal)| {
        let is_ours = match before.and_then(|before| before.objectives[index]) {
            Some(holder) => holder == side,
            None => standing(side).any(|at| at.distance(goal.at) <= 2.0 * range),
        };
        !is_ours && nears(goal.at) && to.distance(goal.at) <= 3.0 * range
    });
    let goal = goals.map(|(_, goal)| goal).min_by(|a, b| nearest(to)(&a.at, &b.at));
    let enemy = standing(side.enemy()).min_by(nearest(from));
    let homeward = (to - from).dot(scenario.sides[side].edge.outward());
    let withdraws = enemy.is_some_and(|at| to.distance(at) > from.distance(at));
    let is_broken = before.is_some_and(|before| before.broken[brigade.index()]);
    Some(match goal {
        _ if withdraws && homeward > distance / 2.0 => "drew back".into(),
        // A broken brigade comes no nearer the enemy, whichever way that takes it on the table.
        _ if is_broken => "shifted ground".into(),
        Some(goal) => format!("advanced on {}", prose::place(&goal.name)),
        None if enemy.is_some_and(nears) || homeward < -distance / 2.0 => "advanced".into(),
        None => "shifted ground".into(),
    })
}

/// What a unit did to take up `formation`.
pub(super) fn formed(formation: Formation) -> String {
    match formation {
        Formation::Deployed => "unlimbered".into(),
        Formation::Limbered => "limbered up".into(),
        Formation::Skirmish => "spread out to skirmish".into(),
        Formation::March => "formed march column".into(),
        _ => format!("formed {formation}"),
    }
}

/// Where a face of the blunder table sends a unit.
fn astray(face: u8) -> &'static str {
    match face {
        1 | 2 => "to the rear",
        3 => "off to the left",
        4 => "off to the right",
        5 => "straight ahead",
        _ => "headlong at the enemy",
    }
}

/// The names of a few units, or the number of many.
pub(in crate::report) fn some(scenario: &Scenario, units: &[UnitId]) -> String {
    match units {
        [first, rest @ ..] if units.len() > MOST_NAMED => {
            format!("{} and {} other units", scenario[*first].name, rest.len())
        }
        _ => prose::units(scenario, units),
    }
}
