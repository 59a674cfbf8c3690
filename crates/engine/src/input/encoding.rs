//! From bytes to text, for every kind of file.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{Problem, Problems};

/// The text of a file, with its byte-order mark and line endings as they were.
#[derive(Clone, Debug)]
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
}

/// The text in `bytes`, which are those of the file `name` and may be of any length.
pub fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Decoded<'a>, Problems> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        // The detector does not know UTF-16.
        (_, [1..=0xff, 0, ..]) => UTF_16LE,
        (_, [0, 1..=0xff, ..]) => UTF_16BE,
        _ => detect(bytes),
    };
    match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) if !text.contains('\0') => Ok(Decoded { text, encoding }),
        _ => Err(Problem::error(format!("`{name}` is not a text file, or is damaged"))
            .help("save it as plain text, in UTF-8")
            .into()),
    }
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, and learns nothing from lines of ASCII.
    const MOST_LINES: usize = 1000;
    // It takes its hint as a country's domain. With none, a short file's `Château` is Baltic.
    const WESTERN_EUROPE: &[u8] = b"fr";
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    lines.take(MOST_LINES).for_each(|line| _ = detector.feed(line, false));
    detector.feed(&[], true);
    detector.guess(Some(WESTERN_EUROPE), Utf8Detection::Allow)
}
