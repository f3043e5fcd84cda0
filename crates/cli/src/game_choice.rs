//! The REPLAY argument: a replay of ours or another program's file, and which game of it is meant.

use std::num::NonZeroUsize;
use std::path::Path;

use tilefall_import::{Format, ImportError, import};
use tilefall_native::{FileError, read_text};
use tilefall_rules::{ReadError, Replay, limits};

/// Chooses one game of a file.
#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct GameChoice {
    /// The round, in a TETR.IO file that has several [default: 1]
    #[arg(long, value_name = "N")]
    round: Option<NonZeroUsize>,
    /// The side of a match, or the seat of a battle [default: the file's own]
    #[arg(long, value_name = "N")]
    player: Option<NonZeroUsize>,
}

/// Why the chosen game cannot be had.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GameError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error("there is no round {wanted}: the last is {last}")]
    NoRound { wanted: usize, last: usize },
    #[error("there is no player {0} in this game")]
    NoPlayer(usize),
}

impl GameChoice {
    pub(crate) fn read_file(self, path: &Path) -> Result<Replay, FileError> {
        let text = read_text(path, limits::REPLAY_BYTES)?;
        self.read(&text)
            .map_err(|error| FileError::new(path, error))
    }

    pub(crate) fn read(self, text: &str) -> Result<Replay, GameError> {
        let round = self.round.map_or(1, NonZeroUsize::get);
        let player = self.player.map(NonZeroUsize::get);
        if Format::of(text).is_some() {
            choose_imported(text, round, player.unwrap_or(1))
        } else {
            choose_side(Replay::from_json(text)?, round, player)
        }
    }
}

fn choose_imported(text: &str, round: usize, player: usize) -> Result<Replay, GameError> {
    let games = import(text)?;
    let last = games.last().map_or(0, |game| game.name.round);
    if round > last {
        return Err(GameError::NoRound {
            wanted: round,
            last,
        });
    }
    let mut games = games.into_iter();
    let game = games.find(|game| game.name.round == round && game.name.player == player);
    Ok(game.ok_or(GameError::NoPlayer(player))?.replay?)
}

fn choose_side(replay: Replay, round: usize, player: Option<usize>) -> Result<Replay, GameError> {
    if round > 1 {
        return Err(GameError::NoRound {
            wanted: round,
            last: 1,
        });
    }
    let Some(player) = player.filter(|&player| player - 1 != replay.seat()) else {
        return Ok(replay);
    };
    // What the file claims is about its own side, and is checked before it is dropped.
    replay.verify()?;
    replay
        .seen_from(player - 1)
        .ok_or(GameError::NoPlayer(player))
}
