//! The CSV file, with a row for each pair of battles.

use crate::disk::{CsvFile, OutputFile, WriteError, as_figure, as_text};
use lab::study::{Comparison, Pair};

/// What goes before the name of a column, for each battle of a pair.
pub(super) const ARMS: [&str; 2] = ["base", "changed"];

pub(super) struct Rows {
    file: CsvFile,
    /// With no battles: it names the sides and the metrics.
    comparison: Comparison,
}

impl Rows {
    pub fn begin(file: OutputFile, comparison: &Comparison) -> Result<Self, WriteError> {
        let metrics = comparison.changed.effects.iter().map(|it| it.key.as_str());
        let paired = ["winner", "ending"].into_iter().chain(metrics);
        let paired = paired.flat_map(|key| ARMS.map(|arm| format!("{arm}.{key}")));
        let mut file = CsvFile::begin(file)?;
        file.row(["battle", "seed", "altered"].map(String::from).into_iter().chain(paired))?;
        Ok(Self { file, comparison: comparison.clone() })
    }

    pub fn add(&mut self, pair: Pair<'_>) -> Result<(), WriteError> {
        let Comparison { base, changed, .. } = &self.comparison;
        let counts = [pair.battles[0].number, base.simulation().seed, pair.is_altered.into()];
        let name = |side| as_text(base.scenario().side_name(side));
        let winners = changed.winners(pair).map(|it| it.map(name).unwrap_or_default());
        let endings = pair.battles.map(|it| it.outcome.ending.key().into());
        let figures = changed.effects.iter().flat_map(|it| it.values(pair).map(as_figure));
        let cells = counts.iter().map(u64::to_string).chain(winners).chain(endings);
        self.file.row(cells.chain(figures))
    }

    pub fn finish(self) -> Result<(), WriteError> {
        self.file.finish()
    }
}
