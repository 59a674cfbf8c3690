//! From the rows of a spreadsheet to entries: which are units, commanders, headings and totals.

mod chain;
mod header;

use self::chain::Chain;
use self::header::Header;
use super::account::{Notes, quoted};
use super::entry::{ListingEntry, Role};
use super::heading::{self, Column};
use super::sheet::{Merge, Row, Worksheet};
use super::terms::{self, Rank};
use super::{Listing, Unreadable, cell};

pub const NEEDED: &str =
    "a roster needs a row of headings, with `Unit` (or `Name`) and `Type` (or `Arm`)";

pub fn no_header() -> Unreadable {
    Unreadable::new("no row of it is the header of a roster", NEEDED)
}

/// Reads the sheets that are rosters. If there are several, each one's name is a side's.
pub fn read(sheets: &[Worksheet]) -> Result<Listing, Unreadable> {
    let filled = sheets.iter().filter(|sheet| !sheet.rows.is_empty());
    let sheets: Vec<_> = filled.map(|sheet| (Standing::of(sheet), sheet)).collect();
    let best = sheets.iter().map(|&(standing, _)| standing).min();
    let best = best.filter(|&it| it != Standing::NoHeader).ok_or_else(no_header)?;
    let are_sides = sheets.iter().filter(|(standing, _)| *standing == best).count() > 1;
    let mut listing = Listing::default();
    for (standing, sheet) in sheets {
        let name = quoted(&sheet.name);
        let why = match standing {
            _ if standing == best => None,
            Standing::Hidden => Some("is hidden"),
            Standing::NoNames => Some("has no column of units' names"),
            _ => Some("has no header"),
        };
        if let Some(why) = why {
            listing.account.unused.add(format!("the sheet {name}, which {why}"));
            continue;
        } else if sheet.is_hidden {
            listing.account.assumed.add(format!("the hidden sheet {name} is the roster"));
        }
        let side = are_sides.then_some(sheet.name.as_str());
        SheetReader { side, chain: Chain::new(side), men: Vec::new(), listing: &mut listing }
            .read(sheet);
    }
    Ok(listing)
}

/// How like a roster a sheet is, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Roster,
    /// Beside a roster, it is a table in which to look up the figures of types.
    NoNames,
    Hidden,
    NoHeader,
}

impl Standing {
    fn of(sheet: &Worksheet) -> Self {
        let mut headers =
            sheet.rows.values().filter(|row| heading::score(row).is_some()).peekable();
        if headers.peek().is_none() {
            Self::NoHeader
        } else if sheet.is_hidden {
            Self::Hidden
        } else if headers.any(|row| heading::columns(row).any(Column::is_name)) {
            Self::Roster
        } else {
            Self::NoNames
        }
    }
}

/// A row with its number.
type Numbered<'a> = (usize, &'a Row);

/// A sheet as it is read from the top down.
struct SheetReader<'a> {
    /// Its name, if there are others to tell it from.
    side: Option<&'a str>,
    chain: Chain<'a>,
    /// The strengths of the units since the last heading or total.
    men: Vec<i32>,
    listing: &'a mut Listing,
}

