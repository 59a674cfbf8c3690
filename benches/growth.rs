//! Whether cost grows with the job and no faster: `cargo bench --bench growth`.
//!
//! Each row sets a large job beside a small one, as whole runs of the command. Time is the
//! processor's. It fails if a large job costs more than twice what its size would account for.

#[path = "../tests/cli/play/client.rs"]
#[expect(dead_code, reason = "it plays no game")]
mod client;

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use self::client::Server;

const RUNS: usize = 3;

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let on = |scenario: String, command: &str| {
        fs::write(folder.join("s.toml"), scenario).unwrap();
        time(folder, command)
    };
    let replay = |units, how: &str| {
        on(armies(units, 20, ""), "fight s.toml --seed 1 --record r.jsonl --json");
        time(folder, &format!("replay r.jsonl {how}"))
    };
    let fight = |scenario| on(scenario, "fight s.toml --seed 1 --json");
    let search =
        |units| on(armies(units, 2, ""), "fight s.toml --seed 1 --generals search-quick,drill");
    let panic =
        |units| on(armies(units, 1, &named_rules(units)), "odds cascade s.toml --routs A0 --quick");

    println!("{:<52}{:>10}{:>10}{:>7}{:>6}", "", "small", "large", "ratio", "size");
    let rows = [
        ("a river of 10 pieces, and of 100", 10.0, [10, 100].map(|it| fight(river(it, 8)))),
        ("100 pieces of 8 points, and of 200", 25.0, [8, 200].map(|it| fight(river(100, it)))),
        ("a panic of 100 with a rule each, and of 200", 4.0, [200, 400].map(panic)),
        (
            "replay --verify of 250 units, and of 2,000",
            8.0,
            [250, 2000].map(|it| replay(it, "--verify")),
        ),
        ("replay --html, likewise", 8.0, [250, 2000].map(|it| replay(it, "--html r.html"))),
        ("search-quick with 250 units, and with 1,000", 4.0, [250, 1000].map(search)),
    ];
    let mut is_in_proportion = true;
    for (title, size, [small, large]) in rows {
        let ratio = large.div_duration_f64(small);
        println!("{title:<52}{small:>10.0?}{large:>10.0?}{ratio:>7.1}{size:>6}");
        is_in_proportion &= ratio <= 2.0 * size;
    }
    let [first, later] = start_page(folder, 500);
    println!("The start page with 500 games of waterloo: {first:.0?}, and then {later:.0?}.");
    if is_in_proportion { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sabretache"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

/// The median time of a command.
fn time(folder: &Path, arguments: &str) -> Duration {
    let mut times = [(); RUNS].map(|()| {
        let mut child = command(folder, arguments).stdout(Stdio::null()).spawn().unwrap();
        let end = child.wait4().unwrap();
        assert!(end.status.success(), "`{arguments}` failed");
        end.rusage.utime + end.rusage.stime
    });
    times.sort();
    times[RUNS / 2]
}

/// How long the list of so many saved games takes to come, the first time and the second.
fn start_page(folder: &Path, games: usize) -> [Duration; 2] {
    fs::create_dir(folder.join("games")).unwrap();
    time(folder, "fight waterloo --seed 1 --record r.jsonl --json");
    for game in 0..games {
        fs::hard_link(folder.join("r.jsonl"), folder.join(format!("games/{game}.jsonl"))).unwrap();
    }
    let server = Server::start(command(folder, "play --games games"));
    [(); 2].map(|()| {
        let start = Instant::now();
        assert_eq!(server.get("home")["games"].as_array().unwrap().len(), games);
        start.elapsed()
    })
}

/// Two long lines of battalions, in brigades of five. `more` is any other keys and tables.
fn armies(units: usize, turns: u16, more: &str) -> String {
    let mut text =
        format!("name = 'Lines'\ntable = [{}, 120]\nturns = {turns}\n{more}\n", 4 * units + 30);
    for (side, edge, ranks) in [("A", "south", [30, 20]), ("B", "north", [90, 100])] {
        writeln!(text, "[[side]]\nname = '{side}'\nedge = '{edge}'").unwrap();
        for unit in 0..units / 2 {
            if unit % 5 == 0 {
                writeln!(text, "[[side.brigade]]\nname = '{side} brigade {unit}'").unwrap();
            }
            let at = [15 + 16 * (unit / 2), ranks[unit % 2]];
            let keys = format!("name = '{side}{unit}'\ntype = 'line-infantry'\nat = {at:?}");
            writeln!(text, "[[side.brigade.unit]]\n{keys}").unwrap();
        }
    }
    text
}

/// Small armies that are parted by round pools, which overlap from one edge to the other.
fn river(pieces: u32, points: u32) -> String {
    let pool = |piece: u32| {
        let corner = |point: u32| {
            let (sin, cos) =
                libm::sincos(std::f64::consts::TAU * f64::from(point) / f64::from(points));
            let centre = [f64::from(piece % 10 * 11), f64::from(56 + piece * 7 % 9)];
            [centre[0] + 11.0 * cos, centre[1] + 11.0 * sin]
        };
        let outline: Vec<_> = (0..points).map(corner).collect();
        format!("[[terrain]]\nkind = 'water'\noutline = {outline:?}\n")
    };
    armies(16, 10, &(0..pieces).map(pool).collect::<String>())
}

/// A breaking point that reaches all of one side, each unit of which has a house rule of its own.
fn named_rules(units: usize) -> String {
    let rule = |unit| {
        let keys = "roll = 'reactivity'\nreroll = 1\nonce = true";
        format!("[[rules.house_rule]]\nname = 'R{unit}'\n{keys}\nunit.name = 'A{unit}'\n")
    };
    let rules: String = (0..units / 2).map(rule).collect();
    format!("[rules]\nbreaking_point.radius = 10000\n{rules}")
}
