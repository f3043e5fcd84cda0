//! Which bot is to play.

use std::str::FromStr;

use tilefall_bots::Level;

/// A bot, as the command line names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bot {
    /// The built-in bot, at a level.
    Ours(Level),
    /// A program, with its arguments, that speaks the Tetris Bot Protocol.
    Outside(Vec<String>),
}

/// Why a text names no bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseBotError {
    /// It is neither a level nor `tbp:` and a command.
    #[error("expected easy, normal, hard, max or tbp:COMMAND")]
    UnknownLevel,
    /// The command after `tbp:` is empty, or has a quote that is never closed.
    #[error("expected a command after tbp:, with its quotes closed")]
    BadCommand,
}

impl FromStr for Bot {
    type Err = ParseBotError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        const TBP_PREFIX: &str = "tbp:";

        if let Some((prefix, command)) = name.split_at_checked(TBP_PREFIX.len())
            && prefix.eq_ignore_ascii_case(TBP_PREFIX)
        {
            return match shlex::split(command) {
                Some(words) if !words.is_empty() => Ok(Self::Outside(words)),
                _ => Err(ParseBotError::BadCommand),
            };
        }
        let level = name.parse().map_err(|_| ParseBotError::UnknownLevel)?;
        Ok(Self::Ours(level))
    }
}

impl Bot {
    /// The level whose pace it plays at.
    pub fn level(&self) -> Level {
        match self {
            Self::Ours(level) => *level,
            Self::Outside(_) => Level::Max,
        }
    }

    /// Its level's name, or its program's file name.
    pub fn name(&self) -> &str {
        match self {
            Self::Ours(level) => level.name(),
            Self::Outside(command) => {
                let program = &command[0];
                match program.rsplit_once(['/', '\\']) {
                    Some((_folder, file)) => file,
                    None => program,
                }
            }
        }
    }
}
