//! The figures at `/metrics`, and the log line that goes with each incident that is counted.

use std::time::Duration;

use prometheus_client::encoding::text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

pub(crate) const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// One label, and its value.
type Label = [(&'static str, String); 1];

/// Its buckets go from 50 µs to 13 s.
fn latency_histogram() -> Histogram {
    Histogram::new(exponential_buckets(0.000_05, 4.0, 10))
}

/// How long each kind of operation takes.
#[derive(Clone)]
pub(crate) struct Timings(Family<Label, Histogram, fn() -> Histogram>);

impl Default for Timings {
    fn default() -> Self {
        Self(Family::new_with_constructor(latency_histogram))
    }
}

impl Timings {
    pub(crate) fn observe(&self, operation: &str, time: Duration) {
        let histogram = self.0.get_or_create(&[("operation", operation.into())]);
        histogram.observe(time.as_secs_f64());
    }
}

/// Something that the host should be able to look up.
#[derive(Debug)]
pub(crate) enum Incident {
    Registered {
        player: String,
    },
    /// A game or a match has ended.
    Result,
    Voided {
        player: String,
        code: &'static str,
    },
    Forfeited {
        player: String,
        code: &'static str,
    },
    /// `client` is a player's name, or an address.
    Refused {
        client: String,
        code: String,
    },
}

pub(crate) struct Metrics {
    registry: Registry,
    pub(crate) sessions: Gauge,
    pub(crate) rooms: Gauge,
    pub(crate) matches: Gauge,
    pub(crate) ranked_games: Gauge,
    pub(crate) stored_bytes: Gauge,
    pub(crate) failing_writes: Gauge,
    pub(crate) messages: Counter,
    pub(crate) input_seconds: Histogram,
    pub(crate) http_seconds: Timings,
    registrations: Counter,
    results: Counter,
    voids: Family<Label, Counter>,
    forfeits: Family<Label, Counter>,
    refusals: Family<Label, Counter>,
}

/// Registers a metric, and returns a handle to it.
fn add<M>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M
where
    M: prometheus_client::registry::Metric + Clone,
{
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub(crate) fn new(store_timings: &Timings) -> Self {
        let mut registry = Registry::with_prefix("tilefall");
        let mut gauge = |name, help| add(&mut registry, name, help, Gauge::default());
        let sessions = gauge("sessions", "Clients that are connected or may resume");
        let rooms = gauge("rooms", "Open rooms");
        let matches = gauge("matches", "Matches in progress");
        let ranked_games = gauge("ranked_games", "Ranked games in progress");
        let stored_bytes = gauge("stored_bytes", "Replays and players in the database");
        let failing_writes = gauge("failing_writes", "Writes that wait to be tried again");

        let mut counter = |name, help| add(&mut registry, name, help, Counter::default());
        let messages = counter("messages", "Messages from clients");
        let registrations = counter("registrations", "Requests for a name that were granted");
        let results = counter("results", "Games and matches that have ended");

        let mut by_code = |name, help| add(&mut registry, name, help, Family::default());
        let voids = by_code("voids", "Ranked games that were voided");
        let forfeits = by_code("forfeits", "Matches that the server made a player lose");
        let refusals = by_code("refusals", "Requests and connections that were refused");

        let help = "From a message's arrival at its room or game until it is carried out, sampled";
        let input_seconds = add(&mut registry, "input_seconds", help, latency_histogram());
        let http_seconds = Timings::default();
        registry.register("http_seconds", "HTTP requests", http_seconds.0.clone());
        registry.register(
            "store_seconds",
            "Database operations",
            store_timings.0.clone(),
        );
        Self {
            registry,
            sessions,
            rooms,
            matches,
            ranked_games,
            stored_bytes,
            failing_writes,
            messages,
            input_seconds,
            http_seconds,
            registrations,
            results,
            voids,
            forfeits,
            refusals,
        }
    }

    /// Names are logged with their quotes and escapes, so that none can forge a line.
    pub(crate) fn report(&self, incident: Incident) {
        let count = |family: &Family<Label, Counter>, code: &str| {
            family.get_or_create(&[("code", code.into())]).inc();
        };
        match incident {
            Incident::Registered { player } => {
                tracing::info!(?player, "registered");
                self.registrations.inc();
            }
            Incident::Result => {
                self.results.inc();
            }
            Incident::Voided { player, code } => {
                tracing::info!(?player, code, "voided");
                count(&self.voids, code);
            }
            Incident::Forfeited { player, code } => {
                tracing::info!(?player, code, "forfeited");
                count(&self.forfeits, code);
            }
            Incident::Refused { client, code } => {
                tracing::info!(?client, code, "refused");
                count(&self.refusals, &code);
            }
        }
    }

    pub(crate) fn to_text(&self) -> String {
        let mut out = String::new();
        text::encode(&mut out, &self.registry).expect("a string takes any text");
        out
    }
}

/// Adds one to a gauge until it is dropped.
pub(crate) struct Gauged(Gauge);

impl Gauged {
    pub(crate) fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Gauged {
    fn drop(&mut self) {
        self.0.dec();
    }
}
