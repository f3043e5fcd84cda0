//! IndexedDB, as shelves of texts by key.

use js_sys::{Array, Function, Promise, Reflect};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

use crate::dom;

/// A tab of an older build may have the database open, and would block a new version for good.
const VERSION: u32 = 1;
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

pub(super) struct Database(IdbDatabase);

impl Database {
    pub(super) async fn open() -> Result<Self, JsValue> {
        let factory = dom::window().indexed_db()?;
        let factory = factory.ok_or("this browser has no storage")?;
        let request = factory.open_with_u32("tilefall", VERSION)?;
        let upgrade = request.clone();
        request.set_onupgradeneeded(Some(&dom::callback(move |_| {
            dom::log_failure(create_shelves(&upgrade));
        })));
        let timeout = Promise::new(&mut |_, reject| {
            let timer = dom::window().set_timeout_with_callback_and_timeout_and_arguments_1(
                &reject,
                OPEN_PATIENCE_MS,
                &"storage does not answer".into(),
            );
            dom::log_failure(timer);
        });
        JsFuture::from(Promise::race(&Array::of2(&settled(&request), &timeout))).await?;
        Ok(Self(result(&request)?.unchecked_into()))
    }

    /// Transactions run one after another, across all tabs, in the order in which they began.
    pub(super) fn begin(&self) -> Result<Transaction, JsValue> {
        let names: Array = Shelf::ALL
            .iter()
            .map(|shelf| JsValue::from(shelf.name()))
            .collect();
        self.0
            .transaction_with_str_sequence_and_mode(&names, IdbTransactionMode::Readwrite)
            .map(Transaction)
    }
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
            JsFuture::from(ended).await?;
            match self.0.error() {
                Some(error) => Err(error.into()),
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
