//! The JSON Schema of a scenario file, for the keys that the reader allows in each part.

use serde_json::{Value, json};

use super::armies::{OFFENCE, STAFF};
use super::parts::Part;
use super::read::MAX_TURNS;
use super::unit::{BEARINGS, COMPASS};
use super::{Edge, Scenario, Stance};
use crate::input::shape::{
    self, defined, described, each, exactly, length, name, one_of, switch, whole, word,
};
use crate::rules::{
    Formation, MAX_COHESION, MAX_MEN, MAX_TRENCH_LEVEL, Morale, Profile, Rules, Size, TerrainKind,
    Trait,
};

impl Scenario {
    /// What an editor needs to complete and check a scenario.
    pub fn json_schema() -> Value {
        let mut definitions = Rules::shape_definitions();
        definitions["terrain"] = Part::Terrain.shape(&["kind", "outline"]);
        definitions["objective"] = Part::Objective.shape(&["name", "at"]);
        definitions["side"] = Part::Side.shape(&["name", "edge", "brigade"]);
        definitions["brigade"] = Part::Brigade.shape(&["name", "unit"]);
        definitions["commander"] = Part::Commander.shape(&[]);
        definitions["unit"] = Part::Unit.shape(&["name", "type", "at"]);
        let root = Part::Scenario.shape(&["name", "table", "turns", "side"]);
        shape::file("A sabretache scenario", root, definitions)
    }
}

impl Part {
    fn shape(self, required: &[&str]) -> Value {
        let of_key = |key| shape::header(key).unwrap_or_else(|| self.shape_of(key));
        shape::table(self.keys().iter().map(|&key| (key, of_key(key))), required)
    }

    fn shape_of(self, key: &str) -> Value {
        let point = || exactly(2, length());
        let (shape, meaning) = match key {
            "name" if self == Self::Unit => (name(), "A name that no other unit has."),
            "name" => (name(), "What maps and reports call it."),
            "tags" => (each(name()), "Words of your own, for house rules to test."),
            "at" => (point(), "Its centre, east and north of the table's south-west corner."),

            "briefing" => (json!({ "type": "string" }), "A few lines that set the scene."),
            "table" => (point(), "The table's width and depth."),
            "turns" => (whole(1..=MAX_TURNS), "The number of game turns."),
            "first" => (name(), "The side that moves first. Left out, a die decides."),
            "holder" => (name(), "The side that wins if the objectives are level."),
            "rules" => (Rules::shape(), "The scenario's own rules: any key of a rules file."),
            "terrain" => (each(defined(key)), "The pieces of terrain."),
            "objective" => (each(defined(key)), "The places worth holding."),
            "side" => (exactly(2, defined(key)), "The two armies."),

            "kind" => (word::<TerrainKind>(), "The kind of terrain."),
            "level" => (whole(1..=MAX_TRENCH_LEVEL), "The level of a trench."),
            "outline" => (
                json!({ "type": "array", "items": point(), "minItems": 3 }),
                "Its corners, in order.",
            ),

            "edge" => (word::<Edge>(), "The edge of the table that it flees to."),
            "general" => (defined("commander"), "A commander who may order any of its units."),
            "brigade" => (each(defined(key)), "Its brigades."),
            "commander" => (defined(key), "The commander of its units."),
            "stance" => (word::<Stance>(), "How a computer general uses it."),
            "arrives" => (whole(1..=MAX_TURNS), "The turn on which it appears."),
            "unit" => (each(defined(key)), "Its units."),
            "staff" => (whole(STAFF), "The base of his command checks."),
            "offence" => (whole(OFFENCE), "Added to his units' shock tests."),

            "type" => (defined("type_name"), "Its troop type."),
            "facing" => {
                let degrees = json!({ "type": "number", "minimum": BEARINGS.start(), "maximum": BEARINGS.end() });
                (json!({ "anyOf": [one_of(&COMPASS), degrees] }), "Degrees clockwise from north.")
            }
            "formation" => (word::<Formation>(), "How it is drawn up."),
            "size" => (word::<Size>(), "How wide it is for its kind."),
            "men" => (whole(1..=MAX_MEN), "Its strength, for reports only."),
            "traits" => (each(word::<Trait>()), "Traits added to its type's."),
            "without" => (each(word::<Trait>()), "Traits taken from its type's."),
            "morale" => (word::<Morale>(), "Its morale at the start."),
            "casualties" => (whole(0..=MAX_COHESION), "Its casualties at the start."),
            "disordered" => (switch(), "Whether it starts in disorder."),
            "cohesion_lost" => (whole(0..=MAX_COHESION), "The cohesion that it has already lost."),
            _ => match Profile::KEYS.iter().find(|figure| figure.name == key) {
                Some(figure) => return figure.shape(),
                None => unreachable!("a scenario's `{key}` has no shape"),
            },
        };
        described(shape, meaning)
    }
}
