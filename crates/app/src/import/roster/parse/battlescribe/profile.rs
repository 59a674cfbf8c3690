//! One profile: whether it is of troops, and what it says of them.

use roxmltree::Node;

use super::super::account::{Account, quoted};
use super::super::entry::{ListingEntry, ListingValue, Role};
use super::super::heading::{self, Column};
use super::super::terms::Rank;
use super::super::xml::{attribute, grandchildren, tag};
use super::super::{Unreadable, cell};
use super::MAX_ITEMS;
use super::file::{File, name};

/// Whether `profile` is of troops or a commander, and not of a weapon or the like.
pub fn is_of_troops(profile: Node<'_, '_>) -> bool {
    let telling = [Column::Melee, Column::Stamina, Column::Save, Column::Staff];
    columns(profile).flatten().any(|column| telling.contains(&column))
}

/// Refuses a file whose troops are described by the figures of quite another game.
pub fn check_game(root: Node<'_, '_>) -> Result<(), Unreadable> {
    const HELP: &str = "profiles need figures like Black Powder's or Hail Caesar's: Hand-to-Hand or \
                        Clash, Morale and Stamina. Or list the units in a spreadsheet, under the \
                        headings `Unit` and `Type`";
    let profiles: Vec<_> = root.descendants().filter(|&it| tag(it) == "profile").collect();
    if profiles.iter().any(|it| it.descendants().nth(4 * MAX_ITEMS).is_some()) {
        return Err(Unreadable::past(MAX_ITEMS, "characteristics in one profile"));
    }
    let troops: Vec<_> = profiles.iter().copied().filter(|&it| is_of_troops(it)).collect();
    let is_ours = |&profile: &Node<'_, '_>| {
        use Column::{Arm, Fire, Melee, Save, Staff, Stamina, Type};
        let is_figure = |it: &Column| [Type, Arm, Melee, Fire, Save, Stamina, Staff].contains(it);
        columns(profile).flatten().filter(is_figure).count() > 1
            || columns(profile).all(|it| it.is_some())
            || columns(profile).any(|it| it == Some(Staff))
    };
    if troops.iter().any(is_ours) || troops.is_empty() && tag(root) != "roster" {
        return Ok(());
    }
    let Some(&example) = troops.first().or(profiles.first()) else {
        return Err(Unreadable::new("it is a BattleScribe roster with no profiles in it", HELP));
    };
    let game = attribute(root, "gameSystemName").map_or("another game".to_owned(), quoted);
    let figures: Vec<_> = characteristics(example).take(8).map(|it| quoted(name(it))).collect();
    let (example, figures) = (quoted(name(example)), figures.join(", "));
    let cause = format!("it is a BattleScribe file for {game}, in which {example} has {figures}");
    Err(Unreadable::new(cause, HELP))
}

/// What `profile` says as a part of `owner`. It has no name, brigade or rules yet.
pub fn read<'a>(
    profile: Node<'a, 'a>,
    owner: Node<'a, 'a>,
    file: &mut File<'a>,
    account: &mut Account,
) -> Result<ListingEntry, Unreadable> {
    let title = ListingValue::new(Column::Name, "", name(profile)).text;
    let place = file.place(profile);
    let mut entry = ListingEntry { place, profile: Some(title), ..ListingEntry::default() };
    // Hail Caesar gives dice for a thrown javelin's range and for a bow's. Elsewhere it is a length.
    let is_ancient = characteristics(profile).any(|it| cell::key(name(it)) == "clash");
    for (node, column) in characteristics(profile).zip(columns(profile)) {
        let (heading, text) = (name(node), value(node));
        let is_fire = is_ancient && cell::key(heading) == "longrange" && cell::dice(text).is_ok();
        match column.or(is_fire.then_some(Column::Fire)) {
            Some(column) => file.add(&mut entry, column, (heading, text))?,
            None if cell::is_nothing(text) => {}
            None => {
                let remark = format!("the characteristic {}", quoted(heading));
                account.unused.add_at(&entry.place, remark);
            }
        }
        if is_fire {
            account.assumed.add(format!("{} gives the dice to fire", quoted(heading)));
        }
    }
    for alias in [name(profile), name(owner)] {
        file.add(&mut entry, Column::Alias, ("name", alias))?;
    }
    let kind = attribute(profile, "typeName").or(attribute(profile, "profileTypeName"));
    if let Some(rank) = kind.filter(|it| Rank::named(it).is_some() && !entry.has_kind()) {
        entry.fields.retain(|field| field.column != Column::Type);
        file.add(&mut entry, Column::Type, ("typeName", rank))?;
    }
    for category in file.categories(owner).into_iter().chain(kind) {
        file.add(&mut entry, Column::Category, ("category", category))?;
    }
    let mut named = entry.clone();
    named.add(Column::Name, "name", name(profile));
    let has_any = |columns: [Column; 2]| columns.iter().any(|&it| named.positive(it).is_some());
    let only_commands = has_any([Column::Staff, Column::Leadership])
        && !has_any([Column::Save, Column::Stamina])
        && !named.has_kind();
    let rank = Rank::of(&named).or(only_commands.then_some(Rank::Brigadier));
    entry.role = rank.map_or(Role::Unit, Role::Leader);
    file.mark_used(profile);
    Ok(entry)
}

fn characteristics<'a, 'input>(
    profile: Node<'a, 'input>,
) -> impl Iterator<Item = Node<'a, 'input>> {
    grandchildren(profile, "characteristics")
}

fn columns(profile: Node<'_, '_>) -> impl Iterator<Item = Option<Column>> {
    characteristics(profile).map(|it| heading::meaning(name(it)).map(|(column, _)| column))
}

/// Before version 2.02 of the format it was an attribute.
fn value<'a>(characteristic: Node<'a, '_>) -> &'a str {
    attribute(characteristic, "value").or(characteristic.text()).unwrap_or_default()
}
