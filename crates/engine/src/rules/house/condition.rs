//! What a house rule may ask: of the moment, of a unit, and of a commander.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value, json};
use strum::{Display, EnumString, VariantArray};

use super::amount::FIXED;
use super::bounds::{COUNT, LENGTH, NUMBER};
use super::permission::ACTIONS;
use super::read::advice;
use super::{Actions, Amount, Bounds, Figure, Word};
use crate::geometry::Cm;
use crate::input::{Key, Kind, Part, fold, keys, spellings, typed};
use crate::rules::kinds::{ARM, DISTANCE, FORMATION, MORALE, PHASE, TERRAIN, TRAIT};
use crate::rules::{Arm, Formation, Morale, Phase, Rules, Size, Trait, words};

/// Conditions, all of which must hold. In a file they are the keys of one table.
#[derive(Clone, Debug, PartialEq)]
pub struct AllOf<C>(pub Vec<C>);

impl<C> Default for AllOf<C> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// Those of a whole rule.
pub type Conditions = AllOf<Circumstance>;

/// Those on one unit.
pub type Filter = AllOf<Condition>;

pub type CommanderFilter = AllOf<Distinction>;

/// One key of such a table, with its value.
pub trait Clause: Sized {
    /// The condition that the key called `name` sets, unless that is no key of this kind.
    fn new(name: &str, value: Value) -> Option<Self>;

    fn key(&self) -> Key;

    fn value(&self) -> Value;
}

