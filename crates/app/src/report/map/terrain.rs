//! The terrain, and where its names go.

use std::hash::BuildHasher;
use std::iter::zip;

use rustc_hash::FxBuildHasher;
use svg::Node;
use svg::node::element::Group;

use super::labels::{Label, Labels, Spot, Style};
use super::layout::Layout;
use super::pen;
use super::position::Position;
use super::symbols::{self, BADGE, Facts};
use engine::geometry::{Bounds, Point, Polygon};
use engine::rules::TerrainKind::{Building, Hedge, Hill, Road, Rough, Trench, Water, Woods};
use engine::scenario::{Scenario, Terrain};

/// The facts of each piece of terrain.
pub fn facts(scenario: &Scenario, position: &Position, layout: &Layout) -> Vec<Facts> {
    let is_inland = |&(start, end): &(Point, Point)| {
        start.max(end).cmpgt(Point::splat(0.5)).all()
            && start.min(end).cmplt(layout.size - 0.5).all()
    };
    let pieces = zip(&scenario.terrain, &position.trench_levels).map(|(piece, level)| {
        let outline = outline(piece, layout);
        let path = pen::through(outline.points().iter().copied()) + "z";
        let foot = outline.edges().filter(is_inland).map(|(start, end)| pen::through([start, end]));
        Facts::default()
            .and("kind", piece.kind)
            .and("level", level)
            .and("id", FxBuildHasher.hash_one(&path))
            .and("outline", path)
            .and("foot", foot.collect::<String>())
            .and("breadth", (outline.bounds().high - outline.bounds().low).min_element())
    });
    pieces.collect()
}

/// Draws the table and these `pieces` of terrain.
pub fn draw(pieces: &[Facts], layout: &Layout) -> Group {
    let table = format!("M0 0H{}V{}H0z", layout.size.x, layout.size.y);
    let ground = Group::new().set("class", "terrain").set("stroke-linejoin", "round");
    let ground = symbols::draw("terrain", pieces).into_iter().fold(ground, Group::add);
    Facts::default().and("outline", table).draw("cloth", Group::new()).add(ground)
}

/// Names the terrain in `labels`, and returns the plates of those `pieces` that have one.
pub fn annotate(
    scenario: &Scenario,
    pieces: &[Facts],
    layout: &Layout,
    labels: &mut Labels,
) -> Group {
    let mut plates = Group::new();
    for (piece, facts) in zip(&scenario.terrain, pieces) {
        for plate in symbols::draw("plate", std::slice::from_ref(facts)) {
            let spots = spots_within(&outline(piece, layout));
            if let Some(spot) = labels.claim(Point::splat(2.0 * BADGE), spots) {
                plates.append(pen::group_at(spot.at).add(plate));
            }
        }
    }
    for piece in &scenario.terrain {
        let Some(name) = &piece.name else { continue };
        if scenario.objectives.iter().any(|it| it.name == *name && piece.outline.contains(it.at)) {
            continue;
        }
        let outline = outline(piece, layout);
        let width = outline.bounds().high.x - outline.bounds().low.x;
        let linear = matches!(piece.kind, Road | Hedge | Trench);
        let room = if linear { f64::MAX } else { width.max(80.0) };
        let label = Label::new(name, Style::Place(layout.page), room);
        let mut spots = match piece.kind {
            Road | Hedge | Trench => spots_along(&outline, label.size()),
            Building => Vec::new(),
            Rough | Woods | Water => spots_within(&outline),
            Hill => {
                let mut spots = spots_within(&outline);
                spots.sort_by_cached_key(|spot| !is_bare(scenario, layout, *spot, label.size()));
                spots
            }
        };
        spots.extend(label.spots_beside(*outline.bounds(), Point::Y));
        labels.write(&label, spots);
    }
    plates
}

/// Whether a name of `size` at `spot` is clear of all terrain but hills, and so will not be taken
/// for the name of what stands on one.
fn is_bare(scenario: &Scenario, layout: &Layout, spot: Spot, size: Point) -> bool {
    let Bounds { low, high } = spot.bounds(size);
    let (from, to) = (layout.locate(low), layout.locate(high));
    scenario.terrain.iter().filter(|piece| piece.kind != Hill).all(|piece| {
        !piece.outline.contains(from) && piece.outline.crossings(from, to).next().is_none()
    })
}

/// A piece's outline in pixels.
fn outline(piece: &Terrain, layout: &Layout) -> Polygon {
    Polygon::new(piece.outline.points().iter().map(|&at| layout.place(at)).collect())
}

/// Places inside `outline`, the most central first.
///
/// They lie on cuts across its narrow way, so even a thin, bent piece has some.
fn spots_within(outline: &Polygon) -> Vec<Spot> {
    let (low, high) = (outline.bounds().low, outline.bounds().high);
    let extent = high - low;
    let long = if extent.x >= extent.y { Point::X } else { Point::Y };
    let mut spots = Vec::new();
    for depth in [0.5, 0.25, 0.75] {
        for cut in [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6] {
            let from = low + extent * long * (0.5 + f64::from(cut) / 14.0);
            let to = from + extent * (Point::ONE - long);
            let mut shares: Vec<_> = outline.crossings(from, to).collect();
            shares.sort_by(f64::total_cmp);
            let inside = shares
                .windows(2)
                .filter(|span| span[1] - span[0] > 1e-6)
                .map(|span| from.lerp(to, span[0] + (span[1] - span[0]) * depth))
                .find(|&at| outline.contains(at));
            spots.extend(inside.map(Spot::level));
        }
    }
    spots
}

/// Places just outside the longest edges of `outline`, for a name of `size` that follows them.
fn spots_along(outline: &Polygon, size: Point) -> Vec<Spot> {
    let mut edges: Vec<_> =
        outline.edges().filter(|(start, end)| start.distance(*end) > size.x).collect();
    edges.sort_by(|one, other| other.0.distance(other.1).total_cmp(&one.0.distance(one.1)));
    let beside = |(start, end): (Point, Point)| {
        let way = (end - start).normalize();
        let inward = outline.contains(start.midpoint(end) + way.perp() * 0.1);
        let offset = way.perp() * if inward { -0.55 } else { 0.55 } * size.y;
        let along = if (way.x, -way.y) > (0.0, 0.0) { way } else { -way };
        let (first, last) = (start + way * size.x / 2.0, end - way * size.x / 2.0);
        [0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95]
            .map(|share| Spot { at: first.lerp(last, share) + offset, along })
    };
    edges.into_iter().take(6).flat_map(beside).collect()
}
