//! Loads a release server on loopback. docs/performance.md has the results.

mod client;
mod matches;
mod storage;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::Context;

#[derive(clap::Args)]
pub(crate) struct Load {
    /// Players at once, in matches
    #[arg(long, default_value_t = 1000)]
    players: usize,
    /// Entries on the leaderboard whose pages are timed
    #[arg(long, default_value_t = 1_000_000)]
    entries: u32,
    /// Times to kill the server while results come in
    #[arg(long, default_value_t = 50)]
    kills: u32,
}

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(binary: &Path, home: &Path) -> anyhow::Result<Self> {
        let mut command = Command::new(binary);
        command
            .args(["serve", "--listen", "127.0.0.1:0"])
            .env("TILEFALL_HOME", home)
            .env("RUST_LOG", "warn");
        for limit in [
            "--max-connections",
            "--max-per-address",
            "--max-rooms",
            "--request-rate",
            "--message-rate",
        ] {
            command.args([limit, "1000000"]);
        }
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let line = BufReader::new(child.stdout.take().context("no output")?)
            .lines()
            .next();
        Ok(Self {
            address: line
                .context("the server ended")??
                .replace("listening on http://", ""),
            child,
        })
    }

    /// Its resident memory in bytes, and the processor time that it has used (Linux).
    fn usage(&self) -> anyhow::Result<(f64, Duration)> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
        let field = |n: usize| {
            stat.split(' ')
                .nth(n - 1)
                .unwrap_or_default()
                .parse::<u64>()
        };
        Ok((
            4096.0 * field(24)? as f64,
            Duration::from_millis(10 * (field(14)? + field(15)?)),
        ))
    }
}

/// With SIGKILL.
impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// The median and the 99th percentile, in milliseconds.
fn percentiles(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let at = |share: usize| {
        times
            .get(times.len() * share / 100)
            .map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    };
    format!(
        "median {:.2} ms, p99 {:.2} ms, of {}",
        at(50),
        at(99),
        times.len()
    )
}

impl Load {
    #[tokio::main(flavor = "current_thread")]
    pub(crate) async fn run(&self, binary: &Path) -> anyhow::Result<()> {
        matches::run(binary, self.players).await?;
        storage::pages(binary, self.entries).await?;
        storage::kills(binary, self.kills).await
    }
}
