use serde_json::{Value, json};

use super::*;
use crate::report::lab::{balance, comparison};
use crate::tests::Memory;
use engine::scenario::PerSide;
use lab::balance::{Balance, Dial};
use lab::generals::{General, record_battle};
use lab::study::{Comparison, Control, Extent, Simulation};

const SKIRMISH: &str = include_str!("../../../../tests/browser/scenarios/skirmish.toml");

fn app() -> App {
    Memory::default().app(Layers::default())
}

fn proposal(change: &str) -> Value {
    let experiment = json!({ "scenario": "meeting", "change": { "typed": change } });
    json!({ "experiment": experiment, "battles": 1, "general": "drill", "seed": 7 })
}

/// A sound proposal but for one key.
fn with(key: &str, value: Value) -> Value {
    let mut proposal = proposal("tabletop");
    proposal[key] = value;
    proposal
}

fn route(progress: &Value) -> String {
    format!("lab/studies/{}", progress["id"].as_str().unwrap())
}

/// What `worker` makes of the next battles, up to so `many`.
fn fought(worker: &App, progress: &Value, many: u64) -> Value {
    let (first, count) = (&progress["work"]["first"], progress["work"]["count"].as_u64().unwrap());
    let batch = json!({ "arms": progress["arms"], "first": first, "count": count.min(many) });
    json!({ "after": progress["done"], "accounts": worker.post("lab/battles", batch) })
}

/// Takes a study to its end, with its battles fought by another app.
fn finish(app: &App, mut progress: Value, batch: u64) -> Value {
    let worker = self::app();
    while !progress["work"].is_null() {
        progress = app.post(&route(&progress), fought(&worker, &progress, batch));
    }
    progress
}

fn differences(change: &str) -> Vec<String> {
    let app = Memory::default()
        .app(Layers::default().with(Source::setting("breaking_point.radius=10").unwrap()));
    let mut proposal = proposal(change);
    proposal["general"] = json!("random");
    let mut progress = finish(&app, app.post("lab/compare", proposal), 1);
    serde_json::from_value(progress["finding"]["differences"].take()).unwrap()
}

