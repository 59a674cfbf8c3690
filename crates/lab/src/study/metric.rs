//! What is measured in each battle.

use engine::scenario::{Scenario, SideId};

/// A figure that every battle has. The export of the same name says what each counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    Win(SideId),
    Draw,
    Turns,
    MenLost(SideId),
    SupportAttempts,
    SupportCharges,
    Shocks,
    Countercharges,
    TrenchLevelsLost,
    ReactivityTests,
    CascadeRouts,
    HouseRule(u16),
}

impl Metric {
    /// The ways in which a battle can turn out.
    pub const RESULTS: [Self; 3] = [Self::Win(SideId::A), Self::Win(SideId::B), Self::Draw];

    /// The metrics that every scenario has.
    pub(super) const COMMON: [Self; 13] = [
        Self::Win(SideId::A),
        Self::Win(SideId::B),
        Self::Draw,
        Self::Turns,
        Self::MenLost(SideId::A),
        Self::MenLost(SideId::B),
        Self::SupportAttempts,
        Self::SupportCharges,
        Self::Shocks,
        Self::Countercharges,
        Self::TrenchLevelsLost,
        Self::ReactivityTests,
        Self::CascadeRouts,
    ];

    /// Every metric of `scenario`, in the order in which they are shown.
    pub fn all(scenario: &Scenario) -> impl Iterator<Item = Self> + use<> {
        let house_rules = 0..scenario.rules.house_rules.len() as u16;
        Self::COMMON.into_iter().chain(house_rules.map(Self::HouseRule))
    }

    /// Its name in JSON and CSV, which never changes.
    pub fn key(self, scenario: &Scenario) -> String {
        match self {
            Self::Win(side) => format!("win.{}", scenario.side_name(side)),
            Self::Draw => "draw".into(),
            Self::Turns => "turns".into(),
            Self::MenLost(side) => format!("men_lost.{}", scenario.side_name(side)),
            Self::SupportAttempts => "support_attempts".into(),
            Self::SupportCharges => "support_charges".into(),
            Self::Shocks => "shocks".into(),
            Self::Countercharges => "countercharges".into(),
            Self::TrenchLevelsLost => "trench_levels_lost".into(),
            Self::ReactivityTests => "reactivity_tests".into(),
            Self::CascadeRouts => "cascade_routs".into(),
            Self::HouseRule(rule) => format!("house_rule.{}", house_rule_name(scenario, rule)),
        }
    }

    /// Its name for people to read.
    pub fn label(self, scenario: &Scenario) -> String {
        match self {
            Self::Win(side) => format!("{} won", scenario.side_name(side)),
            Self::Draw => "Drawn".into(),
            Self::Turns => "Turns played".into(),
            Self::MenLost(side) => format!("Men lost, {}", scenario.side_name(side)),
            Self::SupportAttempts => "Support charges tried".into(),
            Self::SupportCharges => "Support charges made".into(),
            Self::Shocks => "Shocks".into(),
            Self::Countercharges => "Shocks countercharged".into(),
            Self::TrenchLevelsLost => "Trench levels lost".into(),
            Self::ReactivityTests => "Tests at the breaking point".into(),
            Self::CascadeRouts => "Routs at the breaking point".into(),
            Self::HouseRule(rule) => format!("Uses of “{}”", house_rule_name(scenario, rule)),
        }
    }

    /// Whether it is always 0 or 1, so that its mean is a share of the battles.
    pub fn is_share(self) -> bool {
        matches!(self, Self::Win(_) | Self::Draw)
    }
}

fn house_rule_name(scenario: &Scenario, rule: u16) -> &str {
    &scenario.rules.house_rules[usize::from(rule)].name
}
