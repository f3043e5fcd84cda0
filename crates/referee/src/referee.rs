//! The referee of one player's solo games: it deals each one, and runs it at a table.

use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};
use tilefall_rules::{Assist, Replay, Setup};

use crate::{Denial, Order, Reply, Request, Table};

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
        Self { entropy, table: None }
    }

    /// Carries out a request that arrives `unix_seconds` after 1970 began.
    pub fn handle(&mut self, request: Request, unix_seconds: u64) -> Vec<Reply> {
        // Undo after the end plays on in a copy, so that the result that was earned stays.
        if let (Request::Rewind(_), Some(table)) = (&request, &self.table)
            && let Some(result) = table.ranked_result(0)
        {
            self.table = Table::new([self.label(result, unix_seconds)]).ok();
        }
        let replay = match request {
            Request::Start(order) => self.deal(*order).map(|new| self.label(new, unix_seconds)),
            Request::Resume(replay) if replay.id().is_some() => Ok(*replay),
            Request::Resume(replay) => Ok(self.label(*replay, unix_seconds)),
            _ => {
                let Some(table) = &mut self.table else {
                    return vec![Reply::Denied(Denial::NoGame)];
                };
                return table.handle(0, &request).into_iter().map(|(_, reply)| reply).collect();
            }
        };
        let table = replay.and_then(|replay| Table::new([replay]));
        vec![table.map_or_else(Reply::Denied, |table| self.table.insert(table).dealt(0))]
    }

    fn deal(&mut self, order: Order) -> Result<Replay, Denial> {
        let chosen = order.seed.is_some();
        let seed = order.seed.unwrap_or_else(|| self.random_hex(12));
        let setup = Setup::new(order.rules, seed).with_handling(order.handling);
        let setup = setup.with_start(order.start).map_err(|e| Denial::Unplayable(e.to_string()))?;
        let mut replay = Replay::new(setup);
        if chosen {
            replay.add_assist(Assist::Seed);
        }
        Ok(replay)
    }

    /// An id begins with the time, so that files named by it sort in the order of play.
    fn label(&mut self, replay: Replay, unix_seconds: u64) -> Replay {
        let time = UNIX_EPOCH + Duration::from_secs(unix_seconds.min(LAST_SECOND));
        let started_at = humantime::format_rfc3339_seconds(time).to_string();
        let stamp = started_at.replace(['-', ':', 'Z'], "").replace('T', "-");
        let rules = replay.setup().rules();
        let id = format!("{stamp}-{}-{}-{}", rules.game(), rules.mode(), self.random_hex(3));
        replay.labelled(Some(id), Some(started_at))
    }

    /// What is handed out is hashed apart from the state, so it tells nothing of the next seed.
    fn random_hex(&mut self, bytes: usize) -> String {
        let hash =
            |purpose: &str| Sha256::new_with_prefix(purpose).chain_update(self.entropy).finalize();
        let (output, next) = (hash("output"), hash("next"));
        self.entropy = next.into();
        output[..bytes].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
