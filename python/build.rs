//! Gives the build a name that tells it from any other that might fight a battle differently.
//!
//! A version number does not, since many commits share one.

use std::error::Error;
use std::fs;
use std::num::Wrapping;

use walkdir::WalkDir;

/// What a worker runs.
const SOURCES: [&str; 7] = [
    "../Cargo.lock",
    "../crates/engine/src",
    "../crates/engine/assets",
    "../crates/lab/src",
    "../src/api",
    "../src/cli/study",
    "src",
];

fn main() -> Result<(), Box<dyn Error>> {
    // FNV-1a, since the standard library's hash may differ between compilers.
    let mut hash = Wrapping(0x811c_9dc5_u32);
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        for entry in WalkDir::new(source).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|it| it == "rs" || it == "toml" || it == "lock") {
                // Git may change the ends of lines.
                for byte in fs::read(path)?.into_iter().filter(|&it| it != b'\r') {
                    hash = (hash ^ Wrapping(byte.into())) * Wrapping(0x0100_0193);
                }
            }
        }
    }
    println!("cargo::rustc-env=SOURCE_HASH={hash:08x}");
    Ok(())
}
