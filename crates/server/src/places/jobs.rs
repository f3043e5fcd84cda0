//! Does a place's slow work: in the store, and its bots' searches.

use std::time::Duration;

use crate::Server;
use crate::error::ServerError;
use crate::link::PlaceId;
use crate::metrics::Gauged;
use crate::play::{BotAnswer, BotQuestion, Job, JobResult};
use crate::random::CODE_LENGTH;
use crate::store::Lease;

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(2);

/// Tries a write until the database takes it or refuses it. Meanwhile the server is not ready.
pub(super) async fn persist<T, F>(server: &Server, write: impl Fn() -> F) -> Result<T, ServerError>
where
    F: Future<Output = Result<T, ServerError>>,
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
        Job::RecordMatch(result) => {
            let changes = persist(server, || store.record_match(lease, result)).await?;
            return Ok(JobResult::Recorded(changes));
        }
        Job::MakeRoom(setup) => {
            let code = server.random.code::<CODE_LENGTH>();
            let place = PlaceId::Room(code.clone()).key();
            let now = server.clock.now().calendar;
            store.make_place(&place, &setup.to_json(), now).await?;
            return Ok(JobResult::RoomMade(code));
        }
        Job::SaveSetup(setup) => persist(server, || store.save_setup(lease, setup)).await?,
        Job::SaveTournament(row) => persist(server, || store.save_tournament(lease, row)).await?,
    }
    Ok(JobResult::Written)
}

/// All of a server's bots search in turn on one blocking thread, so that people's games never wait.
pub(super) async fn think(server: &Server, asked: Box<BotQuestion>) -> BotAnswer {
    let BotQuestion { ticket, question } = *asked;
    let turn = server.bot_search_lock.clone().lock_owned().await;
    let searching = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        question.answer().ok()
    });
    let lines = searching.await.unwrap_or(None);
    BotAnswer { ticket, lines }
}
