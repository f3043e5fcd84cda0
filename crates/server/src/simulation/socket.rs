//! A WebSocket made of two channels.

use std::pin::Pin;
use std::task::{Context, Poll};

use axum::extract::ws::Message;
use futures_util::{Sink, Stream};
use tokio::sync::mpsc::error::TryRecvError;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::session::Socket;

/// The client's end. Dropping it closes the connection.
pub struct ClientSocket(End);

/// What a client finds on its socket.
#[derive(Debug, PartialEq, Eq)]
pub enum FromServer {
    /// A message.
    Text(String),
    /// The connection has closed, with the server's reason if it gave one.
    Closed(String),
}

struct End {
    outgoing: UnboundedSender<Message>,
    incoming: UnboundedReceiver<Message>,
}

impl ClientSocket {
    /// Returns the server's end too.
    pub(super) fn pair() -> (Self, Socket) {
        let (to_server, from_client) = unbounded_channel();
        let (to_client, from_server) = unbounded_channel();
        let client = End {
            outgoing: to_server,
            incoming: from_server,
        };
        let server = End {
            outgoing: to_client,
            incoming: from_client,
        };
        (Self(client), Socket::new(server, ()))
    }

    /// Sends a message. If the connection has closed, it is lost.
    pub fn send(&self, text: &str) {
        let _ = self.0.outgoing.send(Message::Text(text.into()));
    }

    /// The next thing that has come, if anything has.
    pub fn read(&mut self) -> Option<FromServer> {
        match self.0.incoming.try_recv() {
            Ok(Message::Text(text)) => Some(FromServer::Text(text.to_string())),
            Ok(Message::Close(Some(frame))) => Some(FromServer::Closed(frame.reason.to_string())),
            Ok(_) | Err(TryRecvError::Disconnected) => Some(FromServer::Closed(String::new())),
            Err(TryRecvError::Empty) => None,
        }
    }
}

impl Stream for End {
    type Item = Result<Message, axum::Error>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.incoming.poll_recv(context).map(|next| next.map(Ok))
    }
}

impl Sink<Message> for End {
    type Error = axum::Error;

    fn poll_ready(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<(), axum::Error>> {
        Poll::Ready(Ok(()))
    }

    fn start_send(self: Pin<&mut Self>, message: Message) -> Result<(), axum::Error> {
        self.outgoing.send(message).map_err(axum::Error::new)
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<(), axum::Error>> {
        Poll::Ready(Ok(()))
    }

    fn poll_close(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<(), axum::Error>> {
        Poll::Ready(Ok(()))
    }
}
