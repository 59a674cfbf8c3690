//! What the start page offers.

use serde::Serialize;

use crate::app::{App, Opening};
use crate::club::RuleSet;
use crate::failure::Result;
use crate::offer::OWN;
use crate::report::map::Ink;
use crate::store::Listing;
use engine::input::{BuiltIn, counted};
use engine::record::Glance;
use engine::scenario::{BUILT_IN_SCENARIOS, PerSide, Scenario};
use lab::generals::General;

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Home {
    scenarios: Vec<ScenarioCard>,
    /// The most recently played first.
    games: Vec<SavedGame>,
    rule_sets: Vec<RuleSet>,
    /// The last is the usual opponent.
    generals: Vec<String>,
    opening: Option<OpeningId>,
    /// Whether other devices can join a game.
    shared: bool,
}

/// What the command line named.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
enum OpeningId {
    Scenario(&'static str),
    Game(String),
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct ScenarioCard {
    id: &'static str,
    name: String,
    briefing: String,
    sides: PerSide<String>,
    inks: PerSide<Ink>,
    units: usize,
    turns: u16,
    /// The file that the command line named.
    file: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct SavedGame {
    id: String,
    name: String,
    sides: PerSide<String>,
    #[serde(flatten)]
    seating: Seating,
    turn: u16,
    turns: u16,
    result: Option<String>,
    /// When it was last played, in seconds since 1970.
    saved: u64,
}

/// Who plays the game in a record and how, and whether there is any more of it to play.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Seating {
    players: PerSide<String>,
    typed_dice: bool,
    umpire: bool,
    over: bool,
}

pub(crate) fn home(app: &App) -> Result<Home> {
    let layers = app.rules.layers(&[])?;
    // One that the club's rules do not fit is listed too, and says why when it is chosen.
    let built_in = |it: &BuiltIn| {
        let scenario = Scenario::load(&it.source(), &layers).map(|it| it.value);
        Ok((it.name, scenario.or_else(|_| Scenario::builtin(it.name))?))
    };
    let built_ins = BUILT_IN_SCENARIOS.iter().map(built_in).collect::<Result<Vec<_>>>()?;
    let mut scenarios: Vec<_> = built_ins.iter().map(|(id, it)| ScenarioCard::of(id, it)).collect();
    let opening = app.opening.as_ref().map(|opening| match opening {
        Opening::Game { id, .. } => OpeningId::Game(id.clone()),
        Opening::Scenario(offer) => {
            let same = built_ins.iter().find(|(_, it)| *it == offer.scenario).map(|it| it.0);
            if same.is_none() {
                let file = offer.name.file_name().map(|it| it.to_string_lossy().into());
                scenarios
                    .insert(0, ScenarioCard { file, ..ScenarioCard::of(OWN, &offer.scenario) });
            }
            OpeningId::Scenario(same.unwrap_or(OWN))
        }
    });
    Ok(Home {
        scenarios,
        games: app.store.list().into_iter().map(SavedGame::of).collect(),
        rule_sets: app.rules.sets(),
        generals: General::ALL.iter().map(General::to_string).collect(),
        opening,
        shared: app.network.is_some(),
    })
}

impl ScenarioCard {
    fn of(id: &'static str, scenario: &Scenario) -> Self {
        Self {
            id,
            name: scenario.name.clone(),
            briefing: scenario.briefing.clone(),
            sides: PerSide::from_fn(|side| scenario.side_name(side).into()),
            inks: Ink::both(scenario.colours()),
            units: scenario.units.len(),
            turns: scenario.turns,
            file: None,
        }
    }
}

impl SavedGame {
    fn of(Listing { id, glance, saved }: Listing) -> Self {
        let seating = Seating::of(&glance);
        let Glance { name, sides, turns, turn, outcome, .. } = glance;
        let result = outcome.map(|outcome| {
            let turns = counted(outcome.turns, "turn");
            match outcome.winner {
                Some(side) => format!("{} won after {turns}.", sides[side]),
                None => format!("A draw after {turns}."),
            }
        });
        Self { id, name, sides, seating, turn, turns, result, saved }
    }
}

impl Seating {
    pub fn of(Glance { provenance, outcome, .. }: &Glance) -> Self {
        Self {
            players: provenance.generals.clone(),
            typed_dice: provenance.seed.is_none(),
            umpire: provenance.umpire,
            over: outcome.is_some(),
        }
    }
}
