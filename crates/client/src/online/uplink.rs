//! The client's record of the game that it has on a server. After a drop it is compared with the
//! server's, and whatever the server lacks is sent again.

use tilefall_protocol::v2::{Board, Snapshot, ToServer};
use tilefall_referee::{Reply, Table};
use tilefall_rules::{Input, Millis, Replay};

pub(super) struct Uplink {
    pub(super) game_id: String,
    seat: Option<usize>,
    /// Each seat's game, as far as it is known here. A game of turns has none.
    replays: Vec<Replay>,
    /// Its record cannot be made here, as only the server knows who attacked whom.
    is_battle: bool,
    /// Whether the server has all that came before what is sent now.
    pub(super) is_synced: bool,
}

fn replay_of(board: &Board) -> Option<&Replay> {
    match board {
        Board::Copy { replay } => Some(replay),
        Board::View { .. } => None,
    }
}

/// The inputs by which `ours` goes on from `theirs`, unless the two have gone different ways.
fn continuation<'a>(ours: &'a Replay, theirs: &Replay) -> Option<&'a [(Millis, Input)]> {
    let missing = ours.inputs().strip_prefix(theirs.inputs())?;
    let goes_on_until = missing.first().map_or(ours.end(), |(at, _)| *at);
    (goes_on_until >= theirs.end()).then_some(missing)
}

/// How the player's game here stands to the server's.
pub(super) enum Comparison {
    /// It goes on from the server's, which these messages bring up to date.
    Continues(Vec<ToServer>),
    /// Another device has played on in it, or nothing of it is here.
    Diverged,
}

impl Uplink {
    pub(super) fn of(snapshot: &Snapshot) -> Self {
        Self {
            game_id: snapshot.game_id.clone(),
            seat: snapshot.seat,
            replays: snapshot
                .boards
                .iter()
                .filter_map(replay_of)
                .cloned()
                .collect(),
            is_battle: snapshot.battle.is_some(),
            is_synced: true,
        }
    }

    /// A ranked game from before a reload, with what was saved of it here.
    pub(super) fn from_before(game_id: String, saved: Option<Replay>) -> Self {
        Self {
            game_id,
            seat: Some(0),
            replays: saved.into_iter().collect(),
            is_battle: false,
            is_synced: false,
        }
    }

    /// Notes a play of the player's, and returns its message if that can be sent now.
    pub(super) fn play(&mut self, at: Millis, input: Option<Input>) -> Option<ToServer> {
        let seat = self.seat?;
        let n = self.replays.get(seat).map(|replay| replay.inputs().len());
        self.note(seat, at, input);
        self.is_synced.then_some(match input {
            Some(input) => ToServer::Input { at, input, n },
            None => ToServer::Tick { at },
        })
    }

    pub(super) fn note(&mut self, seat: usize, at: Millis, input: Option<Input>) {
        let Some(replay) = self.replays.get_mut(seat) else {
            return;
        };
        match input {
            Some(input) => replay.push(at, input),
            None => replay.run_on(at),
        }
    }

    /// Compares the server's snapshot with what is here, and starts afresh from it. If the player's
    /// game continues, it is first put into the snapshot in place of the server's.
    pub(super) fn sync(&mut self, snapshot: &mut Snapshot) -> Comparison {
        let missing = self.go_on_from(snapshot);
        *self = Self::of(snapshot);
        missing.map_or(Comparison::Diverged, Comparison::Continues)
    }

    fn go_on_from(&self, snapshot: &mut Snapshot) -> Option<Vec<ToServer>> {
        let seat = self.seat.filter(|&seat| Some(seat) == snapshot.seat)?;
        let ours = self.replays.get(seat)?;
        let theirs = replay_of(snapshot.boards.get(seat)?)?;
        let missing = continuation(ours, theirs)?;
        let mut messages = Vec::new();
        for (n, &(at, input)) in (theirs.inputs().len()..).zip(missing) {
            messages.push(ToServer::Input {
                at,
                input,
                n: Some(n),
            });
        }
        messages.push(ToServer::Tick { at: ours.end() });

        let taken = missing
            .iter()
            .filter(|(_, input)| input.is_attack())
            .count();
        snapshot.owed.drain(..taken.min(snapshot.owed.len()));
        snapshot.boards[seat] = Board::Copy {
            replay: ours.clone().into(),
        };
        Some(messages)
    }

    /// The record of a match that the server has not seen to its end, from the player's side.
    pub(super) fn into_record(mut self) -> Option<Reply> {
        let seat = self.seat?;
        let is_match = self.replays.len() > 1;
        if !is_match || self.is_battle || seat >= self.replays.len() {
            return None;
        }
        self.replays.swap(0, seat);
        Some(Table::restore(self.replays).ok()?.record(0))
    }
}
