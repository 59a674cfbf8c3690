//! What a player asks for on the map, before the rules have had their say.

use std::cmp::Reverse;

use serde::Deserialize;

use super::frame::Xy;
use engine::battle::Battle;
use engine::geometry::{Point, Pose, rank};
use engine::rules::{Formation, MAX_TABLE};
use engine::scenario::{CommanderId, Scenario, UnitId};

/// What a player has dragged or clicked: one of `goal` or `form`, `charge`, `rally` and `ride`.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export, optional_fields))]
pub struct Wish {
    #[serde(default)]
    pub units: Vec<UnitId>,
    /// Left out, the best placed one gives the order.
    pub commander: Option<CommanderId>,
    pub goal: Option<Goal>,
    /// The enemy to charge, after a run-up if it takes one.
    pub charge: Option<UnitId>,
    /// With `goal`, the units change formation and then go.
    pub form: Option<Formation>,
    #[serde(default)]
    pub rally: bool,
    /// Where `commander` is to move.
    #[cfg_attr(feature = "ts", ts(as = "Option<Xy>"))]
    pub ride: Option<Point>,
}

/// Where the first unit is to go. The others keep station on it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export, optional_fields))]
pub struct Goal {
    at: Xy,
    /// Left out, it keeps its own.
    facing: Option<f64>,
}

impl Wish {
    /// Whether it asks for one thing, of units that exist.
    pub fn validate(&self, scenario: &Scenario) -> Result<(), &'static str> {
        let mut units = self.units.iter().chain(&self.charge);
        let mut places = self.goal.map(|goal| goal.at.into()).into_iter().chain(self.ride);
        let is_move = self.goal.is_some() || self.form.is_some();
        let aims = [is_move, self.charge.is_some(), self.rally, self.ride.is_some()];
        if aims.into_iter().filter(|&is_given| is_given).count() != 1 {
            Err("give one of `goal` or `form`, `charge`, `rally` and `ride`")
        } else if self.units.len() > scenario.units.len()
            || units.any(|unit| unit.index() >= scenario.units.len())
            || self.commander.is_some_and(|it| it.index() >= scenario.commanders.len())
        {
            Err("there is no such unit or commander")
        } else if places.any(|at| at.abs().max_element() > 2.0 * MAX_TABLE) {
            Err("that place is far off any table")
        } else {
            Ok(())
        }
    }

    /// Each unit with its own goal, the foremost first so that it is out of the others' way.
    pub fn stations(&self, battle: &Battle, first: UnitId) -> Vec<(UnitId, Option<Pose>)> {
        let pose = |unit: UnitId| battle[unit].footprint.pose;
        let from = pose(first);
        let goal = self.goal.map(|Goal { at, facing }| match facing {
            Some(facing) => Pose::from_bearing(at.into(), facing),
            None => Pose { at: at.into(), ..from },
        });
        let station = |unit, to: Pose| {
            let turn = Point::new(from.forward.dot(to.forward), from.forward.perp_dot(to.forward));
            let is_turning = to.forward != from.forward;
            let forward = pose(unit).forward;
            Pose {
                at: to.world(from.local(pose(unit).at)),
                forward: if is_turning { turn.rotate(forward).normalize() } else { forward },
            }
        };
        let mut units = self.units.clone();
        if let Some(goal) = goal {
            units.sort_by_key(|&unit| Reverse(rank(pose(unit).at.dot(goal.at - from.at))));
        }
        units.into_iter().map(|unit| (unit, goal.map(|to| station(unit, to)))).collect()
    }
}
