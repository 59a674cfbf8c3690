//! The key under the table, which explains the signs that this map uses and no others.

use svg::Node;
use svg::node::element::Group;

use super::layout::Layout;
use super::symbols::{self, Facts};
use super::{Ink, pen};
use engine::geometry::Point;
use engine::scenario::{Scenario, SideId};

/// The room for a sign.
const SAMPLE: Point = Point::new(30.0, 15.0);
const LETTERING: f64 = 12.0;
const ROW: f64 = 27.0;

/// Draws the key to the things that are `shown`, and says where the page may end.
pub fn draw(scenario: &Scenario, shown: &[Facts], layout: &Layout) -> (Group, f64) {
    let (left, right) = (layout.page.margin(), layout.page.width() - layout.page.margin());
    let top =
        layout.corner.y + layout.size.y + if layout.page.is_graduated() { 43.0 } else { 19.0 };
    let mut key = Group::new().set("fill", pen::INK);
    let mut cursor = Point::new(left, top);
    let sides = SideId::BOTH.map(|side| {
        let army = &scenario.sides[side];
        let colour = pen::rectangle(Point::ZERO, SAMPLE).set("fill", Ink::of(scenario, side).full);
        (format!("{} ({} edge)", army.name, army.edge), colour.into())
    });
    let signs = symbols::draw("key", &[Facts::of_side(scenario, SideId::A)])
        .into_iter()
        .filter_map(|sign| {
            let attributes = sign.get_attributes();
            let is_used = shown.iter().any(|facts| facts.meet(&attributes["data-for"]));
            let meaning = attributes["data-means"].to_string();
            is_used.then_some((meaning, sign))
        });
    for (meaning, sign) in sides.into_iter().chain(signs) {
        let meaning = pen::abridged(&meaning, LETTERING, (right - left - SAMPLE.x) * 0.85);
        let width = SAMPLE.x + 7.0 + pen::text_width(&meaning, LETTERING);
        if cursor.x + width > right {
            cursor = Point::new(left, cursor.y + ROW);
        }
        key.append(pen::group_at(cursor + Point::X * SAMPLE.x / 2.0).add(sign));
        key.append(pen::text(&meaning, cursor + Point::X * (SAMPLE.x + 7.0), LETTERING));
        cursor.x += width + 20.0;
    }
    (key, cursor.y + ROW)
}
