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

pub(crate) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let Arguments {
        url,
        room,
        name,
        host,
    } = arguments;
    let visit = Visit::to(&url).with_context(|| {
        format!("{url:?} is no server's address: expected one such as http://127.0.0.1:7878")
    })?;
    let is_sound = |name: &String| {
        (1..=limits::NAME_CHARS).contains(&name.trim().chars().count())
            && !name.contains(char::is_control)
    };
    ensure!(
        name.as_ref().is_none_or(is_sound),
        "a name has a limit of 1 to 24 characters, and no control characters"
    );
    host.run(Launch::Visit(Visit {
        room: room.or(visit.room.clone()),
        name,
        ..visit
    }))
}
