use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::battlescribe::{profile, roster, selection};
use super::workbooks::{ods, ods_row, xlsx, xlsx_row};
use super::{RULES, Roster, laws, read};
use crate::import::Import;

const HEADER: [&str; 6] = ["Unit", "Type", "Hand-to-Hand", "Morale", "Men", "Special"];

type Cells = [String; 6];

fn units() -> impl Strategy<Value = Vec<Cells>> {
    let types = select(RULES.types.keys().cloned().collect::<Vec<_>>());
    let specials = select(&["", "Large", "First Fire, Skirmish", "Small; Eagle"][..]);
    let unit = ("[1-9]é[a-z,;\" ]{0,8}e", types, 0..12, 2..7, 1..3000, specials);
    let cells = |(name, kind, melee, save, men, special): (String, String, i32, i32, i32, &str)| {
        [name, kind, melee.to_string(), format!("{save}+"), men.to_string(), special.to_owned()]
    };
    prop::collection::vec(unit.prop_map(cells), 1..14)
}

fn rows(units: &[Cells]) -> Vec<Cells> {
    [&[HEADER.map(String::from)], units].concat()
}

fn text(rows: &[Cells], separator: &str, line_end: &str) -> String {
    let quoted = |cell: &String| format!("\"{}\"", cell.replace('"', "\"\""));
    rows.iter().map(|row| row.each_ref().map(quoted).join(separator) + line_end).collect()
}

fn battlescribe(units: &[Cells]) -> String {
    let unit = |unit: &Cells| {
        let figures: Vec<_> = HEADER.into_iter().zip(unit.iter().map(String::as_str)).collect();
        selection("Unit", 1, &profile(&unit[0].replace('"', "&quot;"), &figures[1..]))
    };
    roster(&units.iter().map(unit).collect::<String>())
}

/// `units` in each format, with `spoil` applied to the text that holds them.
fn formats(units: &[Cells], spoil: impl Fn(String) -> String) -> [Vec<u8>; 4] {
    let rows = rows(units);
    let table: String = rows.iter().map(|row| ods_row(row)).collect();
    [
        spoil(text(&rows, ",", "\n")).into(),
        spoil(battlescribe(units)).into(),
        ods(&spoil(format!("<t:table>{table}</t:table>"))),
        xlsx(&spoil(rows.iter().map(|row| xlsx_row(row)).collect())),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1815),
        failure_persistence: None,
        ..ProptestConfig::with_cases(48)
    })]

    #[test]
    fn every_format_gives_the_same_troops(units in units()) {
        let [plain, others @ ..] = formats(&units, |text| text).map(read);
        prop_assert_eq!(plain.troops.len(), units.len());
        for other in others {
            prop_assert_eq!(&other.troops, &plain.troops);
        }
    }

    #[test]
    fn the_way_that_text_is_saved_changes_nothing(
        units in units(),
        separator in select(&[",", ";", "\t", " | ", ", "][..]),
        line_end in select(&["\n", "\r\n", "\r", "\n\n"][..]),
        title in select(&["", "My army; or, what is painted\n\n"][..]),
        turn in 0..HEADER.len(),
    ) {
        let mut rows = rows(&units);
        let clean = read(text(&rows, ",", "\n"));
        rows[0] = rows[0].each_ref().map(|heading| heading.to_uppercase());
        rows.iter_mut().for_each(|row| row.rotate_left(turn));
        let text = format!("{title}{}", text(&rows, separator, line_end));
        let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
        let legacy = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
        for bytes in [format!("\u{feff}{text}").into_bytes(), utf16.collect(), legacy] {
            prop_assert_eq!(&read(bytes).troops, &clean.troops);
        }
    }

    #[test]
    fn a_spoilt_file_is_refused_or_else_imports(
        units in units(),
        slips in prop::collection::vec((any::<Index>(), "[-0-9a-z,\"<>/\n]{0,2}"), 1..4),
    ) {
        let spoil = |text: String| {
            let mut letters: Vec<_> = text.chars().map(String::from).collect();
            slips.iter().for_each(|(at, slip)| at.get_mut(&mut letters).clone_from(slip));
            letters.concat()
        };
        for bytes in formats(&units, spoil) {
            match Roster::read("army", &bytes, &RULES) {
                Ok(army) => _ = Import::new(&[army.clone(), army], &RULES).unwrap(),
                Err(problems) => prop_assert!(problems.to_string().contains("army")),
            }
        }
    }

    #[test]
    fn any_two_armies_can_be_deployed(ours in units(), theirs in units(), copies in 1..12_usize) {
        let armies = [vec![ours; copies].concat(), theirs].map(|units| read(text(&rows(&units), ",", "\n")));
        prop_assert!(Import::new(&armies, &RULES).unwrap().summary.starts_with("A scenario"));
    }

    #[test]
    fn the_parsers_keep_their_laws(text in "(Unit|Arm|SR|[-0-9+,.;() \"\n\t]|\\PC){0,40}") {
        laws::of_table(&text);
    }

    #[test]
    fn a_spoilt_sheet_keeps_the_laws(units in units(), (at, slip) in (any::<Index>(), "\\PC?")) {
        let rows: String = rows(&units).iter().map(|row| ods_row(row)).collect();
        let mut letters: Vec<_> = rows.chars().map(String::from).collect();
        *at.get_mut(&mut letters) = slip;
        let table = format!("<t:table>{}</t:table>", letters.concat());
        laws::of_workbook(&format!("== content.xml\n<spreadsheet xmlns:t='t'>{table}</spreadsheet>"));
    }
}
