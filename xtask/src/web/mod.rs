//! Builds the static site.

mod fonts;
mod function_order;
mod serve;

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use tilefall_coach::Bundle;
use tilefall_draw::Picture;
use tilefall_locale::Language;

pub(crate) use self::serve::serve;
use crate::cargo;

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

/// These stay at the site's root. `BUILD` in them becomes the build's folder, `FILES` the list
/// of files that the service worker caches, and `/* FONTS */` the rules that load the typeface.
const PAGES: [&str; 3] = ["index.html", "manifest.webmanifest", "offline.js"];
/// The first is the tab's icon, which a first visit fetches.
const ICON_SIDES: [u32; 3] = [32, 192, 512];

/// Writes `dist/web`, and returns its path.
pub(crate) fn build() -> anyhow::Result<PathBuf> {
    check_target_is_installed()?;
    let bindings = cargo::root().join("dist/bindings");
    build_module("web", "tilefall", &bindings)?;
    build_module("worker", "worker", &bindings)?;
    let sources = cargo::root().join("crates/web/site");
    let lessons = bindings.join("learn.json");
    fs::write(&lessons, serde_json::to_string(&Bundle::shipped())?)?;
    let typeface = fonts::write(&bindings)?;
    let mut program = vec![
        lessons,
        bindings.join("tilefall.js"),
        bindings.join("tilefall_bg.wasm"),
        bindings.join("worker.js"),
        bindings.join("worker_bg.wasm"),
        sources.join("load.js"),
        sources.join("think.js"),
    ];
    program.extend(typeface.files);
    for language in Language::ALL {
        if language != Language::English {
            let path = bindings.join(format!("{}.json", language.code()));
            // As a JSON string, since servers compress JSON and do not know Fluent.
            fs::write(&path, serde_json::to_string(language.source())?)?;
            program.push(path);
        }
    }
    let pages = PAGES.map(|name| sources.join(name));
    // The program's files are in a folder named by their hash, so that no cache can mix two builds.
    let hash = hash_files(program.iter().chain(&pages))?;
    let build_folder = format!("build-{hash:016x}");

    let site = cargo::root().join("dist/web");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    fs::create_dir_all(site.join(&build_folder))?;
    let mut cached_files = vec!["index.html".to_owned(), "manifest.webmanifest".to_owned()];
    for path in &program {
        let file_name = path.file_name().context("no name")?;
        let name = format!("{build_folder}/{}", file_name.display());
        fs::copy(path, site.join(&name))?;
        cached_files.push(name);
    }
    for side in ICON_SIDES {
        let name = format!("icon-{side}.png");
        write_icon(side, &site.join(&name))?;
        cached_files.push(name);
    }
    for name in PAGES {
        let text = fs::read_to_string(sources.join(name))?
            .replace("/* FONTS */", &typeface.css)
            .replace("BUILD", &build_folder)
            .replace("FILES", &cached_files.join(" "));
        fs::write(site.join(name), text)?;
    }
    Ok(site)
}

fn check_target_is_installed() -> anyhow::Result<()> {
    let output = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()?;
    let libraries = String::from_utf8_lossy(&output.stdout);
    ensure!(
        Path::new(libraries.trim()).is_dir(),
        "the browser build needs the WebAssembly target. Run: rustup target add {TARGET}"
    );
    Ok(())
}

/// Builds the crate `tilefall-PART` by the profile `PART`, and writes its module and its JavaScript
/// bindings into a folder, under a name.
fn build_module(part: &str, name: &str, folder: &Path) -> anyhow::Result<()> {
    let package = format!("tilefall-{part}");
    cargo::run(&[
        "build",
        "--profile",
        part,
        "--target",
        TARGET,
        "--package",
        &package,
    ])?;
    let module = format!("{TARGET}/{part}/tilefall_{part}.wasm");
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(cargo::target_folder().join(module))
        .web(true)?
        .out_name(name)
        .omit_default_module_path(false)
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;

    let written = folder.join(format!("{name}_bg.wasm"));
    let sorted = function_order::sort_functions(&fs::read(&written)?)?;
    Ok(fs::write(written, sorted)?)
}

fn hash_files<'a>(files: impl Iterator<Item = &'a PathBuf>) -> anyhow::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for file in files {
        fs::read(file)?.hash(&mut hasher);
    }
    Ok(hasher.finish())
}

fn write_icon(side: u32, path: &Path) -> anyhow::Result<()> {
    let mut icon = Picture::new(side, side);
    icon.show(&tilefall_stage::emblem(side));
    // The two lowest bits of the glow cannot be seen, and are half of the file.
    let channels = icon.pixels().as_flattened();
    let bytes: Vec<u8> = channels.iter().map(|byte| byte & !0b11).collect();

    let mut encoder = png::Encoder::new(fs::File::create(path)?, side, side);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    encoder.write_header()?.write_image_data(&bytes)?;
    Ok(())
}
