//! Copying.

use tilefall_app::HostEvent;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::dom::window;
use crate::mailbox;

/// Puts text on the clipboard, or else has the app show it.
pub(crate) fn copy(text: String) {
    let clipboard = window().navigator().clipboard();
    // A page on plain HTTP has no clipboard.
    if !clipboard.is_object() {
        mailbox::post_event(HostEvent::CopyFailed(text));
        return;
    }
    // Safari allows this only during the event that asked for it.
    let written = clipboard.write_text(&text);
    spawn_local(async move {
        if JsFuture::from(written).await.is_err() {
            mailbox::post_event(HostEvent::CopyFailed(text));
        }
    });
}
