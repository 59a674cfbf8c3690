//! The type of a unit: the one that it names or, failing that, the likeliest from its words.

use super::muster::Muster;
use super::parse::account::quoted;
use super::parse::cell;
use super::parse::entry::ListingEntry;
use super::parse::heading::Column;
use super::vocabulary::{self, Description};
use engine::input::{fold, suggest};
use engine::rules::Arm;

impl Muster<'_> {
    /// The type of `entry`, unless that is a mistake.
    pub fn troop_type(&mut self, entry: &ListingEntry) -> Option<String> {
        let [kind, arm] = [Column::Type, Column::Arm].map(|it| entry.text(it));
        let arm = arm.or_else(|| self.category(entry).filter(|_| kind.is_none()));
        let [of_kind, of_arm] = [&kind, &arm].map(|it| self.settled_arm(it.as_deref()?));
        if let Some((of_kind, given)) = of_kind.zip(of_arm).filter(|(one, other)| one != other) {
            let message = format!("its type is {of_kind}, but its arm is {given}");
            self.mistake(entry.place_of(Column::Type), message, "change one of them");
            return None;
        }
        if let Some(known) = kind.as_ref().or(arm.as_ref()).and_then(|it| self.known_type(it)) {
            return Some(known);
        }
        let said = [kind, arm].into_iter().flatten().collect::<Vec<_>>().join(" ");
        let description = Description::new(&said);
        let names = entry.all(Column::Alias).chain(entry.get(Column::Name));
        let names: Vec<_> = names.map(|field| field.text.as_str()).collect();
        let Some(arm) = of_kind.or(of_arm).or_else(|| self.likely_arm(&description, &names)) else {
            return self.unknown_type(entry, &said);
        };

        let stated = description.troop_type(arm);
        let stated = stated.or(description.quality().filter(|_| arm == Arm::Infantry));
        let named = names.iter().filter(|_| stated.is_none()).find_map(|name| {
            let known = self.known_type(name).filter(|_| said.is_empty());
            let known = known.filter(|it| self.rules.types[it].arm == arm);
            known.or_else(|| Description::new(name).troop_type(arm).map(str::to_owned))
        });
        let chosen = stated.unwrap_or(vocabulary::usual_type(arm));
        let remark = match (&named, description.unheeded(arm, chosen)) {
            (Some(named), _) => format!("the type is `{named}`, by the unit's name"),
            _ if said.is_empty() => format!("the type is `{chosen}`, a guess from the unit's name"),
            (_, Some(word)) => {
                format!("{} is the type `{chosen}`, a guess that ignores `{word}`", quoted(&said))
            }
            _ => format!("{} is the type `{chosen}`", quoted(&said)),
        };
        self.assume(entry, remark);
        Some(named.unwrap_or_else(|| chosen.to_owned()))
    }

    /// The type in the rules that is called `name`.
    fn known_type(&self, name: &str) -> Option<String> {
        let spellings = [fold(name), cell::words(name).join("-")];
        spellings.into_iter().find(|it| self.rules.types.contains_key(it))
    }

    fn settled_arm(&self, text: &str) -> Option<Arm> {
        let of_type = self.known_type(text).map(|it| self.rules.types[&it].arm);
        of_type.or_else(|| Description::new(text).arm())
    }

    /// The first of BattleScribe's categories that tells an arm.
    fn category(&self, entry: &ListingEntry) -> Option<String> {
        let tells_arm = |text: &String| {
            let arm = self.settled_arm(text).or_else(|| Description::new(text).likely_arm());
            arm.is_some() && !cell::words(text).iter().any(|word| word == "non")
        };
        entry.all(Column::Category).map(|field| cell::tidy(&field.text)).find(tells_arm)
    }

    /// The arm of troops whose type does not settle it. An "Elite" unit's name may do so.
    fn likely_arm(&self, description: &Description, names: &[&str]) -> Option<Arm> {
        let names = names.iter().filter(|_| description.suits_any_arm());
        (names.clone().find_map(|name| self.settled_arm(name)))
            .or_else(|| description.likely_arm())
            .or_else(|| description.quality().map(|_| Arm::Infantry))
            .or_else(|| names.clone().find_map(|name| Description::new(name).likely_arm()))
    }

    /// A profile with figures to fight by is fielded, since its player cannot easily change it.
    fn unknown_type(&mut self, entry: &ListingEntry, said: &str) -> Option<String> {
        let fights = [Column::Melee, Column::Stamina].iter().all(|&it| entry.get(it).is_some());
        if let Some(profile) = entry.profile.as_ref().filter(|_| said.is_empty() && fights) {
            let (name, usual) = (quoted(profile), vocabulary::usual_type(Arm::Infantry));
            self.assume(entry, format!("{name} is `{usual}`, a guess: nothing tells its arm"));
            return Some(usual.to_owned());
        }
        self.armless += usize::from(entry.profile.is_some() && !fights);
        let column = if entry.get(Column::Type).is_some() { Column::Type } else { Column::Arm };
        let (message, help) = if said.is_empty() {
            ("it has no type or arm".to_owned(), "give one, such as `infantry`".to_owned())
        } else if Description::new(said).suits_any_arm() {
            let help = "add `infantry`, `cavalry` or `artillery`";
            (format!("{} does not tell the arm", quoted(said)), help.to_owned())
        } else {
            let arms = ["infantry", "cavalry", "artillery", "commander"].into_iter();
            let known = arms.chain(self.rules.types.keys().map(String::as_str));
            (format!("there is no type or arm {}", quoted(said)), suggest(said, known))
        };
        self.mistake(entry.place_of(column), message, help);
        None
    }
}
