//! The parts of a scenario file, and the keys of each.

use serde_json::{Value, json};

use super::{Colour, Edge, Scenario, Stance};
use crate::input::{Entry, Header, Key, Kind, Part, closest, keys, shape, spellings};
use crate::rules::kinds::{COHESION, FORMATION, MODIFIER, MORALE, TERRAIN, TRAIT};
use crate::rules::{MAX_MEN, MAX_TABLE, MAX_TRENCH_LEVEL, Profile, Rules, Size, Victory};

pub const SCENARIO: Part = part("scenario", "a scenario", ScenarioKeys::KEYS);
pub(super) const PIECE: Part = part("terrain", "a piece of terrain", TerrainKeys::KEYS);
pub(super) const OBJECTIVE: Part = part("objective", "an objective", ObjectiveKeys::KEYS);
pub(super) const SIDE: Part = part("side", "a side", SideKeys::KEYS);
pub(super) const BRIGADE: Part = part("brigade", "a brigade", BrigadeKeys::KEYS);
pub(super) const COMMANDER: Part = part("commander", "a commander", CommanderKeys::KEYS);
pub(super) const UNIT: Part = part("unit", "a unit", UnitKeys::KEYS);

/// A point on the table or off it.
pub(super) const POINT: Kind =
    Kind::Pair("a point, east and then north", "[60, 30]", -MAX_TABLE, 2.0 * MAX_TABLE);
const TURN: Kind = Kind::Whole(1, 200);
const STANCE: Kind = Kind::Word("stance", spellings::<Stance>);
const TAGS: Kind = Kind::List(&Kind::Name);
const DEGREES: Kind = Kind::Number(-360.0, 720.0);
const COMPASS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

keys! {
    pub enum ScenarioKeys {
        /// How to read the file.
        header = Kind::Flatten(Header::KEYS),
        /// What maps and reports call it.
        #[required("\"A flank in the air\"")]
        name = Kind::Name,
        /// A few lines that set the scene.
        briefing = Kind::Prose,
        /// The table's width and depth.
        #[required("[180, 120]")]
        table = Kind::Pair("a width and a depth", "[180, 120]", 1.0, MAX_TABLE),
        /// The number of game turns.
        #[required("8")]
        turns = TURN,
        /// Words of your own, for house rules to test.
        tags = TAGS,
        /// The side that moves first. Left out, a die decides.
        first = Kind::Name,
        /// The side that wins if the objectives are level.
        holder = Kind::Name,
        /// The scenario's own rules: any key of a rules file.
        rules = Kind::Other(Rules::shape),
        /// The pieces of terrain.
        terrain = Kind::Tables(|| PIECE),
        /// The places worth holding.
        objective = Kind::Tables(|| OBJECTIVE),
        /// The two armies.
        #[required("[[side]]")]
        side = Kind::Tables(|| SIDE),
    }
}

keys! {
    pub enum TerrainKeys {
        /// What maps and reports call it.
        name = Kind::Name,
        /// The kind of terrain.
        #[required("\"woods\"")]
        kind = TERRAIN,
        /// The level of a trench.
        level = Kind::Whole(1, MAX_TRENCH_LEVEL),
        /// Its corners, in order.
        #[required("[[10, 10], [30, 10], [20, 25]]")]
        outline = Kind::Other(|| json!({ "type": "array", "items": POINT.shape(), "minItems": 3 })),
    }
}

keys! {
    pub enum ObjectiveKeys {
        /// What maps and reports call it.
        #[required("\"The bridge\"")]
        name = Kind::Name,
        /// Its centre, east and north of the table's south-west corner.
        #[required("[90, 60]")]
        at = POINT,
        /// What it counts for at nightfall. Left out, it is 1.
        worth = Kind::Whole(1, 1000),
    }
}

keys! {
    pub enum SideKeys {
        /// What maps and reports call it.
        #[required("\"French\"")]
        name = Kind::Name,
        /// The edge of the table that it flees to.
        #[required("\"south\"")]
        edge = Kind::Word("edge", spellings::<Edge>),
        /// What it is drawn in. Left out, the first side is blue and the second red.
        colour = Kind::Word("colour", spellings::<Colour>),
        /// A few lines for its own player alone.
        briefing = Kind::Prose,
        /// It breaks when this percentage of its units is lost, in place of `victory.army_percent`.
        break_point = Victory::army_percent.kind,
        /// A commander who may order any of its units.
        general = Kind::Table(|| COMMANDER),
        /// Words of your own, for house rules to test.
        tags = TAGS,
        /// Its brigades.
        #[required("[[side.brigade]]")]
        brigade = Kind::Tables(|| BRIGADE),
    }
}

