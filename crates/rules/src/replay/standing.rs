//! How each player of a battle has done.

use serde::Serialize;

use super::{Replay, Report};
use crate::battle::Battle;
use crate::{Millis, Progress, Status};

/// One player's line in the report of a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The player's name.
    pub name: Option<String>,
    /// Their team, from 0.
    pub team: Option<u8>,
    /// Their place from 1, as things stand.
    pub placing: u32,
    /// How many players they have knocked out.
    pub knockouts: usize,
    /// The seat that knocked them out.
    pub knocked_out_by: Option<usize>,
    /// Whether their own game has ended.
    pub status: Status,
    /// How long it ran.
    pub time_ms: Millis,
    /// Its points.
    pub score: u64,
    /// Its [`Report::hash`].
    pub hash: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct BattleReport {
    pub(super) seat: usize,
    pub(super) placings: Option<Vec<u32>>,
    pub(super) players: Vec<Standing>,
}

impl BattleReport {
    pub(super) fn new(games: &[&Replay], reports: &[Report], battle: &Battle, seat: usize) -> Self {
        let progress: Vec<Progress> = reports.iter().map(|report| report.progress).collect();
        let credit = |seat: usize| battle.knocked_out_by(seat, games[seat], progress[seat]);
        let credits: Vec<Option<usize>> = (0..games.len()).map(credit).collect();
        let mut players = Vec::new();
        for (seat, placing) in battle.standing(&progress).into_iter().enumerate() {
            players.push(Standing {
                name: games[seat].player().map(String::from),
                team: battle.terms()[seat].team,
                placing,
                knockouts: credits.iter().filter(|&&by| by == Some(seat)).count(),
                knocked_out_by: credits[seat],
                status: progress[seat].status,
                time_ms: progress[seat].time,
                score: progress[seat].score,
                hash: reports[seat].hash.clone(),
            });
        }
        Self {
            seat,
            placings: battle.placings(&progress),
            players,
        }
    }
}
