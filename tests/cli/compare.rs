use std::collections::BTreeMap;

use crate::common::{Desk, assert_says};

const RUN: &str = "compare meeting --seed 7";
const MEETING: &str = include_str!("../../crates/engine/assets/scenarios/meeting.toml");

fn house_rule(name: &str, modifier: i32, unit: &str) -> String {
    let rule = format!("name = '{name}'\nroll = 'save'\nmodifier = {modifier}\nunit = {unit}");
    format!("format = 1\n[[house_rule]]\n{rule}\n")
}

/// The arguments of a command as a report gives it.
fn arguments(command: &str) -> &str {
    command.strip_prefix("sabretache ").unwrap()
}

#[test]
fn a_change_that_cannot_matter_gives_exactly_zero_and_a_warning() {
    let desk = Desk::new();
    desk.write("guards.toml", house_rule("Guards", 1, "{ tag = 'guard' }"));
    for (change, why) in [
        ("shock.trench_removal_percent=90", "same battle twice"),
        ("breaking_point.radius=20", "leaves the scenario and its rules as they were"),
        ("guards.toml", "no unit has the tag `guard`"),
    ] {
        let run = desk.json(&format!("{RUN} -n 10 --with {change}"));
        assert_eq!([&run["battles"], &run["altered"]], [10, 0]);
        for (metric, effect) in run["effects"].as_object().unwrap() {
            assert_eq!(["difference", "low", "high"].map(|it| &effect[it]), [0.0; 3], "{metric}");
        }
        let text = desk.run(&format!("{RUN} -n 10 --with {change}"));
        assert_says(&text, &["No difference larger than 27.8 points", "never came into play", why]);
    }
}

#[test]
fn a_strong_house_rule_is_found_and_counted() {
    let desk = Desk::new();
    desk.write("iron.toml", house_rule("Iron", 3, "{ side = 'Red' }"));
    let run = desk.json(&format!("{RUN} -n 60 --with iron.toml"));
    assert_says(run["verdict"].as_str().unwrap(), &["points", "often"]);
    assert!(run["effects"]["win.Red"]["low"].as_f64().unwrap() > 0.0);
    let uses = &run["effects"]["house_rule.Iron"];
    let alone = desk.json("simulate meeting --seed 7 -n 60 --rules iron.toml");
    assert_eq!(
        (&uses["base"], &uses["changed"]),
        (&0.0.into(), &alone["means"]["house_rule.Iron"])
    );
    assert!(uses["changed"].as_f64().unwrap() > 1.0);
}

#[test]
fn the_turned_pair_replays_even_when_a_file_overrules_a_setting() {
    let desk = Desk::new();
    desk.write("hard.toml", "format = 1\nmelee.hit = 5");
    let options = "--set melee.hit=3 --set fire.hit=3 --with hard.toml shock.die=8";
    let turned = &desk.json(&format!("{RUN} -n 20 {options}"))["turned"];
    let commands = [0, 1].map(|arm| arguments(turned["commands"][arm].as_str().unwrap()));
    assert_says(commands[1], &["meeting --rules hard.toml --set fire.hit=3 --set shock.die=8"]);
    let winners = commands.map(|command| desk.json(command)["winner"].take());
    assert_eq!(winners.each_ref(), [&turned["base"], &turned["changed"]]);
    assert_ne!(winners[0], winners[1]);
}

#[test]
fn the_sides_of_a_second_scenario_go_by_their_names() {
    let desk = Desk::new();
    let [ground, blue, red] = MEETING.split("[[side]]").collect::<Vec<_>>()[..] else { panic!() };
    desk.write("swapped.toml", [ground, red, blue].join("[[side]]"));
    let run = desk.json(&format!("{RUN} -n 10 --generals drill,random --with swapped.toml"));
    let alone = desk.json("simulate swapped.toml --seed 7 -n 10 --generals random,drill");
    for metric in ["win.Blue", "win.Red", "men_lost.Blue"] {
        assert_eq!(run["effects"][metric]["changed"], alone["means"][metric]);
    }
}

#[test]
fn precision_is_met() {
    let run = Desk::new().json(&format!("{RUN} --precision 5 --with melee.hit=3"));
    let [low, high] = ["low", "high"].map(|end| run["effects"]["win.Blue"][end].as_f64().unwrap());
    assert!(high - low <= 0.1, "{low} to {high}");
}

