//! The ground underfoot: what it costs to cross, and where it stops a unit.
//!
//! A unit is in the terrain that holds its centre, so only the path of its centre counts.

use smallvec::{SmallVec, smallvec};

use super::house::Situation;
use super::{Battle, Placed};
use crate::geometry::{Bounds, Cm, EPSILON, Footprint, Point};
use crate::rules::house::SetTable;
use crate::rules::{Arm, GroundId, Grounds, TerrainKind};
use crate::scenario::Terrain;

/// How far short of a boundary a unit stops when it may not cross.
pub(super) const MARGIN: Cm = 0.01;

/// The ground along a straight path, in stretches of one kind.
#[derive(Clone, Debug)]
pub struct Going(SmallVec<[Stretch; 4]>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stretch {
    /// The shares of the path at which it starts and ends.
    span: [f64; 2],
    pace: f64,
    /// What it costs to enter.
    toll: Cm,
    closed: Option<GroundId>,
}

impl Stretch {
    const OPEN: Self = Self { span: [0.0, 1.0], pace: 1.0, toll: 0.0, closed: None };
}

impl Going {
    /// Whether nothing slows it or bars it.
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.0[..] == [Stretch::OPEN]
    }

    /// The share of the path at which it first meets closed ground, and the kind of that ground.
    pub fn barrier(&self) -> Option<(f64, GroundId)> {
        self.barriers().next()
    }

    pub(super) fn barriers(&self) -> impl Iterator<Item = (f64, GroundId)> {
        self.0.iter().filter_map(|stretch| Some((stretch.span[0], stretch.closed?)))
    }

    /// What the whole path takes out of a move, if it counts as `length` on open ground.
    pub fn cost(&self, length: Cm) -> Cm {
        let cost = |it: &Stretch| it.toll + (it.span[1] - it.span[0]) * length / it.pace;
        self.0.iter().map(cost).sum()
    }

    /// The share of the path that `budget` pays for, if it counts as `length` on open ground.
    pub(super) fn affordable(&self, length: Cm, mut budget: Cm) -> f64 {
        for &Stretch { span: [start, end], pace, toll, closed } in &self.0 {
            budget -= toll;
            if closed.is_some() || (toll > 0.0 && budget < MARGIN) {
                return (start - MARGIN / length).max(0.0);
            }
            let cost = (end - start) * length / pace;
            if cost > budget + EPSILON {
                return start + budget.max(0.0) * pace / length;
            }
            budget -= cost;
        }
        1.0
    }
}

impl Battle {
    /// The pieces of a `wanted` kind that hold `point`, with their places in the scenario's list.
    pub fn terrain_at(
        &self,
        point: Point,
        wanted: impl Fn(&Terrain) -> bool,
    ) -> impl Iterator<Item = (usize, &Terrain)> {
        self.terrain_in(Bounds { low: point, high: point }).filter(move |&(index, piece)| {
            wanted(piece) && piece.outline.contains(point) && self.is_there(index)
        })
    }

    /// The first `wanted` kind of ground at `point`.
    pub fn ground_at(&self, at: Point, wanted: impl Fn(&Terrain) -> bool) -> Option<GroundId> {
        self.terrain_at(at, wanted).next().map(|(_, piece)| piece.ground)
    }

    /// Whether any `wanted` ground is within `range` of `footprint`.
    pub(super) fn is_ground_within(
        &self,
        footprint: &Footprint,
        range: Cm,
        wanted: impl Fn(GroundId) -> bool,
    ) -> bool {
        self.terrain_in(footprint.reach(range)).any(|(index, Terrain { ground, outline, .. })| {
            let is_near = |(start, end)| footprint.is_near_segment(start, end, range);
            wanted(*ground)
                && self.is_there(index)
                && (outline.contains(footprint.centre()) || outline.edges().any(is_near))
        })
    }

    /// A trench that has lost its last level is gone.
    #[inline]
    pub(super) fn is_there(&self, piece: usize) -> bool {
        self.scenario.terrain[piece].kind != TerrainKind::Trench
            || self.state.trench_levels[piece] > 0
    }

    /// The kind of ground that keeps `charger` from charging `target`, if there is any. Ground that
    /// the target itself crosses only by road, such as the river under a bridge, is no shelter.
    pub(super) fn shelter(&self, target: &Placed, charger: &Placed) -> Option<GroundId> {
        let is_closed = |it: &Placed, piece: &Terrain| {
            self.grounds(it)[piece.ground].closed_to.contains(&self.arm(it.unit))
        };
        self.ground_at(target.footprint.centre(), |piece| {
            is_closed(charger, piece) && !is_closed(target, piece)
        })
    }

    /// What each kind of terrain does to a unit that stands as `placed`.
    #[inline]
    pub fn grounds(&self, placed: &Placed) -> &Grounds {
        &self.figures_in(SetTable::Terrain, || Situation::of(*placed)).terrain
    }

    /// The kind of ground that forbids a unit to stand as `placed`, if there is any.
    pub fn closed_under(&self, placed: &Placed) -> Option<GroundId> {
        let (at, arm) = (placed.footprint.centre(), self.arm(placed.unit));
        let is_on_road = || self.ground_at(at, |it| it.kind == TerrainKind::Road).is_some();
        self.ground_at(at, |it| self.grounds(placed)[it.ground].closed_to.contains(&arm))
            .filter(|_| !(placed.formation.is_travelling() && is_on_road()))
    }

