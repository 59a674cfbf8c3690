use serde_json::{Value, json};

use super::{figure, of_rules, of_scenario, pack};
use engine::input::{Key, Kind, writing};
use engine::rules::Rules;
use engine::testing::under;

fn sheet(rules: &str) -> String {
    of_rules(&Rules::from_toml(rules).unwrap())
}

/// Values of `key` that are next to `value`, though some may be out of range.
fn neighbours(key: &Key, value: &Value) -> Vec<Value> {
    let number = value.as_f64().unwrap_or_default();
    match key.kind {
        Kind::Switch => vec![json!(*value == false)],
        Kind::Whole(..) | Kind::Length(..) => vec![json!(number + 1.0), json!(number - 1.0)],
        Kind::Number(..) => vec![json!(number / 2.0)],
        Kind::Pair(..) => vec![json!([7, 7])],
        Kind::FireDice(_) => vec![json!(7)],
        Kind::Measure => vec![json!("in")],
        Kind::Word(_, words) => words().into_iter().map(Value::from).collect(),
        Kind::Words(_, words) => words().into_iter().map(|word| json!([word])).collect(),
        Kind::Custom(..) => vec![json!(["fire", "orders", "melee"])],
        other => panic!("find other values of a {other:?}"),
    }
}

#[test]
fn every_key_that_bears_on_play_is_on_the_sheet_and_is_marked_when_it_changes() {
    let standard = Rules::standard();
    assert!(!of_rules(&standard).contains("<mark>"));
    for section in standard.sections().iter().filter(|it| figure::is_of_play(&it.path)) {
        for (key, value) in &section.values {
            let name = format!("{}.{}", section.path.join("."), key.name);
            let changed = neighbours(key, value)
                .into_iter()
                .map(|other| format!("{name} = {}", writing::value(&other).unwrap()))
                .filter_map(|setting| Rules::from_toml(&setting).ok())
                .find(|rules| *rules != standard);
            // Guns cannot change their arm without also changing their three figures for fire.
            if name.ends_with("artillery.arm") {
                continue;
            }
            let changed = changed.unwrap_or_else(|| panic!("found no other value for {name}"));
            let marks_beside_the_legend = of_rules(&changed).matches("<mark>").count() - 1;
            assert!(marks_beside_the_legend > 0, "{name} is not on the sheet");
        }
    }
}

#[test]
fn a_change_is_shown_with_the_standard_value_in_the_rules_own_measure() {
    let page = sheet("extends = '28mm'\nbreaking_point.radius = '15in'\nfire.close = -1");
    assert!(page.contains("<mark>15″ <small>(was 13.3″)</small></mark>"));
    assert!(page.contains("<mark>−1 <small>(was +1)</small></mark>"));
    assert!(!sheet("extends = '28mm'").contains("<mark>"));
}

#[test]
fn rules_that_are_switched_off_are_only_named() {
    let (standard, tabletop) = (sheet(""), sheet("extends = 'tabletop'"));
    assert_eq!(tabletop.matches("Not in use").count(), 4);
    for words in ["target group", "distance penalty", "<i>source</i>", "Cohesion under"] {
        assert!(standard.contains(words) && !tabletop.contains(words), "{words}");
    }
}

#[test]
fn what_two_pages_cannot_hold_goes_on_a_further_one() {
    let further_pages = |page: &str| page.matches("<article").count() - 1;
    assert_eq!(further_pages(&sheet("extends = 'abilities'")), 0);
    for entry in [
        "[[house_rule]]\nname = 'extra-#'\nroll = 'save'\nreroll = 1\n",
        "[types.extra-#]\nbased_on = 'militia'\n",
    ] {
        let page = sheet(&(10..40).map(|n| entry.replace('#', &n.to_string())).collect::<String>());
        assert_eq!(further_pages(&page), 1);
        assert!((10..40).all(|n| page.contains(&format!("extra-{n}"))));
    }
}

/// Foot alone, on a bare table.
const FOOT: &str = "
name = 'Foot'
table = [90, 70]
turns = 3
briefing = 'Known to <all>.'
[[side]]
name = 'Blue'
edge = 'south'
briefing = 'The ford is unguarded.'
brigade = { name = 'B', commander.staff = 8, unit = { name = 'B1', type = 'militia', at = [45, 10] } }
[[side]]
name = 'Red'
edge = 'north'
briefing = 'Help is coming.'
brigade = { name = 'R', commander.staff = 8, unit = { name = 'R1', type = 'militia', at = [45, 60] } }";

#[test]
fn a_pack_has_only_the_rules_that_can_come_up() {
    let house_rules = "house_rule = [
        { name = 'Of horse', roll = 'save', modifier = 1, unit.arm = 'cavalry' },
        { name = 'Of foot', roll = 'save', modifier = 1, unit.arm = 'infantry' }]";
    let scenario = under(FOOT, house_rules);
    let (sheet, pack) = (of_scenario(&scenario), pack(&scenario));
    let unused = ["Shock<", "Support charge<", "Tanks", "a trench", "Woods", "Guns at", "sweep on"];
    for words in unused.into_iter().chain(["Of horse", "objectives</b>", "cuirassiers"]) {
        assert!(sheet.contains(words) && !pack.contains(words), "{words}");
    }
    assert!(
        ["Of foot", "Breaking point<", "Known to &lt;all&gt;."].iter().all(|it| pack.contains(it))
    );
}

#[test]
fn a_pack_has_the_rules_that_a_house_rule_brings_into_play() {
    for (rule, heading) in [
        ("set.unit.traits = ['charge']", "<h2>Shock<"),
        ("set.unit.traits = ['opportunist']", "<h2>Support charge<"),
        ("allow = 'support-charge'", "<h2>Support charge<"),
    ] {
        let scenario = under(FOOT, &format!("[[house_rule]]\nname = 'Bold'\n{rule}"));
        assert!(pack(&scenario).contains(heading), "{rule}");
    }
}

#[test]
fn a_private_briefing_is_on_its_own_sides_pages_alone() {
    let pack = pack(&under(FOOT, ""));
    let pages_with = |words: &str| {
        let pages = pack.split("<article").enumerate();
        Vec::from_iter(pages.filter_map(|(number, page)| page.contains(words).then_some(number)))
    };
    assert_eq!([pages_with("unguarded"), pages_with("<h4>B1")], [[3]; 2]);
    assert_eq!([pages_with("is coming"), pages_with("<h4>R1")], [[4]; 2]);
}

#[test]
fn a_score_to_roll_has_no_sign() {
    let page = sheet("");
    assert!(page.contains("<b>4</b> or less") && page.contains("need <b>7+</b>"));
}
