//! What passes between the app and whichever host runs it.

use tilefall_bots::{Line, Question};
use tilefall_draw::{Point, Surface};
use tilefall_referee::GameRequest;
use tilefall_rules::{Millis, Replay};

use crate::{Entry, Key, KeyState, Language, Player, SettingsEdit, Sound, Visit};

/// All that the app needs to start.
#[derive(Debug)]
pub struct Boot {
    /// What the host is like.
    pub host: Host,
    /// What it draws on.
    pub surface: Surface,
    /// The source of every seed.
    pub entropy: [u8; 32],
    /// The text of each of [`Kept::ALL`](crate::Kept::ALL); empty if there is none.
    pub kept: [String; 3],
    /// The first screen.
    pub launch: Launch,
}

/// What a host can do, and what its user prefers.
#[derive(Clone, Debug, Default)]
pub struct Host {
    /// How to name the settings file to the player.
    pub settings_name: String,
    /// Whether colours cannot be told apart here, which turns marks on.
    pub colourless: bool,
    /// Whether there is anything to quit to.
    pub can_quit: bool,
    /// Whether sound is off until the player asks for it.
    pub quiet: bool,
    /// Whether the system asks for reduced motion.
    pub prefers_calm: bool,
    /// Whether a finger is the main way of pointing.
    pub has_touch: bool,
    /// Whether gamepads can be read.
    pub has_gamepads: bool,
    /// Whether [`Command::ToggleFullScreen`] does anything.
    pub has_full_screen: bool,
    /// Whether the host has dialogs for [`Command::Ask`] and [`Command::PickFile`]. If not, it has
    /// paths, for [`Command::ReadFile`].
    pub has_dialogs: bool,
    /// The server to offer until the player has used one.
    pub home_server: Option<String>,
    /// The language to use if the settings name none.
    pub system_language: Language,
    /// A language asked for at this start, which beats the settings.
    pub language: Option<Language>,
}

/// The first screen.
#[derive(Debug, Default)]
pub enum Launch {
    /// The menu.
    #[default]
    Menu,
    /// A new game. The settings supply its handling.
    Play(Box<GameRequest>),
    /// A match.
    Match(Box<[GameRequest; 2]>, [Player; 2]),
    /// A server.
    Visit(Visit),
    /// The saved game of this name.
    Continue(String),
    /// A replay in the viewer.
    Watch(Box<Replay>),
}

/// The time of a message.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    /// From a clock that never goes back.
    pub steady: Millis,
    /// Since 1970 began.
    pub unix_seconds: u64,
}

/// Something that happened in the host.
#[derive(Debug)]
pub enum Message {
    /// The time that [`App::wake`](crate::App::wake) asked for has come.
    Wake,
    /// A key or a gamepad button.
    Key(Key, KeyState),
    /// The character that a key has typed. Its [`Message::Key`] comes first.
    Typed(char),
    /// Text from the clipboard, from a dialog, or from a file that was picked or dropped.
    Pasted(String),
    /// The answer to [`Command::SaveFile`]: where the file is.
    FileSaved(String),
    /// The mouse or a finger.
    Pointer(Pointer),
    /// The wheel turned by so many lines, downwards.
    Scroll(i32),
    /// The surface has a new size.
    Resized(Surface),
    /// Keys go elsewhere now, or the program is about to be suspended.
    FocusLost,
    /// The program is about to end. The app saves, and answers with [`Command::Quit`].
    Closing,
    /// The answer to [`Command::ListReplays`].
    Library(Vec<Entry>),
    /// The answer to [`Command::LoadReplay`], with the name that was asked for.
    Loaded(String, Box<Replay>),
    /// The answer to the [`Command::Think`] with this ticket, or why there is none.
    Answer(u64, Result<Vec<Line>, String>),
    /// From the connection that [`Command::Connect`] last asked for.
    Wire(Wire),
    /// Something went wrong that the player should know of.
    Trouble(Trouble),
}

/// What a connection did.
#[derive(Debug)]
pub enum Wire {
    /// It is open.
    Opened,
    /// It brought a text.
    Text(String),
    /// It has closed or could not be made, with the cause if that is known.
    Closed(String),
}

/// What a pointer did, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// Which finger, or none for the mouse.
    pub finger: Option<u32>,
    /// What it did.
    pub touch: Touch,
    /// Where on the surface.
    pub at: Point,
}

/// The stages of a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Touch {
    Down,
    Move,
    Up,
    /// The system took the pointer away.
    Cancel,
}

/// A fault outside the app. Play goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// Something could not be stored, for this reason.
    Unsaved(String),
    /// The host has no letters for this language.
    Unwritable(Language),
    /// The game that was asked for at the start cannot be played, for this reason.
    Unplayable(String),
    /// A file could not be read. It has been left as it was.
    Unreadable {
        /// Its name.
        file: String,
        /// The place in it, and what is wrong there.
        cause: String,
    },
}

/// Something for the host to do.
#[derive(Debug)]
pub enum Command {
    /// Store a replay under the entry's name.
    SaveReplay(Entry, Box<Replay>),
    /// Answer with [`Message::Library`].
    ListReplays,
    /// Answer with [`Message::Loaded`].
    LoadReplay(String),
    /// Change the stored settings.
    EditSettings(SettingsEdit),
    /// Have a bot think, without holding up the app, and answer with [`Message::Answer`].
    Think(Thought),
    /// Open a WebSocket to this URL, in place of any other.
    Connect(String),
    /// Send a text on it.
    Send(String),
    /// Close it.
    Disconnect,
    /// Put text on the clipboard.
    Copy(String),
    /// Give the player a file of this name and text.
    SaveFile(String, String),
    /// Read the file at this path, and answer with [`Message::Pasted`].
    ReadFile(String),
    /// Let the player pick a file, and answer with [`Message::Pasted`].
    PickFile,
    /// Ask this question in a dialog, and answer with [`Message::Pasted`].
    Ask(String),
    /// Play a sound, over any others.
    Play(Sound),
    /// Fill the screen, or stop filling it.
    ToggleFullScreen,
    /// Finish storing, and end.
    Quit,
}

/// A question for a bot.
#[derive(Debug)]
pub struct Thought {
    /// Names its answer.
    pub ticket: u64,
    /// Whether it is for the bot that the host was started with.
    pub is_outside: bool,
    /// The question.
    pub question: Box<Question>,
}

/// When the app next needs a [`Message::Wake`]. Sooner sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wake {
    /// Something is moving.
    NextFrame,
    /// At this time on the steady clock.
    At(Millis),
    /// Only input can change anything.
    Never,
}
