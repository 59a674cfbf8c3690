use super::*;
use engine::dice::{Reading, Stream};

#[track_caller]
fn check(estimate: Estimate, expected: [f64; 3]) {
    let found = [estimate.value, estimate.low, estimate.high];
    let is_near = found.iter().zip(expected).all(|(found, it)| (found - it).abs() < 1e-4);
    assert!(is_near, "{found:?} is not {expected:?}");
}

fn mean_of(values: impl IntoIterator<Item = f64>) -> Estimate {
    let mut sample = Sample::default();
    values.into_iter().for_each(|value| sample.add(value));
    sample.estimate()
}

#[test]
fn shares_have_wilsons_interval() {
    check(Estimate::share(50, 100), [0.5, 0.4038, 0.5962]);
    check(Estimate::share(1, 29), [0.0345, 0.0061, 0.1718]);
    check(Estimate::share(0, 20), [0.0, 0.0, 0.1611]);
    check(Estimate::share(20, 20), [1.0, 0.8389, 1.0]);
}

#[test]
fn means_have_students_interval() {
    check(mean_of([1.0, 3.0]), [2.0, 2.0 - 12.7062, 2.0 + 12.7062]);
    check(mean_of([1.0, 2.0, 3.0, 4.0, 5.0]), [3.0, 1.0368, 4.9632]);
    // The standard error of these 40,000 values is 0.05.
    check(mean_of([-10.0, 10.0].repeat(20_000)), [0.0, -0.098, 0.098]);
}

#[test]
fn a_spread_is_not_lost_beside_a_large_mean() {
    check(mean_of([1e9 + 1.0, 1e9 + 3.0]), [1e9 + 2.0, 1e9 - 10.7062, 1e9 + 14.7062]);
}

#[test]
fn a_sample_is_the_same_wherever_it_is_cut() {
    let values = Vec::from_iter((1..100).map(|it| f64::from(it * it) * 0.37 - 500.0));
    let sample_of = |values: &[f64]| {
        let mut sample = Sample::default();
        values.iter().for_each(|&value| sample.add(value));
        sample
    };
    for cut in 0..values.len() {
        let mut merged = sample_of(&values[cut..]);
        merged.merge(&sample_of(&values[..cut]));
        assert_eq!(merged.estimate(), sample_of(&values).estimate());
    }
}

#[test]
fn values_that_never_differ_have_an_exact_mean() {
    assert_eq!(mean_of([7.0; 1000]), Estimate { value: 7.0, low: 7.0, high: 7.0 });
}

#[test]
fn too_small_a_sample_rules_nothing_out() {
    let one = mean_of([4.0]);
    assert_eq!(one, Estimate { value: 4.0, low: f64::NEG_INFINITY, high: f64::INFINITY });
    let none = Estimate::share(0, 0);
    assert!(none.value.is_nan() && mean_of([]).value.is_nan());
    assert_eq!((none.low, none.high), (0.0, 1.0));
}

#[test]
fn intervals_cover_the_truth_nineteen_times_in_twenty() {
    let covers = |estimate: Estimate, truth| (estimate.low..=estimate.high).contains(&truth);
    let (mut means, mut shares) = (0, 0);
    for seed in 0..2000 {
        let die =
            |key| Stream::new(seed).branch(key).roll(&Reading::Face { sides: 6, shift: 0 })[0];
        let faces = (0..200).map(die);
        let sixes = faces.clone().filter(|&face| face == 6).count() as u64;
        means += u32::from(covers(mean_of(faces.map(f64::from)), 3.5));
        shares += u32::from(covers(Estimate::share(sixes, 200), 1.0 / 6.0));
    }
    assert!([means, shares].iter().all(|it| (1860..=1940).contains(it)), "{means}, {shares}");
}

fn paired(is_share: bool, pairs: &[(f64, f64, usize)]) -> Paired {
    let mut paired = Paired::new(is_share);
    for &(base, changed, count) in pairs {
        (0..count).for_each(|_| paired.add(base, changed));
    }
    paired
}

#[test]
fn a_difference_of_shares_has_bonett_and_prices_interval() {
    let shares = paired(true, &[(0.0, 1.0, 19), (1.0, 0.0, 9), (1.0, 1.0, 70)]);
    // 0.1 ± 1.96 √((0.3 − 0.01) / 100)
    check(shares.difference(), [10.0 / 98.0, -0.0055, 0.2055]);
}

#[test]
fn pairs_that_never_differ_give_exactly_zero_but_rule_out_only_so_much() {
    let same = paired(true, &[(1.0, 1.0, 10), (0.0, 0.0, 10)]);
    assert_eq!(same.difference(), Estimate { value: 0.0, low: 0.0, high: 0.0 });
    assert_eq!((same.bound(), same.saving()), (Estimate::share(0, 20).high, None));
}

#[test]
fn the_more_figures_are_looked_at_the_more_it_takes_to_be_clear() {
    let shares = paired(true, &[(0.0, 1.0, 62), (1.0, 0.0, 38), (1.0, 1.0, 400)]);
    assert!(shares.is_clear(1) && !shares.is_clear(10));
    assert!(!paired(false, &[(3.0, 4.0, 2)]).is_clear(1));
}

/// Two dice that share their luck half the time. The base wins on 4 to 6, and the change on 3 to 6.
fn trial(seed: u64, pairs: u64) -> [Paired; 2] {
    let [mut wins, mut pips] = [true, false].map(Paired::new);
    for pair in 0..pairs {
        let die = |key| {
            Stream::new(seed).branch(pair).branch(key).roll(&Reading::Face { sides: 6, shift: 0 })
                [0]
        };
        let (base, changed) = (die(0), 1 + if die(1) > 3 { die(0) } else { die(2) });
        wins.add((base > 3).into(), (changed > 3).into());
        pips.add(base.into(), changed.into());
    }
    [wins, pips]
}

#[test]
fn paired_intervals_cover_a_known_effect_nineteen_times_in_twenty() {
    let mut covered = [0; 2];
    for seed in 0..2000 {
        for ((paired, truth), count) in
            trial(seed, 200).iter().zip([1.0 / 6.0, 1.0]).zip(&mut covered)
        {
            let Estimate { low, high, .. } = paired.difference();
            *count += u32::from((low..=high).contains(&truth));
        }
    }
    println!("Of 2000 intervals, {covered:?} cover the effect on a share and on a mean");
    assert!(covered.iter().all(|it| (1860..=1940).contains(it)), "{covered:?}");
}

#[test]
fn a_pilot_asks_for_enough_pairs_and_not_far_more() {
    let [pilot, _] = trial(1, 400);
    let [wins, _] = trial(1, pilot.pairs_for(0.015));
    let margin = (wins.difference().high - wins.difference().low) / 2.0;
    assert!((0.013..=0.015).contains(&margin), "{margin}");
}
