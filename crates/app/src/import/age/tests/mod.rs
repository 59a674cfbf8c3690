mod laws;

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::model::Model;
use super::{Options, family, holds_options, parse};
use engine::input::{Log, Origin, Source};
use engine::rules::{AGE_NAMES, Layers, Rules, Trait};

fn options(bytes: &[u8]) -> Options {
    Options::decode("x.opt", bytes, Origin::Text).unwrap().value
}

fn rules_of(options: &Options, settings: &[String]) -> Rules {
    let settings = settings.iter().map(|it| Source::setting(it).unwrap());
    Rules::load(&settings.fold(Layers::default().with(options.source()), Layers::with))
        .unwrap()
        .value
}

/// `text` as each kind of editor saves it.
fn saved(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{text}");
    [
        text.into(),
        encoding_rs::WINDOWS_1252.encode(text).0.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn every_family_has_a_built_in_type() {
    let types = Rules::standard().types;
    assert!(family::TROOPS.iter().all(|(base, _)| types.contains_key(*base)));
    assert_eq!(family::base_of("$famSHvyArty"), Some(Ok("foot-artillery")));
    assert_eq!(family::base_of("$famRaider"), Some(Ok("light-infantry")));
    assert_eq!(family::base_of("$famRaiderShip"), Some(Err("a ship")));
    assert_eq!(family::base_of("$famDragon"), None);
}

#[test]
fn only_plain_whole_numbers_are_read() {
    let whole = |value| parse::lines::lines(&format!("k = {value}")).next().unwrap().whole();
    for (value, expected) in
        [("010", 10), ("+5", 5), ("−2", -2), ("150.0", 150), ("7// 8", 7), ("\"8\"", 8)]
    {
        assert_eq!(whole(value), Some(expected), "{value}");
    }
    for value in ["", "1.5", "1.000", "1,000", "0x10", "15 0", "50%", "99999999999"] {
        assert_eq!(whole(value), None, "{value}");
    }
}

#[test]
fn attributes_are_told_from_their_figures_and_from_tags() {
    let list = "*charge* | *Hardy* 50 *disrupt*||#charge#|plain *open";
    let found: Vec<_> = parse::mdl::attributes(list).map(|it| (it.label, it.word)).collect();
    let starred = [("*charge*", "charge"), ("*Hardy*", "Hardy"), ("*disrupt*", "disrupt")];
    assert_eq!(found[..3], starred.map(|(label, word)| (label, Some(word))));
    assert_eq!(found[3..], [("#charge#", None), ("plain", None), ("*open", None)]);
}

#[test]
fn a_faulty_rules_file_is_never_taken_for_options() {
    let holds = |name, text: &str| holds_options(Path::new(name), text.as_bytes());
    let line = "cbtChargePenCohChunk = 20 // steps\n";
    assert!(holds("notes.txt", line) && holds("GAME.OPT", ""));
    assert!(!holds("mine.toml", line));
    assert!(!holds("mine", "cbtChargePenCohChunk = 20\nscael = 2"));
    assert!(!holds("mine", &format!("{line}[fire]\nhit = 3")));
    assert!(!holds("mine", &format!("{line}fire.hit = 3")));
}

#[test]
fn a_comment_that_looks_chinese_survives_an_export() {
    let file = |value: &[u8]| {
        [b"cbtChargePenCohChunk = ", value, b" //\x89\xb1\xe3\x45\x28\xaf\x4e"].concat()
    };
    let read = options(&file(b"25"));
    let rules = rules_of(&read, &["shock.charge_cohesion_step=9".into()]);
    assert_eq!(read.export(&rules).0, file(b"9"));
}

#[test]
fn quotes_and_remarks_do_not_change_a_model() {
    let text = "UID = 12 # checked\nName = \"Guard\"\nFamily = \"$famLine\"";
    let model = Model::read(&Source::new("x", text, Origin::Text).unwrap(), "x", &Log::default());
    let Model { full_name, troops, .. } = model.unwrap();
    assert_eq!((full_name.as_str(), troops.unwrap().based_on), ("Guard 12", "line-infantry"));
}

/// The ways in which people lay out a file.
#[derive(Clone, Debug)]
struct Layout {
    gap: &'static str,
    zeros: &'static str,
    comment: &'static str,
    ending: &'static str,
    shouts: bool,
}

impl Layout {
    fn line(&self, key: &str, value: impl std::fmt::Display) -> String {
        let Self { gap, comment, ending, .. } = self;
        let key = if self.shouts { key.to_uppercase() } else { key.to_owned() };
        format!("{gap}{key}{gap}={gap}{value}{gap}{comment}{ending}")
    }
}

prop_compose! {
    fn layouts()(
        gap in select(&["", " ", "\t \t", "\u{a0}"][..]),
        zeros in select(&["", "0", "00"][..]),
        comment in select(&["", "// déjà = 5", "//"][..]),
        ending in select(&["\n", "\r\n", "\r", "\r\n\r\n"][..]),
        shouts in any::<bool>(),
    ) -> Layout {
        Layout { gap, zeros, comment, ending, shouts }
    }
}

/// Any jumble of the things that mean something to the parsers.
fn jumbles() -> impl Strategy<Value = String> {
    const PIECES: &[&str] = &[
        "cbtA",
        "cbtB",
        "cbtC",
        "cbtA = 1",
        "\"",
        "Attributes = ",
        "Family = ",
        "=",
        "/",
        "//",
        "\r",
        "\n",
        "\n",
        " ",
        "0",
        "7",
        "-",
        "−",
        ".",
        "*",
        "#",
        "|",
        "é",
        "\u{feff}",
        "charge",
    ];
    prop::collection::vec(select(PIECES), 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1815),
        failure_persistence: None,
        cases: 64,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_parsers_keep_their_laws(texts in prop::collection::vec(jumbles(), 30)) {
        for text in texts {
            laws::of_opt(&text);
            laws::of_mdl(&text);
        }
    }

    #[test]
    fn an_export_changes_one_value_and_no_other_byte(
        layout in layouts(),
        values in prop::array::uniform7(1..50i32),
        (changed, new) in (0..7usize, 50..=100i32),
        encoding in 0..5usize,
    ) {
        let file = |edit: Option<usize>| {
            let lines = AGE_NAMES.iter().zip(values).enumerate().map(|(at, ((name, _), value))| {
                let old = format!("{}{value}", layout.zeros);
                layout.line(name, if edit == Some(at) { new.to_string() } else { old })
                    + &layout.line("cbtOther", value)
            });
            saved(&lines.collect::<String>())[encoding].clone()
        };
        let read = options(&file(None));
        prop_assert_eq!(read.variables.iter().map(|it| it.value).collect::<Vec<_>>(), values);
        prop_assert_eq!(read.unused_keys.len(), 7);
        prop_assert_eq!(read.export(&rules_of(&read, &[])).0, file(None));
        let rules = rules_of(&read, &[format!("{}={new}", AGE_NAMES[changed].0)]);
        prop_assert_eq!(read.export(&rules).0, file(Some(changed)));
    }

    #[test]
    fn any_windows_byte_in_a_comment_survives_an_export(
        comment in prop::collection::vec(0x20..=0xffu8, 0..40),
    ) {
        let file = |value: &[u8]| [b"cbtChargePenCohChunk = ", value, b" //", &comment].concat();
        let read = options(&file(b"25"));
        let rules = rules_of(&read, &["shock.charge_cohesion_step=9".into()]);
        prop_assert_eq!(read.export(&rules).0, file(b"9"));
    }

    #[test]
    fn a_model_means_the_same_in_any_layout(
        layout in layouts(),
        (melee, discipline, cohesion) in (0..=60, 0..=100, 0..=1000),
        order in Just((0..7).collect::<Vec<usize>>()).prop_shuffle(),
    ) {
        let figure = |key, value| layout.line(key, format!("{}{value}", layout.zeros));
        let lines = [
            layout.line("Name", "Chasseurs à cheval"),
            layout.line("Family", "$famCavalry"),
            layout.line("Attributes", "*Hardy* 50|*Charge*"),
            figure("Assault", melee),
            figure("TQ", discipline),
            figure("Cohesion", cohesion),
            figure("Move Ratio", 1),
        ];
        let text: String = order.iter().map(|&at| lines[at].as_str()).collect();
        let log = Log::default();
        let model = Model::read(&Source::new("x", &text, Origin::Text).unwrap(), "x", &log);
        let loaded = log.finish(model).unwrap();
        prop_assert!(loaded.warnings.warnings().is_empty());
        prop_assert_eq!(loaded.value.name, "Chasseurs à cheval");
        let troops = loaded.value.troops.unwrap();
        let figures = [("melee", melee), ("discipline", discipline), ("cohesion", cohesion)];
        let read = troops.figures.iter().map(|&(key, figure)| (key.name, figure));
        prop_assert_eq!(Vec::from_iter(read), figures);
        prop_assert_eq!(Vec::from(troops.traits), [Trait::Charge]);
        prop_assert_eq!((troops.unused_keys.len(), troops.unused_attributes.len()), (1, 1));
    }
}
