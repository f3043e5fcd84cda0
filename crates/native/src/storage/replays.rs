//! Saves, loads, deletes and undeletes replays, beside other copies of the program that do the same.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, io};

use tilefall_app::{LoadError, StoredReplay};
use tilefall_rules::Replay;

use super::files::{is_free, numbered, read_replay, unused_path, write_atomically};
use super::home::Home;
use super::library::{Fingerprint, file_name, path_of};
use super::trash;

/// A replay's file, as this copy of the program last left it.
#[derive(Clone)]
struct ReplayFile {
    path: PathBuf,
    /// A file that this copy has neither read nor written has no fingerprint.
    fingerprint: Option<Fingerprint>,
}

struct DeletedFile {
    original: ReplayFile,
    in_trash: PathBuf,
}

pub(super) struct ReplayFolder {
    home: Home,
    /// The file of each replay that has been read or written, by the replay's name.
    known: HashMap<String, ReplayFile>,
    /// What this copy has deleted under each name, the latest last.
    deleted: HashMap<String, Vec<DeletedFile>>,
}

impl ReplayFolder {
    pub(super) fn new(home: Home) -> Self {
        Self {
            home,
            known: HashMap::new(),
            deleted: HashMap::new(),
        }
    }

    pub(super) fn load(&mut self, name: &str) -> Result<Replay, LoadError> {
        let path = self.file_of(name).path;
        let fingerprint = Fingerprint::of(&path);
        let replay = match read_replay(&path) {
            Ok(replay) => replay,
            Err(_) if is_free(&path) => return Err(LoadError::Missing),
            Err(error) => return Err(error.into()),
        };
        self.known
            .insert(name.to_owned(), ReplayFile { path, fingerprint });
        Ok(replay)
    }

    /// Never writes over what someone else has put there: the game then goes on in a new file.
    pub(super) fn save(&mut self, name: &str, replay: &Replay, saved_ms: u64) -> io::Result<()> {
        let text = replay.to_json();
        fs::create_dir_all(self.home.replays())?;
        let file = self.file_of(name);
        let on_disk = Fingerprint::of(&file.path);
        let path = if on_disk.is_none() || on_disk == file.fingerprint {
            file.path
        } else {
            unused_path(&path_of(&self.home, name))
        };
        write_dated(&path, &text, saved_ms)?;
        let fingerprint = Fingerprint::of(&path);
        self.known
            .insert(name.to_owned(), ReplayFile { path, fingerprint });
        Ok(())
    }

    /// Stores a replay from a backup under its name or the next free one, unless it is there.
    pub(super) fn add(&self, replay: &StoredReplay) -> io::Result<()> {
        fs::create_dir_all(self.home.replays())?;
        let wanted = path_of(&self.home, &replay.name);
        for path in numbered(&wanted) {
            if is_free(&path) {
                return write_dated(&path, &replay.text, replay.saved_ms);
            }
            if fs::read(&path)? == replay.text.as_bytes() {
                break;
            }
        }
        Ok(())
    }

    /// Moves replays to the trash. One that has no file is gone already, which is no error.
    pub(super) fn delete(&mut self, names: &[String]) -> io::Result<()> {
        let folder = trash::new_folder(&self.home.trash(), SystemTime::now())?;
        for name in names {
            let original = self.file_of(name);
            if is_free(&original.path) {
                continue;
            }
            let in_trash = folder.join(file_name(name));
            trash::move_file(&original.path, &in_trash)?;
            self.known.remove(name);
            let deletions = self.deleted.entry(name.clone()).or_default();
            deletions.push(DeletedFile { original, in_trash });
        }
        Ok(())
    }

    /// Undoes the latest deletion of each name. If its file's name is taken, it gets another.
    pub(super) fn undelete(&mut self, names: &[String]) -> io::Result<()> {
        fs::create_dir_all(self.home.replays())?;
        for name in names {
            let Some(deletions) = self.deleted.get_mut(name) else {
                continue;
            };
            let Some(deleted) = deletions.last() else {
                continue;
            };
            let path = unused_path(&deleted.original.path);
            trash::move_file(&deleted.in_trash, &path)?;
            if path == deleted.original.path {
                let file = deleted.original.clone();
                self.known.entry(name.clone()).or_insert(file);
            }
            // It is forgotten only now, so that a move that fails can be tried again.
            deletions.pop();
        }
        Ok(())
    }

    fn file_of(&self, name: &str) -> ReplayFile {
        match self.known.get(name) {
            Some(file) => file.clone(),
            None => ReplayFile {
                path: path_of(&self.home, name),
                fingerprint: None,
            },
        }
    }
}

