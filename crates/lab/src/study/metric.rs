//! What is measured in each battle.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use engine::input::{Problem, is_same_word, suggest};
use engine::scenario::{Scenario, SideId};

/// A figure that every battle has. The export of the same name says what each counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Metric {
    Win(SideId),
    Draw,
    Turns,
    /// That of one side, or of both together.
    Army(Count, Option<SideId>),
    MeleeRounds,
    SupportAttempts,
    SupportCharges,
    Shocks,
    Countercharges,
    TrenchLevelsLost,
    ReactivityTests,
    CascadeRouts,
    HouseRule(u16),
    Measure(u16),
}

/// What is counted for each side.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, EnumCount, VariantArray,
)]
pub enum Count {
    MenLost,
    Routs,
    Charges,
    SquaresFormed,
    DisorderedTurns,
    IdleTurns,
}

impl Metric {
    /// The ways in which a battle can turn out.
    pub const RESULTS: [Self; 3] = [Self::Win(SideId::A), Self::Win(SideId::B), Self::Draw];

    /// Every metric of `scenario`, in the order in which they are shown.
    pub fn all(scenario: &Scenario) -> impl Iterator<Item = Self> + use<> {
        use Metric::*;
        let armies = [None, Some(SideId::A), Some(SideId::B)];
        let armies = Count::VARIANTS.iter().flat_map(move |&it| armies.map(|side| Army(it, side)));
        let fighting = [
            MeleeRounds,
            SupportAttempts,
            SupportCharges,
            Shocks,
            Countercharges,
            TrenchLevelsLost,
            ReactivityTests,
            CascadeRouts,
        ];
        let house_rules = (0..scenario.rules.house_rules.len() as u16).map(HouseRule);
        let measures = (0..scenario.rules.measures.len() as u16).map(Measure);
        Self::RESULTS
            .into_iter()
            .chain([Turns])
            .chain(armies)
            .chain(fighting)
            .chain(house_rules)
            .chain(measures)
    }

    /// The key of the metric that was `typed`, in any case. It is one of `base`, or else a house
    /// rule or a measure that only the `changed` scenario has.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn find(typed: &str, base: &Scenario, changed: &Scenario) -> Result<String, Problem> {
        let added = Self::all(changed).filter(|it| it.is_named()).map(|it| it.key(changed));
        let keys = Vec::from_iter(Self::all(base).map(|it| it.key(base)).chain(added));
        let exact = keys.iter().find(|key| *key == typed);
        let found = exact.or_else(|| keys.iter().find(|key| is_same_word(key, typed)));
        found.cloned().ok_or_else(|| {
            let is_measure = |key: &str| key.to_lowercase().starts_with("measure.");
            let help = match is_measure(typed) && !keys.iter().any(|it| is_measure(it)) {
                true => "no `[[measure]]` is in force; give its file with `--rules`".into(),
                false => suggest(typed, &keys),
            };
            Problem::error(format!("there is no metric `{typed}`")).help(help)
        })
    }

    /// Its name in JSON and CSV, which never changes.
    pub fn key(self, scenario: &Scenario) -> String {
        let (stem, _) = self.names();
        self.subject(scenario).map_or_else(|| stem.into(), |subject| format!("{stem}.{subject}"))
    }

    /// Its name for people to read.
    pub fn label(self, scenario: &Scenario) -> String {
        let (_, words) = self.names();
        match (self, self.subject(scenario)) {
            (_, None) => words.into(),
            (Self::Win(_), Some(side)) => format!("{side} {words}"),
            (Self::Army(..), Some(side)) => format!("{words}, {side}"),
            (_, Some(name)) => format!("{words} “{name}”").trim_start().into(),
        }
    }

    /// What its key and its label are made from.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Win(_) => ("win", "won"),
            Self::Draw => ("draw", "Drawn"),
            Self::Turns => ("turns", "Turns played"),
            Self::Army(Count::MenLost, _) => ("men_lost", "Men lost"),
            Self::Army(Count::Routs, _) => ("routs", "Routs"),
            Self::Army(Count::Charges, _) => ("charges", "Charges"),
            Self::Army(Count::SquaresFormed, _) => ("squares_formed", "Squares formed"),
            Self::Army(Count::DisorderedTurns, _) => ("disordered_turns", "Turns in disorder"),
            Self::Army(Count::IdleTurns, _) => ("idle_turns", "Turns spent idle"),
            Self::MeleeRounds => ("melee_rounds", "Rounds of melee"),
            Self::SupportAttempts => ("support_attempts", "Support charges tried"),
            Self::SupportCharges => ("support_charges", "Support charges made"),
            Self::Shocks => ("shocks", "Shocks"),
            Self::Countercharges => ("countercharges", "Shocks countercharged"),
            Self::TrenchLevelsLost => ("trench_levels_lost", "Trench levels lost"),
            Self::ReactivityTests => ("reactivity_tests", "Tests at the breaking point"),
            Self::CascadeRouts => ("cascade_routs", "Routs at the breaking point"),
            Self::HouseRule(_) => ("house_rule", "Uses of"),
            Self::Measure(_) => ("measure", ""),
        }
    }

    /// The name of the side, the house rule or the measure that it is about.
    pub fn subject(self, scenario: &Scenario) -> Option<&str> {
        match self {
            Self::Win(side) | Self::Army(_, Some(side)) => Some(scenario.side_name(side)),
            Self::HouseRule(rule) => Some(&scenario.rules.house_rule(rule).name),
            Self::Measure(measure) => Some(&scenario.rules.measures[usize::from(measure)].name),
            _ => None,
        }
    }

    /// Whether it is always 0 or 1, so that its mean is a share of the battles.
    pub fn is_share(self) -> bool {
        matches!(self, Self::Win(_) | Self::Draw)
    }

    /// Whether it is always a whole number.
    pub fn is_whole(self) -> bool {
        !matches!(self, Self::Army(Count::MenLost, _))
    }

    /// Whether it is only the sum of two others.
    pub fn is_total(self) -> bool {
        matches!(self, Self::Army(_, None))
    }

    /// Whether its columns in CSV come after all the others', which scripts may know by their places.
    pub fn is_appended(self) -> bool {
        match self {
            Self::Army(count, side) => count != Count::MenLost || side.is_none(),
            _ => matches!(self, Self::MeleeRounds | Self::Measure(_)),
        }
    }

    /// Whether it is one that another scenario can have only by name.
    pub(super) fn is_named(self) -> bool {
        matches!(self, Self::HouseRule(_) | Self::Measure(_))
    }
}
