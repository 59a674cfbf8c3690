//! What makes a picture a map: its title, frame, grid, scale bar and north arrow.

use svg::Node;
use svg::node::element::Group;

use super::layout::{Layout, Page, grid_step};
use super::pen;
use engine::geometry::{Cm, EPSILON, Point};
use engine::input::Measure;

/// The room at the right of the heading for the scale bar and the north arrow.
const INSTRUMENTS: f64 = 340.0;

/// Draws all that surrounds the table but the key.
pub fn draw(title: &str, caption: &str, layout: &Layout, measure: Measure) -> Group {
    let (width, margin) = (layout.page.width(), layout.page.margin());
    if layout.page != Page::Full {
        return frame(layout, measure);
    }
    let heading = |words: &str, y: f64, size: f64| {
        let fit = (width - 2.0 * margin - INSTRUMENTS) / pen::text_width(words, 1.1);
        pen::text(words, Point::new(margin, y), size.min(fit)).set("font-family", pen::SERIF)
    };
    Group::new()
        .set("fill", pen::INK)
        .add(heading(title, 34.0, 28.0).set("font-weight", "bold"))
        .add(heading(caption, 63.0, 16.0).set("font-style", "italic").set("fill", pen::FAINT_INK))
        .add(frame(layout, measure))
        .add(scale_bar(layout, measure, width - margin))
        .add(north_arrow(width - margin))
}

/// Faint lines over the table, to lay it out by.
pub fn grid(layout: &Layout, measure: Measure) -> Group {
    let rule = |from: Point, to: Point| pen::through([layout.place(from), layout.place(to)]);
    let lines: String = graduations(layout, measure, layout.table.x)
        .map(|x| rule(Point::new(x, 0.0), layout.table.with_x(x)))
        .chain(
            graduations(layout, measure, layout.table.y)
                .map(|y| rule(Point::new(0.0, y), layout.table.with_y(y))),
        )
        .collect();
    Group::new().set("opacity", 0.13).add(pen::line(&lines, pen::INK, 0.6))
}

/// The lengths from 0 to `length` at which the grid has a line.
fn graduations(layout: &Layout, measure: Measure, length: Cm) -> impl Iterator<Item = Cm> {
    let step = grid_step(layout.table, measure);
    (0..)
        .map(move |count| f64::from(count) * step)
        .take_while(move |&mark| mark <= length + EPSILON)
}

/// The edge of what is in view. On a large page it is numbered from the south-west corner.
fn frame(layout: &Layout, measure: Measure) -> Group {
    let edge = pen::rectangle(layout.size / 2.0, layout.size).set("fill", "none");
    let edge = edge.set("stroke", pen::INK).set("stroke-width", 1.5);
    let mut frame = pen::group_at(layout.corner).set("fill", pen::FAINT_INK).add(edge);
    if !layout.page.is_graduated() {
        return frame;
    }
    let mut number = |mark: Cm, axis: Point, offset: Point, anchor: &str| {
        let figure = pen::text(
            &measure.figure_to(mark, 0).to_string(),
            layout.place(axis * mark) + offset,
            10.0,
        );
        frame.append(figure.set("text-anchor", anchor));
    };
    for x in graduations(layout, measure, layout.table.x) {
        number(x, Point::X, Point::new(0.0, 11.0), "middle");
    }
    for y in graduations(layout, measure, layout.table.y) {
        number(y, Point::Y, Point::new(-6.0, 0.0), "end");
    }
    frame
}

/// A chequered bar as long as a square of the grid.
fn scale_bar(layout: &Layout, measure: Measure, right: f64) -> Group {
    let step = grid_step(layout.table, measure);
    let length = step * layout.scale;
    let figure = |words: &str, x: f64| pen::text(words, Point::new(x, -12.0), 11.0);
    let bar = pen::group_at(Point::new(right - 70.0 - length, 62.0))
        .set("text-anchor", "middle")
        .add(figure("0", 0.0))
        .add(figure(&measure.show(step), length));
    let chequers = [(0.125, pen::INK), (0.375, pen::PAPER), (0.625, pen::INK), (0.875, pen::PAPER)];
    chequers.into_iter().fold(bar, |bar, (middle, fill)| {
        let chequer = pen::rectangle(Point::X * length * middle, Point::new(length / 4.0, 5.0));
        bar.add(chequer.set("fill", fill).set("stroke", pen::INK))
    })
}

fn north_arrow(right: f64) -> Group {
    pen::group_at(Point::new(right - 12.0, 52.0))
        .add(pen::line("M0-18L9 16 0 9-9 16z", pen::INK, 1.0))
        .add(pen::shape("M0-18V9L-9 16z", pen::INK))
        .add(
            pen::text("N", Point::new(0.0, -28.0), 14.0)
                .set("text-anchor", "middle")
                .set("font-family", pen::SERIF),
        )
}
