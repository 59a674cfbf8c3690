//! The words for ranks, levels of command, totals and drill.
//!
//! Every word here is in small letters and without accents, and stands for its plural too.

use super::cell::{self, is_among};
use super::entry::ListingEntry;
use super::heading::Column;

/// What a commander commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Brigadier,
    /// The side, unless he is listed at the head of a brigade.
    General,
    /// A division or more.
    Chief,
}

const OFFICERS: &str = "commander cdr cmdr general marshal marechal brigadier leader officer cinc \
                        commandant kommandeur";
/// Titles that come before a general's name.
const GENERALS: &str = "general gen marshal marechal generalmajor generalleutnant feldmarschall gm \
                        gdd fml fzm";
const BRIGADIERS: &str = "brigade brigadier bde brig gdb";
const SENIORS: &str = "army corps division divisional div chief cinc";

impl Rank {
    /// The rank of `entry`, if it is a commander.
    pub fn of(entry: &ListingEntry) -> Option<Self> {
        let name = rank_words(&entry.text(Column::Name).unwrap_or_default());
        let kinds = [Column::Type, Column::Arm].map(|it| entry.text(it).unwrap_or_default());
        let fights = [Column::Stamina, Column::Save].iter().any(|&it| entry.positive(it).is_some());
        let category = entry.text(Column::Category).filter(|_| !fights || is_titled(&name));
        let men = entry.positive(Column::Men);
        let is_rated = entry.get(Column::Staff).is_some() && entry.get(Column::Commander).is_none();
        let is_one_man = men.map_or(!entry.has_kind() || is_rated, |men| men == 1);
        let kind = if entry.has_kind() { Some(kinds.join(" ")) } else { category };
        let is_of_brigade = entry.get(Column::Brigade).is_some()
            || kind.as_ref().is_some_and(|it| has(&cell::words(it), BRIGADIERS));
        match kind.as_deref().and_then(Self::named) {
            Some(_) if has(&name, SENIORS) && has(&name, OFFICERS) && !has(&name, "brigade") => {
                Some(Self::Chief)
            }
            Some(Self::Brigadier) if name == ["general"] && !is_of_brigade => Some(Self::General),
            None if is_one_man && !fights && is_titled(&name) => Some(Self::among(&name)),
            stated => stated,
        }
    }

    /// The rank that a type such as "Inf Cdr" gives, if it is a commander's.
    pub fn named(text: &str) -> Option<Self> {
        // "Infantry with command" are troops.
        const STAFF: &str = "command cmd cmnd comd hq headquarters staff gen brig colonel oc";
        const BESIDE: &str = "infantry inf foot cavalry cav horse artillery art arty brigade bde \
                              mounted stand base figure major maj lieutenant lt";
        let words = rank_words(text);
        let is_in_place =
            |word: &String| [STAFF, BESIDE, SENIORS].iter().any(|it| is_among(word, it));
        let is_staff = has(&words, STAFF) && words.iter().all(is_in_place) || words == ["co"];
        (is_staff || has(&words, OFFICERS)).then(|| Self::among(&words))
    }

    fn among(words: &[String]) -> Self {
        if has(words, BRIGADIERS) {
            Self::Brigadier
        } else if has(words, SENIORS) {
            Self::Chief
        } else if has(words, GENERALS) {
            Self::General
        } else {
            Self::Brigadier
        }
    }
}

fn rank_words(text: &str) -> Vec<String> {
    let spaced = format!(" {} ", cell::words(text).join(" "));
    cell::words(&spaced.replace(" c in c ", " cinc "))
}

/// Whether a name is a man's, such as "Major General Pack", and not "General Pack's Escort".
fn is_titled(name: &[String]) -> bool {
    let mut titles = name.iter().take(2).chain(name.last());
    const OTHERS: &str = "s guard escort bodyguard regiment regt battalion reserve note rule for";
    titles.any(|it| is_title(it)) && name.len() <= 7 && !has(name, OTHERS)
}

fn is_title(word: &str) -> bool {
    [OFFICERS, GENERALS, "brig gdb colonel col oberst"].iter().any(|it| is_among(word, it))
}

/// Whether a unit is one man, or has no strength and a man's title.
pub fn is_like_commander(entry: &ListingEntry) -> bool {
    let is_titled = || entry.text(Column::Name).is_some_and(|name| is_titled(&rank_words(&name)));
    entry.positive(Column::Men).map_or_else(is_titled, |men| men == 1)
}

