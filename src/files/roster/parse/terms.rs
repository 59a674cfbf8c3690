//! The words for ranks, levels of command, totals and drill.
//!
//! Every word here is in small letters and without accents, and stands for its plural too.

use super::cell::{self, is_among};
use super::entry::Entry;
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
const SENIORS: &str = "army corps division divisional div chief cinc";

impl Rank {
    /// The rank of `entry`, if it is a commander.
    pub fn of(entry: &Entry) -> Option<Self> {
        let name = rank_words(&entry.text(Column::Name).unwrap_or_default());
        let kinds = [Column::Type, Column::Arm].map(|it| entry.text(it).unwrap_or_default());
        let fights = [Column::Stamina, Column::Save].iter().any(|&it| entry.positive(it).is_some());
        let category = entry.text(Column::Category).filter(|_| !fights || is_titled(&name));
        let is_one_man = entry.positive(Column::Men).map_or(!entry.has_kind(), |men| men == 1);
        let kind = if entry.has_kind() { Some(kinds.join(" ")) } else { category };
        match kind.as_deref().and_then(Self::named) {
            Some(_) if has(&name, SENIORS) && has(&name, OFFICERS) && !has(&name, "brigade") => {
                Some(Self::Chief)
            }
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
        if has(words, "brigade brigadier bde brig") {
            Self::Brigadier
        } else if has(words, SENIORS) {
            Self::Chief
        } else if has(words, "general gen marshal marechal") {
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
    let is_title =
        |word: &String| is_among(word, OFFICERS) || is_among(word, "gen brig colonel col");
    const OTHERS: &str = "s guard escort bodyguard regiment battalion reserve note rule for";
    titles.any(is_title) && name.len() <= 7 && !has(name, OTHERS)
}

/// The level of command that a heading such as "2nd Division" names.
pub fn level(text: &str) -> Option<Column> {
    const GROUPS: &str = "reserve divisional vanguard rearguard avantgarde advanceguard";
    let words = cell::words(text);
    let is_army = words.last().is_some_and(|it| is_among(it, "army armee"))
        || words.len() > 2 && is_among(&words[0], "army armee") && is_among(&words[1], "of de du");
    let is_group = has(&words, GROUPS) || is_among(&words.concat(), GROUPS);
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

const TOTALS: &str = "total subtotal totaux totale gesamt insgesamt summe";

/// Whether `text` has a word for a sum in it.
pub fn mentions_total(text: &str) -> bool {
    let words = cell::words(text);
    has(&words, TOTALS) || has(&words, "sum")
}

/// Whether `text` is the label of a sum, such as "Brigade total", and so no unit's name.
pub fn is_total(text: &str) -> bool {
    let words = cell::words(text.split('(').next().unwrap_or_default());
    words == ["sum"] || has(&words, TOTALS)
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
