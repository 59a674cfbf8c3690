//! What a trigger can bring about.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Value, json};
use strum::{Display, EnumString, VariantArray};

use super::amount::AMOUNT;
use super::read::advice;
use super::{Amount, Word, is_default};
use crate::geometry::Cm;
use crate::input::{Entry, Kind, Part, Ruler, keys, spellings};
use crate::rules::kinds::{FORMATION, MOVE};
use crate::rules::{Formation, words};

pub(super) const EFFECTS: Kind = Kind::List(&Kind::Table(|| Part {
    name: "effect",
    noun: "an effect",
    declared: Effect::KEYS,
    advice: advice::for_effect,
}));

const MOVES: Kind = Kind::Number(0.05, 5.0);

const DISTANCE: Kind =
    Kind::Custom(read_distance, || json!({ "anyOf": [MOVES.shape(), MOVE.shape()] }));

keys! {
    /// One table of things that follow. They are done in the order of these fields.
    #[derive(Default)]
    #[serde(default)]
    pub struct Effect {
        /// Whom it is done to. Left out, it is the unit that acts or tests.
        #[says("and this falls on the {}")]
        #[serde(skip_serializing_if = "is_default")]
        pub on: Recipient = Kind::Word("recipient", spellings::<Recipient>),
        /// What was about to happen does not.
        #[says("what was about to happen does not")]
        #[serde(skip_serializing_if = "is_default")]
        pub cancel: bool = Kind::Switch,
        /// Replaces the steps earned, the face of the blunder, the hits or the casualties rallied.
        #[says("the result becomes {}")]
        pub result: Option<Amount> = AMOUNT,
        /// Takes away every marker of this name.
        #[says("they lose the marker {}")]
        pub unmark: Option<Word> = Kind::Name,
        /// Gives a marker of this name.
        #[says("they are marked {}")]
        #[example("\"Blown\"")]
        pub mark: Option<Word> = Kind::Name,
        /// When that marker is taken away. Left out, it stays.
        #[says("until {}")]
        pub until: Option<Until> = Kind::Word("time", spellings::<Until>),
        /// In place of `until`: the marker stays for the rest of this turn and so many game turns more.
        #[says("for {} more game turns")]
        pub turns: Option<u16> = Kind::Whole(1, 200),
        /// Whether it is now disordered.
        #[says("they {are|are no longer} disordered")]
        pub disordered: Option<bool> = Kind::Switch,
        /// The cohesion that it gains, or loses if this is negative.
        #[says("they gain {} cohesion")]
        #[example("-10")]
        pub cohesion: Option<Amount> = AMOUNT,
        /// Whether the commander joins it, or leaves it.
        #[says("the commander {joins|leaves} them")]
        pub join: Option<bool> = Kind::Switch,
        /// Whether the commander has finished his orders, or may go on with them.
        #[says("the commander {has finished|may go on with} his orders")]
        pub finished: Option<bool> = Kind::Switch,
        /// Its brigade or its army is no longer broken.
        #[says("their {} is no longer broken")]
        pub restore: Option<Force> = Kind::Word("force", spellings::<Force>),
        /// Its brigade or its army is broken.
        #[says("their {} breaks")]
        pub r#break: Option<Force> = Kind::Word("force", spellings::<Force>),
        /// It takes no more steps in this turn.
        #[says("they halt")]
        #[serde(skip_serializing_if = "is_default")]
        pub halt: bool = Kind::Switch,
        /// The hits that it takes, and saves as it would against musketry.
        #[says("they take {} hits")]
        pub hits: Option<Amount> = AMOUNT,
        /// The casualties that it takes, with no save, or is rid of if this is negative.
        #[says("they take {} casualties")]
        pub casualties: Option<Amount> = AMOUNT,
        /// Its morale goes one rung up or down, or to a rung.
        #[says("their morale goes {}")]
        pub morale: Option<Mood> = Kind::Word("change of morale", spellings::<Mood>),
        /// It takes this test or rolls on this table, with the usual results.
        #[says("they take a {}")]
        pub take: Option<Ordeal> = Kind::Word("test", spellings::<Ordeal>),
        /// It changes to this formation, if it can.
        #[says("they form {}")]
        pub form: Option<Formation> = FORMATION,
        /// It turns on the spot, if it has room.
        #[says("they turn {}")]
        pub turn: Option<Pivot> = Kind::Word("turn", spellings::<Pivot>),
        /// It falls back so many moves, or a length in quotes.
        #[says("they fall back {} move(s)")]
        #[example("1")]
        pub fall_back: Option<Distance> = DISTANCE,
        /// It goes straight ahead so many moves, or a length in quotes.
        #[says("they advance {} move(s)")]
        #[example("1")]
        pub advance: Option<Distance> = DISTANCE,
        /// It goes after its enemy for up to so many moves, and charges if it can.
        #[says("they pursue for {} move(s)")]
        pub pursue: Option<Amount> = AMOUNT,
        /// It fires at its enemy, or else at the nearest.
        #[says("they fire")]
        #[serde(skip_serializing_if = "is_default")]
        pub fire: bool = Kind::Switch,
        /// It charges its enemy, or else the nearest that it can.
        #[says("they charge")]
        #[serde(skip_serializing_if = "is_default")]
        pub charge: bool = Kind::Switch,
    }
}

