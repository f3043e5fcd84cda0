//! `tilefall join`.

use std::process::ExitCode;

use anyhow::{Context, ensure};
use tilefall_app::{Launch, Visit};
use tilefall_rules::limits;

/// Play on a server
#[derive(clap::Args)]
#[command(after_help = "Example: tilefall join https://tilefall.example.org K7QXM --name Ana")]
pub(crate) struct Arguments {
    /// The server's address, or a link to a room or a replay on it: http, https, ws or wss
    url: String,
    /// The code of a room to enter
    room: Option<String>,
    /// The name to take, if you have none on this server yet
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    host: crate::host::Arguments,
}

/// The server has the last word on a name. This catches the plain mistakes before the app opens.
fn is_valid_name(name: &str) -> bool {
    let length = name.trim().chars().count();
    (1..=limits::NAME_CHARS).contains(&length) && !name.contains(char::is_control)
}

pub(crate) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let url = &arguments.url;
    let mut visit = Visit::to(url).with_context(|| {
        format!("{url:?} is no server's address: expected one such as http://127.0.0.1:7878")
    })?;
    ensure!(
        arguments.name.as_deref().is_none_or(is_valid_name),
        "a name has a limit of 1 to 24 characters, and no control characters"
    );
    visit.name = arguments.name;
    if let Some(room) = arguments.room {
        visit.room = Some(room);
    }
    arguments.host.run(Launch::Visit(visit))
}
