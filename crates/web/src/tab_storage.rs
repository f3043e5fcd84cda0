//! sessionStorage, which belongs to one tab, is written at once, and outlives a reload.
//!
//! It may be blocked or full. Everything here is a second copy, so the page works without it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

use crate::dom;

fn storage() -> Option<Storage> {
    dom::window().session_storage().ok()?
}

/// What is stored under a key, unless a build with another format wrote it.
pub(crate) fn read<T: DeserializeOwned>(key: &str) -> Option<T> {
    let text = storage()?.get_item(key).ok()??;
    serde_json::from_str(&text).ok()
}

/// Stores a value. If there is no room, the older value is removed, as it would pass for the newer.
pub(crate) fn write(key: &str, value: &impl Serialize) {
    if let Some(storage) = storage()
        && storage.set_item(key, &dom::to_json(value)).is_err()
    {
        remove(key);
    }
}

pub(crate) fn remove(key: &str) {
    if let Some(storage) = storage() {
        dom::log_failure(storage.remove_item(key));
    }
}
