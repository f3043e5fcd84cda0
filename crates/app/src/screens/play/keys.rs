//! Turns keys into the inputs of Blocks and Chains.

use tilefall_rules::{Button, Input, Millis, Side, Turn};

use super::session::Session;
use crate::context::Context;
use crate::settings::Action;
use crate::{Key, KeyState};

/// The keys that are down, in the order of pressing, and since when.
#[derive(Default)]
pub(super) struct Keys {
    down: Vec<(Key, Button, Millis)>,
}

fn button(action: Action) -> Option<Button> {
    match action {
        Action::Left => Some(Button::Shift(Side::Left)),
        Action::Right => Some(Button::Shift(Side::Right)),
        Action::Soft => Some(Button::Soft),
        _ => None,
    }
}

/// What one tap of a key does.
pub(super) fn tap(action: Action) -> Option<Input> {
    Some(match action {
        Action::Left => Input::Step(Side::Left),
        Action::Right => Input::Step(Side::Right),
        Action::Soft => Input::Down,
        Action::Hard => Input::HardDrop,
        Action::Cw => Input::Turn(Turn::Clockwise),
        Action::Ccw => Input::Turn(Turn::Anticlockwise),
        Action::Flip => Input::Turn(Turn::Half),
        Action::Hold => Input::Hold,
        Action::WallLeft => Input::Wall(Side::Left),
        Action::WallRight => Input::Wall(Side::Right),
        _ => return None,
    })
}

impl Keys {
    /// Notes a key, and returns the input that it makes.
    pub(super) fn input(
        &mut self,
        key: Key,
        action: Action,
        state: KeyState,
        now: Millis,
    ) -> Option<Input> {
        let known = self.down.iter().any(|&(down, ..)| down == key);
        match (state, button(action)) {
            (KeyState::Tap, _) | (KeyState::Press, None) => tap(action),
            // A repeat of a key that we missed going down, as through a pause, is its press.
            (KeyState::Press | KeyState::Repeat, Some(button)) if !known => {
                self.down.push((key, button, now));
                Some(Input::Press(button))
            }
            (KeyState::Release, Some(button)) if known => {
                self.down.retain(|&(down, ..)| down != key);
                self.down
                    .iter()
                    .all(|&(_, held, _)| held != button)
                    .then_some(Input::Release(button))
            }
            _ => None,
        }
    }

    /// Tells a game that is just starting of the keys held through its countdown.
    pub(super) fn charge(&self, start: Millis, session: &mut Session, cx: &mut Context) {
        for &(_, button, since) in &self.down {
            let held = u16::try_from((start - since).0).unwrap_or(u16::MAX);
            let input = match button {
                Button::Shift(side) => Input::Charged(side, held),
                _ => Input::Press(button),
            };
            session.input(input, cx);
        }
    }

    pub(super) fn release_all(&mut self, session: &mut Session, cx: &mut Context) {
        for (_, button, _) in self.down.drain(..) {
            session.input(Input::Release(button), cx);
        }
    }

    pub(super) fn holds(&self, button: Button) -> bool {
        self.down.iter().any(|&(_, held, _)| held == button)
    }
}
