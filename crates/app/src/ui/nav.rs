//! The keys that move about menus. They are fixed, so that no binding can lock a player out.

use crate::{Key, KeyState, Message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nav {
    /// Columns to the right and rows down.
    Step(i32, i32),
    /// Pages down.
    Page(i32),
    First,
    Last,
    Next,
    Select,
    Back,
}

impl Nav {
    /// Holding a key repeats a step, but never a choice.
    pub(crate) fn of(message: &Message) -> Option<Self> {
        let &Message::Key(key, state) = message else {
            return None;
        };
        Some(match (key.in_menus(), state) {
            (_, KeyState::Release) => return None,
            (Key::LEFT, _) => Self::Step(-1, 0),
            (Key::RIGHT, _) => Self::Step(1, 0),
            (Key::UP, _) => Self::Step(0, -1),
            (Key::DOWN, _) => Self::Step(0, 1),
            (Key::PAGE_UP, _) => Self::Page(-1),
            (Key::PAGE_DOWN, _) => Self::Page(1),
            (Key::HOME, _) => Self::First,
            (Key::END, _) => Self::Last,
            (Key::TAB, _) => Self::Next,
            (_, KeyState::Repeat) => return None,
            (Key::ENTER | Key::SPACE, _) => Self::Select,
            (Key::ESC | Key::BACKSPACE, _) => Self::Back,
            _ => return None,
        })
    }
}
