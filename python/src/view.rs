//! What one side sees of a game.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::actions::Menu;
use crate::convert::{raise, refuse};
use crate::game::Game;
use crate::{choices, observation};
use sabretache::cli::embed;
use sabretache::{Refusal, SideId, UnitId};

type Point = (f64, f64);

#[pyclass(frozen, module = "sabretache._native")]
pub struct View {
    pub game: Arc<sabretache::Game>,
    pub side: SideId,
}

/// The fields of Python's `Unit`.
#[derive(IntoPyObject)]
struct Unit<'a> {
    name: &'a str,
    side: &'a str,
    commander: usize,
    troop_type: &'a str,
    arm: String,
    at: Point,
    facing: Point,
    formation: String,
    morale: String,
    casualties: u32,
    stamina: u32,
    cohesion: u32,
    disordered: bool,
    in_melee: bool,
    has_acted: bool,
    standing: bool,
}

/// The fields of Python's `Odds`.
#[derive(IntoPyObject)]
struct Odds<'a> {
    win: f64,
    lose: f64,
    broken: BTreeMap<&'a str, f64>,
    error: Option<f64>,
}

impl View {
    pub fn inner(&self) -> sabretache::View<'_> {
        self.game.view(self.side)
    }

    fn unit(&self, name: &str) -> PyResult<UnitId> {
        embed::find_unit(&self.inner(), name).map_err(raise)
    }

    fn odds(
        &self,
        py: Python<'_>,
        work_out: impl FnOnce(sabretache::View<'_>) -> Result<sabretache::Odds, Refusal> + Send,
    ) -> PyResult<Odds<'_>> {
        // Rayon's shared pool would have no threads in a process that is forked from this one.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let pool = pool.map_err(|it| PyRuntimeError::new_err(it.to_string()))?;
        let odds = py.detach(|| pool.install(|| work_out(self.inner()))).map_err(refuse)?;
        let broken = self.inner().units().map(|it| (it.name(), odds.broken(it.id())));
        let broken = broken.filter(|&(_, chance)| chance > 0.0).collect();
        Ok(Odds { win: odds.win(), lose: odds.lose(), broken, error: odds.error() })
    }
}

#[pymethods]
impl View {
    #[new]
    fn of(game: &Game, side: usize) -> Self {
        game.view(side)
    }

    /// The copy is of a game with other dice, so that it gives none away.
    fn __getnewargs__(&self) -> (Game, usize) {
        (self.imagine(0), self.side())
    }

    fn sides(&self) -> (&str, &str) {
        SideId::BOTH.map(|side| self.inner().side_name(side)).into()
    }

    fn side(&self) -> usize {
        self.side as usize
    }

    fn moving(&self) -> usize {
        self.inner().moving() as usize
    }

    fn turn(&self) -> u16 {
        self.inner().turn()
    }

    fn last_turn(&self) -> u16 {
        self.inner().last_turn()
    }

    fn table(&self) -> Point {
        self.inner().table().into()
    }

    fn units(&self) -> Vec<Unit<'_>> {
        let view = self.inner();
        let units = view.units().map(|unit| Unit {
            name: unit.name(),
            side: view.side_name(unit.side()),
            commander: choices::place_of(unit.commander(), &view),
            troop_type: unit.troop_type(),
            arm: unit.arm().to_string(),
            at: unit.pose().at().into(),
            facing: unit.pose().forward().into(),
            formation: unit.formation().to_string(),
            morale: unit.morale().to_string(),
            casualties: unit.casualties(),
            stamina: unit.stamina(),
            cohesion: unit.cohesion(),
            disordered: unit.is_disordered(),
            in_melee: unit.is_in_melee(),
            has_acted: unit.has_acted(),
            standing: unit.is_standing(),
        });
        units.collect()
    }

    fn commanders(&self) -> Vec<(&str, &str, Option<Point>)> {
        let (view, all) = (self.inner(), self.inner().commanders());
        all.map(|it| (it.name(), view.side_name(it.side()), it.at().map(Point::from))).collect()
    }

    fn objectives(&self) -> Vec<(Point, Option<&str>)> {
        let (view, all) = (self.inner(), self.inner().objectives());
        all.map(|(at, holder)| (at.into(), holder.map(|side| view.side_name(side)))).collect()
    }

    fn question<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let view = self.inner();
        view.question().map(|it| choices::question(py, it, &view)).transpose()
    }

    fn candidates<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let all = py.detach(|| self.inner().candidates());
        all.iter().map(|it| choices::answer(py, it, &self.inner())).collect()
    }

    fn check(&self, answer: &Bound<'_, PyAny>) -> PyResult<()> {
        let view = self.inner();
        view.allows(&choices::answer_from(answer, &view)?).map_err(refuse)
    }

    fn ask<'py>(&self, py: Python<'py>, general: &str) -> PyResult<Bound<'py, PyAny>> {
        let answer = py.detach(|| embed::answer(general, &self.inner())).map_err(raise)?;
        choices::answer(py, &answer, &self.inner())
    }

    fn imagine(&self, seed: u64) -> Game {
        Game::of(self.inner().imagine(seed))
    }

    fn charge_odds(&self, py: Python<'_>, unit: &str, target: &str) -> PyResult<Odds<'_>> {
        let (unit, target) = (self.unit(unit)?, self.unit(target)?);
        self.odds(py, |view| view.charge_odds(unit, target))
    }

    fn volley_odds(&self, py: Python<'_>, unit: &str, target: &str) -> PyResult<Odds<'_>> {
        let (unit, target) = (self.unit(unit)?, self.unit(target)?);
        self.odds(py, |view| view.volley_odds(unit, target))
    }

    fn rout_odds(&self, py: Python<'_>, unit: &str) -> PyResult<Odds<'_>> {
        let unit = self.unit(unit)?;
        self.odds(py, |view| view.rout_odds(unit))
    }

    fn draw(&self) -> String {
        embed::draw(&self.inner())
    }

    /// As 32-bit floats, in this machine's order of bytes.
    fn observation(&self) -> Vec<u8> {
        observation::of(&self.inner()).into_iter().flat_map(f32::to_ne_bytes).collect()
    }

    fn menu(&self, py: Python<'_>) -> Menu {
        py.detach(|| Menu::of(&self.inner()))
    }
}
