//! A text to be read, and where it came from.

use std::path::{Path, PathBuf};

use super::{Problem, Problems, decode, printable, suggest, writing};

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// A text whose lines end in `\n`, with no byte-order mark.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub text: String,
    pub origin: Origin,
    /// What came up in making it from a file of another kind.
    pub warnings: Problems,
    /// The parts of its key, if it is one setting; otherwise none.
    pub key: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The file at this canonical path.
    File(PathBuf),
    /// The program itself, so its lengths follow the rules' `scale`.
    BuiltIn,
    /// A string, a pipe or the command line.
    Text,
    /// A page of the server, which may be on another device and so may open no file.
    Page,
}

impl Source {
    /// A source from text with any kind of line ending.
    pub fn new(name: &str, text: &str, origin: Origin) -> Result<Self, Problems> {
        Self::check_size(name, text.len()).map(|()| Self::of_any_length(name, text, origin))
    }

    /// The same for what this program wrote itself, which it must always be able to read.
    pub fn of_any_length(name: &str, text: &str, origin: Origin) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { name: printable(name), text, origin, warnings: Problems::default(), key: Vec::new() }
    }

    /// A source from the bytes of a text file.
    pub fn decode(name: &str, bytes: &[u8], origin: Origin) -> Result<Self, Problems> {
        Self::check_size(name, bytes.len())?;
        Self::new(name, &decode(name, bytes)?.text, origin)
    }

    /// One `key=value` from the command line, as a line of TOML. A word needs no quotes.
    pub fn setting(setting: &str) -> Result<Self, Problems> {
        // A name in quotes may hold an `=` of its own.
        let mut splits = setting
            .match_indices('=')
            .map(|(at, _)| (setting[..at].trim(), setting[at + 1..].trim()));
        let parts =
            splits.clone().find(|(key, _)| key.matches('"').count() % 2 == 0).or(splits.next());
        let Some((key, value)) = parts.filter(|(key, value)| !key.is_empty() && !value.is_empty())
        else {
            return Err(Problem::error(format!("`{setting}` is not of the form key=value"))
                .help("write it like `breaking_point.radius=25`")
                .into());
        };
        // Quotes may hold a part together, or be no more than the apostrophe of `d'Erlon`.
        let key = match toml_edit::Key::parse(key) {
            Ok(parts) if key.contains(['"', '\'']) => {
                parts.iter().map(|it| it.get().into()).collect()
            }
            _ => Vec::from_iter(key.split('.').map(str::to_owned)),
        };
        let written = Vec::from_iter(key.iter().map(|part| writing::key(part))).join(".");
        let line = format!("{written} = {}", writing::requoted(value));
        Ok(Self { key, ..Self::new("--set", &line, Origin::Text)? })
    }

    /// Refuses a file of so many `bytes` if that is past the limit.
    pub fn check_size(name: &str, bytes: usize) -> Result<(), Problems> {
        if bytes <= MAX_FILE_BYTES {
            return Ok(());
        }
        let limit = MAX_FILE_BYTES >> 20;
        Err(Problem::error(format!("`{name}` is larger than the limit of {limit} MiB")).into())
    }
}

/// A file that is embedded in the program.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

impl BuiltIn {
    /// The TOML files among some that are embedded, in the order of their names.
    pub fn of_files(files: impl Iterator<Item = (&'static Path, &'static [u8])>) -> Vec<Self> {
        let read = |(path, bytes): (&'static Path, _)| {
            let name = path.to_str()?.strip_suffix(".toml")?;
            Some(Self { name, text: str::from_utf8(bytes).ok()? })
        };
        let mut all = Vec::from_iter(files.filter_map(read));
        all.sort_by_key(|it| it.name);
        all
    }

    /// The one among `all` that is called `name`, in any case.
    pub fn find(all: &[Self], name: &str) -> Option<Self> {
        all.iter().copied().find(|each| each.name.eq_ignore_ascii_case(name))
    }

    /// What to try in place of `name`, which is not among `all`.
    pub fn suggest(all: &[Self], name: &str) -> String {
        suggest(name, all.iter().map(|each| each.name))
    }

    /// The comment that opens it.
    pub fn summary(self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches('#').trim()
    }

    pub fn source(self) -> Source {
        Source::new(&format!("{} (built in)", self.name), self.text, Origin::BuiltIn)
            .expect("built-in files are small")
    }
}
