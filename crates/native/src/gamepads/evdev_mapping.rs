//! Turns a Linux input device's events into the state of a standard gamepad.

use std::ops::RangeInclusive;

use evdev::{AbsoluteAxisCode, EventSummary, InputEvent, KeyCode};
use tilefall_app::{Key, PadState, RestingAxis};
use tilefall_rules::Millis;

/// The drivers for these makers' pads name the top and left buttons by their places, as the
/// kernel's manual asks. The others follow the Xbox driver, which has the two swapped.
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;
/// An analogue trigger counts as pressed once it is half way in.
const TRIGGER_TRAVEL: f64 = 0.0;
/// A plain joystick numbers its buttons from `BTN_TRIGGER`. So many have a place on a gamepad.
const NUMBERED_BUTTONS: u16 = 12;

/// One of a device's axes, as it was when the device was opened.
pub(super) struct Axis {
    pub(super) code: AbsoluteAxisCode,
    pub(super) range: RangeInclusive<i32>,
    pub(super) rest: i32,
}

impl Axis {
    /// From -1 to 1.
    fn lean(&self, value: i32) -> f64 {
        let low = f64::from(*self.range.start());
        let span = f64::from(*self.range.end()) - low;
        (f64::from(value) - low) / span.max(1.0) * 2.0 - 1.0
    }

    /// On some pads the axes of the triggers' codes are a second stick, which rests in the middle.
    fn is_trigger(&self) -> bool {
        self.rest == *self.range.start()
    }
}

pub(super) struct Mapping {
    names_buttons_by_place: bool,
    axes: Vec<Axis>,
    sideways: RestingAxis,
    upright: RestingAxis,
    state: PadState,
}

impl Mapping {
    pub(super) fn new(vendor: u16, axes: Vec<Axis>) -> Self {
        let resting = |code| {
            let axis = axes.iter().find(|axis| axis.code == code);
            RestingAxis::at(axis.map_or(0.0, |axis| axis.lean(axis.rest)))
        };
        Self {
            names_buttons_by_place: [SONY, NINTENDO].contains(&vendor),
            sideways: resting(AbsoluteAxisCode::ABS_X),
            upright: resting(AbsoluteAxisCode::ABS_Y),
            axes,
            state: PadState::default(),
        }
    }

    /// Gives the pad's state at the end of each report. Within one, it is only half changed.
    pub(super) fn on_event(&mut self, now: Millis, event: InputEvent) -> Option<PadState> {
        match event.destructure() {
            EventSummary::Synchronization(..) => return Some(self.state),
            EventSummary::Key(_, code, value) => {
                if let Some(button) = self.button(code) {
                    self.state.set(button, value != 0);
                }
            }
            EventSummary::AbsoluteAxis(_, code, value) => self.on_axis(now, code, value),
            _ => {}
        }
        None
    }

    fn button(&self, code: KeyCode) -> Option<Key> {
        let name = match code {
            KeyCode::BTN_SOUTH => "PadA",
            KeyCode::BTN_EAST => "PadB",
            KeyCode::BTN_WEST if self.names_buttons_by_place => "PadX",
            KeyCode::BTN_NORTH if self.names_buttons_by_place => "PadY",
            KeyCode::BTN_NORTH => "PadX",
            KeyCode::BTN_WEST => "PadY",
            KeyCode::BTN_TL => "PadL",
            KeyCode::BTN_TR => "PadR",
            KeyCode::BTN_TL2 => "PadL2",
            KeyCode::BTN_TR2 => "PadR2",
            KeyCode::BTN_SELECT => "PadSelect",
            KeyCode::BTN_START => "PadStart",
            KeyCode::BTN_THUMBL => "PadL3",
            KeyCode::BTN_THUMBR => "PadR3",
            KeyCode::BTN_DPAD_UP => "PadUp",
            KeyCode::BTN_DPAD_DOWN => "PadDown",
            KeyCode::BTN_DPAD_LEFT => "PadLeft",
            KeyCode::BTN_DPAD_RIGHT => "PadRight",
            KeyCode(code) => {
                let number = code.checked_sub(KeyCode::BTN_TRIGGER.0)?;
                return (number < NUMBERED_BUTTONS).then(|| Key::PAD_BUTTONS[usize::from(number)]);
            }
        };
        Key::named(name)
    }

