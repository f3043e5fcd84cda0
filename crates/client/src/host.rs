//! What the client asks of its host, and what the host reports.

use std::sync::Arc;

use tilefall_bots::Line;
use tilefall_coach::review::Judgement;
use tilefall_coach::{Bundle, ClearReport, Finding, Task};
use tilefall_draw::Pixels;
use tilefall_import::{ImportError, ImportedGame};
use tilefall_locale::Language;
use tilefall_rules::{Millis, Replay};
use tilefall_stage::{Music, Sound};

use crate::backup::{Backup, StoredReplay};
use crate::entry::Entry;
use crate::user_file::{FileEdit, UserFile};

/// The time of a message.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    /// From a clock that never goes back.
    pub steady: Millis,
    /// Since 1970 began.
    pub unix_seconds: u64,
}

/// What a host can do, and what its user prefers.
#[derive(Clone, Debug, Default)]
pub struct Host {
    /// How to name the settings file to the player.
    pub settings_name: String,
    /// Whether colours cannot be told apart here, which turns marks on.
    pub is_colourless: bool,
    /// Whether there is anything to quit to.
    pub can_quit: bool,
    /// Whether sound is off until the player asks for it.
    pub is_quiet: bool,
    /// Whether the system asks for reduced motion.
    pub prefers_reduced_motion: bool,
    /// Whether whole frames are cheap enough for a background that moves, and screens that slide.
    pub has_cheap_frames: bool,
    /// Whether a finger is the main way of pointing.
    pub has_touch: bool,
    /// Whether gamepads can be read.
    pub has_gamepads: bool,
    /// Whether [`Command::ToggleFullScreen`] does anything.
    pub has_full_screen: bool,
    /// Whether [`Command::PickFile`] works. If not, the host has paths, for [`Command::ReadFile`].
    pub has_file_picker: bool,
    /// How many threads can run at once, or 0 if that is not known.
    pub cores: usize,
    /// The site that the game was loaded from. It is the server until the player has used another.
    pub home_site: Option<String>,
    /// The language to use if the settings name none.
    pub system_language: Language,
    /// A language asked for at this start, which beats the settings until the player picks another.
    pub language: Option<Language>,
}

/// Names a request, so that its answer finds whoever asked, however late it comes.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct RequestId(pub u64);

/// Something for the host to do.
#[derive(Debug)]
pub enum Command {
    /// Change what is stored, and answer with [`HostEvent::Written`]. A write that fails comes
    /// again later, with the same id.
    Write(RequestId, Arc<Write>),
    /// Keep a replay that is not in the library, so that a reload of this page can load it by this
    /// name. A host that has no reload does nothing.
    StashReplay(String, Box<Replay>),
    /// Answer with [`HostEvent::Replay`], from the library or else from the stash.
    LoadReplay(RequestId, String),
    /// Answer with [`HostEvent::Library`], and with [`HostEvent::UserFile`] for each of
    /// [`UserFile::SHARED`] that can be read. The answers reflect every command before this one.
    Refresh(RequestId),
    /// Answer with [`HostEvent::Everything`]. The answer reflects every command before this one.
    ReadEverything(RequestId),
    /// Answer with [`HostEvent::Lessons`].
    LoadLessons,
    /// Import the games in the text of another program's file, without holding up the app, and
    /// answer with [`HostEvent::Imported`].
    Import(String),
    /// Have a bot or a solver think, without holding up the app, and answer with
    /// [`HostEvent::of_answer`].
    AskBot(BotRequest),
    /// Stop work on that request. It needs no answer.
    CancelBot(RequestId),
    /// Open a WebSocket to this URL, in place of any other.
    Connect(String),
    /// Send a text on it.
    Send(String),
    /// Close it.
    Disconnect,
    /// Put text on the clipboard, or else answer with [`HostEvent::CopyFailed`].
    Copy(String),
    /// Read the file at this path, and answer with [`HostEvent::FileOpened`] or
    /// [`HostEvent::PictureOpened`].
    ReadFile(String),
    /// Let the player pick a file, and answer in the same way.
    PickFile,
    /// Play a sound, over any others.
    Play(Sound),
    /// Play this music from now on. With none, stop, and keep the place in the tune.
    Music(Option<Music>),
    /// Fill the screen, or stop filling it.
    ToggleFullScreen,
    /// Finish storing, and end.
    Quit,
}

/// A change to what a host stores. Making it twice does no more harm than making it once.
#[derive(Debug)]
pub enum Write {
    /// Store a replay under the entry's name.
    Replay(Entry, Box<Replay>),
    /// Store replays from a backup. Where a name is taken by another replay, find a free one.
    Add(Vec<StoredReplay>),
    /// Move the replays of these names to the trash, which keeps them for 30 days.
    Delete(Vec<String>),
    /// Move them back.
    Undelete(Vec<String>),
    /// Change a small file.
    Edit(FileEdit),
    /// Give the player a file, and send [`HostEvent::FileSaved`].
    Export(Export),
}

