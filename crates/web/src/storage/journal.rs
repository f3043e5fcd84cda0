//! Changes that the database has not confirmed.
//!
//! A closing page's last transaction may never arrive, and any may fail. So the tab keeps a copy, which is stored at
//! once, and its next page makes those changes again.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::tab_storage;

/// Names the changes of one transaction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ticket(u64);

struct Pending<T> {
    ticket: Ticket,
    changes: Vec<T>,
}

pub(super) struct Journal<T> {
    key: &'static str,
    pending: Vec<Pending<T>>,
    tickets_issued: u64,
}

impl<T: Clone + Serialize + DeserializeOwned> Journal<T> {
    pub(super) fn new(key: &'static str) -> Self {
        Self {
            key,
            pending: Vec::new(),
            tickets_issued: 0,
        }
    }

    /// What the tab's last page left, in order. Call it before anything is added.
    pub(super) fn left_over(&self) -> Vec<T> {
        tab_storage::read(self.key).unwrap_or_default()
    }

    pub(super) fn add(&mut self, changes: Vec<T>) -> Ticket {
        self.tickets_issued += 1;
        let ticket = Ticket(self.tickets_issued);
        self.pending.push(Pending { ticket, changes });
        self.store();
        ticket
    }

    /// Drops the changes that a newer one outdates. [`Self::store`] must follow.
    pub(super) fn forget(&mut self, is_outdated: impl Fn(&T) -> bool) {
        for pending in &mut self.pending {
            pending.changes.retain(|change| !is_outdated(change));
        }
        self.pending.retain(|pending| !pending.changes.is_empty());
    }

    /// The changes of a ticket that are neither confirmed nor outdated.
    pub(super) fn changes(&self, ticket: Ticket) -> Vec<T> {
        let pending = self.pending.iter().find(|pending| pending.ticket == ticket);
        pending.map_or_else(Vec::new, |pending| pending.changes.clone())
    }

    /// Every change that is not confirmed, in order.
    pub(super) fn all(&self) -> impl Iterator<Item = &T> {
        self.pending.iter().flat_map(|pending| &pending.changes)
    }

    pub(super) fn settle(&mut self, ticket: Ticket) {
        self.pending.retain(|pending| pending.ticket != ticket);
        self.store();
    }

    pub(super) fn store(&self) {
        let changes: Vec<&T> = self.all().collect();
        if changes.is_empty() {
            tab_storage::remove(self.key);
        } else {
            tab_storage::write(self.key, &changes);
        }
    }
}
