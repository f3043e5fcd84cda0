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
    run_command(Command::new("cargo").args(arguments))
}

/// Runs any command in the workspace, and fails if it does.
pub(crate) fn run_command(command: &mut Command) -> anyhow::Result<()> {
    let status = command
        .current_dir(root())
        .status()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// Runs any command in the workspace, and returns its standard output.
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

/// This machine's target tuple.
pub(crate) fn host_target() -> anyhow::Result<String> {
    let printed = output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    Ok(String::from_utf8(printed)?.trim().into())
}

/// Builds the release binary, and returns its path.
pub(crate) fn release_binary() -> anyhow::Result<PathBuf> {
    binary("release", "release")
}

/// Builds the debug binary, and returns its path.
pub(crate) fn debug_binary() -> anyhow::Result<PathBuf> {
    binary("dev", "debug")
}

fn binary(profile: &str, folder: &str) -> anyhow::Result<PathBuf> {
    run(&["build", "--profile", profile, "--package", "tilefall"])?;
    let name = format!("tilefall{}", std::env::consts::EXE_SUFFIX);
    Ok(target_folder().join(folder).join(name))
}
