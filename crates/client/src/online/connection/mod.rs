//! The connection to a server. Each time that it is made, it signs in, returns to the client's room
//! or game, and only then makes the requests that wait.

mod incoming;

use std::mem::take;

use tilefall_protocol::v2::{Fault, RequestId, ToClient, ToServer};
use tilefall_rules::{Input, Millis, Replay};
use tilefall_stage::Wake;

use super::accounts::{Accounts, KeptName};
use super::address::Visit;
use super::presence::{PlaceEvent, Presence};
use super::requests::{Requests, is_entrance};
use super::socket::{ConnectionStatus, Socket, connection_lost};
use crate::host_queue::HostQueue;

/// What the rest of the client must know of.
pub(crate) enum ServerEvent {
    /// A request is over. A replay that came in parts is given as one.
    Answer(ToServer, ToClient),
    Place(PlaceEvent),
}

/// How a device without a token of its own asks for one.
pub(crate) enum Identity {
    /// By taking this name.
    New(String),
    /// By this code from another device.
    ByCode(String),
}

/// How far the present socket has come.
#[derive(Clone, Copy, Default, PartialEq)]
enum Handshake {
    #[default]
    NoSocket,
    /// It waits for the answer to the request with this id.
    SigningIn(RequestId),
    Returning(RequestId),
    Done,
}

/// The connection to one server, and the player's account there.
#[derive(Default)]
pub struct Connection {
    site: String,
    accounts: Accounts,
    /// The name that the server last confirmed.
    name: Option<String>,
    /// A token that the server has said that it does not know.
    refused_token: Option<String>,
    socket: Socket,
    handshake: Handshake,
    requests: Requests,
    presence: Presence,
    /// Why the server is about to close the socket.
    farewell: Option<Fault>,
    events: Vec<ServerEvent>,
}

/// What screens read.
impl Connection {
    /// The server's address. It is empty until one is known.
    pub fn site(&self) -> &str {
        &self.site
    }

    /// Whether messages are getting through.
    pub fn status(&self) -> &ConnectionStatus {
        &self.socket.status
    }

    /// The name that the player is signed in with.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Whether the player has yet to choose a name here. Until the server says otherwise, a stored
    /// token stands for one.
    pub fn needs_name(&self) -> bool {
        self.token().is_none()
    }

    /// The secret of the player's account on this server.
    pub fn token(&self) -> Option<&str> {
        let token = self.accounts.token(&self.site)?;
        (Some(token) != self.refused_token.as_deref()).then_some(token)
    }

    /// The other names that this device has a token for, on this server.
    pub fn other_names(&self) -> impl Iterator<Item = &KeptName> {
        let in_use = self.accounts.token(&self.site);
        let is_other =
            move |kept: &&KeptName| !kept.name.is_empty() && Some(&*kept.token) != in_use;
        self.accounts.kept(&self.site).filter(is_other)
    }

    /// A link to a `room` or a `replay`, which opens in a browser.
    pub fn link_to(&self, kind: &str, id: &str) -> String {
        format!("{}/?{kind}={id}", self.site)
    }

    /// How much has come of the replay that is on its way, from 0 to 1.
    pub fn download_progress(&self) -> Option<f32> {
        self.requests.download_progress()
    }
}

/// What the client asks of it.
impl Connection {
    /// `home` is the server to offer if `accounts.toml` names none.
    pub(crate) fn new(accounts: &str, home: Option<&str>, queue: &mut HostQueue) -> Self {
        let mut connection = Self::default();
        connection.reread(accounts, queue);
        if connection.site.is_empty()
            && let Some(visit) = home.and_then(Visit::to)
        {
            connection.site = visit.site;
        }
        connection
    }

    /// Takes up a name that another tab or copy has chosen since.
    pub(crate) fn reread(&mut self, accounts: &str, queue: &mut HostQueue) {
        let had_token = self.token().is_some();
        self.accounts.read(accounts, queue);
        if self.site.is_empty()
            && let Some(visit) = Visit::to(self.accounts.last_site())
        {
            self.site = visit.site;
        }
        if !had_token
            && self.handshake != Handshake::NoSocket
            && let Some(token) = self.token()
        {
            let token = token.into();
            self.request(ToServer::SignIn { token });
        }
    }

