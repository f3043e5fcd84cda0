//! Each player's rating in each pool.

use std::cmp::Ordering;

use skillratings::Outcomes;
use skillratings::glicko2::Glicko2Rating;
use sqlx::{Any, Executor, FromRow, query, query_as};
use tilefall_protocol::RatingChange;
use tilefall_rules::GameKind;

use super::matches::SeatResult;
use super::{Store, StoreResult, Transaction, without_nul};
use crate::rating::Skill;

/// The database has ratings in millionths, so that they are compared and copied exactly.
const UNIT: f64 = 1e6;

#[derive(Clone, Copy, FromRow)]
struct SkillRow {
    rating: i64,
    deviation: i64,
    volatility: i64,
    games: i64,
    rated_at: i64,
}

impl From<SkillRow> for Skill {
    fn from(row: SkillRow) -> Self {
        Self {
            glicko: Glicko2Rating {
                rating: row.rating as f64 / UNIT,
                deviation: row.deviation as f64 / UNIT,
                volatility: row.volatility as f64 / UNIT,
            },
            games: row.games as u32,
            rated_at: row.rated_at as u64,
        }
    }
}

/// The last line of a page of ratings.
pub(crate) struct RatingCursor {
    pub(crate) rating: i64,
    pub(crate) player: String,
}

#[derive(FromRow)]
pub(crate) struct RatedRow {
    player: String,
    pub(crate) name: String,
    #[sqlx(flatten)]
    skill: SkillRow,
}

impl RatedRow {
    pub(crate) fn skill(&self) -> Skill {
        self.skill.into()
    }

    pub(crate) fn cursor(&self) -> RatingCursor {
        RatingCursor {
            rating: self.skill.rating,
            player: self.player.clone(),
        }
    }
}

async fn skill_of(
    player: &str,
    pool: GameKind,
    database: impl Executor<'_, Database = Any>,
) -> StoreResult<Skill> {
    let row: Option<SkillRow> = query_as(
        "SELECT rating, deviation, volatility, games, rated_at FROM ratings
         WHERE player = $1 AND pool = $2",
    )
    .bind(player)
    .bind(pool.name())
    .fetch_optional(database)
    .await?;
    Ok(row.map_or(Skill::NEW, Skill::from))
}

impl Transaction {
    async fn set_skill(&mut self, player: &str, pool: GameKind, skill: Skill) -> StoreResult<()> {
        let stored = |figure: f64| (figure * UNIT).round() as i64;
        query(
            "INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (player, pool) DO UPDATE
             SET rating = $3, deviation = $4, volatility = $5, games = $6, rated_at = $7",
        )
        .bind(pool.name())
        .bind(player)
        .bind(stored(skill.glicko.rating))
        .bind(stored(skill.glicko.deviation))
        .bind(stored(skill.glicko.volatility))
        .bind(i64::from(skill.games))
        .bind(skill.rated_at as i64)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    /// Rates a match of two players, who must both be locked.
    pub(super) async fn rate(
        &mut self,
        seats: [&SeatResult; 2],
        now: u64,
    ) -> StoreResult<Vec<RatingChange>> {
        let pool = seats[0].game;
        let players = seats.map(|seat| seat.player.as_deref().unwrap_or(""));
        let before = [
            skill_of(players[0], pool, &mut *self.0).await?,
            skill_of(players[1], pool, &mut *self.0).await?,
        ];
        let mut changes = Vec::new();
        for seat in 0..2 {
            let other = 1 - seat;
            let outcome = match seats[seat].placing.cmp(&seats[other].placing) {
                Ordering::Less => Outcomes::WIN,
                Ordering::Equal => Outcomes::DRAW,
                Ordering::Greater => Outcomes::LOSS,
            };
            let after = before[seat].after(outcome, before[other], now);
            self.set_skill(players[seat], pool, after).await?;
            let rating = after.shown(now).rating;
            let change = rating as i32 - before[seat].shown(now).rating as i32;
            changes.push(RatingChange { rating, change });
        }
        Ok(changes)
    }
}

impl Store {
    pub(crate) async fn skill(&self, player: &str, pool: GameKind) -> StoreResult<Skill> {
        self.run("skill", skill_of(player, pool, &self.readers))
            .await
    }

    /// The players below a cursor, the best first: all of them, or those with a deviation of 75 or less.
    pub(crate) async fn ratings_after(
        &self,
        pool: GameKind,
        wants_all: bool,
        after: &RatingCursor,
        limit: u32,
    ) -> StoreResult<Vec<RatedRow>> {
        // The bound is spelt out as in the index `ratings_listed`, or that would not be used.
        let statement = if wants_all {
            "SELECT player, name, rating, deviation, volatility, games, rated_at
             FROM ratings JOIN players ON id = player
             WHERE pool = $1 AND (rating, player) < ($2, $3) AND banned_at = 0
             ORDER BY rating DESC, player DESC LIMIT $4"
        } else {
            "SELECT player, name, rating, deviation, volatility, games, rated_at
             FROM ratings JOIN players ON id = player
             WHERE pool = $1 AND (rating, player) < ($2, $3) AND banned_at = 0
                 AND deviation <= 75000000
             ORDER BY rating DESC, player DESC LIMIT $4"
        };
        self.run("ratings_after", async {
            let rows = query_as(statement)
                .bind(pool.name())
                .bind(after.rating)
                .bind(without_nul(&after.player))
                .bind(i64::from(limit))
                .fetch_all(&self.readers)
                .await?;
            Ok(rows)
        })
        .await
    }
}
