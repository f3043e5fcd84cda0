//! Keeps two copies of the program from changing the player's files at the same moment.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

/// A copy holds the lock for one write. One that holds it for this long has been stopped.
const PATIENCE: Duration = Duration::from_secs(2);
const RETRY_AFTER: Duration = Duration::from_millis(2);

pub(super) struct FolderLock {
    path: PathBuf,
    /// Whether the last wait ran out. The lock is then tried, but not waited for.
    is_stuck: bool,
}

impl FolderLock {
    pub(super) fn new(path: PathBuf) -> Self {
        let is_stuck = false;
        Self { path, is_stuck }
    }

    /// Holds the lock until the returned file is dropped. Where it cannot be had, the caller goes
    /// on without it, as writes are still atomic.
    pub(super) fn acquire(&mut self) -> Option<File> {
        fs::create_dir_all(self.path.parent()?).ok()?;
        let file = File::create(&self.path).ok()?;
        let deadline = Instant::now() + PATIENCE;
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if self.is_stuck || Instant::now() >= deadline {
                self.is_stuck = true;
                return None;
            }
            thread::sleep(RETRY_AFTER);
        }
        self.is_stuck = false;
        Some(file)
    }

    pub(super) fn stuck(&self) -> Option<&Path> {
        self.is_stuck.then_some(&self.path)
    }
}
