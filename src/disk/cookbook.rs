//! The cookbook: the files of `examples/house-rules`, which an installed program has too.

use std::sync::LazyLock;

use engine::input::BuiltIn;
use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/house-rules");

/// In the order of their names.
pub static COOKBOOK: LazyLock<Vec<BuiltIn>> =
    LazyLock::new(|| BuiltIn::of_files(FILES.files().map(|file| (file.path(), file.contents()))));
