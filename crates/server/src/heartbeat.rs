//! A server's heartbeat, which renews its leases, and its readiness.

use std::time::Duration;

use tilefall_rules::Millis;
use tokio::time::{sleep, timeout};

use crate::error::ServerError;
use crate::store::Heartbeat;
use crate::{Server, Stage, lock};

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(2);
/// A server that has not renewed its leases for this long is taken for dead.
const LEASE: Millis = Millis(10_000);
/// A heartbeat that comes later than this after the last is a sign that the database was away.
const LATE_BEAT: Millis = Millis(5000);
const SWEEP_EVERY: Millis = Millis(60_000);
const PROBE_TIMEOUT: Duration = Duration::from_secs(2);

/// After the database has been away, no server has been able to renew its leases. So each gives
/// the others some time, before it takes any of them for dead.
pub(crate) struct LeaseTrust {
    /// When this server last renewed its own.
    renewed_at: Millis,
    distrusts_until: Millis,
}

impl LeaseTrust {
    /// A server that has just started cannot know whether the database has been away.
    pub(crate) fn new(now: Millis, is_alone: bool) -> Self {
        Self {
            renewed_at: now,
            distrusts_until: if is_alone { now } else { now + LATE_BEAT },
        }
    }

    fn trusts(&self, now: Millis) -> bool {
        now >= self.distrusts_until && now - self.renewed_at <= LATE_BEAT
    }

    /// Returns whether this server's own leases had run out.
    fn on_renewed(&mut self, began_at: Millis, now: Millis) -> bool {
        let gap = now - self.renewed_at;
        self.renewed_at = began_at;
        if gap > LATE_BEAT {
            self.distrusts_until = now + LEASE;
        }
        gap > LEASE
    }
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

    /// Whether a lease that has run out shows that its server is dead.
    pub(crate) fn trusts_leases(&self) -> bool {
        lock(&self.lease_trust).trusts(self.clock.steady())
    }

    pub(crate) async fn keep_beating(&self) {
        let mut swept_at = self.clock.steady();
        loop {
            sleep(HEARTBEAT_INTERVAL).await;
            let began_at = self.clock.steady();
            let has_renewed = self.beat().await.is_ok();
            let now = self.clock.steady();
            if has_renewed && lock(&self.lease_trust).on_renewed(began_at, now) {
                self.places.check_leases();
            }
            self.guards.sweep(now);
            if now > swept_at + SWEEP_EVERY && self.trusts_leases() {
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_server_is_taken_for_dead_while_the_database_is_away_or_just_after() {
        let mut trust = LeaseTrust::new(Millis::ZERO, true);
        assert!(trust.trusts(Millis(2000)));
        assert!(!trust.trusts(Millis(12_000)));
        trust.on_renewed(Millis(14_000), Millis(14_000));
        assert!(!trust.trusts(Millis(15_000)));
        for now in [18_000, 22_000] {
            trust.on_renewed(Millis(now), Millis(now));
        }
        assert!(trust.trusts(Millis(24_000)));
    }
}
