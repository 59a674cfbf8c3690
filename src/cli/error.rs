//! Why a command stops short, and the exit status that says so.

use super::console;
use crate::disk::WriteError;
use engine::input::{Problem, Problems};

/// The exit status of a program that Ctrl-C stopped.
pub(super) const INTERRUPTED: u8 = 130;

pub(super) type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug)]
pub(super) enum Error {
    /// A file or an argument is wrong: status 2.
    Input(Problems),
    /// The input was sound, but a write or a verification failed: status 1.
    Failed(Problems),
    /// Ctrl-C or another signal came, by which the program is about to end.
    Interrupted,
    /// Whatever was reading standard output has had enough, as `head` does: status 0.
    PipeClosed,
}

impl Error {
    /// A wrong argument, with what to do about it.
    pub fn usage(message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        Self::Input(Problem::error(message).help(help).into())
    }

    /// A failure that is no fault of the input's form.
    pub fn failed(message: impl AsRef<str>) -> Self {
        Self::Failed(Problem::error(message).into())
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> u8 {
        match &self {
            Self::Input(problems) | Self::Failed(problems) => console::show(problems),
            Self::Interrupted => console::note("Interrupted."),
            Self::PipeClosed => {}
        }
        match self {
            Self::PipeClosed => 0,
            Self::Failed(_) => 1,
            Self::Input(_) => 2,
            Self::Interrupted => INTERRUPTED,
        }
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::Input(problems)
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match &error {
            WriteError::IsInput(_) => Self::usage(error.to_string(), "choose another name"),
            WriteError::Io(_, cause) if cause.kind() == std::io::ErrorKind::BrokenPipe => {
                Self::PipeClosed
            }
            _ => Self::failed(error.to_string()),
        }
    }
}