    fn on_axis(&mut self, now: Millis, code: AbsoluteAxisCode, value: i32) {
        let Some(axis) = self.axes.iter().find(|axis| axis.code == code) else {
            return;
        };
        let lean = axis.lean(value);
        let is_trigger = axis.is_trigger();
        let state = &mut self.state;
        let mut set = |name, is_down| {
            if let Some(button) = Key::named(name) {
                state.set(button, is_down);
            }
        };
        match code {
            AbsoluteAxisCode::ABS_HAT0X => {
                set("PadLeft", value < 0);
                set("PadRight", value > 0);
            }
            AbsoluteAxisCode::ABS_HAT0Y => {
                set("PadUp", value < 0);
                set("PadDown", value > 0);
            }
            AbsoluteAxisCode::ABS_Z | AbsoluteAxisCode::ABS_BRAKE if is_trigger => {
                set("PadL2", lean > TRIGGER_TRAVEL);
            }
            AbsoluteAxisCode::ABS_RZ | AbsoluteAxisCode::ABS_GAS if is_trigger => {
                set("PadR2", lean > TRIGGER_TRAVEL);
            }
            AbsoluteAxisCode::ABS_X => state.stick.right = self.sideways.read(now, lean),
            AbsoluteAxisCode::ABS_Y => state.stick.down = self.upright.read(now, lean),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use tilefall_app::{Gamepad, Input, KeyState};

    use super::*;

    /// Plays a recording in the form of `evemu-record`, and gives the keys that go down and up.
    fn play(recording: &str) -> String {
        let hex = |text: &str| u16::from_str_radix(text, 16).unwrap();
        let mut vendor = 0;
        let mut axes = Vec::new();
        let mut events = Vec::new();
        for line in recording.lines() {
            let words: Vec<&str> = line.split_whitespace().collect();
            match words[..] {
                ["I:", _bus, maker, ..] => vendor = hex(maker),
                ["A:", code, low, high, rest, ..] => axes.push(Axis {
                    code: AbsoluteAxisCode(hex(code)),
                    range: low.parse().unwrap()..=high.parse().unwrap(),
                    rest: rest.parse().unwrap(),
                }),
                ["E:", seconds, kind, code, value, ..] => {
                    let now = Millis((seconds.parse::<f64>().unwrap() * 1000.0) as u64);
                    let event = InputEvent::new(hex(kind), hex(code), value.parse().unwrap());
                    events.push((now, event));
                }
                _ => {}
            }
        }
        let mut mapping = Mapping::new(vendor, axes);
        let mut gamepad = Gamepad::default();
        let mut changes = Vec::new();
        for (now, event) in events {
            let Some(state) = mapping.on_event(now, event) else {
                continue;
            };
            for input in gamepad.read(now, [state]) {
                match input {
                    Input::Key(key, KeyState::Press) => changes.push(format!("+{key}")),
                    Input::Key(key, _) => changes.push(format!("-{key}")),
                    _ => {}
                }
            }
        }
        changes.join(" ")
    }

    #[test]
    fn an_xbox_pad_has_its_hat_its_stick_its_triggers_and_x_on_the_left() {
        assert_eq!(
            play(include_str!("recordings/xbox.txt")),
            "+PadA -PadA +PadX -PadX +PadLeft -PadLeft +PadRight -PadRight +PadR2 -PadR2"
        );
    }

    #[test]
    fn a_playstation_pad_has_square_on_the_left_and_a_stick_that_rests_at_128() {
        assert_eq!(
            play(include_str!("recordings/playstation.txt")),
            "+PadX -PadX +PadY -PadY +PadUp -PadUp"
        );
    }

    #[test]
    fn a_plain_joystick_has_numbered_buttons_and_no_lever_of_it_drops_a_piece() {
        assert_eq!(
            play(include_str!("recordings/joystick.txt")),
            "+PadB -PadB +PadLeft -PadLeft"
        );
    }
}
