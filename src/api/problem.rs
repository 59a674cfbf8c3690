use std::fmt;

use engine::input;
use serde::Serialize;

/// Everything that is wrong with an input. Printing it shows each problem on its line of the file.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Problems {
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
    text: String,
}

/// One thing that is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem(input::Problem);

impl Problems {
    pub(super) fn of(inner: input::Problems) -> Self {
        let [errors, warnings] = [inner.errors(), inner.warnings()]
            .map(|all| all.iter().cloned().map(Problem).collect());
        Self { errors, warnings, text: inner.to_string() }
    }

    /// What keeps the input from being used.
    pub fn errors(&self) -> &[Problem] {
        &self.errors
    }

    /// What is allowed, but may not be meant.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// The same as `Display`, since `unwrap` and a `main` that returns an error print this.
impl fmt::Debug for Problems {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Problems {}

impl Problem {
    /// What is wrong.
    pub fn message(&self) -> &str {
        self.0.message()
    }

    /// What to do about it.
    pub fn advice(&self) -> Option<&str> {
        self.0.advice()
    }

    /// The file that it is in.
    pub fn file(&self) -> Option<&str> {
        self.0.file()
    }

    /// The line that it is on, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
