//! What a server has said of its rooms, its leaderboards and the player's account.

use tilefall_protocol::v2::{
    ChatLine, Device, Fault, Member, OwnReplays, Room, ToClient, ToServer,
};
use tilefall_protocol::{Entries, LeaderboardId};
use tilefall_rules::Millis;

/// The room that the player is in.
#[derive(Clone, Debug)]
pub struct Membership {
    /// The room.
    pub room: Room,
    /// The player's seat there. A spectator has none.
    pub seat: Option<usize>,
    /// What has been said there, the oldest first.
    pub chat: Vec<ChatLine>,
    /// How many lines have come since the player entered.
    pub lines_heard: usize,
    /// The names that the player has muted.
    pub muted: Vec<String>,
}

impl Membership {
    pub(crate) fn new(room: Room, seat: Option<usize>) -> Self {
        Self {
            room,
            seat,
            chat: Vec::new(),
            lines_heard: 0,
            muted: Vec::new(),
        }
    }

    pub(crate) fn on_chat(&mut self, mut lines: Vec<ChatLine>, muted: Option<Vec<String>>) {
        const KEPT_LINES: usize = 100;

        if let Some(muted) = muted {
            self.muted = muted;
            self.chat = lines;
        } else {
            self.lines_heard += lines.len();
            self.chat.append(&mut lines);
            self.chat
                .drain(..self.chat.len().saturating_sub(KEPT_LINES));
        }
    }

    /// The player, if seated.
    pub fn me(&self) -> Option<&Member> {
        self.room.seats.get(self.seat?)?.as_ref()
    }
}

/// A code with which another device can join the player's account.
pub struct DeviceCode {
    /// The code.
    pub code: String,
    /// When it runs out, on the host's clock.
    pub expires_at: Millis,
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
    pub(crate) membership: Option<Membership>,
    leaderboard: Option<Leaderboard>,
    devices: Option<Vec<Device>>,
    device_code: Option<DeviceCode>,
    own_replays: Option<OwnReplays>,
    answers: u64,
    last_refusal: Option<Fault>,
    /// Why the list that was last asked for has not come.
    list_refusal: Option<Fault>,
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
        let board = self.leaderboard.as_ref().filter(|board| board.id == *id)?;
        board.found.as_ref()
    }

    /// The devices of the player's account, once they have come.
    pub fn devices(&self) -> Option<&[Device]> {
        self.devices.as_deref()
    }

    /// The code that was last asked for, unless it has been used or has run out.
    pub fn device_code(&self, now: Millis) -> Option<&DeviceCode> {
        self.device_code
            .as_ref()
            .filter(|code| now < code.expires_at)
    }

    /// The pages of the player's replays that have come.
    pub fn own_replays(&self) -> Option<&OwnReplays> {
        self.own_replays.as_ref()
    }

    /// Why the list or the profile that was last asked for has not come.
    pub fn list_refusal(&self) -> Option<&Fault> {
        self.list_refusal.as_ref()
    }

    /// Counts the answers to requests for a name or a place, and to lines of chat. A screen that has made one waits for
    /// this to change.
    pub fn answers(&self) -> u64 {
        self.answers
    }

    /// Why the last of those was refused, if it was.
    pub fn last_refusal(&self) -> Option<&Fault> {
        self.last_refusal.as_ref()
    }

    /// Forgets what an earlier request of the same kind has brought.
    pub(crate) fn on_request(&mut self, request: &ToServer) {
        match request {
            ToServer::Entries {
                leaderboard,
                after: None,
            } => {
                let id = leaderboard.clone();
                self.leaderboard = Some(Leaderboard { id, found: None });
            }
            ToServer::OwnReplays { after: None } => self.own_replays = None,
            ToServer::Profile { .. } | ToServer::Ratings { .. } => {}
            _ => return,
        }
        self.list_refusal = None;
    }

    /// The request for the leaderboard's next page, if it has one.
    pub(crate) fn next_entries(&self) -> Option<ToServer> {
        let board = self.leaderboard.as_ref()?;
        Some(ToServer::Entries {
            leaderboard: board.id.clone(),
            after: Some(board.found.as_ref()?.next.clone()?),
        })
    }

    /// The request for the next page of the player's replays, if there is one.
    pub(crate) fn next_own_replays(&self) -> Option<ToServer> {
        let after = Some(self.own_replays.as_ref()?.next.clone()?);
        Some(ToServer::OwnReplays { after })
    }

    pub(crate) fn on_answer(&mut self, request: &ToServer, answer: &ToClient, now: Millis) {
        let refusal = match answer {
            ToClient::Error(fault) => Some(fault.clone()),
            _ => None,
        };
        match request {
            ToServer::Register { .. }
            | ToServer::SignIn { .. }
            | ToServer::AddDevice { .. }
            | ToServer::Join { .. }
            | ToServer::Follow { .. }
            | ToServer::NewTournament { .. }
            | ToServer::Say { .. } => {
                self.answers += 1;
                self.last_refusal = refusal;
            }
            ToServer::Entries { .. }
            | ToServer::Devices
            | ToServer::OwnReplays { .. }
            | ToServer::Profile { .. }
            | ToServer::Games { .. }
            | ToServer::Ratings { .. }
            | ToServer::Tournaments => {
                self.list_refusal = refusal;
            }
            _ => {}
        }
        match (request, answer) {
            (_, ToClient::Account { .. }) => {
                self.devices = None;
                self.device_code = None;
            }
            (_, ToClient::Rooms { rooms }) => self.rooms.clone_from(rooms),
            (_, ToClient::Devices { devices }) => {
                let before = self.devices.replace(devices.clone());
                // A new device has used the code, and revoking one cancels it.
                if before.is_some_and(|before| before.len() != devices.len()) {
                    self.device_code = None;
                }
            }
            (_, ToClient::DeviceCode { code, valid_for }) => {
                self.device_code = Some(DeviceCode {
                    code: code.clone(),
                    expires_at: now + *valid_for,
                });
            }
            (ToServer::Entries { leaderboard, .. }, ToClient::Entries(page)) => {
                self.add_entries(leaderboard, page);
            }
            (ToServer::OwnReplays { after }, ToClient::OwnReplays(page)) => {
                self.add_own_replays(after.as_ref(), page.clone());
            }
            _ => {}
        }
    }

    fn add_entries(&mut self, id: &LeaderboardId, page: &Entries) {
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

    fn add_own_replays(&mut self, after: Option<&String>, mut page: OwnReplays) {
        if after.is_some() {
            let Some(mut before) = self
                .own_replays
                .take_if(|before| before.next.as_ref() == after)
            else {
                return;
            };
            before.replays.append(&mut page.replays);
            page.replays = before.replays;
        }
        self.own_replays = Some(page);
    }
}