impl SheetReader<'_> {
    fn read(&mut self, sheet: &Worksheet) {
        let says_something = |row: &Row| {
            row.own().any(|(_, cell)| cell.value.text().contains(char::is_alphanumeric))
        };
        let rows = sheet.rows.iter().map(|(&number, row)| (number, row));
        let rows: Vec<_> = rows.filter(|(_, row)| says_something(row)).collect();
        let is_header = |row: &Row| heading::score(row).is_some();
        let start = rows.iter().position(|(_, row)| is_header(row)).unwrap_or(rows.len());
        self.read_titles(&rows[..start], &rows[start..]);

        let mut rest = &rows[start..];
        while let Some((&(number, row), beneath)) = rest.split_first() {
            let (top, beneath) = header::with_second_row(row, beneath);
            let end = beneath.iter().position(|(_, row)| is_header(row)).unwrap_or(beneath.len());
            let header =
                Header::new(&top, &self.place(number), &beneath[..end], sheet, self.listing);
            self.read_body(&beneath[..end], &header);
            rest = &beneath[end..];
            if !rest.is_empty() && !self.chain.has_side() {
                let remark = "the tables under each header are one side, with no `Side` column";
                self.listing.account.assumed.add(remark);
            }
        }
    }

    fn read_body(&mut self, body: &[Numbered<'_>], header: &Header) {
        let (mut rows, mut entries, nothing) = (Vec::new(), Vec::new(), ListingEntry::default());
        for &(number, row) in body {
            let blank = ListingEntry { place: self.place(number), ..ListingEntry::default() };
            let above = entries.last().unwrap_or(&nothing);
            if let Some(entry) = header.entry((number, row), blank, above, self.listing) {
                rows.push(row);
                entries.push(entry);
            }
        }
        for (at, row) in rows.into_iter().enumerate() {
            self.read_row(row, entries[at].clone(), &entries[at + 1..], header);
        }
    }

    fn place(&self, number: usize) -> String {
        match self.side {
            Some(sheet) => format!("{} row {number}", quoted(sheet)),
            None => format!("row {number}"),
        }
    }

    /// Reads what is above the first header. It heads a command if others like it follow.
    fn read_titles(&mut self, titles: &[Numbered<'_>], rest: &[Numbered<'_>]) {
        let level_of = |row: &Row| terms::level(&row.lone()?);
        let levels: Vec<_> = rest.iter().filter_map(|(_, row)| level_of(row)).collect();
        for &(number, row) in titles {
            let mut entry = ListingEntry { place: self.place(number), ..ListingEntry::default() };
            match level_of(row).filter(|level| levels.contains(level)).zip(row.lone()) {
                Some((level, name)) => {
                    entry.add(level, "heading", &name);
                    self.chain.open(level, &name);
                    self.add(Role::Heading, entry, row);
                }
                None => self.skip(&entry, row, "which is above the header"),
            }
        }
    }

    fn read_row(
        &mut self,
        row: &Row,
        mut entry: ListingEntry,
        beneath: &[ListingEntry],
        header: &Header,
    ) {
        let is_lone = row.lone().is_some();
        let is_named = entry.get(Column::Name).is_some_and(|name| !is_lone || !name.is_sound());
        let is_in_chain = |it| Chain::LEVELS.contains(&it) && entry.get(it).is_some();
        let heads_others = row.own().filter_map(|(at, _)| header.column(at)).any(is_in_chain);
        let summed = heading_by_sum(&entry, beneath);
        if self.is_total(row, &entry, !entry.has_kind() || summed.is_some()) {
            self.men.clear();
            self.skip(&entry, row, "which is a total");
        } else if header.only_adds_abilities(row) && !row.is_hidden {
            let more = entry.all(Column::Special).filter(|it| !it.is_merged).cloned();
            let is_same =
                |unit: &&mut ListingEntry| unit.text(Column::Name) == entry.text(Column::Name);
            if let Some(unit) = self.listing.entries.last_mut().filter(is_same) {
                unit.fields.extend(more);
            }
        } else if let Some(rank) = Rank::of(&entry) {
            self.add(Role::Leader(rank), entry, row);
        } else if let Some((level, name)) =
            heading_in(row, &entry).filter(|_| !header.is_aside(row)).or(summed)
        {
            let is_kind = |column| [Column::Type, Column::Arm, level].contains(&column);
            entry.fields.retain(|it| !is_kind(it.column) && cell::tidy(&it.text) != name);
            entry.add(level, "heading", &name);
            if !header.has(level) {
                self.chain.open(level, &name);
            }
            self.add(Role::Heading, entry, row);
        } else if entry.has_kind() || is_named {
            self.add(Role::Unit, entry, row);
        } else if heads_others {
            self.add(Role::Heading, entry, row);
        } else {
            self.skip(&entry, row, "which has no type or arm");
        }
    }

    /// Whether a row is labelled as a sum, or is the sum of the units above and names no other.
    fn is_total(&self, row: &Row, entry: &ListingEntry, may_head: bool) -> bool {
        let mut texts = row.own().map(|(_, cell)| cell.value.text());
        let mut labels = entry.fields.iter().filter(|it| it.column <= Column::Commander);
        let is_labelled = labels.any(|it| terms::is_total(&it.text))
            || texts.next().is_some_and(|first| terms::is_total(&first));
        let is_mentioned = || row.own().any(|(_, it)| terms::mentions_total(&it.value.text()));
        // Where commands have headings, the next one may be as strong as the last.
        let is_command = |name: String| {
            self.chain.holds(&name)
                || terms::level_word(&cell::key(&name)).is_some()
                || terms::level(&name)
                    .is_some_and(|level| !(may_head && self.chain.is_headed(level)))
        };
        is_labelled
            || !entry.has_kind() && is_mentioned()
            || self.is_sum(entry) && entry.text(Column::Name).is_none_or(is_command)
    }

    /// Whether the men of `entry` are those of the units above it, in the same brigade.
    fn is_sum(&self, entry: &ListingEntry) -> bool {
        let sum = || self.men.iter().copied().map(i64::from).sum::<i64>();
        self.men.len() > 1
            && entry.positive(Column::Men).is_some_and(|men| i64::from(men) == sum())
            && !self.chain.is_changed_by(entry)
    }

    fn add(&mut self, role: Role, mut entry: ListingEntry, row: &Row) {
        entry.role = role;
        if role != Role::Unit || self.chain.is_changed_by(&entry) {
            self.men.clear();
        }
        if row.is_hidden {
            // The rows beneath it may leave their brigade blank.
            entry.role = Role::Heading;
            self.chain.place(&mut entry, &mut Notes::default());
            return self.listing.account.unused.add_at(&entry.place, "a hidden row");
        }
        if role == Role::Unit && entry.get(Column::Name).is_some() {
            if self.is_sum(&entry) {
                let remark = "a row with as many men as those above is a unit, and not their total";
                self.listing.account.assumed.add_at(&entry.place, remark);
            } else if named_level(&entry).is_some() {
                let remark = "a row with a type is a unit, though it is named like a command";
                self.listing.account.assumed.add_at(&entry.place, remark);
            }
            self.men.extend(entry.positive(Column::Men));
        }
        self.chain.place(&mut entry, &mut self.listing.account.assumed);
        self.listing.entries.push(entry);
    }

    fn skip(&mut self, entry: &ListingEntry, row: &Row, why: &str) {
        let texts = || row.own().map(|(_, cell)| cell.value.text());
        let label = texts().find(|it| terms::is_total(it)).or_else(|| texts().next());
        let remark = format!("{}, {why}", quoted(&label.unwrap_or_default()));
        self.listing.account.unused.add_at(&entry.place, remark);
    }
}

