//! A battle between two turns, from which it can be drawn or resumed.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::is_default;
use super::ledger::Ledger;
use super::words::{Outcome, Pose, Quarter};
use crate::battle::cohesion::{Cohesion, Toll};
use crate::battle::{self, Battle, Flags, Playable, State, Troops};
use crate::geometry::{Exact, Point};
use crate::rules::{Formation, Morale};
use crate::scenario::{PerSide, Scenario, SideId, UnitId};

/// How things stand before a side's turn, or at the end. Lists run in step with the scenario's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    /// The game turn that is next, or was last if the battle is over.
    pub turn: u16,
    /// The side whose turn that is.
    pub side: SideId,
    /// Who moves first in each game turn.
    pub first: SideId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcome: Option<Outcome>,
    pub armies: PerSide<Army>,
    pub units: Vec<UnitState>,
    /// Where each commander is, once he has arrived.
    pub commanders: Vec<Option<Point>>,
    pub broken: Vec<bool>,
    pub trench_levels: Vec<u8>,
    /// Who holds each objective.
    pub objectives: Vec<Option<SideId>>,
    pub contacts: Vec<Contact>,
    /// Each unit that has used a house rule that it had once, with that rule.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: BTreeSet<(UnitId, u16)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ledger: Ledger,
}

/// How near an army is to breaking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    /// The units that are routed, eliminated or in broken brigades.
    pub lost: i32,
    /// The units that count at all.
    pub of: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitState {
    pub pose: Pose,
    pub formation: Formation,
    pub morale: Morale,
    pub cohesion: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub casualties: i32,
    /// With those that were rallied off or dropped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub casualties_ever: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub men_lost: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    marks: Vec<Mark>,
}

/// Something about a unit that outlasts a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Mark {
    Awaited,
    Disordered,
    Fought,
    Won,
    Busy,
    EverRouted,
    LeftTable,
    Charging,
}

const MARKS: [(Mark, Flags); 8] = [
    (Mark::Awaited, Flags::AWAITED),
    (Mark::Disordered, Flags::DISORDERED),
    (Mark::Fought, Flags::FOUGHT),
    (Mark::Won, Flags::WON),
    (Mark::Busy, Flags::BUSY),
    (Mark::EverRouted, Flags::EVER_ROUTED),
    (Mark::LeftTable, Flags::LEFT_TABLE),
    (Mark::Charging, Flags::CHARGING),
];

/// `enemy` touches this `face` of `unit`. Each contact is given twice, once from either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contact {
    pub unit: UnitId,
    pub enemy: UnitId,
    pub face: Quarter,
}

impl Snapshot {
    /// The snapshot of `battle`, if it is between turns or over.
    pub fn of(battle: &Battle) -> Option<Self> {
        let is_at_rest = battle.is_between_turns() || battle.state().outcome.is_some();
        is_at_rest.then(|| Self::for_drawing(battle))
    }

    /// The same at any moment. One from the middle of a turn cannot be resumed.
    pub fn for_drawing(battle: &Battle) -> Self {
        let state = battle.state();
        Self {
            turn: state.turn,
            side: state.active,
            first: state.first,
            outcome: state.outcome.map(Into::into),
            armies: PerSide::from_fn(|side| {
                let (lost, of) = battle.army_losses(side);
                Army { lost, of }
            }),
            units: battle.scenario().unit_ids().map(|unit| UnitState::of(battle, unit)).collect(),
            commanders: state.leaders.iter().map(|it| it.present.then_some(it.at.0)).collect(),
            broken: state.broken.clone(),
            trench_levels: state.trench_levels.clone(),
            objectives: state.objectives.clone(),
            spent: (state.ledger.uses.iter())
                .filter(|it| battle.rules().house_rule(it.rule).once)
                .map(|it| (UnitId(it.holder), it.rule))
                .collect(),
            ledger: Ledger::of(battle),
            contacts: (state.contacts.iter())
                .map(|it| Contact { unit: it.unit, enemy: it.enemy, face: it.face.into() })
                .collect(),
        }
    }

    /// The battle, ready to go on. `scenario` must be that of the snapshot's record.
    pub fn resume(&self, scenario: &Arc<Scenario>) -> Playable {
        let troops = scenario.unit_ids().zip(&self.units).map(|(unit, saved)| {
            let marked = MARKS.iter().filter(|(mark, _)| saved.marks.contains(mark));
            let mut flags: Flags = marked.map(|&(_, flag)| flag).collect();
            flags.set(Flags::IN_MELEE, self.contacts.iter().any(|it| it.unit == unit));
            let (pose, formation) = (saved.pose.into(), saved.formation);
            Troops {
                footprint: scenario[unit].footprint(&scenario.rules, pose, formation),
                formation,
                morale: saved.morale,
                casualties: saved.casualties,
                cohesion: Cohesion::new(saved.cohesion),
                toll: Toll::new(saved.casualties_ever),
                failures: 0,
                shot_by: None,
                flags,
            }
        });
        let mut state = State::between_turns(scenario, troops.collect(), self.outcome.is_some());
        (state.turn, state.first, state.active) = (self.turn, self.first, self.side);
        state.outcome = self.outcome.map(Into::into);
        state.broken.clone_from(&self.broken);
        state.trench_levels.clone_from(&self.trench_levels);
        state.objectives.clone_from(&self.objectives);
        self.ledger.restore(&mut state, scenario, self.spent.iter().copied());
        for (leader, at) in state.leaders.iter_mut().zip(&self.commanders) {
            (leader.present, leader.at) = (at.is_some(), at.map_or(leader.at, Exact));
        }
        for &Contact { unit, enemy, face } in &self.contacts {
            state.contacts.push(battle::Contact { unit, enemy, face: face.into() });
        }
        Playable::resume(scenario, state)
    }

    /// The game turns that have been played, unless it is half way through one.
    pub fn turns_played(&self) -> Option<u16> {
        match self.outcome {
            Some(outcome) => Some(outcome.turns),
            None => (self.side == self.first).then(|| self.turn - 1),
        }
    }
}

impl UnitState {
    fn of(battle: &Battle, unit: UnitId) -> Self {
        let troops = &battle[unit];
        let marked = MARKS.iter().filter(|&&(_, flag)| troops.flags.contains(flag));
        Self {
            pose: troops.footprint.pose.into(),
            formation: troops.formation,
            morale: troops.morale,
            cohesion: battle.cohesion(unit),
            casualties: troops.casualties,
            casualties_ever: battle.casualties_ever(unit),
            men_lost: battle.men_lost(unit).round() as u32,
            marks: marked.map(|&(mark, _)| mark).collect(),
        }
    }

    pub fn is_awaited(&self) -> bool {
        self.marks.contains(&Mark::Awaited)
    }

    pub fn is_disordered(&self) -> bool {
        self.marks.contains(&Mark::Disordered)
    }

    /// Whether it is on the table and not routed.
    pub fn is_standing(&self) -> bool {
        self.morale < Morale::Routed && !self.is_awaited()
    }
}
