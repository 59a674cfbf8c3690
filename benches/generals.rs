//! How well the generals play: `cargo bench --bench generals -- [PART…]`.
//!
//! The parts are `marshal`, `search`, `adapting`, `blind` and `options`. All of them take about 20
//! minutes on two cores. It fails if any figure misses its aim.

use std::process::ExitCode;
use std::sync::Arc;

use rayon::prelude::*;

use engine::SeededDice;
use engine::battle::{Answer, Battle, Event, Playable, Question, what_if};
use engine::rules::Formation;
use engine::scenario::{BUILT_IN_SCENARIOS, PerSide, Scenario, SideId};
use engine::testing::{pitched_battle, under};
use lab::generals::{Asked, Duel, General, Policy, Watcher};
use lab::stats::Estimate;

const MEETING: &str = include_str!("../crates/engine/assets/scenarios/meeting.toml");
const COVERED_LINE: &str = include_str!("../examples/studies/covered-line.toml");

/// The seeds of the generated scenarios. The tuner has others.
const GENERATED: std::ops::Range<u64> = 1000..1050;

/// Ten rules of the cookbook that a tag gives to one side.
const ABILITIES: [&str; 10] = [
    "bloodthirsty",
    "elite",
    "ferocious-charge",
    "freshly-raised",
    "heavy-cavalry-d3",
    "mixed-order",
    "shrapnel",
    "steady",
    "terrifying-charge",
    "wavering",
];

