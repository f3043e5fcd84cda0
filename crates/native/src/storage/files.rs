//! Reading text as people save it, and writing so that a crash leaves the old file or the new.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tilefall_app::{Message, Trouble};
use tilefall_rules::{Replay, limits};

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", printable(path))]
pub struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    /// A cause, and the file that it is about.
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self {
            path: path.into(),
            cause: cause.to_string(),
        }
    }
}

impl From<FileError> for Trouble {
    fn from(error: FileError) -> Self {
        Self::Unreadable {
            file: printable(&error.path),
            cause: error.cause,
        }
    }
}

fn printable(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "?")
}

/// Reads UTF-8, or UTF-16 with a byte order mark, of at most `limit` bytes once any gzip is undone.
/// `-` is standard input.
pub fn read_text(path: &Path, limit: usize) -> Result<String, FileError> {
    let too_large = || {
        io::Error::other(format!(
            "the file is larger than the limit of {} MiB",
            limit >> 20
        ))
    };
    let read = || {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else if fs::metadata(path)?.len() > limit as u64 {
            return Err(too_large());
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        if source.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
            return Err(too_large());
        }
        if bytes.starts_with(&[0x1f, 0x8b]) {
            let packed = std::mem::take(&mut bytes);
            if flate2::read::MultiGzDecoder::new(&packed[..])
                .take(limit as u64 + 1)
                .read_to_end(&mut bytes)?
                > limit
            {
                return Err(too_large());
            }
        }
        decode(bytes)
    };
    read().map_err(|error| FileError::new(path, error))
}

fn decode(bytes: Vec<u8>) -> io::Result<String> {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = sound.iter().filter(|&&byte| byte == b'\n').count() + 1;
                io::Error::other(format!(
                    "line {line}: this is not UTF-8 text; save the file as UTF-8"
                ))
            });
        }
    };
    let units: Vec<u16> = bytes[2..].as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16(&units).map_err(|_| io::Error::other("this is not sound UTF-16 text"))
}

/// A file that the player has named or dropped, as the app's message.
pub(crate) fn read_for_app(path: &Path) -> Message {
    read_text(path, limits::REPLAY_BYTES)
        .map_or_else(|error| Message::Trouble(error.into()), Message::Pasted)
}

/// Reads a replay file, without running it.
pub fn read_replay(path: &Path) -> Result<Replay, FileError> {
    Replay::from_json(&read_text(path, limits::REPLAY_BYTES)?)
        .map_err(|error| FileError::new(path, error))
}

/// Writes a replay file, whole or not at all.
pub fn write_replay(replay: &Replay, path: &Path) -> Result<(), FileError> {
    write_atomically(path, |out| out.write_all(replay.to_json().as_bytes()))
        .map_err(|error| FileError::new(path, error))
}

/// Writes beside `path`, and takes its place only once all is on the disk.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    write_file(path, false, write)
}

/// As [`write_atomically`]. Only its owner can read a file that `is_secret`.
pub(super) fn write_file(
    path: &Path,
    is_secret: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut options = File::options();
    if is_secret {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    // A settings file is often a link into a folder of dotfiles, and should stay one.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let draft = path.with_file_name(format!(".{name}.{}.tmp", std::process::id()));
    let written = options
        .write(true)
        .create(true)
        .truncate(true)
        .open(&draft)
        .and_then(|file| {
            let mut buffer = io::BufWriter::new(&file);
            write(&mut buffer)?;
            buffer.flush()?;
            file.sync_all()?;
            fs::rename(&draft, path)
        });
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_from_windows_is_read_and_other_bytes_are_named() {
        assert_eq!(decode(vec![0xff, 0xfe, b'h', 0, b'i', 0]).unwrap(), "hi");
        assert!(
            decode(b"a\nb\xe9".to_vec())
                .unwrap_err()
                .to_string()
                .starts_with("line 2: ")
        );
    }

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.json");
        write_atomically(&path, |out| out.write_all(b"old")).unwrap();
        let full = write_atomically(&path, |out| {
            out.write_all(b"ne")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(full.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
