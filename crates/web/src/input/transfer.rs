//! Text that is pasted on the page, and files that are dropped on it.

use tilefall_app::Input;
use web_sys::{ClipboardEvent, DragEvent, Event};

use crate::dom::{on, window};
use crate::mirror::TextInput;
use crate::{files, page};

pub(super) fn listen() {
    let window = window();
    on(&window, "paste", |event: ClipboardEvent| {
        if TextInput::target_of(&event).is_none()
            && let Some(data) = event.clipboard_data()
            && let Ok(text) = data.get_data("text")
        {
            page::with(|page| page.input(event.time_stamp(), Input::Pasted(text)));
        }
    });
    on(&window, "dragover", |event: Event| event.prevent_default());
    on(&window, "drop", |event: DragEvent| {
        let dropped = event.data_transfer().and_then(|data| data.files());
        let dropped = dropped.filter(|files| files.length() > 0);
        // Left to itself, the browser would leave the page for what is dropped, unless that is text
        // in a text input.
        if dropped.is_some() || TextInput::target_of(&event).is_none() {
            event.prevent_default();
        }
        if let Some(dropped) = dropped {
            files::read(&dropped);
        }
    });
}
