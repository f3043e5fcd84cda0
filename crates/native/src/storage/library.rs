//! Sums up the folder of replays. An index spares it running those that have not changed.

use std::collections::HashMap;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use tilefall_app::{Entry, Library};
use tilefall_rules::limits;

use super::{FileError, Home, read_text, write_atomically};

/// A draft this old was left by a program that was killed.
const ABANDONED: Duration = Duration::from_secs(3600);

/// Tells whether a file has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp(u64, SystemTime);

impl Stamp {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self(
            metadata.len(),
            metadata.modified().ok()?.max(UNIX_EPOCH),
        ))
    }
}

/// An index from any other version of the program is thrown away.
type Index = (String, Vec<(Stamp, Entry)>);

fn read_index(home: &Home) -> HashMap<String, (Stamp, Entry)> {
    let index = fs::read(home.index())
        .ok()
        .and_then(|bytes| serde_json::from_slice::<Index>(&bytes).ok());
    let current = index.filter(|(version, _)| version == env!("CARGO_PKG_VERSION"));
    current
        .into_iter()
        .flat_map(|(_, known)| known)
        .map(|known| (known.1.name.clone(), known))
        .collect()
}

/// What the player's folder of replays holds.
pub struct SavedGames {
    /// The games that could be read.
    pub library: Library,
    /// What is wrong with each file that could not.
    pub errors: Vec<FileError>,
    home: Home,
}

impl SavedGames {
    /// The file that holds a game of the library.
    pub fn file_of(&self, entry: &Entry) -> PathBuf {
        self.home.replays().join(file_name(&entry.name))
    }
}

/// Reads the player's folder of replays.
pub fn read_library() -> SavedGames {
    let home = Home::find();
    let (entries, errors) = scan(&home);
    let mut library = Library::default();
    library.merge(entries);
    SavedGames {
        library,
        errors,
        home,
    }
}

/// The entries, and what is wrong with each file that has none.
pub(crate) fn scan(home: &Home) -> (Vec<Entry>, Vec<FileError>) {
    let (mut known, mut found, mut errors) = (read_index(home), Vec::new(), Vec::new());
    let mut changed = false;
    for file in fs::read_dir(home.replays()).into_iter().flatten().flatten() {
        let (path, Some(name)) = (file.path(), replay_name(&file)) else {
            continue;
        };
        let Some(stamp) = Stamp::of(&path) else {
            continue;
        };
        if let Some(entry) = known.remove(&name).filter(|(known, _)| *known == stamp) {
            found.push(entry);
            continue;
        }
        let saved_ms = stamp
            .1
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .as_millis() as u64;
        let entry = read_text(&path, limits::REPLAY_BYTES).and_then(|text| {
            Entry::read(&name, &text, saved_ms).map_err(|error| FileError::new(&path, error))
        });
        changed |= entry.is_ok();
        match entry {
            Ok(entry) => found.push((stamp, entry)),
            Err(error) => errors.push(error),
        }
    }
    if changed || !known.is_empty() {
        let index = (env!("CARGO_PKG_VERSION"), &found);
        // The index is only a cache: without it, the next scan takes longer.
        let _ = write_atomically(&home.index(), |out| Ok(serde_json::to_writer(out, &index)?));
    }
    (found.into_iter().map(|(_, entry)| entry).collect(), errors)
}

/// A replay's name, which is its file's without `.json`. Sweeps up our own abandoned drafts.
fn replay_name(file: &DirEntry) -> Option<String> {
    let name = file.file_name().into_string().ok()?;
    if name.starts_with('.') {
        let age = file.metadata().ok()?.modified().ok()?.elapsed().ok()?;
        if name.contains(".json.") && name.ends_with(".tmp") && age > ABANDONED {
            let _ = fs::remove_file(file.path());
        }
        return None;
    }
    let is_replay =
        name.to_ascii_lowercase().ends_with(".json") && !file.file_type().ok()?.is_dir();
    is_replay.then(|| name.strip_suffix(".json").unwrap_or(&name).into())
}

pub(super) fn file_name(name: &str) -> String {
    if name.to_ascii_lowercase().ends_with(".json") {
        name.into()
    } else {
        format!("{name}.json")
    }
}
