//! The laboratory's results in words, tables and pictures.
//!
//! Each kind of study makes a [`Report`]. The terminal prints its words and tables, and its page
//! adds the charts and the details of the battles.

pub mod balance;
pub(crate) mod chart;
pub mod comparison;
pub mod cross_check;
pub mod details;
mod feel;
mod involvement;
mod places;
pub mod review;
pub mod simulation;
pub mod sweep;

use std::fmt::Display;

use serde::Serialize;
use serde_json::json;

use self::details::Details;
use super::figures::thousands;
use super::html;
use engine::scenario::{PerSide, Scenario, SideId};
use lab::generals::General;
use lab::study::{Simulation, Survey};

pub const INTERVAL: &str = "95% interval";

/// What a study found.
pub struct Report<'a> {
    pub title: String,
    /// Who fought, and how many battles.
    pub heading: String,
    pub verdict: String,
    /// Reasons not to take the verdict at its word.
    pub warnings: Vec<String>,
    pub blocks: Vec<Block>,
    /// The battles whose details are shown side by side, each arm with its name.
    arms: Vec<(String, &'a Survey)>,
}

/// A part of a report.
#[derive(Serialize)]
#[serde(tag = "kind", content = "of", rename_all = "snake_case")]
pub enum Block {
    /// The title of what follows.
    Section(&'static str),
    /// The same, where the terminal needs it too.
    Lead(&'static str),
    Paragraph(String),
    /// Small print.
    Note(String),
    List(Vec<String>),
    Numbered(Vec<String>),
    Table(TextTable),
    /// Lines to type.
    Commands(Vec<String>),
    Figures(Vec<Figure>),
}

/// Rows of text, each of which begins with its name.
#[derive(Serialize)]
pub struct TextTable {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// A chart or a map.
#[derive(Serialize)]
pub struct Figure {
    caption: String,
    svg: String,
}

impl Report<'_> {
    /// One page that stands alone, with the `command` that reproduces it if there is one.
    pub fn to_html(&self, command: Option<&str>) -> String {
        let Self { title, heading, verdict, warnings, blocks, arms } = self;
        let values = json!({
            "title": title,
            "heading": heading,
            "verdict": verdict,
            "warnings": warnings,
            "blocks": blocks,
            "details": (!arms.is_empty()).then(|| Details::of(arms)),
            "command": command,
        });
        html::render("lab.html", &values)
    }
}

impl TextTable {
    fn new<Row: IntoIterator<Item = String>>(
        headings: impl IntoIterator<Item: Into<String>>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        Self {
            headings: headings.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().map(Vec::from_iter).collect(),
        }
    }
}

/// "Blue (drill) against Red (drill): 20 battles of seed 7", with `detail` after the seed.
fn heading(survey: &Survey, noun: &str, detail: &str, planned: u64) -> String {
    let (simulation, count) = (survey.simulation(), many(survey.battles(), noun));
    let heading = format!(
        "{}: {count} of seed {}{detail}",
        contestants(simulation.scenario, &simulation.generals),
        simulation.seed
    );
    if survey.battles() < planned {
        format!("{heading}, stopped short of {}", thousands(planned))
    } else {
        heading
    }
}

fn contestants(scenario: &Scenario, generals: &PerSide<impl Display>) -> String {
    SideId::BOTH
        .map(|side| format!("{} ({})", scenario.side_name(side), generals[side]))
        .join(" against ")
}

/// What must be said of the generals who fought.
fn caveat(simulation: Simulation<'_>) -> Option<String> {
    const DRILL: &str = "The general drill does not read the rules: he obeys a change, but keeps \
        his habits. The default, marshal, alters his play to suit it.";
    simulation.generals.0.contains(&General::Drill).then(|| DRILL.into())
}

/// "1 battle" or "2,000 battles".
fn many(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}
