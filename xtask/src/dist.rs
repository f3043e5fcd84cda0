//! Builds the release archive: the binary with the browser client inside, and what goes with it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::cargo::{self, output};
use crate::web;

fn licence_files(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let found = paths.flat_map(|path| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let is_licence = ["licen", "copying", "notice"]
            .iter()
            .any(|start| name.starts_with(start));
        if path.is_dir() && depth > 0 {
            licence_files(&path, depth - 1)
        } else {
            Vec::from_iter(is_licence.then_some(path))
        }
    });
    found.collect()
}

/// Each licence text of the crates that the workspace uses, once, under the names of its crates.
fn third_party(target: &str) -> anyhow::Result<String> {
    let platforms = [
        "--filter-platform",
        target,
        "--filter-platform",
        "wasm32-unknown-unknown",
    ];
    let metadata = output(
        Command::new("cargo")
            .args(["metadata", "--format-version=1"])
            .args(platforms),
    )?;
    let (metadata, mut texts) = (
        serde_json::from_slice::<serde_json::Value>(&metadata)?,
        BTreeMap::<_, Vec<_>>::new(),
    );
    for package in metadata["packages"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|own| !own["source"].is_null())
    {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let files = licence_files(
            Path::new(field("manifest_path"))
                .parent()
                .context("no folder")?,
            2,
        );
        let found = files
            .iter()
            .filter_map(|file| fs::read_to_string(file).ok());
        for text in found.chain(
            files
                .is_empty()
                .then(|| format!("Licensed as: {}", field("license"))),
        ) {
            texts
                .entry(text)
                .or_default()
                .push(format!("{} {}", field("name"), field("version")));
        }
    }
    Ok(texts
        .into_iter()
        .map(|(text, crates)| format!("==== {} ====\n\n{text}\n\n", crates.join(", ")))
        .collect())
}

/// Returns the archive's path.
pub(crate) fn build() -> anyhow::Result<PathBuf> {
    let binary = cargo::release_binary_with(Some(&web::build()?))?;
    let target = cargo::host()?;
    let (name, staging) = (
        format!("tilefall-{}-{target}", env!("CARGO_PKG_VERSION")),
        tempfile::tempdir()?,
    );
    let folder = staging.path().join(&name);
    ["man", "completions"]
        .into_iter()
        .try_for_each(|inner| fs::create_dir_all(folder.join(inner)))?;
    fs::copy(&binary, folder.join(binary.file_name().context("no name")?))?;
    output(Command::new(&binary).arg("manual").arg(folder.join("man")))?;
    for (shell, file) in [
        ("bash", "tilefall.bash"),
        ("zsh", "_tilefall"),
        ("fish", "tilefall.fish"),
        ("powershell", "_tilefall.ps1"),
    ] {
        fs::write(
            folder.join("completions").join(file),
            output(Command::new(&binary).args(["completions", shell]))?,
        )?;
    }
    for file in [
        "README.md",
        "ARCHITECTURE.md",
        "CONTRIBUTING.md",
        "LICENSE-MIT",
        "LICENSE-APACHE",
    ] {
        fs::copy(cargo::root().join(file), folder.join(file))?;
    }
    fs::write(folder.join("LICENSE-THIRD-PARTY"), third_party(&target)?)?;
    let path = cargo::root().join(format!("dist/{name}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::best()));
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(&name, &folder)?;
    archive.append_dir_all(format!("{name}/docs"), cargo::root().join("docs"))?;
    archive.into_inner()?.finish()?;
    Ok(path)
}
