//! What a server has said of its rooms and its leaderboards.

use tilefall_referee::online::{Entries, LeaderboardId, Member, Room, ToClient};

/// The room that the player is in.
#[derive(Clone, Debug)]
pub struct Membership {
    /// The room.
    pub room: Room,
    /// The player's seat there. A spectator has none.
    pub seat: Option<usize>,
}

impl Membership {
    /// The player, if seated.
    pub fn me(&self) -> Option<&Member> {
        self.room.seats.get(self.seat?)?.as_ref()
    }
}

struct Leaderboard {
    id: LeaderboardId,
    /// Nothing until the first page has come.
    found: Option<Entries>,
}

/// The latest of what a server has said, for whichever screen wants it.
#[derive(Default)]
pub struct Lobby {
    rooms: Vec<Room>,
    membership: Option<Membership>,
    leaderboard: Option<Leaderboard>,
    answers: u64,
    last_refusal: Option<String>,
}

impl Lobby {
    /// The listed rooms.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// The room that the player is in.
    pub fn membership(&self) -> Option<&Membership> {
        self.membership.as_ref()
    }

    /// The pages of a leaderboard that have come, if it is the one that was last asked for.
    pub fn entries(&self, id: &LeaderboardId) -> Option<&Entries> {
        self.leaderboard
            .as_ref()
            .filter(|board| board.id == *id)?
            .found
            .as_ref()
    }

    /// Counts the times that the server has given the player a name or a room, or has refused
    /// something. The protocol's answers carry no id, so a form waits for this to change.
    pub fn answers(&self) -> u64 {
        self.answers
    }

    /// The server's reason, if its last answer was a refusal. A lost connection counts as one, and
    /// its reason may be empty.
    pub fn last_refusal(&self) -> Option<&str> {
        self.last_refusal.as_deref()
    }

    pub(crate) fn leave_room(&mut self) {
        self.membership = None;
    }

    pub(crate) fn expect_leaderboard(&mut self, id: LeaderboardId) {
        self.leaderboard = Some(Leaderboard { id, found: None });
    }

    /// The leaderboard and the key of its next page, which is given out only once.
    pub(crate) fn take_next_page(&mut self) -> Option<NextPage> {
        let board = self.leaderboard.as_mut()?;
        Some(NextPage {
            key: board.found.as_mut()?.next.take()?,
            leaderboard: board.id.clone(),
        })
    }

    fn note_answer(&mut self, refusal: Option<&str>) {
        self.answers += 1;
        self.last_refusal = refusal.map(String::from);
    }

    pub(crate) fn on_lost(&mut self, cause: &str) {
        self.rooms.clear();
        self.membership = None;
        self.note_answer(Some(cause));
    }

    pub(crate) fn on_server_message(&mut self, message: &ToClient) {
        match message {
            ToClient::Account(..) => self.note_answer(None),
            ToClient::Error(cause) => self.note_answer(Some(cause)),
            ToClient::Rooms(rooms) => self.rooms.clone_from(rooms),
            ToClient::Room(room, seat) => {
                if self.membership.is_none() {
                    self.note_answer(None);
                }
                self.membership = Some(Membership {
                    room: room.clone(),
                    seat: *seat,
                });
            }
            ToClient::Entries(id, page) => self.add_page(id, page),
            _ => {}
        }
    }

    fn add_page(&mut self, id: &LeaderboardId, page: &Entries) {
        let Some(board) = self.leaderboard.as_mut().filter(|board| board.id == *id) else {
            return;
        };
        let found = board.found.get_or_insert_default();
        let ranks_before = page
            .entries
            .first()
            .map_or(0, |first| first.rank.saturating_sub(1));
        found.entries.truncate(ranks_before as usize);
        found.entries.extend(page.entries.iter().cloned());
        found.next.clone_from(&page.next);
    }
}

pub(crate) struct NextPage {
    pub(crate) leaderboard: LeaderboardId,
    pub(crate) key: String,
}
