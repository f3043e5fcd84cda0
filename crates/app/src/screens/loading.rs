//! The wait for the host to fetch a saved replay.

use super::viewer::Viewer;
use super::{Dealing, Go, Screen};
use crate::context::Context;
use crate::ui::{Nav, Painter};
use crate::{Command, Message, Trouble};

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Continue,
    Watch,
}

pub(crate) struct Loading {
    name: String,
    purpose: Purpose,
}

impl Loading {
    pub(crate) fn new(name: String, purpose: Purpose, cx: &mut Context) -> Box<Self> {
        cx.commands.push(Command::LoadReplay(name.clone()));
        Box::new(Self { name, purpose })
    }
}

impl Screen for Loading {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        match (message, self.purpose) {
            (Message::Loaded(name, replay), Purpose::Continue) if *name == self.name => {
                // Its id is its name from now on, so that it is saved where it came from.
                let started_at = replay.started_at().map(String::from);
                let replay = replay.clone().labelled(Some(name.clone()), started_at);
                Go::Replace(Dealing::resume(replay, cx))
            }
            (Message::Loaded(name, replay), Purpose::Watch) if *name == self.name => {
                let viewer = Viewer::open((**replay).clone(), cx);
                cx.or_tell(viewer).map_or(Go::Back, Go::Replace)
            }
            (Message::Trouble(Trouble::Unreadable { file, .. }), _)
                if file.contains(&self.name) =>
            {
                Go::Back
            }
            (Message::Trouble(Trouble::Unsaved(_)), _) => Go::Back,
            _ if Nav::of(message) == Some(Nav::Back) => Go::Back,
            _ => Go::Stay,
        }
    }

    fn view(&self, _: &Context, _: &mut Painter<'_>) {}

    fn announcement(&self, _: &Context) -> String {
        String::new()
    }

    fn needs(&self) -> (i32, i32) {
        (0, 0)
    }
}
