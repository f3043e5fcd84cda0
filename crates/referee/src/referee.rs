//! Deals games: their seeds, their ids and their start times. A [`Table`](crate::Table) runs them.

use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};
use tilefall_rules::{Assist, ReadError, Replay, Setup};

use crate::{Denial, GameRequest};

/// The last second that RFC 3339 can write.
const LAST_SECOND: u64 = 253_402_300_799;
/// The random bytes in a dealt seed.
const SEED_BYTES: usize = 12;
/// The random bytes in an id. They keep apart the thousands of games that a server may deal in one
/// second.
const ID_BYTES: usize = 6;
/// The name of a player who is a bot begins with this.
const BOT_PREFIX: &str = "bot:";

/// The source of new games.
#[derive(Debug)]
pub struct Referee {
    entropy: [u8; 32],
}

impl Referee {
    /// Seeds and ids come from `entropy`, which no player should be able to guess.
    pub fn new(entropy: [u8; 32]) -> Self {
        Self { entropy }
    }

    /// Deals a new game for each request. They share one seed: the first request's, or else one
    /// that nobody can foresee.
    pub fn deal(
        &mut self,
        requests: Vec<GameRequest>,
        unix_seconds: u64,
    ) -> Result<Vec<Replay>, Denial> {
        let chosen_seed = requests.first().and_then(|first| first.seed.clone());
        let is_seed_chosen = chosen_seed.is_some();
        let seed = chosen_seed.unwrap_or_else(|| self.random_hex(SEED_BYTES));
        let mut replays = Vec::new();
        for request in requests {
            let mut replay = new_game(request, &seed).map_err(Denial::unplayable)?;
            if is_seed_chosen {
                replay.add_assist(Assist::Seed);
            }
            replays.push(self.label(replay, unix_seconds));
        }
        Ok(replays)
    }

    /// Gives a replay a new id and its start time. An id begins with the time, so that files named
    /// by it sort in the order of play.
    pub fn label(&mut self, replay: Replay, unix_seconds: u64) -> Replay {
        let time = UNIX_EPOCH + Duration::from_secs(unix_seconds.min(LAST_SECOND));
        let started_at = humantime::format_rfc3339_seconds(time).to_string();
        let timestamp = started_at.replace(['-', ':', 'Z'], "").replace('T', "-");
        let rules = replay.setup().rules();
        let random = self.random_hex(ID_BYTES);
        let id = format!("{timestamp}-{}-{}-{random}", rules.game(), rules.mode());
        replay.labelled(Some(id), Some(started_at))
    }

    /// Makes 128 bits that nobody can guess, as hex digits.
    pub fn secret(&mut self) -> String {
        self.random_hex(16)
    }

    /// The output is hashed apart from the RNG's next state, so it reveals nothing of later seeds.
    fn random_hex(&mut self, bytes: usize) -> String {
        let hash = |purpose: &str| {
            Sha256::new_with_prefix(purpose)
                .chain_update(self.entropy)
                .finalize()
        };
        let output = hash("output");
        self.entropy = hash("next").into();
        output[..bytes]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }
}

/// The game that a request asks for, with no inputs and no id yet.
fn new_game(request: GameRequest, seed: &str) -> Result<Replay, ReadError> {
    let setup = Setup::new(request.rules, seed)
        .with_handling(request.handling)
        .with_start(request.start)?;
    let mut replay = Replay::new(setup);
    if let Some(name) = &request.player {
        replay = replay.played_by(name)?;
        if name.starts_with(BOT_PREFIX) {
            replay.add_assist(Assist::Hint);
        }
    }
    Ok(replay)
}
