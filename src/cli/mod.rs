//! The command line: a file for each command, and the pieces that they share.

mod args;
mod balance;
mod bench;
mod blog;
mod check;
mod compare;
mod console;
mod contenders;
pub mod embed;
mod error;
mod export;
mod fates;
mod fight;
mod format;
mod given;
mod import;
mod interrupt;
mod list;
mod map;
mod matchup;
mod new;
mod odds;
mod outputs;
mod pace;
mod play;
mod png;
mod recipe;
mod replay;
mod review;
mod rules;
mod schema;
mod sheet;
mod simulate;
mod study;
mod sweep;
mod table;
mod troops;
mod vary;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::console::Out;
use self::error::{Error, Result};
use self::format::Format;
use self::study::Connect;

/// A Napoleonic wargame engine and rules laboratory.
#[derive(Parser)]
#[command(name = "sabretache", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Fight(fight::Fight),
    Replay(replay::Replay),
    Review(review::ReviewRecord),
    Blog(blog::Blog),
    Simulate(simulate::Simulate),
    Compare(compare::Compare),
    Sweep(sweep::Sweep),
    Balance(balance::BalanceScenario),
    #[command(subcommand)]
    Odds(odds::Odds),
    Matchup(matchup::Matchup),
    Sheet(sheet::QuickReference),
    Check(check::Check),
    Export(export::Export),
    Import(import::ImportFiles),
    Rules(rules::Rules),
    List(list::List),
    New(new::New),
    Schema(schema::Schema),
    Map(map::Map),
    Bench(bench::Bench),
}

impl Command {
    fn run(self, out: &mut Out, connect: Option<Connect>) -> Result {
        match self {
            Self::Play(command) => command.run(out),
            Self::Fight(command) => command.run(out),
            Self::Replay(command) => command.run(out),
            Self::Review(command) => command.run(out),
            Self::Blog(command) => command.run(out),
            Self::Simulate(command) => command.run(out, connect),
            Self::Compare(command) => command.run(out, connect),
            Self::Sweep(command) => command.run(out, connect),
            Self::Balance(command) => command.run(out, connect),
            Self::Odds(command) => command.run(out),
            Self::Matchup(command) => command.run(out),
            Self::Sheet(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::Export(command) => command.run(out),
            Self::Import(command) => command.run(out),
            Self::Rules(command) => command.run(out),
            Self::List(command) => command.run(out),
            Self::New(command) => command.run(out),
            Self::Schema(command) => command.run(out),
            Self::Map(command) => command.run(out),
            Self::Bench(command) => command.run(out),
        }
    }
}

pub fn main() -> ExitCode {
    run(std::env::args_os(), None).into()
}

/// Runs the command of these `words`, which begin with the program's name, and gives its exit status.
///
/// It takes over the process's signals, and may end the process. With no way to `connect`, it
/// refuses `--scheduler`.
pub fn run(words: impl IntoIterator<Item = OsString>, connect: Option<Connect>) -> u8 {
    let Cli { command } = Cli::parse_from(words);
    // The server has nothing to tidy, and a browser that it opens would inherit blocked signals.
    if !matches!(command, Command::Play(_)) {
        interrupt::install();
    }
    let mut out = Out::new();
    let outcome = command.run(&mut out, connect);
    let status = outcome.and(out.flush()).map_or_else(Error::report, |()| 0);
    interrupt::obey();
    status
}
