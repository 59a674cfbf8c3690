//! `odds` and `matchup`.

use clap::Args;

use super::{Input, Result, Setup, parse};
use crate::cli::matchup::Matchup;
use crate::cli::odds::Odds;
use crate::cli::{Out, args};
use crate::disk;

#[derive(Args)]
struct Options {
    #[command(subcommand)]
    odds: Odds,
}

/// What `sabretache odds` prints for `setup`, with these `words` after it.
pub fn odds(setup: &Setup, words: &[String]) -> Result<String> {
    let Options { odds } = parse(words)?;
    let load = |_: &_| Ok(setup.scenario.clone());
    Ok(args::pool_of(0)?.install(|| Out::capture(|out| odds.run_on(&load, out)))?)
}

/// What `sabretache matchup` prints under `rules`, with these `options`.
pub fn matchup(rules: Vec<Input>, options: &[String]) -> Result<String> {
    let matchup: Matchup = parse(options)?;
    let mut rules = Input::rules(rules)?;
    rules.sort_by_key(|it| it.is_setting());
    let layers = disk::layers_of(rules.into_iter().map(|it| it.source).collect());
    Ok(Out::capture(|out| matchup.run_under(layers, out))?)
}
