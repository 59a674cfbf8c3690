//! As much of a scenario's text as can be drawn, however much is wrong with it.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::keys::{
    BrigadeKeys, CommanderKeys, ObjectiveKeys, POINT, ScenarioKeys, SideKeys, TerrainKeys, UnitKeys,
};
use super::read::{MAX_TERRAIN, MAX_UNITS, Names, Setting};
use super::unit::{self, Posting};
use super::{BrigadeId, Colour, PerSide, SideId, armies};
use crate::geometry::{Cm, Point};
use crate::input::edit::PathStep;
use crate::input::{Entry, Key, Kind, Measure};
use crate::rules::{Arm, Formation, GroundId, Layers, Morale, Rules, TerrainKind};

/// The keys and indices that lead to a part of the file.
type Path = Vec<PathStep>;

/// The things in a scenario that is being edited, each with its place in the file.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Sketch {
    #[serde(skip)]
    pub rules: Rules,
    /// What the file's bare lengths are in.
    #[serde(skip)]
    pub measure: Measure,
    #[serde(skip)]
    pub colours: PerSide<Colour>,
    table: Option<[Cm; 2]>,
    terrain: Vec<SketchTerrain>,
    objectives: Vec<Marker>,
    commanders: Vec<SketchCommander>,
    units: Vec<SketchUnit>,
    /// Every part of the file. The first is the whole, whose path is empty.
    #[serde(skip)]
    paths: Vec<Path>,
    /// The byte at which each part and each value begins, and the index of its part.
    #[serde(skip)]
    starts: Vec<(usize, usize)>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct SketchTerrain {
    path: Path,
    name: String,
    kind: TerrainKind,
    level: i32,
    outline: Vec<[Cm; 2]>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct Marker {
    path: Path,
    name: String,
    at: [Cm; 2],
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct SketchCommander {
    #[serde(flatten)]
    marker: Marker,
    side: u8,
    brigade: Option<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct SketchUnit {
    #[serde(flatten)]
    marker: Marker,
    side: u8,
    arm: Arm,
    facing: f64,
    width: Cm,
    depth: Cm,
    formation: Formation,
    morale: Morale,
    awaited: bool,
}

impl Sketch {
    /// What `file` shows under `layers`. Its faults are for the loader to report.
    pub fn of(file: Entry<'_>, layers: &Layers) -> Option<Self> {
        let file = file.with_header()?;
        let rules = Rules::read(file.get(ScenarioKeys::rules), layers, file.log);
        let mut sketch = Self {
            rules: rules.clone(),
            measure: file.file_measure(),
            colours: armies::colours(file),
            table: value(file, ScenarioKeys::table),
            terrain: Vec::new(),
            objectives: Vec::new(),
            commanders: Vec::new(),
            units: Vec::new(),
            paths: vec![Path::new()],
            starts: Vec::new(),
        };
        sketch.note_starts(file, ScenarioKeys::KEYS);
        for (path, entry) in sketch.parts(&[], file, ScenarioKeys::terrain) {
            sketch.terrain.extend(ground(path, entry, &rules));
        }
        for (path, entry) in sketch.parts(&[], file, ScenarioKeys::objective) {
            let at = value(entry, ObjectiveKeys::at);
            sketch.objectives.extend(at.map(|at| Marker { path, name: name_of(entry), at }));
        }
        let setting = Setting { rules: &rules, table: sketch.table.map(Point::from), turns: None };
        let sides = sketch.parts(&[], file, ScenarioKeys::side);
        for ((path, entry), side) in sides.into_iter().zip(SideId::BOTH) {
            sketch.add_side(&path, entry, side, setting);
        }
        sketch.starts.sort_unstable();
        Some(sketch)
    }

    /// The part that the `line` at these bytes belongs to, or the whole file if it holds several.
    pub fn part_on(&self, line: Range<usize>) -> &[PathStep] {
        let [from, to] =
            [line.start, line.end].map(|at| self.starts.partition_point(|&(start, _)| start < at));
        // A line on which nothing begins goes on from the one before.
        match &self.starts[from.min(to.saturating_sub(1))..to] {
            [(_, part), rest @ ..] if rest.iter().all(|(_, it)| it == part) => &self.paths[*part],
            _ => &[],
        }
    }

    fn add_side(
        &mut self,
        path: &[PathStep],
        entry: Entry<'_>,
        side: SideId,
        setting: Setting<'_>,
    ) {
        let edge = value(entry, SideKeys::edge);
        let commander = |marker, brigade| SketchCommander { marker, side: side as u8, brigade };
        let first_of_side = self.units.len();
        let brigades = self.parts(path, entry, SideKeys::brigade);
        for (index, (path, brigade)) in brigades.into_iter().enumerate() {
            let is_late = armies::is_late(brigade);
            let posting = Posting { side, brigade: BrigadeId(0), edge, is_late };
            let first = self.units.len();
            for (path, unit) in self.parts(&path, brigade, BrigadeKeys::unit) {
                self.units.extend(block(path, unit, posting, setting));
            }
            let marker = self.post(&path, brigade, BrigadeKeys::commander, first);
            self.commanders.extend(marker.map(|it| commander(it, Some(index))));
        }
        let marker = self.post(path, entry, SideKeys::general, first_of_side);
        self.commanders
            .extend(entry.get(SideKeys::general).and(marker).map(|it| commander(it, None)));
    }

    /// Where the commander under `key` stands: as it says, or amid the units from `first` on.
    fn post(&self, path: &[PathStep], owner: Entry<'_>, key: Key, first: usize) -> Option<Marker> {
        let (entry, units) = (owner.get(key), &self.units[first..]);
        let amid = units.iter().map(|unit| Point::from(unit.marker.at)).sum::<Point>()
            / units.len() as f64;
        let at = entry.and_then(|it| value(it, CommanderKeys::at)).unwrap_or(amid);
        let name =
            name_of(entry.filter(|it| it.get(CommanderKeys::name).is_some()).unwrap_or(owner));
        let path = [path, &[key.into()]].concat();
        at.is_finite().then(|| Marker { path, name, at: at.into() })
    }

    /// The items of the list under `key`, each with its path, for as long as there is room.
    fn parts<'a>(
        &mut self,
        path: &[PathStep],
        table: Entry<'a>,
        key: Key,
    ) -> Vec<(Path, Entry<'a>)> {
        let room = (2 * (MAX_UNITS + MAX_TERRAIN)).saturating_sub(self.paths.len());
        let items = table.list(key).take(room).enumerate();
        let keys = if let Kind::Tables(part) = key.kind { part().declared } else { &[] };
        let note = |(index, item): (usize, Entry<'a>)| {
            let path = [path, &[key.into(), PathStep::Index(index)]].concat();
            self.paths.push(path.clone());
            self.note_starts(item, keys);
            (path, item)
        };
        items.map(note).collect()
    }

    /// Notes that `table` and its values belong to the latest part, but for the further parts
    /// that are under any of its `keys`.
    fn note_starts(&mut self, table: Entry<'_>, keys: &[Key]) {
        self.starts.push((table.start(), self.paths.len() - 1));
        let lists = || keys.iter().filter(|key| matches!(key.kind, Kind::Tables(_)));
        for child in table.children().filter(|child| lists().all(|key| key.name != child.key)) {
            child.items().for_each(|item| self.note_starts(item, &[]));
        }
    }
}

fn ground(path: Path, entry: Entry<'_>, rules: &Rules) -> Option<SketchTerrain> {
    let kind = entry.get(TerrainKeys::kind)?.one_of("kind of terrain", &rules.terrain.names())?;
    let level = entry.get(TerrainKeys::level).and_then(|level| level.whole(1..=i32::MAX));
    Some(SketchTerrain {
        path,
        name: name_of(entry),
        kind: rules.terrain.kind(GroundId(kind as u8)),
        level: level.unwrap_or(1),
        outline: Kind::AnyOf(&POINT).read_as(entry.get(TerrainKeys::outline)?)?,
    })
}

fn block(
    path: Path,
    entry: Entry<'_>,
    posting: Posting,
    setting: Setting<'_>,
) -> Option<SketchUnit> {
    let mut places = Vec::new();
    unit::read(entry, posting, setting, &mut Names::default(), &mut places);
    let place = places.pop()?;
    Some(SketchUnit {
        marker: Marker { path, name: name_of(entry), at: place.footprint.centre().into() },
        side: posting.side as u8,
        arm: place.arm,
        facing: place.footprint.pose.bearing(),
        width: place.footprint.width(),
        depth: place.footprint.depth(),
        formation: place.formation,
        morale: place.morale,
        awaited: place.is_late,
    })
}

/// Every part has its name under the same key.
fn name_of(table: Entry<'_>) -> String {
    value(table, UnitKeys::name).unwrap_or_default()
}

fn value<T: DeserializeOwned>(table: Entry<'_>, key: Key) -> Option<T> {
    table.get(key)?.read(key)
}
