//! The connection to a server: it signs in, keeps itself alive, and comes back after a drop.

use std::collections::HashMap;
use std::mem::{replace, take};

use tilefall_referee::online::{GRACE, Link, Received, ToClient, ToServer};
use tilefall_rules::Millis;
use tilefall_stage::Wake;

use super::address::Visit;
use crate::host::{Command, SocketEvent};
use crate::host_queue::HostQueue;
use crate::user_file::{FileEdit, UserFile};

const PING_EVERY: Millis = Millis(3000);
/// A connection that has said nothing for this long is replaced.
const SILENCE: Millis = Millis(9000);
const RETRY_AFTER: Millis = Millis(1000);
pub(crate) const TOKENS: &str = "tokens";
const LAST_SITE: &str = "last";

/// Whether messages are getting through.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ConnectionStatus {
    /// No server has been asked for.
    #[default]
    Off,
    /// It is trying to get through, and gives up at this time.
    Connecting(Millis),
    /// Messages are getting through.
    Up,
    /// It has given up. The cause is empty if none is known.
    Failed(String),
}

/// What the rest of the client must know of.
pub(crate) enum ServerEvent {
    Message(ToClient),
    /// The session is gone or never began, and nothing that was asked of it will be answered.
    Lost,
}

/// A session with one server, and the player's account there.
#[derive(Default)]
pub struct Connection {
    site: String,
    status: ConnectionStatus,
    name: Option<String>,
    /// The name to register once there is a session, if this device has no token for the site.
    wanted_name: Option<String>,
    /// What was asked for before the first session began.
    waiting: Vec<ToServer>,
    /// Each server's token, by its site.
    tokens: HashMap<String, String>,
    /// The server that `accounts.toml` names as the last.
    stored_site: String,
    link: Link,
    has_session: bool,
    /// Whether the host has a socket, or is opening one.
    has_socket: bool,
    /// When the server last spoke, or a connection was last tried.
    last_sign_of_life: Millis,
    /// When to ping, or to try again.
    due: Millis,
}

impl Connection {
    /// `home` is the server to offer if `accounts.toml` names none.
    pub(crate) fn new(accounts: &str, home: Option<&str>, queue: &mut HostQueue) -> Self {
        let mut connection = Self::default();
        connection.read_accounts(accounts, queue);
        if connection.site.is_empty()
            && let Some(visit) = home.and_then(Visit::to)
        {
            connection.site = visit.site;
        }
        connection
    }

    /// Adds the tokens that are new, and takes the last server if none is known yet.
    fn read_accounts(&mut self, accounts: &str, queue: &mut HostQueue) {
        let document = queue.parse(UserFile::Accounts, accounts);
        let last = document.get(LAST_SITE).and_then(|last| last.as_str());
        self.stored_site = last.unwrap_or("").into();
        if self.site.is_empty()
            && let Some(visit) = last.and_then(Visit::to)
        {
            self.site = visit.site;
        }
        let Some(tokens) = document.get(TOKENS) else {
            return;
        };
        let Some(tokens) = tokens.as_table_like() else {
            return queue.report_damage(UserFile::Accounts, "`tokens` is not a table");
        };
        for (site, token) in tokens.iter() {
            let Some(token) = token.as_str() else {
                let cause = format!("the token for {site:.80} is not a text in quotes");
                queue.report_damage(UserFile::Accounts, cause);
                continue;
            };
            self.tokens
                .entry(site.into())
                .or_insert_with(|| token.into());
        }
    }

    /// Takes up a name that another tab or copy has chosen since.
    pub(crate) fn reread(&mut self, accounts: &str, queue: &mut HostQueue) {
        let had_token = self.token().is_some();
        self.read_accounts(accounts, queue);
        if !had_token
            && self.has_session
            && let Some(token) = self.token()
        {
            self.send(ToServer::SignIn(token.into()));
        }
    }

    /// The server's address. It is empty until one is known.
    pub fn site(&self) -> &str {
        &self.site
    }

    /// Whether messages are getting through.
    pub fn status(&self) -> &ConnectionStatus {
        &self.status
    }

    /// The name that the session is signed in with.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Whether the player has yet to choose a name here. While there is no connection, a stored
    /// token stands for the name.
    pub fn needs_name(&self) -> bool {
        if self.status == ConnectionStatus::Up {
            self.name.is_none()
        } else {
            self.token().is_none()
        }
    }

    /// The secret of the player's account on this server.
    pub fn token(&self) -> Option<&str> {
        self.tokens.get(&self.site).map(String::as_str)
    }

    /// A link to a `room` or a `replay`, which opens in a browser.
    pub fn link_to(&self, kind: &str, id: &str) -> String {
        format!("{}/?{kind}={id}", self.site)
    }

    /// Whether it is connected, or trying to be.
    pub(crate) fn is_active(&self) -> bool {
        matches!(
            self.status,
            ConnectionStatus::Up | ConnectionStatus::Connecting(_)
        )
    }

    pub(crate) fn connect(
        &mut self,
        site: String,
        wanted_name: Option<String>,
        now: Millis,
        queue: &mut HostQueue,
    ) {
        self.flush(queue);
        *self = Self {
            site,
            wanted_name,
            tokens: take(&mut self.tokens),
            stored_site: take(&mut self.stored_site),
            // The deadline is now, so a first connection gets one attempt and no retry.
            status: ConnectionStatus::Connecting(now),
            ..Self::default()
        };
        self.dial(now, queue);
    }

