//! Sums up the folder of replays. An index saves running again those that have not changed.

use std::collections::HashMap;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use tilefall_app::{Entry, Library};
use tilefall_rules::limits;

use super::files::{FileError, list_folder, read_text, write_atomically};
use super::home::Home;

/// A temporary file this old was left by a program that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);
const EXTENSION: &str = ".json";

/// A file's size and modification time, which tell whether it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    bytes: u64,
    modified: SystemTime,
}

impl Fingerprint {
    /// A file that does not exist has none.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self {
            bytes: metadata.len(),
            // Serde cannot write a time before 1970.
            modified: metadata.modified().ok()?.max(UNIX_EPOCH),
        })
    }

    pub(super) fn modified_ms(self) -> u64 {
        let since_1970 = self.modified.duration_since(UNIX_EPOCH);
        since_1970.map_or(0, |elapsed| elapsed.as_millis() as u64)
    }
}

#[derive(Serialize, Deserialize)]
struct Index {
    /// An index of any other version is thrown away.
    version: String,
    files: Vec<IndexedFile>,
}

#[derive(Serialize, Deserialize)]
struct IndexedFile {
    fingerprint: Fingerprint,
    entry: Entry,
}

/// The indexed files by name. An index that is missing, damaged or out of date has none.
fn read_index(home: &Home) -> HashMap<String, IndexedFile> {
    let mut by_name = HashMap::new();
    if let Ok(bytes) = fs::read(home.index())
        && let Ok(index) = serde_json::from_slice::<Index>(&bytes)
        && index.version == Entry::FORMAT
    {
        for file in index.files {
            by_name.insert(file.entry.name.clone(), file);
        }
    }
    by_name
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
        path_of(&self.home, &entry.name)
    }
}

/// Reads the player's folder of replays.
pub fn read_library() -> SavedGames {
    let home = Home::find();
    let Scan { entries, errors } = scan(&home);
    SavedGames {
        library: Library::from_entries(entries),
        errors,
        home,
    }
}

/// The result of looking through the folder of replays.
pub(super) struct Scan {
    pub(super) entries: Vec<Entry>,
    /// What is wrong with each file that has no entry.
    pub(super) errors: Vec<FileError>,
}

/// A replay's file, and the name of the replay in it.
pub(super) struct NamedFile {
    pub(super) name: String,
    pub(super) path: PathBuf,
}

/// Lists the folder of replays, and clears it of abandoned temporary files on the way.
pub(super) fn replay_files(home: &Home) -> Vec<NamedFile> {
    let mut files = Vec::new();
    for file in list_folder(&home.replays()) {
        remove_if_abandoned(&file);
        if let Some(name) = replay_name(&file) {
            let path = file.path();
            files.push(NamedFile { name, path });
        }
    }
    files
}

pub(super) fn scan(home: &Home) -> Scan {
    let mut not_yet_seen = read_index(home);
    let mut files = Vec::new();
    let mut errors = Vec::new();
    let mut has_new_entries = false;
    for NamedFile { name, path } in replay_files(home) {
        let Some(fingerprint) = Fingerprint::of(&path) else {
            continue;
        };
        if let Some(indexed) = not_yet_seen.remove(&name)
            && indexed.fingerprint == fingerprint
        {
            files.push(indexed);
            continue;
        }
        match read_entry(&path, &name, fingerprint) {
            Ok(entry) => {
                has_new_entries = true;
                files.push(IndexedFile { fingerprint, entry });
            }
            // The file was deleted while the scan ran.
            Err(_) if !path.exists() => {}
            Err(error) => errors.push(error),
        }
    }

    let index = Index {
        version: Entry::FORMAT.to_owned(),
        files,
    };
    if has_new_entries || !not_yet_seen.is_empty() {
        // The index is only a cache: without it, the next scan takes longer.
        let _ = write_atomically(&home.index(), |out| Ok(serde_json::to_writer(out, &index)?));
    }
    let entries = index.files.into_iter().map(|file| file.entry).collect();
    Scan { entries, errors }
}

fn read_entry(path: &Path, name: &str, fingerprint: Fingerprint) -> Result<Entry, FileError> {
    let text = read_text(path, limits::REPLAY_BYTES)?;
    Entry::read(name, &text, fingerprint.modified_ms()).map_err(|error| FileError::new(path, error))
}

/// Removes a temporary file that [`write_atomically`] never got to rename.
fn remove_if_abandoned(file: &DirEntry) {
    let name = file.file_name();
    let name = name.to_string_lossy();
    let is_temporary = name.starts_with('.') && name.contains(".json.") && name.ends_with(".tmp");
    if is_temporary
        && let Ok(modified) = file.metadata().and_then(|metadata| metadata.modified())
        && modified.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
    {
        // If this fails, the next scan tries again.
        let _ = fs::remove_file(file.path());
    }
}

/// The name of the replay in a file: the file's own, without `.json`. Other files have none.
fn replay_name(file: &DirEntry) -> Option<String> {
    let name = file.file_name().into_string().ok()?;
    if name.starts_with('.') || !has_extension(&name) || file.file_type().ok()?.is_dir() {
        return None;
    }
    // An extension in capitals stays in the name, so that the file can be found again.
    Some(name.strip_suffix(EXTENSION).unwrap_or(&name).to_owned())
}

fn has_extension(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(EXTENSION)
}

/// The file that holds the replay of this name, or that would.
pub(super) fn path_of(home: &Home, name: &str) -> PathBuf {
    home.replays().join(file_name(name))
}

/// The name of the file that holds the replay of this name.
pub(super) fn file_name(name: &str) -> String {
    if has_extension(name) {
        name.to_owned()
    } else {
        format!("{name}{EXTENSION}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = r#"{"version": 1, "game": "blocks", "seed": 1, "inputs": [[0, "hard"]]}"#;

    #[test]
    fn one_damaged_replay_hides_no_other_and_the_index_follows_changes() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().into());
        fs::create_dir(home.replays()).unwrap();
        fs::write(home.replays().join("a.JSON"), GAME).unwrap();
        let scan_with_second_file = |text: &str| {
            fs::write(home.replays().join("b.json"), text).unwrap();
            scan(&home)
        };

        assert_eq!(scan_with_second_file(GAME).entries.len(), 2);

        let damaged = scan_with_second_file(&GAME[1..]);
        assert_eq!(damaged.entries.len(), 1);
        assert_eq!(damaged.errors.len(), 1);

        let mended = scan_with_second_file(GAME);
        assert_eq!(mended.entries.len(), 2);
        assert_eq!(mended.errors, []);
    }
}
