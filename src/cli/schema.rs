//! `sabretache schema`

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Format, Out, Result};
use engine::rules::Rules;
use engine::scenario::Scenario;

/// Write a JSON Schema, with which an editor completes and checks a file as you type
#[derive(Args)]
pub(super) struct Schema {
    /// The kind of file to describe
    #[arg(value_enum, default_value_t = Subject::Scenario)]
    kind: Subject,
    /// Write to this file, and not to standard output
    #[arg(long, value_name = "FILE.json")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    Scenario,
    Rules,
}

impl Schema {
    pub fn run(self, out: &mut Out) -> Result {
        let schema = match self.kind {
            Subject::Scenario => Scenario::json_schema(),
            Subject::Rules => Rules::json_schema(),
        };
        let file = out.file(Format::Json, self.out.as_deref(), &[])?;
        out.or_file(file, &format!("{schema:#}\n"))
    }
}
