//! The app's reading and writing, on IndexedDB.
//!
//! Each job begins its transaction at once and then goes on in the background, so jobs take effect
//! in the order of the app's commands.

mod database;
mod entries;
mod journal;
mod names;
mod stash;
mod tabs;
mod trash;

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tilefall_app::{
    Entry, FileEdit, HostEvent, LoadError, RequestId, Trouble, UserFile, UserFiles,
};
use tilefall_rules::Replay;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use self::database::{Database, Shelf, Transaction};
use self::journal::Journal;
use self::names::{Names, Original};
use self::stash::Stash;
use self::tabs::OtherTabs;
use crate::mailbox::Alarm;
use crate::timer::Timer;
use crate::{dom, mailbox};

/// `focus` and `visibilitychange` come together, and should make one refresh.
const RETURN_QUIET_MS: f64 = 20.0;

/// One write. The first release journalled it as an array of these fields, which serde reads too.
#[derive(Serialize, Deserialize)]
struct Put {
    shelf: Shelf,
    key: String,
    text: String,
}

/// What the jobs in the background share.
struct Shared {
    /// If storage is refused, every job reports why.
    database: Result<Database, JsValue>,
    other_tabs: OtherTabs,
    names: RefCell<Names>,
    stash: RefCell<Stash>,
    unconfirmed_puts: RefCell<Journal<Put>>,
    unconfirmed_edits: RefCell<Journal<FileEdit>>,
    /// What refreshes have complained of. Each would otherwise say it all again.
    reported: RefCell<Vec<Trouble>>,
}

pub(crate) struct Store {
    shared: Rc<Shared>,
    return_timer: Timer,
}

fn unsaved(error: &JsValue) -> Trouble {
    Trouble::Unsaved(dom::cause(error))
}

/// Runs a job in the background, and tells the player if it fails.
fn run(job: impl Future<Output = Result<(), JsValue>> + 'static) {
    spawn_local(async {
        if let Err(error) = job.await {
            mailbox::post_trouble(unsaved(&error));
        }
    });
}

impl Store {
    /// Opens the database, and makes again the changes that the tab's last page may have lost.
    pub(crate) async fn open() -> Self {
        let shared = Shared {
            database: Database::open().await,
            other_tabs: OtherTabs::join(),
            names: RefCell::new(Names::restore()),
            stash: RefCell::new(Stash::restore()),
            unconfirmed_puts: RefCell::new(Journal::new("tilefall-unconfirmed")),
            unconfirmed_edits: RefCell::new(Journal::new("tilefall-unconfirmed-edits")),
            reported: RefCell::default(),
        };
        let puts = shared.unconfirmed_puts.borrow().left_over();
        let edits = shared.unconfirmed_edits.borrow().left_over();
        let store = Self {
            shared: Rc::new(shared),
            return_timer: Timer::new(Alarm::StorageChanged),
        };
        if !puts.is_empty() {
            store.write(puts, true);
        }
        for edit in edits {
            store.edit_file(edit);
        }
        store
    }

    /// The small files. If they cannot be read, the app's first refresh reports why.
    pub(crate) async fn read_user_files(&self) -> UserFiles {
        let mut files = UserFiles::default();
        let Ok(transaction) = self.shared.begin() else {
            return files;
        };
        for file in UserFile::ALL {
            if let Ok(Some(text)) = transaction.get(Shelf::Files, file.name()).await {
                files.set(file, text);
            }
        }
        files
    }

    /// Autosaves are not broadcast, and a tab of an older build broadcasts nothing.
    pub(crate) fn on_tab_returned(&mut self) {
        if self.shared.database.is_ok() {
            self.return_timer.set(RETURN_QUIET_MS);
        }
    }

