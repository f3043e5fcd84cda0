//! The files of a robot's host.

use std::collections::BTreeMap;

use tilefall_app::{Backup, Entry, StorageFailure, StoredReplay, UserFile, UserFiles, Write};
use tilefall_rules::Replay;

/// What outlives a run of the app.
#[derive(Clone, Default)]
pub(crate) struct Storage {
    pub(crate) files: UserFiles,
    pub(crate) replays: BTreeMap<String, Stored>,
    pub(crate) trash: BTreeMap<String, Stored>,
    pub(crate) stash: BTreeMap<String, Replay>,
    /// While this is set, every write fails.
    pub(crate) is_full: bool,
    /// While this is set, no write is answered.
    pub(crate) is_stuck: bool,
    /// Where it is not 0, it sets a device's randomness apart from others', and counts its starts.
    pub(crate) salt: u64,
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

    pub(super) fn next_entropy(&mut self) -> [u8; 32] {
        let mut entropy = [(self.replays.len() + self.stash.len()) as u8; 32];
        if self.salt != 0 {
            self.salt += 1;
            entropy[..8].copy_from_slice(&self.salt.to_le_bytes());
        }
        entropy
    }

    /// Stores a replay as a host would find it: through its text, and verified.
    pub(crate) fn put(&mut self, name: &str, text: &str) {
        let last_save = self
            .replays
            .values()
            .map(|stored| stored.entry.saved_ms)
            .max();
        self.put_at(name, text, last_save.map_or(0, |last| last + 1));
    }

    fn put_at(&mut self, name: &str, text: &str, saved_ms: u64) {
        let stored = Stored {
            entry: Entry::read(name, text, saved_ms).unwrap(),
            replay: Replay::from_json(text).unwrap(),
        };
        self.replays.insert(name.into(), stored);
    }

    pub(super) fn write(&mut self, write: &Write) -> Result<(), StorageFailure> {
        if self.is_full {
            return Err(StorageFailure("the disk is full".into()));
        }
        match write {
            Write::Replay(entry, replay) => {
                self.put_at(&entry.name, &replay.to_json(), entry.saved_ms);
            }
            Write::Add(replays) => {
                for added in replays {
                    assert!(!self.replays.contains_key(&added.name));
                    self.put_at(&added.name, &added.text, added.saved_ms);
                }
            }
            Write::Delete(names) => {
                let remove = |name| self.replays.remove_entry(name);
                self.trash.extend(names.iter().filter_map(remove));
            }
            Write::Undelete(names) => {
                let remove = |name| self.trash.remove_entry(name);
                self.replays.extend(names.iter().filter_map(remove));
            }
            Write::Edit(edit) => {
                let edited = edit.apply(self.files.get(edit.file));
                let text = edited.map_err(|error| StorageFailure(error.to_string()))?;
                self.files.set(edit.file, text);
            }
            Write::Export(_) => {}
        }
        Ok(())
    }

    pub(crate) fn everything(&self) -> Backup {
        let as_stored = |stored: &Stored| StoredReplay {
            name: stored.entry.name.clone(),
            saved_ms: stored.entry.saved_ms,
            text: stored.replay.to_json(),
        };
        Backup {
            files: self.files.clone(),
            replays: self.replays.values().map(as_stored).collect(),
        }
    }
}
