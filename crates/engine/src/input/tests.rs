//! Text as people save it, and a way for the readers' tests to state what is wrong with it.

use super::*;

/// Asserts that `found` is exactly these problems: each a line, and words that it must contain.
#[track_caller]
pub fn check_problems(found: &[Problem], expected: &[(usize, &str)]) {
    let listing: String = found.iter().map(|problem| format!("\n  {problem}")).collect();
    assert_eq!(found.len(), expected.len(), "found:{listing}");
    for (problem, &(line, words)) in found.iter().zip(expected) {
        let is_as_expected = problem.line() == Some(line) && problem.to_string().contains(words);
        assert!(is_as_expected, "expected `{words}` on line {line}, but found:{listing}");
        assert!(problem.advice().is_some(), "no advice for {problem}");
    }
}

/// A source that is no file.
pub fn text(text: &str) -> Source {
    Source::new("test.toml", text, Origin::Text).unwrap()
}

fn decode(bytes: &[u8]) -> Result<String, Problems> {
    Source::decode("test.toml", bytes, Origin::Text).map(|source| source.text)
}

fn syntax_errors(toml: &str) -> Problems {
    let log = Log::default();
    let parsed = Document::parse(text(toml), &log).map(drop);
    log.finish(parsed).unwrap_err()
}

#[test]
fn every_way_of_saving_a_text_gives_the_same_text() {
    let plain = "name = \"Piré 🐎\"\nturns = 8\n";
    for ending in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{feff}"] {
            let saved = mark.to_owned() + &plain.replace('\n', ending);
            let utf16 = |order: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(order).collect();
            let encodings: [Vec<u8>; 3] =
                [saved.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
            for bytes in encodings {
                assert_eq!(decode(&bytes).unwrap(), plain);
            }
        }
    }
}

#[test]
fn a_short_text_in_windows_1252_is_read_by_its_one_accent() {
    for name in ["Piré", "Château", "Jäger", "Preußen", "España", "Forlì", "Cœur", "Bull’s", "£5"]
    {
        for text in [format!("name = \"{name}\"\n"), format!("Type,Unit\nFoot,{name}")] {
            assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(&text).0).unwrap(), text);
        }
    }
}

#[test]
fn a_late_accent_tells_the_encoding() {
    let text = "# a remark\n".repeat(5000) + "name = \"Piré\"\n";
    assert_eq!(decode(text.as_bytes()).unwrap(), text);
    assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(&text).0).unwrap(), text);
}

#[test]
fn binary_files_and_torn_utf16_are_not_text() {
    for bytes in [&b"PK\x03\x04\0\0"[..], b"\xff\xfea\0b", b"\xff\xfe\0\xd8", b"\0\0\0\0"] {
        assert!(decode(bytes).unwrap_err().to_string().contains("is not a text file"));
    }
}

#[test]
fn a_file_may_be_16_mib_and_no_more() {
    assert!(decode(&vec![b' '; 16 << 20]).is_ok());
    let problems = decode(&vec![b' '; (16 << 20) + 1]).unwrap_err();
    assert!(problems.to_string().contains("limit of 16 MiB"));
}

#[test]
fn slips_of_syntax_get_their_own_cures() {
    for (line, cure) in [
        ("name = Waterloo", "words go in quotes"),
        ("name = “Waterloo”", "straight quotes"),
        ("turns\u{a0}= 8", "no-break space"),
        ("radius = 7,5", "decimal point"),
        ("radius = 12in", "one with a unit goes in quotes"),
        ("radius = 12\"", "one with a unit goes in quotes"),
        ("enabled = True", "small letters"),
        ("extends = \"C:\\Users\\club.toml\"", "backslash"),
        ("at = [60 30]", "commas between"),
        ("format = 2", "give each key once"),
        ("// the French", "begins with `#`"),
        ("```toml", "take this line out"),
    ] {
        check_problems(syntax_errors(&format!("format = 1\n{line}\n")).errors(), &[(2, cure)]);
    }
}

