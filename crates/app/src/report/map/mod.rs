//! A battle map: one self-contained SVG picture of a scenario and a position in it.
//!
//! It is drawn in pixels of a sheet of fixed width, so that lettering and symbols keep their size
//! whatever the table's. It has no style sheet, and an id always names the same thing, so any
//! number of maps can share an HTML page.

mod key;
mod labels;
mod margins;
pub(super) mod pen;
mod position;
mod sheet;
mod symbols;
mod terrain;
mod troops;

use std::fmt;

use svg::Node;
use svg::node::element::{Group, SVG};

pub use position::Position;
pub use sheet::Page;

use self::labels::Labels;
use self::sheet::Sheet;
use engine::geometry::Point;
use engine::scenario::Scenario;

/// A map, whose `Display` is its SVG.
#[derive(Clone, Debug)]
pub struct Map<'a> {
    /// The ground and the armies.
    pub scenario: &'a Scenario,
    /// How things stand.
    pub position: &'a Position,
    /// Shapes to lay over all else, in the table's own centimetres with y running north.
    ///
    /// Text would come out mirrored; give it a transform that ends in `scale(1 -1)`.
    pub marks: Vec<Box<dyn Node>>,
    /// The size that it is drawn for.
    pub page: Page,
}

impl<'a> Map<'a> {
    /// The map of `position` on a full page, with no marks.
    pub fn new(scenario: &'a Scenario, position: &'a Position) -> Self {
        Self { scenario, position, marks: Vec::new(), page: Page::Full }
    }

    /// The table and all that is on it, cut off at its edges.
    fn table(&self, sheet: &Sheet) -> SVG {
        let Self { scenario, position, .. } = *self;
        let mut labels = Labels::new(sheet.size, sheet.page);
        let ground = terrain::draw(scenario, position, sheet);
        let troops = troops::draw(scenario, position, sheet, &mut labels);
        let levels = terrain::annotate(scenario, position, sheet, &mut labels);
        let marks = Group::new().set("class", "marks").set("transform", sheet.transform());
        SVG::new()
            .set("x", pen::short(sheet.corner.x))
            .set("y", pen::short(sheet.corner.y))
            .set("width", pen::short(sheet.size.x))
            .set("height", pen::short(sheet.size.y))
            .add(ground)
            .add(margins::grid(sheet))
            .add(levels)
            .add(troops)
            .add(labels.draw())
            .add(self.marks.iter().cloned().fold(marks, Group::add))
    }
}

impl fmt::Display for Map<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scenario, position, .. } = *self;
        let sheet = Sheet::new(scenario.table, self.page);
        let (key, foot) = key::draw(scenario, position, &sheet);
        let page = Point::new(self.page.width(), foot.ceil());
        SVG::new()
            .set("viewBox", (0, 0, page.x, page.y))
            .set("role", "img")
            .set("font-family", "Helvetica, Arial, sans-serif")
            .add(pen::title(&format!("{}: {}", scenario.name, position.caption)))
            .add(terrain::patterns())
            .add(pen::rectangle(page / 2.0, page).set("fill", pen::PAPER))
            .add(self.table(&sheet))
            .add(margins::draw(&scenario.name, &position.caption, &sheet))
            .add(key)
            .fmt(out)
    }
}

#[cfg(test)]
mod tests;
