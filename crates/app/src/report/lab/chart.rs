//! Charts of estimates and their intervals, in the map's inks. Lengths here are pixels.

use std::ops::RangeInclusive;

use svg::Node;
use svg::node::element::{Group, Path, SVG, Text};

use crate::report::figures::to_places;
use crate::report::map::{Ink, pen};
use engine::geometry::Point;
use engine::scenario::{Scenario, SideId};
use lab::review::{Review, TurnReviewed};
use lab::stats::Estimate;
use lab::study::{Axis, Metric};

/// That of a phone's page, where the lettering has its own size. A wider page enlarges it.
const WIDTH: f64 = 340.0;
const LETTERING: f64 = 12.0;
const ROW: f64 = 18.0;
const GRID: &str = "#e4ddca";
const GREY: &str = "#8a8170";

/// Inks that can be told apart by readers who are colour-blind.
const PALETTE: [&str; 6] = ["#26221c", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];

/// One share or difference of shares.
pub(super) struct Span {
    pub label: String,
    pub colour: String,
    pub estimate: Estimate,
}

/// A figure at each value of a key.
pub(super) struct Line {
    /// Empty if it is the only one.
    pub name: String,
    pub colour: String,
    pub means: Vec<Option<Estimate>>,
}

/// The ink of a side's wins, or of draws.
pub(crate) fn colour_of(scenario: &Scenario, result: Metric) -> String {
    if let Metric::Win(side) = result { Ink::of(scenario, side).full } else { GREY }.into()
}

/// The ink of line `index` of `count`. Too many to tell apart run from purple to green in order.
pub(super) fn colour_among(index: usize, count: usize) -> String {
    match PALETTE.get(index).filter(|_| count <= PALETTE.len()) {
        Some(&colour) => colour.into(),
        None => format!("hsl({}, 60%, 42%)", 290 - 200 * index / count),
    }
}

/// A row for each of `spans`, on one scale of percent that includes 0.
pub(super) fn spans(spans: &[Span]) -> String {
    let label_width = |span: &Span| pen::text_width(&span.label, LETTERING);
    let room = spans.iter().map(label_width).fold(0.0, f64::max).min(WIDTH * 0.4);
    let left = room * 1.15 + 12.0;
    let ends = spans.iter().flat_map(|span| [span.estimate.low, span.estimate.high]);
    let scale = Scale::round(ends.map(|end| end * 100.0).chain([0.0]), left..=WIDTH - 16.0);
    let foot = 28.0 * spans.len() as f64 + 4.0;
    let mut chart = blank(foot + ROW + 4.0);
    for (value, label) in scale.ticks() {
        let x = scale.place(value);
        let ink = if value == 0.0 { pen::FAINT_INK } else { GRID };
        chart.append(rule([x, 0.0], [x, foot], ink, 1.0));
        chart.append(lettering(&label, [x, foot + 10.0], "middle"));
    }
    for (row, Span { label, colour, estimate }) in spans.iter().enumerate() {
        let y = 28.0 * row as f64 + 16.0;
        let [value, low, high] =
            [estimate.value, estimate.low, estimate.high].map(|it| scale.place(it * 100.0));
        chart.append(lettering(&pen::abridged(label, LETTERING, room), [0.0, y], "start"));
        chart.append(rule([low, y], [high, y], colour, 3.0));
        chart.append(pen::circle(Point::new(value, y), 4.5).set("fill", colour.as_str()));
    }
    chart.to_string()
}

