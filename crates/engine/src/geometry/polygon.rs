use std::ops::Range;

use super::{Cm, EPSILON, Point};

/// The outline of a piece of terrain. It need not be convex.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    points: Vec<Point>,
    bounds: Bounds,
    /// The box round each run of [`RUN`] edges, by which a long outline is mostly passed over. A
    /// short one has none.
    runs: Vec<Bounds>,
}

const RUN: usize = 16;

/// An upright box, for culling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The south-west corner.
    pub low: Point,
    /// The north-east corner.
    pub high: Point,
}

impl Bounds {
    /// The smallest box that holds `points`, with the tolerance to spare.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().map_or((Point::MAX, Point::MIN), |at| (at, at));
        let (low, high) = points.fold(first, |(low, high), at| (low.min(at), high.max(at)));
        Self { low: low - EPSILON, high: high + EPSILON }
    }

    /// The box with `margin` more on every side.
    #[inline]
    pub fn grown(self, margin: Cm) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// The same with a margin for each axis.
    #[inline]
    pub fn widened(self, margins: Point) -> Self {
        Self { low: self.low - margins, high: self.high + margins }
    }

    /// The box that holds `point` as well.
    #[inline]
    pub fn with(self, point: Point) -> Self {
        Self { low: self.low.min(point - EPSILON), high: self.high.max(point + EPSILON) }
    }

    /// Whether the boxes share any point.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.low.max(other.low).cmple(self.high.min(other.high)).bitmask() == 0b11
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.meets(&Self { low: point, high: point })
    }
}

impl Polygon {
    /// The polygon through `points`, closed from the last back to the first.
    pub fn new(points: Vec<Point>) -> Self {
        let bounds = Bounds::around(points.iter().copied());
        let mut polygon = Self { points, bounds, runs: Vec::new() };
        let run = |index| {
            Bounds::around(polygon.edges_in(polygon.run(index)).flat_map(<[Point; 2]>::from))
        };
        let runs = if polygon.points.len() > RUN { polygon.points.len().div_ceil(RUN) } else { 0 };
        polygon.runs = (0..runs).map(run).collect();
        polygon
    }

    /// Its corners, in order.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    #[inline]
    pub fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    /// Each edge's two ends.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        self.edges_in(0..self.points.len())
    }

    /// The edges that end at these of its corners.
    #[inline]
    fn edges_in(&self, ends: Range<usize>) -> impl Iterator<Item = (Point, Point)> + '_ {
        let before = self.points[..ends.start].last().or(self.points.last());
        let next = |start: &mut Point, &end| Some((std::mem::replace(start, end), end));
        self.points[ends].iter().scan(before.copied().unwrap_or_default(), next)
    }

    #[inline]
    fn run(&self, index: usize) -> Range<usize> {
        index * RUN..self.points.len().min((index + 1) * RUN)
    }

    /// Its edges in order, less the runs whose boxes are not `wanted`.
    #[inline]
    fn edges_where(
        &self,
        wanted: impl Fn(&Bounds) -> bool,
    ) -> impl Iterator<Item = (Point, Point)> {
        // A loop, since `flat_map` here slows every battle.
        let mut edges = self.edges_in(0..if self.runs.is_empty() { self.points.len() } else { 0 });
        let mut runs = self.runs.iter().enumerate();
        std::iter::from_fn(move || {
            loop {
                if let Some(edge) = edges.next() {
                    return Some(edge);
                }
                edges = self.edges_in(self.run(runs.find(|(_, bounds)| wanted(bounds))?.0));
            }
        })
    }

    /// Whether it holds `point`. The outline itself counts, on every side alike.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.bounds.meets(&Bounds { low: point, high: point }) && self.winds_round(point)
    }

    fn winds_round(&self, point: Point) -> bool {
        let is_inside = |inside, (start, end): (Point, Point)| {
            let (edge, offset) = (end - start, point - start);
            let side = edge.perp_dot(offset);
            let is_on_edge = side * side <= EPSILON * EPSILON * edge.length_squared()
                && super::segment_distance_squared(point, start, end) <= EPSILON * EPSILON;
            let crosses =
                (start.y > point.y) != (end.y > point.y) && (side > 0.0) == (edge.y > 0.0);
            (!is_on_edge).then_some(inside ^ crosses)
        };
        let is_level = |run: &Bounds| (run.low.y..=run.high.y).contains(&point.y);
        let inside = match self.runs[..] {
            [] => self.edges().try_fold(false, is_inside),
            _ => self.edges_where(is_level).try_fold(false, is_inside),
        };
        inside.unwrap_or(true)
    }

    /// The place that is `depth` inside it on the shortest way in `from` outside, if that is inside.
    pub fn way_in(&self, from: Point, depth: Cm) -> Option<Point> {
        let nearest = self.edges().map(|(start, end)| super::nearest_on_segment(from, start, end));
        let edge = super::best(nearest, |it| -it.distance(from))?;
        Some(edge + (edge - from).try_normalize()? * depth).filter(|&it| self.contains(it))
    }

    /// The shares of the way from `from` to `to` at which that segment meets the outline.
    pub fn crossings(&self, from: Point, to: Point) -> impl Iterator<Item = f64> + '_ {
        let way = to - from;
        let is_on_line = move |run: &Bounds| {
            let (middle, half) = (run.low.midpoint(run.high), (run.high - run.low) / 2.0);
            way.perp_dot(middle - from).abs() <= way.perp().abs().dot(half)
        };
        self.edges_where(is_on_line).filter_map(move |(start, end)| {
            let (before, after) = (way.perp_dot(start - from), way.perp_dot(end - from));
            if before * after > 0.0 || before == after {
                return None;
            }
            let share = (start - from).perp_dot(end - start) / (after - before);
            (0.0..=1.0).contains(&share).then_some(share)
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::SplitMix64;

    use super::*;
    use crate::geometry::Pose;

    #[test]
    fn passing_over_runs_of_edges_changes_no_answer() {
        let mut rng = SplitMix64::seed_from_u64(1);
        for corners in [3, 16, 17, 50, 200] {
            let spoke =
                |it| Pose::from_bearing(Point::ZERO, f64::from(360 * it) / f64::from(corners));
            let points = (0..corners).map(|it| spoke(it).forward * rng.random_range(20.0..40.0));
            let polygon = Polygon::new(points.map(Point::round).collect());
            let plain = Polygon { runs: Vec::new(), ..polygon.clone() };
            assert!(polygon.edges_where(|_| true).eq(polygon.edges()));
            for _ in 0..2000 {
                let [from, to] = [(); 2]
                    .map(|()| Point::from([(); 2].map(|()| f64::from(rng.random_range(-45..=45)))));
                assert_eq!(polygon.contains(from), plain.contains(from));
                assert!(polygon.crossings(from, to).eq(plain.crossings(from, to)));
            }
        }
    }
}
