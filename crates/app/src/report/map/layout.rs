//! Where the table lies on the page.

use engine::geometry::{Cm, Point};

/// The size that a map is drawn for.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    /// A screen or a sheet of its own, with a title and every name.
    Full,
    /// A figure in a report, which can be read on a phone. It has only the names that fit.
    Inset,
}

impl Page {
    pub(super) fn width(self) -> f64 {
        match self {
            Self::Full => 1280.0,
            Self::Inset => 340.0,
        }
    }

    /// The space to the left and right of all that is drawn.
    pub(super) fn margin(self) -> f64 {
        match self {
            Self::Full => 40.0,
            Self::Inset => 1.0,
        }
    }

    /// The space above the table.
    fn head(self) -> f64 {
        match self {
            Self::Full => 84.0,
            Self::Inset => 1.0,
        }
    }
}

/// Turns the table's centimetres into pixels from its north-west corner.
pub struct Layout {
    pub page: Page,
    /// The table's size in centimetres.
    pub table: Point,
    /// Pixels to a centimetre.
    pub scale: f64,
    /// The table's size in pixels.
    pub size: Point,
    /// Where the table's north-west corner is on the page.
    pub corner: Point,
}

impl Layout {
    /// The layout in which `table` is as large as will fit.
    pub fn new(table: Point, page: Page) -> Self {
        let scale = (page.width() - 2.0 * page.margin()) / table.max_element();
        let size = table * scale;
        let corner = Point::new((page.width() - size.x) / 2.0, page.head());
        Self { page, table, scale, size, corner }
    }

    /// The pixel of a place on the table.
    pub fn place(&self, at: Point) -> Point {
        Point::new(at.x, self.table.y - at.y) * self.scale
    }

    /// The inverse of [`Self::place`].
    pub fn locate(&self, pixel: Point) -> Point {
        Point::new(pixel.x, self.size.y - pixel.y) / self.scale
    }

    /// [`Self::place`] as an SVG transform.
    pub fn transform(&self) -> String {
        format!("matrix({0} 0 0 -{0} 0 {1})", self.scale, self.size.y)
    }

    /// A round length that parts the table's longer side into ten or fewer.
    pub fn grid_step(&self) -> Cm {
        let least = self.table.max_element() / 10.0;
        let decade = libm::exp10(libm::log10(least).floor()).max(1.0);
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * decade);
        steps.find(|&step| step >= least).unwrap_or(10.0 * decade)
    }
}
