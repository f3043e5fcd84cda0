//! Positions and replays that come as text, and positions that leave as text.

use tilefall_referee::Order;
use tilefall_rules::{GameKind, Position, ReadError, Replay};

use super::editor::Editor;
use super::prompt::Prompt;
use super::viewer::Viewer;
use super::{Dealing, Go, Screen};
use crate::Command;
use crate::context::Context;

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
    let names_file = [".json", ".txt"].iter().any(|end| path.to_ascii_lowercase().ends_with(end));
    if names_file && !cx.host.has_dialogs && !path.contains('\n') {
        cx.commands.push(Command::ReadFile(path.into()));
        return Ok(None);
    }
    let screen = if text.starts_with('{') {
        Replay::from_json(text).and_then(|replay| Viewer::open(replay, cx))
    } else {
        Position::read(text, None).and_then(|position| match position.goal() {
            Some(_) => Ok(Dealing::start(Order::at(&position, 0, None)?, cx) as Box<dyn Screen>),
            None => Ok(Editor::open(position, cx)),
        })
    };
    screen.map(Some).map_err(|error| error.to_string())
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

pub(super) fn copy(text: Result<String, ReadError>, cx: &mut Context) {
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
