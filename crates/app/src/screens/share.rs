//! Positions and replays that come as text, and positions that leave as text.

use tilefall_referee::GameRequest;
use tilefall_referee::online::{self, ToServer};
use tilefall_rules::{GameKind, Position, ReadError, Replay};

use super::editor::Editor;
use super::prompt::Prompt;
use super::viewer::Viewer;
use super::{Dealing, Go, Online, Screen};
use crate::context::Context;
use crate::{Command, Visit};

/// Asks for something to open.
pub(super) fn ask(cx: &mut Context) -> Go {
    let prompt = Prompt::new("open", "about-open", "", |text, cx| {
        open(text, cx).map(|screen| screen.map_or(Go::Stay, Go::Replace))
    });
    Go::Push(prompt.for_files(cx))
}

/// The screen for a replay, a puzzle or a position; or none yet, for a file that the host must read.
pub(crate) fn open(text: &str, cx: &mut Context) -> Result<Option<Box<dyn Screen>>, String> {
    let text = text.trim_start_matches('\u{feff}').trim();
    // A file that is dropped on a terminal comes as its path, often in quotes.
    let path = text.trim_matches(['\'', '"']);
    let names_file = [".json", ".txt"]
        .iter()
        .any(|end| path.to_ascii_lowercase().ends_with(end));
    if names_file && !cx.host.has_dialogs && !path.contains('\n') {
        cx.commands.push(Command::ReadFile(path.into()));
        return Ok(None);
    }
    if let Some(visit) =
        Visit::to(text).filter(|visit| visit.room.is_some() || visit.replay.is_some())
    {
        return Ok(Some(Online::open(Some(visit), cx)));
    }
    let screen = if text.starts_with('{') {
        Replay::from_json(text).and_then(|replay| Viewer::open(replay, cx))
    } else {
        Position::read(text, None).and_then(|position| match position.goal() {
            Some(_) => {
                Ok(Dealing::start(GameRequest::at(&position, 0, None)?, cx) as Box<dyn Screen>)
            }
            None => Ok(Editor::open(position, cx)),
        })
    };
    screen.map(Some).map_err(|error| error.to_string())
}

/// Sends a replay to the server, in parts that each fit in a message however they are escaped.
pub(super) fn upload(replay: &Replay, cx: &mut Context) {
    let text = replay.to_json();
    if cx.net.name.is_none() {
        return cx.tell(cx.look.text.get("share-needs-name"));
    }
    if text.len() > online::REPLAY_BYTES {
        return cx.tell(cx.look.text.get("share-too-large"));
    }
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let (part, after) = rest.split_at(rest.floor_char_boundary(online::MESSAGE_BYTES / 3));
        cx.net.send(ToServer::Share(part.into(), after.is_empty()));
        rest = after;
    }
}

pub(super) fn link(position: &Position) -> Result<String, ReadError> {
    match position.game() {
        GameKind::Chains => position.to_puyop(),
        _ => Ok(format!("https://fumen.zui.jp/?{}", position.to_fumen()?)),
    }
}

/// A link, or the board as text where no link can hold it.
pub(super) fn text(position: &Position) -> String {
    link(position).unwrap_or_else(|_| position.pages()[0].to_text(position.game()))
}

pub(crate) fn copy(text: Result<String, ReadError>, cx: &mut Context) {
    match text {
        Ok(text) => {
            // Not every terminal has a clipboard, and each notice is printed on the way out.
            let shown = text.split_whitespace().collect::<Vec<_>>().join(" ");
            cx.tell(cx.look.text.with("copied", [("text", shown.into())]));
            cx.commands.push(Command::Copy(text));
        }
        Err(error) => cx.tell(error.to_string()),
    }
}
