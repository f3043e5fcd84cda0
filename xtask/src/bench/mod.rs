//! Benchmarks of the release build. docs/performance.md has their results.

mod library;
mod review;
mod terminal;
mod verify;

use std::time::Duration;

#[derive(clap::Subcommand)]
pub(crate) enum Bench {
    /// Latency, output, idle cost and memory of the terminal game, through a pty (Linux)
    Terminal,
    /// Seeking, and a folder of 10,000 replays
    Library,
    /// How often the coach is right
    Review(review::Review),
    /// Inputs a second through `tilefall verify`
    Verify,
}

impl Bench {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Terminal => terminal::run(&crate::cargo::release_binary()?),
            Self::Library => library::run(&crate::cargo::release_binary()?),
            Self::Review(review) => review.run(&crate::cargo::release_binary()?),
            Self::Verify => verify::run(&crate::cargo::release_binary()?),
        }
    }
}

fn median<T: Ord + Copy>(mut values: Vec<T>) -> T {
    values.sort_unstable();
    values[values.len() / 2]
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
