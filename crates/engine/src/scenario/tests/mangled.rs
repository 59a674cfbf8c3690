//! Sound files with slips made in them at random.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::input::Origin;

/// One slip in a file, at a line that is chosen apart.
#[derive(Clone, Debug)]
enum Slip {
    Value(&'static str),
    Drop,
    CopyTo(Index),
    Byte(Index, u8),
    Truncate,
}

fn slips() -> impl Strategy<Value = Vec<(Index, Slip)>> {
    #[rustfmt::skip]
    const VALUES: &[&str] = &[
        "0", "1", "-1", "2", "60", "0.1", "-0.0", "1e-320", "1e308", "nan", "99999999999999999999",
        "true", "''", "'é'", "'12in'", "'tank'", "'routed'", "'28mm'", "\"\\u0000\"", "1815-06-18",
        "[]", "[[]]", "[1, 1]", "[[1, 1]]", "[{}]", "{}", "{ name = 1 }",
    ];
    let slip = prop_oneof![
        6 => select(VALUES).prop_map(Slip::Value),
        3 => Just(Slip::Drop),
        2 => any::<Index>().prop_map(Slip::CopyTo),
        1 => any::<(Index, u8)>().prop_map(|(at, byte)| Slip::Byte(at, byte)),
        1 => Just(Slip::Truncate),
    ];
    prop::collection::vec((any::<Index>(), slip), 1..4)
}

fn mangle(toml: &str, slips: Vec<(Index, Slip)>) -> Vec<u8> {
    let mut lines: Vec<Vec<u8>> = toml.split_inclusive('\n').map(Vec::from).collect();
    for (at, slip) in slips {
        let (at, count) = (at.index(lines.len()), lines.len());
        let line = &mut lines[at];
        match slip {
            Slip::Value(value) => {
                if let Some(equals) = line.iter().position(|&byte| byte == b'=') {
                    line.splice(equals + 1..line.len() - 1, value.bytes());
                }
            }
            Slip::Drop => *line = b"\n".into(),
            Slip::CopyTo(to) => lines.insert(to.index(count), lines[at].clone()),
            Slip::Byte(at, byte) => line.insert(at.index(line.len()), byte),
            Slip::Truncate => lines.truncate(at + 1),
        }
    }
    lines.concat()
}

/// A bad file is refused in words, and any other is sound enough to be written and read again.
fn check_outcome(outcome: Result<Loaded<Arc<Scenario>>, Problems>) {
    match outcome {
        Ok(Loaded { value, .. }) => assert_eq!(Scenario::from_toml(&value.to_toml()), Ok(value)),
        Err(problems) => assert!(problems.to_string().contains("error: ")),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1815),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_scenario_never_panics(slips in slips()) {
        let source = Source::decode("mangled", &mangle(FIXTURE, slips), Origin::Text);
        check_outcome(source.and_then(|source| load(&source)));
    }

    #[test]
    fn mangled_rules_never_panic(slips in slips()) {
        let source = Source::decode("mangled", &mangle(FIXTURE_RULES, slips), Origin::Text);
        let layers = source.map(|source| Layers::default().with(source));
        check_outcome(layers.and_then(|layers| Scenario::load(&text(SMALLEST), &layers)));
    }
}
