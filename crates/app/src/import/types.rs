//! The troops of rosters and catalogues, as the types of a rules file.

use std::collections::HashSet;

use toml_edit::Table;

use super::Names;
use super::roster::{Account, Roster, Troop};
use engine::input::writing::{self, table, table_at};
use engine::input::{FORMAT, Header, counted, fold};
use engine::rules::{FileKeys, Profile, Rules, Size, TypeKeys};
use engine::scenario::keys::UnitKeys;

/// The text of the file. It never changes a type of `rules`.
pub(super) fn write(rosters: &[Roster], rules: &Rules, account: &mut Account) -> String {
    let mut file = table([Header::format.with(FORMAT)]);
    rules.write_changes(&mut file);
    let mut text = writing::text(file);
    let mut names = Names::default();
    rules.types.keys().for_each(|name| _ = names.unique(name));
    let mut written = HashSet::new();
    for roster in rosters {
        for troop in &roster.troops {
            let is_taken = rules.types.contains_key(&fold(&troop.name));
            let name =
                if is_taken { &format!("{} {}", roster.name, troop.name) } else { &troop.name };
            let (keys, comments) = (keys(troop, rules), comments(troop));
            if !written.insert((fold(name), keys.to_string(), comments.clone())) {
                account.assumed.add(format!("each `{name}` with the same figures is one type"));
                continue;
            }
            let unique = names.unique(name);
            if unique != troop.name {
                account
                    .assumed
                    .add(format!("`{}` is `{unique}`, as its name is taken", troop.name));
            }
            text += &(type_text(&fold(&unique), keys) + &comments);
        }
        note_what_types_lack(roster, account);
    }
    text
}

/// The type called `name`, to be added to the end of a rules file.
pub(super) fn type_text(name: &str, mut keys: Table) -> String {
    let mut file = Table::new();
    keys.decor_mut().set_prefix("\n");
    *table_at(&mut file, &[FileKeys::types.name, name]) = keys;
    writing::text(file)
}

fn keys(Troop { profile, troop_type, .. }: &Troop, rules: &Rules) -> Table {
    let of_type = &rules.types[troop_type];
    let traits = Profile::traits.with((profile.traits != of_type.traits).then_some(profile.traits));
    let based_on = TypeKeys::based_on.with(troop_type);
    table([based_on].into_iter().chain(profile.figures_unlike(of_type)).chain([traits]))
}

/// What belongs to its units, and not to a type.
fn comments(Troop { size, tags, .. }: &Troop) -> String {
    let lines = table([UnitKeys::size.unless_default(size), UnitKeys::tags.unless_default(tags)]);
    lines.to_string().lines().map(|line| format!("# Give its units: {line}\n")).collect()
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
