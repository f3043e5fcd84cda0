//! Reading text as people save it, and writing so that a crash leaves the old file or the new.

use std::fmt::Display;
use std::fs::{self, DirEntry, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use tilefall_app::{HostEvent, LoadError, Trouble};
use tilefall_rules::{Replay, limits};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const UTF16_LE_BOM: [u8; 2] = [0xff, 0xfe];
const UTF16_BE_BOM: [u8; 2] = [0xfe, 0xff];
const MIB: usize = 1 << 20;

/// Any error, with the file that it is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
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

impl From<FileError> for LoadError {
    fn from(error: FileError) -> Self {
        Self::Unreadable {
            file: printable(&error.path),
            cause: error.cause,
        }
    }
}

/// A file's name can hold escape sequences, which must not reach a terminal.
fn printable(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "?")
}

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
enum ReadError {
    #[error("the file is larger than the limit of {} MiB", limit / MIB)]
    TooLarge { limit: usize },
    #[error("line {line}: this is not UTF-8 text; save the file as UTF-8")]
    NotUtf8 { line: usize },
    #[error("this is not sound UTF-16 text")]
    NotUtf16,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads UTF-8, or UTF-16 with a byte order mark, of at most `limit` bytes once any gzip is undone.
/// `-` is standard input.
pub fn read_text(path: &Path, limit: usize) -> Result<String, FileError> {
    read_bytes(path, limit)
        .and_then(decode)
        .map_err(|error| FileError::new(path, error))
}

fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, ReadError> {
    let bytes = if path == Path::new("-") {
        read_at_most(io::stdin(), limit)?
    } else if fs::metadata(path)?.len() > limit as u64 {
        return Err(ReadError::TooLarge { limit });
    } else {
        read_at_most(File::open(path)?, limit)?
    };
    if bytes.starts_with(&GZIP_MAGIC) {
        return read_at_most(MultiGzDecoder::new(bytes.as_slice()), limit);
    }
    Ok(bytes)
}

fn read_at_most(source: impl Read, limit: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(ReadError::TooLarge { limit });
    }
    Ok(bytes)
}

fn decode(bytes: Vec<u8>) -> Result<String, ReadError> {
    if let Some(body) = bytes.strip_prefix(&UTF16_LE_BOM) {
        return decode_utf16(body, u16::from_le_bytes);
    }
    if let Some(body) = bytes.strip_prefix(&UTF16_BE_BOM) {
        return decode_utf16(body, u16::from_be_bytes);
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line_feeds = valid.iter().filter(|&&byte| byte == b'\n').count();
        ReadError::NotUtf8 {
            line: line_feeds + 1,
        }
    })
}

fn decode_utf16(bytes: &[u8], to_unit: fn([u8; 2]) -> u16) -> Result<String, ReadError> {
    let (pairs, _odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(to_unit).collect();
    String::from_utf16(&units).map_err(|_| ReadError::NotUtf16)
}

/// Reads a file that the player has named or dropped. The event has its text, or the error.
pub(crate) fn read_for_app(path: &Path) -> HostEvent {
    match read_text(path, limits::REPLAY_BYTES) {
        Ok(text) => HostEvent::FileOpened(text),
        Err(error) => HostEvent::Trouble(error.into()),
    }
}

/// Reads a replay file, without running it.
pub fn read_replay(path: &Path) -> Result<Replay, FileError> {
    let text = read_text(path, limits::REPLAY_BYTES)?;
    Replay::from_json(&text).map_err(|error| FileError::new(path, error))
}

/// Writes a replay file, whole or not at all.
pub fn write_replay(replay: &Replay, path: &Path) -> Result<(), FileError> {
    write_atomically(path, |out| out.write_all(replay.to_json().as_bytes()))
        .map_err(|error| FileError::new(path, error))
}

/// A folder that cannot be listed, as one that has not been made yet, counts as empty.
pub(super) fn list_folder(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let listing = fs::read_dir(folder).into_iter().flatten();
    listing.filter_map(Result::ok)
}

/// Who may read a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    /// Whoever the umask allows.
    Usual,
    /// Its owner alone, on Unix. Elsewhere the folder's permissions decide.
    OwnerOnly,
}

/// Writes a temporary file beside `path`, and renames it only once all of it is on the disk.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    write_with_access(path, Access::Usual, write)
}

/// As [`write_atomically`], with a choice of who may read the file.
pub(super) fn write_with_access(
    path: &Path,
    access: Access,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // A settings file is often a link into a folder of dotfiles, and should stay one.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let temporary = path.with_file_name(format!(".{name}.{}.tmp", std::process::id()));
    let written =
        write_synced(&temporary, access, write).and_then(|()| fs::rename(&temporary, &path));
    if written.is_err() {
        // The write's error is the one to report, and the file may never have been made.
        let _ = fs::remove_file(&temporary);
    }
    written
}

fn write_synced(
    path: &Path,
    access: Access,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut options = File::options();
    options.write(true).create(true).truncate(true);
    if access == Access::OwnerOnly {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let file = options.open(path)?;
    let mut buffer = BufWriter::new(&file);
    write(&mut buffer)?;
    buffer.flush()?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_as_windows_saves_it_is_read() {
        let bytes = vec![0xff, 0xfe, b'h', 0, b'i', 0];
        assert_eq!(decode(bytes).unwrap(), "hi");
    }

    #[test]
    fn a_byte_that_is_not_utf8_is_reported_with_its_line() {
        let error = decode(b"a\nb\xe9".to_vec()).unwrap_err();
        assert!(matches!(error, ReadError::NotUtf8 { line: 2 }), "{error}");
    }

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.json");
        write_atomically(&path, |out| out.write_all(b"old")).unwrap();
        let on_a_full_disk = write_atomically(&path, |out| {
            out.write_all(b"ne")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(on_a_full_disk.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
