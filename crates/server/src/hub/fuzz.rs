//! The hub under any messages from three clients, with no socket and no database.

use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use clap::{Args, FromArgMatches};
use tilefall_referee::online::{Hello, ToServer, VERSION};
use tilefall_rules::Replay;
use tokio::sync::mpsc::{Receiver, UnboundedReceiver, channel, unbounded_channel};

use super::{Disconnect, Hub, SessionId};
use crate::Limits;
use crate::accounts::Player;
use crate::writer::Job;

const CLIENTS: usize = 3;
/// An outbox is small and is never read, so that a script can fill it.
const OUTBOX_MESSAGES: usize = 256;

struct Client {
    number: usize,
    session: SessionId,
    messages_sent: u64,
    outbox: Receiver<Utf8Bytes>,
}

impl Client {
    fn connect(hub: &mut Hub, number: usize, resume: Option<SessionId>) -> Self {
        let hello = Hello {
            version: VERSION,
            resume: resume.map(|session| (format!("{session:x}"), 0)),
        };
        let (sender, outbox) = channel(OUTBOX_MESSAGES);
        let session = hub.connect(&hello, sender).expect("there is room");
        // Clients 1 and 2 share an id, as one player on two devices would.
        let player = Player {
            id: number.min(1).to_string(),
            name: number.to_string(),
        };
        hub.sign_in(session, player);
        Self {
            number,
            session,
            messages_sent: 0,
            outbox,
        }
    }

    fn drop_and_resume(&mut self, hub: &mut Hub) {
        self.outbox.close();
        hub.disconnect(self.session, Disconnect::Dropped);
        let mut successor = Self::connect(hub, self.number, Some(self.session));
        if successor.session == self.session {
            successor.messages_sent = self.messages_sent;
        }
        *self = successor;
    }

    fn send(&mut self, hub: &mut Hub, message: ToServer) {
        let frame = (self.messages_sent, 0, message);
        self.messages_sent += 1;
        if let Ok(Some(message)) = hub.on_frame(self.session, frame) {
            // Most of a fuzzer's messages are refused, and that is no fault.
            let _ = hub.on_lobby_message(self.session, message);
        }
    }
}

fn default_limits() -> Limits {
    let matches = Limits::augment_args(clap::Command::new("")).get_matches_from([""]);
    Limits::from_arg_matches(&matches).expect("every limit has a default")
}

/// Winds the hub's clock on, by moving its start back.
fn let_time_pass(hub: &mut Hub, time: Duration) {
    if let Some(earlier) = hub.started.checked_sub(time) {
        hub.started = earlier;
    }
    hub.sweep();
}

/// Stands in for the database writer.
fn do_jobs(hub: &mut Hub, queue: &mut UnboundedReceiver<Job>) {
    while let Ok(job) = queue.try_recv() {
        match job {
            Job::BeginAttempt(entrant) => hub.begin_ranked(entrant, Ok(None)),
            Job::StoreResult { replay, .. } => {
                let stored = Replay::from_json(&replay.body).expect("a stored game opens");
                stored.verify().expect("a stored game passes");
            }
            Job::SuspendAttempt { .. } | Job::SpendAttempt { .. } | Job::Stop => {}
        }
    }
}

/// Runs a script against a hub. Each line is a client's digit and then a message, a number of
/// milliseconds to wait, or `!` to drop and resume. `$` stands for a room's code.
///
/// # Panics
/// If a game is stored that does not verify, or the hub has a fault.
pub fn fuzz_hub(script: &str) {
    let (jobs, mut job_queue) = unbounded_channel();
    let mut hub = Hub::new(default_limits(), jobs, "secret".into());
    let mut clients: [Client; CLIENTS] =
        std::array::from_fn(|number| Client::connect(&mut hub, number, None));
    for line in script.lines() {
        let Some((digit, step)) = line.split_at_checked(1) else {
            continue;
        };
        let client = &mut clients[usize::from(digit.as_bytes()[0]) % CLIENTS];
        let room_code = hub.rooms.keys().next().map_or("", String::as_str);
        let step = step.replace('$', room_code);
        if let Ok(millis) = step.parse::<u16>() {
            let_time_pass(&mut hub, Duration::from_millis(millis.into()));
        } else if step == "!" {
            client.drop_and_resume(&mut hub);
        } else if let Ok(message) = serde_json::from_str(&step) {
            client.send(&mut hub, message);
        }
        do_jobs(&mut hub, &mut job_queue);
    }
    hub.shut_down();
}
