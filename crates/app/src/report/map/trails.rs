//! Arrows for the moves that some lines of a record tell of, and crosses where units were lost.

use svg::node::element::Group;

use super::layout::Layout;
use super::pen;
use super::symbols::Facts;
use engine::geometry::{Bounds, Footprint, Point};
use engine::record::{Event, Gait, Line, Snapshot};
use engine::rules::Morale;
use engine::scenario::{Scenario, UnitId};

/// The pixels that an arrow's head takes. A move that leaves no room for it has no arrow.
const HEAD: f64 = 8.0;

#[derive(Clone, Default)]
pub struct Trails {
    legs: Vec<Leg>,
    /// Each unit that was eliminated, and where.
    losses: Vec<(UnitId, Point)>,
}

/// Moves of one kind that a unit made in a row.
#[derive(Clone)]
struct Leg {
    unit: UnitId,
    kind: Kind,
    /// Where its centre was at each stage.
    path: Vec<Point>,
    /// Where the unit still stands, if it has not moved on.
    halt: Option<Footprint>,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Kind {
    Move,
    Charge,
    Retreat,
}

impl Trails {
    /// Those of `lines`, which end with `after`.
    pub fn new(scenario: &Scenario, lines: &[Line], after: &Snapshot) -> Self {
        let ground = |unit: UnitId, pose| {
            scenario[unit].footprint(&scenario.rules, pose, after.units[unit.index()].formation)
        };
        let mut trails = Self::default();
        for line in lines {
            match *line {
                Line::Event(Event::Moved { unit, from, to, gait }) => {
                    let [from, to] = [from, to].map(|pose| ground(unit, pose.into()));
                    trails.add(unit, gait, from.centre(), to);
                }
                Line::Event(Event::MoraleChanged { unit, to: Morale::Eliminated, .. }) => {
                    let last = ground(unit, after.units[unit.index()].pose.into());
                    trails.losses.push((unit, last.centre()));
                }
                _ => {}
            }
        }
        trails
    }

    fn add(&mut self, unit: UnitId, gait: Gait, from: Point, to: Footprint) {
        let kind = match gait {
            Gait::Placement => return,
            Gait::Step => Kind::Move,
            Gait::Charge => Kind::Charge,
            Gait::Evade | Gait::PullBack | Gait::GiveGround | Gait::Retreat | Gait::Flight => {
                Kind::Retreat
            }
        };
        if let Some(last) = self.legs.iter_mut().rfind(|it| it.unit == unit) {
            last.halt = (last.kind == kind).then_some(to);
            if last.kind == kind {
                return last.path.push(to.centre());
            }
        }
        self.legs.push(Leg { unit, kind, path: vec![from, to.centre()], halt: Some(to) });
    }

    /// Each place that a unit passed through.
    pub fn places(&self) -> impl Iterator<Item = (UnitId, Point)> {
        self.legs.iter().flat_map(|leg| leg.path.iter().map(|&at| (leg.unit, at)))
    }

    /// Draws those that are in view, and gives their facts.
    pub(super) fn draw(&self, scenario: &Scenario, layout: &Layout) -> (Group, Vec<Facts>) {
        let of_side = |unit: UnitId| Facts::of_side(scenario, scenario[unit].side);
        let arrows = self.legs.iter().filter_map(|leg| {
            let path = leg.pixels(layout).filter(|it| layout.shows(&Bounds::around(it.clone())))?;
            let (tip, way) = (path[path.len() - 1], path[path.len() - 1] - path[path.len() - 2]);
            let neck = tip - way.normalize() * HEAD;
            let shaft = path[..path.len() - 1].iter().copied().chain([neck]);
            let barbs = way.normalize().perp() * HEAD * 0.6;
            let facts = of_side(leg.unit).and("trail", leg.kind).and("shaft", pen::through(shaft));
            Some(facts.and("head", pen::through([neck + barbs, tip, neck - barbs]) + "z"))
        });
        let crosses =
            self.losses.iter().filter(|it| layout.view.contains(it.1)).map(|&(unit, at)| {
                let at = layout
                    .place(at)
                    .clamp(Point::splat(HEAD), layout.size.max(Point::splat(2.0 * HEAD)) - HEAD);
                of_side(unit)
                    .and("trail", "loss")
                    .and("x", pen::short(at.x))
                    .and("y", pen::short(at.y))
            });
        let shown = Vec::from_iter(arrows.chain(crosses));
        let group = Group::new().set("class", "trails");
        (shown.iter().fold(group, |group, facts| facts.draw("trail", group)), shown)
    }
}

impl Leg {
    /// The arrow's path, which stops short of the unit and ends in a stretch as long as its head.
    fn pixels(&self, layout: &Layout) -> Option<Vec<Point>> {
        let (mut path, mut tip) = (self.path.clone(), *self.path.last()?);
        loop {
            let from = path.pop()?;
            let way = (tip - from).normalize_or_zero();
            let entry = self.halt.and_then(|halt| halt.ray_span(from, way)).map(|span| span.0);
            let length = entry.unwrap_or(from.distance(tip));
            if length * layout.scale > HEAD {
                tip = from + way * length;
                return Some(
                    path.into_iter().chain([from, tip]).map(|it| layout.place(it)).collect(),
                );
            }
        }
    }
}