    pub(crate) fn save(&self, mut entry: Entry, replay: &Replay) {
        let destination = self.shared.names.borrow_mut().destination(&entry.name);
        entry.name.clone_from(&destination.key);
        let mut puts = vec![
            Put {
                shelf: Shelf::Replays,
                key: destination.key.clone(),
                text: replay.to_json(),
            },
            Put {
                shelf: Shelf::Entries,
                key: destination.key,
                text: entries::to_cached(&entry),
            },
        ];
        if let Some(Original { key, text }) = destination.left_behind {
            let shelf = Shelf::Moved;
            puts.push(Put { shelf, key, text });
        }
        self.write(puts, entry.progress.is_over());
    }

    /// Reads nothing first, so that the transaction is whole before a closing page stops.
    fn write(&self, puts: Vec<Put>, is_news_for_other_tabs: bool) {
        let shared = self.shared.clone();
        let has_moved = puts.iter().any(|put| put.shelf == Shelf::Moved);
        let written = shared.begin().and_then(|transaction| {
            for put in &puts {
                transaction.put(put.shelf, &put.key, &put.text)?;
            }
            let ticket = shared.unconfirmed_puts.borrow_mut().add(puts);
            Ok((ticket, transaction.commit()))
        });
        run(async move {
            let (ticket, committed) = written?;
            let outcome = committed.await;
            shared.unconfirmed_puts.borrow_mut().settle(ticket);
            outcome?;
            if is_news_for_other_tabs {
                shared.other_tabs.notify();
            }
            if has_moved {
                entries::sweep_moved(&shared.begin()?).await?;
            }
            Ok(())
        });
    }

    pub(crate) fn edit_file(&self, edit: FileEdit) {
        let shared = self.shared.clone();
        let transaction = match shared.begin() {
            Ok(transaction) => transaction,
            Err(error) => return mailbox::post_trouble(unsaved(&error)),
        };
        let edits = vec![edit.clone()];
        let ticket = shared.unconfirmed_edits.borrow_mut().add(edits);
        run(async move {
            let outcome = apply_edit(transaction, &edit).await;
            shared.unconfirmed_edits.borrow_mut().settle(ticket);
            outcome?;
            if UserFile::SHARED.contains(&edit.file) {
                shared.other_tabs.notify();
            }
            Ok(())
        });
    }

    pub(crate) fn stash(&self, name: String, replay: &Replay) {
        self.shared.stash.borrow_mut().put(name, replay.to_json());
    }

    pub(crate) fn load(&self, id: RequestId, name: String) {
        let shared = self.shared.clone();
        let transaction = shared.begin();
        spawn_local(async move {
            let loaded = shared.load(transaction, &name).await;
            mailbox::post_event(HostEvent::Replay(id, loaded.map(Box::new)));
        });
    }

    pub(crate) fn delete(&self, names: &[String]) {
        let shared = self.shared.clone();
        let keys = shared.keys_of(names);
        let transaction = shared.begin();
        run(async move {
            let transaction = transaction?;
            for key in &keys {
                trash::discard(&transaction, key).await?;
            }
            transaction.commit().await?;
            shared.other_tabs.notify();
            Ok(())
        });
    }

    pub(crate) fn restore(&self, names: &[String]) {
        let shared = self.shared.clone();
        let keys = shared.keys_of(names);
        let transaction = shared.begin();
        run(async move {
            let transaction = transaction?;
            trash::restore(&transaction, &keys).await?;
            transaction.commit().await?;
            shared.other_tabs.notify();
            Ok(())
        });
    }

    pub(crate) fn refresh(&self, id: RequestId) {
        let shared = self.shared.clone();
        let transaction = shared.begin();
        let moves = shared.names.borrow().moves();
        spawn_local(async move {
            if let Err(error) = shared.refresh(transaction, moves, id).await {
                shared.report_once(unsaved(&error));
                if shared.database.is_err() {
                    mailbox::post_event(HostEvent::Library(id, Vec::new()));
                }
            }
        });
    }
}

