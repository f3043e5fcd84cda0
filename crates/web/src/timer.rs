//! A timeout that can be set again.

use js_sys::Function;

use crate::dom::{self, window};
use crate::mailbox::{self, Alarm, Mail};

/// Posts its alarm when it runs out.
pub(crate) struct Timer {
    callback: Function,
    handle: Option<i32>,
}

impl Timer {
    pub(crate) fn new(alarm: Alarm) -> Self {
        Self {
            callback: dom::callback(move |_| mailbox::post(Mail::Alarm(alarm))),
            handle: None,
        }
    }

    /// Replaces any time that was set before.
    pub(crate) fn set(&mut self, delay_ms: f64) {
        self.cancel();
        let delay_ms = delay_ms.ceil() as i32;
        self.handle = window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(&self.callback, delay_ms)
            .ok();
    }

    pub(crate) fn cancel(&mut self) {
        if let Some(handle) = self.handle.take() {
            window().clear_timeout_with_handle(handle);
        }
    }
}
