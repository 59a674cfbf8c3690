//! The library's `Game` and what goes with it, used as a program would.

use sabretache::{
    Answer, Comparison, Formation, Game, General, Metric, Player, Pose, Question, Record, Rules,
    Scenario, SideId, Simulation, Step, Unit, View,
};

/// Dragoons within a charge of a line's flank, in the French initiative.
const SKIRMISH: &str = r#"
    format = 1
    name = "Skirmish"
    table = [120, 90]
    turns = 5
    first = "French"

    [[side]]
    name = "French"
    edge = "south"
    brigade = [{ name = "Piré", unit = [{ name = "Dragoons", type = "dragoons", at = [60, 25] }] }]

    [[side]]
    name = "Prussians"
    edge = "north"

    [[side.brigade]]
    name = "Borcke"
    unit = [
        { name = "Line", type = "line-infantry", at = [60, 50], facing = 90 },
        { name = "Reserve", type = "line-infantry", at = [60, 72] },
    ]
"#;

fn skirmish() -> Game {
    Game::new(&Scenario::from_toml(SKIRMISH).unwrap(), 1)
}

fn named<'a>(view: &View<'a>, name: &str) -> Unit<'a> {
    view.units().find(|unit| unit.name() == name).unwrap()
}

#[test]
fn two_generals_play_the_battle_that_a_simulation_fights() {
    let scenario = Scenario::builtin("meeting").unwrap();
    for seed in 1..=3 {
        let mut game = Game::new(&scenario, seed);
        game.play([&mut General::Drill, &mut General::Random]).unwrap();
        let fought = Simulation::new(&scenario, [General::Drill, General::Random], seed).fight(1);
        assert_eq!((game.winner(), game.view(SideId::A).turn()), (fought.winner(), fought.turns()));
        let tests = game.record().to_text().matches(r#"{"reactivity-tested""#).count();
        assert_eq!(tests as f64, fought.measure(Metric::ReactivityTests));
        assert_eq!(game.apply(&Answer::Pass).unwrap_err().to_string(), "nothing is being asked");
    }
}

#[test]
fn a_clone_and_a_resumed_game_go_on_alike_and_an_imagined_one_has_other_dice() {
    let finished = |mut game: Game| {
        game.play([&mut General::Drill, &mut General::Drill]).unwrap();
        game.record().to_text().lines().skip(1).collect::<String>()
    };
    let mut game = skirmish();
    let (end, mut others) = (finished(game.clone()), 0);
    while let Some(side) = game.asked() {
        let record = Record::from_text(&game.record().to_text()).unwrap();
        assert!(finished(Game::resume(&record).unwrap()) == end);
        others += usize::from(finished(game.view(side).imagine(2)) != end);
        game.apply(&General::Drill.answer(&game.view(side))).unwrap();
    }
    assert!(others > 0);
}

#[test]
fn an_answer_that_is_not_allowed_is_an_error_and_changes_nothing() {
    let mut game = skirmish();
    game.apply(&Answer::Pass).unwrap();
    let (view, before) = (game.view(SideId::A), game.record());
    assert_eq!(view.question(), Some(Question::Orders));
    let (dragoons, line) = (named(&view, "Dragoons"), named(&view, "Line"));
    let order = |unit: Unit<'_>, steps: &[Step]| {
        Answer::Order(dragoons.commander(), vec![(unit.id(), steps.to_vec())])
    };
    let go = Step::Go(Pose::new([60.0, 10.0], 0.0));
    for (answer, reason) in [
        (order(dragoons, &[go; 4]), "an order is one to three steps, and a charge ends it"),
        (order(dragoons, &[Step::Form(Formation::Square)]), "it cannot change to square"),
        (order(line, &[go]), "Piré does not command Line"),
        (
            order(dragoons, &[Step::Go(Pose::new([f64::NAN, 0.0], 0.0))]),
            "that does not answer the question",
        ),
    ] {
        assert_eq!(game.view(SideId::A).allows(&answer).unwrap_err().to_string(), reason);
        assert_eq!(game.apply(&answer).unwrap_err().to_string(), reason);
        assert!(game.record() == before);
    }
}

#[test]
fn a_side_sees_only_its_own_question() {
    let game = skirmish();
    let [asked, other] = SideId::BOTH.map(|side| game.view(side));
    assert_eq!((asked.question(), other.question()), (Some(Question::Initiative), None));
    assert!(other.candidates().is_empty() && other.allows(&Answer::Pass).is_err());
    let [dragoons, line] = ["Dragoons", "Line"].map(|name| named(&asked, name).id());
    assert!(asked.candidates().contains(&Answer::Initiative(dragoons, Step::Charge(line))));
}

#[test]
fn the_odds_are_those_of_the_command() {
    let game = skirmish();
    let view = game.view(SideId::A);
    let [dragoons, line, reserve] = ["Dragoons", "Line", "Reserve"].map(|it| named(&view, it).id());
    let odds = view.charge_odds(dragoons, line).unwrap();
    assert_eq!(odds.error(), None);
    let figures = [odds.win(), odds.lose(), odds.broken(line), odds.broken(reserve)];
    assert_eq!(figures.map(|it| format!("{it:.4}")), ["0.9265", "0.0199", "0.4593", "0.0000"]);
    assert_eq!(view.volley_odds(dragoons, line).unwrap_err().to_string(), "Dragoons cannot fire");
    assert!(view.volley_odds(reserve, line).is_err());
    assert_eq!(view.charge_odds(reserve, line), view.charge_odds(line, line));
    assert!(view.charge_odds(line, line).is_err());
}

#[test]
fn a_finished_game_keeps_its_own_dice() {
    let text = include_str!("fixtures/756f135/records/typed-dice.jsonl");
    let record = Record::from_text(text).unwrap();
    assert!(Game::resume(&record).unwrap().record() == record);
}

#[test]
fn a_record_that_was_tampered_with_does_not_verify() {
    let mut game = skirmish();
    game.play([&mut General::Drill, &mut General::Drill]).unwrap();
    let text = game.record().to_text();
    let roll = text.lines().position(|line| line.starts_with(r#"{"roll""#)).unwrap();
    let mut lines: Vec<_> = text.lines().collect();
    lines.remove(roll);
    let problems = Record::from_text(&lines.join("\n")).unwrap().verify().unwrap_err();
    assert!(problems.errors()[0].message().starts_with(&format!("line {}, in turn 1", roll + 1)));
}

#[test]
fn rules_are_laid_on_a_scenario_as_if_it_had_named_them() {
    let plain = Scenario::from_toml(SKIRMISH).unwrap();
    for text in
        ["extends = '28mm'", "extends = 'abilities'", "types.dragoons.melee = 9", "scale = 0.5"]
    {
        let named = SKIRMISH.replace("format = 1", &format!("format = 1\nrules.{text}"));
        let laid = plain.with_rules(&Rules::from_toml(text).unwrap()).unwrap();
        assert!(laid == Scenario::from_toml(&named).unwrap(), "{text}");
        assert!(plain.with_rules(&laid.rules()).unwrap() == laid, "{text}");
    }
}

#[test]
fn no_change_makes_no_difference() {
    let scenario = Scenario::from_toml(SKIRMISH).unwrap();
    let simulation = Simulation::new(&scenario, [General::Drill; 2], 3);
    let comparison = Comparison::run(simulation, &scenario, 20);
    assert_eq!([comparison.base(), comparison.changed()], [&simulation.run(1..=20); 2]);
    assert_eq!(comparison.difference(Metric::Turns).high(), 0.0);
}
