//! The referee of one client's games: it deals each one, and runs it at a table.

use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};
use tilefall_rules::{Assist, ReadError, Replay, Setup};

use crate::{Denial, GameRequest, Reply, Request, SeatId, Table};

/// The last second that RFC 3339 can write.
const LAST_SECOND: u64 = 253_402_300_799;

/// Answers one client's requests.
#[derive(Debug)]
pub struct Referee {
    entropy: [u8; 32],
    table: Option<Table>,
}

impl Referee {
    /// Seeds and ids come from `entropy`, which no player should be able to guess.
    pub fn new(entropy: [u8; 32]) -> Self {
        Self {
            entropy,
            table: None,
        }
    }

    /// Carries out a request that arrives `unix_seconds` after 1970 began.
    pub fn handle(&mut self, request: Request, unix_seconds: u64) -> Vec<Reply> {
        // Undo after the end plays on in a copy, so that the result that was earned stays.
        if let (Request::Rewind(_), Some(table)) = (&request, &self.table)
            && let Some(result) = table.ranked_result()
        {
            self.table = Table::solo(self.label(result, unix_seconds)).ok();
        }
        let table = match request {
            Request::Start(order) => self
                .deal([*order], unix_seconds)
                .and_then(|[new]| Table::solo(new)),
            Request::Match(orders) => self.deal(*orders, unix_seconds).and_then(Table::versus),
            Request::Resume(replay) if replay.id().is_some() => Table::solo(*replay),
            Request::Resume(replay) => Table::solo(self.label(*replay, unix_seconds)),
            request => {
                let Some(table) = &mut self.table else {
                    return vec![Reply::Denied(Denial::NoGame)];
                };
                let replies = if let Request::Rival(request) = &request {
                    table.handle(1, request)
                } else {
                    table.handle(0, &request)
                };
                return replies.into_iter().map(addressed).collect();
            }
        };
        match table {
            Ok(table) => {
                let table = self.table.insert(table);
                (0..table.seats())
                    .map(|id| addressed((id, table.dealt(id))))
                    .collect()
            }
            Err(denial) => vec![Reply::Denied(denial)],
        }
    }

    /// New games on one seed: the first order's, or else one that nobody can foresee.
    pub fn deal<const N: usize>(
        &mut self,
        orders: [GameRequest; N],
        unix_seconds: u64,
    ) -> Result<[Replay; N], Denial> {
        let chosen = orders[0].seed.clone();
        let seed = chosen.clone().unwrap_or_else(|| self.random_hex(12));
        let mut replays = Vec::new();
        for order in orders {
            let unplayable = |error: ReadError| Denial::Unplayable(error.to_string());
            let setup = Setup::new(order.rules, seed.clone()).with_handling(order.handling);
            let mut replay = Replay::new(setup.with_start(order.start).map_err(unplayable)?);
            if let Some(name) = &order.player {
                replay = replay.played_by(name).map_err(unplayable)?;
            }
            let is_bot = order.player.is_some_and(|name| name.starts_with("bot:"));
            let assists = [
                chosen.as_ref().map(|_| Assist::Seed),
                is_bot.then_some(Assist::Hint),
            ];
            assists
                .into_iter()
                .flatten()
                .for_each(|assist| replay.add_assist(assist));
            replays.push(self.label(replay, unix_seconds));
        }
        replays.try_into().map_err(|_| Denial::NoGame)
    }

    /// An id begins with the time, so that files named by it sort in the order of play. The rest
    /// keeps apart the thousands of games that a server may deal in one second.
    fn label(&mut self, replay: Replay, unix_seconds: u64) -> Replay {
        let time = UNIX_EPOCH + Duration::from_secs(unix_seconds.min(LAST_SECOND));
        let started_at = humantime::format_rfc3339_seconds(time).to_string();
        let stamp = started_at.replace(['-', ':', 'Z'], "").replace('T', "-");
        let rules = replay.setup().rules();
        let id = format!(
            "{stamp}-{}-{}-{}",
            rules.game(),
            rules.mode(),
            self.random_hex(6)
        );
        replay.labelled(Some(id), Some(started_at))
    }

    /// What is handed out is hashed apart from the state, so it tells nothing of the next seed.
    fn random_hex(&mut self, bytes: usize) -> String {
        let hash = |purpose: &str| {
            Sha256::new_with_prefix(purpose)
                .chain_update(self.entropy)
                .finalize()
        };
        let (output, next) = (hash("output"), hash("next"));
        self.entropy = next.into();
        output[..bytes]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }
}

fn addressed((seat, reply): (SeatId, Reply)) -> Reply {
    if seat == 0 {
        reply
    } else {
        Reply::Rival(reply.into())
    }
}
