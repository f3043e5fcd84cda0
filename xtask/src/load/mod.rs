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

/// All the load comes from one address, so these limits are lifted.
const LIFTED_LIMITS: [&str; 5] = [
    "--max-connections",
    "--max-per-address",
    "--max-rooms",
    "--request-rate",
    "--message-rate",
];

/// A server process, which is killed with SIGKILL when this is dropped.
struct Server {
    child: Child,
    address: String,
}

/// What a server has used so far.
struct Usage {
    resident_bytes: f64,
    cpu: Duration,
}

impl Server {
    fn start(binary: &Path, home: &Path) -> anyhow::Result<Self> {
        let mut command = Command::new(binary);
        command
            .args(["serve", "--listen", "127.0.0.1:0"])
            .env("TILEFALL_HOME", home)
            .env("RUST_LOG", "warn");
        for limit in LIFTED_LIMITS {
            command.args([limit, "1000000"]);
        }
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().context("no output")?);
        let first_line = output.lines().next().context("the server ended")??;
        let address = first_line.replace("listening on http://", "");
        Ok(Self { child, address })
    }

    /// Reads Linux's `/proc/PID/stat`, whose fields are numbered here as in proc_pid_stat(5).
    fn usage(&self) -> anyhow::Result<Usage> {
        const UTIME: usize = 14;
        const STIME: usize = 15;
        const RSS: usize = 24;
        const MILLIS_PER_TICK: u64 = 10;
        const PAGE_BYTES: u64 = 4096;

        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
        let field = |number: usize| -> anyhow::Result<u64> {
            let text = stat.split(' ').nth(number - 1).context("a short stat")?;
            Ok(text.parse()?)
        };
        let ticks = field(UTIME)? + field(STIME)?;
        Ok(Usage {
            resident_bytes: (field(RSS)? * PAGE_BYTES) as f64,
            cpu: Duration::from_millis(ticks * MILLIS_PER_TICK),
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // These fail only if the server has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Words the median and the 99th percentile of some times.
fn percentiles(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let count = times.len();
    let millis_at = |percent: usize| match times.get(count * percent / 100) {
        Some(time) => time.as_secs_f64() * 1e3,
        None => f64::NAN,
    };
    let median = millis_at(50);
    let p99 = millis_at(99);
    format!("median {median:.2} ms, p99 {p99:.2} ms, of {count}")
}

impl Load {
    #[tokio::main(flavor = "current_thread")]
    pub(crate) async fn run(&self, binary: &Path) -> anyhow::Result<()> {
        matches::run(binary, self.players).await?;
        storage::time_pages(binary, self.entries).await?;
        storage::count_losses_over_kills(binary, self.kills).await
    }
}
