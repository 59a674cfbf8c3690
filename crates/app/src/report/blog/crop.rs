//! The part of the table that a turn's picture shows.

use crate::report::map::Trails;
use engine::geometry::{Bounds, Point};
use engine::record::{Event, Line, Snapshot};
use engine::scenario::{Scenario, UnitId};

/// The space round the action, and the least width of a picture, in moves of infantry.
const MARGIN: f64 = 0.4;
const LEAST_WIDTH: f64 = 4.0;

/// The least and the most that a picture is high, as a share of its width.
const HEIGHTS: [f64; 2] = [0.5, 0.85];

/// The units that charged, were charged, fought or changed in morale in `lines`.
pub fn fighting(lines: &[Line]) -> Vec<UnitId> {
    let units = |line: &Line| match *line {
        Line::Event(Event::Charged { unit, target, .. } | Event::Struck { unit, target, .. }) => {
            vec![unit, target]
        }
        Line::Event(Event::MoraleChanged { unit, .. }) => vec![unit],
        _ => Vec::new(),
    };
    lines.iter().flat_map(units).collect()
}

/// Those that moved, fired or were fired at.
fn stirring(lines: &[Line]) -> Vec<UnitId> {
    let units = |line: &Line| match *line {
        Line::Event(Event::Fired { unit, target, .. }) => vec![unit, target],
        Line::Event(Event::Moved { unit, .. }) => vec![unit],
        _ => Vec::new(),
    };
    lines.iter().flat_map(units).collect()
}

/// What takes in the [`fighting`] units, or else those that stirred at all. One alone is no action.
pub fn to_the_action(
    scenario: &Scenario,
    lines: &[Line],
    after: &Snapshot,
    trails: &Trails,
) -> Option<Bounds> {
    let units = [fighting(lines), stirring(lines)].into_iter().find(|it| it.len() > 1)?;
    let corners = units.iter().flat_map(|&unit| {
        let state = &after.units[unit.index()];
        scenario[unit].footprint(&scenario.rules, state.pose.into(), state.formation).corners()
    });
    let paths = trails.places().filter_map(|(unit, at)| units.contains(&unit).then_some(at));
    let pace = scenario.rules.movement.infantry;
    Some(framed(
        Bounds::around(corners.chain(paths)).grown(MARGIN * pace),
        LEAST_WIDTH * pace,
        scenario.table,
    ))
}

/// `wanted`, grown to a good shape and then slid onto the `table`.
fn framed(wanted: Bounds, least_width: f64, table: Point) -> Bounds {
    let size = (wanted.high - wanted.low).min(table);
    let width = size.x.max(size.y / HEIGHTS[1]).max(least_width);
    let size = Point::new(width, size.y.max(width * HEIGHTS[0])).min(table);
    let low = (wanted.low.midpoint(wanted.high) - size / 2.0).clamp(Point::ZERO, table - size);
    Bounds { low, high: low + size }
}
