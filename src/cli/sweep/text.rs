//! A sweep as a page of text.

use crate::cli::study::text;
use crate::cli::{Out, Result};
use app::report::lab::Report;
use engine::scenario::SideId;
use lab::study::Sweep;

/// The characters in each bar of the chart.
const BAR_WIDTH: usize = 50;

pub(super) fn print(out: &mut Out, sweep: &Sweep, report: &Report<'_>, seconds: f64) -> Result {
    text::print(out, report)?;
    let [ours, theirs] = SideId::BOTH.map(|side| sweep.base.scenario().side_name(side));
    writeln!(out, "\n  █ {ours} won   · drawn   ░ {theirs} won")?;
    let rows = sweep.rows().map(|(values, point)| {
        let [ours, theirs] = SideId::BOTH
            .map(|side| (point.result(Some(side)).means()[1] * BAR_WIDTH as f64).round() as usize);
        let theirs = theirs.min(BAR_WIDTH - ours);
        let bar = "█".repeat(ours) + &"·".repeat(BAR_WIDTH - ours - theirs) + &"░".repeat(theirs);
        values.into_iter().map(String::from).chain([bar])
    });
    out.table(&[], rows)?;
    writeln!(out, "\nFought in {seconds:.1} s.")
}
