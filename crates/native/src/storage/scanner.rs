//! The thread that answers refreshes. A first scan of a large folder is slow, and saving must not
//! wait for it.

use std::collections::HashSet;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::SystemTime;

use tilefall_app::{HostEvent, RequestId, UserFile};

use super::files::FileError;
use super::home::Home;
use super::{library, trash};
use crate::events::EventSender;

/// Starts the thread, and returns the queue for its requests. The program's exit does not wait for
/// it, as it writes only a cache.
pub(super) fn start(home: Home, events: EventSender) -> Sender<RequestId> {
    let (queue, requests) = channel();
    thread::spawn(move || Scanner::new(home, events).run(&requests));
    queue
}

struct Scanner {
    home: Home,
    events: EventSender,
    /// What the last scan found wrong. The player is not warned of it again at every refresh.
    reported: HashSet<FileError>,
}

impl Scanner {
    fn new(home: Home, events: EventSender) -> Self {
        Self {
            home,
            events,
            reported: HashSet::new(),
        }
    }

    fn run(&mut self, requests: &Receiver<RequestId>) {
        for oldest in requests {
            // The app wants only the answer to its latest request.
            let latest = requests.try_iter().last().unwrap_or(oldest);
            self.refresh(latest);
            trash::remove_expired(&self.home.trash(), SystemTime::now());
        }
    }

    fn refresh(&mut self, id: RequestId) {
        for file in UserFile::SHARED {
            // The app keeps what it has of a file that cannot be read.
            if let Ok(text) = self.home.read_user_file(file) {
                self.events.send(HostEvent::UserFile(id, file, text));
            }
        }
        let scan = library::scan(&self.home);
        self.events.send(HostEvent::Library(id, scan.entries));
        for error in &scan.errors {
            if !self.reported.contains(error) {
                self.events.send(HostEvent::Trouble(error.clone().into()));
            }
        }
        self.reported = scan.errors.into_iter().collect();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn scanner_in(folder: &tempfile::TempDir) -> (Scanner, Receiver<HostEvent>) {
        let (sender, events) = EventSender::new(|| {});
        (Scanner::new(Home::at(folder.path().into()), sender), events)
    }

    #[test]
    fn refreshes_that_wait_together_get_one_answer_to_the_latest() {
        let folder = tempfile::tempdir().unwrap();
        let (mut scanner, events) = scanner_in(&folder);
        let (queue, requests) = channel();
        for id in [1, 2, 3] {
            queue.send(RequestId(id)).unwrap();
        }
        drop(queue);
        scanner.run(&requests);

        let mut answered = Vec::new();
        for event in events.try_iter() {
            if let HostEvent::Library(id, _) = event {
                answered.push(id);
            }
        }
        assert_eq!(answered, [RequestId(3)]);
    }

    #[test]
    fn a_refresh_brings_what_another_copy_has_starred() {
        let folder = tempfile::tempdir().unwrap();
        let (mut scanner, events) = scanner_in(&folder);
        let stars = "[starred]\ngame = true\n";
        fs::write(folder.path().join("library.toml"), stars).unwrap();
        scanner.refresh(RequestId(1));

        let text = events.try_iter().find_map(|event| match event {
            HostEvent::UserFile(RequestId(1), UserFile::Library, text) => Some(text),
            _ => None,
        });
        assert_eq!(text.as_deref(), Some(stars));
    }

    #[test]
    fn a_damaged_replay_is_reported_once_however_many_refreshes_follow() {
        let folder = tempfile::tempdir().unwrap();
        let (mut scanner, events) = scanner_in(&folder);
        fs::create_dir(folder.path().join("replays")).unwrap();
        fs::write(folder.path().join("replays/cut.json"), "{").unwrap();
        scanner.refresh(RequestId(1));
        scanner.refresh(RequestId(2));

        let warnings = events
            .try_iter()
            .filter(|event| matches!(event, HostEvent::Trouble(_)));
        assert_eq!(warnings.count(), 1);
    }
}
