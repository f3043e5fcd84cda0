//! Reads gamepads through gilrs, which maps them to the standard layout itself.

use std::sync::mpsc::Sender;

use gilrs::{Axis, Button, EventType, Gilrs};
use tilefall_app::{PadState, Stick};

use super::PadEvent;

/// In the order of the W3C's standard mapping.
const BUTTONS: [Button; 16] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
];

/// Returns if the system has no gamepads to offer, or nobody listens any more.
pub(super) fn watch_system(pad_events: &Sender<PadEvent>) {
    let Ok(mut gilrs) = Gilrs::new() else {
        return;
    };
    loop {
        let Some(event) = gilrs.next_event_blocking(None) else {
            // It should not return without an event, and must not spin if it does.
            std::thread::sleep(std::time::Duration::from_millis(10));
            continue;
        };
        let number = usize::from(event.id);
        let pad = gilrs.gamepad(event.id);
        let state = PadState {
            pressed: BUTTONS.map(|button| pad.is_pressed(button)),
            stick: Stick {
                right: f64::from(pad.value(Axis::LeftStickX)),
                down: -f64::from(pad.value(Axis::LeftStickY)),
            },
        };
        let sent = pad_events.send(match event.event {
            EventType::Disconnected => PadEvent::Unplugged { pad: number },
            _ => PadEvent::Changed { pad: number, state },
        });
        if sent.is_err() {
            return;
        }
    }
}