/// Its name, and what prints its figures and says whether all meet their aims.
type Part = (&'static str, fn() -> bool);

fn main() -> ExitCode {
    let parts: [Part; 5] = [
        ("marshal", marshal),
        ("search", search),
        ("adapting", adapting),
        ("blind", blind),
        ("options", options),
    ];
    let named = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let wanted =
        parts.into_iter().filter(|(name, _)| named.is_empty() || named.iter().any(|it| it == name));
    if all(wanted.map(|(_, run)| run())) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn marshal() -> bool {
    let generals: [&(dyn Policy + Sync); 2] = [&General::Marshal, &General::Drill];
    let each = BUILT_IN_SCENARIOS.iter().map(|it| {
        let scenario = Scenario::builtin(it.name).unwrap();
        let (battles, aim) = if it.name == "meeting" { (4000, 0.8) } else { (1000, 0.5) };
        let battles = if scenario.units.len() > 100 { 200 } else { battles };
        report(
            &format!("marshal against drill, {}", it.name),
            duels(&[scenario], generals, battles),
            aim,
        )
    });
    all(each) & report("marshal against drill, generated", duels(&generated(), generals, 4000), 0.8)
}

fn search() -> bool {
    let fields = [("meeting", vec![under(MEETING, "")]), ("generated", generated())];
    all(fields.iter().flat_map(|(name, scenarios)| {
        [(General::Drill, 3000, 0.9), (General::Marshal, 1000, 0.6)].map(|(other, battles, aim)| {
            report(
                &format!("search against {other}, {name}"),
                duels(scenarios, [&General::Search, &other], battles),
                aim,
            )
        })
    }))
}

fn adapting() -> bool {
    let rule = |text: &str| format!("[[house_rule]]\nname = 'Ours'\nunit.side = 'Blue'\n{text}");
    let charges = |modifier: i32| {
        rule(&format!("roll = 'result'\nmodifier = {modifier}\nunit.charging = true"))
    };
    let column = rule("roll = 'fire-dice'\nmodifier = 8\nunit.formation = 'column'");
    all([("meeting", vec![MEETING.into()]), ("generated", texts())].map(|(name, texts)| {
        let [usual, losing, winning, column] = ["", &charges(-20), &charges(20), &column].map(|it| Deeds::of(&texts, it));
        println!("Blue's charges in {name}: {:.2}, and {:.2} if all lose, {:.2} if all win", usual.charges, losing.charges, winning.charges);
        let [usual_share, share] = [&usual, &column].map(|it| 100.0 * it.column_volleys / it.volleys);
        println!("Blue's volleys from columns in {name}: {usual_share:.0}%, and {share:.0}% if those have 8 more dice");
        losing.charges < usual.charges / 4.0 && winning.charges >= 1.25 * usual.charges && share > 50.0
    }))
}

/// The marshal against one who plans as if Blue's house rules were not there.
fn blind() -> bool {
    let tags = format!("tags = {:?}\nedge = ", ABILITIES.map(|it| it.replace('-', " ")));
    let rule = |name: &str| {
        let path = format!("{}/examples/house-rules/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(path).unwrap().replace("format = 1", "")
    };
    let wins = |texts: &[String], rules: &str, battles: u64| {
        let each = texts.iter().map(|text| {
            let (text, battles) =
                (text.replacen("edge = ", &tags, 1), battles / texts.len() as u64);
            duels(&[under(&text, rules)], [&General::Marshal, &Blind(under(&text, ""))], battles)
        });
        each.fold([0; 2], add)
    };
    all([("meeting", vec![MEETING.into()]), ("generated", texts()[..10].to_vec())].map(
        |(name, texts)| {
            let each = ABILITIES.map(|ability| {
                let wins = wins(&texts, &rule(ability), 2000);
                report(&format!("against a blind marshal, {name}, {ability}"), wins, 0.0);
                wins
            });
            let together = wins(&texts, &ABILITIES.map(rule).concat(), 2000);
            report(
                &format!("against a blind marshal, {name}, each of ten"),
                each.into_iter().fold([0; 2], add),
                0.5,
            ) & report(&format!("against a blind marshal, {name}, all ten at once"), together, 0.5)
        },
    ))
}

/// A side that alone may support charge, beside the same side when nobody may.
fn options() -> bool {
    let fields = [
        ("covered-line", vec![COVERED_LINE.into()], "Defenders", SideId::B),
        ("meeting", vec![MEETING.into()], "Blue", SideId::A),
        ("generated", texts()[..20].to_vec(), "Blue", SideId::A),
    ];
    all(fields.map(|(name, texts, side_name, side)| {
        let alone = format!("[[house_rule]]\nname = 'Ours'\nforbid = 'support-charge'\nunit.not.side = '{side_name}'");
        let [with, without] = [&alone, "support_charge.enabled = false"].map(|rules| {
            let scenarios = Vec::from_iter(texts.iter().map(|it| under(it, rules)));
            let winners = (0..8000).into_par_iter().map(|number| {
                fight(&scenarios[number as usize % scenarios.len()], [&General::Marshal; 2], number, &mut ())
            });
            let winners: Vec<_> = winners.flatten().collect();
            [side, side.enemy()].map(|side| winners.iter().filter(|&&it| it == side).count() as u64)
        });
        report(&format!("{side_name} with no support charges, {name}"), without, 0.0);
        report(&format!("{side_name} alone with them, {name}"), with, share(without).low)
    }))
}

fn texts() -> Vec<String> {
    GENERATED.map(pitched_battle).collect()
}

fn generated() -> Vec<Arc<Scenario>> {
    texts().iter().map(|it| under(it, "")).collect()
}

/// The wins of each of two generals. Each has each side of each scenario in turn, on the same dice.
fn duels(
    scenarios: &[Arc<Scenario>],
    [one, other]: [&(dyn Policy + Sync); 2],
    battles: u64,
) -> [u64; 2] {
    let pair = |number: u64| {
        let scenario = &scenarios[number as usize % scenarios.len()];
        let first = fight(scenario, [one, other], number, &mut ());
        let second = fight(scenario, [other, one], number, &mut ()).map(SideId::enemy);
        SideId::BOTH.map(|it| u64::from(first == Some(it)) + u64::from(second == Some(it)))
    };
    (0..battles / 2).into_par_iter().map(pair).reduce(|| [0; 2], add)
}

fn fight(
    scenario: &Arc<Scenario>,
    generals: [&(dyn Policy + Sync); 2],
    number: u64,
    watcher: &mut dyn Watcher,
) -> Option<SideId> {
    let dice = SeededDice::new(scenario, 1, number + 1);
    Duel::new(&PerSide(generals), dice, watcher).play(&mut Playable::new(scenario)).winner
}

/// Prints a share of the decided battles, and says whether it reaches `aim`.
fn report(title: &str, wins @ [won, lost]: [u64; 2], aim: f64) -> bool {
    let Estimate { value, low, high } = share(wins);
    let [percent, low, high] = [value, low, high].map(|it| 100.0 * it);
    let verdict = if value < aim { "  MISSED" } else { "" };
    println!("{title:<56}{won:>6}{lost:>6}{percent:>7.1}% ({low:.1} to {high:.1}){verdict}");
    value >= aim
}

fn share([won, lost]: [u64; 2]) -> Estimate {
    Estimate::share(won, won + lost)
}

fn add(one: [u64; 2], other: [u64; 2]) -> [u64; 2] {
    [one[0] + other[0], one[1] + other[1]]
}

/// Unlike `Iterator::all`, it goes on after a miss.
fn all(each: impl IntoIterator<Item = bool>) -> bool {
    each.into_iter().filter(|&is_met| !is_met).count() == 0
}

/// A marshal who takes the battle for one of this scenario, which has no house rules.
struct Blind(Arc<Scenario>);

impl Policy for Blind {
    fn answer(&self, asked: &Asked<'_>) -> Answer {
        if matches!(asked.question, Question::Rule { .. }) {
            return Answer::Try;
        }
        let battle = &what_if::under(asked.battle, &self.0);
        let answer = General::Marshal.answer(&Asked { battle, beat: None, ..*asked });
        // He is not made to lose a move that the real rules forbid.
        if asked.battle.allows(asked.question, &answer).is_ok() {
            answer
        } else {
            General::Marshal.answer(asked)
        }
    }
}

/// What Blue does in a battle, on average.
#[derive(Default)]
struct Deeds {
    charges: f64,
    /// By units that can form column.
    volleys: f64,
    column_volleys: f64,
}

impl Deeds {
    const BATTLES: u64 = 500;

    fn of(texts: &[String], rules: &str) -> Self {
        let scenarios = Vec::from_iter(texts.iter().map(|it| under(it, rules)));
        let mut deeds = Self::default();
        for (number, scenario) in (0..Self::BATTLES).zip(scenarios.iter().cycle()) {
            fight(scenario, [&General::Marshal; 2], number, &mut deeds);
        }
        deeds
    }
}

impl Watcher for Deeds {
    fn told(&mut self, battle: &Battle, event: Event) {
        let each = 1.0 / Self::BATTLES as f64;
        match event {
            Event::Charged { unit, .. } if battle.side(unit) == SideId::A => self.charges += each,
            Event::Fired { unit, .. }
                if battle.side(unit) == SideId::A && battle.can_form(unit, Formation::Column) =>
            {
                self.volleys += each;
                self.column_volleys +=
                    each * f64::from(battle[unit].formation == Formation::Column);
            }
            _ => {}
        }
    }
}