#[test]
fn every_report_stands_alone_keeps_names_as_text_and_can_be_made_again() {
    let desk = Desk::new();
    let odd = MEETING.replace("\"Blue\"", "'<b>Blue'").replace("Red Lancers", "<script>Lancers");
    desk.write("odd.toml", odd.replace("A meeting engagement", "</title><b>"));
    desk.write("rule.toml", house_rule("<b>Rule", 1, "{ arm = 'cavalry' }"));
    for study in [
        "simulate odd.toml --rules rule.toml --first-battle 3",
        "compare odd.toml --generals drill,random --with rule.toml",
        "sweep odd.toml --rules rule.toml --vary melee.hit=3..4 shock.enabled=true,false",
    ] {
        desk.run(&format!("{study} -n 6 --report page.html"));
        let page = desk.read("page.html");
        assert_says(
            &page,
            &["&lt;b&gt;Blue", "Cascades", "&lt;script&gt;Lancers", "class=\"marks\""],
        );
        assert!(!["<b>", "<script", "src=", "NaN"].iter().any(|it| page.contains(it)), "{study}");
        let command = page.rsplit("<pre>").next().unwrap().split("</pre>").next().unwrap();
        desk.run(&format!("{} --threads 3 --report again.html", arguments(command)));
        assert_eq!(desk.read("again.html"), page);
    }
}

#[test]
fn one_pair_proves_nothing() {
    let desk = Desk::new();
    let text = desk.run(&format!("{RUN} -n 1 --with melee.hit=2 --report page.html"));
    assert_says(&text, &["No difference larger than"]);
    assert!(!text.contains("inf") && !desk.read("page.html").contains("NaN"), "{text}");
}

