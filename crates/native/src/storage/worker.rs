//! A thread that does the app's reading and writing, so that no key ever waits for a disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use tilefall_app::{Command, FileEdit, HostEvent, RequestId, Trouble, UserFile};

use super::files::{Access, FileError, read_for_app, write_with_access};
use super::home::Home;
use super::replays::ReplayFolder;
use super::scanner;
use crate::events::EventSender;

/// The handle to the storage thread. Dropping it waits until every command is done.
pub(crate) struct Storage {
    queue: Option<Sender<Command>>,
    thread: Option<JoinHandle<()>>,
}

impl Storage {
    pub(crate) fn open(home: Home, events: EventSender) -> Self {
        let (queue, commands) = channel();
        let thread = thread::spawn(move || {
            let mut worker = StorageWorker::new(home, events);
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

struct StorageWorker {
    home: Home,
    events: EventSender,
    replays: ReplayFolder,
    scanner: Sender<RequestId>,
}

impl StorageWorker {
    fn new(home: Home, events: EventSender) -> Self {
        Self {
            replays: ReplayFolder::new(home.clone()),
            scanner: scanner::start(home.clone(), events.clone()),
            home,
            events,
        }
    }

    fn carry_out(&mut self, command: Command) {
        match command {
            Command::SaveReplay(entry, replay) => {
                if let Err(error) = self.replays.save(&entry.name, &replay) {
                    self.report_folder_error(&error, &self.home.replays());
                }
            }
            Command::LoadReplay(id, name) => {
                let loaded = self.replays.load(&name).map(Box::new);
                self.events.send(HostEvent::Replay(id, loaded));
            }
            Command::DeleteReplays(names) => {
                if let Err(error) = self.replays.delete(&names) {
                    self.report_folder_error(&error, &self.home.trash());
                }
            }
            Command::RestoreReplays(names) => {
                if let Err(error) = self.replays.restore(&names) {
                    self.report_folder_error(&error, &self.home.trash());
                }
            }
            Command::Refresh(id) => {
                // As it has come through this queue, every earlier command is on the disk. The
                // scanner can only be gone after a panic, which has been reported.
                let _ = self.scanner.send(id);
            }
            Command::EditFile(edit) => {
                if let Err(error) = self.edit_file(&edit) {
                    self.report_unsaved(error.to_string());
                }
            }
            Command::ReadFile(path) => self.events.send(read_for_app(Path::new(&path))),
            Command::SaveFile { name, text } => match self.export(&name, &text) {
                Ok(path) => self
                    .events
                    .send(HostEvent::FileSaved(path.display().to_string())),
                Err(error) => self.report_unsaved(error.to_string()),
            },
            // The runner carries out the other commands itself.
            _ => {}
        }
    }

    fn report_folder_error(&self, error: &io::Error, folder: &Path) {
        self.report_unsaved(format!("{error} ({})", folder.display()));
    }

    fn report_unsaved(&self, cause: String) {
        self.events
            .send(HostEvent::Trouble(Trouble::Unsaved(cause)));
    }

    /// Changes the file as it is now, which another copy or its owner may have edited.
    fn edit_file(&self, edit: &FileEdit) -> Result<(), FileError> {
        let path = self.home.user_file(edit.file);
        let _lock = self.home.lock();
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

    fn export(&self, name: &str, text: &str) -> Result<PathBuf, FileError> {
        let path = self.home.exports().join(name);
        write_text(&path, Access::Usual, text)?;
        Ok(path)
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
    use std::time::Duration;

    use tilefall_app::Entry;
    use tilefall_rules::Replay;

    use super::*;

    const GAME: &str = r#"{"version": 1, "game": "blocks", "seed": 1, "inputs": [[0, "hard"]]}"#;

    fn save(name: &str) -> Command {
        let entry = Entry::read(name, GAME, 0).unwrap();
        Command::SaveReplay(entry, Box::new(Replay::from_json(GAME).unwrap()))
    }

    #[test]
    fn a_refresh_reflects_every_earlier_command() {
        let folder = tempfile::tempdir().unwrap();
        let (sender, events) = EventSender::new(|| {});
        let storage = Storage::open(Home::at(folder.path().into()), sender);
        storage.submit(save("kept"));
        storage.submit(save("deleted"));
        storage.submit(Command::DeleteReplays(vec!["deleted".into()]));
        storage.submit(Command::Refresh(RequestId(1)));

        let entries = loop {
            let event = events.recv_timeout(Duration::from_secs(60)).unwrap();
            if let HostEvent::Library(RequestId(1), entries) = event {
                break entries;
            }
        };
        let names: Vec<_> = entries.into_iter().map(|entry| entry.name).collect();
        assert_eq!(names, ["kept"]);
    }

    #[test]
    fn a_scan_that_has_not_ended_holds_up_neither_saving_nor_quitting() {
        let folder = tempfile::tempdir().unwrap();
        // Only the scanner sends events here, and its first one stops it for good.
        let (sender, _events) = EventSender::new(|| {
            loop {
                thread::park();
            }
        });
        let storage = Storage::open(Home::at(folder.path().into()), sender);
        storage.submit(Command::Refresh(RequestId(1)));
        storage.submit(save("game"));
        drop(storage);
        assert!(folder.path().join("replays/game.json").exists());
    }
}
