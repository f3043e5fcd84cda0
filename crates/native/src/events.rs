//! The way from a background thread to the app.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use tilefall_app::HostEvent;

/// Queues an event for the app from any thread, and wakes the host's loop to deliver it.
#[derive(Clone)]
pub(crate) struct EventSender {
    queue: Sender<HostEvent>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl EventSender {
    /// A sender that calls `wake` after each event, and the queue that it fills.
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> (Self, Receiver<HostEvent>) {
        let (queue, receiver) = channel();
        let wake = Arc::new(wake);
        (Self { queue, wake }, receiver)
    }

    /// An event that is sent after the host has ended is dropped.
    pub(crate) fn send(&self, event: HostEvent) {
        if self.queue.send(event).is_ok() {
            (self.wake)();
        }
    }
}
