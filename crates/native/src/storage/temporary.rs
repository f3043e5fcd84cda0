//! The files that are written beside their final place, and must not outlive a command.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io, process};

use crate::signals::{self, Signal};

/// What a shell gives a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A hidden file that is removed when this is dropped, unless it has been renamed.
pub(super) struct Temporary(PathBuf);

impl Temporary {
    pub(super) fn create_beside(
        path: &Path,
        options: &fs::OpenOptions,
    ) -> io::Result<(Self, fs::File)> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let temporary = path.with_file_name(format!(".{name}.{}.tmp", process::id()));
        // An earlier process of the same id may have left one. If it stays, opening says why.
        let _ = fs::remove_file(&temporary);
        let mut unfinished = unfinished();
        let file = options.open(&temporary)?;
        unfinished.push(temporary.clone());
        Ok((Self(temporary), file))
    }

    pub(super) fn rename_to(self, path: &Path) -> io::Result<()> {
        fs::rename(&self.0, path)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        // After a rename there is no such file.
        let _ = fs::remove_file(&self.0);
        unfinished().retain(|path| *path != self.0);
    }
}

/// From now on, Ctrl-C removes any half-written file, calls `report` and ends the process. A limit
/// on the size of files is a failed write, and no longer ends it.
pub fn clean_up_on_interrupt(report: fn()) -> io::Result<()> {
    signals::listen(move |signal| match signal {
        Signal::End => {
            // The list stays locked, so that no other file is begun.
            let unfinished = unfinished();
            for path in unfinished.iter() {
                // One that is gone has just been finished.
                let _ = fs::remove_file(path);
            }
            report();
            process::exit(INTERRUPTED);
        }
        Signal::Suspend => signals::suspend(),
        Signal::Continued | Signal::Resized => {}
    })
}
