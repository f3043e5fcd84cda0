//! What the jobs in the background share.

use std::cell::{Cell, RefCell};

use serde::{Deserialize, Serialize};
use tilefall_app::{FileEdit, Trouble};

use super::database::{Database, Shelf};
use super::journal::Journal;
use super::names::Names;
use super::stash::Stash;
use super::tabs::OtherTabs;
use crate::mailbox;

/// One write. The first release journalled it as an array of these fields, which serde reads too.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Put {
    pub(super) shelf: Shelf,
    pub(super) key: String,
    pub(super) text: String,
}

pub(super) struct Shared {
    pub(super) database: Database,
    pub(super) other_tabs: OtherTabs,
    pub(super) names: RefCell<Names>,
    pub(super) stash: RefCell<Stash>,
    pub(super) unconfirmed_puts: RefCell<Journal<Put>>,
    pub(super) unconfirmed_edits: RefCell<Journal<FileEdit>>,
    pub(super) has_asked_to_persist: Cell<bool>,
    /// What refreshes have complained of. Each would otherwise say it all again.
    reported: RefCell<Vec<Trouble>>,
}

impl Shared {
    pub(super) fn new() -> Self {
        Self {
            database: Database::default(),
            other_tabs: OtherTabs::join(),
            names: RefCell::new(Names::restore()),
            stash: RefCell::new(Stash::restore()),
            unconfirmed_puts: RefCell::new(Journal::new("tilefall-unconfirmed")),
            unconfirmed_edits: RefCell::new(Journal::new("tilefall-unconfirmed-edits")),
            has_asked_to_persist: Cell::new(false),
            reported: RefCell::default(),
        }
    }

    pub(super) fn report_once(&self, trouble: Trouble) {
        let mut reported = self.reported.borrow_mut();
        if !reported.contains(&trouble) {
            reported.push(trouble.clone());
            mailbox::post_trouble(trouble);
        }
    }
}
