//! A run as a page of text.

use std::cmp::Reverse;

use super::Run;
use crate::cli::study::text;
use crate::cli::{Out, Result};
use app::report::figures::{self, thousands};
use app::report::lab::{INTERVAL, Report, details};
use lab::study::Survey;

/// The characters in the longest bar of the chart of turns.
const BAR_WIDTH: f64 = 30.0;

pub(super) fn print(out: &mut Out, run: &Run, report: &Report<'_>, seconds: f64) -> Result {
    text::print(out, report)?;
    for section in [endings, turns] {
        writeln!(out)?;
        section(out, &run.survey)?;
    }
    writeln!(
        out,
        "\nFought in {:.1} s. To read one battle, run `fight` on the same scenario, rules and \
         generals\nwith `--seed {} --battle {}`, or the number of any other.",
        seconds,
        run.survey.simulation().seed,
        run.first_battle
    )
}

fn endings(out: &mut Out, survey: &Survey) -> Result {
    let mut endings: Vec<_> = survey.totals.summary.endings().collect();
    endings.sort_by_key(|ended| Reverse(ended.battles));
    let rows = endings.into_iter().map(|ended| {
        let how = details::ending(survey.scenario(), ended.winner, ended.ending);
        let [share, interval] = figures::share(survey.totals.summary.share(ended.battles));
        [how, thousands(ended.battles), share, interval, ended.example.to_string()]
    });
    out.table(&["How it ended", "battles", "share", INTERVAL, "see battle"], rows)
}

fn turns(out: &mut Out, survey: &Survey) -> Result {
    let bands = details::turns(&survey.totals.summary);
    let most = bands.iter().map(|&(.., count)| count).fold(1, u64::max);
    let rows = bands.into_iter().map(|(_, when, count)| {
        let [share, _] = figures::share(survey.totals.summary.share(count));
        let bar = "█".repeat((count as f64 / most as f64 * BAR_WIDTH).round() as usize);
        [when, thousands(count), share, bar]
    });
    out.table(&["When it ended", "battles", "share", ""], rows)
}
