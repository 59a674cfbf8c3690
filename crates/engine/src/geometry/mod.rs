//! Plane geometry: footprints, quarters, sweeps and outlines. It knows no rules.
//!
//! Lengths are centimetres, x runs east and y north.

mod footprint;
mod grid;
mod motion;
mod polygon;
mod pose;

pub use footprint::{Footprint, Glance, Quarter};
pub use grid::Grid;
pub use motion::Motion;
pub use polygon::{Bounds, Polygon};
pub use pose::{Exact, Pose};

/// A place on the table, or the step from one place to another.
pub type Point = glam::DVec2;

/// A length in centimetres.
pub type Cm = f64;

/// The one tolerance: lengths that differ by less than this are equal.
pub const EPSILON: Cm = 1e-6;

/// Whether `distance` is within `limit`, which includes the limit itself.
#[inline]
pub fn within(distance: Cm, limit: Cm) -> bool {
    distance <= limit + EPSILON
}

/// A sort key under which equal lengths tie, whatever rounding noise they picked up.
#[inline]
pub fn rank(length: Cm) -> i64 {
    // The odd offset keeps round lengths, the ones that do tie, clear of a step in the key.
    (length / RANK_STEP + 0.371) as i64
}

/// Lengths of one [`rank`] differ by less than this.
pub const RANK_STEP: Cm = 100.0 * EPSILON;

/// The square of the distance from `point` to the segment from `start` to `end`.
#[inline]
pub fn segment_distance_squared(point: Point, start: Point, end: Point) -> f64 {
    point.distance_squared(nearest_on_segment(point, start, end))
}

#[inline]
fn nearest_on_segment(point: Point, start: Point, end: Point) -> Point {
    let along = end - start;
    let share = (point - start).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
    start + along * share.clamp(0.0, 1.0)
}

/// The first of the items with the highest score. Scores that differ only by rounding tie.
pub fn best<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored
        .reduce(|held, next| if next.0 > held.0 + 1e-6 { next } else { held })
        .map(|(_, item)| item)
}

#[cfg(test)]
mod tests;
