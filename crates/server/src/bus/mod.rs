//! Links between a session on one server and a place on another. Within a server, a link is a pair
//! of channels, and none of this is used.

#[cfg(feature = "cluster")]
mod nats;
mod relay;
mod wire;

pub(crate) use self::relay::Relay;
pub(crate) use self::wire::Wire;
#[cfg(feature = "simulation")]
pub(crate) use self::wire::{Packet, WireEnd};

/// Connects the server with this id to the bus at a URL.
#[cfg(feature = "cluster")]
pub(crate) async fn connect(url: &str, server: &str) -> anyhow::Result<Wire> {
    anyhow::ensure!(
        url.starts_with("nats://") || url.starts_with("tls://"),
        "the bus must be a nats:// or a tls:// URL"
    );
    nats::connect(url, server).await
}

#[cfg(not(feature = "cluster"))]
pub(crate) async fn connect(_url: &str, _server: &str) -> anyhow::Result<Wire> {
    anyhow::bail!("NATS needs a build with the cargo feature `cluster`")
}