#[test]
fn what_is_wrong_is_refused_before_the_run() {
    let desk = Desk::new();
    desk.write("mine.toml", "format = 1");
    for (status, arguments, cause) in [
        (2, "--with shock.reech=3", "did you mean `reach`"),
        (2, "--with mien.toml", "did you mean `mine.toml`"),
        (2, "--with derlon flesquieres", "both scenarios"),
        (2, "--with mine.toml --precision 1", "cannot be used with"),
        (2, "--with mine.toml --report mine.toml", "will not write over"),
        (1, "--with mine.toml --report nowhere/page.html", "no folder"),
    ] {
        assert_says(&desk.fail(status, &format!("{RUN} -n {} {arguments}", u64::MAX)), &[cause]);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_pairs_that_were_finished() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;
    use std::time::Duration;

    let desk = Desk::new();
    // Nothing shows when the first pair is done, so a press that comes too soon is tried again.
    let outputs = (0..8).map(|attempt| {
        let mut command = desk.command(&format!("{RUN} -n 9999999 --with melee.hit=3 --json"));
        command.args(["--report", "page.html"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let child = command.spawn().unwrap();
        std::thread::sleep(Duration::from_millis(250 << attempt));
        crate::signals::send("INT", &child);
        child.wait_with_output().unwrap()
    });
    let output = outputs.into_iter().find(|output| !output.stdout.is_empty()).unwrap();
    let run: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.signal(), &run["interrupted"]), (Some(2), &true.into()));
    assert_says(&desk.read("page.html"), &["stopped short", &format!("-n {} ", run["battles"])]);
}

#[test]
fn a_cross_check_is_the_same_comparison_under_another_general() {
    let desk = Desk::new();
    desk.write("iron.toml", house_rule("Iron", 3, "{ side = 'Red' }"));
    let check = "-n 200 --cross-check random --cross-check-battles 100 --with iron.toml";
    let run = desk.json(&format!("{RUN} {check}"));
    let alone = desk.json(&format!("{RUN} -n 100 --generals random,random --with iron.toml"));
    for key in ["battles", "verdict", "altered", "effects"] {
        assert_eq!(run["cross_check"][key], alone[key], "{key}");
    }
    // Random generals seldom come to blows, so better saves do little for them.
    assert_eq!(run["cross_check"]["accord"], "disagree");
    let text = desk.run(&format!("{RUN} {check} --report check.html"));
    assert_says(&text, &["Warning: The generals disagree", "Under random"]);
    assert_says(&desk.read("check.html"), &["--cross-check random --cross-check-battles 100"]);
}

#[test]
fn a_cross_check_is_by_the_other_general_unless_one_is_named() {
    let desk = Desk::new();
    let short = "turns = 1\n".to_owned() + &MEETING.replace("\nturns =", "\n# ");
    desk.write("short.toml", short);
    let run =
        "compare short.toml --seed 1 -n 1 --with fire.hit=3 --cross-check-battles 1 --cross-check";
    assert_eq!(desk.json(run)["cross_check"]["general"], "search");
    let after_search = desk.json(&format!("{run} --generals search,search"));
    assert_eq!(after_search["cross_check"]["general"], "marshal");
    assert_eq!(after_search["cross_check"]["accord"], "open");
    assert_says(&desk.fail(2, &format!("{run} marshal")), &["cannot cross-check his own verdict"]);
}

#[test]
fn the_arms_are_not_named_for_what_the_change_takes_away() {
    let desk = Desk::new();
    let text = desk.run(&format!("{RUN} -n 8 --with support_charge.enabled=false --report a.html"));
    let legend = "the changed game has support_charge.enabled=false";
    assert_says(&text, &[legend, "Result baseline changed difference"]);
    assert_says(&desk.read("a.html"), &[legend, r#"scope="colgroup">baseline<"#]);
    let row = text.lines().find_map(|line| line.trim().strip_prefix("Support charges made"));
    let means: Vec<f64> = row.unwrap().split_whitespace().flat_map(str::parse).take(2).collect();
    assert!(means[0] > 0.0 && means[1] == 0.0, "{text}");
}

#[test]
fn with_no_metric_the_verdict_says_how_the_game_feels() {
    let changes = "breaking_point.enabled=false victory.army_percent=80";
    let run = Desk::new()
        .json(&format!("compare meeting --seed 7 -n 300 --generals drill --with {changes}"));
    let feel =
        ["The game feels different: battles are", "longer", "routs at the breaking point vanish"];
    assert_says(run["verdict"].as_str().unwrap(), &feel);
}

#[test]
fn a_metric_decides_the_verdict_and_the_precision_is_in_its_units() {
    let desk = Desk::new();
    desk.write(
        "count.toml",
        "[[measure]]\nname = 'Horse'\nwhen = 'charging'\nunit.arm = 'cavalry'",
    );
    let run = "compare meeting --seed 7 --generals drill --with count.toml movement.cavalry=5";
    let found = desk.json(&format!("{run} --metric MEASURE.horse --precision 0.2"));
    let effect = &found["effects"]["measure.Horse"];
    let [base, low, high] = ["base", "low", "high"].map(|it| effect[it].as_f64().unwrap());
    assert!(base > 1.0 && high < 0.0 && (0.25..0.4).contains(&(high - low)), "{effect}");
    assert_says(found["verdict"].as_str().unwrap(), &["“Horse”:", "fewer a battle"]);
    assert_eq!(found["metric"], "measure.Horse");
    assert_says(
        &desk.fail(2, &format!("{run} --metric measure.Hors")),
        &["did you mean `measure.Horse`?"],
    );

    let sweep =
        desk.run("sweep meeting --seed 7 -n 20 --generals drill --vary turns=2,3 --metric turns");
    assert_says(
        &sweep,
        &["is at turns=2: Turns played:", "to 2.00.", "difference in “Turns played”"],
    );
}

#[test]
fn the_pairs_and_the_fates_add_up_to_the_figures() {
    let desk = Desk::new();
    let run = desk.json(
        "compare meeting --seed 7 -n 12 --with melee.hit=3 --out pairs.csv --fates fates.csv",
    );
    let total =
        |file: &str, column: &str, is_wanted: &dyn Fn(&BTreeMap<String, String>) -> bool| {
            let mut reader = csv::Reader::from_path(desk.path(file)).unwrap();
            let rows = reader.deserialize().map(Result::unwrap).filter(|row| is_wanted(row));
            rows.map(|row| row[column].parse::<f64>().unwrap()).sum::<f64>()
        };
    assert_eq!(total("pairs.csv", "altered", &|_| true), run["altered"].as_f64().unwrap());
    for arm in ["base", "changed"] {
        let expected = run["effects"]["men_lost.Red"][arm].as_f64().unwrap();
        let by_pair = total("pairs.csv", &format!("{arm}.men_lost.Red"), &|_| true) / 12.0;
        let by_unit =
            total("fates.csv", "men_lost", &|row| row["arm"] == arm && row["side"] == "Red");
        let units =
            run["fates"][arm].as_object().unwrap().values().filter(|it| it["side"] == "Red");
        let in_json: f64 = units.map(|it| it["men_lost"].as_f64().unwrap()).sum();
        assert!([by_pair, by_unit, in_json].iter().all(|it| (it - expected).abs() < 1e-4), "{arm}");
    }
}