/// A file for the player. It never replaces another.
#[derive(Debug)]
pub struct Export {
    /// The name that it should have.
    pub name: String,
    /// What it holds.
    pub text: String,
    /// Whether only its owner should be able to read it.
    pub is_secret: bool,
}

/// Why storage could not be written or read, in the words of the system.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StorageFailure(pub String);

/// A question for a bot or a solver.
#[derive(Debug)]
pub struct BotRequest {
    /// Names its answer.
    pub id: RequestId,
    /// Which worker it goes to.
    pub lane: Lane,
    /// The question.
    pub task: Task,
}

/// Each lane has a thread or a worker of its own, so that a review never holds up an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    /// The moves of our bots, which a running game waits for.
    Play,
    /// The moves of the outside bot that the host was started with.
    Outside,
    /// Hints, retries and solvers. Only these report their progress.
    Analysis,
    /// The moves of a review, in a lane for each core.
    Review(u8),
}

/// An answer to a [`Command`], or other news from outside.
#[derive(Debug)]
pub enum HostEvent {
    /// The answer to the [`Command::Write`] with this id.
    Written(RequestId, Result<(), StorageFailure>),
    /// The answer to the [`Command::ReadEverything`] with this id.
    Everything(RequestId, Result<Box<Backup>, StorageFailure>),
    /// Every replay in the library, for the [`Command::Refresh`] with this id.
    Library(RequestId, Vec<Entry>),
    /// The text of a small file, for the [`Command::Refresh`] with this id.
    UserFile(RequestId, UserFile, String),
    /// Another tab has changed what is stored, so a refresh is due.
    StorageChanged,
    /// The answer to the [`Command::LoadReplay`] with this id.
    Replay(RequestId, Result<Box<Replay>, LoadError>),
    /// How much of a bot's work on a request is done, from 0 to 1.
    BotProgress(RequestId, f32),
    /// A bot's moves, the best first; or why it has none.
    BotAnswer(RequestId, Result<Vec<Line>, BotFailure>),
    /// The coach's verdict on a move.
    Judgement(RequestId, Box<Judgement>),
    /// A position's perfect clears, or nothing if the search for them is too large.
    Clears(RequestId, Option<ClearReport>),
    /// The answer to the oldest [`Command::Import`] that has had none.
    Imported(Result<Vec<ImportedGame>, ImportError>),
    /// The lessons and puzzles, or why they could not be had.
    Lessons(Result<Box<Bundle>, String>),
    /// From the connection that [`Command::Connect`] last asked for.
    Socket(SocketEvent),
    /// The text of a file that was picked, dropped or named.
    FileOpened(String),
    /// The same, of a picture.
    PictureOpened(Pixels),
    /// Where [`Write::Export`] has put its file.
    FileSaved(String),
    /// This text could not be put on the clipboard, so the player must be shown it.
    CopyFailed(String),
    /// Something went wrong that the player should know of.
    Trouble(Trouble),
}

impl HostEvent {
    /// The answer to the [`Command::AskBot`] with this id.
    pub fn of_answer(id: RequestId, answer: Result<Finding, BotFailure>) -> Self {
        match answer {
            Ok(Finding::Lines(lines)) => Self::BotAnswer(id, Ok(lines)),
            Ok(Finding::Clears(report)) => Self::Clears(id, report),
            Ok(Finding::Judgement(judgement)) => Self::Judgement(id, judgement),
            Err(failure) => Self::BotAnswer(id, Err(failure)),
        }
    }
}

/// Why a replay did not load.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoadError {
    /// Nothing is stored under its name.
    Missing,
    /// It is there, but could not be read.
    Unreadable {
        /// Its file, or its name.
        file: String,
        /// What is wrong.
        cause: String,
    },
}

/// Why a bot gave no move, in the words of the bot or of the system that ran it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BotFailure(pub String);

/// What a connection did.
#[derive(Debug)]
pub enum SocketEvent {
    /// It is open.
    Opened,
    /// It brought a text.
    Text(String),
    /// It has closed or could not be made, with the cause if that is known.
    Closed(String),
}

/// A fault outside the app. Play goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// Something could not be stored, for this reason.
    Unsaved(String),
    /// What is stored could not be read, for this reason.
    StorageUnreadable(String),
    /// Storage has not answered for some seconds.
    StorageStuck,
    /// Another copy holds this lock and does not let go, so writes go on without it.
    LockHeld(String),
    /// The program ends with something unsaved, which it has put in the backup at this path.
    Rescued(String),
    /// The program ends with something unsaved, and could not make that backup, for this reason.
    Lost(String),
    /// The host has no font for this language.
    NoFont(Language),
    /// The game that was asked for at the start cannot be played, for this reason.
    Unplayable(String),
    /// The page's address has this after its `#`, which names no place.
    UnknownAddress(String),
    /// A file could not be read. It has been left as it was.
    Unreadable {
        /// Its name.
        file: String,
        /// The place in it, and what is wrong there.
        cause: String,
    },
}
