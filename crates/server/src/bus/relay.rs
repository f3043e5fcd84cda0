//! Carries all of a server's remote links over the bus.
//!
//! The bus may lose a packet. So each link's frames are numbered, and a link with a gap or a long
//! silence breaks. Its client then connects again, and starts from a snapshot.

use std::collections::BTreeMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tilefall_protocol::v2::Fault;
use tilefall_rules::Millis;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{Instant, sleep, sleep_until};

use super::wire::{Packet, Wire};
use crate::Server;
use crate::link::{Broken, FromPlace, Pipe, PlaceId, ToSession};
use crate::places::Places;
use crate::play::ToPlace;

/// Frames gather for this long, and then go to each server in one packet. A packet costs far more
/// than a frame in it does.
const GATHER: Duration = Duration::from_millis(4);
/// NATS takes up to 1 MiB. A packet is sent once it has this much, and a text is cut to this size.
const PACKET_BYTES: usize = 96 << 10;
/// A link that has had nothing to say for this long says so.
const BEAT_EVERY: Millis = Millis(1500);
const SILENCE_LIMIT: Millis = Millis(5000);

/// It is random, so that servers need not agree on it.
type LinkId = u64;

#[derive(Serialize, Deserialize)]
enum Frame {
    Open(PlaceId),
    ToPlace(ToPlace),
    /// A part of a long text. The last part comes as `Text`.
    Part(String),
    Text(String),
    Answer(Result<(), Box<Fault>>),
    Redirect(String),
    Released,
    Beat,
    Close,
}

/// A link, the number of the frame within it, and the frame. A packet is the sender's id as JSON,
/// and then these, one after another.
#[derive(Serialize, Deserialize)]
struct Numbered(LinkId, u64, Frame);

enum Outgoing {
    Open {
        link: LinkId,
        server: String,
        place: PlaceId,
        to_session: ToSession,
    },
    ToPlace(LinkId, ToPlace),
    FromPlace(LinkId, FromPlace),
    Close(LinkId),
}

/// Opens links to other servers.
pub(crate) struct Relay(UnboundedSender<Outgoing>);

/// Either end's pipe to the other server.
struct RemotePipe {
    link: LinkId,
    relay: UnboundedSender<Outgoing>,
}

impl Pipe<ToPlace> for RemotePipe {
    fn send(&self, message: ToPlace) -> Result<(), Broken> {
        let sent = self.relay.send(Outgoing::ToPlace(self.link, message));
        sent.map_err(|_| Broken)
    }
}

impl Pipe<FromPlace> for RemotePipe {
    fn send(&self, message: FromPlace) -> Result<(), Broken> {
        let sent = self.relay.send(Outgoing::FromPlace(self.link, message));
        sent.map_err(|_| Broken)
    }
}

impl Drop for RemotePipe {
    fn drop(&mut self) {
        // The relay is gone only if the server is.
        let _ = self.relay.send(Outgoing::Close(self.link));
    }
}

impl Relay {
    pub(crate) fn over(wire: Wire) -> (Self, RelayTask) {
        let (sender, queue) = unbounded_channel();
        let task = RelayTask {
            wire,
            queue,
            sender: sender.clone(),
        };
        (Self(sender), task)
    }

    pub(crate) fn visit(
        &self,
        link: LinkId,
        server: &str,
        place: &PlaceId,
        to_session: ToSession,
    ) -> Result<Box<dyn Pipe<ToPlace>>, Broken> {
        let opening = Outgoing::Open {
            link,
            server: server.into(),
            place: place.clone(),
            to_session,
        };
        self.0.send(opening).map_err(|_| Broken)?;
        let relay = self.0.clone();
        Ok(Box::new(RemotePipe { link, relay }))
    }
}

/// What this server has at its end of a link.
enum LocalEnd {
    Session { pipe: ToSession, text: String },
    Place(Box<dyn Pipe<ToPlace>>),
}

impl LocalEnd {
    fn deliver(&mut self, frame: Frame) -> Result<(), Broken> {
        match (self, frame) {
            (_, Frame::Beat) => Ok(()),
            (Self::Place(pipe), Frame::ToPlace(message)) => pipe.send(message),
            (Self::Session { text, .. }, Frame::Part(part)) => {
                text.push_str(&part);
                Ok(())
            }
            (Self::Session { pipe, text }, Frame::Text(last_part)) => {
                let whole = std::mem::take(text) + &last_part;
                pipe.send(FromPlace::Text(whole.into()))
            }
            (Self::Session { pipe, .. }, Frame::Answer(result)) => {
                pipe.send(FromPlace::Answer(result))
            }
            (Self::Session { pipe, .. }, Frame::Redirect(to)) => pipe.send(FromPlace::Redirect(to)),
            (Self::Session { pipe, .. }, Frame::Released) => pipe.send(FromPlace::Released),
            _ => Err(Broken),
        }
    }
}

struct RemoteLink {
    /// The id of the server at the other end.
    peer: String,
    end: LocalEnd,
    sent: u64,
    received: u64,
    last_sent_at: Millis,
    last_heard_at: Millis,
}

impl RemoteLink {
    fn new(peer: String, end: LocalEnd, now: Millis) -> Self {
        Self {
            peer,
            end,
            sent: 0,
            received: 0,
            last_sent_at: now,
            last_heard_at: now,
        }
    }
}

pub(crate) struct RelayTask {
    wire: Wire,
    queue: UnboundedReceiver<Outgoing>,
    sender: UnboundedSender<Outgoing>,
}