    /// Leaves any other server for this one.
    pub(crate) fn connect(&mut self, site: String, now: Millis, queue: &mut HostQueue) {
        *self = Self {
            site,
            accounts: take(&mut self.accounts),
            socket: take(&mut self.socket),
            ..Self::default()
        };
        self.socket.open(&self.site, now, queue);
    }

    /// Connects to the last server, unless there is a connection or no server is known.
    pub(crate) fn reconnect(&mut self, now: Millis, queue: &mut HostQueue) {
        if !self.socket.is_active() && !self.site.is_empty() {
            self.socket.open(&self.site, now, queue);
        }
    }

    /// Every request is answered in the end, if only by the loss of the connection.
    pub(crate) fn request(&mut self, message: ToServer) {
        if !self.socket.is_active() {
            let refusal = ToClient::Error(connection_lost());
            return self.events.push(ServerEvent::Answer(message, refusal));
        }
        if let ToServer::Seek { handling, .. } | ToServer::Follow { handling, .. } = message {
            self.presence.handling = handling;
        }
        self.requests.add(message);
        if self.handshake == Handshake::Done {
            self.requests.send_unsent(&mut self.socket);
        }
    }

    /// The token is stored first, so that the account is not lost with its answer. `fresh_token`
    /// is used unless an earlier one has had no answer.
    pub(crate) fn ask_for_account(
        &mut self,
        identity: Identity,
        fresh_token: String,
        device: &str,
        queue: &mut HostQueue,
    ) {
        let unconfirmed = self.accounts.unconfirmed(&self.site);
        let token = unconfirmed.map_or(fresh_token, String::from);
        if self.socket.is_active() {
            self.accounts.keep(&self.site, "", &token, queue);
        }
        let token = Some(token);
        let device = Some(device.into());
        self.request(match identity {
            Identity::New(name) => ToServer::Register {
                name,
                token,
                device,
            },
            Identity::ByCode(code) => ToServer::AddDevice {
                code,
                token,
                device,
            },
        });
    }

    /// Leaves the room or the game, also one that has only been asked for.
    pub(crate) fn leave(&mut self) {
        self.requests
            .cancel(|message| is_entrance(message) || message.is_for_place());
        self.request(ToServer::Leave);
    }

    /// Stops watching a match, and stays in the room or the tournament.
    pub(crate) fn stop_watching(&mut self) {
        self.presence.forget_game();
        self.request(ToServer::Spectate { game_id: None });
    }

    /// Goes back to a ranked game from before a reload, of which this much was saved.
    pub(crate) fn return_to_game(
        &mut self,
        game_id: String,
        saved: Option<Replay>,
        now: Millis,
        queue: &mut HostQueue,
    ) {
        self.requests.cancel(|message| *message == ToServer::Leave);
        self.presence = Presence::in_game(game_id, saved);
        self.reconnect(now, queue);
        self.socket.be_patient(now);
        if !self.socket.is_active() {
            self.lose_place(&connection_lost());
        } else if matches!(self.handshake, Handshake::Returning(_) | Handshake::Done) {
            self.return_to_place();
        }
    }

    /// Goes on trying for a while, even if the server has never been reached.
    pub(crate) fn be_patient(&mut self, now: Millis) {
        self.socket.be_patient(now);
    }

    /// Sends a play of the game with this id, now or when the server is next reached.
    pub(crate) fn play(&mut self, game_id: &str, at: Millis, input: Option<Input>) {
        self.presence.play(game_id, at, input, &mut self.socket);
    }

    /// Gives the host what has been sent since the last call.
    pub(crate) fn flush(&mut self, queue: &mut HostQueue) {
        self.socket.flush(queue);
    }

    pub(crate) fn take_events(&mut self) -> Vec<ServerEvent> {
        take(&mut self.events)
    }

    /// Does what is due.
    pub(crate) fn tick(&mut self, now: Millis, queue: &mut HostQueue) {
        if self.socket.is_silent(now) {
            self.on_drop(connection_lost(), now, queue);
        }
        self.socket.tick(now, queue);
    }

    pub(crate) fn wake(&self) -> Wake {
        self.socket.wake()
    }
}
