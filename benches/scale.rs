//! How the cost of a battle grows with the armies: `cargo bench --bench scale`.
//!
//! `meeting` is timed against ten copies of it side by side on one table, in turns so that both see
//! the same machine. It fails if the large battle costs more than the limit.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use sabretache::{General, Scenario, Simulation};
use toml::{Table, Value};

const MEETING: &str = include_str!("../crates/engine/assets/scenarios/meeting.toml");
const COPIES: u32 = 10;
const LIMIT: f64 = 12.0;

/// The large battles that are fought. Ten times as many small ones are.
const BATTLES: u32 = 300;

fn main() -> ExitCode {
    let ratios = [General::Drill, General::Marshal].map(compare);
    if ratios.iter().all(|&it| it <= LIMIT) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints the times under `general`, and gives the ratio for a battle.
fn compare(general: General) -> f64 {
    let scenarios = [1, COPIES].map(|copies| Scenario::from_toml(&widened(copies)).unwrap());
    let mut runs = scenarios.each_ref().map(|it| Run::new(it, general));
    for _ in 0..BATTLES {
        (0..COPIES).for_each(|_| runs[0].fight());
        runs[1].fight();
    }
    let [battle, turn] = [|run: &Run<'_>| run.battles, |run: &Run<'_>| run.turns]
        .map(|count| runs.each_ref().map(|run| run.time / count(run)));
    let ratio = |[small, large]: [Duration; 2]| large.div_duration_f64(small);
    println!("{:<14}{:>10}{:>12}{:>8}", general.to_string(), "meeting", "ten of it", "ratio");
    for (name, times @ [small, large]) in [("a battle", battle), ("a game turn", turn)] {
        println!("{name:<14}{small:>10.2?}{large:>12.2?}{:>8.1}", ratio(times));
    }
    ratio(battle)
}

/// The battles of one scenario so far.
struct Run<'a> {
    simulation: Simulation<'a>,
    battles: u32,
    turns: u32,
    time: Duration,
}

impl<'a> Run<'a> {
    fn new(scenario: &'a Scenario, general: General) -> Self {
        let simulation = Simulation::new(scenario, [general; 2], 1);
        Self { simulation, battles: 0, turns: 0, time: Duration::ZERO }
    }

    fn fight(&mut self) {
        self.battles += 1;
        let start = Instant::now();
        let fought = black_box(self.simulation.fight(self.battles.into()));
        self.time += start.elapsed();
        self.turns += u32::from(fought.turns());
    }
}

/// `meeting` with its ground and brigades so many times over, from west to east.
fn widened(copies: u32) -> String {
    let mut scenario: Table = MEETING.parse().unwrap();
    let width = scenario["table"][0].as_integer().unwrap();
    scenario["table"][0] = (width * i64::from(copies)).into();
    let repeat = |list: &mut Value| {
        let all = (0..copies).flat_map(|copy| {
            let east = (width * i64::from(copy)) as f64;
            list.as_array().unwrap().iter().map(move |item| shifted(item, "", copy, east))
        });
        *list = Value::Array(all.collect());
    };
    repeat(&mut scenario["terrain"]);
    repeat(&mut scenario["objective"]);
    for side in scenario["side"].as_array_mut().unwrap() {
        repeat(&mut side["brigade"]);
    }
    scenario.to_string()
}

/// The `value` of `key`, with its names numbered and its places moved `east`.
fn shifted(value: &Value, key: &str, copy: u32, east: f64) -> Value {
    match (key, value) {
        ("name", Value::String(name)) => format!("{name} {copy}").into(),
        ("at", Value::Array(at)) => {
            let x = at[0].as_float().unwrap_or_else(|| at[0].as_integer().unwrap() as f64);
            Value::Array(vec![(x + east).into(), at[1].clone()])
        }
        (_, Value::Array(items)) => {
            let key = if key == "outline" { "at" } else { key };
            Value::Array(items.iter().map(|item| shifted(item, key, copy, east)).collect())
        }
        (_, Value::Table(table)) => {
            let entries = table.iter().map(|(key, it)| (key.clone(), shifted(it, key, copy, east)));
            Value::Table(entries.collect())
        }
        _ => value.clone(),
    }
}
