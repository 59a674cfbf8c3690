//! `--vary KEY=a,b,c` and `--vary KEY=FROM..TO:STEP`

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use serde_json::Value;

use super::Error;
use engine::input::{Problems, Source, printable};
use engine::rules::Layers;

/// The most values that one key may be given.
const MAX_VALUES: usize = 1000;

/// A key, and the values that it is to take in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Vary {
    pub key: String,
    /// As they would follow `KEY=` in `--set`; never empty.
    pub values: Vec<String>,
}

impl Vary {
    /// `layers` with the key set to `value` on top.
    pub fn lay(&self, value: &str, layers: &Layers) -> Result<Layers, Problems> {
        let setting = Source::setting(&format!("{}={value}", self.key))?;
        Ok(layers.clone().with(Source { name: "--vary".into(), ..setting }))
    }
}

/// Refuses a key that is varied twice.
pub(super) fn check_distinct(all: &[Vary]) -> Result<(), Error> {
    let Some(twice) = (0..all.len()).find(|&at| all[..at].iter().any(|it| it.key == all[at].key))
    else {
        return Ok(());
    };
    let key = &all[twice].key;
    Err(Error::usage(
        format!("`{key}` is varied twice"),
        format!("give all its values at once, as in `{key}=1,2,3`"),
    ))
}

/// One of the values, as the number or the like that it is, or else as text.
pub(super) fn as_json(value: &str) -> Value {
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}

impl Display for Vary {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.key, self.values.join(","))
    }
}

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "write it like `shock.reach=0,5,10` or `shock.reach=0..10:2`";
        let text = printable(text);
        let (key, list) = text.split_once('=').filter(|it| !it.0.trim().is_empty()).ok_or(FORM)?;
        let mut values = Vec::new();
        for item in items(list) {
            match item.split_once("..") {
                _ if item.is_empty() => return Err(FORM.into()),
                Some((from, rest)) => values.extend(range(from, rest)?.take(MAX_VALUES + 1)),
                None => values.push(item.to_owned()),
            }
            if values.len() > MAX_VALUES {
                return Err(format!("that is past the limit of {MAX_VALUES} values"));
            }
        }
        Ok(Self { key: key.trim().to_owned(), values })
    }
}

/// Splits at commas, except within the brackets of a value that is itself a list.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_boundary = move |character| {
        depth += i32::from(character == '[') - i32::from(character == ']');
        character == ',' && depth <= 0
    };
    list.split(is_boundary).map(str::trim)
}

/// The numbers from `from` to the end in `rest`, both included, by its step or else by 1.
fn range(from: &str, rest: &str) -> Result<impl Iterator<Item = String>, &'static str> {
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.abs() < 1e9);
    let [Some(from), Some(to), Some(step)] = [from, to, step].map(number) else {
        return Err("a range is of plain numbers, as in `10..50` or, with a step, `10..50:5`");
    };
    if step == 0.0 {
        return Err("the step of a range cannot be 0");
    }
    let steps = ((to - from) / step).abs() + 1e-9;
    let step = step.copysign(to - from);
    // Rounding drops the noise of steps such as 0.1, and adding zero turns −0 into 0.
    let value = move |count| ((from + step * count as f64) * 1e6).round() / 1e6 + 0.0;
    Ok((0..=steps as u64).map(move |count| value(count).to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<String, String> {
        text.parse().map(|vary: Vary| vary.values.join(" "))
    }

    #[test]
    fn lists_and_ranges_may_be_mixed() {
        assert_eq!(values("k=new, all").unwrap(), "new all");
        assert_eq!(values("k=1..3,10..25:10").unwrap(), "1 2 3 10 20");
        assert_eq!(values("k=1..-1").unwrap(), "1 0 -1");
        assert_eq!(values("k=0..0.3:0.1").unwrap(), "0 0.1 0.2 0.3");
        assert_eq!(values("k=[12,2],[16,2]").unwrap(), "[12,2] [16,2]");
    }

    #[test]
    fn what_is_malformed_or_endless_is_refused() {
        for text in ["k", "=1", "k=", "k=1,,2", "k=1..", "k=1..2:0", "k=1..inf", "k=0..1:1e-300"] {
            assert!(values(text).is_err(), "{text}");
        }
    }
}
