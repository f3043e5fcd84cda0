//! Runs the targets in `fuzz/` under libFuzzer, on stable Rust.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cargo;

const TARGETS: [&str; 8] = [
    "replay", "rules", "position", "import", "bot", "client", "app", "terminal",
];
/// These add the coverage counters that libFuzzer steers by, which needs no nightly sanitizer.
const RUSTFLAGS: &str = "-Cpasses=sancov-module -Cdebug-assertions -Coverflow-checks -Cdebuginfo=0 \
    -Cllvm-args=-sanitizer-coverage-level=3 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table";

#[derive(clap::Args)]
pub(crate) struct Fuzz {
    /// The targets to run, one after another [default: all]
    #[arg(value_parser = TARGETS)]
    targets: Vec<String>,
    /// The time for each
    #[arg(long, default_value_t = 600)]
    seconds: u32,
}

/// Builds the instrumented fuzzer, and returns its path.
fn build_fuzzer() -> anyhow::Result<PathBuf> {
    // With a target named, cargo keeps RUSTFLAGS out of build scripts.
    let host = cargo::host_target()?;
    cargo::run_command(
        Command::new("cargo")
            .args(["build", "--package", "tilefall-fuzz"])
            .args(["--features", "libfuzzer"])
            .args(["--target", &host])
            .env("RUSTFLAGS", RUSTFLAGS),
    )?;
    Ok(cargo::target_folder()
        .join(host)
        .join("debug/tilefall-fuzz"))
}

impl Fuzz {
    pub(crate) fn run(&self) -> anyhow::Result<()> {
        let fuzzer = build_fuzzer()?;
        for target in TARGETS {
            let is_wanted = self.targets.iter().any(|wanted| wanted == target);
            if is_wanted || self.targets.is_empty() {
                self.run_target(&fuzzer, target)?;
            }
        }
        Ok(())
    }

    fn run_target(&self, fuzzer: &Path, target: &str) -> anyhow::Result<()> {
        let folder = cargo::target_folder().join("fuzz");
        let corpus = folder.join(target);
        std::fs::create_dir_all(&corpus)?;
        cargo::run_command(
            Command::new(fuzzer)
                .env("TILEFALL_FUZZ", target)
                .arg(corpus)
                .arg(format!("fuzz/seeds/{target}"))
                .arg("-dict=fuzz/words.dict")
                .args(["-max_len=8192", "-timeout=30", "-close_fd_mask=2"])
                .arg(format!("-max_total_time={}", self.seconds))
                .arg(format!("-artifact_prefix={}/{target}-", folder.display())),
        )
    }
}
