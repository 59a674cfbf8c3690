//! The inks and shapes of charts, and of a map's lettering and margins. Lengths here are pixels.

use svg::node::element::{Circle, Group, Path, Rectangle, Text, Title};

use engine::geometry::Point;

/// The page.
pub const PAPER: &str = "#fffdf6";
/// Lines and lettering.
pub const INK: &str = "#26221c";
/// Lettering that matters less.
pub const FAINT_INK: &str = "#564b37";
/// The face of the title and of place names.
pub const SERIF: &str = "Georgia, 'Times New Roman', 'Liberation Serif', serif";

/// A length with no more digits than can be seen.
pub fn short(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

/// A group whose origin is `at`.
pub fn group_at(at: Point) -> Group {
    Group::new().set("transform", format!("translate({} {})", short(at.x), short(at.y)))
}

/// A group whose origin is `at`, turned clockwise by `degrees`.
pub fn group_turned(at: Point, degrees: f64) -> Group {
    let [x, y, degrees] = [at.x, at.y, degrees].map(short);
    Group::new().set("transform", format!("translate({x} {y}) rotate({degrees})"))
}

pub fn rectangle(centre: Point, size: Point) -> Rectangle {
    let corner = centre - size / 2.0;
    Rectangle::new()
        .set("x", short(corner.x))
        .set("y", short(corner.y))
        .set("width", short(size.x))
        .set("height", short(size.y))
}

pub fn circle(centre: Point, radius: f64) -> Circle {
    Circle::new().set("cx", short(centre.x)).set("cy", short(centre.y)).set("r", short(radius))
}

/// The path data of a line through `points`.
pub fn through(points: impl IntoIterator<Item = Point>) -> String {
    let pairs: Vec<_> =
        points.into_iter().map(|at| format!("{} {}", short(at.x), short(at.y))).collect();
    format!("M{}", pairs.join("L"))
}

/// A filled path.
pub fn shape(data: &str, colour: &str) -> Path {
    Path::new().set("d", data).set("fill", colour)
}

/// An unfilled path.
pub fn line(data: &str, colour: &str, width: f64) -> Path {
    shape(data, "none").set("stroke", colour).set("stroke-width", short(width))
}

/// One line of lettering, with `at` half way up its letters.
pub fn text(words: &str, at: Point, size: f64) -> Text {
    Text::new(printable(words))
        .set("x", short(at.x))
        .set("y", short(at.y + 0.35 * size))
        .set("font-size", short(size))
}

/// About how wide `words` are. The reader's fonts are unknown, so it can be no more than that.
pub fn text_width(words: &str, size: f64) -> f64 {
    let ems = words.chars().map(|letter| match letter {
        ' ' | '/' | '.' | ',' | '\'' | 'i' | 'j' | 'l' | 't' | 'f' | 'r' | 'I' => 0.3,
        'm' | 'w' | 'A'..='Z' => 0.72,
        '\u{2e80}'.. => 1.0,
        _ => 0.56,
    });
    ems.sum::<f64>() * size
}

/// `words`, cut short with an ellipsis if they are wider than `room`.
pub fn abridged(words: &str, size: f64, room: f64) -> String {
    if text_width(words, size) <= room {
        return words.to_owned();
    }
    let ends = words.char_indices().map(|(end, _)| end);
    let end = ends.take_while(|&end| text_width(&words[..end], size) + size <= room).last();
    format!("{}…", words[..end.unwrap_or(0)].trim_end())
}

/// The tooltip, and the name for screen readers, of the element that holds it.
pub fn title(words: &str) -> Title {
    Title::new(printable(words))
}

/// `words` without the characters that XML forbids even when they are escaped.
fn printable(words: &str) -> String {
    words.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}
