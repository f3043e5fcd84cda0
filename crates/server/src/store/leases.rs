//! Which server runs each place. A server renews all its leases at once, by its heartbeat.

use sqlx::{FromRow, query, query_as, query_scalar};
use tilefall_rules::Millis;

use super::{Store, StoreResult, Transaction};
use crate::error::ServerError;

/// A place that no server has run for this long is forgotten.
const ORPHAN_LIFETIME: Millis = Millis(10 * 60 * 1000);
/// A sign-out is kept for this many seconds, for servers that were cut off when it was made.
const SIGN_OUT_SECONDS: i64 = 60 * 60;

/// A server's right to run a place. Every write for the place shows it.
#[derive(Clone)]
pub(crate) struct Lease {
    place: String,
    server: String,
    fence: i64,
}

pub(crate) struct ClaimRequest<'a> {
    pub(crate) place: &'a str,
    pub(crate) server: &'a str,
    /// What to make the place from, if there is none of its name.
    pub(crate) setup: Option<&'a str>,
    pub(crate) now: Millis,
    /// Whether a server that has not renewed its leases is taken for dead.
    pub(crate) may_take_over: bool,
}

/// A place that has just been made, or that had no server.
pub(crate) struct PlaceRecord {
    pub(crate) lease: Lease,
    pub(crate) setup: String,
    /// Its state, if its last server stopped in good order.
    pub(crate) handover: Option<String>,
}

pub(crate) enum Claim {
    Granted(PlaceRecord),
    /// The server with this id runs it.
    Elsewhere(String),
    Missing,
}

pub(crate) struct Heartbeat<'a> {
    pub(crate) server: &'a str,
    pub(crate) now: Millis,
    pub(crate) alive_until: Millis,
    /// The server's listed rooms, as JSON.
    pub(crate) rooms: String,
}

/// What a server learns at each heartbeat.
pub(crate) struct HeartbeatReply {
    /// Each other server's listed rooms, as JSON.
    pub(crate) rooms: Vec<String>,
    /// The devices that have lately lost their account.
    pub(crate) signed_out: Vec<String>,
    pub(crate) stored_bytes: i64,
}

#[derive(FromRow)]
struct PlaceRow {
    server: Option<String>,
    alive_until: Option<i64>,
    fence: i64,
    setup: String,
    handover: Option<String>,
}

impl ClaimRequest<'_> {
    fn lease(&self, fence: i64) -> Lease {
        Lease {
            place: self.place.into(),
            server: self.server.into(),
            fence,
        }
    }
}

impl Store {
    /// Begins a transaction that nobody can take the place over during.
    pub(super) async fn begin_under(&self, lease: &Lease) -> StoreResult<Transaction> {
        let mut transaction = self.begin().await?;
        let held =
            query("UPDATE places SET fence = $3 WHERE id = $1 AND server = $2 AND fence = $3")
                .bind(&lease.place)
                .bind(&lease.server)
                .bind(lease.fence)
                .execute(&mut *transaction.0)
                .await?;
        if held.rows_affected() == 0 {
            return Err(ServerError::LeaseLost);
        }
        Ok(transaction)
    }

    pub(crate) async fn check_lease(&self, lease: &Lease) -> StoreResult<()> {
        self.run("check_lease", async {
            self.begin_under(lease).await?.commit().await
        })
        .await
    }

    /// Finds out who runs a place, and takes it if nobody does.
    pub(crate) async fn claim(&self, request: &ClaimRequest<'_>) -> StoreResult<Claim> {
        self.run("claim", async {
            let row = query_as(
                "SELECT server, alive_until, fence, setup, handover
                 FROM places LEFT JOIN servers ON servers.id = server
                 WHERE places.id = $1",
            )
            .bind(request.place)
            .fetch_optional(&self.readers)
            .await?;
            match (row, request.setup) {
                (Some(row), _) => self.claim_existing(request, row).await,
                (None, Some(setup)) => self.claim_new(request, setup).await,
                (None, None) => Ok(Claim::Missing),
            }
        })
        .await
    }

    async fn claim_new(&self, request: &ClaimRequest<'_>, setup: &str) -> StoreResult<Claim> {
        let inserted =
            query("INSERT INTO places VALUES ($1, $2, 1, $3, NULL, $4) ON CONFLICT DO NOTHING")
                .bind(request.place)
                .bind(request.server)
                .bind(setup)
                .bind(request.now.0 as i64)
                .execute(&self.writers)
                .await?;
        if inserted.rows_affected() == 0 {
            return Err(ServerError::LeaseLost);
        }
        Ok(Claim::Granted(PlaceRecord {
            lease: request.lease(1),
            setup: setup.into(),
            handover: None,
        }))
    }

    async fn claim_existing(
        &self,
        request: &ClaimRequest<'_>,
        row: PlaceRow,
    ) -> StoreResult<Claim> {
        let now = request.now.0 as i64;
        let mut handover = row.handover;
        if let Some(owner) = row.server
            && owner != request.server
        {
            let is_dead = |alive_until: i64| request.may_take_over && alive_until < now;
            if !row.alive_until.is_none_or(is_dead) {
                return Ok(Claim::Elsewhere(owner));
            }
            // The dead server has played on from this state, so it is out of date.
            handover = None;
        }
        let taken = query(
            "UPDATE places SET server = $1, fence = fence + 1, handover = $2, touched_at = $3
             WHERE id = $4 AND fence = $5",
        )
        .bind(request.server)
        .bind(handover.clone())
        .bind(now)
        .bind(request.place)
        .bind(row.fence)
        .execute(&self.writers)
        .await?;
        if taken.rows_affected() == 0 {
            return Err(ServerError::LeaseLost);
        }
        Ok(Claim::Granted(PlaceRecord {
            lease: request.lease(row.fence + 1),
            setup: row.setup,
            handover,
        }))
    }