    /// The ground that a unit crosses in going straight to `to`.
    pub fn going(&self, placed: &Placed, to: Point) -> Going {
        let near = self.terrain_in(Bounds::around([placed.footprint.centre(), to]));
        self.going_over(near, placed, to, || self.closed_under(placed).is_some())
    }

    /// Whether the [going](Self::going) to each place has a barrier. It stops at the first piece of
    /// terrain that is one, so a river of many pieces costs no more than a pond.
    pub fn is_barred(&self, placed: Placed) -> impl Fn(Point) -> bool {
        let (arm, is_leaving) = (self.arm(placed.unit), self.closed_under(&placed).is_some());
        let grounds = self.grounds(&placed);
        move |to| {
            let near = self.terrain_in(Bounds::around([placed.footprint.centre(), to]));
            if is_leaving {
                return self.going_over(near, &placed, to, || true).barrier().is_some();
            }
            let is_road = |(_, piece): &(_, &Terrain)| piece.kind == TerrainKind::Road;
            let roads = placed.formation.is_travelling().then(|| near.clone().filter(is_road));
            let roads: SmallVec<[_; 8]> = roads.into_iter().flatten().collect();
            near.filter(|(_, it)| grounds[it.ground].closed_to.contains(&arm)).any(|it| {
                let pieces = std::iter::once(it).chain(roads.iter().copied());
                self.going_over(pieces, &placed, to, || false).barrier().is_some()
            })
        }
    }

    /// The going, were there no terrain but `near`. A unit that finds itself on closed ground
    /// `is_leaving` it, and may.
    #[inline]
    fn going_over<'t>(
        &self,
        near: impl Iterator<Item = (usize, &'t Terrain)>,
        placed: &Placed,
        to: Point,
        is_leaving: impl FnOnce() -> bool,
    ) -> Going {
        let (grounds, arm) = (self.grounds(placed), self.arm(placed.unit));
        let from = placed.footprint.centre();
        let mut pieces = SmallVec::<[(&Terrain, bool); 8]>::new();
        let mut cuts: SmallVec<[f64; 8]> = smallvec![1.0];
        let mut hinders = false;
        for (index, piece) in near {
            if !self.is_there(index) {
                continue;
            }
            let ground = &grounds[piece.ground];
            let is_closed = ground.closed_to.contains(&arm);
            let slows = ground.pace < 1.0 || ground.crossing > 0.0 || is_closed;
            if slows || (piece.kind == TerrainKind::Road && placed.formation.is_travelling()) {
                let (known, holds_start) = (cuts.len(), piece.outline.contains(from));
                cuts.extend(piece.outline.crossings(from, to));
                if holds_start || cuts.len() > known || (is_closed && piece.outline.contains(to)) {
                    pieces.push((piece, holds_start));
                    hinders |= slows;
                }
            }
        }
        if !hinders {
            return Going(smallvec![Stretch::OPEN]);
        }
        cuts.sort_unstable_by(f64::total_cmp);

        // A whole move always suffices to enter: the toll leaves the unit its own depth to go.
        let allowance = self.move_length(placed.unit, placed.formation);
        let most_toll = match arm {
            Arm::Tank => 0.0,
            _ => (allowance - placed.footprint.depth()).max(allowance / 4.0),
        };
        let mut is_leaving = is_leaving();
        let (mut stretches, mut start) = (SmallVec::new(), 0.0);
        for end in cuts {
            if end - start < EPSILON {
                continue;
            }
            let middle = from.lerp(to, (start + end) / 2.0);
            let open = Stretch { span: [start, end], ..Stretch::OPEN };
            let (mut stretch, mut is_road) = (open, false);
            for (piece, is_inside) in &mut pieces {
                let was_inside = std::mem::replace(is_inside, piece.outline.contains(middle));
                if *is_inside {
                    let ground = &grounds[piece.ground];
                    is_road |= piece.kind == TerrainKind::Road;
                    stretch.pace = stretch.pace.min(ground.pace);
                    stretch.toll += if was_inside { 0.0 } else { ground.crossing.min(most_toll) };
                    if ground.closed_to.contains(&arm) {
                        stretch.closed = stretch.closed.max(Some(piece.ground));
                    }
                }
            }
            if is_road && placed.formation.is_travelling() {
                stretch = open;
            }
            is_leaving &= stretch.closed.is_some();
            stretches.push(Stretch { closed: stretch.closed.filter(|_| !is_leaving), ..stretch });
            start = end;
        }
        // An outline is part of its piece, so a path may not even end on that of closed ground.
        let mut touched =
            pieces.iter().filter(|(it, is_inside)| !is_inside && it.outline.contains(to));
        if let Some((piece, _)) =
            touched.find(|(it, _)| grounds[it.ground].closed_to.contains(&arm))
            && !is_leaving
            && self.closed_under(&placed.at(placed.footprint.shifted(to - from))).is_some()
        {
            stretches.push(Stretch { span: [1.0; 2], closed: Some(piece.ground), ..Stretch::OPEN });
        }
        Going(stretches)
    }
}
