//! The fourth kind of rule: something happens, perhaps there is a test, and something follows.

use serde::{Deserialize, Serialize};
use serde_json::json;
use strum::{Display, EnumString, VariantArray};

use super::amount::{AMOUNT, DICE, FIXED, MODIFIER};
use super::bounds::NUMBER;
use super::condition::PER;
use super::effect::EFFECTS;
use super::read::advice;
use super::{
    Amount, Aspect, Bounds, Circumstance, Conditions, Dice, Effect, Near, Per, Recipient, When,
};
use crate::input::{Kind, Part, keys, spellings};
use crate::rules::{Phase, words};

const GAME_TEST: Kind = Kind::Word("test of the game", spellings::<GameTest>);

/// A table, or only the name of one of the game's own tests.
pub(super) const TEST: Kind = Kind::Either(
    &Kind::Custom(
        |entry| Some(json!({ Test::roll.name: GAME_TEST.read(entry)? })),
        || GAME_TEST.shape(),
    ),
    &Kind::Table(|| Part::new("test", "a test", Test::KEYS)),
);

pub(super) const WAIT: Kind =
    Kind::Word("phase", || [spellings::<Phase>(), vec![When::TurnEnd.to_string()]].concat());

/// Its keys are explained where they are declared, in [`Body`](super::Body).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trigger {
    pub when: Vec<When>,
    #[serde(default)]
    pub roll: Vec<Aspect>,
    pub per: Option<Per>,
    pub wait_for: Option<Wait>,
    pub who: Option<Party>,
    pub each: Option<Near>,
    pub test: Option<Test>,
    #[serde(default)]
    pub then: Vec<Effect>,
    #[serde(default)]
    pub pass: Vec<Effect>,
    #[serde(default)]
    pub fail: Vec<Effect>,
    #[serde(default)]
    pub blunder: Vec<Effect>,
    #[serde(default)]
    pub table: Vec<Row>,
}

/// What a trigger waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wait {
    TurnEnd,
    #[serde(untagged)]
    Phase(Phase),
}

words! {
    /// One of the two units that a moment concerns.
    pub enum Party {
        Unit,
        Enemy,
        /// The friend that the unit passes through.
        Friend,
    }
}

words! {
    /// One of the game's own tests, with all its usual modifiers.
    pub enum GameTest {
        /// A command check by the unit's brigadier, or by the commander whom the rule names.
        Command,
        Reactivity,
        /// A break test, which is passed if the unit would hold.
        Break,
    }
}

keys! {
    pub struct Test {
        /// One of the game's own tests, in place of `dice`.
        #[says("{}")]
        pub roll: Option<GameTest> = GAME_TEST,
        /// The dice to roll and add up.
        #[says("roll {}")]
        #[example("\"d6\"")]
        pub dice: Option<Dice> = DICE,
        /// It is passed on this or more.
        #[says("needing {} or more")]
        #[example("4")]
        pub at_least: Option<Amount> = AMOUNT,
        /// It is passed on this or less.
        #[says("needing {} or less")]
        #[example("3")]
        pub at_most: Option<Amount> = AMOUNT,
        /// Always added; positive helps the unit.
        #[says("with a modifier of {}")]
        pub modifier: Option<Amount> = MODIFIER,
        /// Each added if its own conditions hold.
        #[says("with {}")]
        #[serde(default)]
        pub modifiers: Vec<TestModifier> = Kind::List(&Kind::Table(|| Part {
            name: "test_modifier",
            noun: "a modifier",
            declared: TestModifier::KEYS,
            advice: advice::for_rule,
        })),
    }
}

keys! {
    pub struct TestModifier {
        /// What the dice log calls it.
        #[says("called {}")]
        #[example("\"disorder\"")]
        pub name: Option<String> = Kind::Name,
        /// Added to the test; positive helps the unit.
        #[required("-1")]
        #[says("a modifier of {}")]
        pub modifier: Amount = FIXED,
        /// It counts once for each of these.
        #[says("for each of {}")]
        #[example("\"casualties\"")]
        pub per: Option<Per> = PER,
        /// What must hold.
        #[serde(flatten)]
        pub conditions: Conditions = Kind::Flatten(Circumstance::KEYS),
    }
}

keys! {
    /// One line of a table of results.
    pub struct Row {
        /// The total of the dice, with their modifiers.
        #[required("{ at_most = 3 }")]
        #[says("a total of {}")]
        pub total: Bounds<Amount> = NUMBER,
        /// What follows.
        #[says("means that {}")]
        #[serde(default)]
        pub then: Vec<Effect> = EFFECTS,
    }
}

/// Which of a trigger's lists of effects follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Branch {
    Then,
    Pass,
    Fail,
    Blunder,
    /// The row at this place in its table, if any fits.
    Row(Option<u16>),
}

impl Trigger {
    pub fn branch(&self, branch: Branch) -> &[Effect] {
        match branch {
            Branch::Then => &self.then,
            Branch::Pass => &self.pass,
            Branch::Blunder if !self.blunder.is_empty() => &self.blunder,
            Branch::Fail | Branch::Blunder => &self.fail,
            Branch::Row(row) => row.map_or(&[], |row| &self.table[usize::from(row)].then),
        }
    }

    /// All that could follow.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> + Clone {
        let rows = self.table.iter().map(|row| &row.then);
        [&self.then, &self.pass, &self.fail, &self.blunder].into_iter().chain(rows).flatten()
    }

    /// Whether its own unit may be made to charge, so that it is only for a unit that can.
    pub fn charges(&self) -> bool {
        self.effects().any(|it| it.charge && self.is_on_own_unit(it))
    }

    /// Likewise to fire.
    pub fn fires(&self) -> bool {
        self.effects().any(|it| it.fire && self.is_on_own_unit(it))
    }

    /// Whether `effect` is done to the unit that sets it off.
    pub fn is_on_own_unit(&self, effect: &Effect) -> bool {
        self.each.is_none()
            && self.who.is_none_or(|it| it == Party::Unit)
            && effect.on == Recipient::Unit
    }
}
