//! The `sabretache` command, run as its users run it: a module for each command.

mod age;
mod balance;
mod bench;
mod blog;
mod check;
mod common;
mod compare;
mod export;
mod fight;
mod house_rules;
mod import;
mod list;
mod map;
mod matchup;
mod new;
mod odds;
mod options;
mod output;
mod play;
mod position;
mod release;
mod replay;
mod review;
mod rules;
mod schema;
mod sheet;
#[cfg(unix)]
mod signals;
mod simulate;
mod sweep;
