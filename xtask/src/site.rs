//! The folder for a static host, which a browser can install and use with no network.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::{Context, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};
use serde_json::json;

use crate::Files;
use crate::engine::{self, Engine};

/// Not `.gz`, which some hosts would have the browser unpack.
const MODULE: &str = "engine.bin";
const WORKER: &str = "engine-worker.js";

const HEAD: &str = r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon-192.png">
<script type="module" src="js/offline.js"></script>
"#;

pub fn files(root: &Path, pages: &Files, engine: &Engine) -> Result<Files> {
    let mut files = pages.clone();
    let head = [HEAD, &engine::tags(MODULE, WORKER)].concat();
    for (_, page) in files.iter_mut().filter(|(name, _)| name.ends_with(".html")) {
        *page = app::with_head(str::from_utf8(page)?, &head).into();
    }
    files.insert(MODULE.into(), engine.module.clone());
    files.insert(WORKER.into(), engine.worker.clone().into());

    let mut icons = Vec::new();
    for size in [192, 512] {
        let name = format!("icon-{size}.png");
        icons.push(json!({ "src": name, "sizes": format!("{size}x{size}"), "type": "image/png" }));
        files.insert(name, png(&pages["icon.svg"], size)?);
    }
    let manifest = json!({
        "name": "sabretache",
        "start_url": "./",
        "display": "standalone",
        "icons": icons,
    });
    files.insert("manifest.json".into(), format!("{manifest:#}\n").into());

    let service =
        service_worker(&files, &fs::read_to_string(root.join("wasm/workers/service.js"))?);
    files.insert("service-worker.js".into(), service.into());
    Ok(files)
}

/// `script`, told which `files` to keep. It differs if any of them does, which starts an update.
fn service_worker(files: &Files, script: &str) -> String {
    let mut hasher = DefaultHasher::new();
    (files, script).hash(&mut hasher);
    let version = format!("{:x}", hasher.finish());
    let site = json!({ "version": version, "files": Vec::from_iter(files.keys()) });
    format!("const SITE = {site};\n\n{script}")
}

fn png(svg: &[u8], size: u32) -> Result<Vec<u8>> {
    let icon = Tree::from_data(svg, &Options::default(), &Resolvers::default())?;
    let mut picture = Pixmap::new(size, size).context("an icon has no size")?;
    let scale = size as f32 / icon.size().width();
    resvg::render(&icon, Transform::from_scale(scale, scale), &mut picture.as_mut());
    Ok(picture.encode_png()?)
}
