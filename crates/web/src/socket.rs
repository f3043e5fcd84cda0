//! The WebSocket to a server.

use tilefall_app::{HostEvent, SocketEvent};
use wasm_bindgen::JsCast;
use web_sys::{CloseEvent, MessageEvent, WebSocket};

use crate::{dom, mailbox};

/// Dropping it closes the connection, and the app gets no more events from it.
pub(crate) struct Socket(WebSocket);

fn notify(event: SocketEvent) {
    mailbox::post_event(HostEvent::Socket(event));
}

impl Socket {
    /// If the browser refuses the URL, the app is told that the connection has closed.
    pub(crate) fn open(url: &str) -> Option<Self> {
        let socket = match WebSocket::new(url) {
            Ok(socket) => socket,
            Err(error) => {
                notify(SocketEvent::Closed(dom::cause(&error)));
                return None;
            }
        };
        socket.set_onopen(Some(&dom::callback(|_| notify(SocketEvent::Opened))));
        socket.set_onmessage(Some(&dom::callback(|event| {
            let message: MessageEvent = event.unchecked_into();
            if let Some(text) = message.data().as_string() {
                notify(SocketEvent::Text(text));
            }
        })));
        socket.set_onclose(Some(&dom::callback(|event| {
            let close: CloseEvent = event.unchecked_into();
            notify(SocketEvent::Closed(close.reason()));
        })));
        Some(Self(socket))
    }

    pub(crate) fn send(&self, text: &str) {
        if self.0.ready_state() == WebSocket::OPEN {
            dom::log_failure(self.0.send_with_str(text));
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.0.set_onopen(None);
        self.0.set_onmessage(None);
        self.0.set_onclose(None);
        dom::log_failure(self.0.close());
    }
}
