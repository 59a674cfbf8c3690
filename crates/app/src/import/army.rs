//! Sorting the units and commanders of rosters into sides and brigades.

use std::collections::HashMap;

use crate::import::Names;
use crate::import::roster::{Account, Leader, Post, Roster, Troop, key};
use engine::rules::Arm;

/// The most units in a brigade that the roster did not form itself.
const MAKESHIFT_BRIGADE: usize = 6;

/// One side, in which every unit has a brigade.
pub(super) struct Army<'a> {
    pub name: String,
    pub general: Option<&'a Leader>,
    pub brigades: Vec<Brigade<'a>>,
}

pub(super) struct Brigade<'a> {
    /// Unique in its army.
    pub name: String,
    pub leader: Option<&'a Leader>,
    pub troops: Vec<&'a Troop>,
}

/// All who are on one side.
struct Side<'a> {
    name: &'a str,
    troops: Vec<&'a Troop>,
    leaders: Vec<&'a Leader>,
}

impl<'a> Army<'a> {
    /// The armies in `rosters`. Sides of one name are one army, unless that leaves it no enemy.
    pub fn all_in(rosters: &'a [Roster], account: &mut Account) -> Vec<Self> {
        let (catalogues, rosters): (Vec<_>, Vec<_>) =
            rosters.iter().partition(|it| it.is_catalogue);
        for catalogue in catalogues {
            account.unused.add(format!("the catalogue `{}`", catalogue.name));
        }
        let mut sides = Side::all_in(&rosters);
        if sides.len() == 1 && rosters.len() == 2 {
            sides = rosters.chunks(1).flat_map(Side::all_in).collect();
        }
        let mut names = Names::default();
        let mut armies = Vec::new();
        for side in sides {
            if side.troops.is_empty() {
                account.unused.add(format!("the commanders of `{}`, who have no units", side.name));
            } else {
                armies.push(side.into_army(&mut names, account));
            }
        }
        armies
    }

    pub fn units(&self) -> usize {
        self.brigades.iter().map(|brigade| brigade.troops.len()).sum()
    }
}

impl<'a> Side<'a> {
    fn all_in(rosters: &[&'a Roster]) -> Vec<Self> {
        let (mut sides, mut index) = (Vec::new(), HashMap::new());
        for roster in rosters {
            let troops = roster.troops.iter().map(|it| (&it.post, Some(it), None));
            let leaders = roster.leaders.iter().map(|it| (&it.post, None, Some(it)));
            for (post, troop, leader) in troops.chain(leaders) {
                let name = post.side.as_deref().unwrap_or(&roster.name);
                let key = Some(key(name)).filter(|it| !it.is_empty()).unwrap_or(name.to_owned());
                let at = *index.entry(key).or_insert_with(|| {
                    sides.push(Self { name, troops: Vec::new(), leaders: Vec::new() });
                    sides.len() - 1
                });
                sides[at].troops.extend(troop);
                sides[at].leaders.extend(leader);
            }
        }
        sides
    }

    fn into_army(self, side_names: &mut Names, account: &mut Account) -> Army<'a> {
        let groups = self.groups();
        let (mut idle, mut names) = (self.leaders, Names::default());
        let mut brigades = Vec::new();
        for ((brigade, commander), troops) in &groups {
            let leads = |it: &&Leader| {
                let is_here = (it.post.brigade.as_deref(), it.post.commander.as_deref());
                is_here == (*brigade, *commander) && !(it.is_general && brigade.is_none())
            };
            let leader = idle.iter().position(leads).map(|at| idle.remove(at));
            let is_shared = || groups.iter().filter(|(post, _)| post.0 == *brigade).count() > 1;
            let name = match (brigade, commander) {
                (Some(brigade), Some(commander)) if is_shared() => {
                    format!("{brigade} ({commander})")
                }
                (Some(brigade), _) => (*brigade).to_owned(),
                (None, Some(commander)) => format!("{commander}'s brigade"),
                (None, None) => {
                    let remark = format!("units of `{}` with no brigade go by arm", self.name);
                    account.assumed.add(remark);
                    for mut brigade in makeshift(troops, &mut names) {
                        brigade.leader = leader.or_else(|| spare(&mut idle, &groups, account));
                        brigades.push(brigade);
                    }
                    continue;
                }
            };
            brigades.push(Brigade { name: names.unique(&name), leader, troops: troops.clone() });
        }
        let general = idle.iter().position(|it| it.is_general).map(|at| idle.remove(at));
        for leader in idle {
            let name = leader.post.commander.as_deref().unwrap_or("with no name");
            let name = if leader.post.commander.is_some() { &format!("`{name}`") } else { name };
            account.unused.add(format!("the commander {name} of `{}`, who has no post", self.name));
        }
        Army { name: side_names.unique(self.name), general, brigades }
    }

    /// The units of each brigade and commander, in the order of the file.
    fn groups(&self) -> Vec<(Command<'a>, Vec<&'a Troop>)> {
        let mut first_commanders = HashMap::new();
        for Post { brigade, commander, .. } in self.leaders.iter().map(|it| &it.post) {
            if let (Some(brigade), Some(commander)) = (brigade, commander) {
                first_commanders.entry(brigade.as_str()).or_insert(commander.as_str());
            }
        }
        let (mut groups, mut index) = (Vec::new(), HashMap::new());
        for &troop in &self.troops {
            let brigade = troop.post.brigade.as_deref();
            let usual = || first_commanders.get(brigade?).copied();
            let command = (brigade, troop.post.commander.as_deref().or_else(usual));
            let at = *index.entry(command).or_insert_with(|| {
                groups.push((command, Vec::new()));
                groups.len() - 1
            });
            groups[at].1.push(troop);
        }
        groups
    }
}

/// The names of a brigade and its commander.
type Command<'a> = (Option<&'a str>, Option<&'a str>);

/// Takes from the `idle` a brigadier who is listed with no brigade and no units.
fn spare<'a>(
    idle: &mut Vec<&'a Leader>,
    groups: &[(Command<'a>, Vec<&'a Troop>)],
    account: &mut Account,
) -> Option<&'a Leader> {
    let at = idle.iter().position(|Leader { post, is_general, .. }| {
        let has_units = || groups.iter().any(|(it, _)| *it == (None, post.commander.as_deref()));
        !is_general && post.brigade.is_none() && !has_units()
    })?;
    account.assumed.add("commanders with no brigade take those that go by arm, in order");
    Some(idle.remove(at))
}

/// Brigades of even strength for units that have none: the guns go with the foot.
fn makeshift<'a>(troops: &[&'a Troop], names: &mut Names) -> Vec<Brigade<'a>> {
    let of = |arm| troops.iter().copied().filter(|it| it.profile.arm == arm).collect::<Vec<_>>();
    let foot = [of(Arm::Infantry), of(Arm::Artillery)].concat();
    let foot_name = if of(Arm::Infantry).is_empty() { "Artillery" } else { "Infantry" };
    let mut brigades = Vec::new();
    for (name, troops) in
        [(foot_name, foot), ("Cavalry", of(Arm::Cavalry)), ("Tanks", of(Arm::Tank))]
    {
        let count = troops.len().div_ceil(MAKESHIFT_BRIGADE);
        brigades.extend((0..count).map(|first| Brigade {
            name: names.unique(name),
            leader: None,
            troops: troops.iter().copied().skip(first).step_by(count).collect(),
        }));
    }
    brigades
}
