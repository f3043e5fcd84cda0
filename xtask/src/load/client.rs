//! A client with no screen.

use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use tilefall_protocol::v2::{self, ToClient, ToServer};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Utf8Bytes;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// The default is 128 KiB, which thousands of clients cannot afford.
const READ_BUFFER_BYTES: usize = 1024;

pub(super) struct Client {
    socket: WebSocketStream<TcpStream>,
}

impl Client {
    pub(super) async fn connect(address: &str, path: &str) -> anyhow::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let url = format!("ws://{address}/{path}");
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        let (socket, _) = client_async_with_config(url, stream, Some(config)).await?;
        Ok(Self { socket })
    }

    /// Connects, and takes a name.
    pub(super) async fn register(address: &str, name: String) -> anyhow::Result<Self> {
        let mut client = Self::connect(address, "api/v2/ws").await?;
        client
            .send(&ToServer::Register {
                name,
                token: None,
                device: None,
            })
            .await?;
        client.read().await?;
        Ok(client)
    }

    pub(super) async fn send_text(&mut self, text: Utf8Bytes) -> anyhow::Result<()> {
        Ok(self
            .socket
            .send(tokio_tungstenite::tungstenite::Message::Text(text))
            .await?)
    }

    pub(super) async fn send(&mut self, message: &ToServer) -> anyhow::Result<()> {
        self.send_text(v2::encode(None, message).into()).await
    }

    pub(super) async fn read_text(&mut self) -> anyhow::Result<Utf8Bytes> {
        let message = self.socket.next().await.context("the server has gone")??;
        Ok(message.into_text()?)
    }

    /// Any refusal by the server is an error.
    pub(super) async fn read(&mut self) -> anyhow::Result<ToClient> {
        let envelope =
            v2::decode(&self.read_text().await?).map_err(|unreadable| unreadable.cause)?;
        match envelope.message {
            ToClient::Error(fault) | ToClient::Voided(fault) => bail!(fault.message),
            message => Ok(message),
        }
    }

    /// Reads until `pick` takes something from a message.
    pub(super) async fn wait_for<T>(
        &mut self,
        pick: impl Fn(ToClient) -> Option<T>,
    ) -> anyhow::Result<T> {
        loop {
            if let Some(picked) = pick(self.read().await?) {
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
