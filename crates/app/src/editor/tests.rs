use http::StatusCode;
use serde_json::{Value, json};

use super::*;
use engine::rules::Layers;

fn club(settings: &[&str]) -> ClubRules {
    let sources = settings.iter().map(|setting| Source::setting(setting).unwrap()).collect();
    ClubRules(Layers { sources, ..Layers::default() })
}

fn meeting() -> String {
    built_in(BUILT_IN_SCENARIOS, "scenario", "meeting").unwrap().text
}

fn read(text: &str) -> Value {
    json!(
        revise(
            &club(&[]),
            Revision { text: text.to_owned(), edits: Vec::new(), rules: Vec::new() }
        )
        .unwrap()
    )
}

#[test]
fn every_built_in_is_drawn_as_it_loads_and_its_text_is_untouched() {
    for built_in in BUILT_IN_SCENARIOS {
        let (draft, scenario) = (read(built_in.text), Scenario::builtin(built_in.name).unwrap());
        let each = |list: &str, key: &str| -> Value {
            draft["sketch"][list].as_array().unwrap().iter().map(|it| it[key].clone()).collect()
        };
        assert_eq!(draft["text"], built_in.text);
        let (units, commanders) = (|| scenario.units.iter(), scenario.commanders.iter());
        assert_eq!(each("units", "at"), Value::from_iter(units().map(|it| json!(it.pose.at))));
        assert_eq!(each("units", "side"), Value::from_iter(units().map(|it| it.side as u8)));
        assert_eq!(each("commanders", "at"), Value::from_iter(commanders.map(|it| json!(it.at))));
    }
}

#[test]
fn a_faulty_scenario_is_still_drawn_and_each_problem_leads_to_its_part() {
    let draft = read(&meeting().replace("at = [51, 28]", "at = [37, 28]"));
    assert_eq!(draft["sketch"]["units"].as_array().unwrap().len(), 24);
    assert_eq!(draft["problems"][0]["path"], json!(["side", 0, "brigade", 0, "unit", 1]));
}

#[test]
fn any_text_gives_a_draft_with_its_problems() {
    let outside = "rules.extends = 'Cargo.toml'\nturns = 1";
    for text in ["", "= [", "side = 1", "format = 99", "terrain = [{ outline = [] }]", outside] {
        assert_eq!(read(text)["problems"][0]["error"], true, "{text}");
    }
    assert!(read(outside)["problems"].to_string().contains("cannot find the rules"));
}

#[test]
fn an_edit_to_text_that_is_not_toml_is_refused() {
    let edits = vec![Edit::Remove { path: vec![edit::PathStep::Key("turns".into())] }];
    let failure =
        revise(&club(&[]), Revision { text: "= [".into(), edits, rules: Vec::new() }).unwrap_err();
    assert_eq!(failure.status, StatusCode::UNPROCESSABLE_ENTITY);
}

#[test]
fn the_forms_are_given_each_word_as_the_loader_reads_it() {
    let draft = read(
        "first = 'the BLUES'\n[side]\nname = ' The Blues '\nedge = 'South'\n[side.brigade.unit]\n\
         type = 'Light_Cavalry'\ntraits = 'Reliable'\nwithout = ['HEAVY', 'hevy']\nat = ['3in', 4]",
    );
    let unit = json!({
        "type": "light-cavalry",
        "traits": "reliable",
        "without": ["heavy", "hevy"],
        "at": ["3in", 4],
    });
    let side = json!({ "name": "The Blues", "edge": "south", "brigade": { "unit": unit } });
    assert_eq!(draft["document"], json!({ "first": "The Blues", "side": side }));
}

#[test]
fn a_problem_leads_to_the_part_that_its_line_belongs_to() {
    let text = "turns = 1\n[[side]]\n[[side.brigade]]\nunit = [\n  { one = 1 },\n  \
                { two = 2 }, { three = 3 },\n]\nfour = 4\n[side.general]\nfive = 5\n[rules.six]\n";
    let problems = read(text)["problems"].as_array().unwrap().clone();
    for (key, line, path) in [
        ("`one`", 5, json!(["side", 0, "brigade", 0, "unit", 0])),
        ("`two`", 6, json!([])),
        ("`four`", 8, json!(["side", 0, "brigade", 0])),
        ("`five`", 10, json!(["side", 0])),
        ("`six`", 11, json!([])),
    ] {
        let problem = problems.iter().find(|it| it["message"].to_string().contains(key)).unwrap();
        assert_eq!((&problem["line"], &problem["path"]), (&json!(line), &path), "{key}");
    }
}

#[test]
fn a_draft_is_checked_under_the_clubs_rules_and_names_them() {
    let club = club(&["types.jaegers.based_on=rifles"]);
    let text = meeting().replace("\"militia\"", "\"Jaegers\"");
    assert!(read(&text)["problems"].to_string().contains("there is no type `Jaegers`"));
    let draft =
        json!(revise(&club, Revision { text, edits: Vec::new(), rules: Vec::new() }).unwrap());
    assert_eq!(draft["problems"], json!([]));
    assert!(draft["rules"].to_string().contains("jaegers"));
}

#[test]
fn a_built_in_starts_as_the_club_would_play_it() {
    assert_eq!(built_in_text("meeting", &club(&["shock.reach=0"])).unwrap(), meeting());
    let large = club(&["scale=2"]);
    let text = built_in_text("meeting", &large).unwrap();
    let draft =
        json!(revise(&large, Revision { text, edits: Vec::new(), rules: Vec::new() }).unwrap());
    assert_eq!(draft["sketch"]["table"], json!([360.0, 240.0]));
    assert_eq!(draft["problems"], json!([]));
}
