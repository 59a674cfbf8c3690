//! Chances as a bar chart in text.

use crate::cli::{Out, Result};
use app::report::figures::percent;

/// The characters in the bar of a certainty.
const WIDTH: usize = 30;

/// Prints a blank line, and then a bar for each outcome.
pub(super) fn print(
    out: &mut Out,
    outcomes: impl IntoIterator<Item = (impl ToString, f64)>,
) -> Result {
    let row =
        |(label, chance): (_, f64)| [ToString::to_string(&label), percent(chance), bar(chance)];
    writeln!(out)?;
    out.table(&[], outcomes.into_iter().map(row))
}

fn bar(chance: f64) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (chance * (8 * WIDTH) as f64).round() as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}
