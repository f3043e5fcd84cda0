//! Keeps Ctrl and Shift, which can be bound, from changing what other keys do in play.

use tilefall_app::{Key, KeyState};

/// Asks the app whether a key is one of the running game's controls.
pub(crate) type Captures<'a> = &'a dyn Fn(Key) -> bool;

/// What Shift and Tab together press. It is plain Tab if that is a control of the running game.
/// A screen that is rebinding a key captures both, and is told the truth.
pub(crate) fn shift_tab(captures: Captures) -> Key {
    if captures(Key::TAB) && !captures(Key::BACK_TAB) {
        Key::TAB
    } else {
        Key::BACK_TAB
    }
}

/// Which Ctrl keys are known to be down. Most terminals never report either.
#[derive(Default)]
pub(crate) struct HeldCtrl {
    is_left_down: bool,
    is_right_down: bool,
}

impl HeldCtrl {
    pub(crate) fn on_key(&mut self, key: Key, state: KeyState) {
        let is_down = state != KeyState::Release;
        if key == Key::LEFT_CTRL {
            self.is_left_down = is_down;
        } else if key == Key::RIGHT_CTRL {
            self.is_right_down = is_down;
        }
    }

    /// Forgets both keys, when a release may have been missed.
    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Whether a Ctrl key is down as a control of the game. The other keys are then plain keys.
    pub(crate) fn is_game_control(&self, captures: Captures) -> bool {
        (self.is_left_down && captures(Key::LEFT_CTRL))
            || (self.is_right_down && captures(Key::RIGHT_CTRL))
    }
}
