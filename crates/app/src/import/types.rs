//! The troops of rosters and catalogues, as the types of a rules file.

use std::collections::HashSet;

use super::write;
use crate::import::Names;
use crate::import::roster::{Account, Roster, Troop};
use engine::input::{FORMAT, counted, fold, writing};
use engine::rules::{Rules, Size};

/// The text of the file. It never changes a type of `rules`.
pub(super) fn write(rosters: &[Roster], rules: &Rules, account: &mut Account) -> String {
    let mut text = format!("format = {FORMAT}\n{}", write::changes(rules, ""));
    let mut names = Names::default();
    rules.types.keys().for_each(|name| _ = names.unique(name));
    let mut written = HashSet::new();
    for roster in rosters {
        for troop in &roster.troops {
            let is_taken = rules.types.contains_key(&fold(&troop.name));
            let name =
                if is_taken { &format!("{} {}", roster.name, troop.name) } else { &troop.name };
            let keys = keys(troop, rules);
            if !written.insert((fold(name), keys.clone())) {
                account.assumed.add(format!("each `{name}` with the same figures is one type"));
                continue;
            }
            let unique = names.unique(name);
            if unique != troop.name {
                account
                    .assumed
                    .add(format!("`{}` is `{unique}`, as its name is taken", troop.name));
            }
            text += &format!("\n[types.{}]\n{keys}", writing::key(&fold(&unique)));
        }
        note_what_types_lack(roster, account);
    }
    text
}

fn keys(troop: &Troop, rules: &Rules) -> String {
    let Troop { profile, troop_type, .. } = troop;
    let of_type = &rules.types[troop_type];
    let mut text = format!("based_on = {}\n", writing::string(troop_type));
    text += &write::figures(profile, of_type);
    if profile.traits != of_type.traits {
        text += &format!("traits = {}\n", writing::strings(profile.traits.iter()));
    }
    let size = (troop.size != Size::Standard).then(|| format!("size = \"{}\"\n", troop.size));
    let of_units = size.unwrap_or_default() + &write::words("tags", &troop.tags);
    text.extend(of_units.lines().map(|line| format!("# Give its units: {line}\n")));
    text
}

fn note_what_types_lack(Roster { name, troops, leaders, .. }: &Roster, account: &mut Account) {
    if !leaders.is_empty() {
        let leaders = counted(leaders.len(), "commander");
        account.unused.add(format!("{leaders} of `{name}`: a rules file has none"));
    }
    if troops.iter().any(|it| it.size != Size::Standard || !it.tags.is_empty()) {
        account.unused.add("sizes and tags, which belong to units: they are kept as comments");
    }
    if troops
        .iter()
        .any(|it| it.men.is_some() || it.formation.is_some() || it.post != <_>::default())
    {
        account.unused.add("sides, brigades, formations and men, which belong to units");
    }
}
