//! Where the table lies on the page.

use engine::geometry::{Bounds, Cm, Point};
use engine::input::Measure;

/// The size that a map is drawn for.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    /// A screen or a sheet of its own, with a title and every name.
    Full,
    /// The width of a printed page, with the table's edge numbered.
    Paper,
    /// A picture in a blog, which may show only a part of the table.
    Post,
    /// A figure in a report, which can be read on a phone. It has only the names that fit.
    Inset,
}

impl Page {
    pub(super) fn width(self) -> f64 {
        match self {
            Self::Full => 1280.0,
            Self::Paper => 720.0,
            Self::Post => 560.0,
            Self::Inset => 340.0,
        }
    }

    /// The space to the left and right of all that is drawn.
    pub(super) fn margin(self) -> f64 {
        match self {
            Self::Full => 40.0,
            Self::Paper => 26.0,
            Self::Post | Self::Inset => 1.0,
        }
    }

    /// Whether the table's edge is numbered.
    pub(super) fn is_graduated(self) -> bool {
        matches!(self, Self::Full | Self::Paper)
    }

    /// The space above the table.
    fn head(self) -> f64 {
        match self {
            Self::Full => 84.0,
            Self::Paper => 8.0,
            Self::Post | Self::Inset => 1.0,
        }
    }
}

/// Turns the table's centimetres into pixels from the north-west corner of what is in view.
pub struct Layout {
    pub page: Page,
    /// The table's size in centimetres.
    pub table: Point,
    /// The part of the table that is drawn.
    pub view: Bounds,
    /// Pixels to a centimetre.
    pub scale: f64,
    /// The view's size in pixels.
    pub size: Point,
    /// Where the view's north-west corner is on the page.
    pub corner: Point,
}

impl Layout {
    /// The layout in which `view`, or else the whole `table`, is as large as will fit.
    pub fn new(table: Point, view: Option<Bounds>, page: Page) -> Self {
        let view = view.unwrap_or(Bounds { low: Point::ZERO, high: table });
        let scale = (page.width() - 2.0 * page.margin()) / (view.high - view.low).max_element();
        let size = (view.high - view.low) * scale;
        let corner = Point::new((page.width() - size.x) / 2.0, page.head());
        Self { page, table, view, scale, size, corner }
    }

    /// The pixel of a place on the table.
    pub fn place(&self, at: Point) -> Point {
        Point::new(at.x - self.view.low.x, self.view.high.y - at.y) * self.scale
    }

    /// The inverse of [`Self::place`].
    pub fn locate(&self, pixel: Point) -> Point {
        self.view.low + Point::new(pixel.x, self.size.y - pixel.y) / self.scale
    }

    /// [`Self::place`] as an SVG transform.
    pub fn transform(&self) -> String {
        let origin = self.place(Point::ZERO);
        format!("matrix({0} 0 0 -{0} {1} {2})", self.scale, origin.x, origin.y)
    }

    /// Whether any of these `pixels` are in view.
    pub fn shows(&self, pixels: &Bounds) -> bool {
        pixels.meets(&Bounds { low: Point::ZERO, high: self.size })
    }
}

/// The side of a square of the grid: a round number of `measure` that parts the longer side of
/// `table` into ten or fewer.
pub fn grid_step(table: Point, measure: Measure) -> Cm {
    let least = table.max_element() / measure.centimetres() / 10.0;
    let decade = libm::exp10(libm::log10(least).floor()).max(1.0);
    let round = match measure {
        Measure::Inches if (5.0..=24.0).contains(&least) => [6.0, 12.0, 24.0],
        _ => [1.0, 2.0, 5.0].map(|factor| factor * decade),
    };
    round.into_iter().find(|&step| step >= least).unwrap_or(10.0 * decade) * measure.centimetres()
}
