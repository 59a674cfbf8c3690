//! Other people's files, from their bytes to the product's own TOML.
//!
//! [`age`] and [`roster`] read them, and an [`Import`] is what is made of rosters.

pub mod age;
mod army;
mod deploy;
mod names;
pub mod roster;
mod scenario;
mod types;

use self::army::Army;
pub use self::names::Names;
use self::roster::{Account, Roster};
use engine::input::{Origin, Problem, Problems, Source, counted, listed};
use engine::rules::{Layers, Rules};
use engine::scenario::{MAX_UNITS, Scenario};

/// A scenario or a rules file that is known to load, and needs no other file.
pub struct Import {
    pub text: String,
    /// What it is, in a sentence.
    pub summary: String,
    /// What was left out or supposed in making it, beyond the rosters' own accounts.
    pub account: Account,
}

impl Import {
    /// A scenario if `rosters` hold two armies, and otherwise their troops as types.
    pub fn new(rosters: &[Roster], rules: &Rules) -> Result<Self, Problems> {
        let mut account = Account::default();
        let has_catalogue = rosters.iter().any(|it| it.is_catalogue && !it.troops.is_empty());
        let why = match <[Army<'_>; 2]>::try_from(Army::all_in(rosters, &mut account)) {
            _ if has_catalogue => "A catalogue lists kinds of troops, and not an army.".to_owned(),
            Ok(armies) => return Self::scenario(&armies, rules, account),
            Err(armies) if armies.is_empty() => return Self::types(rosters, rules),
            Err(armies) => {
                let names: Vec<_> = armies.iter().take(8).map(|army| &army.name).collect();
                let (sides, names) = (counted(armies.len(), "side"), listed(&names, "and"));
                format!("A scenario takes two sides, and this has {sides}: {names}.")
            }
        };
        let import = Self::types(rosters, rules)?;
        Ok(Self { summary: format!("{} {why}", import.summary), ..import })
    }

    /// A rules file with what is not standard in `rules`, and a type for each kind of troops.
    pub fn types(rosters: &[Roster], rules: &Rules) -> Result<Self, Problems> {
        let mut account = Account::default();
        let text = types::write(rosters, rules, &mut account);
        let made = Rules::load(&Layers::default().with(source(&text)?))?.value;
        let count = made.types.len() - Rules::standard().types.len();
        let summary = format!("A rules file with {}.", counted(count, "new troop type"));
        Ok(Self { text, summary, account })
    }

    fn scenario(armies: &[Army<'_>; 2], rules: &Rules, account: Account) -> Result<Self, Problems> {
        let units: usize = armies.iter().map(Army::units).sum();
        if units > MAX_UNITS {
            let message = format!("the armies have {units} units, past the limit of {MAX_UNITS}");
            return Err(Problem::error(message).into());
        }
        let deployment = deploy::Deployment::new(armies, rules);
        let text = scenario::write(armies, &deployment, rules);
        Scenario::load(&source(&text)?, &Layers::default())?;
        let [ours, theirs] = armies.each_ref().map(|army| {
            let [units, brigades] = [(army.units(), "unit"), (army.brigades.len(), "brigade")]
                .map(|(count, noun)| counted(count, noun));
            format!("{} ({units} in {brigades})", army.name)
        });
        let [width, depth] = deployment.table.to_array().map(|side| rules.show_length(side));
        let summary = format!("A scenario: {ours} against {theirs}, on {width} by {depth}.");
        Ok(Self { text, summary, account })
    }
}

fn source(text: &str) -> Result<Source, Problems> {
    Source::new("the imported file", text, Origin::Text)
}
