//! How a server stops.

use std::time::Duration;

use tokio::time::{sleep, timeout};

use crate::{Server, Stage};

/// After the time to drain, the places have this long to store their state.
const HANDOVER_TIMEOUT: Duration = Duration::from_secs(3);
/// The connections have this long to close, and the last leases to be given up.
const FAREWELL_TIMEOUT: Duration = Duration::from_millis(500);
const DRAIN_POLL: Duration = Duration::from_millis(20);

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
    /// Leaves each place in the store for the next server. A game of a client that cannot follow it
    /// there is first given some time to end.
    pub(crate) async fn drain(&self) {
        tracing::info!(places = self.places.count(), "draining");
        self.set_stage(Stage::Draining);
        self.roster.drain_v1();
        self.places.announce_drain();
        let limit = Duration::from_secs(self.limits.drain_seconds.into());
        wait_until(limit, || self.places.is_empty() && !self.roster.has_v1()).await;

        self.set_stage(Stage::Overdue);
        self.places.announce_drain();
        wait_until(HANDOVER_TIMEOUT, || self.places.is_empty()).await;
        if !self.places.is_empty() {
            tracing::error!("the database has not taken every game; those are given back");
        }

        self.roster.drain_all();
        wait_until(FAREWELL_TIMEOUT, || self.roster.count() == 0).await;
        // If this fails, the leases run out by themselves.
        let _ = timeout(FAREWELL_TIMEOUT, self.store.end_leases(&self.id)).await;
    }
}
