//! `tilefall watch`.

use std::path::PathBuf;
use std::process::ExitCode;

use tilefall_app::Launch;
use tilefall_native::{FileError, read_replay};

/// Watch a replay, and play on from any move of it
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A replay file
    replay: PathBuf,
    #[command(flatten)]
    host: crate::host::Arguments,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let replay = read_replay(&arguments.replay)?;
    replay
        .verify()
        .map_err(|error| FileError::new(&arguments.replay, error))?;
    arguments.host.run(Launch::Watch(replay.into()))
}
