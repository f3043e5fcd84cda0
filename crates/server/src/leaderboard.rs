//! Leaderboards: which there are, and how results are ordered on them.

use std::fmt;
use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};
use tilefall_protocol::{DAILY, LeaderboardId};
use tilefall_rules::{Progress, Record, Rules, Status};

use crate::error::ServerError;
use crate::hex;

const DAY_SECONDS: u64 = 86_400;
const DAILY_SEED_BYTES: usize = 12;

/// A day in UTC, which is displayed as in `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Day {
    /// The timestamp of its midnight.
    start: u64,
}

impl Day {
    fn of(unix_seconds: u64) -> Self {
        Self {
            start: unix_seconds / DAY_SECONDS * DAY_SECONDS,
        }
    }

    /// Reads what follows `daily` in a mode's name: nothing for today, or as in `-2026-12-25`.
    fn from_suffix(suffix: &str, now: u64) -> Option<Self> {
        if suffix.is_empty() {
            return Some(Self::of(now));
        }
        let date = suffix.strip_prefix('-')?;
        let midnight = humantime::parse_rfc3339(&format!("{date}T00:00:00Z")).ok()?;
        let start = midnight.duration_since(UNIX_EPOCH).ok()?.as_secs();
        Some(Self { start })
    }

    /// The timestamp at which its leaderboards close and their replays open.
    pub(crate) fn end(self) -> u64 {
        self.start + DAY_SECONDS
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let midnight = UNIX_EPOCH + Duration::from_secs(self.start);
        let timestamp = humantime::format_rfc3339(midnight).to_string();
        formatter.write_str(&timestamp[.."YYYY-MM-DD".len()])
    }
}

/// A leaderboard that exists.
#[derive(Clone, Debug)]
pub(crate) struct Leaderboard {
    /// Its name in the database.
    pub(crate) key: String,
    pub(crate) rules: Rules,
    /// Only a daily leaderboard has a day.
    pub(crate) day: Option<Day>,
}

impl Leaderboard {
    /// `now` is in seconds since 1970, and says which day is today.
    pub(crate) fn find(id: &LeaderboardId, now: u64) -> Result<Self, ServerError> {
        let game = id.game;
        let id = LeaderboardId {
            game,
            mode: id.mode.to_ascii_lowercase(),
        };
        let standard =
            Rules::standard(game, id.played_mode()).map_err(ServerError::NoSuchGameOrMode)?;
        // A client of protocol version 1 may be one that knows no later rules.
        let rules = standard.in_version_1();
        if rules.record() == Record::None {
            let mode = rules.mode().into();
            return Err(ServerError::UnrankedMode { mode });
        }
        let day = match id.mode.strip_prefix(DAILY) {
            Some(suffix) => Some(Day::from_suffix(suffix, now).ok_or(ServerError::BadDate)?),
            None => None,
        };
        let key = match day {
            Some(day) => format!("{game}/{DAILY}-{day}"),
            None => format!("{game}/{}", rules.mode()),
        };
        Ok(Self { key, rules, day })
    }

    /// The leaderboard with this name in the database.
    pub(crate) fn from_key(key: &str) -> Result<Self, ServerError> {
        let (game, mode) = key.split_once('/').unwrap_or((key, ""));
        let id = LeaderboardId {
            game: game.parse().map_err(ServerError::NoSuchGameOrMode)?,
            mode: mode.into(),
        };
        // A key names its day, so today's date plays no part.
        Self::find(&id, 0)
    }

    /// The leaderboard of a stored game. Only a daily game's replay opens later than at once.
    pub(crate) fn of_stored(rules: &Rules, opens_at: u64) -> Result<Self, ServerError> {
        let id = LeaderboardId {
            game: rules.game(),
            mode: if opens_at > 0 { DAILY } else { rules.mode() }.into(),
        };
        Self::find(&id, opens_at.saturating_sub(1))
    }

    pub(crate) fn is_daily(&self) -> bool {
        self.day.is_some()
    }

    /// Whether a game can be played for it now.
    pub(crate) fn is_open(&self, now: u64) -> bool {
        self.day.is_none_or(|day| day == Day::of(now))
    }

    /// The seed that everyone is dealt on a daily leaderboard. Only the server can work it out.
    pub(crate) fn daily_seed(&self, secret: &str) -> Option<String> {
        if !self.is_daily() {
            return None;
        }
        let digest = Sha256::new_with_prefix(secret)
            .chain_update(&self.key)
            .finalize();
        Some(hex(&digest[..DAILY_SEED_BYTES]))
    }

    /// A result's standing is its sort key, and lower is better. A race that was lost has none.
    pub(crate) fn standing(&self, progress: Progress) -> Option<i64> {
        let record = self.rules.record();
        let figure = i64::try_from(record.figure(&progress)).unwrap_or(i64::MAX);
        if record == Record::Time {
            let has_finished = progress.status == Status::Won;
            return has_finished.then_some(figure);
        }
        Some(-figure)
    }

    /// The moves of a result, on a leaderboard that goes by them.
    pub(crate) fn moves_at(&self, standing: i64) -> Option<u64> {
        (self.rules.record() == Record::Moves).then_some(standing.unsigned_abs())
    }
}
