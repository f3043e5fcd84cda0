//! This server's sessions, so that one can be ended from outside.

use std::collections::BTreeMap;
use std::sync::Mutex;

use tokio::sync::oneshot;

use crate::lock;

/// Why a session must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dismissal {
    SignedOut,
    Draining,
}

struct Entry {
    /// The id of the device that it is signed in as.
    device: Option<String>,
    is_v1: bool,
    dismiss: Option<oneshot::Sender<Dismissal>>,
}

#[derive(Default)]
pub(crate) struct Roster(Mutex<BTreeMap<u64, Entry>>);

impl Roster {
    pub(crate) fn add(&self, id: u64, is_v1: bool) -> oneshot::Receiver<Dismissal> {
        let (dismiss, dismissal) = oneshot::channel();
        let entry = Entry {
            device: None,
            is_v1,
            dismiss: Some(dismiss),
        };
        lock(&self.0).insert(id, entry);
        dismissal
    }

    pub(crate) fn remove(&self, id: u64) {
        lock(&self.0).remove(&id);
    }

    pub(crate) fn set_device(&self, id: u64, device: &str) {
        if let Some(entry) = lock(&self.0).get_mut(&id) {
            entry.device = Some(device.into());
        }
    }

    pub(crate) fn count(&self) -> usize {
        lock(&self.0).len()
    }

    pub(crate) fn has_v1(&self) -> bool {
        lock(&self.0).values().any(|entry| entry.is_v1)
    }

    fn dismiss_where(&self, reason: Dismissal, is_meant: impl Fn(&Entry) -> bool) {
        for entry in lock(&self.0).values_mut() {
            if is_meant(entry)
                && let Some(dismiss) = entry.dismiss.take()
            {
                // It fails only if the session is ending anyway.
                let _ = dismiss.send(reason);
            }
        }
    }

    pub(crate) fn sign_out(&self, mut devices: Vec<String>) {
        if devices.is_empty() {
            return;
        }
        devices.sort();
        let is_listed = |device: &String| devices.binary_search(device).is_ok();
        self.dismiss_where(Dismissal::SignedOut, |entry| {
            entry.device.as_ref().is_some_and(is_listed)
        });
    }

    pub(crate) fn drain_v1(&self) {
        self.dismiss_where(Dismissal::Draining, |entry| entry.is_v1);
    }

    pub(crate) fn drain_all(&self) {
        self.dismiss_where(Dismissal::Draining, |_| true);
    }
}
