//! What a player can do on the screen of a room.

use tilefall_protocol::v2::{Format, MemberId};
use tilefall_rules::GameKind;

use crate::location::RoomTab;

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Tab(RoomTab),
    ToggleReady,
    Game(GameKind),
    Sit,
    StandUp,
    Spectate,
    CopyLink,
    Start,
    /// By its number.
    BotLevel(usize),
    AddBot,
    Choose(MemberId),
    CloseCard,
    Profile(String),
    Mute(String, bool),
    Team(MemberId, u8),
    Handicap(MemberId, u16),
    HandOver(MemberId),
    Kick(MemberId),
    ChooseName,
    Type(String),
    Say,
    Change(Change),
}

/// What the host does to the settings.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Change {
    /// By its index among those that are offered.
    Game(usize),
    Format(Format),
    FirstTo(Option<u32>),
    Size(usize),
    Locked(bool),
    Chat(bool),
}
