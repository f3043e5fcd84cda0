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
/// An axis that leans less than this is in the middle. One that stays there so long rests there.
const CENTRE: f64 = 0.3;
const RESTING: Millis = Millis(400);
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

/// One gamepad at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct PadState {
    /// Which of [`Key::PAD_BUTTONS`] are down.
    pub pressed: [bool; 16],
    /// The left stick.
    pub stick: Stick,
}

impl PadState {
    /// Presses or releases one of [`Key::PAD_BUTTONS`].
    pub fn set(&mut self, button: Key, is_down: bool) {
        if let Some(index) = Key::PAD_BUTTONS.iter().position(|&known| known == button) {
            self.pressed[index] = is_down;
        }
    }
}

/// An axis that should be a stick's, but may be a lever or a trigger, which rests at one end and
/// would hold a direction down. It counts once it has rested in the middle.
#[derive(Clone, Copy, Debug)]
pub struct RestingAxis {
    is_stick: bool,
    centred_since: Option<Millis>,
}

impl RestingAxis {
    /// An axis that leans so far, from -1 to 1, when it is first seen.
    pub fn at(lean: f64) -> Self {
        Self {
            is_stick: lean.abs() < CENTRE,
            centred_since: None,
        }
    }

    /// Takes how far it leans now, and gives how much of that counts.
    pub fn read(&mut self, now: Millis, lean: f64) -> f64 {
        self.is_stick |= self
            .centred_since
            .is_some_and(|since| now >= since + RESTING);
        if lean.abs() < CENTRE {
            self.centred_since.get_or_insert(now);
        } else {
            self.centred_since = None;
        }
        if self.is_stick { lean } else { 0.0 }
    }
}

/// What is known of the gamepads.
#[derive(Debug, Default)]
pub struct Gamepad {
    down: [bool; 16],
    sideways_at: Option<Millis>,
    up_since: Option<Millis>,
}

impl Gamepad {
    /// Takes the state of every pad, reads them as one, and returns what has changed.
    pub fn read(&mut self, now: Millis, pads: impl IntoIterator<Item = PadState>) -> Vec<Input> {
        let mut pressed = [false; 16];
        let mut stick = Stick::default();
        for pad in pads {
            pressed = std::array::from_fn(|index| pressed[index] || pad.pressed[index]);
            stick.right += pad.stick.right;
            stick.down += pad.stick.down;
        }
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

    /// Whether Up is held but does not count yet, so that the pads must be read again soon.
    pub fn is_undecided(&self) -> bool {
        self.up_since.is_some() && !self.down[UP]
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
            let stick = Stick::default();
            for input in pad.read(Millis(16 * frame), [PadState { pressed, stick }]) {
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
    fn a_stick_that_is_held_when_it_is_first_seen_counts_once_it_has_been_let_go() {
        let mut axis = RestingAxis::at(-1.0);
        assert_eq!(axis.read(Millis(0), -1.0), 0.0);
        axis.read(Millis(100), 0.0);
        assert_eq!(axis.read(Millis(600), -1.0), -1.0);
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
