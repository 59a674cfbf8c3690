//! Finding and reading what the user names.

mod load;

use std::path::Path;

pub use load::*;

/// The folder that holds `path`, which for a bare name is the current one.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
