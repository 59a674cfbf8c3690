//! As much of a scenario's text as can be drawn, however much is wrong with it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::read::{MAX_TERRAIN, MAX_UNITS, Names, Setting, read_point};
use super::unit::{self, Posting};
use super::{BrigadeId, SideId};
use crate::geometry::{Cm, Point};
use crate::input::{Entry, Measure};
use crate::rules::{Arm, Formation, Layers, MAX_TABLE, Morale, Rules, TerrainKind};

/// The keys and indices that lead to a part of the file.
type Path = Vec<PathStep>;

/// A step on the way to a part of a scenario's file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(untagged, expecting = "a key or an index")]
pub enum PathStep {
    Index(usize),
    Key(String),
}

/// The things in a scenario that is being edited, each with its place in the file.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Sketch {
    #[serde(skip)]
    pub rules: Rules,
    /// What the file's bare lengths are in.
    #[serde(skip)]
    pub measure: Measure,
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
        let rules = Rules::read(file.get("rules"), layers, file.log);
        let size = |table: Entry<'_>| table.pair("", "", |side| side.length(1.0..=MAX_TABLE));
        let mut sketch = Self {
            rules: rules.clone(),
            measure: file.file_measure(),
            table: file.get("table").and_then(size),
            terrain: Vec::new(),
            objectives: Vec::new(),
            commanders: Vec::new(),
            units: Vec::new(),
            paths: vec![Path::new()],
            starts: Vec::new(),
        };
        sketch.note_starts(file, &["terrain", "objective", "side"]);
        for (path, entry) in sketch.parts(&[], file, "terrain", &[]) {
            sketch.terrain.extend(ground(path, entry));
        }
        for (path, entry) in sketch.parts(&[], file, "objective", &[]) {
            let at = entry.get("at").and_then(read_point).map(Into::into);
            sketch.objectives.extend(at.map(|at| Marker { path, name: name_of(entry), at }));
        }
        let setting = Setting { rules: &rules, table: sketch.table.map(Point::from), turns: None };
        let sides = sketch.parts(&[], file, "side", &["brigade"]);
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
        let edge = entry.get("edge").and_then(|edge| edge.word("edge"));
        let first_of_side = self.units.len();
        let brigades = self.parts(path, entry, "brigade", &["unit"]);
        for (index, (path, brigade)) in brigades.into_iter().enumerate() {
            let is_late = brigade.get("arrives").is_some_and(|turn| turn.whole(1..=1).is_none());
            let posting = Posting { side, brigade: BrigadeId(0), edge, is_late };
            let first = self.units.len();
            for (path, unit) in self.parts(&path, brigade, "unit", &[]) {
                self.units.extend(block(path, unit, posting, setting));
            }
            let marker = self.post(&path, brigade, "commander", first);
            self.commanders.extend(marker.map(|marker| SketchCommander {
                marker,
                side: side as u8,
                brigade: Some(index),
            }));
        }
        let marker = entry.get("general").and(self.post(path, entry, "general", first_of_side));
        self.commanders.extend(marker.map(|marker| SketchCommander {
            marker,
            side: side as u8,
            brigade: None,
        }));
    }

    /// Where the commander under `key` stands: as it says, or amid the units from `first` on.
    fn post(&self, path: &[PathStep], owner: Entry<'_>, key: &str, first: usize) -> Option<Marker> {
        let (entry, units) = (owner.get(key), &self.units[first..]);
        let amid = units.iter().map(|unit| Point::from(unit.marker.at)).sum::<Point>()
            / units.len() as f64;
        let at = entry.and_then(|it| read_point(it.get("at")?)).unwrap_or(amid);
        let name = name_of(entry.filter(|it| it.get("name").is_some()).unwrap_or(owner));
        at.is_finite().then(|| Marker {
            path: [path, &[PathStep::Key(key.into())]].concat(),
            name,
            at: at.into(),
        })
    }

    /// The items of the list under `key`, each with its path, for as long as there is room.
    /// Each has `lists` of further parts.
    fn parts<'a>(
        &mut self,
        path: &[PathStep],
        table: Entry<'a>,
        key: &str,
        lists: &[&str],
    ) -> Vec<(Path, Entry<'a>)> {
        let room = (2 * (MAX_UNITS + MAX_TERRAIN)).saturating_sub(self.paths.len());
        let items = table.get(key).into_iter().flat_map(Entry::items).take(room).enumerate();
        let note = |(index, item): (usize, Entry<'a>)| {
            let path = [path, &[PathStep::Key(key.into()), PathStep::Index(index)]].concat();
            self.paths.push(path.clone());
            self.note_starts(item, lists);
            (path, item)
        };
        items.map(note).collect()
    }

    /// Notes that `table` and all its values but for its `lists` belong to the latest part.
    fn note_starts(&mut self, table: Entry<'_>, lists: &[&str]) {
        self.starts.push((table.start(), self.paths.len() - 1));
        for child in table.children().filter(|child| !lists.contains(&child.key)) {
            child.items().for_each(|item| self.note_starts(item, &[]));
        }
    }
}

fn ground(path: Path, entry: Entry<'_>) -> Option<SketchTerrain> {
    Some(SketchTerrain {
        path,
        name: name_of(entry),
        kind: entry.get("kind")?.word("kind of terrain")?,
        level: entry.get("level").and_then(|level| level.whole(1..=i32::MAX)).unwrap_or(1),
        outline: entry
            .get("outline")?
            .each(|it| read_point(it).map(Into::into))
            .filter(|points| !points.is_empty())?,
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

fn name_of(entry: Entry<'_>) -> String {
    entry.get("name").and_then(Entry::name).unwrap_or_default().to_owned()
}
