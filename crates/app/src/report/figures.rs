//! Estimates as people read them.

use lab::stats::Estimate;

/// A whole number with its thousands marked: "12,500".
pub fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A share as a percentage and its interval: `["52.1%", "49.0 to 55.2"]`.
pub fn share(share: Estimate) -> [String; 2] {
    let [low, high] = [share.low, share.high].map(|end| to_places(end * 100.0, 1));
    [percent(share.value), format!("{low} to {high}")]
}

/// A chance as a percentage, which is 0 or 100 only if it is that but for the rounding of sums.
pub fn percent(chance: f64) -> String {
    const NOISE: f64 = 1e-11;
    match chance.clamp(0.0, 1.0) * 100.0 {
        rare if rare > NOISE && rare < 0.05 => "<0.1%".into(),
        usual if (99.95..100.0 - NOISE).contains(&usual) => ">99.9%".into(),
        percent => format!("{:.1}%", percent.abs()),
    }
}

/// A mean that is not negative, and its interval if it has one: `["3.41", "3.30 to 3.52"]`.
pub fn mean(mean: Estimate) -> [String; 2] {
    let show = |figure| to_places(figure, places_for(mean.value));
    let has_spread = mean.high.is_finite() && mean.low < mean.high;
    let interval = has_spread.then(|| format!("{} to {}", show(mean.low), show(mean.high)));
    [show(mean.value), interval.unwrap_or_default()]
}

/// The decimal places that suit a mean of this size.
pub fn places_for(mean: f64) -> usize {
    match mean {
        0.0 | 100.0.. => 0,
        10.0.. => 1,
        0.1.. => 2,
        rare => 1 + (-rare.log10()).ceil() as usize,
    }
}

/// A figure to so many decimal places. One that rounds to zero has no sign.
pub fn to_places(figure: f64, places: usize) -> String {
    with_sign(figure, places, "")
}

/// The same for a difference, which has a plus if it is above zero.
pub fn signed(figure: f64, places: usize) -> String {
    with_sign(figure, places, "+")
}

fn with_sign(figure: f64, places: usize, plus: &str) -> String {
    let size = figure.abs();
    let digits =
        if places == 0 { thousands(size.round() as u64) } else { format!("{size:.places$}") };
    let is_zero = digits.chars().all(|it| matches!(it, '0' | '.'));
    match (is_zero, figure < 0.0) {
        (true, _) => digits,
        (false, true) => format!("−{digits}"),
        (false, false) => format!("{plus}{digits}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lab::stats::Sample;

    #[test]
    fn what_is_rare_is_not_shown_as_impossible() {
        assert_eq!(share(Estimate::share(50, 100)), ["50.0%", "40.4 to 59.6"]);
        let shown = [0, 1, 9999, 10_000].map(|count| share(Estimate::share(count, 10_000)));
        assert_eq!(shown.map(|[value, _]| value), ["0.0%", "<0.1%", ">99.9%", "100.0%"]);
    }

    #[test]
    fn zero_has_no_sign() {
        let figures = [-0.004, -0.0, 0.004, -0.006, 1.5];
        assert_eq!(figures.map(|it| signed(it, 2)), ["0.00", "0.00", "0.00", "−0.01", "+1.50"]);
        assert_eq!([-0.4, -0.0, -1200.0].map(|it| to_places(it, 0)), ["0", "0", "−1,200"]);
    }

    #[test]
    fn a_mean_has_places_to_suit_its_size() {
        let shown = |values: &[f64]| {
            let mut sample = Sample::default();
            values.iter().for_each(|&value| sample.add(value));
            mean(sample.estimate().at_least(0.0))
        };
        assert_eq!(shown(&[12_004.0, 12_006.0]), ["12,005", "11,992 to 12,018"]);
        assert_eq!(shown(&[1.0, 3.0]), ["2.00", "0.00 to 14.71"]);
        assert_eq!(shown(&[0.0042]), ["0.0042", ""]);
        assert_eq!(shown(&[0.0, 0.0]), ["0", ""]);
    }
}
