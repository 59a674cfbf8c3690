//! What must hold of the parsers whatever the text. The property tests and `fuzz/` both ask.

use super::parse::{mdl, opt};

const VARIABLES: [&str; 3] = ["cbtA", "cbtB", "cbtC"];

/// Rewriting sets what it is asked to, keeps the rest, and is done after one go.
pub fn of_opt(text: &str) {
    let before = opt::parse(text, &VARIABLES);
    let values = [("cbtA", -7), ("cbtC", 150)];
    let new = opt::rewrite(text, &values, &VARIABLES);
    let after = opt::parse(&new, &VARIABLES);

    assert_eq!(opt::rewrite(text, &[], &VARIABLES), text);
    assert_eq!(opt::rewrite(&new, &values, &VARIABLES), new);
    assert_eq!(others(&before), others(&after));
    assert_eq!(values_of(&before, 1), values_of(&after, 1));
    for (variable, wanted) in [(0, -7), (2, 150)] {
        let old = values_of(&before, variable);
        let set = old.iter().map(|value| value.and(Some(wanted))).collect();
        assert_eq!(
            values_of(&after, variable),
            if old.is_empty() { vec![Some(wanted)] } else { set }
        );
    }
}

fn others<'a>(opt: &opt::Opt<'a>) -> Vec<(&'a str, Option<&'a str>)> {
    opt.others.iter().map(|line| (line.key.text, line.value.map(|it| it.text))).collect()
}

fn values_of(opt: &opt::Opt<'_>, variable: usize) -> Vec<Option<i32>> {
    opt.settings.iter().filter(|it| it.variable == variable).map(|it| it.value).collect()
}

/// Every piece is where it says, on its own line, and no letter of a list goes missing.
pub fn of_mdl(text: &str) {
    let model = mdl::parse(text);
    let unix = text.replace("\r\n", "\n").replace('\r', "\n");
    let rows: Vec<_> = unix.split('\n').collect();
    for line in &model.lines {
        for piece in [Some(line.key), line.value].into_iter().flatten() {
            assert_eq!(&text[piece.span()], piece.text);
            assert!(rows[line.number - 1].contains(piece.text));
        }
        if let Some(whole) = line.whole() {
            assert!(rows[line.number - 1].contains(&whole.unsigned_abs().to_string()));
        }
    }
    let letters = |text: &str| text.replace(|it: char| !it.is_ascii_alphabetic(), "");
    for (_, list) in model.all("Attributes") {
        let labels: Vec<_> = mdl::attributes(list).map(|it| it.label).collect();
        assert!(labels.iter().all(|label| !label.is_empty()));
        assert_eq!(letters(&labels.concat()), letters(list));
    }
    assert!(model.all("Family").all(|(_, value)| !mdl::family(value).contains("hvy")));
}
