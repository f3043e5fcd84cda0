//! Turns a gamepad's state, read again and again, into key messages.

use tilefall_rules::Millis;

use crate::{Key, KeyState, Message};

/// The buttons of the standard mapping, by index.
const BUTTONS: &str = "PadA PadB PadX PadY PadL PadR PadL2 PadR2 PadSelect PadStart PadL3 PadR3 PadUp PadDown PadLeft PadRight";
const UP: usize = 12;
const DOWN: usize = 13;
const LEFT: usize = 14;
const RIGHT: usize = 15;
const STICK_TRAVEL: f64 = 0.6;
/// A thumb that leaves Left or Right can rock through Up. For this long after, Up must last.
const ROCKING: Millis = Millis(120);
const DELIBERATE: Millis = Millis(45);

/// What is known of the gamepads.
#[derive(Debug, Default)]
pub struct Gamepad {
    down: [bool; 16],
    sideways_at: Option<Millis>,
    up_since: Option<Millis>,
}

impl Gamepad {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        BUTTONS.split(' ')
    }

    /// `pressed` is by the standard mapping, and `stick` is rightwards and downwards from -1 to 1.
    pub fn read(
        &mut self,
        now: Millis,
        mut pressed: [bool; 16],
        stick: (f64, f64),
    ) -> Vec<Message> {
        for (index, lean) in [
            (LEFT, -stick.0),
            (RIGHT, stick.0),
            (UP, -stick.1),
            (DOWN, stick.1),
        ] {
            pressed[index] |= lean > STICK_TRAVEL;
        }
        if pressed[LEFT] || pressed[RIGHT] {
            self.sideways_at = Some(now);
        }
        let up_alone = pressed[UP] && self.sideways_at != Some(now);
        self.up_since = up_alone.then(|| self.up_since.unwrap_or(now));
        let may_be_rocking = self.sideways_at.is_some_and(|at| now < at + ROCKING);
        let meant = self
            .up_since
            .is_some_and(|since| !may_be_rocking || now >= since + DELIBERATE);
        pressed[UP] &= meant || self.down[UP];

        let before = std::mem::replace(&mut self.down, pressed);
        let changed = Self::names()
            .zip(before.into_iter().zip(pressed))
            .filter(|(_, (was, is))| was != is);
        let state = |is_down| {
            if is_down {
                KeyState::Press
            } else {
                KeyState::Release
            }
        };
        changed
            .filter_map(|(name, (_, is_down))| {
                Some(Message::Key(Key::named(name)?, state(is_down)))
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The presses that come of holding each set of buttons for one frame of 16 ms.
    fn presses(frames: &[&[usize]]) -> String {
        let (mut pad, mut names) = (Gamepad::default(), Vec::new());
        for (frame, held) in (0..).zip(frames) {
            for message in pad.read(
                Millis(16 * frame),
                std::array::from_fn(|i| held.contains(&i)),
                (0.0, 0.0),
            ) {
                if let Message::Key(key, KeyState::Press) = message {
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
