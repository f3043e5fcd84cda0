//! Writes that the database has not confirmed. A closing page's last one may never arrive, so the
//! tab keeps a copy, which is stored at once, and its next page makes them again.

use std::cell::RefCell;
use std::collections::VecDeque;

use crate::dom;

const NOTE: &str = "tilefall-unconfirmed";

/// A shelf, a name and a text.
pub(crate) type Put = [String; 3];

#[derive(Default)]
pub(crate) struct Journal(RefCell<VecDeque<Vec<Put>>>);

impl Journal {
    /// What the last page left, in order.
    pub(crate) fn left_over() -> Vec<Put> {
        let read = || serde_json::from_str(&dom::tab_notes()?.get_item(NOTE).ok()??).ok();
        read().unwrap_or_default()
    }

    pub(crate) fn add(&self, puts: Vec<Put>) {
        self.0.borrow_mut().push_back(puts);
        self.note();
    }

    /// The database answers in the order in which it was asked.
    pub(crate) fn settle_oldest(&self) {
        self.0.borrow_mut().pop_front();
        self.note();
    }

    fn note(&self) {
        let (Some(notes), writes) = (dom::tab_notes(), self.0.borrow()) else {
            return;
        };
        let text = serde_json::to_string(&Vec::from_iter(writes.iter().flatten()));
        // If there is no room, an older note must not stay and undo a newer write.
        if writes.is_empty() || notes.set_item(NOTE, &text.unwrap_or_default()).is_err() {
            let _ = notes.remove_item(NOTE);
        }
    }
}
