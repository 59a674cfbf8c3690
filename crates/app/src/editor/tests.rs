use http::StatusCode;
use serde_json::{Value, json};

use super::*;
use crate::tests::Memory;
use engine::rules::Layers;

fn club(settings: &[&str]) -> ClubRules {
    let sources = settings.iter().map(|setting| Source::setting(setting).unwrap()).collect();
    ClubRules(Layers { sources, ..Layers::default() })
}

fn meeting() -> String {
    built_in(BUILT_IN_SCENARIOS, "scenario", "meeting").unwrap().text
}

fn read(text: &str) -> Value {
    json!(revise(&club(&[]), Revision { text: text.to_owned(), edits: Vec::new() }).unwrap())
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
    let failure = revise(&club(&[]), Revision { text: "= [".into(), edits }).unwrap_err();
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
    let draft = json!(revise(&club, Revision { text, edits: Vec::new() }).unwrap());
    assert_eq!(draft["problems"], json!([]));
    assert!(draft["rules"].to_string().contains("jaegers"));
}

#[test]
fn a_built_in_starts_as_the_club_would_play_it() {
    assert_eq!(built_in_text("meeting", &club(&["shock.reach=0"])).unwrap(), meeting());
    let large = club(&["scale=2"]);
    let text = built_in_text("meeting", &large).unwrap();
    let draft = json!(revise(&large, Revision { text, edits: Vec::new() }).unwrap());
    assert_eq!(draft["sketch"]["table"], json!([360.0, 240.0]));
    assert_eq!(draft["problems"], json!([]));
}

fn proposal(change: &str) -> Value {
    json!({ "text": meeting(), "change": change, "battles": 1, "general": "drill" })
}

/// Begins a comparison, and gives its route.
fn begin(app: &App, proposal: Value) -> String {
    format!("compare/{}", app.post("compare", proposal)["id"].as_str().unwrap())
}

fn advance(app: &App, trial: &str) -> Value {
    app.post(&format!("{trial}/advance"), json!({ "pairs": 1 }))
}

fn differences(change: &str) -> Vec<String> {
    let app = Memory::default().app(club(&["breaking_point.radius=10"]).0);
    let mut proposal = proposal(change);
    proposal["general"] = json!("random");
    let mut progress = advance(&app, &begin(&app, proposal));
    serde_json::from_value(progress["finding"]["differences"].take()).unwrap()
}

/// A sound proposal but for one key.
fn with(key: &str, value: Value) -> Value {
    let mut proposal = proposal("tabletop");
    proposal[key] = value;
    proposal
}

const HOUSE_RULE: &str = "[[house_rule]]\nname = 'Steady'\nroll = 'break'\nmodifier = 1\n\
                          unit.arm = 'infantry'\n";

#[test]
fn a_change_is_in_its_own_measure_and_lies_on_the_clubs_rules() {
    for change in [
        "measure = \"in\"\nbreaking_point.radius = 20",
        "breaking_point.radius=20 # a foot and a bit\r\nmeasure=inches",
        "measure = 'in'\n[breaking_point]\nradius = 20",
        "breaking_point.radius=5\nbreaking_point.radius=20 in",
        "measure = 'in'\nbreaking_point = {\n  radius = 20,\n}",
    ] {
        let radius = "breaking_point.radius is 50.8 cm, in place of 10 cm";
        assert_eq!(differences(change), [radius], "{change}");
    }
}

#[test]
fn settings_and_sets_may_stand_on_either_side_of_a_house_rule() {
    let mut expected = differences("tabletop\nbreaking_point.radius=25cm");
    expected.extend(differences(HOUSE_RULE));
    for change in [
        format!("tabletop\nbreaking_point.radius=25cm\n{HOUSE_RULE}"),
        format!("{HOUSE_RULE}breaking_point.radius=25cm\nTabletop"),
        format!("breaking_point.radius=25\n{HOUSE_RULE}extends=tabletop"),
    ] {
        assert_eq!(differences(&change), expected, "{change}");
    }
}

#[test]
fn every_setting_on_offer_is_read_back() {
    let inches = format!("measure = 'in'\n{EMPTY_TABLE}").replace("measure = \"cm\"", "");
    let draft = read(&inches);
    let settings = draft["vocabulary"]["settings"].as_array().unwrap().iter();
    let settings = Vec::from_iter(settings.map(|it| it["setting"].as_str().unwrap()));
    assert!(settings.iter().any(|it| it.ends_with(" in")));
    assert!(differences(&settings.join("\n")).iter().all(|it| it.contains(" cm")));
}

#[test]
fn a_comparison_that_makes_no_sense_is_refused_with_its_reason() {
    let app = Memory::default().app(Layers::default());
    for (proposal, reason) in [
        (with("battles", json!(0)), "from 1 to"),
        (with("general", json!("Ney")), "no general"),
        (with("text", json!("name = 1")), "not a scenario"),
        (proposal(""), "the same"),
        (proposal("radius"), "key=value"),
        (proposal("breaking_point.radios=3"), "radios"),
        (proposal("measure = 'paces'\nshock.reach=3"), "no measure `paces`"),
        (proposal(&format!("{HOUSE_RULE}braking_point.radius=3")), "no table or key `braking"),
        (proposal("extends = 'Cargo.toml'"), "Cannot find the rules"),
    ] {
        let error = app.expect(422, "POST compare", proposal)["error"].to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_new_comparison_stops_the_last() {
    let app = Memory::default().app(Layers::default());
    let trials = [1_000_000, 1].map(|battles| begin(&app, with("battles", json!(battles))));
    let [first, second] = trials.each_ref().map(|trial| advance(&app, trial));
    assert!(first["cancelled"] == true && first["over"] == true && first["finding"].is_null());
    assert_eq!(second["finding"]["title"], "A meeting engagement, with tabletop");
    assert_eq!(second["digest"], read(&meeting())["digest"]);
}

#[test]
fn a_comparison_goes_no_further_than_it_is_taken_and_reports_on_that_when_cancelled() {
    let app = Memory::default().app(Layers::default());
    let trial = begin(&app, with("battles", json!(1_000_000)));
    assert_eq!(app.get(&trial)["done"], 0);
    let progress = advance(&app, &trial);
    assert!(progress["done"] != 0 && progress["over"] == false);
    assert_eq!(app.get(&trial), progress);
    app.expect(404, &format!("GET {trial}/report"), "");

    app.post(&format!("{trial}/cancel"), json!({}));
    let last = advance(&app, &trial);
    assert!(last["done"] == progress["done"] && last["over"] == true);
    let report = String::from_utf8(app.send(&format!("GET {trial}/report"), "").into_body());
    assert!(report.unwrap().contains(last["finding"]["title"].as_str().unwrap()));
}
