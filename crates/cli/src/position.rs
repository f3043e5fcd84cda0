//! The POSITION argument: a link, a board as text, or a file with one of those or a replay.

use std::error::Error;
use std::path::Path;

use tilefall_import::Format;
use tilefall_native::{FileError, read_position_text};
use tilefall_rules::{GameKind, Position, limits};

use crate::game_choice::GameChoice;

/// An argument with any of these in it is a fumen or a link.
const LINK_MARKS: [&str; 6] = ["@", "%", "://", ".com/", ".net/", ".jp/"];
const REPLAY_EXTENSIONS: [&str; 3] = ["json", "ttr", "ttrm"];

pub(crate) fn read(source: &str, game: Option<GameKind>) -> anyhow::Result<Position> {
    read_chosen(source, game, GameChoice::default())
}

/// As [`read`], with a say in which game of a replay is meant.
pub(crate) fn read_chosen(
    source: &str,
    game: Option<GameKind>,
    choice: GameChoice,
) -> anyhow::Result<Position> {
    let text = text_of(source)?;
    let position = if is_replay(&text) || Format::of_replay(&text).is_some() {
        let replay = choice.read(&text);
        Position::of_replay(replay.map_err(|error| error_in(source, error))?)
    } else {
        Position::read(&text, game)
    };
    position.map_err(|error| error_in(source, error))
}

/// The argument itself, or the text of the file that it names.
pub(crate) fn text_of(source: &str) -> Result<String, FileError> {
    if is_file(source) {
        read_file(Path::new(source))
    } else {
        Ok(source.to_owned())
    }
}

/// Puts the file's name on an error, if the position came from a file.
pub(crate) fn error_in(source: &str, error: impl Error + Send + Sync + 'static) -> anyhow::Error {
    if is_file(source) {
        FileError::new(Path::new(source), error).into()
    } else {
        error.into()
    }
}

/// An argument that is no link, board or sentence was meant as a file, even if there is none.
fn is_file(source: &str) -> bool {
    if source == "-" || Path::new(source).exists() {
        return true;
    }
    let is_link = LINK_MARKS.iter().any(|mark| source.contains(mark));
    let is_board = source.contains('\n') || Position::read(source, None).is_ok();
    let is_blank = source.trim().is_empty();
    let is_sentence = source.contains(' ') && !source.contains(['.', '/', '\\']);
    !(is_link || is_board || is_blank || is_sentence)
}

fn read_file(path: &Path) -> Result<String, FileError> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let limit = if REPLAY_EXTENSIONS.iter().any(|&known| extension == known) {
        limits::REPLAY_BYTES
    } else {
        limits::TEXT_BYTES
    };
    read_position_text(path, limit)
}

pub(crate) fn is_replay(text: &str) -> bool {
    let content = text.trim_start_matches('\u{feff}').trim_start();
    content.starts_with('{')
}