/// Applies an edit to the file as it is now, so that two tabs lose nothing of each other's.
async fn apply_edit(transaction: Transaction, edit: &FileEdit) -> Result<(), JsValue> {
    let key = edit.file.name();
    let text = transaction.get(Shelf::Files, key).await?;
    let edited = edit.apply(text.as_deref().unwrap_or(""));
    let edited = edited.map_err(|error| format!("{key}: {error}"))?;
    transaction.put(Shelf::Files, key, &edited)?;
    transaction.commit().await
}

impl Shared {
    fn begin(&self) -> Result<Transaction, JsValue> {
        match &self.database {
            Ok(database) => database.begin(),
            Err(error) => Err(error.clone()),
        }
    }

    fn keys_of(&self, names: &[String]) -> Vec<String> {
        let known = self.names.borrow();
        names.iter().map(|name| known.key_of(name)).collect()
    }

    fn report_once(&self, trouble: Trouble) {
        let mut reported = self.reported.borrow_mut();
        if !reported.contains(&trouble) {
            reported.push(trouble.clone());
            mailbox::post_trouble(trouble);
        }
    }

    async fn load(
        &self,
        transaction: Result<Transaction, JsValue>,
        name: &str,
    ) -> Result<Replay, LoadError> {
        let unreadable = |cause: String| LoadError::Unreadable {
            file: name.into(),
            cause,
        };
        let parse = |text: &str| Replay::from_json(text).map_err(|why| unreadable(why.to_string()));
        let found = match transaction {
            Ok(transaction) => self.find(&transaction, name).await,
            Err(error) => Err(error),
        };
        let failure = match found {
            Ok(Some(original)) => {
                let replay = parse(&original.text)?;
                self.names.borrow_mut().on_read(name, original);
                return Ok(replay);
            }
            Ok(None) => LoadError::Missing,
            Err(error) => unreadable(dom::cause(&error)),
        };
        parse(self.stash.borrow().get(name).ok_or(failure)?)
    }

    /// The replay under a name's key. If another tab has moved it, the newest with its stem.
    async fn find(
        &self,
        transaction: &Transaction,
        name: &str,
    ) -> Result<Option<Original>, JsValue> {
        let key = self.names.borrow().key_of(name);
        if let Some(text) = transaction.get(Shelf::Replays, &key).await? {
            return Ok(Some(Original { key, text }));
        }
        let mut newest = None;
        let mut newest_ms = 0;
        for key in transaction.keys(Shelf::Replays).await? {
            if names::stem(&key) != names::stem(name) {
                continue;
            }
            let saved_ms = entries::saved_ms(transaction, &key).await?;
            if saved_ms >= newest_ms {
                newest = Some(key);
                newest_ms = saved_ms;
            }
        }
        let Some(key) = newest else {
            return Ok(None);
        };
        let text = transaction.get(Shelf::Replays, &key).await?;
        Ok(text.map(|text| Original { key, text }))
    }

    /// `moves` is how many games this page had moved when the transaction began.
    async fn refresh(
        &self,
        transaction: Result<Transaction, JsValue>,
        mut moves: u64,
        id: RequestId,
    ) -> Result<(), JsValue> {
        let mut transaction = transaction?;
        let mut listing = loop {
            entries::sweep_moved(&transaction).await?;
            let listing = entries::list(&transaction).await?;
            // A game that has moved meanwhile is listed under its old key, and would count twice.
            let moves_now = self.names.borrow().moves();
            if moves_now == moves {
                break listing;
            }
            moves = moves_now;
            transaction = self.begin()?;
        };
        let keys: Vec<&str> = listing.entries.iter().map(|entry| &*entry.name).collect();
        let names = self.names.borrow_mut().name_all(&keys);
        for (entry, name) in listing.entries.iter_mut().zip(names) {
            entry.name = name;
        }
        for file in UserFile::SHARED {
            let text = transaction.get(Shelf::Files, file.name()).await?;
            mailbox::post_event(HostEvent::UserFile(id, file, text.unwrap_or_default()));
        }
        mailbox::post_event(HostEvent::Library(id, listing.entries));
        for trouble in listing.troubles {
            self.report_once(trouble);
        }
        trash::delete_expired(&transaction).await
    }
}
