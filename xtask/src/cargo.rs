//! Runs cargo in the workspace.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is inside the workspace")
}

pub(crate) fn target_folder() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub(crate) fn run(arguments: &[&str]) -> anyhow::Result<()> {
    finish(Command::new("cargo").args(arguments))
}

pub(crate) fn finish(command: &mut Command) -> anyhow::Result<()> {
    let status = command
        .current_dir(root())
        .status()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

pub(crate) fn output(command: &mut Command) -> anyhow::Result<Vec<u8>> {
    let output = command
        .current_dir(root())
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output.stdout)
}

/// The target that this machine is.
pub(crate) fn host() -> anyhow::Result<String> {
    Ok(String::from_utf8(output(
        Command::new("rustc").args(["--print", "host-tuple"]),
    )?)?
    .trim()
    .into())
}

/// Builds the release binary, and returns its path.
pub(crate) fn release_binary() -> anyhow::Result<PathBuf> {
    release_binary_with(None)
}

/// With a built site inside it, if one is given.
pub(crate) fn release_binary_with(site: Option<&Path>) -> anyhow::Result<PathBuf> {
    let site = site.map(|site| ("TILEFALL_SITE", site));
    finish(
        Command::new("cargo")
            .args(["build", "--release", "--package", "tilefall"])
            .envs(site),
    )?;
    Ok(target_folder().join(format!("release/tilefall{}", std::env::consts::EXE_SUFFIX)))
}
