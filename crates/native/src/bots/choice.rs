//! Which bot is to play.

use std::str::FromStr;

use tilefall_bots::{BotConfig, Level, Pace, ParseConfigError};

/// A bot, as the command line names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bot {
    /// The built-in bot.
    Ours(BotConfig),
    /// A program, with its arguments, that speaks the Tetris Bot Protocol; and any pace of its own.
    Outside(Vec<String>, Option<Pace>),
}

/// Why a text names no bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseBotError {
    /// It does not begin with `tbp:`, and names none of ours.
    #[error(transparent)]
    Ours(#[from] ParseConfigError),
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
            // An `@` with anything but a pace after it is part of the command.
            let paced = command
                .rsplit_once('@')
                .and_then(|(command, pace)| Some((command, Some(Pace::new(pace.parse().ok()?)?))));
            let (command, pace) = paced.unwrap_or((command, None));
            return match split_command(command, cfg!(windows)) {
                Some(words) if !words.is_empty() => Ok(Self::Outside(words, pace)),
                _ => Err(ParseBotError::BadCommand),
            };
        }
        Ok(Self::Ours(name.parse()?))
    }
}

impl Bot {
    /// The bot whose pace it plays at.
    pub fn config(&self) -> BotConfig {
        match self {
            Self::Ours(config) => *config,
            Self::Outside(_, pace) => BotConfig {
                level: Level::MAX,
                pace: *pace,
            },
        }
    }

    /// Its level and pace, or its program's file name. It is safe to print in a terminal.
    pub fn name(&self) -> String {
        match self {
            Self::Ours(config) => config.to_string(),
            Self::Outside(command, _) => {
                let file = command[0].rsplit(['/', '\\']).next().unwrap_or("");
                crate::printable(file)
            }
        }
    }
}

/// Splits a command as a shell does. On Windows a backslash parts folders, and escapes nothing.
fn split_command(command: &str, is_windows: bool) -> Option<Vec<String>> {
    // No argument can hold a NUL, so one can stand in for a backslash.
    const STAND_IN: &str = "\0";

    if !is_windows {
        return shlex::split(command);
    }
    let words = shlex::split(&command.replace('\\', STAND_IN))?;
    Some(
        words
            .iter()
            .map(|word| word.replace(STAND_IN, "\\"))
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_backslash_is_part_of_a_path() {
        let words = split_command(r#"C:\bots\x.exe "C:\my bots\w.json""#, true).unwrap();
        assert_eq!(words, [r"C:\bots\x.exe", r"C:\my bots\w.json"]);
    }

    #[test]
    fn only_a_pace_is_taken_from_the_end_of_a_command() {
        let outside = |word: &str, pace| Ok(Bot::Outside(vec![word.into()], pace));
        assert_eq!("tbp:bot@1.5".parse(), outside("bot", Pace::new(1.5)));
        assert_eq!("tbp:bot@home".parse(), outside("bot@home", None));
    }

    #[test]
    fn a_name_holds_no_escape_sequence() {
        let bot: Bot = "tbp:bots/\x1b[2Jx".parse().unwrap();
        assert_eq!(bot.name(), "?[2Jx");
    }
}
