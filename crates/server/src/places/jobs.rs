//! Does a place's work in the store.

use std::time::Duration;

use crate::Server;
use crate::error::ServerError;
use crate::metrics::Gauged;
use crate::play::{Job, JobResult};
use crate::store::Lease;

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(2);

/// Tries a write until the database takes it or refuses it. Meanwhile the server is not ready.
pub(super) async fn persist<F>(server: &Server, write: impl Fn() -> F) -> Result<(), ServerError>
where
    F: Future<Output = Result<(), ServerError>>,
{
    let mut failing = None;
    let mut delay = FIRST_RETRY;
    loop {
        match write().await {
            Err(ServerError::Database) => {}
            result => return result,
        }
        failing.get_or_insert_with(|| Gauged::new(&server.metrics.failing_writes));
        tokio::time::sleep(delay).await;
        delay = LONGEST_RETRY.min(delay * 2);
    }
}

pub(super) async fn carry_out(
    server: &Server,
    lease: &Lease,
    job: Box<Job>,
) -> Result<JobResult, ServerError> {
    let store = &server.store;
    match &*job {
        Job::BeginAttempt(attempt) => {
            let suspended = store
                .begin_attempt(lease, attempt, server.limits.quotas())
                .await?;
            return Ok(JobResult::Begun(suspended));
        }
        Job::FindGame { player, game_id } => {
            let fate = store.find_game(player.as_deref(), game_id).await?;
            return Ok(JobResult::Found(fate));
        }
        Job::SaveTurn { key, game_id, body } => {
            persist(server, || store.save_turn(lease, key, game_id, body)).await?;
        }
        Job::Abandon(key) => persist(server, || store.abandon(lease, key)).await?,
        Job::RecordGame(result) => persist(server, || store.record_game(lease, result)).await?,
        Job::RecordMatch(result) => persist(server, || store.record_match(lease, result)).await?,
    }
    Ok(JobResult::Written)
}