/// Lists are in the order of the files' modification times, so those must not rest on the clock.
fn write_dated(path: &Path, text: &str, saved_ms: u64) -> io::Result<()> {
    write_atomically(path, |out| out.write_all(text.as_bytes()))?;
    if let Some(modified) = UNIX_EPOCH.checked_add(Duration::from_millis(saved_ms))
        && let Ok(file) = fs::File::options().write(true).open(path)
    {
        // The game is saved. A file system that refuses its time only lists it by the clock.
        let _ = file.set_modified(modified);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs::File;

    use tempfile::TempDir;

    use super::*;
    use crate::storage::library;

    fn game_with_seed(seed: u32) -> Replay {
        let json = format!(
            r#"{{"version": 1, "game": "blocks", "seed": {seed}, "inputs": [[0, "hard"]]}}"#
        );
        Replay::from_json(&json).unwrap()
    }

    fn open(folder: &TempDir) -> ReplayFolder {
        ReplayFolder::new(Home::at(folder.path().into()))
    }

    fn listed(replays: &ReplayFolder) -> Vec<String> {
        let entries = library::scan(&replays.home).entries;
        let mut names: Vec<_> = entries.into_iter().map(|entry| entry.name).collect();
        names.sort();
        names
    }

    #[test]
    fn two_copies_that_continue_one_game_both_keep_theirs() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = open(&folder);
        let mut second = open(&folder);
        let mut replay = game_with_seed(1);
        first.save("game", &replay, 0).unwrap();
        second.load("game").unwrap();
        for input in ["left", "wall-right"] {
            replay.push(replay.end(), input.parse().unwrap());
            first.save("game", &replay, 0).unwrap();
            second.save("game", &replay, 0).unwrap();
        }
        assert_eq!(listed(&first), ["game", "game-2"]);
    }

    #[test]
    fn a_replay_that_is_missing_is_told_from_one_that_is_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let mut replays = open(&folder);
        assert_eq!(replays.load("game").unwrap_err(), LoadError::Missing);

        fs::create_dir(replays.home.replays()).unwrap();
        fs::write(replays.home.replays().join("game.json"), "{").unwrap();
        let error = replays.load("game").unwrap_err();
        assert!(matches!(error, LoadError::Unreadable { .. }), "{error:?}");
    }

    #[test]
    fn a_deleted_replay_comes_back_with_its_modification_time() {
        let folder = tempfile::tempdir().unwrap();
        let mut replays = open(&folder);
        replays.save("game", &game_with_seed(1), 0).unwrap();
        replays.save("other", &game_with_seed(2), 0).unwrap();
        let path = replays.home.replays().join("game.json");
        let modified = UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        let file = File::options().write(true).open(&path).unwrap();
        file.set_modified(modified).unwrap();
        drop(file);

        let names = ["game".to_owned(), "never-saved".to_owned()];
        replays.delete(&names).unwrap();
        assert_eq!(listed(&replays), ["other"]);
        replays.undelete(&names).unwrap();
        assert_eq!(listed(&replays), ["game", "other"]);
        assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), modified);
    }

    #[test]
    fn neither_deleting_nor_restoring_writes_over_a_game_of_the_same_name() {
        let folder = tempfile::tempdir().unwrap();
        let mut replays = open(&folder);
        let names = ["game".to_owned()];
        for seed in [1, 2] {
            replays.save("game", &game_with_seed(seed), 0).unwrap();
            replays.delete(&names).unwrap();
        }
        replays.undelete(&names).unwrap();
        replays.undelete(&names).unwrap();
        assert_eq!(replays.load("game").unwrap(), game_with_seed(2));
        assert_eq!(replays.load("game-2").unwrap(), game_with_seed(1));
    }

    #[test]
    fn a_game_is_listed_by_the_time_that_it_was_given_and_not_by_the_clock() {
        let folder = tempfile::tempdir().unwrap();
        let mut replays = open(&folder);
        let next_century = 5_000_000_000_001;
        replays
            .save("game", &game_with_seed(1), next_century)
            .unwrap();
        let entries = library::scan(&replays.home).entries;
        assert_eq!(entries[0].saved_ms, next_century);
    }

    #[test]
    fn adding_writes_over_nothing_and_can_be_tried_again() {
        let folder = tempfile::tempdir().unwrap();
        let mut replays = open(&folder);
        replays.save("game", &game_with_seed(1), 0).unwrap();
        let from_backup = StoredReplay {
            name: "game".into(),
            saved_ms: 0,
            text: game_with_seed(2).to_json(),
        };
        replays.add(&from_backup).unwrap();
        replays.add(&from_backup).unwrap();
        assert_eq!(listed(&replays), ["game", "game-2"]);
        assert_eq!(replays.load("game").unwrap(), game_with_seed(1));
    }

    #[test]
    fn a_restored_game_goes_on_in_its_own_file() {
        let folder = tempfile::tempdir().unwrap();
        let mut replays = open(&folder);
        let names = ["game".to_owned()];
        replays.save("game", &game_with_seed(1), 0).unwrap();
        replays.delete(&names).unwrap();
        replays.undelete(&names).unwrap();
        replays.save("game", &game_with_seed(1), 0).unwrap();
        assert_eq!(listed(&replays), ["game"]);
    }
}
