//! The files of AGEOD's AGE engine: `.opt` for the shock rule, and `.mdl` for troop types.
//!
//! Each is turned into the text of a rules file, so one reader checks all rules.

mod encoding;
mod family;
mod model;
mod models;
mod options;
mod parse;

use std::path::Path;

pub use models::{ModelReader, Models};
pub use options::{Difference, Options, holds_options};

use self::parse::lines::Line;
use engine::input::{Log, Problem, Source};

/// Whether `path` is named as a model is.
pub fn is_model(path: &Path) -> bool {
    has_extension(path, "mdl")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// Warns that a `later` line overrules an `earlier` one.
fn warn_of_repeat(earlier: &Line<'_>, later: &Line<'_>, source: &Source, log: &Log) {
    log.warn(|| {
        let (key, number) = (later.key.text, earlier.number);
        Problem::error(format!("`{key}` has another value on line {number}, which is not used"))
            .help("take out one of the two lines")
            .at(source, later.key.span())
    });
}

#[cfg(test)]
mod tests;
