//! A bot as a player asks for it: a level, and perhaps a pace of its own.

use std::fmt;
use std::str::FromStr;

use tilefall_rules::{GameKind, Millis};

use crate::spec::Spec;
use crate::{Level, UnknownLevel};

/// Pieces a second (PPS), in hundredths. In the other games they are pairs or moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pace(pub(crate) u16);

impl Pace {
    /// A pace from 0.1 to 20 PPS.
    pub fn new(per_second: f64) -> Option<Self> {
        let is_sound = (0.1..=20.0).contains(&per_second);
        is_sound.then_some(Self((per_second * 100.0).round() as u16))
    }

    /// Pieces a second.
    pub fn per_second(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// From the end of one move to the end of the next.
    pub(crate) fn period(self) -> Millis {
        Millis((1000.0 / self.per_second()).round() as u64)
    }
}

/// How well and how fast a bot plays. It is written `hard`, `12` or `12@1.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotConfig {
    /// How well it plays.
    pub level: Level,
    /// How fast, if not at the level's own pace.
    pub pace: Option<Pace>,
}

/// How fast a bot plays and attacks.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    /// Pieces a second.
    pub pps: f64,
    /// Attack a minute, in a game that has attacks.
    pub apm: Option<f64>,
}

impl BotConfig {
    /// Its pace in a game, if that game has a bot.
    pub(crate) fn pace_in(self, game: GameKind) -> Option<Pace> {
        let spec = Spec::of_game(game).ok()?;
        Some(self.pace.unwrap_or(Pace(spec.ladder.pace[self.level])))
    }

    /// What it reaches in a match of some mode, while it is not attacked.
    pub fn rates_in(self, game: GameKind, mode: &str) -> Option<Rates> {
        let ladder = Spec::of_game(game).ok()?.ladder;
        let mut pps = self.pace_in(game)?.per_second();
        if let Some(fastest) = &ladder.fastest {
            pps = pps.min(Pace(fastest[self.level]).per_second());
        }
        let attack = ladder.attack.iter().find(|attack| attack.mode == mode);
        let apm =
            attack.map(|attack| f64::from(attack.in_100_moves[self.level]) / 100.0 * pps * 60.0);
        Some(Rates { pps, apm })
    }
}

impl From<Level> for BotConfig {
    fn from(level: Level) -> Self {
        Self { level, pace: None }
    }
}

/// Why a text names none of our bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseConfigError {
    /// What is before any `@` is no level.
    #[error(transparent)]
    Level(#[from] UnknownLevel),
    /// What is after it is no pace.
    #[error("expected 0.1 to 20 pieces a second after the @, as in 12@1.5")]
    Pace,
}

impl FromStr for BotConfig {
    type Err = ParseConfigError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Some((level, pace)) = text.split_once('@') else {
            return Ok(text.parse::<Level>()?.into());
        };
        let level = level.parse()?;
        let per_second = pace.parse().map_err(|_| ParseConfigError::Pace)?;
        let pace = Pace::new(per_second).ok_or(ParseConfigError::Pace)?;
        Ok(Self {
            level,
            pace: Some(pace),
        })
    }
}

impl fmt::Display for BotConfig {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pace {
            Some(pace) => write!(formatter, "{}@{}", self.level, pace.per_second()),
            None => write!(formatter, "{}", self.level),
        }
    }
}
