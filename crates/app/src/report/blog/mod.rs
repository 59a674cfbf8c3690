//! A recorded battle as a post for a blog: its story, with a picture of each game turn.

mod crop;
mod markdown;

use serde::Serialize;

use super::html;
use super::map::{Map, Page, Position, Trails};
use super::narrative::{self, Chapter};
use engine::record::Record;
use engine::scenario::Scenario;

/// A report that is yet to be told where its pictures are.
#[derive(Serialize)]
pub struct Post {
    title: String,
    sections: Vec<Section>,
}

#[derive(Serialize)]
struct Section {
    heading: Option<String>,
    picture: Option<Picture>,
    paragraphs: Vec<Paragraph>,
}

#[derive(Serialize)]
struct Paragraph {
    /// The side whose turn begins with it.
    side: Option<String>,
    text: String,
}

/// One of a post's pictures.
#[derive(Serialize)]
pub struct Picture {
    /// What tells it from the others in a file's name: `set-up` or `turn-3`.
    pub name: String,
    pub svg: String,
    caption: String,
    address: String,
}

impl Post {
    /// The post on `record`, which holds its own pictures until they are [linked](Picture::link).
    pub fn of(record: &Record) -> Self {
        let scenario = record.scenario();
        let set_up = Position::set_up(scenario);
        let opening = Section {
            heading: None,
            picture: Some(Picture::new("set-up".into(), Map::new(scenario, &set_up))),
            paragraphs: plain(
                [html::paragraphs(&scenario.briefing), narrative::opening(record)].concat(),
            ),
        };
        let chapters = Vec::from_iter(narrative::chapters(record));
        let number = |it: &Chapter<'_>| it.turn.map(|(number, _)| number);
        let turns = chapters
            .chunk_by(|one, next| number(one) == number(next))
            .filter_map(|sides| Some(turn(scenario, number(&sides[0])?, sides)));
        let closing = Section {
            heading: Some("The result".into()),
            picture: None,
            paragraphs: plain(
                [vec![narrative::result(record)], narrative::closing(record)].concat(),
            ),
        };
        let sections = [opening].into_iter().chain(turns).chain([closing]).collect();
        Self { title: scenario.name.clone(), sections }
    }

    pub fn pictures(&mut self) -> impl Iterator<Item = &mut Picture> {
        self.sections.iter_mut().filter_map(|it| it.picture.as_mut())
    }

    pub fn to_html(&self) -> String {
        html::render("blog.html", self)
    }
}

impl Picture {
    fn new(name: String, map: Map<'_>) -> Self {
        let caption = map.position.caption.clone();
        let svg = Map { page: Page::Post, ..map }.to_string();
        Self { name, caption, address: html::data_address(&svg), svg }
    }

    /// Has the post show the file of this name, from its own folder.
    pub fn link(&mut self, file: &str) {
        self.address = html::in_address(file);
    }
}

fn plain(paragraphs: Vec<String>) -> Vec<Paragraph> {
    paragraphs.into_iter().map(|text| Paragraph { side: None, text }).collect()
}

/// The game turn that is made of `sides`. Its picture is of as many of them as were finished.
fn turn(scenario: &Scenario, number: u16, sides: &[Chapter<'_>]) -> Section {
    let finished = sides.iter().take_while(|it| it.after.is_some());
    let lines = Vec::from_iter(finished.clone().flat_map(|it| it.lines).cloned());
    let picture = finished.last().and_then(|it| it.after).map(|after| {
        let (mut position, trails) =
            (Position::recorded(scenario, after), Trails::new(scenario, &lines, after));
        position.feature(&crop::fighting(&lines));
        let view = crop::to_the_action(scenario, &lines, after, &trails);
        Picture::new(
            format!("turn-{number}"),
            Map { view, trails, ..Map::new(scenario, &position) },
        )
    });
    let paragraphs = sides.iter().flat_map(|chapter| {
        let mut side = chapter.turn.map(|(_, side)| scenario.side_name(side).to_owned());
        chapter
            .paragraphs
            .iter()
            .map(move |text| Paragraph { side: side.take(), text: text.clone() })
    });
    Section { heading: Some(format!("Turn {number}")), picture, paragraphs: paragraphs.collect() }
}

#[cfg(test)]
mod tests;
