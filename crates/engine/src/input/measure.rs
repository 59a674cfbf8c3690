//! Centimetres and inches.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::{Display, VariantArray};

use crate::geometry::{Cm, EPSILON};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray, Serialize, Deserialize,
)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum Measure {
    /// Centimetres, in which the engine works.
    #[default]
    #[serde(rename = "cm")]
    #[strum(to_string = "cm")]
    Centimetres,
    #[serde(rename = "in")]
    #[strum(to_string = "in")]
    Inches,
}

impl Measure {
    /// The length of one of it.
    pub fn centimetres(self) -> Cm {
        match self {
            Self::Centimetres => 1.0,
            Self::Inches => 2.54,
        }
    }

    /// Its name in a sentence, where "in" would be misread.
    pub fn in_full(self) -> &'static str {
        match self {
            Self::Centimetres => "centimetres",
            Self::Inches => "inches",
        }
    }

    /// The measure that a word such as `in` or `inches` names.
    pub fn named(word: &str) -> Option<Self> {
        match word.trim().to_lowercase().as_str() {
            "cm" | "centimetres" | "centimeters" => Some(Self::Centimetres),
            "in" | "inch" | "inches" | "\"" | "″" | "”" => Some(Self::Inches),
            _ => None,
        }
    }

    /// A length for people to read, to one decimal place: "27 cm", "13.3 in".
    pub fn show(self, length: Cm) -> String {
        self.show_to(length, 1)
    }

    /// Lengths that are read side by side, such as a distance and its limit. Those that differ get
    /// figures that differ: "27.04 cm" and "27 cm".
    pub fn show_apart<const N: usize>(self, lengths: [Cm; N]) -> [String; N] {
        let places = self.places_apart(&lengths);
        lengths.map(|length| self.show_to(length, places))
    }

    /// The fewest decimal places, from one up, that tell `lengths` apart unless they are equal.
    pub fn places_apart(self, lengths: &[Cm]) -> u8 {
        /// Enough for lengths that differ by [`EPSILON`], in any measure.
        const MOST: u8 = 7;
        let are_confused = |one: Cm, other: Cm, places| {
            (one - other).abs() > EPSILON
                && self.figure_to(one, places) == self.figure_to(other, places)
        };
        let is_clear = |&places: &u8| {
            !lengths.iter().any(|&one| lengths.iter().any(|&it| are_confused(one, it, places)))
        };
        (1..MOST).find(is_clear).unwrap_or(MOST)
    }

    /// A length to at most so many decimal places.
    pub fn show_to(self, length: Cm, places: u8) -> String {
        format!("{} {self}", self.figure_to(length, places))
    }

    /// The number in [`Self::show`].
    pub fn figure(self, length: Cm) -> f64 {
        self.figure_to(length, 1)
    }

    /// The number in [`Self::show_to`].
    pub fn figure_to(self, length: Cm, places: u8) -> f64 {
        let scale = f64::from(10_u32.pow(places.into()));
        (length / self.centimetres() * scale).round() / scale + 0.0
    }

    /// A length as a value for a file in this measure. It reads back as exactly the same length.
    pub(super) fn write(self, length: Cm) -> Value {
        let ruler = Ruler { measure: self, scale: 1.0 };
        let bare = length / self.centimetres();
        match [tidy(bare), bare].into_iter().find(|&figure| ruler.bare(figure) == length) {
            Some(figure) => figure.into(),
            None => format!("{length} cm").into(),
        }
    }
}

/// How the lengths in one file become centimetres.
#[derive(Clone, Copy, Debug)]
pub struct Ruler {
    /// The measure of a bare number.
    pub measure: Measure,
    /// Multiplies every length.
    pub scale: f64,
}

impl Default for Ruler {
    fn default() -> Self {
        Self { measure: Measure::default(), scale: 1.0 }
    }
}

impl Ruler {
    /// The length that a bare number stands for.
    pub fn bare(self, figure: f64) -> Cm {
        self.convert(figure, self.measure.centimetres())
    }

    /// The length that a text such as `12in`, `20 cm` or `6 ft` stands for.
    pub fn parse(self, text: &str) -> Option<Cm> {
        let is_figure = |each: char| each.is_ascii_digit() || "+-.".contains(each);
        let text = text.trim();
        let (figure, unit) =
            text.split_at(text.find(|each| !is_figure(each)).unwrap_or(text.len()));
        let size = match unit.trim().to_lowercase().as_str() {
            "" => self.measure.centimetres(),
            "mm" => 0.1,
            "m" => 100.0,
            "ft" | "foot" | "feet" | "'" => 30.48,
            unit => Measure::named(unit)?.centimetres(),
        };
        Some(self.convert(figure.parse().ok()?, size))
    }

    fn convert(self, figure: f64, size: Cm) -> Cm {
        let factor = size * self.scale;
        // Adding zero turns −0 into 0, which is how it would be written back.
        0.0 + if factor == 1.0 { figure } else { tidy(figure * factor) }
    }
}

/// Drops the noise of a conversion, so that the same length is the same number however it arose.
fn tidy(figure: f64) -> f64 {
    let round = (figure * 1e5).round() / 1e5;
    if (figure - round).abs() < 1e-10 { round } else { figure }
}
