//! What a map shows of a battle at one moment.

use engine::battle::Battle;
use engine::geometry::{Point, Pose};
use engine::record::{Holder, Snapshot};
use engine::rules::house::describe::marker;
use engine::rules::{Formation, Morale};
use engine::scenario::{BrigadeId, Scenario, SideId, Unit, UnitId};

/// How things stand. Each list runs in step with the scenario's own.
pub struct Position {
    /// The line under the map's title, such as "After turn 4".
    pub(crate) caption: String,
    /// Each unit, unless it is to be left off the map.
    pub(crate) units: Vec<Option<UnitView>>,
    /// Where each commander is, unless he is to be left off the map.
    pub(crate) commanders: Vec<Option<Point>>,
    /// The level of each piece of terrain; only a trench's is read.
    pub(crate) trench_levels: Vec<u8>,
    /// Who holds each objective.
    pub(crate) objectives: Vec<Option<SideId>>,
}

#[derive(Clone)]
pub(crate) struct UnitView {
    pub pose: Pose,
    pub formation: Formation,
    /// Its morale. An eliminated unit is not drawn.
    pub morale: Morale,
    pub casualties: i32,
    pub disordered: bool,
    /// Whether it is yet to arrive, and so a ghost at the place where it will.
    pub awaited: bool,
    /// Those that house rules have given it.
    pub markers: Vec<String>,
    /// If any unit is, the others and the commanders go unnamed.
    pub featured: bool,
}

impl Position {
    /// The table as it is laid out before the first turn.
    pub fn set_up(scenario: &Scenario) -> Self {
        let units = scenario.units.iter().map(|unit| UnitView {
            pose: unit.pose,
            formation: unit.formation,
            morale: unit.morale,
            casualties: unit.casualties,
            disordered: unit.disordered,
            awaited: scenario[unit.brigade].is_late(),
            markers: Vec::new(),
            featured: false,
        });
        let plural = if scenario.turns == 1 { "" } else { "s" };
        Self {
            caption: format!("The set-up, for a game of {} turn{plural}", scenario.turns),
            units: units.map(Some).collect(),
            commanders: scenario.commanders.iter().map(|leader| Some(leader.at)).collect(),
            trench_levels: scenario.terrain.iter().map(|piece| piece.level).collect(),
            objectives: vec![None; scenario.objectives.len()],
        }
    }

    /// The table as a record's `snapshot` has it.
    pub fn recorded(scenario: &Scenario, snapshot: &Snapshot) -> Self {
        let name = |side: SideId| &scenario.sides[side].name;
        let caption = match (snapshot.outcome, snapshot.turns_played()) {
            (Some(end), _) => match end.winner {
                Some(winner) => format!("After turn {}: {} victory", end.turns, name(winner)),
                None => format!("After turn {}: a draw", end.turns),
            },
            (None, Some(0)) => return Self::set_up(scenario),
            (None, Some(turn)) => format!("After turn {turn} of {}", scenario.turns),
            (None, None) => to_move(scenario, snapshot),
        };
        Self::captioned(scenario, snapshot, caption)
    }

    /// The table as it stands in `battle`, which may be in the middle of a turn.
    pub fn in_play(battle: &Battle) -> Self {
        let (scenario, snapshot) = (battle.scenario(), Snapshot::for_drawing(battle));
        match snapshot.outcome {
            Some(_) => Self::recorded(scenario, &snapshot),
            None => Self::captioned(scenario, &snapshot, to_move(scenario, &snapshot)),
        }
    }

    fn captioned(scenario: &Scenario, snapshot: &Snapshot, caption: String) -> Self {
        let markers = |unit| {
            let own = Vec::from_iter(
                snapshot.ledger.markers.iter().filter(|it| it.holder == Holder::Unit(unit)),
            );
            let piles = own.chunk_by(|one, other| one.name == other.name);
            piles
                .map(|pile| marker(&pile[0].name, pile.iter().map(|it| i32::from(it.count)).sum()))
                .collect()
        };
        let units = scenario.unit_ids().zip(&snapshot.units).map(|(id, unit)| UnitView {
            pose: unit.pose.into(),
            formation: unit.formation,
            morale: unit.morale,
            casualties: unit.casualties,
            disordered: unit.is_disordered(),
            awaited: unit.is_awaited(),
            markers: markers(id),
            featured: false,
        });
        Self {
            caption,
            units: units.map(Some).collect(),
            commanders: snapshot.commanders.clone(),
            trench_levels: snapshot.trench_levels.clone(),
            objectives: snapshot.objectives.clone(),
        }
    }

    /// The units that are drawn, each with the scenario's entry for it.
    pub(super) fn shown<'a>(
        &'a self,
        scenario: &'a Scenario,
    ) -> impl Iterator<Item = (&'a Unit, &'a UnitView)> {
        std::iter::zip(&scenario.units, &self.units)
            .filter_map(|(unit, view)| Some((unit, view.as_ref()?)))
            .filter(|(_, view)| view.morale != Morale::Eliminated)
    }

    /// Has these `units` named, at any scale, and no others.
    pub(crate) fn feature(&mut self, units: &[UnitId]) {
        for (id, view) in (0..).map(UnitId).zip(&mut self.units) {
            view.iter_mut().for_each(|view| view.featured = units.contains(&id));
        }
    }

    pub(super) fn has_featured(&self) -> bool {
        self.units.iter().flatten().any(|view| view.featured)
    }

    /// Whether a brigade is yet to arrive.
    pub(super) fn awaits(&self, scenario: &Scenario, brigade: BrigadeId) -> bool {
        self.shown(scenario).any(|(unit, view)| unit.brigade == brigade && view.awaited)
    }
}

fn to_move(scenario: &Scenario, snapshot: &Snapshot) -> String {
    format!("In turn {}, {} to move", snapshot.turn, scenario.side_name(snapshot.side))
}
