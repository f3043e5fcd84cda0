//! `tilefall serve` and `tilefall admin`.

use std::process::ExitCode;

use tilefall_server::{AdminCommand, Limits};

#[derive(clap::Args)]
struct Database {
    /// A sqlite: URL or a file's path [default: server.db in the data folder]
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
/// It stops cleanly on Ctrl-C or SIGTERM. RUST_LOG sets how much it logs: a level from off to trace,
/// or a list such as `warn,tilefall_server=debug`.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The address and port. Port 0 takes any that is free, and 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7878")]
    listen: String,
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    limits: Limits,
}

/// Remove a player or an entry from a server's database, or back it up. The server may be running
#[derive(clap::Args)]
pub(crate) struct AdminArguments {
    #[command(subcommand)]
    command: AdminCommand,
    #[command(flatten)]
    database: Database,
}

pub(crate) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let database = arguments.database.url();
    tilefall_server::serve(&arguments.listen, &database, arguments.limits)?;
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn administer(arguments: &AdminArguments) -> anyhow::Result<ExitCode> {
    tilefall_server::administer(&arguments.database.url(), &arguments.command)?;
    Ok(ExitCode::SUCCESS)
}
