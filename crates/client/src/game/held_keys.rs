//! Turns presses and releases into the inputs of a game in which things fall.

use tilefall_rules::{Button, Input, Millis, Side, Turn};
use tilefall_ui::{Key, KeyState};

use crate::settings::Action;

/// What holds an action down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Holder {
    Key(Key),
    /// The on-screen button of an action.
    Touch(Action),
}

struct Held {
    holder: Holder,
    action: Action,
    since: Millis,
}

/// What is down, in the order of pressing.
#[derive(Default)]
pub(super) struct HeldKeys(Vec<Held>);

/// The button that acts for as long as an action is held, if it has one.
fn button(action: Action) -> Option<Button> {
    match action {
        Action::Left => Some(Button::Shift(Side::Left)),
        Action::Right => Some(Button::Shift(Side::Right)),
        Action::Soft => Some(Button::Soft),
        _ => None,
    }
}

/// What one tap does.
fn tap(action: Action) -> Option<Input> {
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

impl HeldKeys {
    /// Notes what a key has done, and returns the input that this makes.
    pub(super) fn note(
        &mut self,
        holder: Holder,
        action: Action,
        state: KeyState,
        now: Millis,
    ) -> Option<Input> {
        let was_down = self.0.iter().any(|held| held.holder == holder);
        let Some(button) = button(action) else {
            return if state.is_press() { tap(action) } else { None };
        };
        match state {
            KeyState::Tap => tap(action),
            KeyState::Release if was_down => {
                self.0.retain(|held| held.holder != holder);
                // Another key may still be holding the same action.
                (!self.holds(action)).then_some(Input::Release(button))
            }
            // A repeat of a key that we missed going down, as through a pause, is its press.
            KeyState::Press | KeyState::Repeat if !was_down => {
                self.0.push(Held {
                    holder,
                    action,
                    since: now,
                });
                Some(Input::Press(button))
            }
            KeyState::Press | KeyState::Repeat | KeyState::Release => None,
        }
    }

    /// The inputs that tell a game which starts at `start` of what was held through its countdown.
    pub(super) fn charges(&self, start: Millis) -> Vec<Input> {
        let charge = |held: &Held| match button(held.action)? {
            Button::Shift(side) => {
                let held_for = u16::try_from((start - held.since).0).unwrap_or(u16::MAX);
                Some(Input::Charged(side, held_for))
            }
            button => Some(Input::Press(button)),
        };
        self.0.iter().filter_map(charge).collect()
    }

    pub(super) fn release_all(&mut self) -> Vec<Input> {
        let buttons = self.0.drain(..).filter_map(|held| button(held.action));
        buttons.map(Input::Release).collect()
    }

    pub(super) fn holds(&self, action: Action) -> bool {
        self.0.iter().any(|held| held.action == action)
    }
}
