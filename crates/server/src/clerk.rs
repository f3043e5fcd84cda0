//! Does the hub's reading and writing, in its order and many jobs to a commit. A result is
//! acknowledged only once its commit is on the disk.

use std::sync::Arc;

use tilefall_referee::online::ToClient;
use tilefall_rules::{Handling, Replay};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::accounts::Player;
use crate::boards::Ladder;
use crate::database::{Stored, Writer};
use crate::hub::SessionId;
use crate::refusal::Refusal;
use crate::{Limits, Server};

const JOBS_A_COMMIT: usize = 256;

/// A player's wish to play for a leaderboard.
pub(crate) struct Entrant {
    pub(crate) session: SessionId,
    pub(crate) player: Player,
    pub(crate) ladder: Ladder,
    pub(crate) handling: Handling,
}

pub(crate) enum Job {
    /// Find out whether the player may, and whether a game of theirs waits.
    Begin(Entrant),
    /// Keep a player's game for a board waiting, or with no replay note that it is over.
    Wait(String, String, Option<Box<Replay>>),
    /// Store a result, and tell these sessions.
    Keep(Box<Stored>, Vec<SessionId>),
    /// Nothing comes after this.
    Stop,
}

/// Returns the game that waits, for a job that begins one.
async fn carry_out(
    job: &Job,
    writer: &mut Writer,
    limits: &Limits,
) -> Result<Option<String>, Refusal> {
    match job {
        Job::Begin(Entrant { player, ladder, .. }) => {
            match writer.attempt(&player.id, &ladder.key, limits).await? {
                Some(Some(waiting)) => return Ok(Some(waiting)),
                Some(None) if ladder.closes_at.is_some() => {
                    return Err(Refusal::new(
                        409,
                        "you have had today's one attempt; the next comes at midnight UTC",
                    ));
                }
                None if ladder.closes_at.is_some() => {
                    writer.note_attempt(&player.id, &ladder.key, None).await?
                }
                _ => {}
            }
        }
        Job::Wait(player, board, replay) => {
            writer
                .note_attempt(
                    player,
                    board,
                    replay.as_ref().map(|own| own.to_json()).as_deref(),
                )
                .await?;
        }
        Job::Keep(stored, _) => writer.store(stored, limits).await?,
        Job::Stop => {}
    }
    Ok(None)
}

async fn commit(
    server: &Server,
    jobs: &[Job],
) -> Result<Vec<Result<Option<String>, Refusal>>, Refusal> {
    let (mut writer, mut results) = (server.database.writer().await?, Vec::new());
    for job in jobs {
        results.push(carry_out(job, &mut writer, &server.limits).await);
    }
    writer.commit().await?;
    Ok(results)
}

pub(crate) async fn work(server: Arc<Server>, mut queue: UnboundedReceiver<Job>) {
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, JOBS_A_COMMIT).await > 0 {
        let results = commit(&server, &jobs)
            .await
            .unwrap_or_else(|refusal| vec![Err(refusal); jobs.len()]);
        for (job, result) in jobs.drain(..).zip(results) {
            match job {
                Job::Begin(entrant) => server.hub().begin(entrant, result),
                Job::Keep(stored, sessions) => {
                    let news = result.map_or_else(
                        |refusal| ToClient::Error(refusal.1),
                        |_| ToClient::Counted(stored.id),
                    );
                    sessions
                        .into_iter()
                        .for_each(|session| server.hub().tell(session, &news));
                }
                Job::Wait(..) => {}
                Job::Stop => return,
            }
        }
    }
}
