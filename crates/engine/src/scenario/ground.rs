//! Reading a scenario's terrain and objectives.

use super::keys::{OBJECTIVE, ObjectiveKeys, PIECE, POINT, ScenarioKeys, TerrainKeys};
use super::read::{Names, Setting};
use super::{Objective, Terrain};
use crate::geometry::{Bounds, EPSILON, Point, Polygon};
use crate::input::{Entry, Kind, PartReader};
use crate::rules::{GroundId, TerrainKind};

const MAX_POINTS: usize = 200;

/// The pieces of terrain that are sound.
pub(super) fn read_terrain(file: PartReader<'_>, setting: Setting<'_>) -> Vec<Terrain> {
    file.tables(ScenarioKeys::terrain).filter_map(|entry| read_piece(entry, setting)).collect()
}

/// The objectives that are sound.
pub(super) fn read_objectives(file: PartReader<'_>, setting: Setting<'_>) -> Vec<Objective> {
    let mut names = Names::default();
    let read = |entry| {
        let table = OBJECTIVE.open(entry)?;
        let name = table.get(ObjectiveKeys::name).and_then(|it| names.read("an objective", it));
        let at = table.get(ObjectiveKeys::at).and_then(|entry| setting.read_place(entry));
        let worth =
            table.get(ObjectiveKeys::worth).map_or(Some(1), |it| it.read(ObjectiveKeys::worth));
        Some(Objective { name: name?.to_owned(), at: at?, worth: worth? })
    };
    file.tables(ScenarioKeys::objective).filter_map(read).collect()
}

fn read_piece(entry: Entry<'_>, setting: Setting<'_>) -> Option<Terrain> {
    let table = PIECE.open(entry)?;
    let name = table.read(TerrainKeys::name);
    let grounds = &setting.rules.terrain;
    let ground =
        table.get(TerrainKeys::kind).and_then(|it| it.one_of("kind of terrain", &grounds.names()));
    let ground = ground.map(|index| GroundId(index as u8));
    let kind = ground.map(|it| grounds.kind(it));
    let usual_level = u8::from(kind == Some(TerrainKind::Trench));
    let level = table.get(TerrainKeys::level).map_or(Some(usual_level), |entry| {
        if kind.is_some_and(|kind| kind != TerrainKind::Trench) {
            entry.key_error("only a trench has a `level`", || "take this line out".to_owned());
            return None;
        }
        entry.read(TerrainKeys::level)
    });
    let outline = table.get(TerrainKeys::outline).and_then(|entry| {
        let outline = read_outline(entry)?;
        let on_table = |high| outline.bounds().meets(&Bounds { low: Point::ZERO, high });
        if !setting.table.is_none_or(on_table) {
            entry.warn("this terrain is wholly off the table", setting.extent(entry));
        }
        Some(outline)
    });
    Some(Terrain { name, ground: ground?, kind: kind?, level: level?, outline: outline? })
}

fn read_outline(entry: Entry<'_>) -> Option<Polygon> {
    if entry.items().any(|point| point.items().len() == 1) {
        return entry.mismatch("a list of points", "[[10, 10], [30, 10], [20, 25]]");
    }
    // Drawing programs close an outline by repeating its first point, so one more is let in.
    let too_many = || {
        let message = format!("this outline goes past the limit of {MAX_POINTS} points");
        entry.error(message, "simplify it, or split it into several pieces");
        None
    };
    if entry.items().len() > MAX_POINTS + 1 {
        return too_many();
    }
    let mut points: Vec<Point> = Kind::List(&POINT).read_as(entry)?;
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    if points.len() > MAX_POINTS {
        return too_many();
    }
    let outline = Polygon::new(points);
    if let Some(at) = self_crossing(&outline) {
        let [x, y] = at.to_array().map(|length| entry.file_measure().figure(length));
        let message = format!("this outline crosses itself at [{x}, {y}]");
        entry.error(message, "list its corners in order, going round it once");
        return None;
    }
    let twice_area: f64 = outline.edges().map(|(start, end)| start.perp_dot(end)).sum();
    if twice_area.abs() < EPSILON {
        let help = "give three or more corners that are not in a line; even a hedge has a width";
        entry.error("this outline encloses no ground", help);
        return None;
    }
    Some(outline)
}

/// A point where one edge passes right through another.
fn self_crossing(outline: &Polygon) -> Option<Point> {
    let edges: Vec<_> = outline.edges().collect();
    // The share of the way along the second edge at which it crosses the line of the first.
    let share = |(start, end): (Point, Point), (from, to): (Point, Point)| {
        let [before, after] = [from, to].map(|point| (end - start).perp_dot(point - start));
        (before.min(after) < -EPSILON && before.max(after) > EPSILON)
            .then(|| before / (before - after))
    };
    edges.iter().enumerate().find_map(|(index, &edge)| {
        edges[..index].iter().find_map(|&other| {
            share(edge, other)?;
            Some(edge.0.lerp(edge.1, share(other, edge)?))
        })
    })
}
