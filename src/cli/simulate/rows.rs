//! The CSV file, with a row for each battle.

use crate::disk::{CsvFile, OutputFile, WriteError, as_figure, as_text};
use lab::study::{Fought, Metric, Simulation};

pub(super) struct Rows<'a> {
    file: CsvFile,
    simulation: Simulation<'a>,
}

impl<'a> Rows<'a> {
    pub fn begin(file: OutputFile, simulation: Simulation<'a>) -> Result<Self, WriteError> {
        let facts = ["battle", "seed", "winner", "ending"].map(String::from);
        let metrics =
            Metric::all(simulation.scenario).map(|metric| metric.key(simulation.scenario));
        let mut file = CsvFile::begin(file)?;
        file.row(facts.into_iter().chain(metrics))?;
        Ok(Self { file, simulation })
    }

    pub fn add(&mut self, fought: &Fought) -> Result<(), WriteError> {
        let Simulation { scenario, seed, .. } = self.simulation;
        let facts = [
            fought.number.to_string(),
            seed.to_string(),
            fought.outcome.winner.map(|side| as_text(scenario.side_name(side))).unwrap_or_default(),
            fought.outcome.ending.key().into(),
        ];
        let figure = |metric| as_figure(fought.measure(metric));
        self.file.row(facts.into_iter().chain(Metric::all(scenario).map(figure)))
    }

    pub fn finish(self) -> Result<(), WriteError> {
        self.file.finish()
    }
}
