//! Two armies in their places, as a scenario that is short enough to edit.

use std::collections::HashMap;

use super::army::{Army, Brigade};
use super::deploy::Deployment;
use super::write;
use crate::import::Names;
use crate::import::roster::{Leader, Troop};
use engine::geometry::Point;
use engine::input::writing::string;
use engine::input::{FORMAT, is_same_word};
use engine::rules::{Rules, Size, Traits};

pub(super) fn write(armies: &[Army<'_>; 2], deployment: &Deployment, rules: &Rules) -> String {
    let title = format!("{} against {}", armies[0].name, armies[1].name);
    let mut text = format!(
        "# Two armies drawn up by brigade on an open table. Add terrain, and move them at will.\n\n\
         format = {FORMAT}\nname = {}\ntable = {}\nturns = {}\n",
        string(&Names::default().unique(&title)),
        point(deployment.table),
        deployment.turns,
    );
    let troops = || armies.iter().flat_map(|it| &it.brigades).flat_map(|it| &it.troops);
    let abilities = Rules::abilities();
    let is_ability = |tag: &String| abilities.tags().any(|known| is_same_word(known, tag));
    let extends = troops().flat_map(|it| &it.tags).any(is_ability).then_some("abilities");
    let own_rules = write::words("extends", extends) + &write::changes(rules, "rules.");
    if !own_rules.is_empty() {
        text += &format!("\n[rules]\n{own_rules}");
    }
    text +=
        &format!("\n[[objective]]\nname = \"The field\"\nat = {}\n", point(deployment.table / 2.0));

    let mut names = UnitNames::default();
    troops().for_each(|troop| *names.uses.entry(&troop.name).or_default() += 1);
    for ((army, layout), edge) in armies.iter().zip(&deployment.armies).zip(["south", "north"]) {
        text += &format!("\n[[side]]\nname = {}\nedge = \"{edge}\"\n", string(&army.name));
        if army.general.is_some() {
            text += &format!("general = {}\n", commander(army.general, layout.general));
        }
        for (brigade, block) in army.brigades.iter().zip(&layout.blocks) {
            let (name, commander) =
                (string(&brigade.name), commander(brigade.leader, block.commander));
            text += &format!("\n[[side.brigade]]\nname = {name}\ncommander = {commander}\n");
            for (troop, &at) in brigade.troops.iter().zip(&block.units) {
                text += &unit(&names.of(troop, brigade), troop, at, rules);
            }
        }
    }
    text
}

/// Tells apart units of one name: by their brigades if that will do, and otherwise by numbers.
#[derive(Default)]
struct UnitNames<'a> {
    uses: HashMap<&'a str, usize>,
    taken: Names,
}

impl UnitNames<'_> {
    fn of(&mut self, troop: &Troop, brigade: &Brigade<'_>) -> String {
        let name = troop.name.as_str();
        let is_alone = || brigade.troops.iter().filter(|it| it.name == name).count() == 1;
        if self.uses[name] > 1 && is_alone() {
            self.taken.unique(&format!("{name} ({})", brigade.name))
        } else {
            self.taken.unique(name)
        }
    }
}

fn unit(name: &str, troop: &Troop, at: Point, rules: &Rules) -> String {
    let Troop { profile, troop_type, .. } = troop;
    let of_type = &rules.types[troop_type];
    let beyond = |these: Traits, those: Traits| these.iter().filter(move |&it| !those.contains(it));
    let line = |key, value: Option<String>| value.map(|it| format!("{key} = {it}\n"));
    let size = Some(troop.size).filter(|&size| size != Size::Standard);
    let lines = [
        line("name", Some(string(name))),
        line("type", Some(string(troop_type))),
        line("at", Some(point(at))),
        line("formation", troop.formation.map(|it| string(&it.to_string()))),
        line("size", size.map(|it| string(&it.to_string()))),
        line("men", troop.men.map(|it| it.to_string())),
        Some(write::figures(profile, of_type)),
        Some(write::words("traits", beyond(profile.traits, of_type.traits))),
        Some(write::words("without", beyond(of_type.traits, profile.traits))),
        Some(write::words("tags", &troop.tags)),
    ];
    format!("\n[[side.brigade.unit]]\n{}", lines.into_iter().flatten().collect::<String>())
}

fn commander(leader: Option<&Leader>, at: Point) -> String {
    let keys = [
        leader.and_then(|it| it.post.commander.as_ref()).map(|it| format!("name = {}", string(it))),
        leader.and_then(|it| it.staff).map(|staff| format!("staff = {staff}")),
        leader.and_then(|it| it.offence).map(|offence| format!("offence = {offence}")),
        Some(format!("at = {}", point(at))),
    ];
    format!("{{ {} }}", keys.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn point(at: Point) -> String {
    format!("[{}, {}]", at.x, at.y)
}
