//! The player's folders, as the app and the commands change them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tilefall_app::{Backup, Export, FileEdit, LoadError, StoredReplay, UserFile, Write};
use tilefall_rules::{Replay, limits};

use super::files::{Access, FileError, read_text, unused_path, write_with_access};
use super::home::Home;
use super::library::{Fingerprint, path_of, replay_files};
use super::lock::FolderLock;
use super::replays::ReplayFolder;

/// Reads and writes the player's files, beside other copies of the program that do the same.
pub struct Disk {
    home: Home,
    lock: FolderLock,
    replays: ReplayFolder,
}

/// All that is stored, for a backup.
pub struct Everything {
    /// What could be read.
    pub backup: Backup,
    /// What is wrong with each file that could not.
    pub errors: Vec<FileError>,
}

impl Disk {
    /// The folders in `TILEFALL_HOME`, or else the platform's usual ones.
    pub fn find() -> Self {
        Self::new(Home::find())
    }

    pub(super) fn new(home: Home) -> Self {
        Self {
            lock: FolderLock::new(home.lock_file()),
            replays: ReplayFolder::new(home.clone()),
            home,
        }
    }

    /// Makes a change. An export gives the path that its file has got.
    pub fn write(&mut self, write: &Write) -> Result<Option<PathBuf>, FileError> {
        let _lock = self.lock.acquire();
        let in_replays = |error| FileError::new(&self.home.replays(), error);
        let in_trash = |error| FileError::new(&self.home.trash(), error);
        match write {
            Write::Replay(entry, replay) => {
                let saved = self.replays.save(&entry.name, replay, entry.saved_ms);
                saved.map_err(in_replays)?;
            }
            Write::Add(replays) => {
                for replay in replays {
                    self.replays.add(replay).map_err(in_replays)?;
                }
            }
            Write::Delete(names) => self.replays.delete(names).map_err(in_trash)?,
            Write::Undelete(names) => self.replays.undelete(names).map_err(in_trash)?,
            Write::Edit(edit) => self.edit_file(edit)?,
            Write::Export(export) => return export_to(&self.home.exports(), export).map(Some),
        }
        Ok(None)
    }

    /// The file that holds the game of a name, or that would.
    pub fn replay_file(&self, name: &str) -> PathBuf {
        path_of(&self.home, name)
    }

    /// The lock's file, if the last write went on without the lock, as another copy held it.
    pub fn stuck_lock(&self) -> Option<&Path> {
        self.lock.stuck()
    }

    pub(super) fn load(&mut self, name: &str) -> Result<Replay, LoadError> {
        self.replays.load(name)
    }

    /// Reads the small files and the library. A replay is taken as it is, sound or not.
    pub fn read_everything(&self) -> Everything {
        let mut backup = Backup::default();
        let mut errors = Vec::new();
        for file in UserFile::ALL {
            match self.home.read_user_file(file) {
                Ok(text) => backup.files.set(file, text),
                Err(error) => errors.push(error),
            }
        }
        let folder = self.home.replays();
        if let Err(error) = fs::read_dir(&folder)
            && error.kind() != io::ErrorKind::NotFound
        {
            errors.push(FileError::new(&folder, error));
        }
        for file in replay_files(&self.home) {
            match read_text(&file.path, limits::REPLAY_BYTES) {
                Ok(text) => backup.replays.push(StoredReplay {
                    name: file.name,
                    saved_ms: Fingerprint::of(&file.path).map_or(0, Fingerprint::modified_ms),
                    text,
                }),
                Err(error) => errors.push(error),
            }
        }
        backup.replays.sort_by_key(|replay| replay.saved_ms);
        Everything { backup, errors }
    }

    /// Changes the file as it is now, which another copy or its owner may have edited.
    fn edit_file(&self, edit: &FileEdit) -> Result<(), FileError> {
        let path = self.home.user_file(edit.file);
        let old_text = self.home.read_user_file(edit.file)?;
        let new_text = edit
            .apply(&old_text)
            .map_err(|error| FileError::new(&path, error))?;
        let access = if edit.file == UserFile::Accounts {
            Access::OwnerOnly
        } else {
            Access::Usual
        };
        write_text(&path, access, &new_text)
    }
}

/// Writes a file in a folder, under the first name like its own that is free.
pub(crate) fn export_to(folder: &Path, export: &Export) -> Result<PathBuf, FileError> {
    let path = unused_path(&folder.join(&export.name));
    let access = if export.is_secret {
        Access::OwnerOnly
    } else {
        Access::Usual
    };
    write_text(&path, access, &export.text)?;
    Ok(path)
}

/// Writes a file atomically, and makes its folder if need be.
fn write_text(path: &Path, access: Access, text: &str) -> Result<(), FileError> {
    let about_file = |error: io::Error| FileError::new(path, error);
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(about_file)?;
    }
    write_with_access(path, access, |out| out.write_all(text.as_bytes())).map_err(about_file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_exports_of_one_name_are_two_files() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["first", "second"].map(|text| {
            let export = Export {
                name: "replay.json".into(),
                text: text.into(),
                is_secret: false,
            };
            export_to(folder.path(), &export).unwrap()
        });
        let texts = paths.map(|path| fs::read_to_string(path).unwrap());
        assert_eq!(texts, ["first", "second"]);
    }
}
