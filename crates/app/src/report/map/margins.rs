//! What makes a picture a map: its title, frame, grid, scale bar and north arrow.

use svg::Node;
use svg::node::element::{Group, Rectangle};

use super::pen;
use super::sheet::{Page, Sheet};
use engine::geometry::{Cm, Point};

/// The room at the right of the heading for the scale bar and the north arrow.
const INSTRUMENTS: f64 = 340.0;

/// Draws all that surrounds the table but the key.
pub fn draw(title: &str, caption: &str, sheet: &Sheet) -> Group {
    let (width, margin) = (sheet.page.width(), sheet.page.margin());
    if sheet.page == Page::Inset {
        return pen::group_at(sheet.corner).add(edge(sheet));
    }
    let heading = |words: &str, y: f64, size: f64| {
        let fit = (width - 2.0 * margin - INSTRUMENTS) / pen::text_width(words, 1.1);
        pen::text(words, Point::new(margin, y), size.min(fit)).set("font-family", pen::SERIF)
    };
    Group::new()
        .set("fill", pen::INK)
        .add(heading(title, 34.0, 28.0).set("font-weight", "bold"))
        .add(heading(caption, 63.0, 16.0).set("font-style", "italic").set("fill", pen::FAINT_INK))
        .add(frame(sheet))
        .add(scale_bar(sheet, width - margin))
        .add(north_arrow(width - margin))
}

/// Faint lines over the table, to lay it out by.
pub fn grid(sheet: &Sheet) -> Group {
    let rule = |from: Point, to: Point| pen::through([sheet.place(from), sheet.place(to)]);
    let lines: String = graduations(sheet, sheet.table.x)
        .map(|x| rule(Point::new(x, 0.0), sheet.table.with_x(x)))
        .chain(
            graduations(sheet, sheet.table.y)
                .map(|y| rule(Point::new(0.0, y), sheet.table.with_y(y))),
        )
        .collect();
    Group::new().set("opacity", 0.13).add(pen::line(&lines, pen::INK, 0.6))
}

/// The lengths from 0 to `length` at which the grid has a line.
fn graduations(sheet: &Sheet, length: Cm) -> impl Iterator<Item = Cm> {
    let step = sheet.grid_step();
    (0..).map(move |count| f64::from(count) * step).take_while(move |&mark| mark <= length)
}

fn edge(sheet: &Sheet) -> Rectangle {
    let edge = pen::rectangle(sheet.size / 2.0, sheet.size).set("fill", "none");
    edge.set("stroke", pen::INK).set("stroke-width", 1.5)
}

/// The table's edge, numbered as a scenario file counts.
fn frame(sheet: &Sheet) -> Group {
    let mut frame = pen::group_at(sheet.corner).set("fill", pen::FAINT_INK).add(edge(sheet));
    let mut number = |mark: Cm, axis: Point, offset: Point, anchor: &str| {
        let figure = pen::text(&mark.to_string(), sheet.place(axis * mark) + offset, 10.0);
        frame.append(figure.set("text-anchor", anchor));
    };
    for x in graduations(sheet, sheet.table.x) {
        number(x, Point::X, Point::new(0.0, 11.0), "middle");
    }
    for y in graduations(sheet, sheet.table.y) {
        number(y, Point::Y, Point::new(-6.0, 0.0), "end");
    }
    frame
}

/// A chequered bar as long as a square of the grid.
fn scale_bar(sheet: &Sheet, right: f64) -> Group {
    let length = sheet.grid_step() * sheet.scale;
    let figure = |words: &str, x: f64| pen::text(words, Point::new(x, -12.0), 11.0);
    let bar = pen::group_at(Point::new(right - 70.0 - length, 62.0))
        .set("text-anchor", "middle")
        .add(figure("0", 0.0))
        .add(figure(&format!("{} cm", sheet.grid_step()), length));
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
