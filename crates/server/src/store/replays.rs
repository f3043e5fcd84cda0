//! Replays, and the storage limits that they are held to.

use sqlx::{FromRow, query, query_as, query_scalar};
use tilefall_protocol::v2::{OwnReplay, ReplayKind};
use tilefall_rules::{GameKind, Replay};

use super::{Store, StoreResult, Transaction, without_nul};
use crate::error::ServerError;

const MIB: i64 = 1 << 20;

/// The limits on what is stored, in MiB.
#[derive(Clone, Copy)]
pub(crate) struct Quotas {
    pub(crate) site_mb: u32,
    pub(crate) player_mb: u32,
}

impl Quotas {
    pub(crate) fn player_bytes(self) -> i64 {
        i64::from(self.player_mb) * MIB
    }

    /// Fails if the site cannot hold so many bytes in all.
    pub(crate) fn check_site(self, bytes: i64) -> StoreResult<()> {
        let limit = self.site_mb;
        if bytes > i64::from(limit) * MIB {
            return Err(ServerError::ServerStorageFull { limit });
        }
        Ok(())
    }
}

/// A replay that is to be stored.
pub(crate) struct NewReplay {
    pub(crate) id: String,
    pub(super) game: GameKind,
    pub(super) mode: String,
    pub(super) body: String,
    pub(super) stored_at: u64,
    /// The timestamp from which anyone may fetch it.
    pub(crate) opens_at: u64,
}

impl NewReplay {
    pub(crate) fn new(id: String, replay: &Replay, stored_at: u64) -> Self {
        let rules = replay.setup().rules();
        Self {
            id,
            game: rules.game(),
            mode: rules.mode().into(),
            body: replay.to_json(),
            stored_at,
            opens_at: 0,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.body.len()
    }
}

/// What is known of a replay before its text is read.
#[derive(FromRow)]
pub(crate) struct ReplayHead {
    pub(crate) opens_at: i64,
    pub(crate) bytes: i64,
}

/// The last replay of a page of a player's own.
pub(crate) struct OwnCursor {
    pub(crate) stored_at: i64,
    pub(crate) replay: String,
}

#[derive(FromRow)]
struct OwnRow {
    id: String,
    kind: String,
    game: String,
    mode: String,
    stored_at: i64,
    opens_at: i64,
    entry: Option<String>,
}

impl OwnRow {
    fn into_replay(self) -> OwnReplay {
        let kind = match self.kind.as_str() {
            "ranked" if self.opens_at > 0 => ReplayKind::Daily,
            "ranked" => ReplayKind::Ranked,
            "match" => ReplayKind::Match,
            _ => ReplayKind::Shared,
        };
        OwnReplay {
            replay: self.id,
            kind,
            // A replay that could not be read has no game, and must still be there to be deleted.
            game: self.game.parse().unwrap_or(GameKind::ALL[0]),
            mode: self.mode,
            stored_at: self.stored_at as u64,
            is_best: self.entry.is_some(),
        }
    }
}

#[derive(FromRow)]
struct StorageUse {
    site_bytes: i64,
    player_bytes: i64,
}

pub(super) fn kind_name(kind: ReplayKind) -> &'static str {
    match kind {
        ReplayKind::Ranked | ReplayKind::Daily => "ranked",
        ReplayKind::Match => "match",
        ReplayKind::Shared => "shared",
    }
}

impl Transaction {
    /// Fails if so many more bytes would pass the site's storage limit, or the player's.
    pub(super) async fn check_room_for(
        &mut self,
        player: &str,
        bytes: i64,
        quotas: Quotas,
    ) -> StoreResult<()> {
        let used: StorageUse = query_as(
            "SELECT site.stored_bytes AS site_bytes, players.stored_bytes AS player_bytes
             FROM site, players
             WHERE players.id = $1",
        )
        .bind(player)
        .fetch_one(&mut *self.0)
        .await?;
        quotas.check_site(used.site_bytes + bytes)?;
        if used.player_bytes + bytes > quotas.player_bytes() {
            let limit = quotas.player_mb;
            return Err(ServerError::PlayerStorageFull { limit });
        }
        Ok(())
    }

