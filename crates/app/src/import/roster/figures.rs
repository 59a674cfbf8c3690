//! A unit's figures: its strength, its dice, its save and the rest.

use std::ops::RangeInclusive;

use super::muster::Muster;
use super::parse::account::quoted;
use super::parse::cell::{self, NotDice, Strength};
use super::parse::entry::{ListingEntry, ListingValue};
use super::parse::heading::Column;
use super::parse::sheet::Value;
use super::vocabulary;
use engine::input::{Measure, Ruler};
use engine::rules::{Arm, MAX_DICE, MAX_MEN, MAX_TABLE, Profile};

/// The highest roll of the die that saves.
const BEST_ROLL: i32 = 6;

/// What to do about dice that have become a date.
pub(super) const DICE_AS_DATE: &str = "the spreadsheet made it out of dice like 3-2-1: format the \
                                       column as text and type the dice again, or type '3-2-1";

/// The figures under `Morale` that have no plus after them. In many games they are a rating.
#[derive(Default)]
pub(super) struct BareMorale {
    /// The save of a unit's type, and the figure that the file gives it.
    saves: Vec<(i32, i32)>,
}

impl BareMorale {
    /// What to say of them, if there are any.
    pub fn remark(mut self) -> Option<String> {
        const MEANING: &str = "`Morale` is the save, so lower is better";
        const DOUBT: &str = "but the better troops have the higher figures: if it is a rating, \
                             rename the column";
        match self.saves.len() {
            0 => None,
            _ if self.is_upside_down() => Some(format!("{MEANING}, {DOUBT}")),
            _ => Some(MEANING.to_owned()),
        }
    }

    fn is_upside_down(&mut self) -> bool {
        self.saves.sort_unstable();
        self.saves.dedup();
        let pairs =
            self.saves.iter().flat_map(|one| self.saves.iter().map(move |other| (one, other)));
        pairs.map(|(one, other)| ((one.0 - other.0) * (one.1 - other.1)).signum()).sum::<i32>() < 0
    }
}

