//! One input of a study, and the text that it stands for.

use std::path::Path;

use super::Result;
use crate::disk;
use engine::input::{BuiltIn, Source, printable};
use engine::scenario::{BUILT_IN_SCENARIOS, Scenario};

/// A scenario, a rules file or a setting. A file is read once, so that a pipe will do.
#[derive(Clone)]
pub(super) struct Given {
    /// The argument that gives it, unless a program has handed over its text.
    pub typed: Option<String>,
    pub source: Source,
}

impl Given {
    pub fn scenario(name: &Path) -> Result<Self> {
        Ok(Self { typed: Some(name.display().to_string()), source: disk::scenario_source(name)? })
    }

    /// A `key=value`, whose messages name `option`.
    pub fn setting(typed: &str, option: &str) -> Result<Self> {
        let source = Source { name: option.into(), ..Source::setting(typed)? };
        Ok(Self { typed: Some(typed.into()), source })
    }

    /// A file, a built-in set of rules, or else a setting of `option`.
    pub fn layer(name: &Path, option: &str) -> Result<Self> {
        let typed = name.display().to_string();
        if !name.exists() && typed.contains('=') {
            return Self::setting(&typed, option);
        }
        Ok(Self { typed: Some(typed), source: disk::rules_source(name)? })
    }

    /// What follows `--with`: any of those, or a built-in scenario.
    pub fn change(name: &Path) -> Result<Self> {
        if !name.is_file() && BuiltIn::find(BUILT_IN_SCENARIOS, &name.to_string_lossy()).is_some() {
            return Self::scenario(name);
        }
        Self::layer(name, "--with")
    }

    pub fn is_setting(&self) -> bool {
        !self.source.key.is_empty()
    }

    pub fn is_scenario(&self) -> bool {
        !self.is_setting() && Scenario::is_in(&self.source)
    }

    /// Its name in a title, in which a file needs no folder.
    pub fn title(&self) -> String {
        let Some(typed) = &self.typed else {
            let title = if self.is_scenario() { "another scenario" } else { "rules of your own" };
            return title.into();
        };
        let file = Some(Path::new(typed)).filter(|path| path.is_file());
        printable(file.and_then(|path| path.file_name()?.to_str()).unwrap_or(typed))
    }
}
