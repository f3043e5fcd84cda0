//! `tilefall play`.

use std::path::PathBuf;
use std::process::ExitCode;

use tilefall_app::{Launch, Order};
use tilefall_native::{FileError, read_text};
use tilefall_rules::{GameKind, Rules, limits};

use crate::show;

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

    /// Start from a fumen, a link, or a file with one or with a board as text. Without a MODE this
    /// is practice, or the puzzle that the link sets. The game is unranked
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<String>,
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
    let rules = arguments.rules()?;
    let order = match &arguments.from {
        Some(source) => {
            let position = show::read(source, rules.as_ref().map(Rules::game))?;
            let rules = rules.filter(|_| arguments.mode.is_some() || arguments.rules.is_some());
            Some(
                Order::at(&position, 0, rules.as_ref())
                    .map_err(|error| show::fault(source, error))?,
            )
        }
        None => rules.map(Order::new),
    };
    let launch = match (order, arguments.seed) {
        (Some(order), seed) => Launch::Play(Order { seed, ..order }.into()),
        (None, Some(_)) => crate::wrong_usage("play", "--seed needs a GAME to deal"),
        (None, None) => Launch::Menu,
    };
    arguments.host.run(launch)
}
