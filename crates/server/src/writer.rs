//! The task that does the hub's work in the database, so that the hub never waits.

use std::sync::Arc;

use tilefall_referee::online::ToClient;
use tilefall_rules::{Handling, Replay};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::Server;
use crate::accounts::Player;
use crate::database::{Attempt, NewReplay, Transaction};
use crate::error::ServerError;
use crate::hub::SessionId;
use crate::leaderboards::Leaderboard;

const MAX_JOBS_PER_COMMIT: usize = 256;

/// A player who has asked to play for a leaderboard.
pub(crate) struct Entrant {
    pub(crate) session: SessionId,
    pub(crate) player: Player,
    pub(crate) leaderboard: Leaderboard,
    pub(crate) handling: Handling,
}

/// A game that waited in the database, and that an entrant goes on with.
pub(crate) struct SuspendedGame {
    pub(crate) replay_json: String,
}

pub(crate) enum Job {
    /// Check that the entrant may play, and look for a game of theirs that is suspended.
    BeginAttempt(Entrant),
    /// Save a game without a clock, so that the player can resume it.
    SuspendAttempt {
        player: String,
        leaderboard: String,
        replay: Box<Replay>,
    },
    /// Forget a suspended game, because it is over.
    SpendAttempt { player: String, leaderboard: String },
    /// Store a finished game or match, and then give its id to these sessions.
    StoreResult {
        replay: Box<NewReplay>,
        sessions: Vec<SessionId>,
    },
    /// End the task, once the jobs before this one are done.
    Stop,
}

/// Only [`Job::BeginAttempt`] ever finds a suspended game.
type JobResult = Result<Option<SuspendedGame>, ServerError>;

/// Carries out jobs in the order in which they were queued, many to a commit. A result is
/// acknowledged only once its commit is on the disk.
pub(crate) struct DatabaseWriter {
    server: Arc<Server>,
    queue: UnboundedReceiver<Job>,
}

impl DatabaseWriter {
    pub(crate) fn new(server: Arc<Server>, queue: UnboundedReceiver<Job>) -> Self {
        Self { server, queue }
    }

    pub(crate) async fn run(mut self) {
        let mut jobs = Vec::new();
        while self.queue.recv_many(&mut jobs, MAX_JOBS_PER_COMMIT).await > 0 {
            let results = match self.commit(&jobs).await {
                Ok(results) => results,
                Err(error) => {
                    tracing::error!(%error, "the database failed");
                    jobs.iter().map(|_| Err(ServerError::Database)).collect()
                }
            };
            for (job, result) in jobs.drain(..).zip(results) {
                match job {
                    Job::BeginAttempt(entrant) => self.server.hub().begin_ranked(entrant, result),
                    Job::StoreResult { replay, sessions } => {
                        self.acknowledge(replay.id, &sessions, result);
                    }
                    Job::SuspendAttempt { .. } | Job::SpendAttempt { .. } => {}
                    Job::Stop => return,
                }
            }
        }
    }

    /// Does all the jobs in one transaction. One that is refused does not stop the others.
    async fn commit(&self, jobs: &[Job]) -> sqlx::Result<Vec<JobResult>> {
        let mut transaction = self.server.database.begin().await?;
        let mut results = Vec::new();
        for job in jobs {
            results.push(self.carry_out(job, &mut transaction).await);
        }
        transaction.commit().await?;
        Ok(results)
    }

    async fn carry_out(&self, job: &Job, transaction: &mut Transaction) -> JobResult {
        match job {
            Job::BeginAttempt(entrant) => return self.begin_attempt(entrant, transaction).await,
            Job::SuspendAttempt {
                player,
                leaderboard,
                replay,
            } => {
                transaction
                    .suspend_attempt(player, leaderboard, &replay.to_json())
                    .await?;
            }
            Job::SpendAttempt {
                player,
                leaderboard,
            } => transaction.spend_attempt(player, leaderboard).await?,
            Job::StoreResult { replay, .. } => {
                transaction.add_replay(replay, &self.server.limits).await?;
            }
            Job::Stop => {}
        }
        Ok(None)
    }

    async fn begin_attempt(&self, entrant: &Entrant, transaction: &mut Transaction) -> JobResult {
        let player = &entrant.player.id;
        let leaderboard = &entrant.leaderboard;
        transaction
            .check_storage_for_game(player, &self.server.limits)
            .await?;
        match transaction.attempt(player, &leaderboard.key).await? {
            Attempt::Suspended(replay_json) => Ok(Some(SuspendedGame { replay_json })),
            Attempt::Spent if leaderboard.is_daily() => Err(ServerError::DailyUsed),
            Attempt::NotBegun if leaderboard.is_daily() => {
                // The attempt is spent at the deal, so that leaving a bad game earns no other.
                transaction.spend_attempt(player, &leaderboard.key).await?;
                Ok(None)
            }
            Attempt::NotBegun | Attempt::Spent => Ok(None),
        }
    }

    fn acknowledge(&self, replay_id: String, sessions: &[SessionId], result: JobResult) {
        let message = match result {
            Ok(_) => ToClient::Counted(replay_id),
            Err(error) => error.into(),
        };
        for &session in sessions {
            self.server.hub().notify(session, &message);
        }
    }
}
