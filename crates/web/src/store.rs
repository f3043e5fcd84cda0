//! The app's reading and writing, on the database.
//!
//! A closing page has no time to read before it writes, so two tabs never write under one name: a
//! game that a tab takes up moves to a name of that tab's own.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use tilefall_app::{Entry, Kept, Message, SettingsEdit, Trouble};
use tilefall_rules::Replay;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use crate::database::{Database, ENTRIES, FILES, MOVED, REPLAYS, Transaction};
use crate::journal::{Journal, Put};
use crate::{dom, page};

/// An entry from any other version of the program is made again.
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What this tab has done with a replay that was stored before.
enum Claim {
    /// It has read this text.
    Read(String),
    /// It has saved it under this name.
    Moved(String),
}

#[derive(Clone)]
pub(crate) struct Store {
    database: Result<Database, JsValue>,
    claims: Rc<RefCell<HashMap<String, Claim>>>,
    journal: Rc<Journal>,
}

fn unsaved(error: &JsValue) -> Message {
    Message::Trouble(Trouble::Unsaved(dom::cause(error)))
}

fn unreadable(name: &str, cause: String) -> Message {
    Message::Trouble(Trouble::Unreadable {
        file: name.into(),
        cause,
    })
}

/// Runs a job in the background, and tells the player if it fails.
fn attempt(job: impl Future<Output = Result<(), JsValue>> + 'static) {
    spawn_local(async {
        job.await
            .unwrap_or_else(|error| page::send(unsaved(&error)))
    });
}

fn entry_text(entry: &Entry) -> String {
    serde_json::to_string(&(VERSION, entry)).unwrap_or_default()
}

/// Deletes the old copies of games that have moved. If another tab has played on in one, it stays.
async fn sweep(transaction: &Transaction) -> Result<(), JsValue> {
    for name in transaction.names(MOVED).await? {
        if transaction.get(REPLAYS, &name).await? == transaction.get(MOVED, &name).await? {
            transaction.delete(REPLAYS, &name)?;
            transaction.delete(ENTRIES, &name)?;
        }
        transaction.delete(MOVED, &name)?;
    }
    Ok(())
}

impl Store {
    /// The store, and the texts of the small files. If storage is refused, every job reports that.
    pub(crate) async fn open() -> (Self, [String; 3]) {
        let store = Self {
            database: Database::open().await,
            claims: Rc::default(),
            journal: Rc::default(),
        };
        let left_over = Journal::left_over();
        if !left_over.is_empty() {
            store.write(left_over);
        }
        let read = async |name| {
            store
                .database
                .clone()
                .ok()?
                .begin()
                .ok()?
                .get(FILES, name)
                .await
                .ok()?
        };
        let mut kept: [String; 3] = Default::default();
        for file in Kept::ALL {
            kept[file as usize] = read(file.name()).await.unwrap_or_default();
        }
        (store, kept)
    }

    /// The name under which the app's game is stored now.
    pub(crate) fn key(&self, name: &str) -> String {
        match self.claims.borrow().get(name) {
            Some(Claim::Moved(key)) => key.clone(),
            _ => name.into(),
        }
    }

    pub(crate) fn save(&self, mut entry: Entry, replay: &Replay) {
        let name = entry.name.clone();
        let mut left_behind = None;
        if let Some(claim) = self.claims.borrow_mut().get_mut(&name)
            && let Claim::Read(text) = claim
        {
            left_behind = Some(std::mem::take(text));
            let stem = name.split('~').next().unwrap_or_default();
            *claim = Claim::Moved(format!(
                "{stem}~{:08x}",
                (js_sys::Math::random() * 4e9) as u32
            ));
        }
        entry.name = self.key(&name);
        let mut puts = vec![
            [REPLAYS.into(), entry.name.clone(), replay.to_json()],
            [ENTRIES.into(), entry.name.clone(), entry_text(&entry)],
        ];
        puts.extend(left_behind.map(|text| [MOVED.into(), name, text]));
        self.write(puts);
    }

    fn write(&self, puts: Vec<Put>) {
        let (store, has_moved) = (self.clone(), puts.iter().any(|[shelf, ..]| shelf == MOVED));
        let committed = self.database.clone().and_then(|database| {
            let transaction = database.begin()?;
            puts.iter()
                .try_for_each(|[shelf, name, text]| transaction.put(shelf, name, text))?;
            self.journal.add(puts);
            Ok(transaction.commit())
        });
        attempt(async move {
            let outcome = committed?.await;
            store.journal.settle_oldest();
            outcome?;
            if has_moved {
                sweep(&store.database?.begin()?).await?;
            }
            Ok(())
        });
    }

    pub(crate) fn load(&self, name: String) {
        let store = self.clone();
        attempt(async move {
            let key = store.key(&name);
            let text = store.database?.begin()?.get(REPLAYS, &key).await?;
            let replay = text.as_deref().map(Replay::from_json);
            page::send(match replay {
                Some(Ok(replay)) => {
                    if key == name {
                        store
                            .claims
                            .borrow_mut()
                            .insert(key, Claim::Read(text.unwrap_or_default()));
                    }
                    Message::Loaded(name, replay.into())
                }
                Some(Err(error)) => unreadable(&name, error.to_string()),
                None => unreadable(
                    &name,
                    "another tab has taken it up; reload to find it".into(),
                ),
            });
            Ok(())
        });
    }

    pub(crate) fn list(&self) {
        let database = self.database.clone();
        attempt(async move {
            let transaction = database?.begin()?;
            sweep(&transaction).await?;
            let read = |text: &String| {
                serde_json::from_str::<(String, Entry)>(text)
                    .ok()
                    .filter(|(version, _)| version == VERSION)
            };
            let cached = transaction.texts(ENTRIES).await?;
            let mut known: HashMap<String, Entry> = cached
                .iter()
                .filter_map(read)
                .map(|(_, entry)| (entry.name.clone(), entry))
                .collect();
            let (mut entries, mut troubles) = (Vec::new(), Vec::new());
            for name in transaction.names(REPLAYS).await? {
                if let Some(entry) = known.remove(&name) {
                    entries.push(entry);
                    continue;
                }
                match Entry::read(
                    &name,
                    &transaction.get(REPLAYS, &name).await?.unwrap_or_default(),
                    0,
                ) {
                    Ok(entry) => {
                        transaction.put(ENTRIES, &name, &entry_text(&entry))?;
                        entries.push(entry);
                    }
                    Err(error) => troubles.push(unreadable(&name, error.to_string())),
                }
            }
            [Message::Library(entries)]
                .into_iter()
                .chain(troubles)
                .for_each(page::send);
            Ok(())
        });
    }

    pub(crate) fn edit_settings(&self, edit: SettingsEdit) {
        let database = self.database.clone();
        attempt(async move {
            let transaction = database?.begin()?;
            let name = edit.file.name();
            let text = transaction.get(FILES, name).await?.unwrap_or_default();
            transaction.put(FILES, name, &edit.apply(&text)?)?;
            transaction.commit().await
        });
    }
}
