//! What each profile takes from the forces and selections that it is in: brigade, name and rules.

use roxmltree::Node;

use super::super::account::quoted;
use super::super::entry::{ListingEntry, Role};
use super::super::heading::Column;
use super::super::terms::{self, Rank};
use super::super::xml::{attribute, tag};
use super::super::{Listing, Unreadable};
use super::MAX_ITEMS;
use super::file::{File, custom_name, name};
use super::part::Part;

/// Lists every member of `whole`.
pub fn enlist<'a>(
    whole: &Part<'a>,
    file: &mut File<'a>,
    listing: &mut Listing,
) -> Result<(), Unreadable> {
    Walk { file, listing }.visit(whole, Context::default())
}

struct Walk<'a, 'w> {
    file: &'w mut File<'a>,
    listing: &'w mut Listing,
}

/// What a part has from those that it is in.
#[derive(Clone, Default)]
struct Context<'a, 'p> {
    brigade: Option<&'p Part<'a>>,
    /// Whether that is surely a brigade, and not a division whose selections are its brigades.
    is_in_brigade: bool,
    /// Whether it is one of several forces that have troops, or a force within a force.
    is_among_forces: bool,
    /// The nearest part that the player has named, within the brigade.
    named: Option<&'p Part<'a>>,
    /// The unit that it is a part of.
    unit: Option<&'a str>,
    rules: Vec<Node<'a, 'a>>,
    /// The upgrades that were chosen, and that have nothing but their names.
    upgrades: Vec<Node<'a, 'a>>,
}

impl<'a> Walk<'a, '_> {
    fn visit<'p>(
        &mut self,
        part: &'p Part<'a>,
        mut context: Context<'a, 'p>,
    ) -> Result<(), Unreadable> {
        if part.strength.profiles == 0 {
            return Ok(());
        }
        self.file.mark_used(part.node);
        let inherited = context.rules.len();
        context.rules.extend(&part.rules);
        if part.is("selection") {
            self.add_upgrades(part, part.is_unit(), &mut context);
        }
        if context.rules.len() + context.upgrades.len() > MAX_ITEMS {
            return Err(Unreadable::past(MAX_ITEMS, "rules for one unit"));
        }
        if is_brigade(part, &context) {
            let is_nested = part.node.ancestors().skip(1).any(|it| tag(it) == "force");
            context.is_in_brigade =
                is_nested || is_called_brigade(part) || own_brigadiers(part) > 0;
            (context.brigade, context.named) = (Some(part), None);
        } else if part.is("selection") && custom_name(part.node).is_some() {
            context.named = Some(part);
        }
        for member in &part.members {
            let entry = self.complete(member.clone(), part, &context)?;
            self.listing.entries.push(entry);
        }
        self.note_doubts(part, &context);
        if part.is_unit() {
            context.unit = Some(name(part.node));
        }
        if self.listing.is_catalogue && !part.members.is_empty() {
            // What is on offer with a unit is a type of its own.
            context.rules.truncate(inherited);
        }
        let forces = part.parts.iter().filter(|it| it.is("force") && it.strength.units > 0);
        context.is_among_forces = part.is("force") || forces.count() > 1;
        part.parts.iter().try_for_each(|it| self.visit(it, context.clone()))
    }

    /// Adds what was chosen for `part`. Unless that `is_unit`, only what is called an upgrade is one.
    fn add_upgrades(&mut self, part: &Part<'a>, is_unit: bool, context: &mut Context<'a, '_>) {
        for chosen in part.parts.iter().filter(|it| it.strength.profiles == 0) {
            let is_bare = chosen.rules.is_empty() && chosen.parts.is_empty();
            let is_troops = match attribute(chosen.node, "type") {
                Some("unit") => true,
                Some("model") => is_bare,
                _ => false,
            };
            if is_unit || !is_troops {
                self.file.mark_used(chosen.node);
                context.rules.extend(&chosen.rules);
                context.upgrades.extend(is_bare.then_some(chosen.node));
                self.add_upgrades(chosen, is_unit, context);
            }
        }
    }

    fn complete(
        &mut self,
        mut entry: ListingEntry,
        part: &Part<'a>,
        context: &Context<'a, '_>,
    ) -> Result<ListingEntry, Unreadable> {
        let profile = entry.profile.clone().unwrap_or_default();
        let given = context.named.and_then(|it| Some((self.file.take_name(it.node)?, it)));
        let title = match given {
            Some((given, named)) if named.node == part.node || named.strength.profiles == 1 => {
                given.to_owned()
            }
            Some((given, _)) => format!("{given} / {profile}"),
            None => profile,
        };
        let file = &mut *self.file;
        file.add(&mut entry, Column::Name, ("name", &title))?;
        let number = attribute(part.node, "number").unwrap_or("");
        file.add(&mut entry, Column::Count, ("number", number))?;
        // A general leads a brigade only if nobody else does.
        let is_general = matches!(entry.role, Role::Leader(Rank::General | Rank::Chief));
        if let Some(brigade) =
            context.brigade.filter(|it| !is_general || it.strength.brigadiers == 0)
        {
            let title = file.take_name(brigade.node).unwrap_or(name(brigade.node));
            file.add(&mut entry, Column::Brigade, ("selection", title))?;
            entry.group = brigade.node.id().get_usize();
        }
        for &upgrade in &context.upgrades {
            file.add(&mut entry, Column::Upgrade, ("selection", name(upgrade)))?;
        }
        for &rule in &context.rules {
            file.mark_used(rule);
            // A link's own name is only a copy, which may be out of date.
            let title = name(file.follow(rule)).replace([',', '/', '&'], " ");
            file.add(&mut entry, Column::Special, ("rule", &title))?;
        }
        Ok(entry)
    }

    /// A second profile may be another unit or only another state of the first, and a model may be
    /// a unit or only one of its figures.
    fn note_doubts(&mut self, part: &Part<'a>, context: &Context<'a, '_>) {
        let (place, title) = (self.file.place(part.node), quoted(name(part.node)));
        let units = part.members.iter().filter(|it| it.role == Role::Unit).count();
        let number = part.number();
        let is_brigade = context.brigade.is_some_and(|it| it.node == part.node);
        let remark = match context.unit {
            _ if is_brigade && number > 1 => format!("the {number} of {title} are one brigade"),
            _ if !part.is("selection") || units == 0 => return,
            _ if units > 1 => format!("each of the {units} profiles of {title} is a unit"),
            Some(unit) => format!("{title}, chosen for {}, is a unit of its own", quoted(unit)),
            None if number > 1 && attribute(part.node, "type") == Some("model") => {
                format!("each of the {number} models of {title} is a unit")
            }
            None => return,
        };
        self.listing.account.assumed.add_at(place, remark);
    }
}

fn is_brigade(part: &Part<'_>, context: &Context<'_, '_>) -> bool {
    let leaders = part.strength.brigadiers + part.strength.generals;
    if part.strength.units == 0 || part.is_unit() {
        false
    } else if part.is("force") {
        context.is_among_forces || own_brigadiers(part) == 1
    } else {
        let stands_alone = !context.is_in_brigade || is_called_brigade(part);
        part.is("selection") && (leaders > 0 || part.strength.units > 1 && stands_alone)
    }
}

fn is_called_brigade(part: &Part<'_>) -> bool {
    terms::level(name(part.node)) == Some(Column::Brigade)
}

/// The brigadiers of a force who are in no selection with troops.
fn own_brigadiers(force: &Part<'_>) -> usize {
    force.parts.iter().filter(|it| it.strength.units == 0).map(|it| it.strength.brigadiers).sum()
}
