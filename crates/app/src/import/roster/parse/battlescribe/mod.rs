//! BattleScribe's game systems, catalogues and rosters.
//!
//! A profile's characteristics are read as the cells of a row, and its rules as special abilities.

mod army;
mod file;
mod part;
mod profile;

use roxmltree::Node;

use self::file::{File, custom_name, name};
use self::part::Part;
use super::account::{Notes, quoted};
use super::heading::Column;
use super::xml::{self, attribute, children, tag};
use super::{Listing, Unreadable, cell};

/// The most rules of one unit, and the most characteristics of one profile.
const MAX_ITEMS: usize = 100;

const FORMATS: &str = "give a .gst, .cat or .ros file, or a spreadsheet as .xlsx, .ods or .csv";

/// Reads the text of a `.gst`, `.cat` or `.ros` file.
pub fn read(text: &str) -> Result<Listing, Unreadable> {
    let opening = cell::key(&text.chars().take(20).collect::<String>());
    if opening.starts_with("html") || opening.starts_with("doctypehtml") {
        return Err(Unreadable::new("it is a web page, and not BattleScribe's own file", FORMATS));
    }
    let document = xml::parse(text)?;
    let root = document.root_element();
    if !["gameSystem", "catalogue", "roster"].contains(&tag(root)) {
        return Err(Unreadable::new("it is XML, but not BattleScribe's", FORMATS));
    }
    profile::check_game(root)?;
    let mut file = File::new(root, text);
    let is_catalogue = tag(root) != "roster";
    let mut listing = Listing { name: name(root).to_owned(), is_catalogue, ..Listing::default() };
    let whole = Part::read(root, &mut file, &mut listing.account)?;
    army::enlist(&whole, &mut file, &mut listing)?;
    // A catalogue may hold profiles for other files to link to.
    for node in root.descendants().filter(|&it| tag(it) == "profile") {
        if !file.is_used(node) && !file.is_hidden(node) && profile::is_of_troops(node) {
            let mut entry = profile::read(node, node, &mut file, &mut listing.account)?;
            entry.add(Column::Name, "name", name(node));
            listing.entries.push(entry);
        }
    }
    account_for_the_rest(root, &file, &mut listing.account.unused);
    Ok(listing)
}

fn account_for_the_rest(root: Node<'_, '_>, file: &File<'_>, unused: &mut Notes) {
    const FOR_BUILDING: [&str; 5] =
        ["cost", "constraint", "entryLink", "categoryLink", "forceEntry"];
    let mut for_building = 0_usize;
    for node in root.descendants().filter(|it| it.is_element()) {
        let remarks = [remark(node, file), notes(node), unused_name(node, file)];
        remarks.into_iter().flatten().for_each(|it| unused.add_at(file.place(node), it));
        for_building += usize::from(FOR_BUILDING.contains(&tag(node)));
    }
    if for_building > 0 {
        let items = if for_building == 1 { "item" } else { "items" };
        unused
            .add(format!("costs, limits and choices for building a list: {for_building} {items}"));
    }
}

/// What there is to say of `node`, if it has had no effect.
fn remark(node: Node<'_, '_>, file: &File<'_>) -> Option<String> {
    let is_within_hidden = node.parent().is_some_and(|it| file.is_hidden(it));
    if file.is_used(node) || is_within_hidden {
        return None;
    }
    let name = quoted(name(node));
    Some(match tag(node) {
        "profile"
        | "rule"
        | "infoLink"
        | "infoGroup"
        | "selection"
        | "selectionEntry"
        | "selectionEntryGroup"
            if file.is_hidden(node) =>
        {
            format!("{name}, which is hidden")
        }
        "profile" => format!("the profile {name}, which is not of troops"),
        "rule" => format!("the rule {name}, which no profile here has"),
        "infoLink" | "catalogueLink" => format!("the link to {name}"),
        "selection" => format!("the selection {name}, which has no profile of troops"),
        "modifier" => "modifiers, which change an entry as a list is built".to_owned(),
        _ => return None,
    })
}

/// They were an attribute before version 2.03 of the format.
fn notes(node: Node<'_, '_>) -> Option<String> {
    let element = || children(node, "customNotes").next()?.text();
    let notes =
        attribute(node, "customNotes").or_else(element).filter(|it| !it.trim().is_empty())?;
    let owner = custom_name(node).unwrap_or(name(node));
    Some(format!("the note {} on {}", quoted(notes), quoted(owner)))
}

fn unused_name(node: Node<'_, '_>, file: &File<'_>) -> Option<String> {
    let custom = custom_name(node).filter(|_| !file.is_name_used(node))?;
    Some(format!("the name {} of {}", quoted(custom), quoted(name(node))))
}
