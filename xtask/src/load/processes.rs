//! The processes under load, and what they have used. It reads Linux's `/proc`.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, UNIX_EPOCH};

use anyhow::Context;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::cargo;

/// All the load comes from one address, so these limits are lifted.
const LIFTED_LIMITS: [&str; 5] = [
    "--max-connections",
    "--max-per-address",
    "--max-rooms",
    "--request-rate",
    "--message-rate",
];

/// The release builds of the server and of the bare relay.
pub(super) struct Programs {
    server: PathBuf,
    relay: PathBuf,
}

impl Programs {
    pub(super) fn build() -> anyhow::Result<Self> {
        let packages = ["--package", "tilefall", "--package", "tilefall-server"];
        let targets = ["--bin", "tilefall", "--example", "relay"];
        let options = ["build", "--release", "--features", "tilefall/cluster"];
        cargo::run(&[options, packages, targets].concat())?;
        #[cfg(unix)]
        {
            use rustix::process::{Resource, getrlimit, setrlimit};
            let mut open_files = getrlimit(Resource::Nofile);
            open_files.current = open_files.maximum;
            setrlimit(Resource::Nofile, open_files)?;
        }
        let folder = cargo::target_folder().join("release");
        Ok(Self {
            server: folder.join("tilefall"),
            relay: folder.join("examples/relay"),
        })
    }

    pub(super) fn start_server(&self, database: &str, bus: Option<&str>) -> anyhow::Result<Server> {
        let mut command = Command::new(&self.server);
        command
            .args(["serve", "--listen", "127.0.0.1:0", "--database", database])
            .env("RUST_LOG", "warn");
        if let Some(bus) = bus {
            command.args(["--bus", bus]);
        }
        for limit in LIFTED_LIMITS {
            command.args([limit, "1000000"]);
        }
        Server::start(command)
    }

    pub(super) fn start_relay(&self) -> anyhow::Result<Server> {
        Server::start(Command::new(&self.relay))
    }
}

/// The PostgreSQL and NATS servers of `.ci/with-services`.
pub(super) struct Services {
    postgres: String,
    pub(super) nats: String,
    pub(super) pids: Vec<u32>,
}

impl Services {
    pub(super) fn from_environment() -> anyhow::Result<Self> {
        let variable = |name| {
            let value = std::env::var(name);
            value
                .context("this needs PostgreSQL and NATS: run `.ci/with-services cargo xtask load`")
        };
        let pids = variable("TILEFALL_SERVICE_PIDS")?;
        Ok(Self {
            postgres: variable("TILEFALL_POSTGRES")?,
            nats: variable("TILEFALL_NATS")?,
            pids: pids.split(' ').map(str::parse).collect::<Result<_, _>>()?,
        })
    }

    /// Makes an empty database, and returns its URL.
    pub(super) async fn new_database(&self) -> anyhow::Result<String> {
        let name = format!("load_{}", UNIX_EPOCH.elapsed()?.as_millis());
        let mut connection = PgConnection::connect(&format!("{}/postgres", self.postgres)).await?;
        let statement = AssertSqlSafe(format!("CREATE DATABASE {name}"));
        sqlx::query(statement).execute(&mut connection).await?;
        Ok(format!("{}/{name}", self.postgres))
    }
}

/// A server process, which is killed with SIGKILL when this is dropped.
pub(super) struct Server {
    child: Child,
    pub(super) address: String,
}

impl Server {
    fn start(mut command: Command) -> anyhow::Result<Self> {
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().context("no output")?);
        let first_line = output.lines().next().context("the server ended")??;
        let address = first_line.replace("listening on http://", "");
        Ok(Self { child, address })
    }

    pub(super) fn pid(&self) -> u32 {
        self.child.id()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // These fail only if the server has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// What some processes and their children have used so far.
#[derive(Default)]
pub(super) struct Usage {
    pub(super) resident_bytes: f64,
    pub(super) cpu: Duration,
}

impl Usage {
    /// The fields of `stat` are numbered here as in proc_pid_stat(5).
    pub(super) fn of(pids: &[u32]) -> anyhow::Result<Self> {
        const PARENT: usize = 4;
        /// The process's own time, and that of its children that have ended.
        const TIMES: [usize; 4] = [14, 15, 16, 17];
        const RSS: usize = 24;
        const MILLIS_PER_TICK: u64 = 10;
        const PAGE_BYTES: u64 = 4096;

        let mut usage = Self::default();
        for entry in std::fs::read_dir("/proc")? {
            let entry = entry?;
            // Not everything there is a process, and a process may end at any time.
            let Ok(pid) = entry.file_name().to_string_lossy().parse::<u32>() else {
                continue;
            };
            let Ok(stat) = std::fs::read_to_string(entry.path().join("stat")) else {
                continue;
            };
            let (_, after_name) = stat.rsplit_once(") ").context("a short stat")?;
            let field = |number: usize| -> anyhow::Result<u64> {
                Ok(after_name
                    .split(' ')
                    .nth(number - 3)
                    .context("a short stat")?
                    .parse()?)
            };
            if !pids.contains(&pid) && !pids.contains(&(field(PARENT)? as u32)) {
                continue;
            }
            usage.resident_bytes += (field(RSS)? * PAGE_BYTES) as f64;
            for number in TIMES {
                usage.cpu += Duration::from_millis(field(number)? * MILLIS_PER_TICK);
            }
        }
        Ok(usage)
    }
}
