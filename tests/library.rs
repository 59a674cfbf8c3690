//! A program that uses all of the library as it was released at commit 756f135. It must go on
//! building and running as it stands, so add a test for a later release and leave these alone.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use sabretache::{
    Ending, Estimate, Fought, General, Metric, Problem, Problems, Scenario, SideId, Simulation,
    Summary,
};

#[test]
fn battles_are_fought_and_measured() -> Result<(), Problems> {
    let scenario: Scenario = Scenario::builtin("meeting")?;
    let names: [&str; 3] =
        [scenario.name(), scenario.side_name(SideId::A), scenario.side_name(SideId::A.enemy())];
    assert_eq!(names, ["A meeting engagement", "Blue", "Red"]);
    let text: String = scenario.to_toml();
    assert!(Scenario::from_toml(&text)? == scenario);
    let house_rule = "[[rules.house_rule]]\nname = 'Dash'\nroll = 'shock'\nmodifier = 1";
    let scenario = Scenario::from_toml(&format!("{text}\n{house_rule}"))?;

    let simulation: Simulation<'_> =
        Simulation::new(&scenario, [General::Drill, General::Random], 7);
    let battles: Vec<Fought> = (1..=20).map(|number: u64| simulation.fight(number)).collect();
    let (number, ending, turns): (u64, Ending, u16) =
        (battles[1].number(), battles[1].ending(), battles[1].turns());
    assert_eq!((number, f64::from(turns)), (2, battles[1].measure(Metric::Turns)));
    assert!([Ending::ArmyBroke, Ending::Objectives, Ending::Nightfall].contains(&ending));

    let summary: Summary = simulation.run(1..=20);
    let count = |winner| battles.iter().filter(|it| it.winner() == winner).count() as u64;
    assert_eq!((summary.battles(), summary.draws()), (20, count(None)));
    assert_eq!(SideId::BOTH.map(|it| summary.wins(it)), SideId::BOTH.map(|it| count(Some(it))));
    for metric in [
        Metric::Win(SideId::A),
        Metric::Draw,
        Metric::Turns,
        Metric::MenLost(SideId::B),
        Metric::SupportAttempts,
        Metric::SupportCharges,
        Metric::Shocks,
        Metric::Countercharges,
        Metric::TrenchLevelsLost,
        Metric::ReactivityTests,
        Metric::CascadeRouts,
        Metric::HouseRule(0u16),
    ] {
        let mean: Estimate = summary.mean(metric);
        let total: f64 = battles.iter().map(|battle| battle.measure(metric)).sum();
        assert!((mean.value() - total / 20.0).abs() < 1e-9, "{metric:?}");
        assert!(mean.low() <= mean.value() && mean.value() <= mean.high(), "{metric:?}");
    }
    Ok(())
}

#[test]
fn generals_and_sides_keep_their_names() {
    use General::{Drill, Random, Search, SearchDeep, SearchQuick};
    let names = [Random, Drill, SearchQuick, SearchDeep, Search].map(|it| it.to_string());
    assert_eq!(names, ["random", "drill", "search-quick", "search-deep", "search"]);
    let index = |side| match side {
        SideId::A => 0,
        SideId::B => 1,
    };
    assert_eq!(SideId::BOTH.map(index), SideId::BOTH.map(|side| side as u8));
    assert_eq!(serde_json::to_string(&SideId::BOTH).unwrap(), r#"["a","b"]"#);
    assert_eq!(serde_json::from_str::<SideId>(r#""b""#).unwrap(), SideId::B);
}

#[test]
fn problems_say_what_and_where() {
    let problems: Problems = Scenario::from_toml("table = [90, 90]\nturnz = 3").unwrap_err();
    let (errors, _): (&[Problem], &[Problem]) = (problems.errors(), problems.warnings());
    let slip = errors.iter().find(|it| it.message().contains("turnz")).unwrap();
    let (advice, file, line): (Option<&str>, Option<&str>, Option<usize>) =
        (slip.advice(), slip.file(), slip.line());
    assert!(advice.unwrap().contains("turns") && file.is_some() && line == Some(2));
    let json = serde_json::to_value(slip).unwrap();
    assert!(["message", "help", "file", "line"].iter().all(|key| json.get(key).is_some()));
    assert!(Box::<dyn Error + Send + Sync>::from(problems).to_string().contains("turnz"));
    assert!(Problems::default().errors().is_empty());
}

/// The traits of each type, which the compiler checks.
const _: () = {
    const fn value<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn comparable<T: PartialEq>() {}
    const fn copied<T: Copy>() {}
    const fn key<T: Copy + Eq + Hash>() {}
    const fn ordered<T: Ord>() {}
    const fn shown<T: Eq + Display>() {}

    value::<(Ending, Estimate, Fought, General, Metric, Problem, Problems, Scenario)>();
    value::<(SideId, Simulation<'static>, Summary)>();
    comparable::<(Estimate, Fought, Scenario, Summary)>();
    copied::<(Estimate, General, Simulation<'static>)>();
    key::<(Ending, Metric, SideId)>();
    ordered::<(Ending, SideId)>();
    shown::<General>();
    shown::<Problem>();
    shown::<Problems>();
};
