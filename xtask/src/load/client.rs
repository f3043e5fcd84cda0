//! A client with no screen.

use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use tilefall_referee::online::{Link, Received, ToClient, ToServer};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// The default is 128 KiB, which thousands of clients cannot afford.
const READ_BUFFER_BYTES: usize = 1024;

pub(super) struct Client {
    socket: WebSocketStream<TcpStream>,
    link: Link,
}

impl Client {
    /// Connects, and takes a name.
    pub(super) async fn register(address: &str, name: String) -> anyhow::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let url = format!("ws://{address}/api/v1/ws");
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        let (socket, _) = client_async_with_config(url, stream, Some(config)).await?;
        let mut client = Self {
            socket,
            link: Link::default(),
        };
        client.link.open();
        client.flush().await?;
        let _greeting = client.read().await?;
        client.send(ToServer::Register(name)).await?;
        client
            .skip_to(|message| matches!(message, ToClient::Account(..)))
            .await?;
        Ok(client)
    }

    /// Holds a message for the next [`Self::flush`].
    pub(super) fn queue(&mut self, message: ToServer) {
        self.link.send(message);
    }

    pub(super) async fn flush(&mut self) -> anyhow::Result<()> {
        for text in self.link.take_texts() {
            self.socket.feed(text.into()).await?;
        }
        self.socket.flush().await?;
        Ok(())
    }

    pub(super) async fn send(&mut self, message: ToServer) -> anyhow::Result<()> {
        self.queue(message);
        self.flush().await
    }

    /// Returns the next message, or `None` for a greeting. Any refusal by the server is an error.
    pub(super) async fn read(&mut self) -> anyhow::Result<Option<ToClient>> {
        let message = self.socket.next().await.context("the server has gone")??;
        match self.link.on_text(message.to_text()?) {
            Received::Refused(why)
            | Received::Message(ToClient::Error(why) | ToClient::Voided(why)) => bail!(why),
            Received::Message(message) => Ok(Some(message)),
            Received::Begun | Received::Resumed => Ok(None),
        }
    }

    /// Reads until `pick` takes something from a message.
    pub(super) async fn wait_for<T>(
        &mut self,
        pick: impl Fn(ToClient) -> Option<T>,
    ) -> anyhow::Result<T> {
        loop {
            if let Some(message) = self.read().await?
                && let Some(picked) = pick(message)
            {
                return Ok(picked);
            }
        }
    }

    /// Reads up to and including the first message that is wanted.
    pub(super) async fn skip_to(&mut self, is_wanted: fn(ToClient) -> bool) -> anyhow::Result<()> {
        self.wait_for(|message| is_wanted(message).then_some(()))
            .await
    }
}
