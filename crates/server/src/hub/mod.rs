//! The sessions, rooms and live games. Nothing here waits, so one lock serves for all of it.

mod clock;
#[cfg(feature = "fuzz")]
pub(crate) mod fuzz;
mod rooms;
mod session;
mod solo;

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use tilefall_referee::online::{Frame, Hello, ToClient, ToServer};
use tilefall_referee::{Referee, Request};
use tilefall_rules::{Input, Millis};
use tokio::sync::mpsc::UnboundedSender;

use self::rooms::Room;
use self::session::{Outlet, Place, Session};
use crate::accounts::Player;
use crate::clerk::Job;
use crate::refusal::Refusal;
use crate::{Limits, entropy};

/// A game with more inputs than this might not fit in a replay of 4 MiB.
const MOST_INPUTS: usize = 80_000;

/// Whoever knows one can resume its session.
pub(crate) type SessionId = u128;

pub(crate) struct Hub {
    limits: Limits,
    sessions: HashMap<SessionId, Session>,
    rooms: HashMap<String, Room>,
    /// Players whose ranked game is being looked up, and the session of each live one.
    beginning: HashSet<String>,
    soloists: HashMap<String, SessionId>,
    referee: Referee,
    daily_secret: String,
    jobs: UnboundedSender<Job>,
    started: Instant,
    messages: u64,
    results: u64,
}

/// What a client may ask of the referee online, with its game time. There is no pause, undo or hint.
fn timed(request: &Request) -> Result<(Millis, Option<Input>), &'static str> {
    match *request {
        Request::Input(at, input) => Ok((at, Some(input))),
        Request::Tick(at) | Request::Save(at) => Ok((at, None)),
        _ => Err("an online game has no pause, undo or hint"),
    }
}

fn request(at: Millis, input: Option<Input>) -> Request {
    input.map_or(Request::Tick(at), |input| Request::Input(at, input))
}

impl Hub {
    pub(crate) fn new(limits: Limits, jobs: UnboundedSender<Job>, daily_secret: String) -> Self {
        let (sessions, rooms, beginning, soloists, messages, results) = Default::default();
        let (referee, started) = (Referee::new(entropy()), Instant::now());
        Self {
            limits,
            sessions,
            rooms,
            beginning,
            soloists,
            referee,
            daily_secret,
            jobs,
            started,
            messages,
            results,
        }
    }

    fn now(&self) -> Millis {
        Millis(self.started.elapsed().as_millis() as u64)
    }

    fn give(&self, job: Job) {
        // The clerk is gone only once the server is stopping.
        let _ = self.jobs.send(job);
    }

    /// Resumes the session that a client asks for, or else begins one.
    pub(crate) fn greet(&mut self, hello: &Hello, outlet: Outlet) -> Result<SessionId, String> {
        let now = self.now();
        let asked = hello
            .resume
            .as_ref()
            .and_then(|(id, heard)| Some((SessionId::from_str_radix(id, 16).ok()?, *heard)));
        if let Some((id, heard)) = asked
            && let Some(session) = self
                .sessions
                .get_mut(&id)
                .filter(|own| own.can_resume(heard))
        {
            session.attach(id, outlet, heard, now);
            return Ok(id);
        }
        if self.sessions.len() >= self.limits.max_connections as usize {
            return Err(format!(
                "the server is at its limit of {} connections",
                self.limits.max_connections
            ));
        }
        let id = SessionId::from_le_bytes(entropy().as_chunks().0[0]);
        self.sessions
            .entry(id)
            .or_default()
            .attach(id, outlet, 0, now);
        Ok(id)
    }

    /// A connection has ended. Its session waits only if there is something to come back to.
    pub(crate) fn hang_up(&mut self, id: SessionId, was_refused: bool) {
        let session = self.sessions.get(&id).filter(|own| !own.is_connected());
        if session.is_some_and(|own| was_refused || matches!(own.place, Place::Nowhere)) {
            self.leave(id);
            self.sessions.remove(&id);
        }
    }

    pub(crate) fn tell(&mut self, id: SessionId, message: &ToClient) {
        self.sessions
            .get_mut(&id)
            .into_iter()
            .for_each(|session| session.push(session::text(message)));
    }

