//! What the headings of a table mean, and which row holds them.

use super::cell;
use super::sheet::Row;

/// Something that a roster may say of a unit or a commander.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Name,
    /// With a battalion, the first half of a name.
    Regiment,
    Battalion,
    /// What BattleScribe calls it, whatever name the player has given it.
    Alias,
    Type,
    Arm,
    /// One of BattleScribe's, which may tell the arm.
    Category,
    Side,
    Corps,
    Division,
    Brigade,
    /// How it is drawn up or, in an order of battle, what it belongs to.
    Formation,
    Commander,
    Staff,
    /// A staff rating, in games that give units a figure of the same name.
    Leadership,
    Offence,
    Men,
    Count,
    Size,
    Armament,
    Melee,
    Fire,
    Range,
    Save,
    Stamina,
    Reactivity,
    Discipline,
    Cohesion,
    Special,
    /// The name of something chosen in BattleScribe, which may be an ability.
    Upgrade,
}

impl Column {
    /// Whether it holds a unit's name, or a part of it.
    pub fn is_name(self) -> bool {
        self <= Self::Battalion
    }

    /// Whether it names a body of units within a side.
    pub fn is_command(self) -> bool {
        (Self::Corps..=Self::Brigade).contains(&self)
    }

    /// Its name, for a level of command.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Side => "Side",
            Self::Corps => "Corps",
            Self::Division => "Division",
            Self::Brigade => "Brigade",
            _ => "Commander",
        }
    }

    /// The most characters in one of its cells.
    pub fn longest(self) -> usize {
        if self == Self::Special { 2000 } else { 200 }
    }
}

/// The headings of each column. Of two in one table, the one that comes first here is read.
const HEADINGS: [(Column, &str); 27] = [
    (Column::Name, "unitname name unit units unite nom einheit unidad"),
    (Column::Regiment, "regiment regt"),
    (Column::Battalion, "battalion bn squadron title"),
    (Column::Type, "type trooptype unittype troops class kind typ tipo"),
    (Column::Arm, "arm branch arme arma waffengattung"),
    (Column::Side, "side army force faction player"),
    (Column::Corps, "corps corpsname korps wing"),
    (Column::Division, "division divisionname div"),
    (Column::Brigade, "brigade brigadename bde brigada"),
    (Column::Formation, "formation"),
    (Column::Commander, "brigadecommander brigadier commander leader cmdr divisioncommander"),
    (Column::Staff, "staffrating staff sr commandrating"),
    (Column::Leadership, "leadership"),
    (Column::Offence, "offence offense"),
    (Column::Men, "men strength numberofmen noofmen effectives allranks effectif starke hombres"),
    (Column::Count, "quantity qty count"),
    (Column::Size, "size unitsize"),
    (Column::Armament, "armament weapon weapons"),
    (Column::Melee, "melee meleedice handtohand hth h2h combat closecombat clash"),
    (Column::Fire, "fire firedice shooting shoot firing firepower"),
    (Column::Range, "range"),
    (Column::Save, "save moralesave morale"),
    (Column::Stamina, "stamina stam"),
    (Column::Reactivity, "reactivity reactivityindex react"),
    (Column::Discipline, "discipline disc tq"),
    (Column::Cohesion, "cohesion coh"),
    (Column::Special, "special specials specialrules specialabilities abilities rules traits tags"),
];

/// The column that `heading` names, and its rank among that column's headings.
///
/// A remark in brackets, as in "Range (cm)", is passed over.
pub fn meaning(heading: &str) -> Option<(Column, usize)> {
    const LONGEST: usize = 100;
    let heading = heading.split(['(', '[']).next().filter(|it| it.len() <= LONGEST)?;
    let key = cell::key(heading);
    HEADINGS.iter().find_map(|&(column, headings)| {
        Some((column, headings.split(' ').position(|known| known == key)?))
    })
}

/// The columns that the cells of `row` name.
pub fn columns(row: &Row) -> impl Iterator<Item = Column> {
    row.cells.values().filter_map(|cell| Some(meaning(&cell.value.text())?.0))
}

/// If `row` is the header of a roster, how many of its headings are known.
pub fn score(row: &Row) -> Option<usize> {
    let known: Vec<_> = columns(row).collect();
    let has_name = known.iter().any(|column| column.is_name());
    let has_kind = known.contains(&Column::Type) || known.contains(&Column::Arm);
    let has_figures = known.iter().filter(|&&column| column >= Column::Men).count() >= 2;
    (has_name && has_kind || (has_name || has_kind) && has_figures).then_some(known.len())
}
