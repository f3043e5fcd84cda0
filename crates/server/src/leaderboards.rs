//! Leaderboards: which there are, how results are ordered on them, and their pages.

use std::fmt;
use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};
use tilefall_referee::online::{DAILY, Entries, Entry, LeaderboardId};
use tilefall_rules::{Millis, Progress, Record, Rules, Status};

use crate::error::ServerError;
use crate::{Server, hex, unix_seconds};

pub(crate) const DEFAULT_PAGE_SIZE: u32 = 50;
const LARGEST_PAGE_SIZE: u32 = 200;
const DAY_SECONDS: u64 = 86_400;
const DAILY_SEED_BYTES: usize = 12;

/// A day in UTC, which is displayed as in `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Day {
    /// The timestamp of its midnight.
    start: u64,
}

impl Day {
    fn today() -> Self {
        Self {
            start: unix_seconds() / DAY_SECONDS * DAY_SECONDS,
        }
    }

    /// Reads what follows `daily` in a mode's name: nothing for today, or as in `-2026-12-25`.
    fn from_suffix(suffix: &str) -> Option<Self> {
        if suffix.is_empty() {
            return Some(Self::today());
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
    pub(crate) fn find(id: &LeaderboardId) -> Result<Self, ServerError> {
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
            Some(suffix) => Some(Day::from_suffix(suffix).ok_or(ServerError::BadDate)?),
            None => None,
        };
        let key = match day {
            Some(day) => format!("{game}/{DAILY}-{day}"),
            None => format!("{game}/{}", rules.mode()),
        };
        Ok(Self { key, rules, day })
    }

    pub(crate) fn is_daily(&self) -> bool {
        self.day.is_some()
    }

    /// Whether a game can be played for it now.
    pub(crate) fn is_open(&self) -> bool {
        self.day.is_none_or(|day| day == Day::today())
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
    fn moves_at(&self, standing: i64) -> Option<u64> {
        (self.rules.record() == Record::Moves).then_some(standing.unsigned_abs())
    }
}

/// The last entry of a page. The index finds the next page from there (keyset pagination), so a
/// deep page costs no more than the first.
struct Cursor {
    rank: u64,
    standing: i64,
    replay: String,
}

impl Cursor {
    const BEFORE_FIRST: Self = Self {
        rank: 0,
        standing: i64::MIN,
        replay: String::new(),
    };

    fn parse(text: &str) -> Option<Self> {
        let (rank, rest) = text.split_once('_')?;
        let (standing, replay) = rest.split_once('_')?;
        Some(Self {
            // The rank is read as 32 bits so that counting on from it cannot overflow.
            rank: rank.parse::<u32>().ok()?.into(),
            standing: standing.parse().ok()?,
            replay: replay.into(),
        })
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}_{}_{}", self.rank, self.standing, self.replay)
    }
}

impl Server {
    pub(crate) async fn leaderboard_page(
        &self,
        id: &LeaderboardId,
        after: Option<&str>,
        page_size: u32,
    ) -> Result<Entries, ServerError> {
        if !(1..=LARGEST_PAGE_SIZE).contains(&page_size) {
            return Err(ServerError::BadPageSize);
        }
        let after = match after {
            Some(text) => Cursor::parse(text).ok_or(ServerError::BadCursor)?,
            None => Cursor::BEFORE_FIRST,
        };
        let leaderboard = Leaderboard::find(id)?;

        // One row more than the page holds shows whether there is a next page.
        let mut rows = self
            .database
            .entries_after(
                &leaderboard.key,
                after.standing,
                &after.replay,
                page_size + 1,
            )
            .await?;
        let has_next_page = rows.len() > page_size as usize;
        rows.truncate(page_size as usize);

        let mut page = Entries::default();
        if has_next_page && let Some(last) = rows.last() {
            let cursor = Cursor {
                rank: after.rank + u64::from(page_size),
                standing: last.standing,
                replay: last.replay.clone(),
            };
            page.next = Some(cursor.to_string());
        }
        for (rank, row) in (after.rank + 1..).zip(rows) {
            page.entries.push(Entry {
                rank,
                name: row.name,
                score: row.score as u64,
                time_ms: Millis(row.time_ms as u64),
                moves: leaderboard.moves_at(row.standing),
                replay: row.replay,
            });
        }
        Ok(page)
    }
}
