//! Leaderboards: which there are, how results stand on them, and their pages.

use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};
use tilefall_referee::online::{DAILY, Entries, LeaderboardId};
use tilefall_rules::{Progress, Record, Rules, Status};

use crate::refusal::Refusal;
use crate::{Server, hex, unix_seconds};

/// Days begin at midnight UTC.
const DAY: u64 = 86_400;
pub(crate) const PAGE: u32 = 50;
const LONGEST_PAGE: u32 = 200;

/// A leaderboard that exists.
#[derive(Clone, Debug)]
pub(crate) struct Ladder {
    /// Its name in the database.
    pub(crate) key: String,
    pub(crate) rules: Rules,
    /// For a daily one, when its day ends and its replays open.
    pub(crate) closes_at: Option<u64>,
}

impl Ladder {
    pub(crate) fn find(board: &LeaderboardId) -> Result<Self, Refusal> {
        let board = LeaderboardId {
            game: board.game,
            mode: board.mode.to_ascii_lowercase(),
        };
        let rules = Rules::standard(board.game, board.played_mode())
            .map_err(|error| Refusal::new(404, error))?;
        if rules.record() == Record::None {
            return Err(Refusal::new(
                404,
                format!("{} is unranked, and has no leaderboard", rules.mode()),
            ));
        }
        let Some(date) = board.mode.strip_prefix(DAILY) else {
            return Ok(Self {
                key: format!("{}/{}", board.game, rules.mode()),
                rules,
                closes_at: None,
            });
        };
        let named =
            || humantime::parse_rfc3339(&format!("{}T00:00:00Z", date.strip_prefix('-')?)).ok();
        let start = if date.is_empty() {
            Some(UNIX_EPOCH + Duration::from_secs(unix_seconds() / DAY * DAY))
        } else {
            named()
        };
        let start =
            start.ok_or_else(|| Refusal::new(404, "a day is named as in daily-2026-12-25"))?;
        let key = format!(
            "{}/{DAILY}-{:.10}",
            board.game,
            humantime::format_rfc3339(start).to_string()
        );
        Ok(Self {
            key,
            rules,
            closes_at: start
                .duration_since(UNIX_EPOCH)
                .ok()
                .map(|since| since.as_secs() + DAY),
        })
    }

    /// Whether a game can be played for it now.
    pub(crate) fn is_open(&self) -> bool {
        self.closes_at
            .is_none_or(|end| (end - DAY..end).contains(&unix_seconds()))
    }

    /// The day's seed, which only the server can work out.
    pub(crate) fn seed(&self, secret: &str) -> Option<String> {
        self.closes_at.map(|_| {
            hex(&Sha256::new_with_prefix(secret)
                .chain_update(&self.key)
                .finalize()[..12])
        })
    }

    /// Lower is better. A race that was lost has no standing.
    pub(crate) fn standing(&self, progress: Progress) -> Option<i64> {
        match self.rules.record() {
            Record::Time => (progress.status == Status::Won).then_some(progress.time.0 as i64),
            _ => Some(-i64::try_from(progress.score).unwrap_or(i64::MAX)),
        }
    }
}

/// Where a page ended: its last rank, standing and replay. The next is found by the index from
/// there, so a deep page costs no more than the first.
pub(crate) type Cursor<'a> = (u64, i64, &'a str);

fn read_cursor(text: &str) -> Option<Cursor<'_>> {
    let mut parts = text.splitn(3, '_');
    Some((
        parts.next()?.parse::<u32>().ok()?.into(),
        parts.next()?.parse().ok()?,
        parts.next()?,
    ))
}

impl Server {
    pub(crate) async fn entries(
        &self,
        board: &LeaderboardId,
        after: Option<&str>,
        limit: u32,
    ) -> Result<Entries, Refusal> {
        if !(1..=LONGEST_PAGE).contains(&limit) {
            return Err(Refusal::new(400, "a page has a limit of 1 to 200 entries"));
        }
        let after = after.map_or(Some((0, i64::MIN, "")), read_cursor);
        let after =
            after.ok_or_else(|| Refusal::new(400, "`after` must be the `next` of a page"))?;
        let mut found = self
            .database
            .entries(&Ladder::find(board)?.key, after, limit + 1)
            .await?;
        let has_more = found.len() > limit as usize;
        found.truncate(limit as usize);
        let last = found.last().filter(|_| has_more);
        let next =
            last.map(|(standing, entry)| format!("{}_{standing}_{}", entry.rank, entry.replay));
        Ok(Entries {
            entries: found.into_iter().map(|(_, entry)| entry).collect(),
            next,
        })
    }
}
