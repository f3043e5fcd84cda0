//! Carries out the app's writes.

use std::rc::Rc;

use tilefall_app::{Entry, FileEdit, HostEvent, StoredReplay, Trouble, UserFile, Write};
use tilefall_rules::Replay;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::database::Shelf;
use super::journal::Ticket;
use super::names::Original;
use super::shared::{Put, Shared};
use super::{entries, trash};
use crate::{dom, files, mailbox};

/// The app knows nothing of the changes that an earlier page left, so those are retried here.
const LEFT_OVER_RETRY_MS: i32 = 5000;

impl Shared {
    pub(super) async fn write(&self, write: &Write) -> Result<(), JsValue> {
        match write {
            Write::Replay(entry, replay) => self.save(entry, replay).await,
            Write::Add(replays) => self.add(replays).await,
            Write::Delete(names) => self.delete(names).await,
            Write::Undelete(names) => self.undelete(names).await,
            Write::Edit(edit) => self.edit_file(edit).await,
            Write::Export(export) => {
                files::download(&export.name, &export.text)?;
                mailbox::post_event(HostEvent::FileSaved(export.name.clone()));
                Ok(())
            }
        }
    }

    /// Makes again the changes that the tab's last page may have lost.
    pub(super) fn redo_left_overs(self: &Rc<Self>) {
        let puts = self.unconfirmed_puts.borrow().left_over();
        let edits = self.unconfirmed_edits.borrow().left_over();
        if !puts.is_empty() {
            let ticket = self.unconfirmed_puts.borrow_mut().add(puts);
            let shared = self.clone();
            until_it_succeeds(async move || shared.commit_puts(ticket).await);
        }
        // Each has a ticket of its own, so that a damaged file holds up no other.
        for edit in edits {
            let ticket = self.unconfirmed_edits.borrow_mut().add(vec![edit]);
            let shared = self.clone();
            until_it_succeeds(async move || shared.commit_edits(ticket).await);
        }
    }

    async fn save(&self, entry: &Entry, replay: &Replay) -> Result<(), JsValue> {
        let destination = self.names.borrow_mut().destination(&entry.name);
        let mut under_key = entry.clone();
        under_key.name.clone_from(&destination.key);
        let mut puts = vec![
            Put {
                shelf: Shelf::Replays,
                key: destination.key.clone(),
                text: replay.to_json(),
            },
            Put {
                shelf: Shelf::Entries,
                key: destination.key,
                text: entries::to_cached(&under_key),
            },
        ];
        if let Some(Original { key, text }) = destination.left_behind {
            let shelf = Shelf::Moved;
            puts.push(Put { shelf, key, text });
        }
        let ticket = {
            let mut journal = self.unconfirmed_puts.borrow_mut();
            journal.forget(|old| puts.iter().any(|put| put.key == old.key));
            journal.add(puts)
        };
        self.commit_puts(ticket).await?;
        self.names.borrow_mut().on_stored(&entry.name);
        if entry.progress.is_over() {
            self.other_tabs.notify();
            self.ask_to_persist();
        }
        Ok(())
    }

    /// Reads nothing first, so that the transaction is whole before a closing page stops.
    async fn commit_puts(&self, ticket: Ticket) -> Result<(), JsValue> {
        let transaction = self.database.begin().await?;
        let puts = self.unconfirmed_puts.borrow().changes(ticket);
        for put in &puts {
            transaction.put(put.shelf, &put.key, &put.text)?;
        }
        transaction.commit().await?;
        self.unconfirmed_puts.borrow_mut().settle(ticket);
        if puts.iter().any(|put| put.shelf == Shelf::Moved) {
            entries::sweep_moved(&self.database.begin().await?).await?;
        }
        Ok(())
    }

    async fn edit_file(&self, edit: &FileEdit) -> Result<(), JsValue> {
        let ticket = {
            let mut journal = self.unconfirmed_edits.borrow_mut();
            journal.forget(|old| edit == old || edit.has_the_key_of(old));
            journal.add(vec![edit.clone()])
        };
        self.commit_edits(ticket).await?;
        if UserFile::SHARED.contains(&edit.file) {
            self.other_tabs.notify();
        }
        if edit.file == UserFile::Accounts {
            self.ask_to_persist();
        }
        Ok(())
    }

    /// Applies edits to the files as they are now, so that two tabs lose nothing of each other's.
    async fn commit_edits(&self, ticket: Ticket) -> Result<(), JsValue> {
        let transaction = self.database.begin().await?;
        let edits = self.unconfirmed_edits.borrow().changes(ticket);
        for edit in edits {
            let key = edit.file.name();
            let text = transaction.get(Shelf::Files, key).await?;
            let edited = edit.apply(text.as_deref().unwrap_or(""));
            let edited = edited.map_err(|error| format!("{key}: {error}"))?;
            transaction.put(Shelf::Files, key, &edited)?;
        }
        transaction.commit().await?;
        self.unconfirmed_edits.borrow_mut().settle(ticket);
        Ok(())
    }

    async fn add(&self, replays: &[StoredReplay]) -> Result<(), JsValue> {
        let transaction = self.database.begin().await?;
        for replay in replays {
            let mut key = replay.name.clone();
            let mut copy = 1;
            while let Some(text) = transaction.get(Shelf::Replays, &key).await?
                && text != replay.text
            {
                copy += 1;
                key = format!("{}-{copy}", replay.name);
            }
            let entry = entries::placeholder(&key, replay.saved_ms);
            transaction.put(Shelf::Replays, &key, &replay.text)?;
            transaction.put(Shelf::Entries, &key, &entry)?;
        }
        transaction.commit().await?;
        self.other_tabs.notify();
        self.ask_to_persist();
        Ok(())
    }

    async fn delete(&self, names: &[String]) -> Result<(), JsValue> {
        let keys = self.keys_of(names);
        let transaction = self.database.begin().await?;
        for key in &keys {
            trash::discard(&transaction, key).await?;
        }
        transaction.commit().await?;
        // A save that had failed must not bring the game back at the next load.
        let mut journal = self.unconfirmed_puts.borrow_mut();
        journal.forget(|put| keys.contains(&put.key));
        journal.store();
        self.other_tabs.notify();
        Ok(())
    }

    async fn undelete(&self, names: &[String]) -> Result<(), JsValue> {
        let keys = self.keys_of(names);
        let transaction = self.database.begin().await?;
        trash::restore(&transaction, &keys).await?;
        transaction.commit().await?;
        self.other_tabs.notify();
        Ok(())
    }

    fn keys_of(&self, names: &[String]) -> Vec<String> {
        let known = self.names.borrow();
        names.iter().map(|name| known.key_of(name)).collect()
    }

    /// Asks the browser not to evict the site's data. Firefox puts the question to the player, so
    /// it waits until there is something to lose.
    fn ask_to_persist(&self) {
        if !self.has_asked_to_persist.replace(true) {
            // A page on plain HTTP cannot ask, and a refusal changes nothing.
            let _ = dom::window().navigator().storage().persist();
        }
    }
}

fn until_it_succeeds(job: impl AsyncFn() -> Result<(), JsValue> + 'static) {
    spawn_local(async move {
        while let Err(error) = job().await {
            mailbox::post_trouble(Trouble::Unsaved(dom::cause(&error)));
            dom::log_failure(JsFuture::from(dom::delay(LEFT_OVER_RETRY_MS)).await);
        }
    });
}