impl Muster<'_> {
    /// The whole number in `column`, if there is one and it is in `range`.
    pub fn whole(
        &mut self,
        entry: &ListingEntry,
        column: Column,
        range: RangeInclusive<i32>,
    ) -> Option<i32> {
        let field = entry.get(column)?;
        let number = field.whole().or_else(|| marked(field));
        let number = number.filter(|number| range.contains(number));
        if number.is_none() {
            let help = match range.into_inner() {
                (_, i32::MAX) => "give a whole number, or leave it blank".to_owned(),
                (least, most) => format!("give a whole number from {least} to {most}, or none"),
            };
            self.refuse(entry, field, help);
        }
        number
    }

    /// Its strength, which need not be exact.
    pub fn men(&mut self, entry: &ListingEntry) -> Option<i32> {
        let field = entry.get(Column::Men)?;
        let strength = match field.value {
            _ if field.whole().is_some() => None,
            Some(Value::Number(number)) => Some(Strength::Men(number)),
            _ => cell::strength(&field.text),
        };
        let men = match strength {
            Some(Strength::Unknown) => {
                self.pass_over(entry, field.to_string());
                return None;
            }
            Some(Strength::Men(about)) if (0.5..=f64::from(MAX_MEN)).contains(&about) => {
                about.round() as i32
            }
            _ => self.whole(entry, Column::Men, 1..=MAX_MEN)?,
        };
        // "62.375" may be a fraction.
        let has_point = field.text.parse::<f64>().is_ok_and(|it| it != f64::from(men));
        if strength.is_some() || has_point {
            self.assume(entry, format!("{field} is {men} men"));
        }
        Some(men)
    }

    pub fn read_figures(&mut self, entry: &ListingEntry, profile: &mut Profile) {
        for (column, key, figure) in [
            (Column::Melee, Profile::melee, &mut profile.melee),
            (Column::Stamina, Profile::stamina, &mut profile.stamina),
            (Column::Reactivity, Profile::reactivity, &mut profile.reactivity),
            (Column::Discipline, Profile::discipline, &mut profile.discipline),
            (Column::Cohesion, Profile::cohesion, &mut profile.cohesion),
        ] {
            *figure = self.whole(entry, column, key.whole_range()).unwrap_or(*figure);
        }
        profile.save = self.save(entry, profile.save).unwrap_or(profile.save);
        self.read_fire(entry, profile);
        self.read_range(entry, profile);
    }

    /// The save that `entry` gives in place of the `usual` one of its type.
    fn save(&mut self, entry: &ListingEntry, usual: i32) -> Option<i32> {
        let field = entry.written(Column::Save)?;
        if field.whole() == Some(0) || cell::is_among(&cell::key(&field.text), "none nosave no") {
            let none = BEST_ROLL + 1;
            self.assume(entry, format!("{field} is no save, which is written {none}+"));
            return Some(none);
        }
        if cell::is_nothing(&field.text) {
            self.assume(entry, format!("{field} is the save of its type: write 0 for none"));
            return None;
        }
        let is_bare = !cell::key(&field.heading).contains("save") && !field.text.contains('+');
        match field.whole() {
            // BattleScribe's files give saves, and their players cannot rename a column.
            Some(1..=BEST_ROLL) if entry.profile.is_some() => {}
            Some(save @ 1..=BEST_ROLL) if is_bare => self.bare_morale.saves.push((usual, save)),
            _ if is_bare => {
                let message = format!("{field} is not a save, and looks like a rating");
                let help = format!(
                    "{} is the roll that saves a hit, from 2+ for the best troops to 6+. Give \
                     that, or rename the column, and each type keeps its own save",
                    quoted(&field.heading)
                );
                self.mistake(entry.place_with(Some(field)), message, help);
                return None;
            }
            _ => {}
        }
        self.whole(entry, Column::Save, Profile::save.whole_range())
    }

    fn read_fire(&mut self, entry: &ListingEntry, profile: &mut Profile) {
        let Some(field) = entry.written(Column::Fire) else { return };
        let most = i32::from(MAX_DICE) / self.rules.fire.flank_factor.max(1);
        let dice = match field.value {
            Some(Value::Number(_)) if field.whole().is_none() => Err(NotDice::Other),
            _ => cell::dice(&field.text),
        };
        match dice {
            _ if cell::is_nothing(&field.text) => profile.fire = [0; 3],
            Ok(dice) if profile.arm != Arm::Artillery && dice != [dice[0]; 3] => {
                let reason = "only artillery has three figures: give one number of dice";
                self.refuse(entry, field, reason);
            }
            Ok(dice) if dice.iter().all(|it| (0..=most).contains(it)) => profile.fire = dice,
            Err(NotDice::Date) => {
                let place = entry.place_with(Some(field));
                self.mistake(place, format!("{field} is a date"), DICE_AS_DATE);
            }
            _ => {
                let help = format!("give up to {most} dice, or for guns three figures: 3-2-1");
                self.refuse(entry, field, help);
            }
        }
    }

    fn read_range(&mut self, entry: &ListingEntry, profile: &mut Profile) {
        if let Some(field) = entry.get(Column::Range) {
            let remark = field.heading.split(['(', ')', '[', ']']).nth(1);
            let measure = remark.and_then(Measure::named);
            if measure.is_none() && field.text.ends_with(|it: char| it.is_ascii_digit()) {
                self.assume(entry, "a bare range is in centimetres");
            }
            let ruler = Ruler { measure: measure.unwrap_or_default(), scale: 1.0 };
            let range = ruler.parse(&field.text.replace(',', "."));
            match range.filter(|range| (0.0..=MAX_TABLE).contains(range)) {
                Some(range) => profile.range = range,
                None => self.refuse(entry, field, "give a length, such as `27 cm` or `18in`"),
            }
        }
        if profile.fire != [0; 3] && profile.range == 0.0 {
            profile.range = self.rules.types[vocabulary::usual_type(Arm::Infantry)].range;
            self.assume(entry, "troops with fire dice but no range have that of muskets");
        }
    }
}

/// The number in a quantity that is written "x2", or a cohesion that is written "75%".
fn marked(field: &ListingValue) -> Option<i32> {
    match field.column {
        _ if field.value.is_some() => None,
        Column::Count => cell::whole(field.text.trim_matches(['x', 'X', '×'])),
        Column::Cohesion => cell::whole(field.text.strip_suffix('%')?),
        _ => None,
    }
}
