//! Benchmarks of the release build. docs/performance.md has their results.

mod library;
mod pty;
mod review;
mod solvers;
mod terminal;
mod verify;

use std::path::{Path, PathBuf};
use std::time::Duration;

use tilefall_rules::{Replay, Timeline};

#[derive(clap::Subcommand)]
pub(crate) enum Bench {
    /// Latency, output, idle cost and memory of the terminal game, through a pty (Linux)
    Terminal {
        /// Another build of tilefall, whose keys are timed in turns with this one's
        #[arg(long, value_name = "FILE")]
        beside: Option<PathBuf>,
    },
    /// Seeking, and a folder of 10,000 replays
    Library,
    /// How often the coach is right
    Review(review::Review),
    /// Perfect clears and Chains puzzles
    Solvers(solvers::Solvers),
    /// Inputs a second through `tilefall verify`
    Verify,
}

impl Bench {
    pub(crate) fn run(self, binary: &Path) -> anyhow::Result<()> {
        match self {
            Self::Terminal { beside } => terminal::run(binary, beside.as_deref()),
            Self::Library => library::run(binary),
            Self::Review(review) => review.run(binary),
            Self::Solvers(solvers) => solvers.run(binary),
            Self::Verify => verify::run(binary),
        }
    }
}

fn median<T: Ord + Copy>(mut values: Vec<T>) -> T {
    values.sort_unstable();
    values[values.len() / 2]
}

/// Takes a measurement so many times, and returns the median.
fn median_time(
    runs: usize,
    measure: impl Fn() -> anyhow::Result<Duration>,
) -> anyhow::Result<Duration> {
    let mut times = Vec::new();
    for _ in 0..runs {
        times.push(measure()?);
    }
    Ok(median(times))
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn read_timeline(file: &Path) -> anyhow::Result<Timeline> {
    let replay = Replay::from_json(&std::fs::read_to_string(file)?)?;
    Ok(Timeline::new(replay, &mut |_, _| {})?)
}
