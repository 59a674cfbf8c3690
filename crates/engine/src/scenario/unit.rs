//! Reading one unit.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::parts::Part;
use super::placement::Place;
use super::read::{Names, Setting, read_point, read_tags};
use super::{BrigadeId, Edge, SideId, Unit};
use crate::geometry::{Footprint, Pose};
use crate::input::{Entry, Table, fold, listed};
use crate::rules::{
    Arm, Formation, MAX_COHESION, MAX_MEN, Morale, Profile, Rules, Size, Trait, values_of,
};

pub(super) const COMPASS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
pub(super) const BEARINGS: RangeInclusive<f64> = -360.0..=720.0;

/// What a unit takes from its side and its brigade.
#[derive(Clone, Copy)]
pub(super) struct Posting {
    pub side: SideId,
    pub brigade: BrigadeId,
    /// Its side's edge, if that was sound.
    pub edge: Option<Edge>,
    /// Whether it arrives after the first turn.
    pub is_late: bool,
}

/// Reads a unit. Its place is added to `places` if that much of it is sound.
pub(super) fn read<'a>(
    entry: Entry<'a>,
    posting: Posting,
    Setting { rules, .. }: Setting<'_>,
    names: &mut Names<'a>,
    places: &mut Vec<Place<'a>>,
) -> Option<Unit> {
    let table = Part::Unit.read(entry)?;
    let name = table.need("name", "\"1st Foot\"").and_then(|entry| names.read("a unit", entry));
    let troop_type = table.need("type", "\"line-infantry\"").and_then(|it| read_type(it, rules));
    let profile = read_profile(table, troop_type.map(|(_, profile)| profile), rules);
    let size = table.or("size", Size::Standard, |entry| entry.word("size"));
    let men = table.get("men").and_then(|entry| entry.whole(1..=MAX_MEN));
    let tags = table.or("tags", Vec::new(), read_tags);
    let at = table.need("at", "[60, 30]").and_then(read_point);
    let away = posting.edge.map(|edge| (bearing_of(edge) + 180.0) % 360.0);
    let bearing = table.get("facing").map_or(away, read_bearing);
    let formation = read_formation(table, profile);
    let morale = table.or("morale", Morale::Steady, |entry| entry.word("morale"));
    let disordered = table.or("disordered", false, Entry::switch);
    let casualties = read_loss(table, "casualties", "stamina", profile.map(|it| it.stamina));
    let cohesion_lost =
        read_loss(table, "cohesion_lost", "cohesion", profile.map(|it| it.cohesion));

    let (profile, formation, size, bearing) = (profile?, formation?, size?, bearing?);
    let pose = Pose::from_bearing(at?, bearing);
    let morale = match morale? {
        Morale::Steady if casualties == Some(profile.stamina) => Morale::Shaken,
        Morale::Routed if profile.arm == Arm::Artillery => Morale::Eliminated,
        morale => morale,
    };
    let [width, depth] = rules.movement.dimensions(profile.arm, formation, size);
    places.push(Place {
        entry: table.get("at")?,
        name: name.unwrap_or("this unit"),
        footprint: Footprint::new(pose, width, depth),
        arm: profile.arm,
        formation,
        morale,
        is_late: posting.is_late,
    });
    let usual_men = match profile.arm {
        Arm::Infantry => rules.losses.infantry_men,
        Arm::Cavalry => rules.losses.cavalry_men,
        Arm::Artillery | Arm::Tank => rules.losses.other_men,
    };
    Some(Unit {
        name: name?.to_owned(),
        troop_type: troop_type?.0.clone(),
        side: posting.side,
        brigade: posting.brigade,
        profile,
        size,
        men: men.unwrap_or(usual_men) as u32,
        tags: tags?,
        pose,
        bearing,
        formation,
        morale,
        casualties: casualties?,
        disordered: disordered?,
        cohesion_lost: cohesion_lost?,
    })
}

fn read_type<'r>(entry: Entry<'_>, rules: &'r Rules) -> Option<(&'r String, &'r Profile)> {
    let name = entry.name()?;
    let found = rules.types.get_key_value(&fold(name));
    if found.is_none() {
        entry.unknown("type", name, rules.types.keys());
    }
    found
}

/// The figures of its type, if that is known, with the unit's own changes.
fn read_profile(table: Table<'_>, of_type: Option<&Profile>, rules: &Rules) -> Option<Profile> {
    let figures = Profile::KEYS.iter().filter(|key| key.name != "traits");
    let changes: Vec<_> = figures
        .filter_map(|key| Some((key.name.to_owned(), key.read(table.get(key.name)?)?)))
        .collect();
    let [added, removed] = ["traits", "without"].map(|key| {
        table.items(key).filter_map(|entry| entry.word("trait")).collect::<Vec<Trait>>()
    });

    let mut profile = *of_type?;
    if !changes.is_empty() {
        let mut values = values_of(&profile);
        values.extend(changes);
        profile =
            serde_json::from_value(Value::Object(values)).expect("each key read its own kind");
        if let Some(entry) = ["fire", "range", "arm"].into_iter().find_map(|key| table.get(key)) {
            rules.check_profile(&profile, entry);
        }
    }
    if let Some(needless) = removed.iter().find(|&&each| !profile.has(each)) {
        let message = format!("its type does not have the trait `{needless}`");
        table.get("without")?.warn(message, "`without` takes away traits that the type has");
    }
    let traits = profile.traits.iter().chain(added).filter(|each| !removed.contains(each));
    Some(Profile { traits: traits.collect(), ..profile })
}

fn read_formation(table: Table<'_>, profile: Option<Profile>) -> Option<Formation> {
    let Some(entry) = table.get("formation") else { return Some(profile?.arm.formations()[0]) };
    let (formation, profile) = (entry.word("formation")?, profile?);
    if profile.can_form(formation) {
        return Some(formation);
    }
    let arm = profile.arm;
    if arm.formations().contains(&formation) {
        let help = "add `traits = [\"skirmisher\"]`, or choose another formation";
        entry.error("only troops with the trait `skirmisher` can skirmish", help);
    } else {
        let open: Vec<_> = arm.formations().iter().map(Formation::to_string).collect();
        let message = format!("{arm} units have no formation `{formation}`");
        entry.error(message, format!("use {}", listed(&open, "or")));
    }
    None
}

/// Degrees clockwise from north, or a point of the compass.
fn read_bearing(entry: Entry<'_>) -> Option<f64> {
    match entry.as_text() {
        Some(text) if text.starts_with(char::is_alphabetic) => {
            entry.one_of("point of the compass", &COMPASS).map(|point| 45.0 * point as f64)
        }
        _ => entry.number(BEARINGS),
    }
}

fn bearing_of(edge: Edge) -> f64 {
    match edge {
        Edge::North => 0.0,
        Edge::East => 90.0,
        Edge::South => 180.0,
        Edge::West => 270.0,
    }
}

/// How much the unit has already lost of a `figure`, of which it has `whole` when fresh.
fn read_loss(table: Table<'_>, key: &str, figure: &str, whole: Option<i32>) -> Option<i32> {
    table.or(key, 0, |entry| {
        let (lost, whole) = (entry.whole(0..=MAX_COHESION)?, whole?);
        if lost > whole {
            let message = format!("`{key}` is more than the unit's {figure}");
            entry.error(message, format!("give at most {whole}"));
            return None;
        }
        Some(lost)
    })
}