impl RelayTask {
    pub(crate) async fn run(mut self, server: Arc<Server>) {
        let mut links = Links {
            server: server.clone(),
            sender: self.sender,
            bus: self.wire.outgoing,
            links: BTreeMap::new(),
            packets: BTreeMap::new(),
            now: server.clock.steady(),
        };
        let mut sweep = pin!(sleep_until(server.clock.next_second()));
        let mut gathered = pin!(sleep(GATHER));
        // While frames gather, the queue is not listened to, so that they wake nothing.
        let mut is_gathering = false;
        loop {
            tokio::select! {
                biased;
                () = &mut gathered, if is_gathering => {
                    while let Ok(outgoing) = self.queue.try_recv() {
                        links.on_outgoing(outgoing);
                    }
                    links.flush();
                    is_gathering = false;
                }
                Some(outgoing) = self.queue.recv(), if !is_gathering => {
                    links.on_outgoing(outgoing);
                    gathered.as_mut().reset(Instant::now() + GATHER);
                    is_gathering = true;
                }
                Some(packet) = self.wire.incoming.recv() => {
                    if let Err(error) = links.on_packet(&packet) {
                        tracing::warn!(%error, "a packet from the bus cannot be read");
                    }
                }
                () = &mut sweep => {
                    sweep.as_mut().reset(server.clock.next_second());
                    links.sweep();
                }
            }
        }
    }
}

struct Links {
    server: Arc<Server>,
    sender: UnboundedSender<Outgoing>,
    bus: tokio::sync::mpsc::Sender<Packet>,
    links: BTreeMap<LinkId, RemoteLink>,
    /// The packet that is being filled for each server.
    packets: BTreeMap<String, Vec<u8>>,
    /// As of the last sweep, which is exact enough for beats and silences.
    now: Millis,
}

impl Links {
    fn on_outgoing(&mut self, outgoing: Outgoing) {
        match outgoing {
            Outgoing::Open {
                link,
                server,
                place,
                to_session,
            } => {
                let end = LocalEnd::Session {
                    pipe: to_session,
                    text: String::new(),
                };
                self.links
                    .insert(link, RemoteLink::new(server, end, self.now));
                self.send(link, Frame::Open(place));
            }
            Outgoing::ToPlace(link, message) => self.send(link, Frame::ToPlace(message)),
            Outgoing::FromPlace(link, FromPlace::Text(text)) => {
                let mut rest = text.as_str();
                while rest.len() > PACKET_BYTES {
                    let (part, after) = rest.split_at(rest.floor_char_boundary(PACKET_BYTES));
                    self.send(link, Frame::Part(part.into()));
                    rest = after;
                }
                self.send(link, Frame::Text(rest.into()));
            }
            Outgoing::FromPlace(link, FromPlace::Answer(result)) => {
                self.send(link, Frame::Answer(result));
            }
            Outgoing::FromPlace(link, FromPlace::Redirect(to)) => {
                self.send(link, Frame::Redirect(to));
            }
            Outgoing::FromPlace(link, FromPlace::Released) => self.send(link, Frame::Released),
            Outgoing::Close(link) => self.close(link),
        }
    }

    fn send(&mut self, id: LinkId, frame: Frame) {
        let Some(link) = self.links.get_mut(&id) else {
            return;
        };
        let header = || serde_json::json!(self.server.id).to_string().into_bytes();
        let packet = self.packets.entry(link.peer.clone()).or_insert_with(header);
        serde_json::to_writer(&mut *packet, &Numbered(id, link.sent, frame))
            .expect("frames are plain values");
        link.sent += 1;
        link.last_sent_at = self.now;
        if packet.len() >= PACKET_BYTES {
            self.flush();
        }
    }

    fn close(&mut self, link: LinkId) {
        self.send(link, Frame::Close);
        self.links.remove(&link);
    }

    fn flush(&mut self) {
        for (to, bytes) in std::mem::take(&mut self.packets) {
            // If the bus is not taking packets, this one is lost, and its links break.
            let _ = self.bus.try_send(Packet {
                to,
                bytes: bytes.into(),
            });
        }
    }

    fn on_packet(&mut self, packet: &[u8]) -> serde_json::Result<()> {
        let mut reader = serde_json::Deserializer::from_slice(packet);
        let peer = String::deserialize(&mut reader)?;
        for frame in reader.into_iter() {
            self.on_frame(&peer, frame?);
        }
        Ok(())
    }

    fn on_frame(&mut self, peer: &str, Numbered(id, number, frame): Numbered) {
        let Some(link) = self.links.get_mut(&id) else {
            if let Frame::Open(place) = frame {
                self.accept(peer, id, &place);
            }
            return;
        };
        if number < link.received {
            return;
        }
        let is_next = number == link.received;
        link.received += 1;
        link.last_heard_at = self.now;
        if !is_next || link.end.deliver(frame).is_err() {
            self.close(id);
        }
    }

    fn accept(&mut self, peer: &str, id: LinkId, place: &PlaceId) {
        let to_session = RemotePipe {
            link: id,
            relay: self.sender.clone(),
        };
        // If the place cannot be visited, the link's other end gives up after a silence.
        if let Ok(pipe) = Places::visit(
            &self.server,
            place,
            None,
            ToSession::Remote(Box::new(to_session)),
        ) {
            let mut link = RemoteLink::new(peer.into(), LocalEnd::Place(pipe), self.now);
            link.received = 1;
            self.links.insert(id, link);
        }
    }

    fn sweep(&mut self) {
        self.now = self.server.clock.steady();
        let mut silent = Vec::new();
        let mut quiet = Vec::new();
        for (&id, link) in &self.links {
            if self.now > link.last_heard_at + SILENCE_LIMIT {
                silent.push(id);
            } else if self.now > link.last_sent_at + BEAT_EVERY {
                quiet.push(id);
            }
        }
        for id in silent {
            self.close(id);
        }
        for id in quiet {
            self.send(id, Frame::Beat);
        }
        self.flush();
    }
}
