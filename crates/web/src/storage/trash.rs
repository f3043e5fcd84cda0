//! Deleted replays. They lie on the `files` shelf, under `trash/TIME/KEY`, where older builds
//! do not look.

use js_sys::Date;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use super::database::{Shelf, Transaction};
use crate::dom;

const PREFIX: &str = "trash/";
const KEPT_MS: u64 = 30 * 24 * 60 * 60 * 1000;

#[derive(Serialize, Deserialize)]
struct Discarded {
    replay: String,
    /// Its cached entry, which has the time that orders it in lists.
    entry: Option<String>,
}

/// What a key in the trash says.
struct Label<'a> {
    deleted_ms: u64,
    replay_key: &'a str,
}

impl<'a> Label<'a> {
    fn of(file_key: &'a str) -> Option<Self> {
        let (time, replay_key) = file_key.strip_prefix(PREFIX)?.split_once('/')?;
        Some(Self {
            deleted_ms: time.parse().ok()?,
            replay_key,
        })
    }
}

pub(super) async fn discard(transaction: &Transaction, key: &str) -> Result<(), JsValue> {
    let Some(replay) = transaction.get(Shelf::Replays, key).await? else {
        return Ok(());
    };
    let entry = transaction.get(Shelf::Entries, key).await?;
    let file_key = format!("{PREFIX}{}/{key}", Date::now() as u64);
    let discarded = dom::to_json(&Discarded { replay, entry });
    transaction.put(Shelf::Files, &file_key, &discarded)?;
    transaction.delete(Shelf::Replays, key)?;
    transaction.delete(Shelf::Entries, key)
}

/// Puts replays back, but not over a game that has been saved under the same key since.
pub(super) async fn restore(transaction: &Transaction, keys: &[String]) -> Result<(), JsValue> {
    let file_keys = transaction.keys(Shelf::Files).await?;
    // Keys sort by their time, so the last one deleted comes back.
    for file_key in file_keys.iter().rev() {
        if let Some(Label { replay_key, .. }) = Label::of(file_key)
            && keys.iter().any(|key| key == replay_key)
            && transaction.get(Shelf::Replays, replay_key).await?.is_none()
            && let Some(text) = transaction.get(Shelf::Files, file_key).await?
        {
            let discarded: Discarded =
                serde_json::from_str(&text).map_err(|error| error.to_string())?;
            transaction.put(Shelf::Replays, replay_key, &discarded.replay)?;
            if let Some(entry) = &discarded.entry {
                transaction.put(Shelf::Entries, replay_key, entry)?;
            }
            transaction.delete(Shelf::Files, file_key)?;
        }
    }
    Ok(())
}

pub(super) async fn delete_expired(transaction: &Transaction) -> Result<(), JsValue> {
    let now_ms = Date::now() as u64;
    for file_key in transaction.keys(Shelf::Files).await? {
        if let Some(label) = Label::of(&file_key)
            && now_ms.saturating_sub(label.deleted_ms) > KEPT_MS
        {
            transaction.delete(Shelf::Files, &file_key)?;
        }
    }
    Ok(())
}
