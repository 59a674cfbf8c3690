//! Why a request is turned down.

use std::fmt::Display;

use http::StatusCode;
use serde::Serialize;

use crate::game::sentence;
use crate::routes::{Response, json};
use crate::store::StoreError;
use engine::input::{Problem, Problems};

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// The answer to a request that has changed nothing.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct Failure {
    #[serde(skip)]
    pub(crate) status: StatusCode,
    /// A sentence for the player.
    pub(crate) error: String,
    problems: Vec<FileProblem>,
}

/// Something that is wrong with a file that a page has sent or named.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct FileProblem {
    message: String,
    help: Option<String>,
    pub file: Option<String>,
    line: Option<usize>,
}

impl Failure {
    /// `reason` is made into a sentence.
    pub fn new(status: StatusCode, reason: impl Display) -> Self {
        Self { status, error: sentence(reason), problems: Vec::new() }
    }

    /// The request makes no sense.
    pub fn malformed(reason: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    /// The request is well formed, but cannot be met.
    pub(crate) fn refused(reason: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, reason)
    }

    /// There is no such thing.
    pub fn missing(what: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("there is no {what}"))
    }
}

impl From<Failure> for Response {
    fn from(failure: Failure) -> Self {
        let mut response = json(&failure);
        *response.status_mut() = failure.status;
        response
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        let first = problems.errors().first().map_or("it cannot be read", Problem::message);
        Self {
            problems: problems.errors().iter().map(Into::into).collect(),
            ..Self::refused(first)
        }
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Missing => Self::new(StatusCode::NOT_FOUND, error),
            StoreError::Taken | StoreError::Changed => Self::new(StatusCode::CONFLICT, error),
            StoreError::Unreadable(problems) => problems.into(),
            StoreError::Io(error) => {
                let reason = format!("the game cannot be kept: {error}");
                Self::new(StatusCode::INTERNAL_SERVER_ERROR, reason)
            }
        }
    }
}

impl From<&Problem> for FileProblem {
    fn from(problem: &Problem) -> Self {
        let [help, file] = [problem.advice(), problem.file()].map(|it| it.map(Into::into));
        Self { message: problem.message().into(), help, file, line: problem.line() }
    }
}
