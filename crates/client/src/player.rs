//! Who can sit at a game.

use tilefall_bots::{BotConfig, Pace};
use tilefall_rules::Replay;

/// A replay names a bot by this, and then its level and any pace.
pub(crate) const BOT_PREFIX: &str = "bot:";

/// Who steers one side of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// The one person here.
    Person,
    /// The person at the left of a shared keyboard.
    Left,
    /// The person at the right of it, or at a gamepad.
    Right,
    /// Our bot.
    Bot(BotConfig),
    /// The bot that the host was started with, at the pace of `max` unless it has its own.
    Outside(Option<Pace>),
    /// Someone on a server, whose game is only shown here.
    Remote,
}

impl Player {
    /// Whether it is a person at this device.
    pub fn is_here(self) -> bool {
        matches!(self, Self::Person | Self::Left | Self::Right)
    }

    /// Whether it is one of two people at this device.
    pub fn shares_keyboard(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// Its name in a replay. People have none offline.
    pub(crate) fn name(self) -> Option<String> {
        match self {
            Self::Bot(config) => Some(format!("{BOT_PREFIX}{config}")),
            Self::Outside(_) => Some(format!("{BOT_PREFIX}tbp")),
            Self::Person | Self::Left | Self::Right | Self::Remote => None,
        }
    }

    /// Who would play on in a saved game, seat by seat. Nobody can if one of its players is out of
    /// reach: an outside bot, or someone on a server.
    pub(crate) fn all_of(replay: &Replay) -> Option<Vec<Self>> {
        if !replay.is_match() {
            return Some(vec![Self::named(replay.player(), Self::Person)?]);
        }
        if replay.player().is_none()
            && replay
                .opponent()
                .is_some_and(|friend| friend.player().is_none())
        {
            return Some(vec![Self::Left, Self::Right]);
        }
        // A battle goes on only as its first seat has it.
        if replay.seat() != 0 {
            return None;
        }
        let seat = |side: &Replay| match side.player() {
            Some(name) if !name.starts_with(BOT_PREFIX) => None,
            name => Self::named(name, Self::Person),
        };
        replay.seats().into_iter().map(seat).collect()
    }

    fn named(name: Option<&str>, person: Self) -> Option<Self> {
        match name {
            Some(name) if name.starts_with(BOT_PREFIX) => Self::bot_named(name).map(Self::Bot),
            _ => Some(person),
        }
    }

    /// The bot of ours that has this name in a replay.
    pub(crate) fn bot_named(name: &str) -> Option<BotConfig> {
        name.strip_prefix(BOT_PREFIX)?.parse().ok()
    }
}
