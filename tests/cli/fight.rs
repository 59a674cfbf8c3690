use crate::common::{Desk, assert_says};

#[test]
fn the_report_tells_each_turn_and_then_the_result() {
    let desk = Desk::new();
    let (report, end) = (desk.run("fight --seed 1"), desk.json("fight --seed 1"));
    let turns = end["turns"].as_u64().unwrap();
    let headings = report.lines().filter(|line| line.starts_with("Turn ")).count();
    assert_eq!(headings as u64, 2 * turns);
    let result = format!("{} victory after {turns} turns.", end["winner"].as_str().unwrap());
    assert_says(&report, &["D'Erlon's attack", "battle 1 of seed 1", &result, "French losses:"]);
    assert!(report.lines().all(|line| line.chars().count() <= 100));
    assert_eq!(end["seed"], 1);
    assert_eq!(end["units"]["Scots Greys"]["side"], "Allied");
}

#[test]
fn dice_adds_a_line_for_every_roll() {
    let desk = Desk::new();
    let report = desk.run("fight meeting --seed 2 --dice --record battle.jsonl");
    let rolls = desk.read("battle.jsonl").matches("{\"roll\":").count();
    assert_eq!(report.matches(". Rolled ").count(), rolls);
    assert_says(&report, &["command check: 2d6 needs 8 or less (staff 8). Rolled"]);
}

#[test]
fn a_battle_is_the_one_of_that_number_in_the_simulation() {
    let desk = Desk::new();
    let options = "meeting --seed 7 --generals drill,random";
    for battle in 1..=4 {
        let alone = desk.json(&format!("fight {options} --battle {battle}"));
        let run = desk.json(&format!("simulate {options} -n 1 --first-battle {battle}"));
        assert_eq!(alone["turns"].as_f64(), run["means"]["turns"].as_f64());
        let red = alone["units"].as_object().unwrap().values().filter(|it| it["side"] == "Red");
        let lost: f64 = red.map(|unit| unit["men_lost"].as_f64().unwrap()).sum();
        // Each of twelve units is rounded to a whole man.
        assert!((lost - run["means"]["men_lost.Red"].as_f64().unwrap()).abs() <= 6.0);
    }
}

#[test]
fn bad_options_are_refused() {
    let desk = Desk::with_fixtures();
    assert_says(&desk.fail(2, "fight --battle 0"), &["--battle"]);
    assert_says(&desk.fail(2, "fight --generals drill,drill,drill"), &["one for each"]);
    assert_says(&desk.fail(2, "fight --generals drill,ney"), &["there is no general `ney`"]);
    let before = desk.read("scenario.toml");
    desk.fail(2, "fight scenario.toml --record scenario.toml");
    assert_eq!(desk.read("scenario.toml"), before);
}
