//! Reading one unit.

use super::keys::{UNIT, UnitKeys as Keys};
use super::placement::Place;
use super::read::{Names, Setting};
use super::{BrigadeId, Edge, SideId, Unit};
use crate::geometry::{Footprint, Pose};
use crate::input::{Entry, Key, PartReader, fold, listed, typed, values_of};
use crate::rules::{Arm, Formation, Morale, Profile, Rules, Trait};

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
    let table = UNIT.open(entry)?;
    let name = table.get(Keys::name).and_then(|entry| names.read("a unit", entry));
    let troop_type = table.get(Keys::r#type).and_then(|entry| read_type(entry, rules));
    let profile = read_profile(table, troop_type.map(|(_, profile)| profile), rules);
    let size = table.or_default(Keys::size);
    let men = table.read(Keys::men);
    let tags = table.or_default(Keys::tags);
    let at = table.read(Keys::at);
    let away = posting.edge.map(|edge| f64::from(edge as u8 + 2) * 90.0 % 360.0);
    let bearing = table.get(Keys::facing).map_or(away, |entry| entry.read(Keys::facing));
    let formation = read_formation(table, profile);
    let morale = table.or_default(Keys::morale);
    let disordered = table.or_default(Keys::disordered);
    let casualties = read_loss(table, Keys::casualties, "stamina", profile.map(|it| it.stamina));
    let cohesion_lost =
        read_loss(table, Keys::cohesion_lost, "cohesion", profile.map(|it| it.cohesion));

    let (profile, formation, size, bearing) = (profile?, formation?, size?, bearing?);
    let pose = Pose::from_bearing(at?, bearing);
    let morale = match morale? {
        Morale::Steady if casualties == Some(profile.stamina) => Morale::Shaken,
        Morale::Routed if profile.arm == Arm::Artillery => Morale::Eliminated,
        morale => morale,
    };
    let [width, depth] = rules.movement.dimensions(profile.arm, formation, size);
    places.push(Place {
        entry: table.get(Keys::at)?,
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
fn read_profile(
    table: PartReader<'_>,
    of_type: Option<&Profile>,
    rules: &Rules,
) -> Option<Profile> {
    let change = |&key: &Key| Some((key.name.to_owned(), key.kind.read(table.get(key)?)?));
    let changes: Vec<_> = Profile::FIGURES.iter().filter_map(change).collect();
    // A slip in one trait leaves the others, on which the unit's formation may depend.
    let [added, removed] = [Keys::traits, Keys::without].map(|key| {
        table.entry.list(key).filter_map(|it| key.kind.item().read_as(it)).collect::<Vec<Trait>>()
    });

    let mut profile = *of_type?;
    if !changes.is_empty() {
        let mut values = values_of(&profile);
        values.extend(changes);
        profile = typed(values.into());
        let of_fire = [Profile::fire, Profile::range, Profile::arm];
        if let Some(entry) = of_fire.into_iter().find_map(|key| table.get(key)) {
            rules.check_profile(&profile, entry);
        }
    }
    if let Some(needless) = removed.iter().find(|&&each| !profile.has(each)) {
        let message = format!("its type does not have the trait `{needless}`");
        table.get(Keys::without)?.warn(message, "`without` takes away traits that the type has");
    }
    let traits = profile.traits.iter().chain(added).filter(|each| !removed.contains(each));
    Some(Profile { traits: traits.collect(), ..profile })
}

fn read_formation(table: PartReader<'_>, profile: Option<Profile>) -> Option<Formation> {
    let Some(entry) = table.get(Keys::formation) else { return Some(profile?.arm.formations()[0]) };
    let (formation, profile) = (entry.read(Keys::formation)?, profile?);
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

/// How much the unit has already lost of a `figure`, of which it has `whole` when fresh.
fn read_loss(table: PartReader<'_>, key: Key, figure: &str, whole: Option<i32>) -> Option<i32> {
    table.get(key).map_or(Some(0), |entry| {
        let (lost, whole) = (entry.read::<i32>(key)?, whole?);
        if lost > whole {
            let message = format!("`{}` is more than the unit's {figure}", key.name);
            entry.error(message, format!("give at most {whole}"));
            return None;
        }
        Some(lost)
    })
}
