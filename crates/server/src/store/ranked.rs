//! Attempts at a leaderboard, their results, and the leaderboards' entries.

use sqlx::{FromRow, query, query_as, query_scalar};
use tilefall_protocol::v2::ReplayKind;
use tilefall_rules::Progress;

use super::leases::Lease;
use super::replays::{NewReplay, Quotas};
use super::{Store, StoreResult, Transaction, without_nul};
use crate::error::ServerError;

/// A player must have this much storage left in order to begin a ranked game.
const USUAL_REPLAY_BYTES: i64 = 16 << 10;
/// So many games that were given up are deleted at a time, to make room.
const PRUNED_AT_ONCE: i64 = 100;

/// Names a player's attempt at a leaderboard.
#[derive(Clone)]
pub(crate) struct AttemptKey {
    pub(crate) player: String,
    pub(crate) leaderboard: String,
}

/// A game that has been dealt, and begins if the player may play it.
pub(crate) struct NewAttempt {
    pub(crate) key: AttemptKey,
    pub(crate) game_id: String,
    pub(crate) is_daily: bool,
    /// The replay of a game of turns, which is kept from its start so that it can wait.
    pub(crate) body: Option<String>,
    /// The attempt that the player leaves unfinished for this one.
    pub(crate) abandons: Option<AttemptKey>,
}

/// A game of turns that waits to be resumed.
pub(crate) struct Suspended {
    pub(crate) leaderboard: String,
    pub(crate) body: String,
}

/// What has become of a game that is not being played.
pub(crate) enum Fate {
    Unknown,
    Suspended(Suspended),
    /// It has ended, and is stored.
    Counted,
    /// A daily game was in play when its server went, so the attempt is not spent.
    GivenBack,
}

enum Attempt {
    NotBegun,
    Suspended(Suspended),
    /// A real-time daily game was begun, and its end was never recorded.
    InPlay,
    Spent,
}

/// A ranked game that has ended.
pub(crate) struct GameResult {
    pub(crate) key: AttemptKey,
    pub(crate) replay: NewReplay,
    pub(crate) progress: Progress,
    /// Its sort key on the leaderboard. A race that was lost has none.
    pub(crate) standing: Option<i64>,
    pub(crate) is_given_up: bool,
}

#[derive(FromRow)]
pub(crate) struct EntryRow {
    pub(crate) standing: i64,
    pub(crate) name: String,
    pub(crate) score: i64,
    pub(crate) time_ms: i64,
    pub(crate) replay: String,
}

#[derive(FromRow)]
struct AttemptRow {
    board: String,
    body: Option<String>,
    is_in_play: i64,
}

impl Attempt {
    fn of(row: Option<AttemptRow>) -> Self {
        let Some(row) = row else {
            return Self::NotBegun;
        };
        match row.body {
            Some(body) => Self::Suspended(Suspended {
                leaderboard: row.board,
                body,
            }),
            None if row.is_in_play != 0 => Self::InPlay,
            None => Self::Spent,
        }
    }
}

impl Transaction {
    /// Refuses a player whose result could not be stored, before they have played for nothing.
    async fn make_room_for_game(&mut self, player: &str, quotas: Quotas) -> StoreResult<()> {
        loop {
            let checked = self
                .check_room_for(player, USUAL_REPLAY_BYTES, quotas)
                .await;
            if !matches!(checked, Err(ServerError::PlayerStorageFull { .. })) {
                return checked;
            }
            let tries: Vec<String> = query_scalar(
                "SELECT id FROM replays
                 WHERE player = $1 AND is_given_up = 1
                     AND NOT EXISTS (SELECT 1 FROM entries WHERE replay = replays.id)
                 ORDER BY stored_at, id LIMIT $2",
            )
            .bind(player)
            .bind(PRUNED_AT_ONCE)
            .fetch_all(&mut *self.0)
            .await?;
            if tries.is_empty() {
                return checked;
            }
            for replay in tries {
                self.delete_replay(&replay).await?;
            }
        }
    }

