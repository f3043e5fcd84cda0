//! The bus over NATS. Each server listens on a subject of its own.

use std::time::Duration;

use async_nats::{ConnectOptions, Event, ServerAddr};
use futures_util::StreamExt;

use super::wire::{Packet, Wire, WireEnd};

const RECONNECT_DELAY: Duration = Duration::from_millis(500);
/// A connection that misses a few of these pings is replaced.
const PING_INTERVAL: Duration = Duration::from_secs(2);

fn subject_of(server: &str) -> String {
    format!("tilefall.{server}")
}

/// A URL may have a user and a password in it, or a token alone.
fn with_credentials(options: ConnectOptions, address: &ServerAddr) -> ConnectOptions {
    let decoded = |text| {
        percent_encoding::percent_decode_str(text)
            .decode_utf8_lossy()
            .into_owned()
    };
    match (address.username(), address.password()) {
        (Some(user), Some(password)) => options.user_and_password(decoded(user), decoded(password)),
        (Some(token), None) => options.token(decoded(token)),
        (None, _) => options,
    }
}

pub(super) async fn connect(url: &str, server: &str) -> anyhow::Result<Wire> {
    let address: ServerAddr = url.parse()?;
    let options = ConnectOptions::new()
        .name("tilefall")
        .ping_interval(PING_INTERVAL)
        .reconnect_delay_callback(|attempt| {
            if attempt > 1 {
                RECONNECT_DELAY
            } else {
                Duration::ZERO
            }
        })
        .event_callback(|event| async move {
            match event {
                Event::Connected => tracing::info!("connected to the bus"),
                Event::Disconnected => tracing::warn!("the bus has gone away"),
                event => tracing::debug!(%event, "the bus reports"),
            }
        });
    let client = with_credentials(options, &address).connect(address).await?;
    let mut subscription = client.subscribe(subject_of(server)).await?;
    client.flush().await?;

    let (mut end, wire) = WireEnd::pair();
    tokio::spawn(async move {
        while let Some(Packet { to, bytes }) = end.outgoing.recv().await {
            if let Err(error) = client.publish(subject_of(&to), bytes).await {
                tracing::warn!(%error, "cannot publish on the bus");
            }
        }
    });
    tokio::spawn(async move {
        while let Some(message) = subscription.next().await {
            if end.incoming.send(message.payload).await.is_err() {
                return;
            }
        }
    });
    Ok(wire)
}
