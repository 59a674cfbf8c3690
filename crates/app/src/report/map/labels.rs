//! Lettering on the table, each name put where it hides the least.

use svg::Node;
use svg::node::element::Group;

use super::layout::Page;
use super::{Ink, pen};
use engine::geometry::{Bounds, Point};

/// The hidden area, in square pixels, that is worth a move to the next best place.
const RELUCTANCE: f64 = 3.0;
/// The share of the name of a unit or commander that may lie on other things.
const MOST_HIDDEN: f64 = 0.35;
/// How much wider than it is reckoned a name may be, in the reader's own font.
const WIDEST_FONT: f64 = 1.15;
/// The clear space around a name.
const GAP: f64 = 1.5;
/// The most letters of a name that are written on the table.
const LONGEST: usize = 48;

/// The names written so far, and the ground that later ones should keep off.
pub struct Labels {
    table: Bounds,
    page: Page,
    taken: Vec<Bounds>,
    written: Group,
}

pub struct Label {
    lines: Vec<String>,
    style: Style,
}

#[derive(Clone, Copy)]
pub enum Style {
    Unit(Ink),
    Commander(Ink),
    Objective(Page),
    Place(Page),
}

/// Somewhere that a name might go.
#[derive(Clone, Copy)]
pub struct Spot {
    /// The middle of the name.
    pub at: Point,
    /// The way that it reads; of length 1.
    pub along: Point,
}

impl Labels {
    /// No names yet, on a table of this many pixels.
    pub fn new(table: Point, page: Page) -> Self {
        let written = Group::new()
            .set("text-anchor", "middle")
            .set("stroke", pen::PAPER)
            .set("stroke-opacity", 0.88)
            .set("stroke-width", 3.2)
            .set("stroke-linejoin", "round")
            .set("paint-order", "stroke")
            .set("pointer-events", "none");
        Self { table: Bounds { low: Point::ZERO, high: table }, page, taken: Vec::new(), written }
    }

    /// Keeps later names off `ground`.
    pub fn reserve(&mut self, ground: Bounds) {
        self.taken.push(ground);
    }

    /// Takes the best of `spots` for something of `size`. Earlier spots are preferred.
    pub fn claim(&mut self, size: Point, spots: impl IntoIterator<Item = Spot>) -> Option<Spot> {
        let costed = spots.into_iter().zip(0..).map(|(spot, rank)| {
            (self.hidden_by(spot.bounds(size)) + RELUCTANCE * f64::from(rank), spot)
        });
        let (_, best) = costed.min_by(|(one, _), (other, _)| one.total_cmp(other))?;
        self.reserve(best.bounds(size));
        Some(best)
    }

    /// Writes `label` at the best of `spots`. An inset has it only where it hides nothing, and a
    /// post only where it is wholly in view.
    pub fn write(&mut self, label: &Label, mut spots: Vec<Spot>) {
        let size = label.size() * Point::new(WIDEST_FONT, 1.0);
        spots.retain(|spot| {
            let ground = spot.bounds(size);
            match self.page {
                Page::Full | Page::Paper => true,
                Page::Post => self.table.contains(ground.low) && self.table.contains(ground.high),
                Page::Inset => self.hidden_by(ground) < RELUCTANCE,
            }
        });
        if let Some(spot) = self.claim(label.size(), spots) {
            self.written.append(label.draw(spot));
        }
    }

    /// Writes `label` next to `owner`, if it can on the side toward `way`, unless all is too crowded.
    pub fn write_beside(&mut self, label: &Label, owner: Bounds, way: Point) {
        let (size, mut spots) = (label.size(), label.spots_beside(owner, way));
        let most_hidden = match label.style {
            Style::Unit(_) | Style::Commander(_) => MOST_HIDDEN * size.element_product(),
            Style::Objective(_) | Style::Place(_) => f64::INFINITY,
        };
        spots.retain(|spot| self.hidden_by(spot.bounds(size)) <= most_hidden);
        self.write(label, spots);
    }

    /// All the names.
    pub fn draw(self) -> Group {
        self.written
    }