fn unwatched<T>(study: impl FnOnce(Control<'_>) -> T) -> T {
    study(Control::unattended())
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
    let app = app();
    let empty =
        app.get("editor/start/empty")["text"].as_str().unwrap().replace("measure = \"cm\"", "");
    let draft = app.post("editor", json!({ "text": format!("measure = 'in'\n{empty}") }));
    let settings = draft["vocabulary"]["settings"].as_array().unwrap().iter();
    let settings = Vec::from_iter(settings.map(|it| it["setting"].as_str().unwrap()));
    assert!(settings.iter().any(|it| it.ends_with(" in")));
    assert!(differences(&settings.join("\n")).iter().all(|it| it.contains(" cm")));
}

#[test]
fn a_comparison_that_makes_no_sense_is_refused_with_its_reason() {
    let app = app();
    for (proposal, reason) in [
        (with("battles", json!(0)), "from 1 to"),
        (with("general", json!("Ney")), "no general"),
        (with("experiment", json!({ "text": "name = 1" })), "not a scenario"),
        (with("experiment", json!({})), "either a scenario"),
        (proposal(""), "the same"),
        (proposal("radius"), "key=value"),
        (proposal("breaking_point.radios=3"), "radios"),
        (proposal("measure = 'paces'\nshock.reach=3"), "no measure `paces`"),
        (proposal(&format!("{HOUSE_RULE}braking_point.radius=3")), "no table or key `braking"),
        (proposal("extends = 'Cargo.toml'"), "Cannot find the rules"),
    ] {
        let error = app.expect(422, "POST lab/compare", proposal)["error"].to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_comparison_in_batches_gives_the_commands_report_and_its_battles_can_be_watched() {
    let (app, change) =
        (app(), format!("{HOUSE_RULE}[[measure]]\nname = 'Routs'\nwhen = 'routed'"));
    let mut proposal = with("battles", json!(30));
    proposal["experiment"]["change"] = json!({ "file": change });
    let progress = finish(&app, app.post("lab/compare", proposal), 7);

    let (base, source) =
        (Scenario::builtin("meeting").unwrap(), Scenario::built_in_source("meeting").unwrap());
    let layers = Layers::default().with(Source::new("", &change, Origin::Text).unwrap());
    let changed = Scenario::load(&source, &layers).unwrap().value;
    let whole = Comparison::new(Simulation::new(&base, [General::Drill; 2], 7), &changed, None);
    let whole = unwatched(|control| whole.run(Extent::Pairs(30), control));
    let report = comparison::report(&whole, "“Steady”", &|_| Vec::new());
    assert_eq!(progress["finding"]["report"]["html"], report.to_html(None));

    let battle = progress["finding"]["turned"]["battle"].as_u64().unwrap();
    let begun =
        app.post("lab/watch", json!({ "arms": progress["arms"], "arm": 1, "battle": battle }));
    let file = app.get(&format!("games/{}/record", begun["id"].as_str().unwrap()));
    assert_eq!(
        file["text"],
        record_battle(&changed, PerSide([General::Drill; 2]), 7, battle).to_text()
    );
}

#[test]
fn a_batch_counts_once_and_in_its_turn_and_a_stopped_study_reports_on_what_it_has() {
    let app = app();
    let begun = app.post("lab/compare", with("battles", json!(1_000_000)));
    let (route, batch) = (route(&begun), fought(&app, &begun, 2));
    let progress = app.post(&route, batch.clone());
    assert!(progress["done"] == 2 && progress["finding"]["report"].is_null());
    assert_eq!(app.post(&route, batch.clone()), progress);
    assert_eq!(app.post(&route, json!({ "after": 2, "accounts": batch["accounts"] })), progress);
    app.expect(400, &format!("POST {route}"), json!({ "after": 2, "accounts": "[1]" }));

    let last = app.post(&format!("{route}/stop"), json!({}));
    assert!(last["stopped"] == true && last["work"].is_null());
    assert!(last["finding"]["report"]["html"].to_string().contains("stopped short"));
    assert_eq!(app.post(&route, fought(&app, &progress, 2)), last);
}

#[test]
fn a_balance_in_batches_finds_what_the_command_does() {
    let (app, text) = (app(), SKIRMISH.replace("turns = 1", "turns = 4"));
    let request = json!({ "experiment": { "text": text }, "general": "drill", "seed": 3 });
    let found = finish(&app, app.post("lab/balance", request), 300)["finding"].take();

    let subject = serde_json::from_value::<Experiment>(json!({ "text": text }))
        .unwrap()
        .changed(&app)
        .unwrap();
    let (base, dials) = (
        Simulation::new(&subject.scenario, [General::Drill; 2], 3),
        Dial::usual(&subject.scenario),
    );
    let load = |settings: &[_]| subject.with(settings).ok();
    let whole = unwatched(|it| Balance::search(base, &dials, &load, balancing::GOAL, it)).unwrap();
    let report = balance::report(&whole, &subject, base, None);
    assert_eq!([&found["heading"], &found["verdict"]], [&report.heading, &report.verdict]);
    assert_eq!(found["scenario"], subject.with(&whole.offers[0].settings).unwrap().to_toml());
}

#[test]
fn a_rule_is_read_on_top_of_the_rules_that_the_browser_keeps() {
    let (app, kept) = (app(), json!([{ "name": "Ours", "text": HOUSE_RULE }]));
    let read = |rules: &Value, text: &str| {
        app.post(
            "lab/rule",
            json!({ "experiment": { "scenario": "meeting", "rules": rules }, "text": text }),
        )
    };
    assert_eq!(read(&json!([]), HOUSE_RULE)["changes"], true);
    let draft = read(&kept, HOUSE_RULE);
    assert_eq!((&draft["changes"], &draft["rules"]["names"]), (&json!(false), &json!(["Ours"])));
    assert!(read(&kept, &HOUSE_RULE.replace("infantry", "tank"))["idle"][0].is_string());
    let other = read(&kept, &HOUSE_RULE.replace("modifier = 1", "modifier = 2"));
    assert!(other["differences"][0].to_string().contains("in place of the rule in force"));
    let mine = json!([{ "name": "Ours", "text": HOUSE_RULE.replace("Steady", "My rule") }]);
    assert_eq!(read(&mine, "")["form"]["kinds"][0]["edits"][0]["value"]["name"], "My rule 2");
    let faulty = read(&kept, &HOUSE_RULE.replace("break", "brake"));
    assert_eq!((&faulty["errors"][0]["line"], faulty["form"].is_object()), (&json!(3), true));
}

#[test]
fn the_pack_the_grid_and_a_game_are_under_the_rule() {
    let app = app();
    let rule = HOUSE_RULE.replace("'break'", "'melee-hit'");
    let experiment = json!({ "text": SKIRMISH, "change": { "file": rule } });
    assert!(app.post("lab/pack", experiment.clone())["html"].to_string().contains("Steady"));
    let plain = app.post("lab/matchup", json!({ "text": SKIRMISH }));
    assert_ne!(app.post("lab/matchup", experiment.clone()), plain);
    let game =
        app.get(&format!("games/{}", app.post("lab/play", experiment)["id"].as_str().unwrap()));
    assert_eq!(game["field"]["departures"]["house_rules"][0]["name"], "Steady");
}
