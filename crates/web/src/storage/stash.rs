//! The last few replays that were shown without being in the library, kept for a reload.

use serde::{Deserialize, Serialize};

use crate::tab_storage;

const STASH_KEY: &str = "tilefall-stash";
const MAX_REPLAYS: usize = 6;
/// sessionStorage holds about 5 MB, and the journals must find room in it too.
const MAX_STORED_BYTES: usize = 2_000_000;

#[derive(Serialize, Deserialize)]
struct Stashed {
    name: String,
    text: String,
}

/// The newest first.
pub(super) struct Stash(Vec<Stashed>);

impl Stash {
    pub(super) fn restore() -> Self {
        Self(tab_storage::read(STASH_KEY).unwrap_or_default())
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let stashed = self.0.iter().find(|stashed| stashed.name == name)?;
        Some(&stashed.text)
    }

    /// A replay that is too large for a reload is still kept for Back and Forward.
    pub(super) fn put(&mut self, name: String, text: String) {
        self.0.retain(|stashed| stashed.name != name);
        self.0.insert(0, Stashed { name, text });
        self.0.truncate(MAX_REPLAYS);
        let mut room = MAX_STORED_BYTES;
        let mut fitting = Vec::new();
        for stashed in &self.0 {
            if stashed.text.len() <= room {
                room -= stashed.text.len();
                fitting.push(stashed);
            }
        }
        tab_storage::write(STASH_KEY, &fitting);
    }
}
