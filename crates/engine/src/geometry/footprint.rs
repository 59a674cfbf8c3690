use std::hash::{Hash, Hasher};

use super::{Bounds, Cm, EPSILON, Point, Pose, segment_distance_squared, within};

/// The rectangle of table that a unit covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// Its centre and facing.
    pub pose: Pose,
    /// Half its width and half its depth.
    half: Point,
    /// From the centre to a corner, kept for culling.
    radius: Cm,
}

/// One of the four parts into which lines at 45° from a footprint's corners cut the ground,
/// and also the face that borders it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Quarter {
    Front,
    Left,
    Right,
    Rear,
}

/// Roughly how two footprints lie to each other. Each pair has the first one's view first.
#[derive(Clone, Copy, Debug)]
pub struct Glance {
    /// No more than their distance, and all but equal to it if they are square to each other.
    pub gap: Cm,
    /// Whether the other may be in its front quarter.
    pub is_ahead: [bool; 2],
    /// The quarter of the other that holds the middle of its front.
    pub faces: [Quarter; 2],
}

impl Quarter {
    /// Whether this is the left or the right.
    pub fn is_flank(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

impl Footprint {
    /// A footprint of `width` across its front and `depth` from front to back.
    pub fn new(pose: Pose, width: Cm, depth: Cm) -> Self {
        let half = Point::new(width, depth) / 2.0;
        Self { pose, half, radius: half.length() }
    }

    /// The same rectangle somewhere else.
    #[inline]
    pub fn placed(&self, pose: Pose) -> Self {
        Self { pose, ..*self }
    }

    #[inline]
    pub fn shifted(&self, step: Point) -> Self {
        self.placed(self.pose.shifted(step))
    }

    #[inline]
    pub fn centre(&self) -> Point {
        self.pose.at
    }

    /// The length of its front.
    #[inline]
    pub fn width(&self) -> Cm {
        2.0 * self.half.x
    }

    /// The length of a flank.
    #[inline]
    pub fn depth(&self) -> Cm {
        2.0 * self.half.y
    }

    /// From its centre to a corner.
    #[inline]
    pub fn radius(&self) -> Cm {
        self.radius
    }

    /// A box that holds all the ground within `limit` of it.
    #[inline(always)]
    pub fn reach(&self, limit: Cm) -> Bounds {
        let reach = self.axis_extents() + (limit + 2.0 * EPSILON);
        Bounds { low: self.pose.at - reach, high: self.pose.at + reach }
    }

    /// Its corners: front left, front right, rear right, rear left.
    #[inline]
    pub fn corners(&self) -> [Point; 4] {
        let (right, ahead) = (self.pose.right() * self.half.x, self.pose.forward * self.half.y);
        [ahead - right, ahead + right, right - ahead, -ahead - right].map(|to| self.pose.at + to)
    }

    /// The middle of its front edge.
    #[inline]
    pub fn nose(&self) -> Point {
        self.pose.at + self.pose.forward * self.half.y
    }

    /// The middle of a face, facing outward, and the length of that face.
    pub fn face(&self, quarter: Quarter) -> (Pose, Cm) {
        let (forward, out, length) = match quarter {
            Quarter::Front => (self.pose.forward, self.half.y, self.width()),
            Quarter::Rear => (-self.pose.forward, self.half.y, self.width()),
            Quarter::Right => (self.pose.right(), self.half.x, self.depth()),
            Quarter::Left => (-self.pose.right(), self.half.x, self.depth()),
        };
        (Pose { at: self.pose.at + forward * out, forward }, length)
    }

    /// The quarter that holds `point`. A point on a dividing line is to the front or rear.
    #[inline]
    pub fn quarter_of(&self, point: Point) -> Quarter {
        let local = self.pose.local(point);
        let beyond = local.abs() - self.half;
        match (within(beyond.x, beyond.y), local.y >= 0.0, local.x >= 0.0) {
            (true, true, _) => Quarter::Front,
            (true, false, _) => Quarter::Rear,
            (false, _, true) => Quarter::Right,
            (false, _, false) => Quarter::Left,
        }
    }

    /// Whether any part of `other` is in the front quarter.
    pub fn has_in_front(&self, other: &Self) -> bool {
        let ahead = |at: Point| at.y >= 0.0 && within(at.x.abs() - self.half.x, at.y - self.half.y);
        let centre = self.pose.local(other.pose.at);
        // The quarter's sides run at 45°, so this is √2 times the distance beyond the nearer one.
        let outside = centre.x.abs() - self.half.x - (centre.y - self.half.y);
        if outside > 1.5 * other.radius {
            return false;
        }
        if ahead(centre) || other.corners().iter().any(|&corner| ahead(self.pose.local(corner))) {
            return true;
        }
        // With no corner inside the quarter, `other` can only lie right across it.
        let [left, right, ..] = self.corners();
        let (forward, aside) = (self.pose.forward, self.pose.right());
        [(left, forward - aside), (right, forward + aside)]
            .into_iter()
            .any(|(corner, way)| other.ray_span(corner, way).is_some_and(|(_, exit)| exit > 0.0))
    }

    /// The point of the footprint that is closest to `point`.
    #[inline]
    pub fn closest_point(&self, point: Point) -> Point {
        self.pose.world(self.pose.local(point).clamp(-self.half, self.half))
    }

    /// The pose that faces the closest part of `target`, and is `distance` nearer to it.
    #[inline]
    pub fn advanced_on(&self, target: &Self, distance: Cm) -> Pose {
        let facing = self.pose.facing(target.closest_point(self.pose.at));
        facing.shifted(facing.forward * distance)
    }

    /// The distance to `point`, which is 0 inside.
    #[inline]
    pub fn distance_to_point(&self, point: Point) -> Cm {
        self.distance_squared_to_point(point).sqrt()
    }

    #[inline]
    fn distance_squared_to_point(&self, point: Point) -> f64 {
        (self.pose.local(point).abs() - self.half).max(Point::ZERO).length_squared()
    }

    /// The distance between closest points, which is 0 if they touch or overlap.
    ///
    /// Positions follow from it and records hold them, so it must keep its last bit.
    pub fn distance(&self, other: &Self) -> Cm {
        if self.may_be_within(other, 0.0) && self.separation(other) <= 0.0 {
            return 0.0;
        }
        lesser(self.nearest_corner_squared(other), other.nearest_corner_squared(self)).sqrt()
    }

    /// The least `distance_squared_to_point` of the corners of `other`. They are taken two at a
    /// time, as a pair of `x` and a pair of `y`, which the processor reckons in one step.
    #[inline(always)]
    fn nearest_corner_squared(&self, other: &Self) -> f64 {
        let (own, theirs) = (self.pose, other.pose);
        let beyond = |axis: Point, half: Cm, [x, y]: [Point; 2]| {
            let gap = ((x * axis.x + y * axis.y).abs() - half).max(Point::ZERO);
            gap * gap
        };
        let squared = |x: Point, y: Point| {
            let offsets = [theirs.at.x + x - own.at.x, theirs.at.y + y - own.at.y];
            beyond(own.right(), self.half.x, offsets) + beyond(own.forward, self.half.y, offsets)
        };
        let (right, ahead) = (theirs.right() * other.half.x, theirs.forward * other.half.y);
        let [x, y] = [0, 1].map(|axis| Point::new(-right[axis], right[axis]) + ahead[axis]);
        let least = squared(x, y).min(squared(-x, -y));
        lesser(least.x, least.y)
    }

    /// For a general's guesses, at a third of the cost of measuring. Each footprint sees the other
    /// as the box round it that is square to its own front.
    #[inline(always)]
    pub fn glance(&self, other: &Self) -> Glance {
        let (ours, theirs) = (self.pose.forward, other.pose.forward);
        let (cos, sin) = (ours.dot(theirs).abs(), ours.perp_dot(theirs).abs());
        let see = |a: &Self, b: &Self| {
            let (at, half) =
                (a.pose.local(b.pose.at), b.half * cos + Point::new(b.half.y, b.half.x) * sin);
            let beyond = at.abs() - a.half - half;
            (
                beyond.max(Point::ZERO).length_squared(),
                (at.y > 0.0) & (beyond.x < at.y + half.y - a.half.y),
            )
        };
        let (first, second) = (see(self, other), see(other, self));
        Glance {
            // A round length is kept clear of any round limit, on whichever side rounding left it.
            gap: greater(greater(first.0, second.0).sqrt() - EPSILON, 0.0),
            is_ahead: [first.1, second.1],
            faces: [other.quarter_of(self.nose()), self.quarter_of(other.nose())],
        }
    }

    /// Whether any of the segment from `start` to `end` is within `limit`.
    pub fn is_near_segment(&self, start: Point, end: Point, limit: Cm) -> bool {
        let to_corner = |it| segment_distance_squared(it, start, end).sqrt();
        let to_ends = [start, end].map(|it| self.distance_to_point(it));
        to_ends.into_iter().chain(self.corners().map(to_corner)).any(|it| within(it, limit))
            || self
                .ray_span(start, end - start)
                .is_some_and(|(enter, exit)| enter <= 1.0 && exit >= 0.0)
    }

    /// A cheap test that is false only if `other` is surely further away than `limit`.
    #[inline]
    pub fn may_be_within(&self, other: &Self, limit: Cm) -> bool {
        let reach = limit + self.radius + other.radius + EPSILON;
        self.pose.at.distance_squared(other.pose.at) <= reach * reach
    }

    /// A closer test than [`Self::may_be_within`], at a quarter of the cost of measuring.
    #[inline]
    pub fn is_surely_beyond(&self, other: &Self, limit: Cm) -> bool {
        !self.may_be_within(other, limit) || self.separation(other) > limit + 2.0 * EPSILON
    }

    /// Whether `other` is within `limit`.
    #[inline]
    pub fn is_within(&self, other: &Self, limit: Cm) -> bool {
        self.may_be_within(other, limit)
            && (self.distance_squared_to_point(other.pose.at) <= limit * limit.abs()
                || self.is_nearly_within(other, limit))
    }

    /// The same where the centre of `other` is not. Bounds on either side settle most such cases.
    fn is_nearly_within(&self, other: &Self, limit: Cm) -> bool {
        let near = other.closest_point(self.closest_point(other.pose.at));
        self.distance_squared_to_point(near) <= limit * limit.abs()
            || (self.separation(other) <= limit + 2.0 * EPSILON
                && within(self.distance(other), limit))
    }

    /// Whether they share ground. Touching is not overlapping.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.may_be_within(other, 0.0) && self.separation(other) < -EPSILON
    }

    /// Whether it shares ground with either half of a four-sided figure, cut from its first corner.
    #[inline]
    pub fn overlaps_quadrilateral(&self, corners: [Point; 4]) -> bool {
        let [a, b, c, d] = corners.map(|point| self.pose.local(point));
        self.overlaps_triangle([a, b, c]) || self.overlaps_triangle([a, c, d])
    }

    /// Whether it shares ground with a triangle that is given along its own axes.
    #[inline(always)]
    fn overlaps_triangle(&self, [a, b, c]: [Point; 3]) -> bool {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let inner = self.half - EPSILON;
        if low.cmpge(inner).any() || high.cmple(-inner).any() {
            return false;
        }
        [(a, b, c), (b, c, a), (c, a, b)].into_iter().all(|(start, end, apex)| {
            // The axis keeps the length of the edge, which saves a root and a division.
            let axis = (end - start).perp();
            let is_deep =
                |depth: f64| depth * depth.abs() > EPSILON.powi(2) * axis.length_squared();
            let (edge, tip, reach) = (start.dot(axis), apex.dot(axis), self.half.dot(axis.abs()));
            is_deep(reach + lesser(-lesser(edge, tip), greater(edge, tip))) || axis == Point::ZERO
        })
    }

    /// Its own face and `other`'s, if the two share a length of edge. Corners do not count.
    pub fn shared_edge(&self, other: &Self) -> Option<(Quarter, Quarter)> {
        const FACES: [Quarter; 4] = [Quarter::Front, Quarter::Left, Quarter::Right, Quarter::Rear];
        if !self.may_be_within(other, 0.0) || self.separation(other).abs() > EPSILON {
            return None;
        }
        let mut pairs = FACES.into_iter().flat_map(|own| FACES.map(|theirs| (own, theirs)));
        pairs.find(|&(own, theirs)| {
            let ((ours, length), (facing, other_length)) = (self.face(own), other.face(theirs));
            let offset = ours.local(facing.at);
            (ours.forward + facing.forward).length() < EPSILON
                && offset.y.abs() <= EPSILON
                && offset.x.abs() < (length + other_length) / 2.0 - EPSILON
        })
    }

    /// The distances between which it overlaps `other` if it slides along the unit vector `way`.
    /// Either may be negative. Sliding along an edge is not overlapping.
    pub fn slide_span(&self, way: Point, other: &Self) -> Option<(Cm, Cm)> {
        let (offset, across) = (other.pose.at - self.pose.at, way.perp());
        if offset.dot(across).abs() > self.extent(across) + other.extent(across) {
            return None;
        }
        let (mut enter, mut exit) = (f64::NEG_INFINITY, f64::INFINITY);
        let mut depth = f64::INFINITY;
        for axis in [self.pose.forward, self.pose.right(), other.pose.forward, other.pose.right()] {
            let reach = self.extent(axis) + other.extent(axis);
            let (gap, speed) = (offset.dot(axis), way.dot(axis));
            if speed.abs() < EPSILON {
                depth = depth.min(reach - gap.abs());
            } else {
                let (a, b) = ((gap - reach) / speed, (gap + reach) / speed);
                (enter, exit) = (greater(enter, lesser(a, b)), lesser(exit, greater(a, b)));
            }
        }
        (depth > EPSILON && exit - enter > EPSILON).then_some((enter, exit))
    }

    /// The multiples of `way` from `origin` at which that line enters and leaves the footprint.
    /// A line that grazes an edge counts, so nothing passes between two units that touch.
    #[inline]
    pub fn ray_span(&self, origin: Point, way: Point) -> Option<(f64, f64)> {
        let start = self.pose.local(origin);
        let speed = Point::new(way.dot(self.pose.right()), way.dot(self.pose.forward));
        let half = self.half + EPSILON;
        let (a, b) = ((-half - start) / speed, (half - start) / speed);
        let (enter, exit) = (a.min(b).max_element(), a.max(b).min_element());
        (enter <= exit).then_some((enter, exit))
    }

    /// Whether all of it is on a table whose far corner is `table`.
    #[inline]
    pub fn is_on(&self, table: Point) -> bool {
        let reach = self.axis_extents() - EPSILON;
        self.pose.at.cmpge(reach).all() && (self.pose.at + reach).cmple(table).all()
    }

    /// How far it can slide along the unit vector `way` and stay on such a table.
    pub fn room_on(&self, table: Point, way: Point) -> Cm {
        let reach = self.axis_extents();
        let room = |axis: usize| match way[axis] {
            speed if speed > EPSILON => (table[axis] - reach[axis] - self.pose.at[axis]) / speed,
            speed if speed < -EPSILON => (reach[axis] - self.pose.at[axis]) / speed,
            _ => f64::INFINITY,
        };
        room(0).min(room(1)).max(0.0)
    }

    /// How far it reaches from its centre along the unit vector `axis`.
    #[inline]
    pub fn extent(&self, axis: Point) -> Cm {
        self.half.x * self.pose.right().dot(axis).abs()
            + self.half.y * self.pose.forward.dot(axis).abs()
    }

    #[inline]
    fn axis_extents(&self) -> Point {
        let along = self.pose.forward.abs();
        Point::new(along.y, along.x) * self.half.x + along * self.half.y
    }

    /// The widest gap along the axes of either; negative when they overlap.
    #[inline]
    fn separation(&self, other: &Self) -> Cm {
        let (ours, theirs) = (self.pose.forward, other.pose.forward);
        let (cos, sin) = (ours.dot(theirs).abs(), ours.perp_dot(theirs).abs());
        let gap = |a: &Self, b: &Self| {
            let reach = b.half * cos + Point::new(b.half.y, b.half.x) * sin;
            (a.pose.local(b.pose.at).abs() - a.half - reach).max_element()
        };
        greater(gap(self, other), gap(other, self))
    }
}

/// `f64::min` without its care for NaN, which costs several instructions.
#[inline]
fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

#[inline]
fn greater(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

/// No size is ever NaN.
impl Eq for Footprint {}

impl Hash for Footprint {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pose.hash(state);
    }
}
