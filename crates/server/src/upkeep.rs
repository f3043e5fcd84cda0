//! A server's life beside its requests: its heartbeat, and how it stops.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tilefall_rules::Millis;
use tokio::time::{sleep, timeout};

use crate::error::ServerError;
use crate::store::Heartbeat;
use crate::{Server, Stage};

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(2);
/// A server that has not renewed its leases for this long is taken for dead.
const LEASE: Millis = Millis(10_000);
const SWEEP_EVERY: Millis = Millis(60_000);
const PROBE_TIMEOUT: Duration = Duration::from_secs(2);
/// After the time to drain, the places have this long to store their state.
const HANDOVER_TIMEOUT: Duration = Duration::from_secs(3);
/// The connections have this long to close, and the last leases to be given up.
const FAREWELL_TIMEOUT: Duration = Duration::from_millis(500);
const DRAIN_POLL: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(crate) struct Health {
    was_cut_off: AtomicBool,
}

impl Health {
    /// After the database has been away, no server has been able to renew its leases. So each
    /// gives the others the time of a lease, before it takes any of them for dead.
    pub(crate) fn trusts_leases(&self) -> bool {
        !self.was_cut_off.load(Ordering::Relaxed)
    }
}

async fn wait_until(limit: Duration, is_done: impl Fn() -> bool) {
    let polling = async {
        loop {
            sleep(DRAIN_POLL).await;
            if is_done() {
                return;
            }
        }
    };
    // What is not done by then is given up.
    let _ = timeout(limit, polling).await;
}

impl Server {
    /// Renews the leases, and learns what other servers and `tilefall admin` have done.
    pub(crate) async fn beat(&self) -> Result<(), ServerError> {
        let now = self.clock.now().calendar;
        let heartbeat = Heartbeat {
            server: &self.id,
            now,
            alive_until: now + LEASE,
            rooms: self.directory.export(),
        };
        let pulse = self.store.heartbeat(&heartbeat).await?;
        self.directory.import(&pulse.rooms);
        self.roster.sign_out(pulse.signed_out);
        self.metrics.stored_bytes.set(pulse.stored_bytes);
        Ok(())
    }

    pub(crate) async fn keep_beating(&self) {
        let mut renewed_at = self.clock.steady();
        let mut swept_at = renewed_at;
        let mut distrusts_until = Millis::ZERO;
        loop {
            sleep(HEARTBEAT_INTERVAL).await;
            let began_at = self.clock.steady();
            let has_renewed = self.beat().await.is_ok();
            let now = self.clock.steady();
            let gap = now - renewed_at;
            if gap > Millis(LEASE.0 / 2) {
                distrusts_until = now + LEASE;
            }
            self.health
                .was_cut_off
                .store(now < distrusts_until, Ordering::Relaxed);
            if has_renewed {
                renewed_at = began_at;
                if gap > LEASE {
                    self.places.check_leases();
                }
            }
            self.guards.sweep(now);
            if now > swept_at + SWEEP_EVERY && self.health.trusts_leases() {
                swept_at = now;
                // The cause of a failure is in the log, and the next sweep makes up for it.
                let _ = self.store.sweep(self.clock.now().calendar).await;
            }
        }
    }

    pub(crate) async fn check_ready(&self) -> Result<(), ServerError> {
        if self.stage() != Stage::Running {
            return Err(ServerError::Draining);
        }
        if self.metrics.failing_writes.get() > 0 {
            return Err(ServerError::Database);
        }
        let probed = timeout(PROBE_TIMEOUT, self.store.probe(&self.id)).await;
        probed.unwrap_or(Err(ServerError::Database))
    }

    /// Leaves each place in the store for the next server. A game of a client that cannot follow it
    /// there is first given some time to end.
    pub(crate) async fn drain(&self) {
        self.set_stage(Stage::Draining);
        self.roster.drain_fragile();
        self.places.announce_drain();
        let limit = Duration::from_secs(self.limits.drain_seconds.into());
        wait_until(limit, || {
            self.places.is_empty() && !self.roster.has_fragile()
        })
        .await;

        self.set_stage(Stage::Overdue);
        self.places.announce_drain();
        wait_until(HANDOVER_TIMEOUT, || self.places.is_empty()).await;
        if !self.places.is_empty() {
            tracing::error!("the database has not taken every game; those are given back");
        }

        self.roster.drain_all();
        wait_until(FAREWELL_TIMEOUT, || self.roster.count() == 0).await;
        // If this fails, the leases run out by themselves.
        let _ = timeout(FAREWELL_TIMEOUT, self.store.end_leases(Some(&self.id))).await;
    }
}