/// Each of `lines` over the values of `axis`, with a whisker for each interval.
pub(super) fn lines(axis: &Axis, lines: &[Line], is_share: bool) -> String {
    const LEFT: f64 = 54.0;
    const FOOT: f64 = 170.0;
    let factor = if is_share { 100.0 } else { 1.0 };
    let ends = |mean: &Estimate| [mean.value, mean.low, mean.high].map(|it| it * factor);
    let all = lines.iter().flat_map(|line| &line.means).flatten().flat_map(ends);
    let scale = Scale::round(all, FOOT..=10.0);
    let (stops, is_ordered) = stops(&axis.values, LEFT + 24.0..=WIDTH - 28.0);
    let (key, height) = key(lines, Point::new(LEFT, FOOT + 3.0 * ROW));

    let mut chart = blank(height).add(key);
    for (value, label) in scale.ticks() {
        let y = scale.place(value);
        chart.append(rule([LEFT, y], [WIDTH - 4.0, y], GRID, 1.0));
        chart.append(lettering(&label, [LEFT - 6.0, y], "end"));
    }
    let mut free_from = f64::NEG_INFINITY;
    for &(x, index) in &stops {
        let value = pen::abridged(&axis.values[index], LETTERING, 1.7 * x.min(WIDTH - x));
        let half = pen::text_width(&value, LETTERING) / 2.0 + 4.0;
        if x - half >= free_from {
            chart.append(lettering(&value, [x, FOOT + 12.0], "middle"));
            free_from = x + half;
        }
    }
    let key = pen::abridged(&axis.key, LETTERING, WIDTH * 0.85);
    chart.append(lettering(&key, [WIDTH / 2.0, FOOT + 30.0], "middle"));
    let spread = if is_ordered { 9.0 } else { 36.0 };
    for (number, Line { colour, means, .. }) in lines.iter().enumerate() {
        // Lines are set a little apart, so that their whiskers do not hide each other.
        let aside = (number as f64 - (lines.len() - 1) as f64 / 2.0) * spread / lines.len() as f64;
        let mut path = Vec::new();
        for (x, mean) in stops.iter().filter_map(|&(x, index)| Some((x + aside, means[index]?))) {
            let [y, low, high] = ends(&mean).map(|it| scale.place(it));
            chart.append(rule([x, low], [x, high], colour, 1.2).set("opacity", 0.6));
            chart.append(pen::circle(Point::new(x, y), 3.0).set("fill", colour.as_str()));
            path.push(Point::new(x, y));
        }
        if is_ordered && path.len() > 1 {
            chart.append(pen::line(&pen::through(path), colour, 1.8));
        }
    }
    chart.to_string()
}

/// The first side's chance after each turn of `review`, with each side's share of the chart in its
/// colour. The turns at the places `marked` are numbered.
pub(super) fn chances(review: &Review, marked: &[usize]) -> String {
    const FOOT: f64 = 160.0;
    let (scenario, turns) = (review.record().scenario(), &review.turns);
    let across = Scale {
        least: 0.0,
        most: (turns.len() - 1).max(1) as f64,
        step: 1.0,
        room: 38.0..=WIDTH - 10.0,
    };
    let up = Scale { least: 0.0, most: 100.0, step: 25.0, room: FOOT..=10.0 };
    let trace = |end: fn(Estimate) -> f64| {
        let at = |(place, turn): (usize, &TurnReviewed)| {
            Point::new(across.place(place as f64), up.place(end(turn.chance.estimate()) * 100.0))
        };
        Vec::from_iter(turns.iter().enumerate().map(at))
    };
    let (line, [left, right]) = (trace(|it| it.value), [*across.room.start(), *across.room.end()]);

    let mut chart = blank(FOOT + 2.0 * ROW + 4.0);
    for (side, edge, inward) in [(SideId::A, FOOT, -10.0), (SideId::B, 10.0, 10.0)] {
        let (ink, corners) = (Ink::of(scenario, side), [right, left].map(|x| Point::new(x, edge)));
        chart.append(pen::shape(&pen::through(line.iter().copied().chain(corners)), ink.pale));
        let name = pen::abridged(scenario.side_name(side), LETTERING, WIDTH / 2.0);
        chart.append(lettering(&name, [left + 5.0, edge + inward], "start").set("fill", ink.dark));
    }
    for (value, label) in up.ticks() {
        let y = up.place(value);
        chart.append(
            rule([left, y], [right, y], pen::FAINT_INK, 0.5)
                .set("opacity", if value == 50.0 { 0.8 } else { 0.25 }),
        );
        chart.append(lettering(&format!("{label}%"), [left - 4.0, y], "end"));
    }
    let band = trace(|it| it.low).into_iter().chain(trace(|it| it.high).into_iter().rev());
    chart.append(pen::shape(&pen::through(band), pen::INK).set("opacity", 0.15));
    chart.append(pen::line(&pen::through(line.iter().copied()), pen::INK, 1.6));
    let mut free_from = f64::NEG_INFINITY;
    for place in (1..turns.len()).filter(|&it| turns[it].turn != turns[it - 1].turn) {
        let x = across.place(place as f64);
        if x >= free_from {
            chart.append(rule(
                [line[place - 1].x, FOOT],
                [line[place - 1].x, FOOT + 5.0],
                pen::FAINT_INK,
                0.5,
            ));
            chart.append(lettering(&turns[place].turn.to_string(), [x, FOOT + 12.0], "middle"));
            free_from = x + ROW;
        }
    }
    chart.append(lettering("turn", [left.midpoint(right), FOOT + 29.0], "middle"));
    for (number, &place) in (1..).zip(marked) {
        let at = line[place.saturating_sub(1)].midpoint(line[place]);
        chart.append(pen::circle(at, 8.0).set("fill", pen::INK));
        chart.append(
            pen::text(&number.to_string(), at, LETTERING)
                .set("text-anchor", "middle")
                .set("fill", pen::PAPER),
        );
    }
    chart.to_string()
}

