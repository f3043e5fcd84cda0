//! Whose referee judges a game.

use tilefall_referee::{Delivery, Denial, Request, SeatId, Table};
use tilefall_rules::{Assist, Replay};

use super::plan::branch_id;
use super::services::Services;

pub(super) enum Authority {
    /// The referee here.
    Local(Table),
    /// The server's.
    Remote,
    /// The server judges, and the referee here keeps a replay whatever becomes of the server.
    Both(Table),
}

impl Authority {
    pub(super) fn table(&self) -> Option<&Table> {
        match self {
            Self::Local(table) | Self::Both(table) => Some(table),
            Self::Remote => None,
        }
    }

    pub(super) fn has_server(&self) -> bool {
        !matches!(self, Self::Local(_))
    }

    /// Leaves the game to the referee here, if that has it. Returns whether it had.
    pub(super) fn drop_server(&mut self) -> bool {
        *self = match std::mem::replace(self, Self::Remote) {
            Self::Local(table) | Self::Both(table) => Self::Local(table),
            Self::Remote => return false,
        };
        true
    }

    /// Returns the local referee's replies. A server's come later.
    pub(super) fn submit(&mut self, seat: SeatId, request: &Request) -> Vec<Delivery> {
        match self {
            Self::Local(table) | Self::Both(table) => table.handle(seat, request),
            Self::Remote => Vec::new(),
        }
    }
}

/// A new, unranked game that has the first moves of a replay.
pub(super) fn branch(
    replay: &Replay,
    moves: u32,
    services: &mut Services,
) -> Result<Table, Denial> {
    let unplayable = |error: tilefall_rules::ReadError| Denial::Unplayable(error.to_string());
    let mut source = replay.clone();
    source.rewind(moves).map_err(unplayable)?;

    // It is the game of the person here, whoever played the replay.
    let mut branch = Replay::new(source.setup().clone());
    for &(at, input) in source.inputs() {
        branch.push(at, input);
    }
    branch.run_on(source.end());
    let helps = source
        .assists()
        .filter(|&assist| assist != Assist::Imported);
    for assist in helps.chain([Assist::Start]) {
        branch.add_assist(assist);
    }

    let branch = services.referee.label(branch, services.now.unix_seconds);
    let id = branch.id().map(|id| branch_id(id, moves));
    let started_at = branch.started_at().map(String::from);
    Table::resume(branch.labelled(id, started_at))
}