    /// Makes a place that has no server yet. Whichever is first asked for it takes it.
    pub(crate) async fn make_place(
        &self,
        place: &str,
        setup: &str,
        now: Millis,
    ) -> StoreResult<()> {
        self.run("make_place", async {
            query("INSERT INTO places VALUES ($1, NULL, 0, $2, NULL, $3)")
                .bind(place)
                .bind(setup)
                .bind(now.0 as i64)
                .execute(&self.writers)
                .await?;
            Ok(())
        })
        .await
    }

    pub(crate) async fn save_setup(&self, lease: &Lease, setup: &str) -> StoreResult<()> {
        self.run("save_setup", async {
            let mut transaction = self.begin_under(lease).await?;
            query("UPDATE places SET setup = $1 WHERE id = $2")
                .bind(setup)
                .bind(&lease.place)
                .execute(&mut *transaction.0)
                .await?;
            transaction.commit().await
        })
        .await
    }

    /// Leaves a place's state for whichever server is next asked for it.
    pub(crate) async fn hand_over(
        &self,
        lease: &Lease,
        state: &str,
        now: Millis,
    ) -> StoreResult<()> {
        self.run("hand_over", async {
            let mut transaction = self.begin_under(lease).await?;
            query(
                "UPDATE places SET server = NULL, fence = fence + 1, handover = $1, touched_at = $2
                 WHERE id = $3",
            )
            .bind(state)
            .bind(now.0 as i64)
            .bind(&lease.place)
            .execute(&mut *transaction.0)
            .await?;
            transaction.commit().await
        })
        .await
    }

    /// Forgets a place that has ended.
    pub(crate) async fn release(&self, lease: &Lease) -> StoreResult<()> {
        self.run("release", async {
            query("DELETE FROM places WHERE id = $1 AND server = $2 AND fence = $3")
                .bind(&lease.place)
                .bind(&lease.server)
                .bind(lease.fence)
                .execute(&self.writers)
                .await?;
            Ok(())
        })
        .await
    }

    pub(crate) async fn heartbeat(&self, beat: &Heartbeat<'_>) -> StoreResult<HeartbeatReply> {
        self.run("heartbeat", async {
            query(
                "INSERT INTO servers VALUES ($1, $2, $3)
                 ON CONFLICT (id) DO UPDATE SET alive_until = $2, rooms = $3",
            )
            .bind(beat.server)
            .bind(beat.alive_until.0 as i64)
            .bind(&beat.rooms)
            .execute(&self.writers)
            .await?;
            let rooms =
                query_scalar("SELECT rooms FROM servers WHERE id <> $1 AND alive_until > $2")
                    .bind(beat.server)
                    .bind(beat.now.0 as i64)
                    .fetch_all(&self.readers)
                    .await?;
            let signed_out = query_scalar("SELECT device FROM sign_outs")
                .fetch_all(&self.readers)
                .await?;
            let stored_bytes = query_scalar("SELECT stored_bytes FROM site")
                .fetch_one(&self.readers)
                .await?;
            Ok(HeartbeatReply {
                rooms,
                signed_out,
                stored_bytes,
            })
        })
        .await
    }

    /// A server that has stopped in good order is forgotten at once.
    pub(crate) async fn end_leases(&self, server: &str) -> StoreResult<()> {
        self.run("end_leases", async {
            query("DELETE FROM servers WHERE id = $1")
                .bind(server)
                .execute(&self.writers)
                .await?;
            Ok(())
        })
        .await
    }

    /// Takes every server for dead. Their places still wait for their players.
    pub(crate) async fn expire_all_leases(&self, now: Millis) -> StoreResult<()> {
        self.run("expire_all_leases", async {
            query("UPDATE servers SET alive_until = $1 WHERE alive_until > $1")
                .bind(now.0 as i64 - 1)
                .execute(&self.writers)
                .await?;
            Ok(())
        })
        .await
    }

    /// Forgets dead servers, the places that nobody has come back to, and old sign-outs.
    pub(crate) async fn sweep(&self, now: Millis) -> StoreResult<()> {
        self.run("sweep", async {
            for statement in [
                "DELETE FROM servers WHERE alive_until < $1",
                "DELETE FROM places
                 WHERE touched_at < $1 AND NOT EXISTS (SELECT 1 FROM servers WHERE id = server)",
            ] {
                query(statement)
                    .bind((now - ORPHAN_LIFETIME).0 as i64)
                    .execute(&self.writers)
                    .await?;
            }
            query("DELETE FROM sign_outs WHERE signed_out_at < $1")
                .bind(now.0 as i64 / 1000 - SIGN_OUT_SECONDS)
                .execute(&self.writers)
                .await?;
            Ok(())
        })
        .await
    }
}
