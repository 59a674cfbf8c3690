//! Checking that units can stand where a scenario puts them.

use super::read::{FINE_PLACES, Setting};
use super::{Scenario, Terrain, Unit};
use crate::geometry::{Footprint, Point, Pose};
use crate::input::Entry;
use crate::rules::{Arm, Formation, Morale, Rules, TerrainKind};

/// Where a unit starts, and what decides whether it may.
pub(super) struct Place<'a> {
    /// Its `at`.
    pub entry: Entry<'a>,
    pub name: &'a str,
    pub footprint: Footprint,
    pub arm: Arm,
    pub formation: Formation,
    pub morale: Morale,
    pub is_late: bool,
}

/// Logs each unit that is off the table, on another unit, or in terrain that is closed to it.
pub(super) fn check(places: &[Place<'_>], terrain: &[Terrain], setting: Setting<'_>) {
    for (index, place) in places.iter().enumerate() {
        let Place { entry, name, footprint, arm, .. } = place;
        if setting.table.is_some_and(|table| !footprint.is_on(table)) {
            let help = format!("{}; {}", place.describe(), setting.extent(*entry));
            entry.error(format!("`{name}` is not wholly on the table"), help);
        }
        let is_beneath =
            |other: &&Place<'_>| other.takes_room() && other.footprint.overlaps(footprint);
        if place.takes_room()
            && let Some(other) = places[..index].iter().find(is_beneath)
        {
            let help = format!("move one of them: {}, and {}", place.describe(), other.describe());
            entry.error(format!("`{name}` overlaps `{}`", other.name), help);
        }
        if place.morale != Morale::Eliminated
            && let Some(kind) =
                closed_ground(footprint, (*arm, place.formation), terrain, setting.rules)
        {
            let message = format!("`{name}` stands in `{kind}` terrain, which is closed to {arm}");
            entry.error(
                message,
                format!("move its centre out, or change `terrain.{kind}.closed_to`"),
            );
        }
    }
}

/// Places for `count` more like `unit`, beside it or behind it and as near as can be.
pub(super) fn room_beside(scenario: &Scenario, unit: &Unit, count: usize) -> Option<Vec<Point>> {
    const MOST_PLACES: i32 = 12;
    let Scenario { rules, terrain, table, .. } = scenario;
    let ground_of = |it: &Unit| it.footprint(rules, it.pose, it.formation);
    let (own, gap) = (ground_of(unit), rules.movement.keep_off.max(1.0));
    let spacing = Point::new(own.width(), own.depth()) + gap;
    let in_rank = |rank: i32| {
        (-MOST_PLACES..=MOST_PLACES)
            .map(move |file| spacing * Point::new(file.into(), (-rank).into()))
    };
    let mut offsets = Vec::from_iter((0..=MOST_PLACES).flat_map(in_rank));
    offsets.sort_by(|one, other| one.length().total_cmp(&other.length()));

    let mut taken = Vec::from_iter(scenario.units.iter().map(ground_of));
    let places = offsets.into_iter().filter_map(|offset| {
        // Whole centimetres read well in a file, and the gap leaves room to round them.
        let there = own.placed(Pose { at: unit.pose.world(offset).round(), ..unit.pose });
        let is_free = Footprint::new(there.pose, spacing.x, spacing.y).is_on(*table)
            && taken.iter().all(|other| !other.is_within(&there, gap / 2.0))
            && closed_ground(&there, (unit.profile.arm, unit.formation), terrain, rules).is_none();
        is_free.then(|| taken.push(there)).map(|()| there.centre())
    });
    Some(Vec::from_iter(places.take(count))).filter(|it| it.len() == count)
}

/// The kind of terrain beneath `footprint` that is closed to such troops, if there is one.
fn closed_ground<'r>(
    footprint: &Footprint,
    (arm, formation): (Arm, Formation),
    terrain: &[Terrain],
    rules: &'r Rules,
) -> Option<&'r str> {
    let mut beneath = terrain.iter().filter(|piece| piece.outline.contains(footprint.centre()));
    let closed = beneath.clone().find(|it| rules.terrain[it.ground].closed_to.contains(&arm))?;
    let is_on_road = formation.is_travelling() && beneath.any(|it| it.kind == TerrainKind::Road);
    (!is_on_road).then(|| rules.terrain.name(closed.ground))
}

impl Place<'_> {
    fn takes_room(&self) -> bool {
        self.morale < Morale::Routed && !self.is_late
    }

    fn describe(&self) -> String {
        let (measure, Point { x, y }) = (self.entry.file_measure(), self.footprint.centre());
        let lengths = [self.footprint.width(), self.footprint.depth(), x, y];
        let [width, depth, x, y] = lengths.map(|length| measure.figure_to(length, FINE_PLACES));
        format!("`{}` covers {width} by {depth} {measure} around [{x}, {y}]", self.name)
    }
}