#[test]
fn a_file_of_another_format_gets_one_error() {
    for (other, name) in
        [("<?xml?>\n<a>\n</a>", "XML"), ("{\n\"a\": 1\n}", "JSON"), ("{\\rtf1\n}", "rich text")]
    {
        let problems = syntax_errors(other);
        assert_eq!(problems.errors().len(), 1);
        assert!(problems.errors()[0].message().contains(name));
    }
}

#[test]
fn endless_nesting_is_an_error_and_does_not_exhaust_the_stack() {
    let [lists, tables, keys] = ["[", "{a=", "a."].map(|level| level.repeat(100_000));
    for nested in [format!("a = {lists}"), format!("a = {tables}"), format!("{keys}a = 1")] {
        assert!(!syntax_errors(&nested).errors().is_empty());
    }
}

#[test]
fn a_flood_of_errors_is_counted_and_not_shown() {
    let problems = syntax_errors(&"a b\n".repeat(1000));
    assert_eq!(problems.errors().len(), 50);
    assert!(problems.to_string().ends_with("50 of 1000 errors are shown"));
}

#[test]
fn a_file_cannot_send_commands_to_the_terminal() {
    assert!(!syntax_errors("\u{1b}[2J = \u{7}\n").to_string().contains(['\u{1b}', '\u{7}']));
}

#[test]
fn a_setting_needs_no_quotes() {
    for (setting, toml) in [
        ("shock.die=6", "shock.die = 6"),
        (" shock.reach = 2in ", "shock.reach = \"2in\""),
        (
            "types.old guard.traits=[heavy, lancer]",
            r#"types."old guard".traits = ["heavy", "lancer"]"#,
        ),
        ("movement.tank_line=[2in,3]", "movement.tank_line = [\"2in\", 3]"),
    ] {
        assert_eq!(Source::setting(setting).unwrap().text, toml);
    }
    for malformed in ["shock.die", "shock.die=", "=6"] {
        assert!(Source::setting(malformed).unwrap_err().to_string().contains("key=value"));
    }
}

#[test]
fn a_length_may_name_its_unit() {
    let inches = Ruler { measure: Measure::Inches, scale: 1.0 };
    for written in ["12", "12in", "12 Inches", "12\"", "1 ft", "30.48cm", "304.8 mm", "0.3048 m"] {
        assert_eq!(inches.parse(written), Some(30.48), "{written}");
    }
    for unreadable in ["", "in", "12 paces", "7,5", "1e3", "nan"] {
        assert_eq!(inches.parse(unreadable), None, "{unreadable}");
    }
}

#[test]
fn lengths_that_differ_are_shown_with_figures_that_differ() {
    let (cm, inches) = (Measure::Centimetres, Measure::Inches);
    assert_eq!(cm.show_apart([31.26, 27.0]), ["31.3 cm", "27 cm"]);
    assert_eq!(cm.show_apart([27.04, 27.0]), ["27.04 cm", "27 cm"]);
    assert_eq!(cm.show_apart([27.0 + 1e-9, 27.0]), ["27 cm", "27 cm"]);
    assert_eq!(inches.show_apart([27.04, 27.0]), ["10.65 in", "10.63 in"]);
    for (measure, limit) in [(cm, 27.0), (cm, 13.35), (inches, 27.0), (inches, 45.72)] {
        for excess in [0.3, 0.049, 0.004, 3e-4, 2e-5, 1.1e-6] {
            let shown = measure.show_apart([limit + excess, limit]);
            let [over, limit] = shown.map(|it| it[..it.len() - 3].parse::<f64>().unwrap());
            assert!(over > limit, "{over} and {limit} {measure}");
        }
    }
}

#[test]
fn a_word_is_the_same_however_it_is_spaced() {
    for word in ["First Fire", "first_fire", "first  fire", "first\u{a0}fire"] {
        assert!(is_same_word(word, "first-fire"), "{word}");
    }
    assert!(!is_same_word("first fire", "firstfire"));
}