keys! {
    pub enum BrigadeKeys {
        /// What maps and reports call it.
        #[required("\"1st Brigade\"")]
        name = Kind::Name,
        /// The commander of its units.
        commander = Kind::Table(|| COMMANDER),
        /// How a computer general uses it.
        stance = STANCE,
        /// The stance that it takes from a later turn on.
        later = Kind::Table(|| Part::new("later", "a change of stance", NewStance::KEYS)),
        /// The turn on which it appears, or first rolls to.
        arrives = TURN,
        /// What a d6 must show to bring it on. A list gives each turn's, and its last then holds.
        arrival_roll = Kind::List(&Kind::Whole(1, 6)),
        /// Words of your own, for house rules to test.
        tags = TAGS,
        /// Its units.
        #[required("[[side.brigade.unit]]")]
        unit = Kind::Tables(|| UNIT),
    }
}

keys! {
    /// A change in a brigade's standing orders.
    pub struct NewStance {
        /// The turn from which it holds.
        #[required("4")]
        pub turn: u16 = TURN,
        /// How a computer general uses the brigade from then on.
        #[required("\"attack\"")]
        pub stance: Stance = STANCE,
    }
}

keys! {
    pub enum CommanderKeys {
        /// What maps and reports call it.
        name = Kind::Name,
        /// The base of his command checks.
        staff = Kind::Whole(0, 12),
        /// Added to his units' shock tests.
        offence = MODIFIER,
        /// Words of your own, for house rules to test.
        tags = TAGS,
        /// Its centre, east and north of the table's south-west corner.
        at = POINT,
    }
}

keys! {
    pub enum UnitKeys {
        /// A name that no other unit has.
        #[required("\"1st Foot\"")]
        name = Kind::Name,
        /// Its troop type.
        #[required("\"line-infantry\"")]
        r#type = Kind::TypeName,
        /// Its centre, east and north of the table's south-west corner.
        #[required("[60, 30]")]
        at = POINT,
        /// Degrees clockwise from north.
        facing = Kind::Custom(read_bearing, || {
            json!({ "anyOf": [shape::one_of(&COMPASS), DEGREES.shape()] })
        }),
        /// How it is drawn up.
        formation = FORMATION,
        /// How wide it is for its kind.
        size = Kind::Word("size", spellings::<Size>),
        /// Its strength, for reports only.
        men = Kind::Whole(1, MAX_MEN),
        /// Words of your own, for house rules to test.
        tags = TAGS,
        /// Traits taken from its type's.
        without = Kind::List(&TRAIT),
        /// The figures of its type that it may override.
        figures = Kind::Flatten(Profile::FIGURES),
        /// Traits added to its type's.
        traits = Kind::List(&TRAIT),
        /// Its morale at the start.
        morale = MORALE,
        /// Its casualties at the start.
        casualties = COHESION,
        /// Whether it starts in disorder.
        disordered = Kind::Switch,
        /// The cohesion that it has already lost.
        cohesion_lost = COHESION,
    }
}

impl Scenario {
    /// What an editor needs to complete and check a scenario.
    pub fn json_schema() -> Value {
        let mut root = SCENARIO.shape();
        let mut sides = shape::pair(shape::defined(SIDE.name));
        sides["description"] = ScenarioKeys::side.doc.into();
        root["properties"][ScenarioKeys::side.name] = sides;
        root["properties"][Header::measure.name] = Rules::measure_shape();
        Rules::schema_of("A sabretache scenario", root, &SCENARIO.with_inner()[1..])
    }
}

const fn part(name: &'static str, noun: &'static str, declared: &'static [Key]) -> Part {
    Part { name, noun, declared, advice }
}

/// What to do about a `key` that `part` does not have. Often that is only under the wrong heading.
fn advice(part: Part, key: &str) -> String {
    match key {
        "type" if part.name == PIECE.name => "did you mean `kind`?".to_owned(),
        "turn" => "did you mean `turns`? The order of the phases goes under `[rules.turn]`".into(),
        "unit" => "a unit belongs to a brigade, under `[[side.brigade.unit]]`".to_owned(),
        "brigade" => "a brigade belongs to a side, under `[[side.brigade]]`".to_owned(),
        "terrain" | "objective" | "side" => format!("begin each with the heading `[[{key}]]`"),
        "name" | "tags" | "at" | "briefing" => part.suggest(key),
        _ if SCENARIO.has(key) => "move it to the top, above the first `[heading]`".into(),
        _ if part.name == SCENARIO.name && Rules::has_top_key(key) => {
            format!("in a scenario, rules go under `[rules]`, so this is `rules.{key}`")
        }
        _ if closest(key, &part.names()).is_some() => part.suggest(key),
        _ if COMMANDER.has(key) => {
            format!("it is a commander's: `commander = {{ name = \"Ney\", {key} = … }}`")
        }
        _ if SIDE.has(key) => "put it just below a `[[side]]`".to_owned(),
        _ if BRIGADE.has(key) => "put it just below a `[[side.brigade]]`".to_owned(),
        _ => part.suggest(key),
    }
}

/// Degrees clockwise from north, or a point of the compass.
fn read_bearing(entry: Entry<'_>) -> Option<Value> {
    match entry.as_text() {
        Some(text) if text.starts_with(char::is_alphabetic) => {
            entry.one_of("point of the compass", &COMPASS).map(|point| json!(45 * point))
        }
        _ => DEGREES.read(entry),
    }
}
