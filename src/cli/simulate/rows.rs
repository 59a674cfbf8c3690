//! The table with a row for each battle.

use crate::cli::table::Cell;
use lab::study::{Fought, Metric, Simulation};

pub(super) struct Layout<'a> {
    simulation: Simulation<'a>,
    metrics: Vec<Metric>,
}

impl<'a> Layout<'a> {
    pub fn new(simulation: Simulation<'a>) -> Self {
        let mut metrics = Vec::from_iter(Metric::all(simulation.scenario));
        metrics.sort_by_key(|it| it.is_appended());
        Self { simulation, metrics }
    }

    pub fn names(&self) -> Vec<String> {
        let facts = ["battle", "seed", "winner", "ending"].map(String::from);
        let metrics = self.metrics.iter().map(|it| it.key(self.simulation.scenario));
        facts.into_iter().chain(metrics).collect()
    }

    pub fn row(&self, fought: &Fought) -> Vec<Cell> {
        let Simulation { scenario, seed, .. } = self.simulation;
        let facts = [
            fought.number.into(),
            seed.into(),
            fought.outcome.winner.map(|side| scenario.side_name(side)).into(),
            fought.outcome.ending.key().into(),
        ];
        let figures = self.metrics.iter().map(|&it| Cell::measured(it, fought.measure(it)));
        facts.into_iter().chain(figures).collect()
    }
}
