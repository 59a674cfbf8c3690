//! The page of a review.

use super::chart;
use super::{Block, Figure, Report, TextTable};
use crate::report::narrative;
use crate::report::review::{Remark, Story, chance_of, points};
use engine::scenario::SideId;
use lab::review::{Review, Swing};

/// The report on a review that is done.
pub fn report(review: &Review) -> Report<'static> {
    let (record, story) = (review.record(), Story::of(review));
    let (scenario, generals) = (record.scenario(), &record.provenance().generals);
    let players = super::contestants(scenario, generals);
    let chart = Figure {
        caption: format!(
            "The chance of {} through the game, with its 95% interval",
            scenario.side_name(SideId::A)
        ),
        svg: chart::chances(review, &Vec::from_iter(story.moments.iter().map(|it| it.place))),
    };
    let list = |lead, none: &str, remarks: &[Remark]| match remarks {
        [] => vec![Block::Paragraph(none.into())],
        _ => vec![
            Block::Lead(lead),
            Block::Numbered(remarks.iter().map(|it| it.text.clone()).collect()),
        ],
    };
    let blocks = [Block::Figures(vec![chart])]
        .into_iter()
        .chain(list("The turns that swung it", "No one turn swung the game.", &story.moments))
        .chain(list(
            "The costliest decisions, as judged by search, the strongest general",
            "No decision was clearly worse than what search would have done.",
            &story.mistakes,
        ))
        .chain([
            Block::Section("Turn by turn"),
            Block::Table(table(review)),
            Block::Note(story.method),
        ]);
    let is_partial = review.total().other != Default::default();
    let partial = "An umpire stepped in, or today's rules would play a turn otherwise. What such a turn did is put down to neither luck nor play.";
    Report {
        title: format!("{}, reviewed", scenario.name()),
        heading: format!("{players}: {}", narrative::origin(record)),
        verdict: story.verdict,
        warnings: is_partial.then(|| partial.into()).into_iter().collect(),
        blocks: blocks.collect(),
        arms: Vec::new(),
    }
}

/// A row for each game turn, as the first side sees it.
fn table(review: &Review) -> TextTable {
    let [first, second] = SideId::BOTH.map(|side| review.record().scenario().side_name(side));
    let row = |name: String, chance, swing: Swing| {
        [
            name,
            chance_of(SideId::A, chance),
            points(swing.luck),
            points(swing.play.0[0]),
            points(swing.play.0[1]),
        ]
    };
    let turns = review.turns.chunk_by(|one, other| one.turn.max(1) == other.turn.max(1));
    let turns = turns.map(|it| {
        let last = &it[it.len() - 1];
        row(format!("Turn {}", last.turn.max(1)), last.chance, it.iter().map(|it| it.swing).sum())
    });
    let start = [
        "At the start".into(),
        chance_of(SideId::A, review.opening),
        "".into(),
        "".into(),
        "".into(),
    ];
    let total = row(
        "In all".into(),
        review.turns.last().map_or(review.opening, |it| it.chance),
        review.total(),
    );
    let headings = [
        format!("For {first}"),
        "chance".into(),
        "dice".into(),
        format!("{first} play"),
        format!("{second} play"),
    ];
    TextTable::new(headings, [start].into_iter().chain(turns).chain([total]))
}
