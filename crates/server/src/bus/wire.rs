//! What a bus is to the relay: it takes packets to other servers, and may lose any.

use axum::body::Bytes;
use tokio::sync::mpsc::{Receiver, Sender};

#[cfg_attr(
    not(any(feature = "cluster", feature = "simulation")),
    expect(dead_code)
)]
pub(crate) struct Packet {
    /// The id of the server that it is for.
    pub(crate) to: String,
    pub(crate) bytes: Bytes,
}

/// The relay's end.
pub(crate) struct Wire {
    pub(super) outgoing: Sender<Packet>,
    pub(super) incoming: Receiver<Bytes>,
}

/// The bus's end.
#[cfg(any(feature = "cluster", feature = "simulation"))]
pub(crate) struct WireEnd {
    pub(crate) outgoing: Receiver<Packet>,
    pub(crate) incoming: Sender<Bytes>,
}

#[cfg(any(feature = "cluster", feature = "simulation"))]
impl WireEnd {
    pub(crate) fn pair() -> (Self, Wire) {
        const WAITING_PACKETS: usize = 1024;

        let (to_bus, from_relay) = tokio::sync::mpsc::channel(WAITING_PACKETS);
        let (to_relay, from_bus) = tokio::sync::mpsc::channel(WAITING_PACKETS);
        let end = Self {
            outgoing: from_relay,
            incoming: to_relay,
        };
        let wire = Wire {
            outgoing: to_bus,
            incoming: from_bus,
        };
        (end, wire)
    }
}
