//! Builds the static site.

mod serve;

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use tilefall_draw::Picture;

pub(crate) use self::serve::serve;
use crate::cargo;

const TARGET: &str = "wasm32-unknown-unknown";

/// Writes `dist/web`, and returns its path.
pub(crate) fn build() -> anyhow::Result<PathBuf> {
    let libraries = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()?
        .stdout;
    ensure!(
        Path::new(String::from_utf8_lossy(&libraries).trim()).is_dir(),
        "the browser build needs the WebAssembly target. Run: rustup target add {TARGET}"
    );
    cargo::run(&[
        "build",
        "--profile",
        "web",
        "--target",
        TARGET,
        "--package",
        "tilefall-web",
    ])?;

    let (sources, bound) = (
        cargo::root().join("crates/web/site"),
        cargo::root().join("dist/bindings"),
    );
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(
            cargo::target_folder()
                .join(TARGET)
                .join("web/tilefall_web.wasm"),
        )
        .web(true)?
        .out_name("tilefall")
        .omit_default_module_path(false)
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&bound)?;

    // The program's files are in a folder named by their hash, so that no cache can mix two builds.
    let program = [
        bound.join("tilefall.js"),
        bound.join("tilefall_bg.wasm"),
        sources.join("load.js"),
        sources.join("think.js"),
    ];
    let pages = ["index.html", "manifest.webmanifest", "offline.js"];
    let mut hasher = DefaultHasher::new();
    for path in program
        .iter()
        .cloned()
        .chain(pages.map(|name| sources.join(name)))
    {
        fs::read(path)?.hash(&mut hasher);
    }
    let (site, build) = (
        cargo::root().join("dist/web"),
        format!("build-{:016x}", hasher.finish()),
    );
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    fs::create_dir_all(site.join(&build))?;
    let mut files = vec!["index.html".to_owned(), "manifest.webmanifest".into()];
    for path in program {
        let name = format!("{build}/{}", path.file_name().context("no name")?.display());
        fs::copy(path, site.join(&name))?;
        files.push(name);
    }
    for side in [192, 512] {
        let (mut icon, name) = (Picture::new(side, side), format!("icon-{side}.png"));
        icon.show(&tilefall_app::emblem(side));
        write_icon(&icon, &site.join(&name))?;
        files.push(name);
    }
    for name in pages {
        let text = fs::read_to_string(sources.join(name))?;
        fs::write(
            site.join(name),
            text.replace("BUILD", &build)
                .replace("FILES", &files.join(" ")),
        )?;
    }
    Ok(site)
}

fn write_icon(icon: &Picture, path: &Path) -> anyhow::Result<()> {
    let mut encoder = png::Encoder::new(fs::File::create(path)?, icon.size().0, icon.size().1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    // The two lowest bits of the glow cannot be seen, and are half of the file.
    let bytes = Vec::from_iter(icon.pixels().as_flattened().iter().map(|byte| byte & !3));
    Ok(encoder.write_header()?.write_image_data(&bytes)?)
}
