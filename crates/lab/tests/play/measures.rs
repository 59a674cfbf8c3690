//! That counting changes nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use engine::rules::Rules;
use engine::rules::house::When;
use engine::testing::{RuleWriter, random_house_scenario, random_scenario, seeds};
use sabretache_lab::generals::General;
use sabretache_lab::study::{Metric, Signature, Simulation};
use strum::EnumCount;

#[test]
fn a_battle_goes_the_same_whatever_is_measured_in_it() {
    let mut counted = BTreeSet::new();
    for seed in seeds(60) {
        let plain = if seed % 2 == 0 { random_scenario(seed) } else { random_house_scenario(seed) };
        let mut measured = Arc::clone(&plain);
        let measures = Rules::from_toml(&RuleWriter::new(seed).measures()).unwrap().measures;
        Arc::make_mut(&mut measured).rules.measures = measures;
        let other = if seed % 10 < 2 { General::SearchQuick } else { General::Random };
        for generals in [[General::Marshal, General::Drill], [other, General::Marshal]] {
            let [plain, measured] =
                [&plain, &measured].map(|it| Simulation::new(it, generals, seed));
            let signatures = [plain, measured].map(|it| Signature::of(&it, 1..=1));
            assert_eq!(signatures[0], signatures[1], "seed {seed}, {generals:?}");
            let fought = measured.fight(1);
            counted.extend(
                (0..When::COUNT as u16).filter(|&it| fought.measure(Metric::Measure(it)) > 0.0),
            );
        }
    }
    assert!(counted.len() + 2 >= When::COUNT, "only {counted:?} were counted");
}
