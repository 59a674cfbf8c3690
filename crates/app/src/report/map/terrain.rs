//! The ground: each kind of terrain in a texture of its own, and its name.

use std::hash::BuildHasher;
use std::iter::zip;

use rustc_hash::FxBuildHasher;
use svg::Node;
use svg::node::element::{ClipPath, Definitions, Group, Pattern};

use super::labels::{Label, Labels, Spot, Style};
use super::layout::Layout;
use super::pen;
use super::position::Position;
use super::symbols::{self, BADGE};
use engine::geometry::{Bounds, Point, Polygon};
use engine::rules::TerrainKind::{self, Building, Hedge, Hill, Road, Rough, Trench, Water, Woods};
use engine::scenario::{Scenario, Terrain};

/// The kinds from the bottom up, so that a wood stands on a hill and a road bridges a river.
pub const LAYERS: [TerrainKind; 8] = [Hill, Rough, Woods, Water, Road, Hedge, Trench, Building];

/// A hill's tints from its foot to its top.
const SLOPES: [&str; 3] = ["#e8e2bb", "#e1d5a6", "#d9c793"];
const CONTOUR: &str = "#b39660";
const ROAD_EDGE: &str = "#8b7650";

/// Draws the table and its terrain.
pub fn draw(scenario: &Scenario, position: &Position, layout: &Layout) -> Group {
    let field = pen::rectangle(layout.size / 2.0, layout.size).set("fill", pen::FIELD);
    let mut ground = Group::new().set("stroke-linejoin", "round").add(field);
    for kind in LAYERS {
        let pieces: Vec<_> = zip(&scenario.terrain, &position.trench_levels)
            .filter(|(piece, _)| piece.kind == kind)
            .map(|(piece, &level)| (outline(piece, layout), level))
            .collect();
        if kind == Road {
            // Every verge goes beneath every surface, so that roads meet in open junctions.
            for (outline, _) in &pieces {
                ground.append(pen::line(&closed(outline), ROAD_EDGE, 1.6));
            }
        }
        for (outline, level) in &pieces {
            ground.append(match kind {
                Hill => hill(outline, layout.size),
                _ => cover(kind, *level, outline),
            });
        }
    }
    ground
}

/// A sample of `kind` for the key, about the origin.
pub fn swatch(kind: TerrainKind, size: Point) -> Group {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    let outline = Polygon::new(corners.map(|corner| Point::from(corner) * size).to_vec());
    let sample = cover(kind, 1, &outline);
    if kind == Road { sample.add(pen::line(&closed(&outline), ROAD_EDGE, 0.8)) } else { sample }
}

