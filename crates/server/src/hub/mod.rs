//! The sessions, rooms and live games. Nothing here waits, so one lock serves for all of it.

mod clock;
#[cfg(feature = "fuzz")]
pub(crate) mod fuzz;
mod matches;
mod ranked;
mod rooms;
mod session;

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use tilefall_referee::online::{Frame, Hello, ToClient, ToServer};
use tilefall_referee::{Referee, Request};
use tilefall_rules::{Input, Millis};
use tokio::sync::mpsc::UnboundedSender;

use self::rooms::Room;
pub(crate) use self::session::encode;
use self::session::{Arrival, Outbox, Place, Session};
use crate::accounts::Player;
use crate::error::{CloseReason, ServerError};
use crate::writer::Job;
use crate::{Limits, random};

/// A game with more inputs than this might not fit in a replay of 4 MiB.
const MAX_INPUTS: usize = 80_000;

/// A session's id is a secret: whoever knows it can resume the session.
pub(crate) type SessionId = u128;

pub(crate) struct Hub {
    limits: Limits,
    sessions: HashMap<SessionId, Session>,
    /// The rooms, by their codes.
    rooms: HashMap<String, Room>,
    /// The ids of the players whose ranked game waits for the database before it is dealt.
    awaiting_deal: HashSet<String>,
    /// The session that holds each live ranked game, by its player's id.
    ranked_sessions: HashMap<String, SessionId>,
    referee: Referee,
    daily_secret: String,
    jobs: UnboundedSender<Job>,
    started: Instant,
    messages_total: u64,
    results_total: u64,
}

/// How a connection ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Disconnect {
    /// The client or the network ended it, and the client may come back.
    Dropped,
    /// The server closed it.
    Refused,
}

/// How busy the hub is, for the metrics.
pub(crate) struct Counts {
    pub(crate) sessions: usize,
    pub(crate) rooms: usize,
    pub(crate) matches: usize,
    pub(crate) ranked_games: usize,
    pub(crate) messages_total: u64,
    pub(crate) results_total: u64,
}

/// All that a client may ask of the referee online: to reach a game time, and take an input there.
#[derive(Clone, Copy)]
struct Play {
    at: Millis,
    input: Option<Input>,
}

impl Play {
    fn from_request(request: &Request) -> Result<Self, ServerError> {
        match *request {
            Request::Input(at, input) => Ok(Self {
                at,
                input: Some(input),
            }),
            Request::Tick(at) | Request::Save(at) => Ok(Self::tick(at)),
            _ => Err(ServerError::OfflineOnlyRequest),
        }
    }

    fn tick(at: Millis) -> Self {
        Self { at, input: None }
    }

    fn resign(at: Millis) -> Self {
        Self {
            at,
            input: Some(Input::Resign),
        }
    }

    fn to_request(self) -> Request {
        match self.input {
            Some(input) => Request::Input(self.at, input),
            None => Request::Tick(self.at),
        }
    }
}

impl Hub {
    pub(crate) fn new(limits: Limits, jobs: UnboundedSender<Job>, daily_secret: String) -> Self {
        Self {
            limits,
            sessions: HashMap::new(),
            rooms: HashMap::new(),
            awaiting_deal: HashSet::new(),
            ranked_sessions: HashMap::new(),
            referee: Referee::new(random::bytes()),
            daily_secret,
            jobs,
            started: Instant::now(),
            messages_total: 0,
            results_total: 0,
        }
    }

    /// The server's clock, which is the time since the hub was made.
    fn now(&self) -> Millis {
        Millis(self.started.elapsed().as_millis() as u64)
    }

    fn queue_job(&self, job: Job) {
        // The database writer is gone only once the server is stopping.
        let _ = self.jobs.send(job);
    }

    /// Resumes the session that a client asks for, or else begins a new one.
    pub(crate) fn connect(
        &mut self,
        hello: &Hello,
        outbox: Outbox,
    ) -> Result<SessionId, ServerError> {
        let now = self.now();
        if let Some((id, acknowledged)) = &hello.resume
            && let Ok(id) = SessionId::from_str_radix(id, 16)
            && let Some(session) = self.sessions.get_mut(&id)
            && session.can_resume(*acknowledged)
        {
            session.attach(id, outbox, *acknowledged, now);
            return Ok(id);
        }
        let limit = self.limits.max_connections;
        if self.sessions.len() >= limit as usize {
            return Err(ServerError::TooManyConnections { limit });
        }
        let id = SessionId::from_le_bytes(random::bytes());
        let mut session = Session::default();
        session.attach(id, outbox, 0, now);
        self.sessions.insert(id, session);
        Ok(id)
    }

    /// A session outlives its connection only if there is a game or a room to come back to.
    pub(crate) fn disconnect(&mut self, id: SessionId, how: Disconnect) {
        let Some(session) = self.sessions.get(&id) else {
            return;
        };
        let has_moved_to_another_connection = session.is_connected();
        if has_moved_to_another_connection {
            return;
        }
        if how == Disconnect::Refused || matches!(session.place, Place::Lobby) {
            self.end_session(id);
        }
    }

