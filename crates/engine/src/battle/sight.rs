//! Who can see whom.

use smallvec::SmallVec;

use super::house::Situation;
use super::{Battle, Placed, Refusal};
use crate::geometry::{Cm, EPSILON, Footprint, Point, Polygon, segment_distance_squared};
use crate::rules::Formation;
use crate::rules::house::{Action, Bar};
use crate::scenario::{Scenario, UnitId};

/// How far to one side of an obstacle's corner a line of sight is tried.
const PEEK: Cm = 1e-3;

/// What a unit is looking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looking {
    ToFire,
    /// A target to charge, which skirmishers and deployed guns do not hide.
    ToCharge,
    /// A target to fire at over the heads of its friends.
    Overhead,
}

/// Something that blocks a line of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Unit(UnitId),
    /// The piece at this place in the scenario's terrain.
    Terrain(usize),
}

impl Obstacle {
    /// As in "1st Foot", "Bossu (woods)" or "the hill".
    pub(super) fn name(self, scenario: &Scenario) -> String {
        match self {
            Self::Unit(unit) => scenario[unit].name.clone(),
            Self::Terrain(index) => {
                let piece = &scenario.terrain[index];
                match &piece.name {
                    Some(name) => format!("{name} ({})", piece.kind),
                    None => format!("the {}", piece.kind),
                }
            }
        }
    }
}

impl Placed {
    /// Whether any part of `other` is to its front. A square has only fronts.
    #[inline]
    pub fn has_in_front(&self, other: &Footprint) -> bool {
        self.formation == Formation::Square || self.footprint.has_in_front(other)
    }

    /// Where it looks at `other` from: the middle of its front, or of a square's nearest face.
    #[inline]
    pub(super) fn eye(&self, other: &Footprint) -> Point {
        match self.formation {
            Formation::Square => {
                self.footprint.face(self.footprint.quarter_of(other.centre())).0.at
            }
            _ => self.footprint.nose(),
        }
    }
}

impl Battle {
    /// Whether `viewer` has all the sight of `target` that it needs to fire.
    #[inline]
    pub(super) fn sees_to_fire(&self, viewer: &Placed, target: &Placed) -> Result<(), Refusal> {
        let is_excused =
            |bar| self.excuses(Action::Fire, bar, || Situation::of(*viewer).facing(Some(*target)));
        if is_excused(Bar::Sight) {
            return Ok(());
        }
        self.sees(
            viewer,
            target,
            if is_excused(Bar::Friends) { Looking::Overhead } else { Looking::ToFire },
        )
    }

    /// Whether `viewer` can see any part of `target`.
    pub fn sees(&self, viewer: &Placed, target: &Placed, looking: Looking) -> Result<(), Refusal> {
        let (eye, aim) = (viewer.eye(&target.footprint), target.footprint.centre());
        let mut view =
            View { eye, target: target.footprint, units: SmallVec::new(), ground: SmallVec::new() };
        let field = target.footprint.reach(0.0).with(eye);
        let is_overlooked = |other, formation: Formation| match looking {
            Looking::ToFire => false,
            Looking::ToCharge => formation.is_open(),
            Looking::Overhead => self.side(other) == self.side(viewer.unit),
        };
        for (other, troops) in self.others_in(viewer.unit, field) {
            let reach = troops.footprint.radius() + target.footprint.radius();
            if other != target.unit
                && segment_distance_squared(troops.footprint.centre(), eye, aim) <= reach * reach
                && !is_overlooked(other, troops.formation)
            {
                view.units.push((other, &troops.footprint));
            }
        }
        for (index, piece) in self.terrain_in(field) {
            let outline = &piece.outline;
            if self.rules().terrain[piece.ground].blocks_sight
                && ![viewer.footprint.centre(), aim, eye].iter().any(|&end| outline.contains(end))
            {
                view.ground.push((index, outline));
            }
        }
        if view.units.is_empty() && view.ground.is_empty() {
            return Ok(());
        }
        view.obstacle().map_or(Ok(()), |obstacle| Err(Refusal::OutOfSight(target.unit, obstacle)))
    }
}

/// A target, and all that may hide it.
struct View<'a> {
    eye: Point,
    target: Footprint,
    units: SmallVec<[(UnitId, &'a Footprint); 16]>,
    ground: SmallVec<[(usize, &'a Polygon); 8]>,
}

impl View<'_> {
    /// What hides the target, if all of it is hidden. Where it takes several things, this is the
    /// one that hides its centre.
    ///
    /// Any gap is bounded by corners, so it is enough to look at the target's and past the others.
    fn obstacle(&self) -> Option<Obstacle> {
        let centre = self.target.centre();
        let hides_centre = self.obstacle_before(self.target_towards(centre)?)?;
        let corners = self.target.corners();
        let hides_all = |unit| corners.iter().all(|&corner| self.is_across(unit, corner));
        if let Some(&(unit, _)) = self.units.iter().find(|(_, unit)| hides_all(unit)) {
            return Some(Obstacle::Unit(unit));
        }
        let of_units = self.units.iter().flat_map(|(_, unit)| unit.corners());
        let of_ground = self.ground.iter().flat_map(|(_, it)| it.points().iter().copied());
        let has_gap = corners.into_iter().any(|corner| self.is_clear_towards(corner))
            || of_units.chain(of_ground).any(|corner| {
                let aside = (corner - self.eye).perp().normalize_or_zero() * PEEK;
                self.is_clear_towards(corner + aside) || self.is_clear_towards(corner - aside)
            });
        (!has_gap).then_some(hides_centre)
    }

    /// Whether the line from the eye through `point` reaches the target.
    fn is_clear_towards(&self, point: Point) -> bool {
        self.target_towards(point).is_some_and(|end| self.obstacle_before(end).is_none())
    }

    /// Where the line from the eye through `point` meets the target, if it does.
    fn target_towards(&self, point: Point) -> Option<Point> {
        let way = point - self.eye;
        let (enter, exit) = self.target.ray_span(self.eye, way)?;
        (exit >= 0.0).then(|| self.eye + way * enter.max(0.0))
    }

    /// Something that lies between the eye and `end`.
    fn obstacle_before(&self, end: Point) -> Option<Obstacle> {
        if end == self.eye {
            return None;
        }
        let blocks = |outline: &Polygon| {
            outline.crossings(self.eye, end).next().is_some() && !outline.contains(end)
        };
        let unit = self.units.iter().find(|(_, unit)| self.is_across(unit, end));
        unit.map(|&(unit, _)| Obstacle::Unit(unit)).or_else(|| {
            let piece = self.ground.iter().find(|(_, outline)| blocks(outline));
            piece.map(|&(index, _)| Obstacle::Terrain(index))
        })
    }

    fn is_across(&self, unit: &Footprint, end: Point) -> bool {
        let span = unit.ray_span(self.eye, end - self.eye);
        span.is_some_and(|(enter, exit)| enter < 1.0 - EPSILON && exit > EPSILON)
    }
}
