//! Runs the targets in `fuzz/` under libFuzzer, on stable Rust.

use std::process::Command;

use crate::cargo;

const TARGETS: [&str; 6] = ["replay", "rules", "position", "bot", "client", "app"];
const FLAGS: &str = "-Cpasses=sancov-module -Cdebug-assertions -Coverflow-checks -Cdebuginfo=0 \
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

impl Fuzz {
    pub(crate) fn run(&self) -> anyhow::Result<()> {
        // With a target named, the flags stay out of build scripts.
        let (host, folder) = (cargo::host()?, cargo::target_folder().join("fuzz"));
        let build = [
            "build",
            "--package",
            "tilefall-fuzz",
            "--features",
            "libfuzzer",
            "--target",
            &host,
        ];
        cargo::finish(Command::new("cargo").args(build).env("RUSTFLAGS", FLAGS))?;
        for name in TARGETS
            .into_iter()
            .filter(|&name| self.targets.is_empty() || self.targets.iter().any(|own| own == name))
        {
            let corpus = folder.join(name);
            std::fs::create_dir_all(&corpus)?;
            let mut fuzzer = Command::new(
                cargo::target_folder()
                    .join(&host)
                    .join("debug/tilefall-fuzz"),
            );
            fuzzer
                .env("TILEFALL_FUZZ", name)
                .arg(corpus)
                .arg(format!("fuzz/seeds/{name}"));
            fuzzer.args([
                "-dict=fuzz/words.dict",
                "-max_len=8192",
                "-timeout=30",
                "-close_fd_mask=2",
            ]);
            fuzzer.arg(format!("-max_total_time={}", self.seconds));
            cargo::finish(fuzzer.arg(format!("-artifact_prefix={}/{name}-", folder.display())))?;
        }
        Ok(())
    }
}
