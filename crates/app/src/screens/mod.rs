//! One module a screen.

mod coach;
mod dealing;
mod editor;
mod help;
mod loading;
mod menu;
mod modes;
mod online;
mod play;
mod poster;
mod prompt;
mod records;
mod replays;
mod settings;
pub(crate) mod share;
pub(crate) mod too_small;
mod versus;
mod viewer;

use tilefall_referee::Reply;
use tilefall_referee::online::ToClient;

pub(crate) use self::dealing::Dealing;
pub(crate) use self::loading::{Loading, Purpose};
pub(crate) use self::menu::Menu;
pub(crate) use self::online::{Online, Room};
pub(crate) use self::viewer::Viewer;
use crate::context::Context;
use crate::ui::Painter;
use crate::{Message, Wake};

/// Where to go after a message.
pub(crate) enum Go {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Back,
    Home,
}

/// Only the screen on top gets messages and is drawn.
pub(crate) trait Screen {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go;

    fn view(&self, cx: &Context, p: &mut Painter<'_>);

    /// What a screen reader should say: the focused item, or the result.
    fn announcement(&self, cx: &Context) -> String;

    fn hear(&mut self, _reply: &Reply, _cx: &mut Context) -> Go {
        Go::Stay
    }

    /// Takes what a server has said.
    fn news(&mut self, _news: &ToClient, _cx: &mut Context) -> Go {
        Go::Stay
    }

    /// Whether a match that begins should leave this screen under it.
    fn is_room(&self) -> bool {
        false
    }

    fn wake(&self, _cx: &Context) -> Wake {
        Wake::Never
    }

    /// The columns and rows that it needs on a surface of characters.
    fn needs(&self) -> (i32, i32) {
        (60, 18)
    }

    /// Whether pasted text is for this screen. Anywhere else it is opened as a position or a replay.
    fn takes_text(&self) -> bool {
        false
    }

    /// Whether the player is in the middle of a game, and must be disturbed as little as possible.
    fn is_busy(&self) -> bool {
        false
    }
}
