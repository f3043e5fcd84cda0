//! What the browser does to the mirror by itself: moving the focus, and editing text.

use tilefall_app::{ControlAction, Input};
use web_sys::Event;

use crate::dom::{on, window};
use crate::mirror::{self, TextInput};
use crate::page;

pub(super) fn listen() {
    let window = window();
    on(&window, "focusin", |event: Event| {
        select_if_read_only(&event);
        send(&event, ControlAction::Focus);
    });
    // A click puts the caret where it lands, after `focusin` has selected the text.
    on(&window, "click", |event: Event| select_if_read_only(&event));
    on(&window, "input", |event: Event| send_text(&event));
    on(&window, "compositionstart", |event: Event| {
        page::with(|page| page.mirror.set_composing(mirror::control_of(&event)));
    });
    on(&window, "compositionend", |event: Event| {
        page::with(|page| page.mirror.set_composing(None));
        send_text(&event);
    });
}

/// Does something to the control that an event happened on.
pub(super) fn send(event: &Event, action: ControlAction) {
    if let Some(control) = mirror::control_of(event) {
        page::with(|page| page.input(event.time_stamp(), Input::Control(control, action)));
    }
}

fn send_text(event: &Event) {
    if let Some(input) = TextInput::target_of(event) {
        send(event, ControlAction::SetText(input.text()));
    }
}

fn select_if_read_only(event: &Event) {
    if let Some(input) = TextInput::target_of(event) {
        input.select_if_read_only();
    }
}
