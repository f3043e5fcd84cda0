//! The files of a robot's host.

use std::collections::BTreeMap;

use tilefall_app::{Entry, UserFile, UserFiles};
use tilefall_rules::Replay;

/// What outlives a run of the app.
#[derive(Clone, Default)]
pub(crate) struct Storage {
    pub(crate) files: UserFiles,
    pub(crate) replays: BTreeMap<String, Stored>,
    pub(crate) trash: BTreeMap<String, Stored>,
    pub(crate) stash: BTreeMap<String, Replay>,
}

#[derive(Clone)]
pub(crate) struct Stored {
    pub(crate) entry: Entry,
    pub(crate) replay: Replay,
}

impl Storage {
    pub(crate) fn with_settings(text: &str) -> Self {
        let mut storage = Self::default();
        storage.files.set(UserFile::Settings, text.into());
        storage
    }

    /// Stores a replay as a host would find it: through its text, and verified.
    pub(crate) fn put(&mut self, name: &str, text: &str) {
        let last_save = self
            .replays
            .values()
            .map(|stored| stored.entry.saved_ms)
            .max();
        let stored = Stored {
            entry: Entry::read(name, text, last_save.map_or(0, |last| last + 1)).unwrap(),
            replay: Replay::from_json(text).unwrap(),
        };
        self.replays.insert(name.into(), stored);
    }
}
