//! `tilefall watch`.

use std::path::PathBuf;
use std::process::ExitCode;

use tilefall_app::Launch;
use tilefall_native::FileError;

use crate::game_choice::GameChoice;

/// Watch a replay, and play on from any move of it
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A replay, or a file that `import` takes
    replay: PathBuf,
    #[command(flatten)]
    choice: GameChoice,
    #[command(flatten)]
    host: crate::host::Arguments,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let replay = arguments.choice.read_file(&arguments.replay)?;
    replay
        .verify()
        .map_err(|error| FileError::new(&arguments.replay, error))?;
    arguments.host.run(Launch::Watch(replay.into()))
}
