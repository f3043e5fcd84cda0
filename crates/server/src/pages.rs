//! Long lists, a page at a time: a leaderboard, and a player's own replays.

use std::fmt;

use tilefall_protocol::v2::OwnReplays;
use tilefall_protocol::{Entries, Entry, LeaderboardId};
use tilefall_rules::Millis;

use crate::Server;
use crate::error::ServerError;
use crate::leaderboard::Leaderboard;
use crate::store::OwnCursor;

pub(crate) const DEFAULT_PAGE_SIZE: u32 = 50;
const LARGEST_PAGE_SIZE: u32 = 200;

/// What follows the `?` of a list's address.
#[derive(serde::Deserialize)]
pub(crate) struct PageQuery {
    pub(crate) after: Option<String>,
    limit: Option<u32>,
    /// Whether a list of ratings has the unsure ones too.
    #[serde(default)]
    pub(crate) all: bool,
}

impl PageQuery {
    pub(crate) fn size(&self) -> u32 {
        self.limit.unwrap_or(DEFAULT_PAGE_SIZE)
    }
}

pub(crate) fn check_page_size(page_size: u32) -> Result<(), ServerError> {
    if !(1..=LARGEST_PAGE_SIZE).contains(&page_size) {
        return Err(ServerError::BadPageSize);
    }
    Ok(())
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
        check_page_size(page_size)?;
        let after = match after {
            Some(text) => Cursor::parse(text).ok_or(ServerError::BadCursor)?,
            None => Cursor::BEFORE_FIRST,
        };
        let leaderboard = Leaderboard::find(id, self.clock.now().unix_seconds())?;

        // One row more than the page holds shows whether there is a next page.
        let mut rows = self
            .store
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

    pub(crate) async fn own_replays_page(
        &self,
        player: &str,
        after: Option<&str>,
    ) -> Result<OwnReplays, ServerError> {
        let before = parse_own_cursor(after)?;
        let store = &self.store;
        let mut replays = store
            .own_replays(player, &before, DEFAULT_PAGE_SIZE + 1)
            .await?;
        let has_next_page = replays.len() > DEFAULT_PAGE_SIZE as usize;
        replays.truncate(DEFAULT_PAGE_SIZE as usize);
        let mut next = None;
        if has_next_page && let Some(last) = replays.last() {
            next = Some(format!("{}_{}", last.stored_at, last.replay));
        }
        Ok(OwnReplays {
            replays,
            next,
            used_bytes: store.used_bytes(player).await? as u64,
            limit_bytes: self.limits.quotas().player_bytes() as u64,
        })
    }
}

/// With no cursor, a list begins at the newest.
pub(crate) fn parse_own_cursor(text: Option<&str>) -> Result<OwnCursor, ServerError> {
    let Some(text) = text else {
        return Ok(OwnCursor {
            stored_at: i64::MAX,
            replay: String::new(),
        });
    };
    let (stored_at, replay) = text.split_once('_').ok_or(ServerError::BadCursor)?;
    Ok(OwnCursor {
        stored_at: stored_at.parse().map_err(|_| ServerError::BadCursor)?,
        replay: replay.into(),
    })
}