words! {
    /// Whom an effect is done to.
    #[derive(Default)]
    pub enum Recipient {
        #[default]
        Unit,
        Enemy,
        Friend,
        /// Each standing unit of its brigade.
        Brigade,
        Army,
        /// The one whom the rule names or who gives the order, or else the brigadier.
        Commander,
        Brigadier,
    }
}

words! {
    /// When a marker is taken away. The next turn is that of its holder's side.
    pub enum Until {
        PhaseEnd,
        TurnEnd,
        NextTurnStart,
        NextTurnEnd,
    }
}

words! {
    /// A change of morale.
    pub enum Mood {
        Up,
        Down,
        Steady,
        Shaken,
        Retreating,
        Routed,
        Eliminated,
    }
}

words! {
    /// A roll of the game that has results of its own.
    pub enum Ordeal {
        BreakTest,
        /// A failure is one rung down.
        ReactivityTest,
        Blunder,
    }
}

words! {
    pub enum Pivot {
        About,
        ToEnemy,
    }
}

words! {
    pub enum Force {
        Brigade,
        Army,
    }
}

/// How far a unit is moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distance {
    Moves(f64),
    Length(Cm),
}

impl Effect {
    /// Whether it may move or break a unit, and so cannot be done in the middle of something else.
    pub fn is_upheaval(&self) -> bool {
        self.hits.is_some()
            || self.casualties.is_some()
            || self.morale.is_some()
            || self.take.is_some()
            || self.form.is_some()
            || self.turn.is_some()
            || self.fall_back.is_some()
            || self.advance.is_some()
            || self.pursue.is_some()
            || self.fire
            || self.charge
    }

    pub fn amounts(&self) -> impl Iterator<Item = &Amount> {
        [&self.result, &self.cohesion, &self.hits, &self.casualties, &self.pursue]
            .into_iter()
            .flatten()
    }
}

impl Recipient {
    pub fn is_commander(self) -> bool {
        matches!(self, Self::Commander | Self::Brigadier)
    }
}

impl Distance {
    /// Its length for a unit that goes `one_move` in a move.
    pub fn length(self, one_move: Cm) -> Cm {
        match self {
            Self::Moves(moves) => moves * one_move,
            Self::Length(length) => length,
        }
    }
}

/// A length is text with its unit, so it means the same in a file of either measure.
impl Serialize for Distance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Moves(moves) => serializer.serialize_f64(moves),
            Self::Length(length) => serializer.collect_str(&format_args!("{length} cm")),
        }
    }
}

impl<'de> Deserialize<'de> for Distance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let distance = match Value::deserialize(deserializer)? {
            Value::String(text) => Ruler::default().parse(&text).map(Self::Length),
            number => number.as_f64().map(Self::Moves),
        };
        distance.ok_or_else(|| de::Error::custom("it is neither moves nor a length"))
    }
}

fn read_distance(entry: Entry<'_>) -> Option<Value> {
    match entry.as_text() {
        Some(_) => Some(json!(Distance::Length(MOVE.read_as(entry)?))),
        None => MOVES.read(entry),
    }
}
