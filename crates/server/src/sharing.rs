//! Replays that players upload, and replays that anyone fetches.

use tilefall_referee::online::REPLAY_BYTES;
use tilefall_rules::{ReadError, Replay};
use tokio::sync::OwnedSemaphorePermit;

use crate::accounts::{BOT_PREFIX, Player};
use crate::database::NewReplay;
use crate::error::ServerError;
use crate::{Server, random, unix_seconds};

/// An upload may grow by this much when the server adds the sharer's name and the result.
const GROWTH_BYTES: usize = 64 << 10;

fn is_played_by_bot(replay: &Replay) -> bool {
    replay
        .player()
        .is_some_and(|name| name.starts_with(BOT_PREFIX))
}

/// Returns the JSON to store. It bears the name of whoever shares it, and no other player's.
fn verify_and_sign(text: &str, sharer: &str) -> Result<String, ReadError> {
    let mut replay = Replay::from_json(text)?.played_by(sharer)?;
    let report = replay.verify()?;
    if let Some(opponent) = replay.opponent()
        && !is_played_by_bot(opponent)
    {
        let anonymous = opponent.clone().played_by("?")?;
        replay = replay.against(anonymous);
    }
    replay.claim(&report);
    Ok(replay.to_json())
}

impl Server {
    /// An upload holds the permit for as long as its text is in memory.
    pub(crate) fn upload_permit(&self) -> Result<OwnedSemaphorePermit, ServerError> {
        let permit = self.uploads.clone().try_acquire_owned();
        permit.map_err(|_| ServerError::TooManyUploads)
    }

    /// Verifies and stores an uploaded replay, and returns its id.
    pub(crate) async fn share(&self, player: &Player, text: String) -> Result<String, ServerError> {
        let body = self.verify_upload(text, player.name.clone()).await?;
        if body.len() > REPLAY_BYTES + GROWTH_BYTES {
            return Err(ServerError::ReplayTooLarge);
        }
        let replay = NewReplay {
            id: random::replay_id(),
            player: player.id.clone(),
            opponent: None,
            opens_at: 0,
            body,
            entry: None,
        };
        let mut transaction = self.database.begin().await?;
        transaction.add_replay(&replay, &self.limits).await?;
        transaction.commit().await?;
        Ok(replay.id)
    }

    /// Uploads are verified one at a time on a blocking thread, so that live games never wait.
    async fn verify_upload(&self, text: String, sharer: String) -> Result<String, ServerError> {
        let permit = self.verifier.clone().acquire_owned().await;
        let verifying = tokio::task::spawn_blocking(move || {
            // The thread holds the permit, because it runs on even if the request is dropped.
            let _permit = permit;
            verify_and_sign(&text, &sharer)
        });
        let verified = verifying.await.map_err(ServerError::VerifierFailed)?;
        verified.map_err(ServerError::BadReplay)
    }

    /// Returns a stored replay's JSON.
    pub(crate) async fn replay(&self, id: &str) -> Result<String, ServerError> {
        let row = self.database.replay(id).await?;
        let row = row.ok_or(ServerError::NoSuchReplay)?;
        if unix_seconds() < row.opens_at as u64 {
            return Err(ServerError::ReplayNotOpen);
        }
        Ok(row.body)
    }
}
