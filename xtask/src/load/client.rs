//! A client with no screen.

use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use tilefall_referee::online::{Link, Received, ToClient, ToServer};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

pub(super) struct Client {
    socket: WebSocketStream<TcpStream>,
    link: Link,
}

impl Client {
    /// Connects, and takes a name.
    pub(super) async fn new(address: &str, name: String) -> anyhow::Result<Self> {
        let (stream, config) = (
            TcpStream::connect(address).await?,
            WebSocketConfig::default().read_buffer_size(1024),
        );
        stream.set_nodelay(true)?;
        let url = format!("ws://{address}/api/v1/ws");
        let (socket, _) =
            tokio_tungstenite::client_async_with_config(url, stream, Some(config)).await?;
        let mut client = Self {
            socket,
            link: Link::default(),
        };
        client.link.open();
        client.send([]).await?;
        client.read().await?;
        client.send([ToServer::Register(name)]).await?;
        client
            .until(|message| matches!(message, ToClient::Account(..)).then_some(()))
            .await?;
        Ok(client)
    }

    pub(super) async fn send(
        &mut self,
        messages: impl IntoIterator<Item = ToServer>,
    ) -> anyhow::Result<()> {
        messages
            .into_iter()
            .for_each(|message| self.link.send(message));
        for text in self.link.take_texts() {
            self.socket.feed(text.into()).await?;
        }
        Ok(self.socket.flush().await?)
    }

    pub(super) async fn read(&mut self) -> anyhow::Result<Option<ToClient>> {
        let message = self.socket.next().await.context("the server has gone")??;
        match self.link.on_text(message.to_text()?) {
            Received::Refused(why)
            | Received::Message(ToClient::Error(why) | ToClient::Voided(why)) => {
                bail!(why)
            }
            Received::Message(message) => Ok(Some(message)),
            Received::Begun | Received::Resumed => Ok(None),
        }
    }

    pub(super) async fn until<T>(
        &mut self,
        take: impl Fn(ToClient) -> Option<T>,
    ) -> anyhow::Result<T> {
        loop {
            if let Some(taken) = self.read().await?.and_then(&take) {
                return Ok(taken);
            }
        }
    }
}