    /// Connects to the last server, unless there is a connection or no server is known.
    pub(crate) fn reconnect(&mut self, now: Millis, queue: &mut HostQueue) {
        if !self.is_active() && !self.site.is_empty() {
            self.connect(self.site.clone(), None, now, queue);
        }
    }

    fn dial(&mut self, now: Millis, queue: &mut HostQueue) {
        self.link.close();
        self.last_sign_of_life = now;
        self.has_socket = true;
        let after_http = self.site.trim_start_matches("http");
        queue.push(Command::Connect(format!("ws{after_http}/api/v1/ws")));
    }

    pub(crate) fn send(&mut self, message: ToServer) {
        if self.has_session {
            self.link.send(message);
        } else {
            self.waiting.push(message);
        }
    }

    /// Gives the host what has been sent since the last call.
    pub(crate) fn flush(&mut self, queue: &mut HostQueue) {
        for text in self.link.take_texts() {
            queue.push(Command::Send(text));
        }
    }

    fn fail(&mut self, cause: String, queue: &mut HostQueue) -> ServerEvent {
        queue.push(Command::Disconnect);
        *self = Self {
            site: take(&mut self.site),
            tokens: take(&mut self.tokens),
            stored_site: take(&mut self.stored_site),
            status: ConnectionStatus::Failed(cause),
            ..Self::default()
        };
        ServerEvent::Lost
    }

    fn on_drop(
        &mut self,
        cause: String,
        now: Millis,
        queue: &mut HostQueue,
    ) -> Option<ServerEvent> {
        self.link.close();
        self.has_socket = false;
        self.due = now + RETRY_AFTER;
        match self.status {
            ConnectionStatus::Up => {
                self.status = ConnectionStatus::Connecting(now + GRACE);
                self.due = now;
            }
            ConnectionStatus::Connecting(deadline) if now >= deadline => {
                return Some(self.fail(cause, queue));
            }
            _ => {}
        }
        None
    }

    pub(crate) fn on_socket(
        &mut self,
        event: SocketEvent,
        now: Millis,
        queue: &mut HostQueue,
    ) -> Option<ServerEvent> {
        self.last_sign_of_life = now;
        let received = match event {
            SocketEvent::Opened => {
                self.link.open();
                return None;
            }
            SocketEvent::Closed(cause) => return self.on_drop(cause, now, queue),
            SocketEvent::Text(text) => self.link.on_text(&text),
        };
        self.status = ConnectionStatus::Up;
        match received {
            Received::Refused(cause) => Some(self.fail(cause.to_string(), queue)),
            Received::Resumed | Received::Message(ToClient::Pong(_)) => None,
            Received::Begun => self.begin_session(queue).then_some(ServerEvent::Lost),
            Received::Message(message) => {
                if let ToClient::Account(name, token) = &message {
                    self.sign_in(name, token, queue);
                }
                Some(ServerEvent::Message(message))
            }
        }
    }

    /// Returns whether it takes the place of an earlier session.
    fn begin_session(&mut self, queue: &mut HostQueue) -> bool {
        let had_session = replace(&mut self.has_session, true);
        self.name = None;
        if let Some(token) = self.token() {
            self.send(ToServer::SignIn(token.into()));
        } else if let Some(name) = self.wanted_name.take() {
            self.send(ToServer::Register(name));
        }
        for message in take(&mut self.waiting) {
            self.send(message);
        }
        if self.stored_site != self.site {
            self.stored_site.clone_from(&self.site);
            queue.edit(FileEdit::set(UserFile::Accounts, "", LAST_SITE, &self.site));
        }
        had_session
    }

    fn sign_in(&mut self, name: &str, token: &str, queue: &mut HostQueue) {
        self.name = Some(name.into());
        if self.token() != Some(token) {
            self.tokens.insert(self.site.clone(), token.into());
            queue.edit(FileEdit::set(UserFile::Accounts, TOKENS, &self.site, token));
        }
    }

    /// Does what is due.
    pub(crate) fn tick(&mut self, now: Millis, queue: &mut HostQueue) -> Option<ServerEvent> {
        if self.is_active() && self.has_socket && now >= self.last_sign_of_life + SILENCE {
            return self.on_drop(String::new(), now, queue);
        }
        match self.status {
            ConnectionStatus::Up if now >= self.due => {
                self.due = now + PING_EVERY;
                self.send(ToServer::Ping);
            }
            ConnectionStatus::Connecting(_) if !self.has_socket && now >= self.due => {
                self.dial(now, queue);
            }
            _ => {}
        }
        None
    }

    pub(crate) fn wake(&self) -> Wake {
        match self.status {
            ConnectionStatus::Off | ConnectionStatus::Failed(_) => Wake::Never,
            ConnectionStatus::Connecting(_) if self.has_socket => {
                Wake::At(self.last_sign_of_life + SILENCE)
            }
            ConnectionStatus::Connecting(_) | ConnectionStatus::Up => Wake::At(self.due),
        }
    }
}