    /// How much would be lost by writing on `ground`. Off the table is worst, as it is cut off.
    fn hidden_by(&self, ground: Bounds) -> f64 {
        let shared = |other: &Bounds| {
            let extent = ground.high.min(other.high) - ground.low.max(other.low);
            extent.max(Point::ZERO).element_product()
        };
        4.0 * (shared(&ground) - shared(&self.table)) + self.taken.iter().map(shared).sum::<f64>()
    }
}

impl Label {
    /// `name` on one line, or on two if it is wider than `room` and has a space to break at.
    pub fn new(name: &str, style: Style, room: f64) -> Self {
        let name = match name.char_indices().nth(LONGEST) {
            Some((cut, _)) => format!("{}…", &name[..cut]),
            None => name.to_owned(),
        };
        let middle = name.match_indices(' ').min_by_key(|(at, _)| at.abs_diff(name.len() / 2));
        let lines = match middle {
            Some((at, _)) if style.width_of(&name) > room => {
                vec![name[..at].to_owned(), name[at + 1..].to_owned()]
            }
            _ => vec![name],
        };
        Self { lines, style }
    }

    /// The same with one more line.
    pub fn and(mut self, line: String) -> Self {
        self.lines.push(line);
        self
    }

    pub fn size(&self) -> Point {
        let width = self.lines.iter().map(|line| self.style.width_of(line)).fold(0.0, f64::max);
        Point::new(width, self.style.size() * self.lines.len() as f64) + 2.0 * GAP
    }

    /// The places around `owner`: squarely beside it first, and of those the nearest to `way`.
    pub fn spots_beside(&self, owner: Bounds, way: Point) -> Vec<Spot> {
        let mut sides = [Point::Y, Point::NEG_Y, Point::X, Point::NEG_X];
        sides.sort_by(|one, other| other.dot(way).total_cmp(&one.dot(way)));
        sides[1..].rotate_right(1); // The far side is better than a flank, where neighbours stand.
        let reach = (owner.high - owner.low + self.size()) / 2.0;
        let slid = |slide: f64| {
            sides.map(|side| {
                Spot::level(owner.low.midpoint(owner.high) + (side + side.perp() * slide) * reach)
            })
        };
        [0.0, 0.3, -0.3, 0.6, -0.6, 1.0].into_iter().flat_map(slid).collect()
    }

    fn draw(&self, spot: Spot) -> Group {
        let size = self.style.size();
        let group =
            pen::group_turned(spot.at, libm::atan2(spot.along.y, spot.along.x).to_degrees());
        let group = match self.style {
            Style::Unit(ink) => group.set("fill", ink.dark),
            Style::Commander(ink) => {
                group.set("fill", ink.dark).set("font-weight", "bold").set("font-style", "italic")
            }
            Style::Objective(_) => group
                .set("fill", pen::INK)
                .set("font-family", pen::SERIF)
                .set("font-weight", "bold"),
            Style::Place(_) => group
                .set("fill", pen::FAINT_INK)
                .set("font-family", pen::SERIF)
                .set("font-style", "italic"),
        };
        let top = -size * (self.lines.len() - 1) as f64 / 2.0;
        self.lines.iter().zip(0..).fold(group, |group, (line, row)| {
            group.add(pen::text(line, Point::new(0.0, top + size * f64::from(row)), size))
        })
    }
}

impl Style {
    fn size(self) -> f64 {
        match self {
            Self::Objective(Page::Full) | Self::Place(Page::Full) => 14.0,
            _ => 11.0,
        }
    }

    fn width_of(self, words: &str) -> f64 {
        let bold = matches!(self, Self::Commander(_) | Self::Objective(_));
        pen::text_width(words, self.size()) * if bold { 1.08 } else { 1.0 }
    }
}

impl Spot {
    /// A spot for level lettering.
    pub fn level(at: Point) -> Self {
        Self { at, along: Point::X }
    }

    /// The box that holds something of `size` here.
    pub fn bounds(self, size: Point) -> Bounds {
        let half = (self.along.abs() * size.x + self.along.perp().abs() * size.y) / 2.0;
        Bounds { low: self.at - half, high: self.at + half }
    }
}
