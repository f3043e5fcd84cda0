//! Tells what some pasted, typed or dropped text is.

use std::rc::Rc;

use percent_encoding::percent_decode_str;
use tilefall_client::{Backup, Host, Visit};
use tilefall_coach::{Lesson, LessonError};
use tilefall_draw::Pixels;
use tilefall_import::Format;
use tilefall_referee::GameRequest;
use tilefall_rules::{Position, ReadError, Replay, Rules};

/// Something that can be opened.
pub(crate) enum Opening {
    /// A file that the host must read first.
    Path(String),
    /// A room or a replay on a server.
    Visit(Visit),
    /// The text of a backup.
    Backup(String),
    Replay(Rc<Replay>),
    /// Another program's replay, or a position whose pages are a whole game.
    Import(String),
    /// A position with a goal, or a rule file.
    Game(Box<GameRequest>),
    Position(Box<Position>),
    /// A text that reads as a lesson.
    Lesson(String),
}

/// Why a text cannot be opened.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error(transparent)]
    Lesson(#[from] LessonError),
}

impl Opening {
    /// A lesson file, or a position that is to be drilled.
    pub(crate) fn lesson(text: &str, host: &Host) -> Result<Self, OpenError> {
        if !host.has_file_picker && names_file(text.trim()) {
            return Ok(Self::Path(dropped_path(text.trim())));
        }
        Lesson::read_and_try(text)?;
        Ok(Self::Lesson(text.into()))
    }

    pub(crate) fn of(text: &str, host: &Host) -> Result<Self, OpenError> {
        if Lesson::is_file(text) {
            return Self::lesson(text, host);
        }
        let text = text.trim_start_matches('\u{feff}').trim();

        if !host.has_file_picker && names_file(text) {
            return Ok(Self::Path(dropped_path(text)));
        }
        if text.starts_with('{') && Backup::is_one(text) {
            return Ok(Self::Backup(text.into()));
        }
        if let Some(visit) = Visit::to(text)
            && (visit.room.is_some() || visit.replay.is_some())
        {
            return Ok(Self::Visit(visit));
        }
        if Format::of_replay(text).is_some() {
            return Ok(Self::Import(text.into()));
        }
        if text.starts_with('{') {
            return Ok(Self::Replay(Rc::new(Replay::from_json(text)?)));
        }
        if is_rule_file(text) {
            let rules = Rules::from_toml(text, None, None)?;
            return Ok(Self::Game(GameRequest::new(rules).into()));
        }
        let position = Position::read(text, None)?;
        if position.goal().is_some() {
            return Ok(Self::Game(GameRequest::at(&position, 0, None)?.into()));
        }
        Ok(Self::Position(position.into()))
    }
}

/// Whether a line sets one of the keys by which a rule file says what it is.
fn is_rule_file(text: &str) -> bool {
    let settings = text.lines().filter_map(|line| line.split_once('='));
    let mut keys = settings.map(|(key, _)| key.trim().to_ascii_lowercase());
    keys.any(|key| matches!(key.as_str(), "game" | "mode" | "name"))
}

const QUOTES: [char; 2] = ['\'', '"'];

fn names_file(text: &str) -> bool {
    let path = text.trim_matches(QUOTES).to_ascii_lowercase();
    let has_extension = [".json", ".txt", ".toml", ".gz", ".ttr", ".ttrm"]
        .iter()
        .any(|end| path.ends_with(end));
    (has_extension || Pixels::is_file_name(&path)) && !path.contains('\n')
}

/// The path of a file that was dropped on a terminal. Terminals write it as a `file:` URL, in
/// quotes, or with a backslash before each space.
pub(crate) fn dropped_path(text: &str) -> String {
    let unquoted = text.trim_matches(QUOTES);
    if let Some(url) = unquoted.strip_prefix("file://") {
        let path = url.find('/').map_or(url, |host_end| &url[host_end..]);
        let path = percent_decode_str(path).decode_utf8_lossy();
        // `file:///C:/games` is `C:/games`.
        let has_drive = path.as_bytes().get(2) == Some(&b':');
        return path.chars().skip(usize::from(has_drive)).collect();
    }
    if text.starts_with('\'') {
        return unquoted.replace(r"'\''", "'");
    }
    // Only Windows begins a path otherwise, and there a backslash parts the folders.
    if !text.starts_with('/') && !text.contains(r"\ ") {
        return unquoted.into();
    }
    let mut path = String::new();
    let mut letters = unquoted.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => path.extend(letters.next()),
            _ => path.push(letter),
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_of_any_picture_names_a_file() {
        assert!(names_file("/pictures/skin.png"));
        assert!(names_file("'/pictures/Photo.JPG'"));
    }

    #[test]
    fn a_dropped_path_is_read_as_each_terminal_writes_it() {
        for (dropped, path) in [
            (r"/my\ games/a\(1\).json", "/my games/a(1).json"),
            ("'/my games/a.json'", "/my games/a.json"),
            (r"'/Ana'\''s/a.json'", "/Ana's/a.json"),
            ("file:///my%20games/a.json", "/my games/a.json"),
            ("file://localhost/a.json", "/a.json"),
            ("file:///C:/games/a.json", "C:/games/a.json"),
            (r#""C:\my games\a.json""#, r"C:\my games\a.json"),
            (r"games\a.json", r"games\a.json"),
        ] {
            assert_eq!(dropped_path(dropped), path);
        }
    }
}
