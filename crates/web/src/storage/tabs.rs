//! Word to and from the site's other tabs that what is stored has changed.

use wasm_bindgen::JsValue;
use web_sys::{BroadcastChannel, Event};

use crate::dom::{self, document};
use crate::mailbox::Alarm;
use crate::timer::Timer;

/// A slider that is dragged in one tab makes one refresh in the others.
const QUIET_MS: f64 = 150.0;

/// Without a channel, tabs still see each other's changes when they regain the focus.
pub(super) struct OtherTabs(Option<BroadcastChannel>);

impl OtherTabs {
    pub(super) fn join() -> Self {
        let Ok(channel) = BroadcastChannel::new("tilefall") else {
            return Self(None);
        };
        let mut timer = Timer::new(Alarm::StorageChanged);
        dom::on(&channel, "message", move |_: Event| {
            // A hidden tab refreshes when it is shown again.
            if !document().hidden() {
                timer.set(QUIET_MS);
            }
        });
        Self(Some(channel))
    }

    pub(super) fn notify(&self) {
        if let Some(channel) = &self.0 {
            dom::log_failure(channel.post_message(&JsValue::NULL));
        }
    }
}
