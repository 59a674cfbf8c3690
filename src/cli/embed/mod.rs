//! The commands, for a program that runs them in its own process. This is no API: it is there for
//! the Python package, which has all else from the crate's exports.
//!
//! Options come as the words that the command takes, so their defaults, limits and messages are its
//! own. Scenarios and rules come as [`Input`]s, since they may have no file.

mod battle;
mod events;
mod input;
mod odds;
mod setup;
mod studies;

use clap::{Args, Command};

pub use self::battle::{answer, begin, describe, draw, draw_record, find_unit, open_record, tell};
pub use self::events::events;
pub use self::input::Input;
pub use self::odds::{matchup, odds};
pub use self::setup::Setup;
pub use self::studies::{Request, Results, StudyKind};
pub use super::study::{Connect, Job, Scheduler, Venue};
pub use super::table::{Cell, Columns};
use engine::input::Problems;

/// Why there is no result, in the words that the command would print.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An input or an option is wrong.
    #[error("{0}")]
    Input(String),
    /// They were sound, but something else failed.
    #[error("{0}")]
    Failed(String),
}

type Result<T> = std::result::Result<T, Error>;

/// What was made from inputs that are sound.
pub struct Warned<T> {
    /// The thing itself.
    pub value: T,
    /// What the command would have printed to standard error.
    pub warnings: Vec<String>,
}

impl<T> Warned<T> {
    fn new<'a>(value: T, warnings: impl IntoIterator<Item = &'a Problems>) -> Self {
        let warnings = warnings.into_iter().map(Problems::to_string);
        Self { value, warnings: warnings.filter(|it| !it.is_empty()).collect() }
    }
}

impl From<super::Error> for Error {
    fn from(error: super::Error) -> Self {
        match error {
            super::Error::Input(problems) => problems.into(),
            super::Error::Failed(problems) => Self::Failed(problems.to_string()),
            super::Error::Interrupted | super::Error::PipeClosed => {
                Self::Failed("it was stopped before any battle was over".into())
            }
        }
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::Input(problems.to_string())
    }
}

impl From<clap::Error> for Error {
    fn from(error: clap::Error) -> Self {
        Self::Input(error.to_string().trim_end().into())
    }
}

fn parse<T: Args>(words: &[String]) -> Result<T> {
    let command = Command::new("sabretache").no_binary_name(true).disable_help_flag(true);
    Ok(T::from_arg_matches(&T::augment_args(command).try_get_matches_from(words)?)?)
}