/// The place and index of each of `values` from left to right, and whether they are numbers.
fn stops(values: &[String], room: RangeInclusive<f64>) -> (Vec<(f64, usize)>, bool) {
    let number = |value: &String| value.parse().ok().filter(|it: &f64| it.is_finite());
    let numbers: Option<Vec<_>> = values.iter().map(number).collect();
    let is_ordered = numbers.is_some();
    let figures = numbers.unwrap_or_else(|| (0..values.len()).map(|it| it as f64).collect());
    let [least, most] = extremes(figures.iter().copied());
    // Words stand clear of the ends, and a lone value in the middle.
    let margin = if is_ordered && least < most { 0.0 } else { 0.5 };
    let scale = Scale { least: least - margin, most: most + margin, step: 1.0, room };
    let mut stops: Vec<_> = figures.iter().map(|&it| scale.place(it)).zip(0..).collect();
    stops.sort_by(|one, other| one.0.total_cmp(&other.0));
    (stops, is_ordered)
}

/// The names of the lines from `start` on, and where the chart may end.
fn key(lines: &[Line], start: Point) -> (Group, f64) {
    let (mut key, mut cursor) = (Group::new(), start);
    let mut foot = start.y - ROW + 4.0;
    for Line { name, colour, .. } in lines.iter().filter(|line| !line.name.is_empty()) {
        let name = &pen::abridged(name, LETTERING, (WIDTH - start.x) * 0.8);
        let width = pen::text_width(name, LETTERING) * 1.15 + 24.0;
        if cursor.x > start.x && cursor.x + width > WIDTH {
            cursor = Point::new(start.x, cursor.y + ROW);
        }
        key.append(pen::circle(cursor + Point::X * 4.0, 4.0).set("fill", colour.as_str()));
        key.append(lettering(name, [cursor.x + 13.0, cursor.y], "start"));
        cursor.x += width;
        foot = cursor.y + ROW / 2.0;
    }
    (key, foot)
}

/// Turns figures into pixels.
struct Scale {
    least: f64,
    most: f64,
    step: f64,
    room: RangeInclusive<f64>,
}

impl Scale {
    /// The scale between round numbers that takes in every finite one of `figures`.
    fn round(figures: impl Iterator<Item = f64>, room: RangeInclusive<f64>) -> Self {
        let [least, most] = extremes(figures);
        let [least, most] =
            if most - least > 1e-9 { [least, most] } else { [least - 1.0, most + 1.0] };
        let finest = (most - least) / 6.0;
        let decade = libm::exp10(libm::log10(finest).floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * decade);
        let step = steps.find(|&step| step >= finest).unwrap_or(10.0 * decade);
        Self { least: (least / step).floor() * step, most: (most / step).ceil() * step, step, room }
    }

    /// Where `figure` falls. One beyond the scale is at its end.
    fn place(&self, figure: f64) -> f64 {
        let share = ((figure - self.least) / (self.most - self.least)).clamp(0.0, 1.0);
        self.room.start() + share * (self.room.end() - self.room.start())
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let places = (-libm::log10(self.step) - 1e-9).ceil().max(0.0) as usize;
        let [first, last] = [self.least, self.most].map(|end| (end / self.step).round() as i64);
        let values = (first..=last).map(|count| count as f64 * self.step);
        values.map(move |value| (value, to_places(value, places)))
    }
}

fn extremes(figures: impl Iterator<Item = f64>) -> [f64; 2] {
    let each = figures.filter(|figure| figure.is_finite()).map(|figure| [figure; 2]);
    each.reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])]).unwrap_or_default()
}

fn blank(height: f64) -> SVG {
    SVG::new().set("viewBox", (0, 0, WIDTH, height)).set("class", "chart").set("fill", pen::INK)
}

fn rule(from: [f64; 2], to: [f64; 2], colour: &str, width: f64) -> Path {
    pen::line(&pen::through([from.into(), to.into()]), colour, width)
}

fn lettering(words: &str, at: [f64; 2], anchor: &str) -> Text {
    pen::text(words, at.into(), LETTERING).set("text-anchor", anchor)
}
