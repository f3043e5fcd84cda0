//! Loads a release server on loopback. docs/performance.md has the results.

mod battle;
mod client;
mod compare;
mod matches;
mod processes;
mod profiles;
mod storage;

use std::time::Duration;

use self::processes::{Programs, Services};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Figure {
    /// CPU for each input, beside a bare relay
    Cost,
    /// The most players with a p99 under 50 ms, beside a bare relay
    Capacity,
    /// CPU and memory in a whole match: of one server, and of three with their database and bus
    Cluster,
    /// Pages of a long leaderboard
    Pages,
    /// Pages of profiles and of ratings, among many matches
    Profiles,
    /// Bytes to a client, and the time from an attack to its target, in a battle of 64
    Battle,
    /// Acknowledged results that are lost by kills, on each store
    Kills,
}

#[derive(clap::Args)]
pub(crate) struct Load {
    /// What to measure [default: all]
    figures: Vec<Figure>,
    /// Players at once, in matches
    #[arg(long, default_value_t = 1000)]
    players: usize,
    /// Entries on the leaderboard, and matches in the profiles, whose pages are timed
    #[arg(long, default_value_t = 1_000_000)]
    entries: u32,
    /// Times to kill the server while results come in
    #[arg(long, default_value_t = 100)]
    kills: u32,
}

/// Some measured times, in order.
struct Times(Vec<Duration>);

impl Times {
    fn new(mut times: Vec<Duration>) -> Self {
        times.sort_unstable();
        Self(times)
    }

    fn millis_at(&self, percent: usize) -> f64 {
        let time = self.0.get(self.0.len() * percent / 100);
        time.map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    }
}

impl std::fmt::Display for Times {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let median = self.millis_at(50);
        let p99 = self.millis_at(99);
        write!(formatter, "median {median:.2} ms, p99 {p99:.2} ms")
    }
}

impl Load {
    fn wants(&self, figure: Figure) -> bool {
        self.figures.is_empty() || self.figures.contains(&figure)
    }

    #[tokio::main(flavor = "current_thread")]
    pub(crate) async fn run(&self) -> anyhow::Result<()> {
        let mut services = None;
        if self.wants(Figure::Cluster) || self.wants(Figure::Kills) {
            services = Some(Services::from_environment()?);
        }
        let programs = Programs::build()?;
        let script = matches::Script::record()?;
        if self.wants(Figure::Cost) {
            compare::cost(&programs, &script, self.players).await?;
        }
        if self.wants(Figure::Capacity) {
            compare::capacity(&programs, &script).await;
        }
        if self.wants(Figure::Cluster)
            && let Some(services) = &services
        {
            compare::cluster(&programs, services, &script, self.players).await?;
        }
        if self.wants(Figure::Pages) {
            storage::time_pages(&programs, self.entries).await?;
        }
        if self.wants(Figure::Profiles) {
            profiles::time_pages(&programs, self.entries).await?;
        }
        if self.wants(Figure::Battle) {
            battle::run(&programs).await?;
        }
        if self.wants(Figure::Kills)
            && let Some(services) = &services
        {
            let home = tempfile::tempdir()?;
            let sqlite = home.path().join("server.db").display().to_string();
            for (store, url) in [
                ("SQLite", sqlite),
                ("PostgreSQL", services.new_database().await?),
            ] {
                let losses = storage::count_losses(&programs, &url, self.kills).await?;
                println!("{} kills on {store}: {losses}", self.kills);
            }
        }
        Ok(())
    }
}
