//! The requests that have no answer yet. After a drop they are all made again, in their order.

use tilefall_protocol::MESSAGE_BYTES;
use tilefall_protocol::v2::{Fault, RequestId, ToServer};

use super::socket::Socket;

/// A request for a name or a place is made this often, while its refusal is said to be temporary.
const TRIES: u32 = 10;

struct Pending {
    id: RequestId,
    message: ToServer,
    is_sent: bool,
    refusals: u32,
    /// The parts of a replay that have come for it, and the length of the whole.
    download: String,
    total_bytes: usize,
}

#[derive(Default)]
pub(super) struct Requests {
    pending: Vec<Pending>,
    last_id: RequestId,
}

/// A request, now that it is over.
pub(super) struct Finished {
    pub(super) message: ToServer,
    pub(super) download: String,
}

/// Whether a request takes the player to a place.
pub(super) fn is_entrance(message: &ToServer) -> bool {
    matches!(
        message,
        ToServer::Ranked { .. }
            | ToServer::Open { .. }
            | ToServer::Join { .. }
            | ToServer::Seek { .. }
            | ToServer::Follow { .. }
    )
}

pub(super) fn is_for_account(message: &ToServer) -> bool {
    matches!(
        message,
        ToServer::Register { .. } | ToServer::AddDevice { .. }
    )
}

/// A replay goes in parts that each fit in a message, however they are escaped.
fn send_in_parts(id: RequestId, text: &str, socket: &mut Socket) {
    let mut rest = text;
    while !rest.is_empty() {
        let (part, after) = rest.split_at(rest.floor_char_boundary(MESSAGE_BYTES / 3));
        let text = part.into();
        let more = !after.is_empty();
        socket.send(Some(id), &ToServer::Share { text, more });
        rest = after;
    }
}

impl Requests {
    pub(super) fn new_id(&mut self) -> RequestId {
        self.last_id += 1;
        self.last_id
    }

    /// The same request, asked for twice in a row, is made once.
    pub(super) fn add(&mut self, message: ToServer) {
        if self
            .pending
            .last()
            .is_some_and(|last| last.message == message)
        {
            return;
        }
        let id = self.new_id();
        self.pending.push(Pending {
            id,
            message,
            is_sent: false,
            refusals: 0,
            download: String::new(),
            total_bytes: 0,
        });
    }

    pub(super) fn has(&self, is_meant: impl Fn(&ToServer) -> bool) -> bool {
        self.pending
            .iter()
            .any(|pending| is_meant(&pending.message))
    }

    /// Their answers are ignored, if they have been sent already.
    pub(super) fn cancel(&mut self, is_meant: impl Fn(&ToServer) -> bool) {
        self.pending.retain(|pending| !is_meant(&pending.message));
    }

    pub(super) fn send_unsent(&mut self, socket: &mut Socket) {
        for pending in self.pending.iter_mut().filter(|pending| !pending.is_sent) {
            pending.is_sent = true;
            match &pending.message {
                ToServer::Share { text, .. } => send_in_parts(pending.id, text, socket),
                message => socket.send(Some(pending.id), message),
            }
        }
    }

    pub(super) fn on_drop(&mut self) {
        for pending in &mut self.pending {
            pending.is_sent = false;
            pending.download.clear();
        }
    }

    fn find(&mut self, id: RequestId) -> Option<&mut Pending> {
        self.pending.iter_mut().find(|pending| pending.id == id)
    }

    pub(super) fn add_part(&mut self, id: RequestId, text: &str, total_bytes: usize) {
        if let Some(pending) = self.find(id) {
            pending.download.push_str(text);
            pending.total_bytes = total_bytes;
        }
    }

    /// How much has come of the replay that is on its way, from 0 to 1.
    pub(super) fn download_progress(&self) -> Option<f32> {
        let pending = self
            .pending
            .iter()
            .find(|pending| pending.total_bytes > 0)?;
        Some(pending.download.len() as f32 / pending.total_bytes as f32)
    }

    /// Counts a refusal, and returns whether the request should be made again in spite of it.
    pub(super) fn is_worth_repeating(&mut self, id: RequestId, fault: &Fault) -> bool {
        let Some(pending) = self.find(id) else {
            return false;
        };
        pending.refusals += 1;
        fault.is_temporary
            && pending.refusals < TRIES
            && (is_for_account(&pending.message) || is_entrance(&pending.message))
    }

    pub(super) fn finish(&mut self, id: RequestId) -> Option<Finished> {
        let index = self.pending.iter().position(|pending| pending.id == id)?;
        let Pending {
            message, download, ..
        } = self.pending.remove(index);
        Some(Finished { message, download })
    }

    pub(super) fn take_all(&mut self) -> Vec<ToServer> {
        self.pending
            .drain(..)
            .map(|pending| pending.message)
            .collect()
    }
}
