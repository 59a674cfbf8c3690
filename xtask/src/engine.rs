//! Building the engine for a browser.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::squeeze::squeeze;

const TARGET: &str = "wasm32-unknown-unknown";

pub struct Engine {
    /// The module, compressed with gzip, since not every host would do that.
    pub module: Vec<u8>,
    /// The script of a worker that runs it.
    pub worker: String,
}

pub fn build(root: &Path, target: &Path) -> Result<Engine> {
    let status = Command::new(env!("CARGO"))
        .current_dir(root)
        .args(["build", "--package", "sabretache-wasm", "--profile", "wasm", "--target", TARGET])
        .status()?;
    ensure!(status.success(), "the engine was not built; it needs `rustup target add {TARGET}`");

    let mut bound = Bindgen::new()
        .input_path(target.join(TARGET).join("wasm/sabretache_wasm.wasm"))
        // A page that is opened from the disk cannot start a worker that is a module.
        .no_modules(true)?
        .demangle(true)
        .generate_output()?;
    let module = squeeze(&bound.wasm_mut().emit_wasm())?;
    let worker = fs::read_to_string(root.join("wasm/workers/engine.js"))?;
    Ok(Engine { module, worker: [bound.js(), &worker].join("\n") })
}

/// The tags that tell `wasm/js/engine.js` where the two parts are.
pub fn tags(module: &str, worker: &str) -> String {
    format!("<meta id=\"engine\" data-module=\"{module}\" data-worker=\"{worker}\">\n")
}
