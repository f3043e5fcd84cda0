//! Replays that players upload, and replays that anyone fetches.

use tilefall_referee::online::REPLAY_BYTES;
use tilefall_rules::{ReadError, Replay};
use tokio::sync::OwnedSemaphorePermit;

use crate::accounts::Player;
use crate::database::Stored;
use crate::refusal::Refusal;
use crate::{Server, secret, unix_seconds};

/// A shared replay bears the name of whoever shares it, and no other player's.
fn verified(text: &str, name: &str) -> Result<String, ReadError> {
    let mut replay = Replay::from_json(text)?.played_by(name)?;
    let report = replay.verify()?;
    if let Some(other) = replay
        .opponent()
        .filter(|other| !other.player().is_some_and(|n| n.starts_with("bot:")))
    {
        let other = other.clone().played_by("?")?;
        replay = replay.against(other);
    }
    replay.claim(&report);
    Ok(replay.to_json())
}

impl Server {
    /// Leave to hold a replay in memory.
    pub(crate) fn upload(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let permit = self.uploads.clone().try_acquire_owned();
        permit.map_err(|_| {
            Refusal::new(
                429,
                "the server is at its limit of uploads at once; try again soon",
            )
        })
    }

    /// Verifies a replay on a thread of its own, one at a time, so that live games never wait.
    pub(crate) async fn share(&self, player: &Player, text: String) -> Result<String, Refusal> {
        let (turn, name) = (
            self.verifier.clone().acquire_owned().await,
            player.name.clone(),
        );
        let body = tokio::task::spawn_blocking(move || (verified(&text, &name), turn).0).await;
        let body = body
            .map_err(|error| Refusal::new(500, error))?
            .map_err(|error| Refusal::new(400, error))?;
        if body.len() > REPLAY_BYTES + (1 << 16) {
            return Err(Refusal::too_large());
        }
        let (id, player) = (secret()[..16].to_owned(), player.id.clone());
        let stored = Stored {
            id: id.clone(),
            player,
            opponent: None,
            opens_at: 0,
            body,
            entry: None,
        };
        let mut writer = self.database.writer().await?;
        writer.store(&stored, &self.limits).await?;
        writer.commit().await?;
        Ok(id)
    }

    pub(crate) async fn replay(&self, id: &str) -> Result<String, Refusal> {
        match self.database.replay(id).await? {
            Some((opens_at, body)) if opens_at as u64 <= unix_seconds() => Ok(body),
            Some(_) => Err(Refusal::new(
                403,
                "a daily game's replay opens when its day ends, at midnight UTC",
            )),
            None => Err(Refusal::new(404, "there is no such replay")),
        }
    }
}
