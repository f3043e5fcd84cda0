//! The WebSocket to a server.

use tilefall_app::{Message, Wire};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{CloseEvent, MessageEvent, WebSocket};

use crate::{dom, page};

/// Dropping it closes the connection, of which the app then hears no more.
pub(crate) struct Socket(WebSocket);

fn tell(wire: Wire) {
    page::send(Message::Wire(wire));
}

impl Socket {
    pub(crate) fn open(url: &str) -> Option<Self> {
        let refuse = |error| spawn_local(async move { tell(Wire::Closed(dom::cause(&error))) });
        let socket = WebSocket::new(url).map_err(refuse).ok()?;
        socket.set_onopen(Some(&dom::callback(|_| tell(Wire::Opened))));
        socket.set_onmessage(Some(&dom::callback(|event| {
            tell(Wire::Text(
                event
                    .unchecked_into::<MessageEvent>()
                    .data()
                    .as_string()
                    .unwrap_or_default(),
            ));
        })));
        socket.set_onclose(Some(&dom::callback(|event| {
            tell(Wire::Closed(event.unchecked_into::<CloseEvent>().reason()));
        })));
        Some(Self(socket))
    }

    pub(crate) fn send(&self, text: &str) {
        if self.0.ready_state() == WebSocket::OPEN {
            let _ = self.0.send_with_str(text);
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.0.set_onopen(None);
        self.0.set_onmessage(None);
        self.0.set_onclose(None);
        let _ = self.0.close();
    }
}