    /// Counts bytes against the site, and against a player if one is given.
    pub(super) async fn charge(&mut self, player: Option<&str>, bytes: i64) -> StoreResult<()> {
        if let Some(player) = player {
            query("UPDATE players SET stored_bytes = stored_bytes + $1 WHERE id = $2")
                .bind(bytes)
                .bind(player)
                .execute(&mut *self.0)
                .await?;
        }
        query("UPDATE site SET stored_bytes = stored_bytes + $1")
            .bind(bytes)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    /// Returns whether it is new. It is not if an earlier try was committed after all.
    pub(super) async fn insert_replay(
        &mut self,
        replay: &NewReplay,
        kind: ReplayKind,
        player: &str,
    ) -> StoreResult<bool> {
        let inserted = query(
            "INSERT INTO replays (id, player, opens_at, bytes, body, kind, game, mode, stored_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
             ON CONFLICT DO NOTHING",
        )
        .bind(&replay.id)
        .bind(player)
        .bind(replay.opens_at as i64)
        .bind(replay.bytes() as i64)
        .bind(&replay.body)
        .bind(kind_name(kind))
        .bind(replay.game.to_string())
        .bind(&replay.mode)
        .bind(replay.stored_at as i64)
        .execute(&mut *self.0)
        .await?;
        Ok(inserted.rows_affected() > 0)
    }
}

impl Store {
    pub(crate) async fn share(
        &self,
        player: &str,
        replay: &NewReplay,
        quotas: Quotas,
    ) -> StoreResult<()> {
        self.run("share", async {
            let bytes = replay.bytes() as i64;
            let mut transaction = self.begin().await?;
            transaction.lock_player(player).await?;
            transaction.check_room_for(player, bytes, quotas).await?;
            transaction
                .insert_replay(replay, ReplayKind::Shared, player)
                .await?;
            transaction.charge(Some(player), bytes).await?;
            transaction.commit().await
        })
        .await
    }

    pub(crate) async fn replay_head(&self, id: &str) -> StoreResult<ReplayHead> {
        self.run("replay_head", async {
            let head = query_as("SELECT opens_at, bytes FROM replays WHERE id = $1")
                .bind(without_nul(id))
                .fetch_optional(&self.readers)
                .await?;
            head.ok_or(ServerError::NoSuchReplay)
        })
        .await
    }

    pub(crate) async fn replay_body(&self, id: &str) -> StoreResult<String> {
        self.run("replay_body", async {
            let body = query_scalar("SELECT body FROM replays WHERE id = $1")
                .bind(without_nul(id))
                .fetch_optional(&self.readers)
                .await?;
            body.ok_or(ServerError::NoSuchReplay)
        })
        .await
    }

    pub(crate) async fn used_bytes(&self, player: &str) -> StoreResult<i64> {
        self.run("used_bytes", async {
            let used = query_scalar("SELECT stored_bytes FROM players WHERE id = $1")
                .bind(player)
                .fetch_optional(&self.readers)
                .await?;
            used.ok_or(ServerError::BadToken)
        })
        .await
    }

    /// A player's replays and matches that are older than the cursor's, the newest first.
    pub(crate) async fn own_replays(
        &self,
        player: &str,
        before: &OwnCursor,
        limit: u32,
    ) -> StoreResult<Vec<OwnReplay>> {
        self.run("own_replays", async {
            let rows: Vec<OwnRow> = query_as(
                "SELECT id, kind, game, mode, stored_at, opens_at,
                        (SELECT board FROM entries WHERE replay = replays.id) AS entry
                 FROM replays
                 WHERE id IN (
                     SELECT id FROM (
                         SELECT id FROM replays
                         WHERE player = $1 AND (stored_at, id) < ($2, $3)
                         ORDER BY stored_at DESC, id DESC LIMIT $4
                     ) AS filed
                     UNION
                     SELECT replay FROM (
                         SELECT replay FROM match_results
                         WHERE player = $1 AND (ended_at, replay) < ($2, $3)
                         ORDER BY ended_at DESC, replay DESC LIMIT $4
                     ) AS played
                 )
                 ORDER BY stored_at DESC, id DESC LIMIT $4",
            )
            .bind(player)
            .bind(before.stored_at)
            .bind(without_nul(&before.replay))
            .bind(i64::from(limit))
            .fetch_all(&self.readers)
            .await?;
            Ok(rows.into_iter().map(OwnRow::into_replay).collect())
        })
        .await
    }
}
