//! The CSV file, with a row for each battle.

use crate::disk::{CsvFile, OutputFile, WriteError, as_figure, as_text};
use lab::study::{Fought, Metric, Simulation};

pub(super) struct Rows<'a> {
    file: CsvFile,
    simulation: Simulation<'a>,
    metrics: Vec<Metric>,
}

impl<'a> Rows<'a> {
    pub fn begin(file: OutputFile, simulation: Simulation<'a>) -> Result<Self, WriteError> {
        let facts = ["battle", "seed", "winner", "ending"].map(String::from);
        let mut metrics = Vec::from_iter(Metric::all(simulation.scenario));
        metrics.sort_by_key(|it| it.is_appended());
        let mut file = CsvFile::begin(file)?;
        file.row(facts.into_iter().chain(metrics.iter().map(|it| it.key(simulation.scenario))))?;
        Ok(Self { file, simulation, metrics })
    }

    pub fn add(&mut self, fought: &Fought) -> Result<(), WriteError> {
        let Simulation { scenario, seed, .. } = self.simulation;
        let facts = [
            fought.number.to_string(),
            seed.to_string(),
            fought.outcome.winner.map(|side| as_text(scenario.side_name(side))).unwrap_or_default(),
            fought.outcome.ending.key().into(),
        ];
        let figure = |&metric| as_figure(fought.measure(metric));
        self.file.row(facts.into_iter().chain(self.metrics.iter().map(figure)))
    }

    pub fn finish(self) -> Result<(), WriteError> {
        self.file.finish()
    }
}
