//! What the client has to say to the player. The app puts it into words.

use tilefall_bots::Unsupported;
use tilefall_coach::review::Purpose;
use tilefall_draw::SheetError;
use tilefall_import::{GameName, ImportError};
use tilefall_protocol::v2::Fault;
use tilefall_referee::Denial;
use tilefall_rules::ReadError;
use tilefall_ui::Key;

use crate::backup::BackupError;
use crate::host::{BotFailure, Trouble};
use crate::merge::MergeReport;
use crate::settings::Action;

/// Something that the player should know.
#[derive(Debug)]
pub enum Notice {
    /// A fault outside the app.
    Trouble(Trouble),
    /// A game that has just ended could not be stored, for this reason. It is said even if the
    /// same fault has been before.
    ResultUnsaved(String),
    /// What could not be stored has been, so the warnings of that are over.
    SavedAtLast,
    /// A backup cannot be made or read.
    Backup(BackupError),
    /// A backup has been restored.
    Restored(MergeReport),
    /// A file of another program has been imported.
    Imported(ImportReport),
    /// None of its games could be.
    NotImported(ImportError),
    /// A picture has become the player's skin.
    SkinOpened,
    /// A picture has not the shape of a skin's sheet.
    NoSheet(SheetError),
    /// A sheet has nothing drawn on it.
    ClearSheet,
    /// A line of the settings file was not understood.
    BadSetting(String),
    /// A position or a replay is not sound.
    Unreadable(ReadError),
    /// The referee would not do something.
    Denied(Denial),
    /// The bot cannot play this board.
    Unsupported(Unsupported),
    /// The bot that was asked for a hint or a review gave no answer.
    BotFailed(BotFailure),
    /// A bot in a game gave no move, and so loses.
    BotForfeits(BotFailure),
    /// There is no replay of the name that was asked for.
    ReplayMissing,
    /// A match against someone who is not here cannot be played on.
    CannotContinue,
    /// What the move of a hint is for.
    Hint(Purpose),
    /// A game with no moves has nothing to review.
    NoMoves,
    /// No moves reach a puzzle's goal any more.
    GoalLost,
    /// The solver has found no way through a drill.
    NoWayFound,
    /// The bag of a drill cannot build its shape.
    BagCannotBuild,
    /// There is no lesson or puzzle of the id that was asked for.
    NothingToStudy,
    /// No failed puzzle is due to be tried again.
    NoPuzzleDue,
    /// The list of mistakes has reached its limit.
    MistakesFull,
    /// A mistake or a draft is too large for its file.
    TooLargeToKeep,
    /// A key has been given to an action, and so taken from this one.
    KeyTaken(Key, Action),
    /// A file has been saved at this path.
    FileSaved(String),
    /// This text is on the clipboard.
    Copied(String),
    /// The server has refused something, or cannot be reached.
    Server(Fault),
    /// The server no longer judges the game, which goes on here.
    Voided(Fault),
    /// The server no longer judges the game, which cannot go on here.
    BrokenOff(Fault),
    /// The game has ended and is stored, and its end was not seen here.
    EndedUnseen,
    /// The player is no longer in their room.
    OutOfRoom(Fault),
    /// The player of this name waits in a room for this one.
    Challenged(String),
    /// A replay is on its way to the server.
    Sharing,
    /// A replay can be shared only under a name.
    ShareNeedsName,
    /// A replay is past the server's limit.
    ShareTooLarge,
}

/// What has come of the games of one file.
#[derive(Debug, Default)]
pub struct ImportReport {
    /// How many are new in the library.
    pub added: usize,
    /// How many were there already.
    pub present: usize,
    /// Those that cannot be had, the first of the file first.
    pub refused: Vec<RefusedGame>,
}

/// A game that cannot be imported.
#[derive(Debug)]
pub struct RefusedGame {
    /// Its place in its file.
    pub name: GameName,
    /// The cause.
    pub error: ImportError,
}