/// The level of command that a heading such as "2nd Division" names. It may go on to say more, as
/// "2nd Division: Lt-Gen Sir Henry Clinton" does.
pub fn level(text: &str) -> Option<Column> {
    let before_title = |text: &str| -> Vec<String> {
        let mut words = cell::words(text);
        let title = words.iter().skip(2).position(|word| is_title(word));
        words.truncate(title.map_or(usize::MAX, |at| at + 2));
        words
    };
    let head = text.split(['(', '[', ':', ',', '–', '—']).next().unwrap_or_default();
    let head = before_title(head.split(" - ").next().unwrap_or_default());
    // A "général de brigade" may command a division.
    let whole = cell::words(text);
    let head_level = level_among(&head).filter(|_| head.len() > 1);
    if whole.iter().any(|word| is_title(word)) {
        head_level.or_else(|| level_among(&whole))
    } else {
        level_among(&whole).or(head_level)
    }
}

fn level_among(words: &[String]) -> Option<Column> {
    const GROUPS: &str = "reserve divisional vanguard rearguard avantgarde advanceguard";
    let is_army = words.last().is_some_and(|it| is_among(it, "army armee"))
        || words.len() > 2 && is_among(&words[0], "army armee") && is_among(&words[1], "of de du");
    let is_group = has(words, GROUPS) || is_among(&words.concat(), GROUPS);
    let level = words.iter().filter_map(|word| level_word(word)).max();
    let level = level.or(is_group.then_some(Column::Brigade)).or(is_army.then_some(Column::Side));
    level.filter(|_| words.len() <= 6)
}

/// The level of command that is called `word`.
pub fn level_word(word: &str) -> Option<Column> {
    const LEVELS: [(Column, &str); 3] = [
        (Column::Brigade, "brigade bde brigada brigata brygada"),
        (Column::Division, "division div divisie divisione dywizja"),
        (Column::Corps, "corps korps armeekorps cuerpo wing"),
    ];
    LEVELS.iter().find(|(_, list)| is_among(word, list)).map(|&(level, _)| level)
}

const TOTALS: &str = "total subtotal totaux totale totali subtotale totales totaal subtotaal totalt \
                      gesamt insgesamt summe zwischensumme gesamtsumme gesamtstarke zusammen razem \
                      celkem osszesen итого всего";

/// Whether `text` has a word for a sum in it.
pub fn mentions_total(text: &str) -> bool {
    let words = cell::words(text);
    has(&words, TOTALS) || has(&words, "sum")
}

/// Whether `text` is the label of a sum, such as "Brigade total", and so no unit's name.
pub fn is_total(text: &str) -> bool {
    let words = cell::words(text.split('(').next().unwrap_or_default());
    // These may also be in a name, such as that of the Sum Hussars.
    const ALONE: &str = "sum suma summa somme somma soma tot ttl overall aggregate altogether";
    const ALL: &str = "infantry cavalry artillery foot horse gun arm troop unit brigade";
    has(&words, TOTALS)
        || match &words[..] {
            [only] => is_among(only, ALONE),
            [first, what] if first == "all" => is_among(what, ALL),
            [what, last] => last == "strength" && (what == "army" || level_word(what).is_some()),
            _ => false,
        }
}

/// The name in the rules of the formation that `text` speaks of. Those of other games have none.
pub fn drill(text: &str) -> Option<Option<&'static str>> {
    const FILLERS: &str =
        "in of en de the order formation formed battalion closed double two three deep rank";
    const FORMATIONS: [(Option<&str>, &str); 8] = [
        (Some("line"), "line ligne linie battleline linebattle firingline"),
        (
            Some("column"),
            "column col colonne attack attackcolumn attackcol columnattack assaultcolumn \
             columndivision columncompanies mass masse",
        ),
        (Some("square"), "square sq carre karree"),
        (Some("march"), "march marching marchcolumn marchcol columnmarch roadcolumn columnroute"),
        (Some("skirmish"), "skirmish skirmisher skirmishing skirmishline open extended loose"),
        (Some("deployed"), "deployed unlimbered battery"),
        (Some("limbered"), "limbered limber"),
        (None, "mixed mixte ordremixte close warband mob wedge phalanx block mounted dismounted"),
    ];
    let mut words = cell::words(text);
    words.retain(|word| !is_among(word, FILLERS));
    let key = words.concat();
    FORMATIONS.iter().find(|(_, list)| is_among(&key, list)).map(|&(name, _)| name)
}

fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}
