//! A study as a command runs it: with a progress bar, Ctrl-C, files and printing.

use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Connect, Findings, Lineup, Scheduler, Study, Venue};
use crate::cli::args::{GeneralsArg, JsonArg, SeedArg, ThreadsArg};
use crate::cli::interrupt::Interrupt;
use crate::cli::table::Rows;
use crate::cli::{Error, Out, Result, console};
use crate::disk::{CsvFile, OutputFile};

/// `[--report FILE.html] [--generals A,B] [--seed N] [--threads N] [--scheduler ADDRESS] [--json]`
#[derive(Args)]
pub struct StudyArgs {
    /// Write a page with charts and maps to this file
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub generals: GeneralsArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Have the battles fought by the workers of this Dask scheduler, as in `tcp://HOST:8786`
    #[arg(long, value_name = "ADDRESS", conflicts_with = "threads")]
    scheduler: Option<String>,
    #[command(flatten)]
    json: JsonArg,
}

/// The files that were asked for, which have been checked.
#[derive(Default)]
pub struct Files {
    pub battles: Option<OutputFile>,
    /// For what [`Findings::tabulate`] gives.
    pub totals: Option<OutputFile>,
    pub page: Option<OutputFile>,
}

impl StudyArgs {
    /// Runs `study` until it ends or is stopped. What it has found is then saved, printed, and
    /// given to `finish`, and one of those failing does not keep the rest from being done.
    pub fn conduct<S: Study>(
        &self,
        study: S,
        files: Files,
        connect: Option<Connect>,
        out: &mut Out,
        finish: impl FnOnce(&S::Findings) -> Result,
    ) -> Result {
        let (pool, scheduler) = (self.threads.pool()?, self.scheduler(connect)?);
        let lineup = Lineup { generals: self.generals.generals, seed: self.seed.choose() };

        let interrupt = Interrupt::defer();
        let mut battles = files.battles.map(CsvFile::begin).transpose()?;
        let scheduler = scheduler.as_deref();
        let outcome = with_progress(|progress| {
            let rows = battles.as_mut().map(|it| it as &mut dyn Rows);
            Venue { progress, cancel: interrupt.flag(), scheduler }.run(study, lineup, &pool, rows)
        });
        let failure = || scheduler.and_then(Scheduler::failure).map(Error::failed);
        let (findings, seconds) = outcome.map_err(|error| failure().unwrap_or(error))?;

        let report = findings.report();
        let saved = [
            battles.map(|file| Ok(file.finish()?)),
            files.totals.map(|file| save_table(file, &findings)),
            files.page.map(|file| Ok(file.write(report.to_html(findings.command().as_deref()))?)),
        ];
        let shown = if self.json.wanted {
            warn(findings.cautions(&report));
            out.json(&findings.json(&report, seconds))
        } else {
            findings.print(out, &report, seconds)
        };
        let shown = shown.and(out.flush());
        saved.into_iter().flatten().chain([finish(&findings)]).collect::<Result>()?;
        failure().map_or_else(|| interrupt.check().and(shown), Err)
    }

    fn scheduler(&self, connect: Option<Connect>) -> Result<Option<Box<dyn Scheduler>>> {
        let Some(address) = &self.scheduler else { return Ok(None) };
        let connect = connect.ok_or_else(|| {
            Error::usage(
                "`--scheduler` needs the `sabretache` command that comes with the Python package",
                "in a clone, run `pip install \".[dask]\"`",
            )
        })?;
        connect(address).map(Some).map_err(Error::failed)
    }
}

fn save_table(file: OutputFile, findings: &impl Findings) -> Result {
    let mut file = CsvFile::begin(file)?;
    findings.tabulate(&mut file)?;
    Ok(file.finish()?)
}

/// Gives `work` a progress bar, to tell what is done and what is planned.
pub fn with_progress<T>(work: impl FnOnce(&(dyn Fn(u64, u64) + Sync)) -> T) -> T {
    // It is on standard error, if that is a terminal, and is wiped when it is dropped.
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len}, {eta} to go");
    let bar = ProgressBar::new(0).with_finish(ProgressFinish::AndClear);
    bar.set_style(style.expect("the template is sound"));
    work(&|done, planned| {
        if bar.length() != Some(planned) {
            bar.set_length(planned);
        }
        bar.set_position(done);
    })
}

/// Prints a report's `warnings` to standard error, for when the results are JSON.
pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| console::note(format_args!("Warning: {warning}")));
}
