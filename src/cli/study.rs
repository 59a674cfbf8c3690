//! What the laboratory's commands share: options, running, printing and the report.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::ThreadPool;

use super::args::{GeneralsArg, JsonArg, SeedArg, ThreadsArg};
use super::interrupt::Interrupt;
use super::{Out, Result, console};
use crate::disk::OutputFile;
use app::report::lab::{Block, Report, TextTable};
use engine::input::{Problems, printable};
use engine::scenario::Scenario;
use lab::study::{Control, Metric, Simulation};

const WIDTH: usize = 96;

/// `[--report FILE.html] [--generals A,B] [--seed N] [--threads N] [--json]`
#[derive(Args)]
pub(super) struct StudyArgs {
    /// Write a page with charts and maps to this file
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub generals: GeneralsArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    pub json: JsonArg,
}

/// `[--metric M]`
#[derive(Args)]
pub(super) struct MetricArg {
    /// Let this decide the verdict in place of who wins, as in `turns`, `charges` or `measure.NAME`
    #[arg(long, value_name = "M")]
    metric: Option<String>,
}

impl MetricArg {
    /// Its key, if one was given.
    pub fn key(&self, base: &Scenario, changed: &Scenario) -> Result<Option<String>> {
        let found =
            self.metric.as_ref().map(|typed| Metric::find(&printable(typed), base, changed));
        Ok(found.transpose().map_err(Problems::from)?)
    }

    /// The option as it would be typed again.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.metric.iter().flat_map(|metric| ["--metric".into(), metric.clone()])
    }
}

impl StudyArgs {
    /// The battles to fight over `scenario`, and the threads to fight them on.
    pub fn set_up<'a>(&self, scenario: &'a Arc<Scenario>) -> Result<(Simulation<'a>, ThreadPool)> {
        let pool = self.threads.pool()?;
        Ok((Simulation::new(scenario, self.generals.generals.0, self.seed.choose()), pool))
    }
}

/// Runs `study` with a progress bar until it ends or Ctrl-C is pressed, and gives its seconds too.
pub(super) fn run<T: Send>(
    pool: &ThreadPool,
    interrupt: &Interrupt,
    study: impl FnOnce(Control<'_>) -> T + Send,
) -> (T, f64) {
    // It is on standard error, if that is a terminal, and is wiped when it is dropped.
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len}, {eta} to go");
    let bar = ProgressBar::new(0).with_finish(ProgressFinish::AndClear);
    bar.set_style(style.expect("the template is sound"));
    let progress = |done, planned| {
        if bar.length() != Some(planned) {
            bar.set_length(planned);
        }
        bar.set_position(done);
    };
    let (control, start) =
        (Control { progress: &progress, cancel: interrupt.flag() }, Instant::now());
    (pool.install(|| study(control)), start.elapsed().as_secs_f64())
}

/// Writes the page of `report`, if one was asked for.
pub(super) fn save(file: Option<OutputFile>, report: &Report<'_>, command: &str) -> Result {
    file.map_or(Ok(()), |file| Ok(file.write(report.to_html(Some(command)))?))
}

/// Prints all of `report` but its pictures.
pub(super) fn print(out: &mut Out, report: &Report<'_>) -> Result {
    writeln!(out, "{}\n{}\n\n{}", report.title, report.heading, wrapped(&report.verdict, ""))?;
    for warning in &report.warnings {
        writeln!(out, "{}", wrapped(warning, "Warning: "))?;
    }
    for block in &report.blocks {
        match block {
            Block::Paragraph(text) | Block::Note(text) => writeln!(out, "\n{}", wrapped(text, ""))?,
            Block::List(items) => {
                items.iter().try_for_each(|item| writeln!(out, "{}", wrapped(item, "  - ")))?;
            }
            Block::Lead(title) => writeln!(out, "\n{title}:")?,
            Block::Numbered(items) => {
                (1..).zip(items).try_for_each(|(at, item)| {
                    writeln!(out, "{}", wrapped(item, &format!("  {at}. ")))
                })?;
            }
            Block::Commands(lines) => lines.iter().try_for_each(|it| writeln!(out, "  {it}"))?,
            Block::Table(TextTable { headings, rows }) => {
                writeln!(out)?;
                out.table(&Vec::from_iter(headings.iter().map(String::as_str)), rows)?;
            }
            Block::Section(_) | Block::Figures(_) => {}
        }
    }
    Ok(())
}

/// Prints the warnings of `report` to standard error, for when the results are JSON.
pub(super) fn warn(report: &Report<'_>) {
    report.warnings.iter().for_each(|warning| console::note(format_args!("Warning: {warning}")));
}

fn wrapped(text: &str, lead: &str) -> String {
    let hang = " ".repeat(lead.len());
    let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&hang);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}