    async fn write_attempt(&mut self, attempt: &NewAttempt) -> StoreResult<()> {
        query(
            "INSERT INTO attempts (board, player, body, game_id, is_in_play)
             VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (player, board) DO UPDATE SET body = $3, game_id = $4, is_in_play = $5",
        )
        .bind(&attempt.key.leaderboard)
        .bind(&attempt.key.player)
        .bind(attempt.body.clone())
        .bind(&attempt.game_id)
        .bind(i64::from(attempt.body.is_none()))
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    async fn spend_attempt(&mut self, key: &AttemptKey) -> StoreResult<()> {
        query("UPDATE attempts SET body = NULL, is_in_play = 0 WHERE player = $1 AND board = $2")
            .bind(&key.player)
            .bind(&key.leaderboard)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    /// Adds a result, and makes it the player's entry if it is their best.
    pub(super) async fn insert_result(
        &mut self,
        key: &AttemptKey,
        replay: &str,
        standing: i64,
        progress: Progress,
    ) -> StoreResult<()> {
        for statement in [
            "INSERT INTO results VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
            "INSERT INTO entries VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (player, board)
             DO UPDATE SET standing = $3, score = $4, time_ms = $5, replay = $6
             WHERE $3 < entries.standing",
        ] {
            query(statement)
                .bind(&key.leaderboard)
                .bind(&key.player)
                .bind(standing)
                .bind(progress.score as i64)
                .bind(progress.time.0 as i64)
                .bind(replay)
                .execute(&mut *self.0)
                .await?;
        }
        Ok(())
    }
}

impl Store {
    /// Begins an attempt, or finds the game of turns that waits in its place.
    ///
    /// The lease is on all of the player's ranked play. So a daily attempt that is still in play
    /// here has lost its server, and is given again.
    pub(crate) async fn begin_attempt(
        &self,
        lease: &Lease,
        attempt: &NewAttempt,
        quotas: Quotas,
    ) -> StoreResult<Option<Suspended>> {
        self.run("begin_attempt", async {
            let key = &attempt.key;
            let mut transaction = self.begin_under(lease).await?;
            transaction.lock_player(&key.player).await?;
            if let Some(abandoned) = &attempt.abandons {
                transaction.spend_attempt(abandoned).await?;
            }
            let earlier: Option<AttemptRow> = query_as(
                "SELECT board, body, is_in_play FROM attempts WHERE player = $1 AND board = $2",
            )
            .bind(&key.player)
            .bind(&key.leaderboard)
            .fetch_optional(&mut *transaction.0)
            .await?;
            let suspended = match Attempt::of(earlier) {
                Attempt::Spent if attempt.is_daily => return Err(ServerError::DailyUsed),
                Attempt::Suspended(game) => Some(game),
                Attempt::NotBegun | Attempt::InPlay | Attempt::Spent => {
                    transaction.make_room_for_game(&key.player, quotas).await?;
                    if attempt.is_daily || attempt.body.is_some() {
                        transaction.write_attempt(attempt).await?;
                    }
                    None
                }
            };
            transaction.commit().await?;
            Ok(suspended)
        })
        .await
    }

    /// A match is found without a player, as it is either stored or unknown.
    pub(crate) async fn find_game(&self, player: Option<&str>, game_id: &str) -> StoreResult<Fate> {
        self.run("find_game", async {
            let stored = query("SELECT id FROM replays WHERE id = $1")
                .bind(without_nul(game_id))
                .fetch_optional(&self.readers)
                .await?;
            if stored.is_some() {
                return Ok(Fate::Counted);
            }
            let Some(player) = player else {
                return Ok(Fate::Unknown);
            };
            let attempt: Option<AttemptRow> = query_as(
                "SELECT board, body, is_in_play FROM attempts WHERE game_id = $1 AND player = $2",
            )
            .bind(without_nul(game_id))
            .bind(player)
            .fetch_optional(&self.readers)
            .await?;
            Ok(match Attempt::of(attempt) {
                Attempt::Suspended(game) => Fate::Suspended(game),
                Attempt::InPlay => Fate::GivenBack,
                Attempt::NotBegun | Attempt::Spent => Fate::Unknown,
            })
        })
        .await
    }

    /// Keeps a game of turns as it now stands.
    pub(crate) async fn save_turn(
        &self,
        lease: &Lease,
        key: &AttemptKey,
        game_id: &str,
        body: &str,
    ) -> StoreResult<()> {
        self.run("save_turn", async {
            let mut transaction = self.begin_under(lease).await?;
            query("UPDATE attempts SET body = $1, game_id = $2 WHERE player = $3 AND board = $4")
                .bind(body)
                .bind(game_id)
                .bind(&key.player)
                .bind(&key.leaderboard)
                .execute(&mut *transaction.0)
                .await?;
            transaction.commit().await
        })
        .await
    }

    /// Ends an attempt with no result, so that leaving a bad daily game earns no other.
    pub(crate) async fn abandon(&self, lease: &Lease, key: &AttemptKey) -> StoreResult<()> {
        self.run("abandon", async {
            let mut transaction = self.begin_under(lease).await?;
            transaction.spend_attempt(key).await?;
            transaction.commit().await
        })
        .await
    }

    /// A game that was let begin is stored whatever the limits now say. It can be repeated.
    pub(crate) async fn record_game(&self, lease: &Lease, result: &GameResult) -> StoreResult<()> {
        self.run("record_game", async {
            let GameResult { key, replay, .. } = result;
            let mut transaction = self.begin_under(lease).await?;
            transaction.lock_player(&key.player).await?;
            let is_new = transaction
                .insert_replay(replay, ReplayKind::Ranked, &key.player)
                .await?;
            if !is_new {
                return Ok(());
            }
            if result.is_given_up {
                query("UPDATE replays SET is_given_up = 1 WHERE id = $1")
                    .bind(&replay.id)
                    .execute(&mut *transaction.0)
                    .await?;
            }
            if let Some(standing) = result.standing {
                transaction
                    .insert_result(key, &replay.id, standing, result.progress)
                    .await?;
            }
            transaction.spend_attempt(key).await?;
            transaction
                .charge(Some(&key.player), replay.bytes() as i64)
                .await?;
            transaction.commit().await
        })
        .await
    }

    /// The entries of a leaderboard that follow the one with this standing and replay, in order.
    pub(crate) async fn entries_after(
        &self,
        leaderboard: &str,
        standing: i64,
        replay: &str,
        limit: u32,
    ) -> StoreResult<Vec<EntryRow>> {
        self.run("entries_after", async {
            let rows = query_as(
                "SELECT standing, name, score, time_ms, replay
                 FROM entries JOIN players ON id = player
                 WHERE board = $1 AND (standing, replay) > ($2, $3) AND banned_at = 0
                 ORDER BY standing, replay
                 LIMIT $4",
            )
            .bind(leaderboard)
            .bind(standing)
            .bind(without_nul(replay))
            .bind(i64::from(limit))
            .fetch_all(&self.readers)
            .await?;
            Ok(rows)
        })
        .await
    }
}
