//! The figures at `/metrics`, in Prometheus's text format.

use crate::Server;
use crate::error::ServerError;

struct Metric {
    name: &'static str,
    help: &'static str,
    value: u64,
}

impl Metric {
    fn to_text(&self) -> String {
        let Self { name, help, value } = self;
        // By Prometheus's convention, only a counter's name ends so.
        let kind = if name.ends_with("_total") {
            "counter"
        } else {
            "gauge"
        };
        format!(
            "# HELP tilefall_{name} {help}\n\
             # TYPE tilefall_{name} {kind}\n\
             tilefall_{name} {value}\n"
        )
    }
}

impl Server {
    pub(crate) async fn metrics(&self) -> Result<String, ServerError> {
        let site = self.database.site().await?;
        let counts = self.hub().counts();
        let metrics = [
            Metric {
                name: "sessions",
                help: "Clients that are connected or may resume",
                value: counts.sessions as u64,
            },
            Metric {
                name: "rooms",
                help: "Open rooms",
                value: counts.rooms as u64,
            },
            Metric {
                name: "matches",
                help: "Matches in progress",
                value: counts.matches as u64,
            },
            Metric {
                name: "ranked_games",
                help: "Ranked games in progress",
                value: counts.ranked_games as u64,
            },
            Metric {
                name: "messages_total",
                help: "Messages from clients",
                value: counts.messages_total,
            },
            Metric {
                name: "results_total",
                help: "Games and matches that have ended",
                value: counts.results_total,
            },
            Metric {
                name: "stored_bytes",
                help: "Replays and players in the database",
                value: site.stored_bytes as u64,
            },
        ];
        Ok(metrics.iter().map(Metric::to_text).collect())
    }
}
