//! Keeps deleted replays for 30 days.
//!
//! Each deletion has a folder of its own in the trash, named by its Unix time in milliseconds. So
//! a file keeps its name and its modification time, and never meets another of the same name.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::files::list_folder;

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

fn unix_ms(time: SystemTime) -> u128 {
    time.duration_since(UNIX_EPOCH)
        .map_or(0, |elapsed| elapsed.as_millis())
}

/// Makes a new, empty folder for the files of one deletion.
pub(super) fn new_folder(trash: &Path, now: SystemTime) -> io::Result<PathBuf> {
    fs::create_dir_all(trash)?;
    let mut name = unix_ms(now);
    loop {
        let folder = trash.join(name.to_string());
        match fs::create_dir(&folder) {
            Ok(()) => return Ok(folder),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => name += 1,
            Err(error) => return Err(error),
        }
    }
}

/// Removes for good what was deleted over 30 days ago. Whatever else is in the trash stays.
pub(super) fn remove_expired(trash: &Path, now: SystemTime) {
    let cutoff = unix_ms(now).saturating_sub(KEPT_FOR.as_millis());
    for folder in list_folder(trash) {
        if let Ok(deleted_at) = folder.file_name().to_string_lossy().parse::<u128>()
            && deleted_at < cutoff
        {
            // If this fails, the next refresh tries again.
            let _ = fs::remove_dir_all(folder.path());
        }
    }
}

/// Moves a file to a path that is free, and keeps its modification time.
pub(super) fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        // The folder of replays may be a link to another disk.
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            copy_file(from, to)?;
            fs::remove_file(from)
        }
        result => result,
    }
}

fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut source = File::open(from)?;
    let modified = source.metadata()?.modified()?;
    let mut copy = File::create_new(to)?;
    let copied = io::copy(&mut source, &mut copy)
        .and_then(|_| copy.set_modified(modified))
        .and_then(|()| copy.sync_all());
    if copied.is_err() {
        // The copy's error is the one to report.
        let _ = fs::remove_file(to);
    }
    copied
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: Duration = Duration::from_secs(24 * 60 * 60);

    #[test]
    fn two_deletions_at_the_same_moment_have_separate_folders() {
        let trash = tempfile::tempdir().unwrap();
        let now = SystemTime::now();
        let first = new_folder(trash.path(), now).unwrap();
        let second = new_folder(trash.path(), now).unwrap();
        assert_ne!(first, second);
    }

    #[test]
    fn only_what_was_deleted_over_30_days_ago_is_removed() {
        let trash = tempfile::tempdir().unwrap();
        let now = SystemTime::now();
        let [old, recent] = [31, 29].map(|days_ago| {
            let folder = new_folder(trash.path(), now - DAY * days_ago).unwrap();
            let file = folder.join("game.json");
            // A game's own age does not count.
            File::create(&file)
                .unwrap()
                .set_modified(now - DAY * 400)
                .unwrap();
            file
        });
        let not_ours = trash.path().join("notes");
        fs::create_dir(&not_ours).unwrap();

        remove_expired(trash.path(), now);
        assert!(!old.exists());
        assert!(recent.exists());
        assert!(not_ours.exists());
    }

    #[test]
    fn a_copy_for_another_disk_keeps_the_modification_time() {
        let folder = tempfile::tempdir().unwrap();
        let from = folder.path().join("from");
        let to = folder.path().join("to");
        let modified = UNIX_EPOCH + DAY * 10_000;
        File::create(&from).unwrap().set_modified(modified).unwrap();
        copy_file(&from, &to).unwrap();
        assert_eq!(fs::metadata(&to).unwrap().modified().unwrap(), modified);
    }
}