/// The level and the name of the command that `row` heads, if it is named where a unit might be.
fn heading_in(row: &Row, entry: &ListingEntry) -> Option<(Column, String)> {
    let is_merged_unit =
        row.cells.values().any(|it| it.merge == Merge::Continues) && entry.has_kind();
    if let Some(text) = row.lone().filter(|_| !is_merged_unit) {
        return Some((terms::level(&text)?, cell::tidy(&text)));
    }
    let name = entry.text(Column::Name)?;
    let level = match entry.text(Column::Type).or_else(|| entry.text(Column::Arm)) {
        Some(kind) => terms::level_word(&cell::key(&kind))?,
        // A unit may have no type, and be called "Brigade Battery" or "Rifle Corps".
        None if entry.fields.iter().any(|it| it.column > Column::Men) => return None,
        None => {
            let words = cell::words(&name);
            let is_of_guns = words.iter().any(|it| cell::is_among(it, "battery artillery gun"));
            let last = words.last().and_then(|it| terms::level_word(it));
            let is_named = words.iter().any(|it| terms::level_word(it).is_some());
            terms::level(&name).filter(|_| last.is_some() || is_named && !is_of_guns)?
        }
    };
    Some((level, name))
}

/// The same for a row that has a type, and so is a heading only if its men are those `beneath` it.
fn heading_by_sum(entry: &ListingEntry, beneath: &[ListingEntry]) -> Option<(Column, String)> {
    let (level, men) = (named_level(entry)?, i64::from(entry.positive(Column::Men)?));
    let within = beneath.iter().take_while(|it| named_level(it).is_none_or(|it| it > level));
    let is_unit = |it: &&ListingEntry| {
        it.text(Column::Name).is_some_and(|name| !terms::is_total(&name))
            && named_level(it).is_none()
            && Rank::of(it).is_none()
    };
    let parts: Vec<_> = within.filter(is_unit).filter_map(|it| it.positive(Column::Men)).collect();
    let is_sum = parts.len() > 1 && parts.into_iter().map(i64::from).sum::<i64>() == men;
    is_sum.then_some((level, entry.text(Column::Name)?))
}

/// The level of command that is in the name of `entry`, as in "Light Brigade".
fn named_level(entry: &ListingEntry) -> Option<Column> {
    let name = entry.text(Column::Name)?;
    terms::level(&name)
        .filter(|_| cell::words(&name).iter().any(|it| terms::level_word(it).is_some()))
}
