use std::collections::BTreeSet;
use std::fs;

use serde_json::from_value;

use super::*;
use engine::input::{Kind, Origin, Part, Source, edit};
use engine::rules::{Layers, Rules};

const BLANK: &str = "format = 1\n";

fn form(text: &str) -> Value {
    json!(of(text, &Scenario::builtin("meeting").unwrap()).unwrap())
}

/// Every object in `value` that has `key`, at any depth, in order.
fn having<'a>(key: &str, value: &'a Value) -> Vec<&'a Value> {
    let inner = value.as_array().into_iter().flatten();
    let inner = inner.chain(value.as_object().into_iter().flat_map(|it| it.values()));
    value.get(key).map(|_| value).into_iter().chain(inner.flat_map(|it| having(key, it))).collect()
}

#[track_caller]
fn apply(text: &str, edits: &Value) -> String {
    let edited = edit::apply(text, &from_value::<Vec<Edit>>(edits.clone()).unwrap());
    edited.unwrap_or_else(|| panic!("{edits} does not fit\n{text}"))
}

/// What comes of choosing the first item that has each of these `texts` in turn.
#[track_caller]
fn choose(start: &str, texts: &[&str]) -> String {
    texts.iter().fold(start.to_owned(), |text, wanted| {
        let (label, wanted) = wanted.split_once(" > ").unwrap_or(("", wanted));
        let form = form(&text);
        let menu = having("items", &form).into_iter().find(|it| it["label"] == label);
        let item =
            having("edits", menu.unwrap_or(&form)).into_iter().find(|it| it["text"] == wanted);
        apply(&text, &item.unwrap_or_else(|| panic!("no `{wanted}` for\n{text}"))["edits"])
    })
}

#[track_caller]
fn meaning(text: &str) -> String {
    let layers = Layers::default().with(Source::new("rule", text, Origin::Text).unwrap());
    let rules = Rules::load(&layers).unwrap_or_else(|it| panic!("{}", it.render(false))).value;
    rules.house_rules[0].describe(Measure::default())
}

fn pursuit() -> String {
    let steps = ["that are cavalry", "have won a round of melee", "take a reactivity test"];
    choose(
        &choose(&choose(BLANK, &[KINDS[0].0]), &steps),
        &["If they fail > they pursue for … move(s)"],
    )
}

#[test]
fn five_choices_make_a_rule_of_pursuit() {
    assert_eq!(form(&choose(BLANK, &[KINDS[0].0]))["unfinished"], true);
    assert_eq!(form(&pursuit())["unfinished"], false);
    let expected =
        "When cavalry have won a round, they take a reactivity test. If they fail, they pursue";
    assert!(meaning(&pursuit()).starts_with(expected), "{}", meaning(&pursuit()));
}

#[test]
fn what_follows_is_kept_when_a_test_is_added_or_taken_out() {
    let untested = choose(BLANK, &[KINDS[0].0, "then > they halt"]);
    let tested = choose(&untested, &["roll dice of their own"]);
    assert!(meaning(&tested).contains("needing 4 or more. If they fail"));
    let form = form(&tested);
    let test = having("removal", &form).into_iter().find(|it| it["label"] == "test").unwrap();
    assert_eq!(meaning(&apply(&tested, &test["removal"])), meaning(&untested));
}

#[test]
fn a_figure_starts_at_its_present_value_in_the_measure_of_the_file() {
    let text = choose(
        "measure = \"in\"\n",
        &["radius is … (How far from a source its friends must test.)"],
    );
    let radius = text.parse::<toml::Table>().unwrap()["breaking_point"]["radius"].clone();
    let standard = Rules::standard().breaking_point.radius;
    assert!(
        (json!(radius).as_f64().unwrap() * Measure::Inches.centimetres() - standard).abs() < 0.01
    );
}

/// It follows each item that sets a key not met before, so it comes to every table at every depth.
#[test]
fn every_key_of_the_language_can_be_reached_by_menus() {
    let mut texts = Vec::from_iter(KINDS.map(|(purpose, _)| choose(BLANK, &[purpose])));
    texts.extend([pursuit(), choose(&pursuit(), &["roll dice of their own"])]);
    texts.push(choose(&texts[2], &["may …"]));
    let (mut met, mut all) = (BTreeSet::new(), String::new());
    while let Some(text) = texts.pop() {
        let form = form(&text);
        for item in having("edits", &form["rules"]).into_iter().filter(|it| it["doc"] != "") {
            let edit = item["edits"].as_array().unwrap().last().unwrap();
            let key = edit["path"].as_array().unwrap().last().unwrap().as_str().unwrap().to_owned();
            if met.insert((key, item["doc"].as_str().unwrap().to_owned())) {
                texts.push(apply(&text, &item["edits"]));
            }
        }
        all += &text;
    }
    let Kind::Table(rule) = FileKeys::house_rule.kind.item() else { panic!("a rule is a table") };
    let is_met =
        |key: &&Key| [" ", "\n"].iter().any(|it| all.contains(&format!("{it}{} = ", key.name)));
    let missed = rule().with_inner().into_iter().flat_map(Part::keys).filter(|it| !is_met(it));
    assert_eq!(Vec::from_iter(missed.map(|it| it.name)), [""; 0]);
}

#[test]
fn every_control_of_every_cookbook_rule_makes_an_edit_that_fits_and_keeps_the_comments() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/house-rules");
    for file in fs::read_dir(folder).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let form = form(&text);
        assert_eq!(form["unfinished"], false, "{text}");
        let items = having("items", &form)
            .into_iter()
            .flat_map(|it| it["items"].as_array().unwrap().last());
        let removals = having("removal", &form).into_iter().map(|it| &it["removal"]);
        for edits in items.map(|it| &it["edits"]).chain(removals.filter(|it| it.is_array())) {
            assert!(apply(&text, edits).starts_with(text.lines().next().unwrap()));
        }
        for blank in having("offered", &form) {
            apply(&text, &json!([{ "op": "set", "path": blank["path"], "value": 1 }]));
        }
    }
}

#[test]
fn any_toml_gives_a_form() {
    for text in ["", "house_rule = 1", "house_rule = [{}, 2]", "shock = 1\ntypes.x.melee = 2"] {
        assert!(form(text)["kinds"].is_array(), "{text}");
    }
    let odd = "[house_rule]\nname = 3\nwhen = { a = 1 }\nunit = 'horse'\nthen = [1, []]\ntest = []";
    assert_eq!(form(odd)["rules"].as_array().unwrap().len(), 1);
    assert_eq!(form("types.x.melee = 2")["unshown"], json!(["types"]));
}
