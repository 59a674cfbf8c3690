//! `simulate`, `compare`, `sweep` and `balance`.

use clap::Args;
use serde_json::Value;

use super::battle::commanding;
use super::{Columns, Input, Result, Venue, Warned, parse};
use crate::cli::args::{GeneralsArg, SeedArg, ThreadsArg};
use crate::cli::recipe::Inputs;
use crate::cli::study::{Findings, Lineup, Study};
use crate::cli::table::Rows;
use crate::cli::{self, Out, balance, compare, simulate, sweep};

/// Which study is wanted.
pub enum StudyKind {
    /// Who wins, and how?
    Simulate,
    /// What do these changes do together?
    Compare(Vec<Input>),
    /// What does each value of a key do?
    Sweep,
    /// What would make it even?
    Balance,
}

/// How a study is to be run.
pub struct Request {
    /// The command's options, less those that name a file or a scheduler.
    pub options: Vec<String>,
    /// Whether a program has each side, whatever the options say. Its battles need a scheduler.
    pub programs: [bool; 2],
    /// Whether a row is kept for each battle, in a study that has such rows.
    pub keeps_battles: bool,
}

/// What a study found, in each of the forms that the command gives.
pub struct Results {
    /// What `--json` prints.
    pub json: Value,
    /// What is printed without it.
    pub text: String,
    /// What `--report` writes.
    pub html: String,
    /// A row for each battle or pair, if they were kept.
    pub battles: Option<Columns>,
    /// A row for each unit, or for each setting of a sweep.
    pub totals: Columns,
}

#[derive(Args)]
struct Options<Plan: Args> {
    #[command(flatten)]
    plan: Plan,
    #[command(flatten)]
    generals: GeneralsArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Request {
    /// Runs a study of `scenario`, under what `--rules` and `--set` would give.
    ///
    /// If it is cancelled, it gives the results of the battles that were finished.
    pub fn run(
        &self,
        kind: StudyKind,
        scenario: Input,
        rules: Vec<Input>,
        venue: Venue<'_>,
    ) -> Result<Warned<Results>> {
        match kind {
            StudyKind::Simulate => {
                self.conduct(simulate::Plan::prepare, scenario.recipe(rules)?, venue)
            }
            StudyKind::Sweep => self.conduct(sweep::Plan::prepare, scenario.recipe(rules)?, venue),
            StudyKind::Balance => {
                self.conduct(balance::Plan::prepare, scenario.recipe(rules)?, venue)
            }
            StudyKind::Compare(changes) => self.conduct(
                |plan: compare::Plan, (recipes, changes), inputs| {
                    plan.prepare(recipes, changes, inputs)
                },
                scenario.both_ways(rules, changes)?,
                venue,
            ),
        }
    }

    fn conduct<Plan: Args, Subject, S: Study>(
        &self,
        prepare: impl FnOnce(Plan, Subject, &mut Inputs) -> cli::Result<S>,
        subject: Subject,
        venue: Venue<'_>,
    ) -> Result<Warned<Results>> {
        let Options { plan, generals, seed, threads } = parse(&self.options)?;
        let mut inputs = Inputs::default();
        let study = prepare(plan, subject, &mut inputs)?;
        let generals = commanding(generals.generals, self.programs);
        let lineup = Lineup { generals, seed: seed.choose_quietly() };

        let (mut battles, mut totals) = (self.keeps_battles.then(Columns::new), Columns::new());
        let rows = battles.as_mut().map(|it| it as &mut dyn Rows);
        let (findings, seconds) = venue.run(study, lineup, &threads.pool()?, rows)?;
        findings.tabulate(&mut totals)?;
        let report = findings.report();
        let results = Results {
            json: findings.json(&report, seconds),
            text: Out::capture(|out| findings.print(out, &report, seconds))?,
            html: report.to_html(findings.command().as_deref()),
            battles,
            totals,
        };
        let mut warned = Warned::new(results, &inputs.warnings);
        warned.warnings.extend_from_slice(findings.cautions(&report));
        Ok(warned)
    }
}
