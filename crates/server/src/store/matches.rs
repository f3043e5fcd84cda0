//! The result of a match: its replay, a row for each seat, and whatever else it changes.

use sqlx::{FromRow, query, query_as};
use tilefall_protocol::RatingChange;
use tilefall_protocol::v2::ReplayKind;
use tilefall_rules::GameKind;

use super::leases::Lease;
use super::replays::NewReplay;
use super::{Store, StoreResult, Transaction};
use crate::error::ServerError;
use crate::tournament::Tournament;

/// How one seat of a match ended.
pub(crate) struct SeatResult {
    /// Nothing for a bot, or if the player has been removed.
    pub(crate) player: Option<String>,
    /// A bot's name.
    pub(crate) bot: Option<String>,
    pub(crate) game: GameKind,
    pub(crate) mode: &'static str,
    pub(crate) placing: u32,
}

pub(crate) struct MatchResult {
    pub(crate) replay: NewReplay,
    pub(crate) seats: Vec<SeatResult>,
    pub(crate) is_rated: bool,
    /// The tournament that it is part of, with this result in it.
    pub(crate) tournament: Option<Box<Tournament>>,
}

#[derive(FromRow)]
struct ChangeRow {
    rating: i64,
    rating_change: i64,
}

impl Transaction {
    /// `changes` has one for each seat, or none.
    pub(super) async fn insert_seats(
        &mut self,
        replay: &str,
        seats: &[SeatResult],
        changes: &[RatingChange],
        ended_at: u64,
    ) -> StoreResult<()> {
        for (seat, result) in seats.iter().enumerate() {
            let change = changes.get(seat);
            // The subquery gives NULL for a player who has been removed.
            query(
                "INSERT INTO match_results
                     (replay, seat, player, game, rank, ended_at, bot, mode, rating, rating_change)
                 VALUES ($1, $2, (SELECT id FROM players WHERE id = $3), $4, $5, $6,
                         NULLIF($7, ''), $8, $9, $10)",
            )
            .bind(replay)
            .bind(seat as i64)
            .bind(result.player.as_deref().unwrap_or(""))
            .bind(result.game.to_string())
            .bind(i64::from(result.placing))
            .bind(ended_at as i64)
            .bind(result.bot.as_deref().unwrap_or(""))
            .bind(result.mode)
            .bind(change.map_or(0, |change| i64::from(change.rating)))
            .bind(change.map_or(0, |change| i64::from(change.change)))
            .execute(&mut *self.0)
            .await?;
        }
        Ok(())
    }

    /// Returns those of a match's players who have not been removed.
    async fn lock_players<'a>(&mut self, seats: &'a [SeatResult]) -> StoreResult<Vec<&'a str>> {
        let mut players: Vec<&str> = seats
            .iter()
            .filter_map(|seat| seat.player.as_deref())
            .collect();
        players.sort_unstable();
        let mut locked = Vec::new();
        for player in players {
            match self.lock_player(player).await {
                Ok(()) => locked.push(player),
                Err(ServerError::BadToken) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(locked)
    }

    async fn stored_changes(&mut self, replay: &str) -> StoreResult<Vec<RatingChange>> {
        let rows: Vec<ChangeRow> = query_as(
            "SELECT rating, rating_change FROM match_results
             WHERE replay = $1 AND rating > 0 ORDER BY seat",
        )
        .bind(replay)
        .fetch_all(&mut *self.0)
        .await?;
        let change = |row: ChangeRow| RatingChange {
            rating: row.rating as u32,
            change: row.rating_change as i32,
        };
        Ok(rows.into_iter().map(change).collect())
    }
}

impl Store {
    /// A match that has been played is stored whatever the limits say. It can be repeated. Returns
    /// what it has done to each seat's rating, if it was rated.
    pub(crate) async fn record_match(
        &self,
        lease: &Lease,
        result: &MatchResult,
    ) -> StoreResult<Vec<RatingChange>> {
        self.run("record_match", async {
            let MatchResult { replay, seats, .. } = result;
            let mut transaction = self.begin_under(lease).await?;
            let players = transaction.lock_players(seats).await?;
            // The replay is filed under any one of them.
            let owner = players.first().ok_or(ServerError::BadToken)?;
            let is_new = transaction
                .insert_replay(replay, ReplayKind::Match, owner)
                .await?;
            if !is_new {
                return transaction.stored_changes(&replay.id).await;
            }
            let mut changes = Vec::new();
            if let [first, second] = &seats[..]
                && result.is_rated
                && players.len() == seats.len()
            {
                changes.extend(transaction.rate([first, second], replay.stored_at).await?);
            }
            transaction
                .insert_seats(&replay.id, seats, &changes, replay.stored_at)
                .await?;
            if let Some(tournament) = &result.tournament {
                transaction.update_tournament(tournament).await?;
            }
            transaction.charge(None, replay.bytes() as i64).await?;
            transaction.commit().await?;
            Ok(changes)
        })
        .await
    }
}
