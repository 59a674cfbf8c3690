//! `fight`, `replay` and `map`.

use std::path::Path;

use serde_json::Value;

use super::{Result, Setup, Warned, parse};
use crate::cli::odds::names;
use crate::cli::{args, fight, map, replay};
use crate::{Answer, Game, Record, UnitId, View, api, disk};
use app::report::map::Position;
use app::report::narrative::Narrative;
use engine::input::{Problem, Problems};
use engine::scenario::PerSide;
use lab::generals::General;

/// The battle that `fight` would fight with these `options`, before its first question.
///
/// Its record names the generals of the options, but for each side that is one of `programs`.
pub fn begin(setup: &Setup, options: &[String], programs: [bool; 2]) -> Result<Game> {
    let fight::Plan { battle, generals, seed } = parse(options)?;
    let generals = commanding(generals.generals, programs);
    Ok(Game::begin(&setup.scenario, generals, seed.choose_quietly(), battle))
}

pub(super) fn commanding(named: PerSide<General>, programs: [bool; 2]) -> PerSide<General> {
    PerSide::from_fn(|side| if PerSide(programs)[side] { General::Program } else { named[side] })
}

/// What the `general` of this name answers.
pub fn answer(general: &str, view: &View<'_>) -> Result<Answer> {
    let general = args::general(general).map_err(|it| Problems::from(Problem::error(it)))?;
    Ok(api::general::answer(general, view))
}

/// The unit of this `name`, in any case.
pub fn find_unit(view: &View<'_>, name: &str) -> Result<UnitId> {
    Ok(UnitId(names::unit(view.game.battle().scenario(), name)?))
}

/// The table as it stands, as SVG.
pub fn draw(view: &View<'_>) -> String {
    let battle = view.game.battle();
    map::draw(battle.scenario(), &Position::in_play(battle))
}

/// The table after a game `turn`, or else where `record` stops, as SVG.
pub fn draw_record(record: &Record, turn: Option<u16>) -> Result<String> {
    Ok(map::recorded(&record.0, turn)?)
}

/// Reads a record's file.
pub fn open_record(name: &Path) -> Result<Warned<Record>> {
    let loaded = disk::load_record(name)?;
    Ok(Warned::new(Record(loaded.value), [&loaded.warnings]))
}

/// What `replay` prints, with or without `dice`.
pub fn tell(record: &Record, dice: bool) -> String {
    Narrative { record: &record.0, dice }.to_string()
}

/// What `replay --json` prints.
pub fn describe(record: &Record) -> Value {
    replay::describe(&record.0)
}
