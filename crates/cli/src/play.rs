//! `tilefall play`.

use std::path::PathBuf;
use std::process::ExitCode;

use tilefall_app::{Launch, Order};
use tilefall_native::{FileError, read_text};
use tilefall_rules::{GameKind, Rules, limits};

/// Start a game at once, or open the menu
#[derive(Default, clap::Args)]
#[command(after_help = modes_help())]
pub(crate) struct Arguments {
    /// blocks, chains or lines
    game: Option<GameKind>,

    /// One of the game's modes, listed below
    mode: Option<String>,

    /// Deal from this seed, which may be any text. The game is unranked
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,

    /// Change the mode's rules by the keys of a TOML file. The game is unranked
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,

    #[command(flatten)]
    host: crate::host::Arguments,
}

fn modes_help() -> String {
    let line = |game: &GameKind| {
        format!("\n  {:8}{}", game.name(), game.modes().collect::<Vec<_>>().join(", "))
    };
    let modes: String = GameKind::ALL.iter().map(line).collect();
    format!("Modes, the default first:{modes}\n\nExample: tilefall play blocks sprint")
}

impl Arguments {
    fn rules(&self) -> Result<Option<Rules>, FileError> {
        let standard = self.game.map(|game| {
            Rules::standard(game, self.mode.as_deref().unwrap_or(game.default_mode()))
                .unwrap_or_else(|error| crate::wrong_usage("play", error))
        });
        let Some(path) = &self.rules else { return Ok(standard) };
        let rules = Rules::from_toml(
            &read_text(path, limits::TEXT_BYTES)?,
            self.game,
            self.mode.as_deref(),
        );
        rules.map(Some).map_err(|error| FileError::new(path, error))
    }
}

pub(crate) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let launch = match (arguments.rules()?, arguments.seed) {
        (Some(rules), seed) => Launch::Play(Order { seed, ..Order::new(rules) }.into()),
        (None, Some(_)) => crate::wrong_usage("play", "--seed needs a GAME to deal"),
        (None, None) => Launch::Menu,
    };
    arguments.host.run(launch)
}
