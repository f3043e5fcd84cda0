//! The browser host: a canvas, the DOM's events, IndexedDB and Web Audio.
//!
//! This crate is internal to tilefall and makes no promise of a stable interface.
#![cfg(target_arch = "wasm32")]

mod address;
mod canvas;
mod database;
mod dom;
mod events;
mod exchange;
mod journal;
mod page;
mod socket;
mod speaker;
mod store;
mod thinker;

use tilefall_rules::Replay;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

pub use self::thinker::think;

/// Runs the game on the page's canvas. `worker` is the address of the bots' script.
#[wasm_bindgen]
pub async fn start(worker: String) -> Result<(), JsValue> {
    page::open(worker).await?;
    exchange::listen();
    events::listen()
}

/// The line that `tilefall verify --json` prints for a replay. Throws if the replay is not sound.
#[wasm_bindgen]
pub fn verify(text: &str) -> Result<String, JsError> {
    Ok(Replay::from_json(text)?.verify()?.to_json())
}
