//! A WebSocket, real or simulated, as texts in and texts out.

use std::pin::{Pin, pin};
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, close_code};
use futures_util::future::poll_immediate;
use futures_util::{Sink, SinkExt, Stream, StreamExt};
use tokio::time::timeout;

use crate::error::ServerError;

/// A client that takes no bytes for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
/// A long text has as much longer as it would take at this many bytes a second.
const SLOWEST_READER: usize = 20_000;
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// A close frame holds at most 125 bytes, of which two are its code (RFC 6455, section 5.5).
const CLOSE_REASON_BYTES: usize = 120;

trait Duplex:
    Stream<Item = Result<Message, axum::Error>> + Sink<Message, Error = axum::Error> + Send
{
}

impl<T> Duplex for T where
    T: Stream<Item = Result<Message, axum::Error>> + Sink<Message, Error = axum::Error> + Send
{
}

pub(crate) struct Socket {
    /// What counts it against the limits. It goes first, so a client that sees the end has room.
    _counted: Box<dyn Send>,
    duplex: Pin<Box<dyn Duplex>>,
}

pub(super) enum Incoming {
    Text(Utf8Bytes),
    /// A WebSocket's own ping or pong.
    Control,
    /// Something for which the connection must be closed.
    Bad(ServerError),
    Dropped,
}

/// The client has gone, or does not read.
pub(super) struct Dropped;

/// How long a client may take to read so many bytes.
pub(super) fn time_to_write(bytes: usize) -> Duration {
    WRITE_TIMEOUT + Duration::from_secs((bytes / SLOWEST_READER) as u64)
}

impl Socket {
    pub(crate) fn new<D>(duplex: D, counted: impl Send + 'static) -> Self
    where
        D: Stream<Item = Result<Message, axum::Error>> + Sink<Message, Error = axum::Error>,
        D: Send + 'static,
    {
        Self {
            duplex: Box::pin(duplex),
            _counted: Box::new(counted),
        }
    }

    pub(super) async fn read(&mut self) -> Incoming {
        match self.duplex.next().await {
            Some(Ok(Message::Text(text))) => Incoming::Text(text),
            Some(Ok(Message::Binary(_))) => Incoming::Bad(ServerError::BinaryMessage),
            Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Close(_))) => Incoming::Control,
            // axum does not expose the type of tungstenite's error, which leaves only its words.
            Some(Err(error)) if error.to_string().contains("too long") => {
                Incoming::Bad(ServerError::MessageTooLarge)
            }
            Some(Err(_)) | None => Incoming::Dropped,
        }
    }

    /// Writes and takes away all the texts, with one flush.
    pub(super) async fn write(&mut self, texts: &mut Vec<Utf8Bytes>) -> Result<(), Dropped> {
        if texts.is_empty() {
            return Ok(());
        }
        let bytes: usize = texts.iter().map(|text| text.len()).sum();
        let writing = async {
            for text in texts.drain(..) {
                self.duplex.feed(Message::Text(text)).await?;
            }
            self.duplex.flush().await
        };
        // Nearly every write is done at once, and needs no timer.
        let mut writing = pin!(writing);
        if let Some(written) = poll_immediate(&mut writing).await {
            return written.map_err(|_| Dropped);
        }
        let written = timeout(time_to_write(bytes), writing).await;
        written.map_err(|_| Dropped)?.map_err(|_| Dropped)
    }

    /// Closes it, after some last texts. If it is temporary, the client should connect again.
    pub(super) async fn close(mut self, mut texts: Vec<Utf8Bytes>, why: &str, is_temporary: bool) {
        let frame = CloseFrame {
            code: if is_temporary {
                close_code::AGAIN
            } else {
                close_code::POLICY
            },
            reason: why[..why.floor_char_boundary(CLOSE_REASON_BYTES)].into(),
        };
        let closing = async {
            if self.write(&mut texts).await.is_ok()
                && self.duplex.send(Message::Close(Some(frame))).await.is_ok()
            {
                // Closing with unread input would reset the connection, and lose the reason.
                while let Some(Ok(_)) = self.duplex.next().await {}
            }
        };
        // A client that does not complete the closing handshake is dropped all the same.
        let _ = timeout(CLOSE_TIMEOUT, closing).await;
    }
}
