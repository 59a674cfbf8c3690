//! A battle map: one self-contained SVG picture of a scenario and a position in it.
//!
//! It is drawn in pixels of a page of fixed width, so that lettering and symbols keep their size
//! whatever the table's. It has no style sheet, and an id always names the same thing, so any
//! number of maps can share an HTML page.

mod inks;
mod key;
mod labels;
mod layout;
mod margins;
pub(super) mod pen;
mod position;
mod symbols;
mod terrain;
mod trails;
mod troops;

use std::fmt;
use std::iter::zip;

use svg::Node;
use svg::node::element::{Group, SVG};

pub(crate) use inks::Ink;
pub(super) use layout::{Page, grid_step};
pub use position::Position;
pub(crate) use symbols::SYMBOLS;
pub(super) use trails::Trails;

use self::labels::Labels;
use self::layout::Layout;
use self::symbols::Facts;
use engine::geometry::{Bounds, Point};
use engine::scenario::Scenario;

/// A map, whose `Display` is its SVG.
pub struct Map<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) position: &'a Position,
    /// Shapes to lay over all else, in the table's own centimetres with y running north.
    ///
    /// Text would come out mirrored; give it a transform that ends in `scale(1 -1)`.
    pub(super) marks: Vec<Box<dyn Node>>,
    /// The size that it is drawn for.
    pub(super) page: Page,
    /// The part of the table that it shows, if not all.
    pub(super) view: Option<Bounds>,
    /// How the units came to be where they are.
    pub(super) trails: Trails,
}

impl<'a> Map<'a> {
    /// The map of `position` on a full page, with no marks.
    pub fn new(scenario: &'a Scenario, position: &'a Position) -> Self {
        Self {
            scenario,
            position,
            marks: Vec::new(),
            page: Page::Full,
            view: None,
            trails: Trails::default(),
        }
    }

    /// The table and all that is on it, cut off at its edges, and the facts of what it shows.
    fn table(&self, layout: &Layout) -> (SVG, Vec<Facts>) {
        let Self { scenario, position, .. } = *self;
        let mut labels = Labels::new(layout.size, layout.page);
        let pieces = terrain::facts(scenario, position, layout);
        let ground = terrain::draw(&pieces, layout);
        let (arrows, moves) = self.trails.draw(scenario, layout);
        let (troops, standing) = troops::draw(scenario, position, layout, &mut labels);
        let plates = terrain::annotate(scenario, &pieces, layout, &mut labels);
        let marks = Group::new().set("class", "marks").set("transform", layout.transform());
        let table = SVG::new()
            .set("x", pen::short(layout.corner.x))
            .set("y", pen::short(layout.corner.y))
            .set("width", pen::short(layout.size.x))
            .set("height", pen::short(layout.size.y))
            .add(ground)
            .add(margins::grid(layout, scenario.rules.display_measure))
            .add(plates)
            .add(arrows)
            .add(troops)
            .add(labels.draw())
            .add(self.marks.iter().cloned().fold(marks, Group::add));
        let in_view = zip(&scenario.terrain, pieces).filter_map(|(piece, facts)| {
            piece.outline.bounds().meets(&layout.view).then_some(facts)
        });
        (table, in_view.chain(standing).chain(moves).collect())
    }
}

impl fmt::Display for Map<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scenario, position, .. } = *self;
        let layout = Layout::new(scenario.table, self.view, self.page);
        let (table, shown) = self.table(&layout);
        let (key, foot) = key::draw(scenario, &shown, &layout);
        let page = Point::new(self.page.width(), foot.ceil());
        SVG::new()
            .set("viewBox", (0, 0, page.x, page.y))
            .set("role", "img")
            .set("font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif")
            .add(pen::title(&format!("{}: {}", scenario.name, position.caption)))
            .add(Facts::default().draw("textures", Group::new()))
            .add(pen::rectangle(page / 2.0, page).set("fill", pen::PAPER))
            .add(table)
            .add(margins::draw(
                &scenario.name,
                &position.caption,
                &layout,
                scenario.rules.display_measure,
            ))
            .add(key)
            .fmt(out)
    }
}

#[cfg(test)]
mod tests;