/// Names the terrain in `labels`, and returns the plates that give the trenches' levels.
pub fn annotate(
    scenario: &Scenario,
    position: &Position,
    layout: &Layout,
    labels: &mut Labels,
) -> Group {
    let mut plates = Group::new();
    for (piece, &level) in zip(&scenario.terrain, &position.trench_levels) {
        if piece.kind == Trench
            && let Some(spot) =
                labels.claim(Point::splat(2.0 * BADGE), spots_within(&outline(piece, layout)))
        {
            let tooltip = pen::title(&format!("Trench, level {level}"));
            plates.append(pen::group_at(spot.at).add(tooltip).add(symbols::trench_level(level)));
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
        let label = Label::new(
            name,
            Style::Place(layout.page),
            if linear { f64::MAX } else { width.max(80.0) },
        );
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

/// The textures that terrain is filled with.
pub fn patterns() -> Definitions {
    let tile = |kind: TerrainKind, [width, height]: [f64; 2], colour: &str| {
        let size = Point::new(width, height);
        Pattern::new()
            .set("id", format!("map-{kind}"))
            .set("patternUnits", "userSpaceOnUse")
            .set("width", width)
            .set("height", height)
            .add(pen::rectangle(size / 2.0, size + 2.0).set("fill", colour))
    };
    let bush = |x: f64, y: f64, radius: f64, colour: &str| {
        pen::circle(Point::new(x, y), radius)
            .set("fill", colour)
            .set("stroke", "#4f7540")
            .set("stroke-width", 0.7)
    };
    let tufts = "M2 8h8M6 8V3M4.5 8L3 5M7.5 8L9 5M14 18h8M18 18v-5M16.5 18L15 15M19.5 18L21 15";
    let waves = "M2 5q3-3 6 0t6 0M16 13q3-3 6 0t6 0";
    let woods = tile(Woods, [26.0, 24.0], "#b9d09a")
        .add(bush(6.5, 6.0, 5.0, "#8fb673"))
        .add(bush(19.0, 17.0, 5.5, "#7fa966"))
        .add(bush(19.5, 4.5, 2.8, "#9cc080"))
        .add(bush(6.0, 18.5, 3.2, "#9cc080"));
    let hedge = tile(Hedge, [11.0, 11.0], "#a3c083")
        .add(bush(3.0, 3.0, 2.4, "#6f9a58"))
        .add(bush(8.3, 8.3, 2.2, "#7fa966"));
    Definitions::new()
        .add(tile(Rough, [24.0, 20.0], "#dcd9b4").add(pen::line(tufts, "#938b5c", 0.8)))
        .add(woods)
        .add(hedge)
        .add(tile(Water, [30.0, 16.0], "#b3d6e8").add(pen::line(waves, "#6ba3c4", 0.9)))
        .add(tile(Trench, [16.0, 12.0], "#c9ad80").add(pen::line("M0 9h4V3h8v6h4", "#6b4f2c", 1.3)))
        .add(tile(Building, [6.0, 6.0], "#b9aca2").add(pen::line("M0 6L6 0", "#6e625a", 0.9)))
}

/// A piece's outline in pixels.
fn outline(piece: &Terrain, layout: &Layout) -> Polygon {
    Polygon::new(piece.outline.points().iter().map(|&at| layout.place(at)).collect())
}

fn closed(outline: &Polygon) -> String {
    pen::through(outline.points().iter().copied()) + "z"
}

/// A piece of terrain that needs only a fill and an edge.
fn cover(kind: TerrainKind, level: u8, outline: &Polygon) -> Group {
    let textured = |edge: &str, width: f64| {
        pen::line(&closed(outline), edge, width).set("fill", format!("url(#map-{kind})"))
    };
    let shape = match kind {
        Hill => textured(CONTOUR, 1.0).set("fill", SLOPES[1]),
        Road => pen::shape(&closed(outline), "#fbf3dc"),
        Rough => textured("#938b5c", 0.8).set("stroke-dasharray", "2 3"),
        Woods | Hedge => textured("#4f7540", 1.0),
        Water => textured("#4d88ad", 1.2),
        Building => textured("#3d3530", 2.0),
        Trench if level == 0 => {
            textured("#4d3820", 1.0).set("stroke-dasharray", "4 3").set("opacity", 0.4)
        }
        Trench => textured("#4d3820", 0.7 + 0.4 * f64::from(level)),
    };
    Group::new().add(shape.set("fill-rule", "evenodd"))
}

/// A hill with contours.
///
/// They are ever narrower strokes along its foot, clipped to it, which follow an outline of any
/// shape. Where it runs off the table it has no foot.
fn hill(outline: &Polygon, table: Point) -> Group {
    let on_border = |&(start, end): &(Point, Point)| {
        start.max(end).cmple(Point::splat(0.5)).any() || start.min(end).cmpge(table - 0.5).any()
    };
    let foot: String = outline
        .edges()
        .filter(|edge| !on_border(edge))
        .map(|(start, end)| pen::through([start, end]))
        .collect();
    let data = closed(outline);
    let id = format!("map-hill-{:x}", FxBuildHasher.hash_one(&data));
    let spacing = ((outline.bounds().high - outline.bounds().low).min_element() / 9.0).min(16.0);
    let mut slopes = Group::new()
        .set("clip-path", format!("url(#{id})"))
        .set("stroke-linecap", "round")
        .add(pen::shape(&data, SLOPES[2]));
    for (tint, steps) in [(SLOPES[1], 2.0), (SLOPES[0], 1.0)] {
        slopes.append(pen::line(&foot, CONTOUR, 2.0 * steps * spacing + 1.4));
        slopes.append(pen::line(&foot, tint, 2.0 * steps * spacing));
    }
    Group::new()
        .add(ClipPath::new().set("id", id).add(pen::shape(&data, "none")))
        .add(slopes)
        .add(pen::line(&foot, CONTOUR, 1.1))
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