    fn end_session(&mut self, id: SessionId) {
        self.leave(id);
        self.sessions.remove(&id);
    }

    /// Sends a message to a session, if it still exists.
    pub(crate) fn notify(&mut self, id: SessionId, message: &ToClient) {
        if let Some(session) = self.sessions.get_mut(&id) {
            session.send(encode(message));
        }
    }

    pub(crate) fn player(&self, id: SessionId) -> Result<Player, ServerError> {
        let session = self.sessions.get(&id);
        let player = session.and_then(|session| session.player.clone());
        player.ok_or(ServerError::NotSignedIn)
    }

    pub(crate) fn sign_in(&mut self, id: SessionId, player: Player) {
        let is_another_player = self.player(id).is_ok_and(|before| before != player);
        if is_another_player {
            self.leave(id);
        }
        if let Some(session) = self.sessions.get_mut(&id) {
            session.player = Some(player);
        }
    }

    /// Carries out a message that is part of play at once, and hands any other back.
    pub(crate) fn on_frame(
        &mut self,
        id: SessionId,
        frame: Frame,
    ) -> Result<Option<ToServer>, CloseReason> {
        let (number, acknowledged, message) = frame;
        let now = self.now();
        let session = self.sessions.get_mut(&id);
        let session = session.ok_or(CloseReason::SessionEnded)?;
        if session.receive(number, acknowledged, now)? == Arrival::Duplicate {
            return Ok(None);
        }
        self.messages_total += 1;
        match message {
            ToServer::Ping => session.send(encode(&ToClient::Pong(number + 1))),
            ToServer::Game(request) => match (Play::from_request(&request), &session.place) {
                (Err(error), _) => self.notify(id, &error.into()),
                (Ok(_), Place::Lobby) => {}
                (Ok(play), Place::Ranked(_)) => self.play_ranked(id, play),
                (Ok(play), Place::Room(code)) => {
                    let code = code.clone();
                    self.play_match(id, &code, play);
                }
            },
            ToServer::Leave => self.leave(id),
            other => return Ok(Some(other)),
        }
        Ok(None)
    }

    /// Carries out a message that finds, opens or enters a room or a ranked game.
    pub(crate) fn on_lobby_message(
        &mut self,
        id: SessionId,
        message: ToServer,
    ) -> Result<(), ServerError> {
        match message {
            ToServer::Ranked(leaderboard, handling) => {
                self.enter_ranked(id, &leaderboard, handling)
            }
            ToServer::Open { listed, seed } => self.open_room(id, listed, seed),
            ToServer::Join(code) => self.join_room(id, &code.trim().to_ascii_uppercase()),
            ToServer::Ready(game, handling) => self.set_ready(id, game, handling),
            ToServer::Rooms => {
                self.notify(id, &ToClient::Rooms(self.listed_rooms()));
                Ok(())
            }
            // These never get here: `on_frame` or the connection has carried them out.
            ToServer::Ping
            | ToServer::Game(_)
            | ToServer::Leave
            | ToServer::Register(_)
            | ToServer::SignIn(_)
            | ToServer::Entries(..)
            | ToServer::Fetch(_)
            | ToServer::Share(..) => Ok(()),
        }
    }

    /// Takes a session out of its game or its room, and back to the lobby.
    fn leave(&mut self, id: SessionId) {
        let Some(session) = self.sessions.get_mut(&id) else {
            return;
        };
        match std::mem::take(&mut session.place) {
            Place::Lobby => {}
            Place::Ranked(game) => self.close_ranked(*game),
            Place::Room(code) => self.leave_room(id, &code),
        }
    }

    /// Ends whatever has waited too long, and saves the games without a clock that have changed.
    pub(crate) fn sweep(&mut self) {
        let now = self.now();
        let mut expired = Vec::new();
        for (&id, session) in &self.sessions {
            if session.has_expired(now) {
                expired.push(id);
            }
        }
        for id in expired {
            self.end_session(id);
        }
        self.sweep_ranked(now);
        self.sweep_matches(now);
    }

    /// Suspends the games that can wait, lets every connection go, and stops the database writer.
    pub(crate) fn shut_down(&mut self) {
        for id in self.sessions_in_ranked_games() {
            self.leave(id);
        }
        self.sessions.clear();
        self.queue_job(Job::Stop);
    }

    pub(crate) fn counts(&self) -> Counts {
        Counts {
            sessions: self.sessions.len(),
            rooms: self.rooms.len(),
            matches: self.rooms.values().filter(|room| room.is_playing()).count(),
            ranked_games: self.ranked_sessions.len(),
            messages_total: self.messages_total,
            results_total: self.results_total,
        }
    }
}
