//! IndexedDB, as shelves of texts by name.

use js_sys::{Array, Function, Promise, Reflect};
use wasm_bindgen::prelude::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

use crate::dom;

/// The text of each replay, as in a file.
pub(crate) const REPLAYS: &str = "replays";
/// A summary of each replay. It is only a cache.
pub(crate) const ENTRIES: &str = "entries";
/// The settings, the accounts and the mistakes.
pub(crate) const FILES: &str = "files";
/// The old text of each replay that has moved to a new name, until the old one is deleted.
pub(crate) const MOVED: &str = "moved";
const SHELVES: [&str; 4] = [REPLAYS, ENTRIES, FILES, MOVED];
/// Some browsers never answer when storage is blocked.
const PATIENCE_MS: i32 = 4000;

#[derive(Clone)]
pub(crate) struct Database(IdbDatabase);

impl Database {
    pub(crate) async fn open() -> Result<Self, JsValue> {
        let request = dom::window()
            .indexed_db()?
            .ok_or("this browser has no storage")?
            .open_with_u32("tilefall", 1)?;
        let opening = request.clone();
        request.set_onupgradeneeded(Some(&dom::callback(move |_| {
            if let Ok(database) = opening.result().map(IdbDatabase::unchecked_from_js) {
                SHELVES
                    .iter()
                    .for_each(|name| drop(database.create_object_store(name)));
            }
        })));
        let timeout = Promise::new(&mut |_, reject| {
            let _ = dom::window().set_timeout_with_callback_and_timeout_and_arguments_1(
                &reject,
                PATIENCE_MS,
                &"storage does not answer".into(),
            );
        });
        JsFuture::from(Promise::race(&Array::of2(&settled(&request), &timeout))).await?;
        Ok(Self(result(&request)?.unchecked_into()))
    }

    /// Transactions run one after another, across all tabs, in the order in which they began.
    pub(crate) fn begin(&self) -> Result<Transaction, JsValue> {
        let names: Array = SHELVES.into_iter().map(JsValue::from).collect();
        Ok(Transaction(self.0.transaction_with_str_sequence_and_mode(
            &names,
            IdbTransactionMode::Readwrite,
        )?))
    }
}

pub(crate) struct Transaction(IdbTransaction);

impl Transaction {
    fn shelf(&self, name: &str) -> Result<IdbObjectStore, JsValue> {
        self.0.object_store(name)
    }

    pub(crate) async fn get(&self, shelf: &str, name: &str) -> Result<Option<String>, JsValue> {
        Ok(answer(self.shelf(shelf)?.get(&name.into())?)
            .await?
            .as_string())
    }

    pub(crate) async fn names(&self, shelf: &str) -> Result<Vec<String>, JsValue> {
        Ok(strings(answer(self.shelf(shelf)?.get_all_keys()?).await?))
    }

    pub(crate) async fn texts(&self, shelf: &str) -> Result<Vec<String>, JsValue> {
        Ok(strings(answer(self.shelf(shelf)?.get_all()?).await?))
    }

    pub(crate) fn put(&self, shelf: &str, name: &str, text: &str) -> Result<(), JsValue> {
        self.shelf(shelf)?
            .put_with_key(&text.into(), &name.into())
            .map(drop)
    }

    pub(crate) fn delete(&self, shelf: &str, name: &str) -> Result<(), JsValue> {
        self.shelf(shelf)?.delete(&name.into()).map(drop)
    }

    /// Commits now, before the answer is awaited, so that a closing page loses nothing.
    pub(crate) fn commit(self) -> impl Future<Output = Result<(), JsValue>> {
        let ended = Promise::new(&mut |resolve, _| {
            self.0.set_oncomplete(Some(&resolve));
            self.0.set_onabort(Some(&resolve));
        });
        // A browser without this method commits by itself a moment later.
        let _ = Reflect::get(&self.0, &"commit".into())
            .and_then(|commit| commit.dyn_into::<Function>()?.call0(&self.0));
        async move {
            JsFuture::from(ended).await?;
            self.0.error().map_or(Ok(()), |error| Err(error.into()))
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
    request
        .error()?
        .map_or_else(|| request.result(), |error| Err(error.into()))
}

async fn answer(request: IdbRequest) -> Result<JsValue, JsValue> {
    JsFuture::from(settled(&request)).await?;
    result(&request)
}

fn strings(array: JsValue) -> Vec<String> {
    array
        .unchecked_into::<Array>()
        .iter()
        .filter_map(|item| item.as_string())
        .collect()
}
