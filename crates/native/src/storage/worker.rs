//! A thread that does the app's reading and writing, so that no key ever waits for a disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use tilefall_app::{Command, Kept, Message, SettingsEdit, Trouble};
use tilefall_rules::Replay;

use super::files::{
    Access, FileError, read_for_app, read_replay, write_atomically, write_with_access,
};
use super::home::Home;
use super::library::{self, Fingerprint, file_name};
use crate::events::EventSender;

/// The handle to the storage thread. Dropping it waits until every command is done.
pub(crate) struct Storage {
    queue: Option<Sender<Command>>,
    thread: Option<JoinHandle<()>>,
}

impl Storage {
    pub(crate) fn open(home: Home, events: EventSender) -> Self {
        let (queue, commands) = channel();
        let mut worker = StorageWorker::new(home, events);
        let thread = thread::spawn(move || {
            for command in commands {
                worker.carry_out(command);
            }
        });
        Self {
            queue: Some(queue),
            thread: Some(thread),
        }
    }

    pub(crate) fn submit(&self, command: Command) {
        if let Some(queue) = &self.queue {
            // The thread can only be gone after a panic, which has been reported.
            let _ = queue.send(command);
        }
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        // Closing the queue ends the thread, once it has emptied it.
        self.queue = None;
        if let Some(thread) = self.thread.take() {
            // A panic on the thread has been reported already.
            let _ = thread.join();
        }
    }
}

/// A replay's file, as this copy of the program last left it.
#[derive(Clone)]
struct ReplayFile {
    path: PathBuf,
    /// A file that this copy has neither read nor written has no fingerprint.
    fingerprint: Option<Fingerprint>,
}

struct StorageWorker {
    home: Home,
    events: EventSender,
    /// The file of each replay that has been read or written, by the replay's name.
    known_files: HashMap<String, ReplayFile>,
}

impl StorageWorker {
    fn new(home: Home, events: EventSender) -> Self {
        Self {
            home,
            events,
            known_files: HashMap::new(),
        }
    }

    fn carry_out(&mut self, command: Command) {
        match command {
            Command::SaveReplay(entry, replay) => {
                if let Err(error) = self.save_replay(&entry.name, &replay) {
                    self.report_unsaved(format!("{error} ({})", self.home.replays().display()));
                }
            }
            Command::LoadReplay(name) => match self.load_replay(&name) {
                Ok(replay) => self.events.send(Message::Loaded(name, replay.into())),
                Err(error) => self.events.send(Message::Trouble(error.into())),
            },
            Command::ListReplays => self.start_scan(),
            Command::EditSettings(edit) => {
                if let Err(error) = self.edit_file(&edit) {
                    self.report_unsaved(error.to_string());
                }
            }
            Command::ReadFile(path) => self.events.send(read_for_app(Path::new(&path))),
            Command::SaveFile(name, text) => match self.export(&name, &text) {
                Ok(path) => self
                    .events
                    .send(Message::FileSaved(path.display().to_string())),
                Err(error) => self.report_unsaved(error.to_string()),
            },
            _ => {}
        }
    }

    fn report_unsaved(&self, cause: String) {
        self.events.send(Message::Trouble(Trouble::Unsaved(cause)));
    }

    /// A first scan of a large folder is slow, and saving must not wait for it.
    fn start_scan(&self) {
        let home = self.home.clone();
        let events = self.events.clone();
        thread::spawn(move || {
            let scan = library::scan(&home);
            events.send(Message::Library(scan.entries));
            for error in scan.errors {
                events.send(Message::Trouble(error.into()));
            }
        });
    }

    /// Changes the file as it is now, which another copy or its owner may have edited.
    fn edit_file(&self, edit: &SettingsEdit) -> Result<(), FileError> {
        let path = self.home.user_file(edit.file);
        let _lock = self.home.lock();
        let old_text = self.home.read_user_file(edit.file)?;
        let new_text = edit
            .apply(&old_text)
            .map_err(|error| FileError::new(&path, error))?;
        let access = if edit.file == Kept::Accounts {
            Access::OwnerOnly
        } else {
            Access::Usual
        };
        write_text(&path, access, &new_text)
    }

    fn export(&self, name: &str, text: &str) -> Result<PathBuf, FileError> {
        let path = self.home.exports().join(name);
        write_text(&path, Access::Usual, text)?;
        Ok(path)
    }

    fn file_of(&self, name: &str) -> ReplayFile {
        match self.known_files.get(name) {
            Some(file) => file.clone(),
            None => ReplayFile {
                path: self.home.replays().join(file_name(name)),
                fingerprint: None,
            },
        }
    }

    fn load_replay(&mut self, name: &str) -> Result<Replay, FileError> {
        let path = self.file_of(name).path;
        let fingerprint = Fingerprint::of(&path);
        let replay = read_replay(&path)?;
        self.known_files
            .insert(name.to_owned(), ReplayFile { path, fingerprint });
        Ok(replay)
    }

    /// Never writes over what someone else has put there: the game then goes on in a new file.
    fn save_replay(&mut self, name: &str, replay: &Replay) -> io::Result<()> {
        let text = replay.to_json();
        let folder = self.home.replays();
        fs::create_dir_all(&folder)?;
        let _lock = self.home.lock();
        let file = self.file_of(name);
        let on_disk = Fingerprint::of(&file.path);
        let path = if on_disk.is_none() || on_disk == file.fingerprint {
            file.path
        } else {
            unused_path(&folder, name)
        };
        write_atomically(&path, |out| out.write_all(text.as_bytes()))?;
        let fingerprint = Fingerprint::of(&path);
        self.known_files
            .insert(name.to_owned(), ReplayFile { path, fingerprint });
        Ok(())
    }
}

/// The first of `NAME-2.json`, `NAME-3.json` and so on that a folder lacks.
fn unused_path(folder: &Path, name: &str) -> PathBuf {
    let mut copy = 2;
    loop {
        let path = folder.join(format!("{name}-{copy}.json"));
        if !path.exists() {
            return path;
        }
        copy += 1;
    }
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

    const GAME: &str = r#"{"version": 1, "game": "blocks", "seed": 1, "inputs": [[0, "hard"]]}"#;

    #[test]
    fn two_copies_that_continue_one_game_both_keep_theirs() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().into());
        let (events, _queue) = EventSender::new(|| {});
        let mut first = StorageWorker::new(home.clone(), events.clone());
        let mut second = StorageWorker::new(home.clone(), events);

        let mut replay = Replay::from_json(GAME).unwrap();
        first.save_replay("game", &replay).unwrap();
        second.load_replay("game").unwrap();
        for input in ["left", "wall-right"] {
            replay.push(replay.end(), input.parse().unwrap());
            first.save_replay("game", &replay).unwrap();
            second.save_replay("game", &replay).unwrap();
        }

        let entries = library::scan(&home).entries;
        let mut names: Vec<_> = entries.into_iter().map(|entry| entry.name).collect();
        names.sort();
        assert_eq!(names, ["game", "game-2"]);
    }
}
