//! Turns a gamepad's state, read again and again, into presses and releases.

use tilefall_rules::Millis;
use tilefall_ui::{Input, Key, KeyState};

/// The d-pad's buttons in the standard mapping.
const UP: usize = 12;
const DOWN: usize = 13;
const LEFT: usize = 14;
const RIGHT: usize = 15;
/// A stick that leans this far presses the d-pad.
const STICK_TRAVEL: f64 = 0.6;
/// A thumb that leaves Left or Right can rock through Up, which would drop the piece. For this long
/// after, Up counts only once it has lasted for [`DELIBERATE`].
const ROCKING: Millis = Millis(120);
const DELIBERATE: Millis = Millis(45);

/// How far a stick leans each way, from -1 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stick {
    /// To the right.
    pub right: f64,
    /// Towards the player.
    pub down: f64,
}

/// What is known of the gamepads.
#[derive(Debug, Default)]
pub struct Gamepad {
    down: [bool; 16],
    sideways_at: Option<Millis>,
    up_since: Option<Millis>,
}

impl Gamepad {
    /// Takes the buttons that are down, by the W3C's standard mapping, and returns what has changed.
    pub fn read(&mut self, now: Millis, mut pressed: [bool; 16], stick: Stick) -> Vec<Input> {
        pressed[LEFT] |= stick.right < -STICK_TRAVEL;
        pressed[RIGHT] |= stick.right > STICK_TRAVEL;
        pressed[UP] |= stick.down < -STICK_TRAVEL;
        pressed[DOWN] |= stick.down > STICK_TRAVEL;
        let is_up_meant = self.is_up_meant(now, &pressed);
        pressed[UP] &= is_up_meant || self.down[UP];

        let mut inputs = Vec::new();
        for (index, button) in Key::PAD_BUTTONS.into_iter().enumerate() {
            if pressed[index] != self.down[index] {
                let state = if pressed[index] {
                    KeyState::Press
                } else {
                    KeyState::Release
                };
                inputs.push(Input::Key(button, state));
            }
        }
        self.down = pressed;
        inputs
    }

    fn is_up_meant(&mut self, now: Millis, pressed: &[bool; 16]) -> bool {
        if pressed[LEFT] || pressed[RIGHT] {
            self.sideways_at = Some(now);
        }
        if !pressed[UP] || self.sideways_at == Some(now) {
            self.up_since = None;
            return false;
        }
        let since = *self.up_since.get_or_insert(now);
        let may_be_rocking = self.sideways_at.is_some_and(|at| now < at + ROCKING);
        !may_be_rocking || now >= since + DELIBERATE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The presses that come of holding each set of buttons for one frame of 16 ms.
    fn presses(frames: &[&[usize]]) -> String {
        let mut pad = Gamepad::default();
        let mut names = Vec::new();
        for (frame, held) in (0..).zip(frames) {
            let pressed = std::array::from_fn(|index| held.contains(&index));
            for input in pad.read(Millis(16 * frame), pressed, Stick::default()) {
                if let Input::Key(key, KeyState::Press) = input {
                    names.push(key.to_string());
                }
            }
        }
        names.join(" ")
    }

    #[test]
    fn a_pad_that_rocks_from_left_through_up_drops_nothing() {
        assert_eq!(
            presses(&[&[LEFT], &[LEFT, UP], &[UP], &[UP], &[RIGHT]]),
            "PadLeft PadRight"
        );
    }

    #[test]
    fn up_counts_at_once_by_itself_and_soon_after_a_shift() {
        assert_eq!(presses(&[&[UP]]), "PadUp");
        assert_eq!(
            presses(&[&[LEFT], &[UP], &[UP], &[UP], &[UP]]),
            "PadLeft PadUp"
        );
    }
}