/// Declares a kind of condition: each as `key = Kind, Variant(Type)`, and then the [`Figure`]s
/// that are keys too. Its reader, its writer and its schema follow.
macro_rules! conditions {
    ($(#[$meta:meta])* pub enum $name:ident {
        $(
            #[doc = $doc:literal]
            $(#[says($says:literal)])?
            $(#[example($example:literal)])?
            $key:ident = $kind:expr, $variant:ident($type:ty),
        )*
    } figures {
        $(#[doc = $figure_doc:literal] $(#[says($figure_says:literal)])? $figure:ident,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $(#[doc = $doc] $variant($type),)*
            Figure(Figure, Box<Bounds<Amount>>),
        }

        keys! {
            impl $name {
                $(#[doc = $doc] $(#[says($says)])? $(#[example($example)])? $key = $kind,)*
                $(#[doc = $figure_doc] $(#[says($figure_says)])? $figure = NUMBER,)*
            }
        }

        impl Clause for $name {
            fn new(name: &str, value: Value) -> Option<Self> {
                $(if name == Self::$key.name {
                    return Some(Self::$variant(typed(value)));
                })*
                [$(Self::$figure.name),*].contains(&name).then_some(())?;
                Some(Self::Figure(fold(name).parse().ok()?, typed(value)))
            }

            fn key(&self) -> Key {
                match self {
                    $(Self::$variant(_) => Self::$key,)*
                    Self::Figure(figure, _) => {
                        let is_it = |key: &Key| fold(key.name) == figure.to_string();
                        [$(Self::$figure),*].into_iter().find(is_it).expect("it was read from its key")
                    }
                }
            }

            fn value(&self) -> Value {
                match self {
                    $(Self::$variant(value) => json!(value),)*
                    Self::Figure(_, bounds) => json!(bounds),
                }
            }
        }
    };
}

const NAMES: Kind = Kind::AnyOf(&Kind::Name);
const GROUNDS: Kind = Kind::AnyOf(&TERRAIN);

conditions! {
    /// One condition of a rule. A list is met by any of its items, unless it says otherwise.
    pub enum Circumstance {
        /// What must hold of the unit that the rule is about.
        #[says("for troops {}")]
        unit = FILTER, Unit(Filter),
        /// What must hold of its enemy.
        #[says("against enemies {}")]
        enemy = FILTER, Enemy(Filter),
        /// What must hold of the friend that it passes through.
        #[says("with friends {}")]
        friend = FILTER, Friend(Filter),
        /// What must hold of the commander who gives the order, or else of its brigadier or its general.
        #[says("under a commander {}")]
        commander = COMMANDER, Commander(CommanderFilter),
        /// It is one of these phases.
        #[says("in the {} phase")]
        phase = Kind::AnyOf(&PHASE), Phase(Vec<Phase>),
        /// The unit is doing one of these things.
        #[says("while they {}")]
        doing = ACTIONS, Doing(Actions),
        /// One of these things brought it about.
        #[says("if it comes of {}")]
        cause = Kind::AnyOf(&Kind::Word("cause", spellings::<Reason>)), Cause(Vec<Reason>),
        /// The terrain that it is entering is of one of these kinds.
        #[says("going into {}")]
        into = GROUNDS, Into(Vec<Word>),
        /// How far the other party is from the unit.
        #[says("if the other party is {} away")]
        distance = LENGTH, Distance(Bounds<Cm>),
        /// The enemy is in one of these bands of the unit's range.
        #[says("at {} range")]
        range = Kind::AnyOf(&Kind::Word("band of range", spellings::<Range>)), Range(Vec<Range>),
        /// Other units that must be near. Each entry must be met.
        #[says("if there are units nearby: {}")]
        #[example("{ who = \"friend\", within = 9 }")]
        near = Kind::List(&NEAR), Near(Vec<Near>),
        /// The scenario has one of these tags.
        #[says("in a scenario tagged {}")]
        scenario = NAMES, Scenario(Vec<Word>),
        /// One of these switches of the rules is on.
        #[says("if {} is on")]
        switch = Kind::AnyOf(&Kind::Word("switch", Rules::switches)), Switch(Vec<String>),
        /// Conditions under which the rule does not apply, or a list of such sets.
        #[says("but not {}")]
        unless = Kind::List(&CONDITIONS), Unless(Vec<Conditions>),
    } figures {
        /// The game turn, from 1.
        #[says("if the game turn is {}")]
        turn,
        /// The round of the unit's melee, from 1.
        #[says("if the round of melee is {}")]
        round,
        /// By how much the round was won or lost, or the dice were over or under what they needed.
        #[says("by a margin of {}")]
        margin,
        /// The steps earned, the face of the blunder, the hits or the casualties.
        #[says("if the result is {}")]
        result,
        /// How many of the dice showed 1.
        #[says("if the dice that show 1 are {}")]
        ones,
        /// How many of the dice showed 6.
        #[says("if the dice that show 6 are {}")]
        sixes,
        /// What the dice of a test added up to, before any modifier.
        #[says("if the dice add up to {}")]
        total,
    }
}

conditions! {
    /// One condition on a unit. A list is met by any of its items, unless it says otherwise.
    pub enum Condition {
        /// Its side has one of these names.
        #[says("of the side {}")]
        side = NAMES, Side(Vec<Word>),
        /// Its brigade has one of these names.
        #[says("of the brigade {}")]
        brigade = NAMES, Brigade(Vec<Word>),
        /// It has one of these names.
        #[says("called {}")]
        name = NAMES, Name(Vec<Word>),
        /// It is of one of these types.
        #[says("of the type {}")]
        r#type = Kind::AnyOf(&Kind::TypeName), Type(Vec<Word>),
        /// It is of one of these arms.
        #[says("that are {}")]
        arm = Kind::AnyOf(&ARM), Arm(Vec<Arm>),
        /// It is of one of these sizes.
        #[says("of {} size")]
        size = Kind::AnyOf(&Kind::Word("size", spellings::<Size>)), Size(Vec<Size>),
        /// It is in one of these formations.
        #[says("in {} formation")]
        formation = Kind::AnyOf(&FORMATION), Formation(Vec<Formation>),
        /// Its morale is one of these.
        #[says("whose morale is {}")]
        morale = Kind::AnyOf(&MORALE), Morale(Vec<Morale>),
        /// It has one of these traits.
        #[says("with the trait {}")]
        r#trait = Kind::AnyOf(&TRAIT), Trait(Vec<Trait>),
        /// It, its brigade or its side has one of these tags.
        #[says("tagged {}")]
        tag = NAMES, Tag(Vec<Word>),
        /// It has one of these markers.
        #[says("marked {}")]
        marker = NAMES, Marker(Vec<Word>),
        /// It is in one of these kinds of terrain.
        #[says("standing in {}")]
        terrain = GROUNDS, Terrain(Vec<Word>),
        /// It is in or near some terrain.
        #[says("near terrain such as {}")]
        near_terrain = NEAR_TERRAIN, NearTerrain(NearTerrain),
        /// Whether it counts as charging, as it does in the first round of its melee.
        #[says("that {are|are not} charging")]
        charging = Kind::Switch, Charging(bool),
        /// Whether it is disordered.
        #[says("that {are|are not} disordered")]
        disordered = Kind::Switch, Disordered(bool),
        /// Whether it is in melee.
        #[says("that {are|are not} in melee")]
        engaged = Kind::Switch, Engaged(bool),
        /// Whether it is engaged in flank or rear.
        #[says("that {are|are not} engaged in flank or rear")]
        flanked = Kind::Switch, Flanked(bool),
        /// Whether it carries no casualties.
        #[says("with {no|some} casualties")]
        unhurt = Kind::Switch, Unhurt(bool),
        /// Whether its brigade is broken.
        #[says("whose brigade {is|is not} broken")]
        broken_brigade = Kind::Switch, BrokenBrigade(bool),
        /// Whether it is its own side's turn.
        #[says("in {their own|the enemy's} turn")]
        own_turn = Kind::Switch, OwnTurn(bool),
        /// It has done one of these things in this turn.
        #[says("that did {} in this turn")]
        did = ACTIONS, Did(Actions),
        /// It did one of these things in the last turn of either side.
        #[says("that did {} in the last turn")]
        did_last_turn = ACTIONS, DidLastTurn(Actions),
        /// It has moved in one of these kinds of terrain in this turn.
        #[says("that have moved in {}")]
        crossed = GROUNDS, Crossed(Vec<Word>),
        /// How far its steps and charges have taken it in this turn.
        #[says("that have moved {}")]
        moved = LENGTH, Moved(Bounds<Cm>),
        /// It is on one of these faces of the other party.
        #[says("on the other party's {}")]
        face = Kind::AnyOf(&Kind::Word("face", spellings::<Face>)), Face(Vec<Face>),
        /// It is at one of these places on the line through the rule's unit and its enemy.
        #[says("{} on the line of fire")]
        line_of_fire = Kind::AnyOf(&Kind::Word("place", spellings::<InLine>)), LineOfFire(Vec<InLine>),
        /// Whether it was to the other party's front as the turn began.
        #[says("that {began|did not begin} the turn to the other party's front")]
        began_ahead = Kind::Switch, BeganAhead(bool),
        /// Whether the other party can see it.
        #[says("that the other party {can|cannot} see")]
        in_sight = Kind::Switch, InSight(bool),
        /// How far it fires.
        #[says("whose range is {}")]
        range = LENGTH, Range(Bounds<Cm>),
        /// How many it has of each of these markers.
        #[says("with the markers {}")]
        markers = Kind::ByName(&COUNT), Markers(Counts),
        /// Other units that must be near it. Each entry must be met.
        #[says("that have units nearby: {}")]
        #[example("{ who = \"friend\", within = 9 }")]
        near = Kind::List(&NEAR), Near(Vec<Near>),
        /// Sets of conditions, of which it must meet at least one.
        #[says("that are either {}")]
        any = Kind::AnyOf(&FILTER), Any(Vec<Filter>),
        /// Conditions that together exclude it, or a list of such sets.
        #[says("but not those {}")]
        not = Kind::List(&FILTER), Not(Vec<Filter>),
    } figures {
        /// Its dice in melee.
        #[says("whose melee value is {}")]
        melee,
        /// Its dice of fire, at close range.
        #[says("whose fire value is {}")]
        fire,
        /// The roll on which it saves.
        #[says("whose save is {}")]
        save,
        /// Its stamina.
        #[says("whose stamina is {}")]
        stamina,
        /// Its reactivity.
        #[says("whose reactivity is {}")]
        reactivity,
        /// Its discipline.
        #[says("whose discipline is {}")]
        discipline,
        /// The cohesion that it has left.
        #[says("whose cohesion is {}")]
        cohesion,
        /// The casualties that it carries.
        #[says("whose casualties are {}")]
        casualties,
        /// Its casualties above its stamina.
        #[says("whose excess casualties are {}")]
        excess,
        /// The steps that it has taken in this turn. A charge is one.
        #[says("whose steps in this turn are {}")]
        steps,
        /// The steps that it took in the last turn of either side.
        #[says("whose steps in the last turn were {}")]
        steps_last_turn,
        /// The enemies that it touches.
        #[says("whose enemies in contact are {}")]
        opponents,
        /// The level of the trench that it stands in, or 0.
        #[says("whose trench level is {}")]
        trench,
        /// Its brigadier's staff rating.
        #[says("whose brigadier's staff rating is {}")]
        staff,
        /// Its brigadier's offence.
        #[says("whose brigadier's offence is {}")]
        offence,
        /// The bands of distance from its brigadier, beyond the first.
        #[says("whose extra bands of command distance are {}")]
        bands,
        /// Its side's score in the round just fought.
        #[says("whose melee score is {}")]
        score,
    }
}

conditions! {
    /// One condition on a commander. A list is met by any of its items.
    pub enum Distinction {
        /// He has one of these names.
        #[says("called {}")]
        name = NAMES, Name(Vec<Word>),
        /// He has one of these tags.
        #[says("tagged {}")]
        tag = NAMES, Tag(Vec<Word>),
        /// He has one of these markers.
        #[says("marked {}")]
        marker = NAMES, Marker(Vec<Word>),
        /// Whether he is the side's general, and not a brigadier.
        #[says("who is {the general|a brigadier}")]
        general = Kind::Switch, General(bool),
        /// Whether he has joined the unit.
        #[says("who {has|has not} joined them")]
        joined = Kind::Switch, Joined(bool),
        /// Whether he has joined any unit.
        #[says("who is with {a|no} unit")]
        attached = Kind::Switch, Attached(bool),
        /// How far he is from the unit.
        #[says("who is {} away")]
        distance = LENGTH, Distance(Bounds<Cm>),
        /// How far he is from his side's general.
        #[says("who is {} from the general")]
        from_general = LENGTH, FromGeneral(Bounds<Cm>),
    } figures {
        /// His staff rating.
        #[says("whose staff rating is {}")]
        staff,
        /// His offence.
        #[says("whose offence is {}")]
        offence,
    }
}

pub(super) const CONDITIONS: Kind = Kind::Table(|| Part {
    name: "circumstances",
    noun: "a set of conditions",
    declared: Circumstance::KEYS,
    advice: advice::for_rule,
});

const FILTER: Kind = Kind::Table(|| Part {
    name: "conditions",
    noun: "a condition",
    declared: Condition::KEYS,
    advice: advice::for_condition,
});

const COMMANDER: Kind = Kind::Table(|| {
    Part::new("commander_conditions", "a condition on a commander", Distinction::KEYS)
});

pub(super) const NEAR: Kind = Kind::Table(|| Part {
    name: "near",
    noun: "a condition",
    declared: Near::KEYS,
    advice: advice::for_condition,
});

const NEAR_TERRAIN: Kind =
    Kind::Table(|| Part::new("near_terrain", "a condition on terrain", NearTerrain::KEYS));

pub(super) const PER: Kind = Kind::Either(&FIXED, &NEAR);

keys! {
    /// Other units, as one unit sees them.
    pub struct Near {
        /// Whose they are.
        #[required("\"friend\"")]
        #[says("{} units")]
        pub who: Who = Kind::Word("`who` called", spellings::<Who>),
        /// How near they must be. A brigade or an army needs none.
        #[says("within {}")]
        #[example("9")]
        pub within: Option<Cm> = DISTANCE,
        /// In `near`: how many there must be. Left out, it is one or more.
        #[says("numbering {}")]
        pub count: Option<Bounds<Amount>> = COUNT,
        /// In `near`: what share of all those within reach must meet the conditions.
        #[says("as a percentage of them all, {}")]
        pub percent: Option<Bounds<Amount>> = COUNT,
        /// In `each` and `per`: only so many, the nearest first.
        #[says("the nearest {} only")]
        pub nearest: Option<u16> = Kind::Whole(1, 100),
        /// What must hold of them.
        #[serde(flatten)]
        pub filter: Filter = Kind::Flatten(Condition::KEYS),
    }
}

keys! {
    /// Terrain, as a unit sees it.
    pub struct NearTerrain {
        /// It is of one of these kinds.
        #[required("\"woods\"")]
        #[says("{}")]
        pub kind: Vec<Word> = GROUNDS,
        /// How near the unit some part of it must be.
        #[required("9")]
        #[says("within {}")]
        pub within: Cm = DISTANCE,
    }
}

/// What something is counted for each of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Per {
    Unit(Box<Near>),
    Point(Amount),
}

/// Bounds on the number of each of some markers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Map<String, Value>", into = "Map<String, Value>")]
pub struct Counts(pub Vec<(Word, Bounds<Amount>)>);

words! {
    /// Some units, as another sees them.
    pub enum Who {
        /// Its standing friends.
        Friend,
        /// Its standing enemies.
        Enemy,
        /// All of its brigade, itself and the lost included.
        Brigade,
        /// Likewise all of its side.
        Army,
        /// Likewise all of the other side.
        EnemyArmy,
    }
}

words! {
    pub enum Face {
        Front,
        /// The left or the right.
        Flank,
        Left,
        Right,
        Rear,
    }
}

words! {
    /// A place on the line through a unit and its enemy.
    pub enum InLine {
        /// On the far side of the unit.
        Behind,
        Between,
        /// On the far side of the enemy.
        Beyond,
    }
}

words! {
    /// A band of a unit's range.
    pub enum Range {
        Close,
        Medium,
        Long,
    }
}

words! {
    /// What brought something about.
    pub enum Reason {
        Fire,
        Melee,
        BreakingPoint,
        /// A house rule.
        Rule,
    }
}

impl Who {
    /// Whether they are a body of troops, whose lost and absent units count too.
    pub fn is_whole(self) -> bool {
        !matches!(self, Self::Friend | Self::Enemy)
    }
}

impl Condition {
    /// Whether it is the same for a unit throughout a battle.
    pub fn is_fixed(&self) -> bool {
        match self {
            Self::Side(_)
            | Self::Brigade(_)
            | Self::Name(_)
            | Self::Type(_)
            | Self::Arm(_)
            | Self::Size(_)
            | Self::Trait(_)
            | Self::Tag(_) => true,
            Self::Any(filters) | Self::Not(filters) => {
                filters.iter().flat_map(|it| &it.0).all(Self::is_fixed)
            }
            _ => false,
        }
    }
}

impl Conditions {
    /// What must hold of the rule's own unit.
    pub fn on_unit(&self) -> &[Condition] {
        let filter = self
            .0
            .iter()
            .find_map(|it| if let Circumstance::Unit(it) = it { Some(it) } else { None });
        filter.map_or(&[], |it| &it.0)
    }

    pub fn on_commander(&self) -> Option<&CommanderFilter> {
        self.0
            .iter()
            .find_map(|it| if let Circumstance::Commander(it) = it { Some(it) } else { None })
    }

    /// The furthest that the other party may be, if that is limited.
    pub fn reach(&self) -> Option<Cm> {
        self.0.iter().find_map(|it| {
            if let Circumstance::Distance(it) = it { it.most().copied() } else { None }
        })
    }
}

impl<C: Clause> Serialize for AllOf<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|it| (it.key().name, it.value())))
    }
}

/// It passes over the other keys of a table that it shares, and any that asks for nothing.
impl<'de, C: Clause> Deserialize<'de> for AllOf<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let values = Map::deserialize(deserializer)?.into_iter();
        let given = values.filter(|(_, value)| *value != json!({}) && *value != json!([]));
        Ok(Self(given.filter_map(|(name, value)| C::new(&name, value)).collect()))
    }
}

impl From<Map<String, Value>> for Counts {
    fn from(values: Map<String, Value>) -> Self {
        Self(values.into_iter().map(|(name, bounds)| (name.into(), typed(bounds))).collect())
    }
}

impl From<Counts> for Map<String, Value> {
    fn from(Counts(counts): Counts) -> Self {
        counts.into_iter().map(|(name, bounds)| (name.into(), json!(bounds))).collect()
    }
}