    pub(crate) fn player(&self, id: SessionId) -> Result<Player, Refusal> {
        let player = self
            .sessions
            .get(&id)
            .and_then(|session| session.player.clone());
        player.ok_or_else(|| Refusal::new(401, "choose a name first"))
    }

    pub(crate) fn sign_in(&mut self, id: SessionId, player: Player) {
        if self.player(id).is_ok_and(|before| before != player) {
            self.leave(id);
        }
        self.sessions
            .get_mut(&id)
            .into_iter()
            .for_each(|session| session.player = Some(player.clone()));
    }

    /// Takes a frame. What is part of play is done at once, and anything else is handed back.
    pub(crate) fn receive(
        &mut self,
        id: SessionId,
        (number, heard, message): Frame,
    ) -> Result<Option<ToServer>, String> {
        let now = self.now();
        let session = self.sessions.get_mut(&id).ok_or("the session has ended")?;
        if !session.accept(number, heard, now)? {
            return Ok(None);
        }
        self.messages += 1;
        match (message, &session.place) {
            (ToServer::Ping, _) => session.push(session::text(&ToClient::Pong(number + 1))),
            (ToServer::Game(request), place) => match (timed(&request), place) {
                (Err(why), _) => self.tell(id, &ToClient::Error(why.into())),
                (Ok((at, input)), Place::Solo(_)) => self.play_alone(id, at, input),
                (Ok((at, input)), Place::Room(code)) => {
                    let code = code.clone();
                    self.play_match(id, &code, at, input);
                }
                (Ok(_), Place::Nowhere) => {}
            },
            (ToServer::Leave, _) => self.leave(id),
            (other, _) => return Ok(Some(other)),
        }
        Ok(None)
    }

    pub(crate) fn lobby(&mut self, id: SessionId, message: ToServer) -> Result<(), Refusal> {
        match message {
            ToServer::Ranked(board, handling) => self.enter(id, &board, handling),
            ToServer::Open { listed, seed } => self.open(id, listed, seed),
            ToServer::Join(code) => self.join(id, &code.trim().to_ascii_uppercase()),
            ToServer::Ready(game, handling) => self.ready(id, game, handling),
            _ => {
                self.tell(id, &ToClient::Rooms(self.listed()));
                Ok(())
            }
        }
    }

    fn leave(&mut self, id: SessionId) {
        match self
            .sessions
            .get_mut(&id)
            .map(|session| std::mem::take(&mut session.place))
        {
            Some(Place::Solo(solo)) => self.put_away(*solo),
            Some(Place::Room(code)) => self.leave_room(id, &code),
            Some(Place::Nowhere) | None => {}
        }
    }

    /// Ends what has waited too long, and saves the games of Lines that have changed.
    pub(crate) fn sweep(&mut self) {
        let now = self.now();
        let gone: Vec<_> = self
            .sessions
            .iter()
            .filter(|(_, own)| own.is_gone(now))
            .map(|(&id, _)| id)
            .collect();
        for id in gone {
            self.leave(id);
            self.sessions.remove(&id);
        }
        self.sweep_solos(now);
        self.sweep_rooms(now);
    }

    /// Saves what can wait, and lets every connection go.
    pub(crate) fn close(&mut self) {
        Vec::from_iter(self.soloists.values().copied())
            .into_iter()
            .for_each(|id| self.leave(id));
        self.sessions.clear();
        self.give(Job::Stop);
    }

    /// Each figure's name, its meaning and its value.
    pub(crate) fn figures(&self) -> [(&'static str, &'static str, u64); 6] {
        let matches = self.rooms.values().filter(|room| room.is_playing()).count();
        [
            (
                "sessions",
                "Clients that are connected or may resume",
                self.sessions.len() as u64,
            ),
            ("rooms", "Open rooms", self.rooms.len() as u64),
            ("matches", "Matches in progress", matches as u64),
            (
                "ranked_games",
                "Ranked games in progress",
                self.soloists.len() as u64,
            ),
            ("messages_total", "Messages from clients", self.messages),
            (
                "results_total",
                "Games and matches that have ended",
                self.results,
            ),
        ]
    }
}
