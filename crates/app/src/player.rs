//! Who can sit at a game.

use tilefall_bots::Level;

use crate::text::Text;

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
    Bot(Level),
    /// The bot that the host was started with.
    Outside,
    /// Someone on a server, whose game is only shown here.
    Remote,
}

impl Player {
    pub(crate) fn is_here(self) -> bool {
        matches!(self, Self::Person | Self::Left | Self::Right)
    }

    /// For the replay.
    pub(crate) fn name(self) -> Option<String> {
        match self {
            Self::Bot(level) => Some(format!("bot:{}", level.name())),
            Self::Outside => Some("bot:tbp".into()),
            _ => None,
        }
    }
}

/// A replay's name for a player, as it is shown.
pub(crate) fn shown_name(name: &str, text: &Text) -> String {
    match name.strip_prefix("bot:") {
        Some(bot) => {
            let level = bot
                .parse::<Level>()
                .map(|level| text.get(&format!("level-{}", level.name())));
            format!(
                "{} · {}",
                text.get("bot"),
                level.unwrap_or_else(|_| bot.into())
            )
        }
        None => name.into(),
    }
}
