//! Tells what some pasted, typed or dropped text is.

use std::rc::Rc;

use tilefall_client::{Host, Visit};
use tilefall_referee::GameRequest;
use tilefall_rules::{Position, ReadError, Replay};

/// Something that can be opened.
pub(crate) enum Opening {
    /// A file that the host must read first.
    Path(String),
    /// A room or a replay on a server.
    Visit(Visit),
    Replay(Rc<Replay>),
    /// A position with a goal.
    Puzzle(Box<GameRequest>),
    Position(Box<Position>),
}

impl Opening {
    pub(crate) fn of(text: &str, host: &Host) -> Result<Self, ReadError> {
        let text = text.trim_start_matches('\u{feff}').trim();

        // A file that is dropped on a terminal comes as its path, often in quotes.
        let path = text.trim_matches(['\'', '"']);
        let lower_case = path.to_ascii_lowercase();
        let names_file =
            (lower_case.ends_with(".json") || lower_case.ends_with(".txt")) && !path.contains('\n');
        if names_file && !host.has_file_picker {
            return Ok(Self::Path(path.into()));
        }

        if let Some(visit) = Visit::to(text)
            && (visit.room.is_some() || visit.replay.is_some())
        {
            return Ok(Self::Visit(visit));
        }
        if text.starts_with('{') {
            return Ok(Self::Replay(Rc::new(Replay::from_json(text)?)));
        }
        let position = Position::read(text, None)?;
        if position.goal().is_some() {
            return Ok(Self::Puzzle(GameRequest::at(&position, 0, None)?.into()));
        }
        Ok(Self::Position(position.into()))
    }
}
