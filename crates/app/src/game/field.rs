//! What never changes in a game, as the page is given it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Departures;
use super::frame::Xy;
use super::guide::{Paragraph, guide};
use crate::report::map::{Ink, SYMBOLS};
use engine::geometry::Cm;
use engine::input::{Measure, is_same_word};
use engine::record::Phase;
use engine::rules::house::Action;
use engine::rules::{Arm, Formation, TerrainKind, Trait};
use engine::scenario::{BrigadeId, CommanderId, PerSide, Scenario, Unit};

/// The table, the armies and the rules. Lists run in step with the scenario's.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct Field {
    name: String,
    briefing: String,
    /// Its width and depth.
    table: Xy,
    turns: u16,
    /// Whether a coach is to teach it.
    lesson: bool,
    /// What the players measure in.
    measure: MeasureSize,
    /// Those of each side's turn, in order.
    phases: Vec<Phase>,
    /// There is none when that rule is off.
    breaking_radius: Option<Cm>,
    /// The rules in short, with this game's figures.
    guide: Vec<Paragraph>,
    departures: Departures,
    /// What a map looks like.
    symbols: &'static str,
    inks: PerSide<Ink>,
    terrain: Vec<FieldTerrain>,
    objectives: Vec<FieldObjective>,
    sides: PerSide<String>,
    brigades: Vec<FieldBrigade>,
    commanders: Vec<FieldCommander>,
    units: Vec<FieldUnit>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct MeasureSize {
    name: Measure,
    cm: Cm,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct FieldTerrain {
    kind: TerrainKind,
    name: Option<String>,
    level: u8,
    outline: Vec<Xy>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct FieldObjective {
    name: String,
    at: Xy,
    /// There is none if each is worth 1.
    worth: Option<u16>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct FieldBrigade {
    name: String,
    side: u8,
    commander: CommanderId,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct FieldCommander {
    name: String,
    side: u8,
    brigade: Option<BrigadeId>,
    staff: i32,
    tags: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct FieldUnit {
    name: String,
    side: u8,
    brigade: BrigadeId,
    r#type: String,
    arm: Arm,
    men: u32,
    melee: i32,
    fire: Option<String>,
    range: Cm,
    save: i32,
    stamina: i32,
    reactivity: i32,
    discipline: i32,
    /// When fresh.
    cohesion: i32,
    traits: Vec<Trait>,
    /// What house rules know it by, with its brigade's and its side's.
    tags: BTreeSet<String>,
    /// Those that it can take.
    formations: Vec<Formation>,
}

impl From<Measure> for MeasureSize {
    fn from(name: Measure) -> Self {
        Self { name, cm: name.centimetres() }
    }
}

impl Field {
    pub fn of(scenario: &Scenario) -> Self {
        let (measure, panic) = (scenario.rules.display_measure, &scenario.rules.breaking_point);
        let terrain = scenario.terrain.iter().map(|it| FieldTerrain {
            kind: it.kind,
            name: it.name.clone(),
            level: it.level,
            outline: it.outline.points().iter().map(|&point| point.into()).collect(),
        });
        let is_weighted = scenario.has_weighted_objectives();
        let objectives = scenario.objectives.iter().map(|it| FieldObjective {
            name: it.name.clone(),
            at: it.at.into(),
            worth: is_weighted.then_some(it.worth),
        });
        let brigades = scenario.brigades.iter().map(|it| FieldBrigade {
            name: it.name.clone(),
            side: it.side as u8,
            commander: it.commander,
        });
        let commanders = scenario.commanders.iter().map(|it| FieldCommander {
            name: it.name.clone(),
            side: it.side as u8,
            brigade: it.brigade,
            staff: it.staff,
            tags: it.tags.clone(),
        });
        Self {
            name: scenario.name.clone(),
            briefing: scenario.briefing.clone(),
            table: scenario.table.into(),
            turns: scenario.turns,
            lesson: scenario.tags.iter().any(|it| is_same_word(it, crate::lesson::TAG)),
            measure: measure.into(),
            phases: scenario.rules.turn.phases.iter().map(|&it| it.into()).collect(),
            breaking_radius: panic.enabled.then_some(panic.radius),
            guide: guide(scenario),
            departures: Departures::of(&scenario.rules),
            symbols: SYMBOLS,
            inks: Ink::both(scenario.colours()),
            terrain: terrain.collect(),
            objectives: objectives.collect(),
            sides: PerSide::from_fn(|side| scenario.sides[side].name.clone()),
            brigades: brigades.collect(),
            commanders: commanders.collect(),
            units: scenario.units.iter().map(|it| FieldUnit::of(scenario, it)).collect(),
        }
    }
}

impl FieldUnit {
    fn of(scenario: &Scenario, unit: &Unit) -> Self {
        let profile = &unit.profile;
        let tags = [&unit.tags, &scenario[unit.brigade].tags, &scenario.sides[unit.side].tags];
        // A house rule may let it skirmish, though it lacks the trait.
        let may_skirmish = scenario.rule_index().hooks.actions.meets(Action::FormSkirmish);
        let formations = profile.arm.formations().iter().copied();
        Self {
            name: unit.name.clone(),
            side: unit.side as u8,
            brigade: unit.brigade,
            r#type: unit.troop_type.clone(),
            arm: profile.arm,
            men: unit.men,
            melee: profile.melee,
            fire: profile.fire_in_print(),
            range: profile.range,
            save: profile.save,
            stamina: profile.stamina,
            reactivity: profile.reactivity,
            discipline: profile.discipline,
            cohesion: profile.cohesion,
            traits: profile.traits.iter().collect(),
            tags: tags.into_iter().flatten().cloned().collect(),
            formations: formations.filter(|&it| may_skirmish || profile.can_form(it)).collect(),
        }
    }
}
