//! Reading text as people save it, and writing so that a crash leaves the old file or the new.

use std::fmt::Display;
use std::fs::{self, DirEntry, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{DecoderResult, UTF_8};
use flate2::read::MultiGzDecoder;
use tilefall_app::{Backup, HostEvent, LoadError, Trouble};
use tilefall_draw::Pixels;
use tilefall_rules::{Position, Replay, limits};

use super::picture::read_picture;
use super::temporary::Temporary;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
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

fn printable(path: &Path) -> String {
    crate::printable(&path.to_string_lossy())
}

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
enum ReadError {
    #[error("the file is larger than the limit of {} MiB", limit / MIB)]
    TooLarge { limit: usize },
    #[error("line {line}: this is not UTF-8 text; save the file as UTF-8")]
    NotText { line: usize },
    #[error(
        "this is no position or replay, as line {line} is not UTF-8 text. Give {}",
        Position::FORMS
    )]
    NoPosition { line: usize },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads UTF-8, or UTF-16 with a byte order mark, of at most `limit` bytes once any gzip is undone.
/// `-` is standard input.
pub fn read_text(path: &Path, limit: usize) -> Result<String, FileError> {
    read_bytes(path, limit)
        .and_then(|bytes| decode(&bytes))
        .map_err(|error| FileError::new(path, error))
}

/// As [`read_text`], for a file that the player hopes is a position or a replay. Of one that is
/// no text at all, such as a picture, the error says what would be.
pub fn read_position_text(path: &Path, limit: usize) -> Result<String, FileError> {
    let text = read_bytes(path, limit).and_then(|bytes| decode(&bytes));
    text.map_err(|error| match error {
        ReadError::NotText { line } => FileError::new(path, ReadError::NoPosition { line }),
        error => FileError::new(path, error),
    })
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

fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let mut decoder = UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or(0));
    // This leaves out half a character at the very end: the line feed that a shell adds to UTF-16.
    let is_last = false;
    match decoder.decode_to_string_without_replacement(bytes, &mut text, is_last) {
        (DecoderResult::InputEmpty, _) => {
            text.shrink_to_fit();
            Ok(text)
        }
        _ => Err(ReadError::NotText {
            line: text.matches('\n').count() + 1,
        }),
    }
}

/// Reads a file that the player has named or dropped. The event has its text or its picture, or
/// the error.
pub(super) fn read_for_app(path: &Path) -> HostEvent {
    let path = under_home(path);
    let event = if Pixels::is_file_name(&path.to_string_lossy()) {
        let picture = read_picture(&path).map_err(|error| FileError::new(&path, error));
        picture.map(HostEvent::PictureOpened)
    } else {
        read_position_text(&path, Backup::MAX_BYTES).map(HostEvent::FileOpened)
    };
    event.unwrap_or_else(|error| HostEvent::Trouble(error.into()))
}

/// A path that was typed into the game has had no shell to expand its `~`.
fn under_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// Reads a replay file, without running it.
pub(super) fn read_replay(path: &Path) -> Result<Replay, FileError> {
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

/// Whether nothing is at a path. One that cannot be looked at may well hold a file.
pub(super) fn is_free(path: &Path) -> bool {
    fs::symlink_metadata(path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
}

/// `NAME.json`, `NAME-2.json`, `NAME-3.json` and so on.
pub(super) fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let copies = (2..).map(move |copy| path.with_file_name(format!("{stem}-{copy}.{extension}")));
    std::iter::once(path.to_owned()).chain(copies)
}

/// The first of the [`numbered`] paths at which there is no file.
pub(super) fn unused_path(path: &Path) -> PathBuf {
    let is_unused = |path: &PathBuf| fs::symlink_metadata(path).is_err();
    numbered(path).find(is_unused).expect("numbers have no end")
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
    let mut options = File::options();
    options.write(true).create_new(true);
    if access == Access::OwnerOnly {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let (temporary, file) = Temporary::create_beside(&path, &options)?;
    let mut buffer = BufWriter::new(file);
    write(&mut buffer)?;
    buffer.into_inner()?.sync_all()?;
    temporary.rename_to(&path)
}

/// Writes a backup's file, whole or not at all, and so that only its owner can read it.
pub fn write_backup(text: &str, path: &Path) -> Result<(), FileError> {
    write_with_access(path, Access::OwnerOnly, |out| {
        out.write_all(text.as_bytes())
    })
    .map_err(|error| FileError::new(path, error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_read_in_each_encoding_that_has_a_mark() {
        let little_endian = b"\xff\xfeh\0i\0";
        let big_endian = b"\xfe\xff\0h\0i";
        let with_an_odd_byte = b"\xff\xfeh\0i\0\n";
        let utf8 = b"\xef\xbb\xbfhi";
        for bytes in [&little_endian[..], big_endian, with_an_odd_byte, utf8] {
            assert_eq!(decode(bytes).unwrap(), "hi");
        }
    }

    #[test]
    fn a_byte_that_is_not_utf8_is_reported_with_its_line() {
        let error = decode(b"a\nb\xe9c").unwrap_err();
        assert!(matches!(error, ReadError::NotText { line: 2 }), "{error}");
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
