//! IndexedDB, as shelves of texts by key.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Function, Promise, Reflect};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{Event, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

use crate::dom;

/// Some browsers never answer when storage is blocked.
const OPEN_PATIENCE_MS: i32 = 4000;

/// An object store.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Shelf {
    /// The text of each replay, as in a file.
    Replays,
    /// A summary of each replay. It is only a cache.
    Entries,
    /// The user's small files, and the trash.
    Files,
    /// The old text of each replay that has moved to a new key, until the old key is deleted.
    Moved,
}

impl Shelf {
    const ALL: [Self; 4] = [Self::Replays, Self::Entries, Self::Files, Self::Moved];

    fn name(self) -> &'static str {
        match self {
            Self::Replays => "replays",
            Self::Entries => "entries",
            Self::Files => "files",
            Self::Moved => "moved",
        }
    }
}

#[derive(Default)]
enum Connection {
    #[default]
    Closed,
    /// Every job that needs the database waits for this one attempt.
    Opening(Promise),
    Open(IdbDatabase),
}

/// The connection is made when it is needed, and made again if it has been lost.
#[derive(Clone, Default)]
pub(super) struct Database(Rc<RefCell<Connection>>);

impl Database {
    /// Transactions run one after another, across all tabs, in the order in which they began. With
    /// an open connection this waits for nothing, so a closing page still gets its transaction.
    pub(super) async fn begin(&self) -> Result<Transaction, JsValue> {
        let names: Array = Shelf::ALL
            .iter()
            .map(|shelf| JsValue::from(shelf.name()))
            .collect();
        let database = self.connect().await?;
        let begun =
            database.transaction_with_str_sequence_and_mode(&names, IdbTransactionMode::Readwrite);
        if begun.is_err() {
            // Safari can lose a connection without a `close` event.
            self.let_go(&database);
        }
        begun.map(Transaction)
    }

    async fn connect(&self) -> Result<IdbDatabase, JsValue> {
        let opening = match &*self.0.borrow() {
            Connection::Open(database) => return Ok(database.clone()),
            Connection::Opening(opening) => opening.clone(),
            Connection::Closed => future_to_promise(self.clone().open()),
        };
        self.0.replace(Connection::Opening(opening.clone()));
        Ok(JsFuture::from(opening).await?.unchecked_into())
    }

    async fn open(self) -> Result<JsValue, JsValue> {
        let opened = open_within_patience().await;
        let Ok(database) = opened else {
            self.0.replace(Connection::Closed);
            return opened.map(JsValue::from);
        };
        // The site's data has been cleared, or another tab wants to upgrade the database.
        for event in ["close", "versionchange"] {
            let this = self.clone();
            let lost = database.clone();
            dom::on(&database, event, move |_: Event| this.let_go(&lost));
        }
        self.0.replace(Connection::Open(database.clone()));
        Ok(database.into())
    }

    fn let_go(&self, database: &IdbDatabase) {
        database.close();
        let mut connection = self.0.borrow_mut();
        if matches!(&*connection, Connection::Open(current) if current == database) {
            *connection = Connection::Closed;
        }
    }
}

/// It asks for no version, and so takes whichever is there. A tab of the first release never lets
/// go of version 1, so a build that asked for a later one could be kept waiting for good.
async fn open_within_patience() -> Result<IdbDatabase, JsValue> {
    let factory = dom::window().indexed_db()?;
    let factory = factory.ok_or("this browser has no storage")?;
    let request = factory.open("tilefall")?;
    let upgrade = request.clone();
    request.set_onupgradeneeded(Some(&dom::callback(move |_| {
        dom::log_failure(create_shelves(&upgrade));
    })));
    let answers = Array::of2(&settled(&request), &dom::delay(OPEN_PATIENCE_MS));
    let has_timed_out = JsFuture::from(Promise::race(&answers))
        .await?
        .is_undefined();
    if has_timed_out {
        // A connection that nobody has would block every upgrade.
        let late = request.clone();
        request.set_onsuccess(Some(&dom::callback(move |_| {
            if let Ok(database) = late.result() {
                database.unchecked_into::<IdbDatabase>().close();
            }
        })));
        return Err("storage does not answer".into());
    }
    Ok(result(&request)?.unchecked_into())
}

fn create_shelves(request: &IdbRequest) -> Result<(), JsValue> {
    let database: IdbDatabase = request.result()?.unchecked_into();
    for shelf in Shelf::ALL {
        database.create_object_store(shelf.name())?;
    }
    Ok(())
}

pub(super) struct Transaction(IdbTransaction);

impl Transaction {
    fn store(&self, shelf: Shelf) -> Result<IdbObjectStore, JsValue> {
        self.0.object_store(shelf.name())
    }

    pub(super) async fn get(&self, shelf: Shelf, key: &str) -> Result<Option<String>, JsValue> {
        let request = self.store(shelf)?.get(&key.into())?;
        Ok(answer(request).await?.as_string())
    }

    pub(super) async fn keys(&self, shelf: Shelf) -> Result<Vec<String>, JsValue> {
        let request = self.store(shelf)?.get_all_keys()?;
        Ok(strings(answer(request).await?))
    }

    pub(super) async fn texts(&self, shelf: Shelf) -> Result<Vec<String>, JsValue> {
        let request = self.store(shelf)?.get_all()?;
        Ok(strings(answer(request).await?))
    }

    pub(super) fn put(&self, shelf: Shelf, key: &str, text: &str) -> Result<(), JsValue> {
        self.store(shelf)?.put_with_key(&text.into(), &key.into())?;
        Ok(())
    }

    pub(super) fn delete(&self, shelf: Shelf, key: &str) -> Result<(), JsValue> {
        self.store(shelf)?.delete(&key.into())?;
        Ok(())
    }

    /// Commits now, before the answer is awaited, so that a closing page loses nothing.
    pub(super) fn commit(self) -> impl Future<Output = Result<(), JsValue>> {
        let ended = Promise::new(&mut |resolve, _| {
            self.0.set_oncomplete(Some(&resolve));
            self.0.set_onabort(Some(&resolve));
        });
        // A browser without this method commits by itself a moment later.
        if let Ok(method) = Reflect::get(&self.0, &"commit".into())
            && let Some(commit) = method.dyn_ref::<Function>()
        {
            dom::log_failure(commit.call0(&self.0));
        }
        async move {
            let ending: Event = JsFuture::from(ended).await?.unchecked_into();
            match self.0.error() {
                Some(error) => Err(error.into()),
                None if ending.type_() == "abort" => Err("the write was called off".into()),
                None => Ok(()),
            }
        }
    }
}

fn settled(request: &IdbRequest) -> Promise {
    Promise::new(&mut |resolve, _| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&resolve));
    })
}

fn result(request: &IdbRequest) -> Result<JsValue, JsValue> {
    match request.error()? {
        Some(error) => Err(error.into()),
        None => request.result(),
    }
}

async fn answer(request: IdbRequest) -> Result<JsValue, JsValue> {
    JsFuture::from(settled(&request)).await?;
    result(&request)
}

fn strings(array: JsValue) -> Vec<String> {
    let array: Array = array.unchecked_into();
    array.iter().filter_map(|item| item.as_string()).collect()
}
