//! One cell: a name, a figure such as "4+" or "1,200", or dice such as "3-2-1".

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// `text` on one line, singly spaced, with its accents composed and nothing invisible in it.
pub fn tidy(text: &str) -> String {
    let is_invisible = |each: char| {
        matches!(each, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
            || matches!(each, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let text: String = text.chars().filter(|&each| !is_invisible(each)).nfc().collect();
    let words = text.split(|each: char| each.is_whitespace() || each.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The words of `text` in small letters, without accents or punctuation.
pub fn words(text: &str) -> Vec<String> {
    let letters = text.nfkd().filter(|&each| !is_combining_mark(each));
    let plain: String = letters.flat_map(char::to_lowercase).collect();
    let words = plain.split(|each: char| !each.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The form in which cells are compared: "Hand-to-Hand" and "hand to hand" are `handtohand`.
pub fn key(text: &str) -> String {
    words(text).concat()
}

/// The form in which names are compared, so that two spellings of one brigade are the same.
pub fn spelling(name: &str) -> String {
    let words = words(name).join(" ");
    if words.is_empty() { name.to_owned() } else { words }
}

/// Whether `word` is one of those in `list`, or its plural.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| matches!(word.strip_prefix(known), Some("" | "s")))
}

/// Whether `text` stands for the cell above.
pub fn is_ditto(text: &str) -> bool {
    ["\"", "''", "“", "”", "〃"].contains(&text)
        || ["ditto", "do.", "idem", "as above"].iter().any(|it| text.eq_ignore_ascii_case(it))
}

/// Whether `text` is a spreadsheet's word for a formula that failed, in any language.
pub fn is_error(text: &str) -> bool {
    let is_shout = |it: &str| it.ends_with(['!', '?']) && !it.contains([' ', '#']);
    let is_word = |it: &str| it.len() < 20 && it.to_uppercase() == it && is_shout(it);
    text.strip_prefix('#').is_some_and(|it| is_word(it) || ["N/A", "NV", "N/D"].contains(&it))
        || text.strip_prefix("Err:").is_some_and(is_digits)
}

/// Whether `text` is a way of writing that there is nothing to write, such as a dash.
pub fn is_nothing(text: &str) -> bool {
    text.chars().all(|each| is_dash(each) || each == ' ')
        || ["n/a", "na", "none", "nil"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// A whole number, with any separator of thousands, a plus on either side, or a noun after it.
pub fn whole(text: &str) -> Option<i32> {
    const NOUNS: [&str; 9] =
        ["men", "man", "all ranks", "dice", "die", "attacks", "attack", "bonus", "+"];
    let text = plain(text);
    let text = NOUNS.iter().fold(&*text, |it, noun| it.strip_suffix(noun).unwrap_or(it).trim());
    exactly(decimal(text)?)
}

/// `number`, if it is whole.
pub fn exactly(number: f64) -> Option<i32> {
    (number.fract() == 0.0 && number.abs() <= i32::MAX.into()).then_some(number as i32)
}

fn decimal(text: &str) -> Option<f64> {
    ungrouped(text).unwrap_or_else(|| text.replace(',', ".")).parse().ok()
}

/// A unit's strength, as an order of battle gives it when it is not a plain number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strength {
    /// "c. 600", "600?" or "600 sabres".
    Men(f64),
    /// "?", or a count of something else, as in "6 guns".
    Unknown,
}

/// What `text` says of a unit's strength, if that is what it is about.
pub fn strength(text: &str) -> Option<Strength> {
    const BEFORE: &str = "c ca circa about abt approx approximately around est env some";
    const AFTER: &str = "men man est approx ish sabre saber bayonet musket rifle strong all rank \
                         soldier trooper homme mann hombre";
    const OTHERS: &str = "gun piece figure fig model base stand squadron sqn sqdn company companies \
                          coy battalion bn btn";
    let text = plain(text);
    let text = text.split(['(', '[']).next().unwrap_or_default();
    let is_digit = |it: char| it.is_ascii_digit();
    let (Some(first), Some(last)) = (text.find(is_digit), text.rfind(is_digit)) else {
        let is_unknown = text.starts_with('?') || is_among(&key(text), "unknown unk tbd tbc");
        return is_unknown.then_some(Strength::Unknown);
    };
    let (before, after) = (&text[..first], words(&text[last + 1..]));
    let number = decimal(&text[first..=last]).filter(|_| !before.contains('-'))?;
    if !words(before).iter().all(|word| is_among(word, BEFORE)) || text.contains('%') {
        None
    } else if after.iter().all(|word| is_among(word, AFTER)) {
        Some(Strength::Men(number))
    } else {
        is_among(&after[0], OTHERS).then_some(Strength::Unknown)
    }
}

/// "1,200", "1.200,00" or "1 200" as a program would write it.
fn ungrouped(text: &str) -> Option<String> {
    let mark = text.chars().find(|each| !each.is_ascii_digit())?;
    let point = match mark {
        ',' => &['.'][..],
        '.' => &[','],
        ' ' | '\'' | '’' => &['.', ','],
        _ => return None,
    };
    let (whole, fraction) = text.split_once(point).unwrap_or((text, "0"));
    let groups: Vec<_> = whole.split(mark).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3 && is_digits(group));
    is_grouped.then(|| format!("{}.{fraction}", groups.concat()))
}

/// Why a cell is not a number of dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotDice {
    /// A spreadsheet took "3-2-1" for a date, and which figure was which is lost.
    Date,
    Other,
}

/// Dice at close, middle and long range, from one figure or three.
pub fn dice(text: &str) -> Result<[i32; 3], NotDice> {
    let text = plain(text);
    let text = text.trim_start_matches(['\'', '=']).trim_matches(['"', '[', ']']);
    if is_date(text) {
        return Err(NotDice::Date);
    } else if let Some(same) = whole(text) {
        return Ok([same; 3]);
    }
    let parts = text.split(['-', '/', ',', ' ']).filter(|part| !part.is_empty());
    let figures = parts.map(|part| part.parse().ok()).collect::<Option<Vec<i32>>>();
    let figures = figures.filter(|_| !text.starts_with('-'));
    figures.and_then(|figures| figures.try_into().ok()).ok_or(NotDice::Other)
}

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Whether a name is nothing but a date, such as the "Jan-95" that a spreadsheet makes of "1/95".
pub fn is_only_date(name: &str) -> bool {
    words(name).iter().all(|it| is_digits(it) || MONTHS.contains(&it.as_str())) && is_date(name)
}

/// Whether `text` is a date in some country's style, or the count of days that stands for one.
fn is_date(text: &str) -> bool {
    let parts = words(text);
    let is_padded = |part: &String| {
        is_digits(part) && (part.len() == 4 || part.len() == 2 && part.starts_with('0'))
    };
    let is_month = |part: &String| MONTHS.iter().any(|month| part.starts_with(month));
    whole(text).is_some_and(|days| (30_000..60_000).contains(&days))
        || parts.len() >= 3 && parts.iter().any(is_padded)
        || parts.iter().any(is_month) && parts.iter().any(|part| is_digits(part))
}

/// The rating in "Staff Rating 8" or "SR8".
pub fn staff_rating(text: &str) -> Option<i32> {
    let key = key(text);
    let figure = ["staffrating", "staff", "sr"].iter().find_map(|word| key.strip_prefix(word))?;
    figure.parse().ok()
}

/// The name and the staff rating in "Picton (8)" or "Picton (SR 8)".
pub fn rated(text: &str) -> (&str, Option<i32>) {
    let split = || {
        let (name, note) = text.strip_suffix(')')?.rsplit_once('(')?;
        let rating = staff_rating(note).or_else(|| whole(note)).filter(|it| (0..=12).contains(it));
        Some((name.trim(), Some(rating?))).filter(|(name, _)| !name.is_empty())
    };
    split().unwrap_or((text, None))
}

/// The lines of a list of abilities, each in the pieces between its commas.
pub fn items(text: &str) -> Vec<Vec<String>> {
    let is_item = |item: &String| !key(item).is_empty() && !is_nothing(item);
    let lines = split_outside_brackets(text, &[';', '|', '•', '\n', '\r']);
    let items = |line| split_outside_brackets(line, &[',', '/', '&']).into_iter().map(tidy);
    let lines = lines.into_iter().filter(|line| !is_nothing(line.trim()));
    lines.map(|line| items(line).filter(is_item).collect()).collect()
}

fn split_outside_brackets<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let (mut pieces, mut start, mut closes_at) = (Vec::new(), 0, 0);
    for (at, character) in text.char_indices() {
        if matches!(character, '(' | '[') {
            closes_at = text[at..].find([')', ']']).map_or(0, |length| at + length);
        } else if at >= closes_at && separators.contains(&character) {
            pieces.push(&text[start..at]);
            start = at + character.len_utf8();
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// `text` in small letters, with ordinary digits, spaces and dashes.
fn plain(text: &str) -> String {
    let letters = text.nfkc().map(|each| if is_dash(each) { '-' } else { each });
    letters.collect::<String>().trim().to_lowercase()
}

fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '−')
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
