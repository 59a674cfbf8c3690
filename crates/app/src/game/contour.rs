//! The outline of a region that is known only by a test of each point.

use std::collections::BTreeSet;

use glam::IVec2;

use engine::geometry::{Cm, Point};

/// How often the gap between a sample inside and one outside is halved.
const HALVINGS: u32 = 4;

/// The closed rings around the points that `contains` accepts, within `radius` of `centre` on each
/// axis. What is narrower than the gap between two of the `samples` across may be missed.
pub fn contour(
    centre: Point,
    radius: Cm,
    samples: i32,
    contains: impl Fn(Point) -> bool,
) -> Vec<Vec<Point>> {
    let place = |node: IVec2| centre + (node.as_dvec2() / f64::from(samples) * 2.0 - 1.0) * radius;
    let nodes = (0..=samples).flat_map(|x| (0..=samples).map(move |y| [x, y]));
    let inside: BTreeSet<_> = nodes.filter(|&node| contains(place(node.into()))).collect();
    let is_in = |node: IVec2| inside.contains(&node.to_array());
    let border = |node: IVec2, way: IVec2| {
        let (mut within, mut without) = (place(node), place(node + way));
        for _ in 0..HALVINGS {
            let middle = within.midpoint(without);
            *if contains(middle) { &mut within } else { &mut without } = middle;
        }
        within.midpoint(without)
    };

    // A crossing is a node inside, and a way from it to one outside. Each is on just one ring.
    let (mut crossed, mut rings) = (BTreeSet::new(), Vec::new());
    for &start in &inside {
        let (mut node, mut way, mut ring) = (IVec2::from(start), IVec2::X, Vec::new());
        while !is_in(node + way) && crossed.insert([node.to_array(), way.to_array()]) {
            ring.push(border(node, way));
            let left = way.perp();
            (node, way) = match (is_in(node + left), is_in(node + left + way)) {
                (true, true) => (node + left + way, -left),
                (true, false) => (node + left, way),
                (false, _) => (node, left),
            };
        }
        rings.extend((!ring.is_empty()).then_some(ring));
    }
    rings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hoop_has_an_outer_ring_and_an_inner() {
        let rings = contour(Point::ZERO, 12.0, 24, |at| (4.5..9.5).contains(&at.length()));
        let is_circle =
            |ring: &[Point], radius: f64| ring.iter().all(|at| (at.length() - radius).abs() < 0.05);
        assert_eq!(rings.len(), 2);
        assert!([4.5, 9.5].iter().all(|&radius| rings.iter().any(|ring| is_circle(ring, radius))));
    }
}
