//! A thread that does the app's reading and writing, so that no key ever waits for a disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use tilefall_app::{Command, Kept, Message, SettingsEdit, Trouble};
use tilefall_rules::{Replay, limits};

use super::files::write_file;
use super::library::{self, Stamp, file_name};
use super::{FileError, Home, read_for_app, read_replay, read_text, write_atomically};
use crate::runner::Post;

/// Dropping it waits until all that it was given is done.
pub(crate) struct Store {
    jobs: Option<Sender<Command>>,
    thread: Option<JoinHandle<()>>,
}

impl Store {
    pub(crate) fn open(home: Home, post: Post) -> Self {
        let (jobs, queue) = channel();
        let mut clerk = Clerk {
            home,
            post,
            files: HashMap::new(),
        };
        let thread = thread::spawn(move || queue.into_iter().for_each(|job| clerk.carry_out(job)));
        Self {
            jobs: Some(jobs),
            thread: Some(thread),
        }
    }

    pub(crate) fn give(&self, job: Command) {
        // The thread can only be gone after a panic, which has been reported.
        let _ = self.jobs.as_ref().and_then(|jobs| jobs.send(job).ok());
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Clerk {
    home: Home,
    post: Post,
    /// For each replay that we have read or written: its file, and how we left it.
    files: HashMap<String, (PathBuf, Option<Stamp>)>,
}

impl Clerk {
    fn carry_out(&mut self, job: Command) {
        match job {
            Command::SaveReplay(entry, replay) => {
                if let Err(error) = self.save(&entry.name, &replay) {
                    let cause = format!("{error} ({})", self.home.replays().display());
                    (self.post)(Message::Trouble(Trouble::Unsaved(cause)));
                }
            }
            Command::LoadReplay(name) => {
                let (path, _) = self.file(&name);
                let stamp = Stamp::of(&path);
                (self.post)(match read_replay(&path) {
                    Ok(replay) => {
                        self.files.insert(name.clone(), (path, stamp));
                        Message::Loaded(name, replay.into())
                    }
                    Err(error) => Message::Trouble(error.into()),
                });
            }
            Command::ListReplays => {
                // A first look at a large folder is slow, and saving must not wait for it.
                let (home, post) = (self.home.clone(), self.post.clone());
                thread::spawn(move || {
                    let (entries, errors) = library::scan(&home);
                    post(Message::Library(entries));
                    errors
                        .into_iter()
                        .for_each(|error| post(Message::Trouble(error.into())));
                });
            }
            Command::EditSettings(edit) => {
                if let Err(error) = self.edit_settings(&edit) {
                    (self.post)(Message::Trouble(Trouble::Unsaved(error.to_string())));
                }
            }
            Command::ReadFile(path) => (self.post)(read_for_app(Path::new(&path))),
            Command::SaveFile(name, text) => {
                let path = self.home.exports().join(name);
                let written = fs::create_dir_all(self.home.exports())
                    .and_then(|()| write_atomically(&path, |out| out.write_all(text.as_bytes())));
                (self.post)(match written {
                    Ok(()) => Message::FileSaved(path.display().to_string()),
                    Err(error) => {
                        Message::Trouble(Trouble::Unsaved(FileError::new(&path, error).to_string()))
                    }
                });
            }
            _ => {}
        }
    }

    /// Changes the file as it is now, which another copy or its owner may have edited.
    fn edit_settings(&self, edit: &SettingsEdit) -> Result<(), FileError> {
        let (path, _lock) = (self.home.kept(edit.file), self.home.lock());
        let text = if path.exists() {
            read_text(&path, limits::TEXT_BYTES)?
        } else {
            String::new()
        };
        let text = edit
            .apply(&text)
            .map_err(|cause| FileError::new(&path, cause))?;
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        folder
            .and_then(|()| {
                write_file(&path, edit.file == Kept::Accounts, |out| {
                    out.write_all(text.as_bytes())
                })
            })
            .map_err(|error| FileError::new(&path, error))
    }

    fn file(&self, name: &str) -> (PathBuf, Option<Stamp>) {
        self.files
            .get(name)
            .cloned()
            .unwrap_or_else(|| (self.home.replays().join(file_name(name)), None))
    }

    /// Never writes over what someone else has put there: that game goes on in a new file.
    fn save(&mut self, name: &str, replay: &Replay) -> io::Result<()> {
        let (text, folder) = (replay.to_json(), self.home.replays());
        fs::create_dir_all(&folder)?;
        let _lock = self.home.lock();
        let (mut path, left_as) = self.file(name);
        if Stamp::of(&path).is_some_and(|stamp| Some(stamp) != left_as) {
            let mut others = (2..).map(|copy| folder.join(format!("{name}-{copy}.json")));
            path = others.find(|other| !other.exists()).unwrap_or(path);
        }
        write_atomically(&path, |out| out.write_all(text.as_bytes()))?;
        self.files
            .insert(name.into(), (path.clone(), Stamp::of(&path)));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    const GAME: &str = r#"{"version": 1, "game": "blocks", "seed": 1, "inputs": [[0, "hard"]]}"#;

    #[test]
    fn two_copies_that_continue_one_game_both_keep_theirs() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().into());
        let clerk = || Clerk {
            home: home.clone(),
            post: Arc::new(drop),
            files: HashMap::new(),
        };
        let (mut first, mut second) = (clerk(), clerk());
        let mut replay = Replay::from_json(GAME).unwrap();
        first.save("game", &replay).unwrap();
        second.carry_out(Command::LoadReplay("game".into()));
        for input in ["left", "wall-right"] {
            replay.push(replay.end(), input.parse().unwrap());
            first.save("game", &replay).unwrap();
            second.save("game", &replay).unwrap();
        }
        let mut names: Vec<_> = library::scan(&home)
            .0
            .into_iter()
            .map(|entry| entry.name)
            .collect();
        names.sort();
        assert_eq!(names, ["game", "game-2"]);
    }

    #[test]
    fn one_damaged_replay_hides_no_other_and_the_index_follows_changes() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().into());
        fs::create_dir(home.replays()).unwrap();
        let counts = |second: &str| {
            fs::write(home.replays().join("b.json"), second).unwrap();
            let (entries, errors) = library::scan(&home);
            (entries.len(), errors.len())
        };
        fs::write(home.replays().join("a.JSON"), GAME).unwrap();
        assert_eq!(
            [counts(GAME), counts(&GAME[1..]), counts(GAME)],
            [(2, 0), (1, 1), (2, 0)]
        );
    }
}
