//! The socket to a server: it is dialled, watched for silence, and dialled again after a drop.

use tilefall_protocol::v2::{self, Fault, RequestId, ToServer};
use tilefall_rules::Millis;
use tilefall_stage::Wake;

use crate::host::Command;
use crate::host_queue::HostQueue;

const PING_EVERY: Millis = Millis(3000);
/// A socket that has brought nothing for this long is replaced.
const SILENCE: Millis = Millis(9000);
/// What is sent may take as much longer to get through as it would at this many bytes a millisecond.
const SLOWEST_UPLOAD: usize = 20;
const DIAL_EVERY: Millis = Millis(1000);
/// After a drop it goes on trying for this long, which lets a server restart.
const PATIENCE: Millis = Millis(60_000);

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
    /// It has given up.
    Failed(Fault),
}

/// The fault of a connection that has ended with no word from the server.
pub(super) fn connection_lost() -> Fault {
    Fault {
        code: "connection_lost".into(),
        message: String::new(),
        limit: None,
        is_temporary: true,
    }
}

#[derive(Default)]
pub(super) struct Socket {
    url: String,
    pub(super) status: ConnectionStatus,
    /// Whether the host has a socket, or is opening one.
    is_dialled: bool,
    dialled_at: Millis,
    /// When the socket is given up, unless it brings something before.
    silent_at: Millis,
    ping_at: Millis,
    texts: Vec<String>,
}

impl Socket {
    /// A first connection gets one attempt, unless [`Self::be_patient`] is called.
    pub(super) fn open(&mut self, site: &str, now: Millis, queue: &mut HostQueue) {
        self.flush(queue);
        self.url = format!("ws{}/api/v2/ws", site.trim_start_matches("http"));
        self.status = ConnectionStatus::Connecting(now);
        self.dial(now, queue);
    }

    pub(super) fn be_patient(&mut self, now: Millis) {
        if let ConnectionStatus::Connecting(deadline) = &mut self.status {
            *deadline = now + PATIENCE;
        }
    }

    pub(super) fn is_first_attempt(&self) -> bool {
        self.status == ConnectionStatus::Connecting(self.dialled_at)
    }

    fn dial(&mut self, now: Millis, queue: &mut HostQueue) {
        self.is_dialled = true;
        self.dialled_at = now;
        self.silent_at = now + SILENCE;
        queue.push(Command::Connect(self.url.clone()));
    }

    pub(super) fn is_active(&self) -> bool {
        matches!(
            self.status,
            ConnectionStatus::Up | ConnectionStatus::Connecting(_)
        )
    }

    pub(super) fn is_dialled(&self) -> bool {
        self.is_dialled
    }

    pub(super) fn send(&mut self, id: Option<RequestId>, message: &ToServer) {
        let text = v2::encode(id, message);
        if matches!(message, ToServer::Share { .. }) {
            self.silent_at += Millis((text.len() / SLOWEST_UPLOAD) as u64);
        }
        self.texts.push(text);
    }

    /// Gives the host what has been sent since the last call.
    pub(super) fn flush(&mut self, queue: &mut HostQueue) {
        for text in self.texts.drain(..) {
            queue.push(Command::Send(text));
        }
    }

    pub(super) fn on_sign_of_life(&mut self, now: Millis) {
        self.silent_at = self.silent_at.max(now + SILENCE);
    }

    pub(super) fn is_silent(&self, now: Millis) -> bool {
        self.is_dialled && now >= self.silent_at
    }

    /// Lets go of the socket. Returns whether it will be dialled again.
    pub(super) fn hang_up(&mut self, now: Millis, queue: &mut HostQueue) -> bool {
        self.is_dialled = false;
        self.texts.clear();
        queue.push(Command::Disconnect);
        if self.status == ConnectionStatus::Up {
            self.status = ConnectionStatus::Connecting(now + PATIENCE);
        }
        matches!(self.status, ConnectionStatus::Connecting(deadline) if now < deadline)
    }

    /// Pings, or dials again, when that is due.
    pub(super) fn tick(&mut self, now: Millis, queue: &mut HostQueue) {
        match self.status {
            ConnectionStatus::Up if now >= self.ping_at => {
                self.ping_at = now + PING_EVERY;
                self.send(None, &ToServer::Ping);
            }
            ConnectionStatus::Connecting(_)
                if !self.is_dialled && now >= self.dialled_at + DIAL_EVERY =>
            {
                self.dial(now, queue);
            }
            _ => {}
        }
    }

    pub(super) fn wake(&self) -> Wake {
        match self.status {
            ConnectionStatus::Off | ConnectionStatus::Failed(_) => Wake::Never,
            ConnectionStatus::Connecting(_) if self.is_dialled => Wake::At(self.silent_at),
            ConnectionStatus::Connecting(_) => Wake::At(self.dialled_at + DIAL_EVERY),
            ConnectionStatus::Up => Wake::At(self.ping_at.min(self.silent_at)),
        }
    }
}
