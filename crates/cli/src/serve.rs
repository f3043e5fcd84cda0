//! `tilefall serve` and `tilefall admin`.

use std::process::ExitCode;

use tilefall_server::{Addresses, AdminCommand, Limits};

#[derive(clap::Args)]
struct Database {
    /// A file's path, a sqlite: URL or a postgres:// URL [default: server.db in the data folder]
    #[arg(long, value_name = "URL", global = true)]
    database: Option<String>,
}

impl Database {
    fn url(&self) -> String {
        if let Some(url) = &self.database {
            return url.clone();
        }
        let file = tilefall_native::data_folder().join("server.db");
        file.display().to_string()
    }
}

/// Run a server: leaderboards, shared replays and live matches
///
/// On Ctrl-C or SIGTERM it leaves its games for the next server. PostgreSQL and NATS need a build with
/// the cargo feature `cluster`. RUST_LOG sets how much it logs: a level from off to trace,
/// or a list such as `warn,tilefall_server=debug`.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The address and port. Port 0 takes any that is free, and 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7878")]
    listen: String,
    #[command(flatten)]
    database: Database,
    /// A nats:// URL, for servers that share a database
    #[arg(long, value_name = "URL")]
    bus: Option<String>,
    #[command(flatten)]
    limits: Limits,
}

/// Look after a server's database: fair play, bans, removals, backups and copies. The server may be running
#[derive(clap::Args)]
pub(crate) struct AdminArguments {
    #[command(subcommand)]
    command: AdminCommand,
    #[command(flatten)]
    database: Database,
}

pub(crate) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let addresses = Addresses {
        listen: arguments.listen,
        database: arguments.database.url(),
        bus: arguments.bus,
    };
    tilefall_server::serve(&addresses, arguments.limits)?;
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn administer(arguments: &AdminArguments) -> anyhow::Result<ExitCode> {
    tilefall_server::administer(&arguments.database.url(), &arguments.command)?;
    Ok(ExitCode::SUCCESS)
}
