//! `SCENARIO`, `--rules` and `--set`, which most commands share.

use crate::common::{Desk, assert_says};

#[test]
fn the_scenario_is_a_file_or_else_a_built_in_and_derlon_by_default() {
    let desk = Desk::new();
    assert_eq!(desk.run("map"), desk.run("map derlon"));
    desk.write("meeting/notes.txt", "A folder is no scenario.");
    assert_says(&desk.run("map meeting"), &["A meeting engagement"]);
    desk.run("new --out derlon");
    assert_says(&desk.run("map derlon"), &["The crossroads"]);
}

#[test]
fn settings_lie_over_rules_files_which_lie_over_the_scenarios_own() {
    let desk = Desk::with_fixtures();
    desk.write("a.toml", "breaking_point.radius = 1");
    desk.write("b.toml", "breaking_point.radius = 2");
    for (options, radius) in [
        ("", 30.48),
        ("--rules a.toml", 1.0),
        ("--rules a.toml --rules b.toml", 2.0),
        ("--set breaking_point.radius=3 --rules a.toml", 3.0),
        ("--set breaking_point.radius=3 --set breaking_point.radius=2in", 5.08),
    ] {
        let rules = desk.json(&format!("rules scenario.toml {options}"));
        assert_eq!(rules["breaking_point"]["radius"], radius, "{options}");
    }
}

#[test]
fn an_age_variable_can_be_set() {
    let rules = Desk::new().json("rules --set cbtChargeTQModTrench=-3");
    assert_eq!(rules["shock"]["charge_per_trench_level"], -3);
}

#[test]
fn extends_starts_from_the_folder_of_its_own_file() {
    let desk = Desk::new();
    desk.write("club/night.toml", r"extends = 'base\dice.toml'");
    desk.write("club/base/dice.toml", "shock.die = 6");
    assert_eq!(desk.json("rules --rules club/night.toml")["shock"]["die"], 6);
    desk.write("club/base/dice.toml", "extends = '../night.toml'");
    assert_says(&desk.fail(2, "rules --rules club/night.toml"), &["circle"]);
}

#[test]
fn a_mistaken_argument_is_told_what_was_probably_meant() {
    let desk = Desk::with_fixtures();
    for (arguments, advice) in [
        ("map derlno", "did you mean `derlon`?"),
        ("map scenario", "did you mean `scenario.toml`?"),
        ("map borodino", "the built-in ones are `derlon`"),
        ("map 28mm", "write `--rules 28mm`"),
        ("map rules.toml", "a rules file goes after `--rules`"),
        ("map --rules scenario.toml", "give a scenario before the options"),
        ("map --rules shock.die=6", "write `--set shock.die=6`"),
        ("map --set radius=25", "did you mean `breaking_point.radius`?"),
        ("map --set shock.die", "key=value"),
        ("chek", "'check'"),
        ("", "Usage"),
    ] {
        assert_says(&desk.fail(2, arguments), &[advice]);
    }
}

#[test]
fn a_setting_that_is_no_rule_is_refused_for_that_reason() {
    let desk = Desk::new();
    for (setting, cause) in [
        ("sides.Blue.edge=north", "`side` belongs to the scenario"),
        ("Blue.reserve.arrives=2", "`arrives` belongs to the scenario"),
        ("type.militia.save=3", "did you mean `types`?"),
        ("types.militia.men=500", "`men` belongs to the scenario"),
        ("fire.range=30", "did you mean `types.NAME.range`?"),
        ("house_rule.Stubborn.reroll=2", "there is no house rule `Stubborn`"),
    ] {
        for option in ["simulate --set", "compare --with", "sweep --vary", "matchup --vary"] {
            assert_says(&desk.fail(2, &format!("{option} {setting}")), &[cause]);
        }
    }
}

#[test]
fn a_path_into_the_scenario_is_taken_wherever_there_is_one() {
    let desk = Desk::new();
    desk.write("short.toml", desk.run("new --from meeting").replace("turns = 10", "turns = 4"));
    let means =
        |scenario| desk.json(&format!("simulate {scenario} -n 4 --seed 1"))["means"].clone();
    let short = means("short.toml");
    assert_eq!((&short["turns"], &means("meeting --set turns=4")), (&4.0.into(), &short));
    let compared = desk.json("compare meeting --with turns=4 -n 4 --seed 1");
    assert_eq!(compared["effects"]["men_lost.Red"]["changed"], short["men_lost.Red"]);
    let swept = desk.json("sweep meeting --vary turns=3,4 -n 4 --seed 1");
    assert_eq!(swept["points"][1]["means"], short);
    assert_says(&desk.fail(2, "matchup --vary turns=4"), &["`turns` belongs to the scenario"]);
    desk.write("rules.toml", "turns = 4");
    assert_says(&desk.fail(2, "fight --rules rules.toml"), &["`turns` belongs to the scenario"]);
}
