//! `cargo xtask site` writes the pages that need no server to `target/site`.

mod engine;
mod one_file;
mod site;
mod squeeze;

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

/// The contents of some files, by names such as `js/api.js`.
type Files = BTreeMap<String, Vec<u8>>;

fn main() -> Result<()> {
    if !env::args().skip(1).eq(["site"]) {
        bail!("the only task is `cargo xtask site`");
    }
    let root =
        Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is in no workspace")?;
    let target = root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));

    let mut pages = read(&root.join("web"))?;
    // Among these is the `transport.js` that takes the place of the server's.
    let modules = read(&root.join("wasm/js"))?;
    pages.extend(modules.into_iter().map(|(name, bytes)| (format!("js/{name}"), bytes)));
    let engine = engine::build(root, &target)?;
    let mut files = site::files(root, &pages, &engine)?;
    files.insert(one_file::NAME.into(), one_file::html(&pages, &engine).into());

    let folder = target.join("site");
    write(&folder, &files).with_context(|| format!("cannot write `{}`", folder.display()))?;
    println!(
        "Wrote {}. Put it on any static host, or mail its {}.",
        folder.display(),
        one_file::NAME
    );
    Ok(())
}

fn read(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
        if app::media_type(&name).is_some() {
            files.insert(name, fs::read(&path)?);
        }
    }
    Ok(files)
}

/// Makes `files` all that is in `folder`.
fn write(folder: &Path, files: &Files) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}
