//! One WebSocket. Messages that need the database are answered here and not in the hub, so that
//! each holds up only its own client.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, close_code};
use futures_util::SinkExt;
use tilefall_referee::online::{Frame, Greeting, Hello, REPLAY_BYTES, ToClient, ToServer, VERSION};
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::timeout;

use crate::Server;
use crate::accounts::Account;
use crate::error::{CloseReason, ServerError};
use crate::guards::{Peer, READ_COST, RateLimiter, WRITE_COST};
use crate::hub::{Disconnect, SessionId, encode};
use crate::leaderboards::DEFAULT_PAGE_SIZE;

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(60);
/// This many messages may wait for a slow client before it is dropped.
const OUTBOX_MESSAGES: usize = 8192;
/// A close frame holds at most 125 bytes, of which two are its code (RFC 6455, section 5.5).
const CLOSE_REASON_BYTES: usize = 120;
/// Against the message rate, each KiB of a message counts as one more message.
const BYTES_PER_MESSAGE_COST: usize = 1024;

/// A replay that is arriving in parts.
struct Upload {
    text: String,
    started: Instant,
    permit: OwnedSemaphorePermit,
}

/// A client that has been greeted, and so has a session.
struct Connection {
    server: Arc<Server>,
    peer: Peer,
    session: SessionId,
    /// What the hub has for this client.
    outbox: mpsc::Receiver<Utf8Bytes>,
    message_rate: RateLimiter,
    upload: Option<Upload>,
}

/// The stage at which the server ends a connection decides how it can say why.
enum Failure {
    InGreeting(CloseReason),
    InSession(CloseReason),
}

pub(crate) async fn run(server: Arc<Server>, peer: Peer, mut socket: WebSocket) {
    if let Err(failure) = serve(server, peer, &mut socket).await {
        // A client that does not complete the closing handshake is dropped all the same.
        let _ = timeout(CLOSE_TIMEOUT, close(&mut socket, failure)).await;
    }
}

async fn serve(server: Arc<Server>, peer: Peer, socket: &mut WebSocket) -> Result<(), Failure> {
    let _counted = server
        .guards
        .admit_socket(peer.address, &server.limits)
        .map_err(|error| Failure::InGreeting(error.into()))?;
    let Some(hello) = read_hello(socket).await.map_err(Failure::InGreeting)? else {
        return Ok(());
    };
    let (sender, outbox) = mpsc::channel(OUTBOX_MESSAGES);
    let session = server
        .hub()
        .connect(&hello, sender)
        .map_err(|error| Failure::InGreeting(error.into()))?;
    let mut connection = Connection {
        server,
        peer,
        session,
        outbox,
        message_rate: RateLimiter::default(),
        upload: None,
    };
    let ending = connection.exchange_messages(socket).await;
    connection.disconnect(match ending {
        Ok(()) => Disconnect::Dropped,
        Err(_) => Disconnect::Refused,
    });
    ending.map_err(Failure::InSession)
}

async fn close(socket: &mut WebSocket, failure: Failure) -> Result<(), axum::Error> {
    let (Failure::InGreeting(reason) | Failure::InSession(reason)) = &failure;
    let why = reason.to_string();
    tracing::debug!(why, "closing a connection");
    // Within a session every message is numbered, so there the reason is only in the close frame.
    if let Failure::InGreeting(_) = failure {
        let greeting = encode(&Greeting::Error(why.clone()));
        socket.send(Message::Text(greeting)).await?;
    }
    let frame = CloseFrame {
        code: close_code::POLICY,
        reason: why[..why.floor_char_boundary(CLOSE_REASON_BYTES)].into(),
    };
    socket.send(Message::Close(Some(frame))).await?;
    // Closing with unread input would reset the connection, and the client might lose the reason.
    while let Some(Ok(_)) = socket.recv().await {}
    Ok(())
}

/// Returns a message's text, or `None` for a control frame.
fn text_of(received: Result<Message, axum::Error>) -> Result<Option<Utf8Bytes>, CloseReason> {
    match received {
        Ok(Message::Text(text)) => Ok(Some(text)),
        Ok(Message::Binary(_)) => Err(CloseReason::BinaryMessage),
        Ok(Message::Ping(_) | Message::Pong(_) | Message::Close(_)) => Ok(None),
        // axum does not expose the type of tungstenite's error, which leaves only its words.
        Err(error) if error.to_string().contains("too long") => Err(CloseReason::MessageTooLarge),
        Err(error) => Err(CloseReason::Broken(error)),
    }
}

/// Returns `None` if the client goes away without a word.
async fn read_hello(socket: &mut WebSocket) -> Result<Option<Hello>, CloseReason> {
    let first = timeout(HELLO_TIMEOUT, socket.recv()).await;
    let Some(first) = first.map_err(|_| CloseReason::NoHello)? else {
        return Ok(None);
    };
    let text = text_of(first)?.ok_or(CloseReason::BadHello)?;
    parse_hello(&text).map(Some)
}

fn parse_hello(text: &str) -> Result<Hello, CloseReason> {
    // The version is read by itself first, as another version's hello may have any other shape.
    if let Ok(hello) = serde_json::from_str::<serde_json::Value>(text)
        && let Some(client_version) = hello["version"].as_u64()
        && client_version != u64::from(VERSION)
    {
        return Err(CloseReason::WrongVersion { client_version });
    }
    serde_json::from_str(text).map_err(|_| CloseReason::BadHello)
}

impl Connection {
    /// Runs until the client goes away, or until there is a reason to close.
    async fn exchange_messages(&mut self, socket: &mut WebSocket) -> Result<(), CloseReason> {
        loop {
            tokio::select! {
                biased;
                outgoing = self.outbox.recv() => {
                    let first = outgoing.ok_or(CloseReason::SessionDetached)?;
                    let written = timeout(WRITE_TIMEOUT, self.write_outbox(first, socket)).await;
                    if !matches!(written, Ok(Ok(()))) {
                        return Ok(());
                    }
                }
                incoming = socket.recv() => {
                    let Some(received) = incoming else {
                        return Ok(());
                    };
                    self.on_message(received).await?;
                }
            }
        }
    }

    fn disconnect(mut self, how: Disconnect) {
        // The hub takes a session whose outbox is still open to have another connection.
        self.outbox.close();
        self.server.hub().disconnect(self.session, how);
    }

    /// Writes a message and all that wait behind it, with one flush.
    async fn write_outbox(
        &mut self,
        first: Utf8Bytes,
        socket: &mut WebSocket,
    ) -> Result<(), axum::Error> {
        socket.feed(Message::Text(first)).await?;
        while let Ok(text) = self.outbox.try_recv() {
            socket.feed(Message::Text(text)).await?;
        }
        socket.flush().await
    }

    async fn on_message(
        &mut self,
        received: Result<Message, axum::Error>,
    ) -> Result<(), CloseReason> {
        let text = match text_of(received) {
            // A broken socket ends at the next read as a plain drop, so its session can resume.
            Err(CloseReason::Broken(_)) => None,
            text => text?,
        };
        self.check_message_rate(text.as_deref())?;
        if let Some(upload) = &self.upload
            && upload.started.elapsed() > UPLOAD_TIMEOUT
        {
            self.upload = None;
        }
        let Some(text) = text else {
            return Ok(());
        };
        let frame: Frame = serde_json::from_str(&text).map_err(CloseReason::BadFrame)?;
        let Some(message) = self.server.hub().on_frame(self.session, frame)? else {
            return Ok(());
        };
        // Few messages get this far. Boxing their large future keeps every connection's task small.
        if let Err(error) = Box::pin(self.on_request(message)).await {
            self.notify(&error.into());
        }
        Ok(())
    }

    fn check_message_rate(&mut self, text: Option<&str>) -> Result<(), CloseReason> {
        let counted_bytes = match text {
            // An upload has limits of its own.
            Some(text) if self.upload.is_some() && text.contains(r#"{"share":"#) => 0,
            Some(text) => text.len(),
            None => 0,
        };
        let cost = 1 + counted_bytes / BYTES_PER_MESSAGE_COST;
        let limit = self.server.limits.message_rate;
        if !self.message_rate.try_spend(cost, limit) {
            return Err(CloseReason::TooManyMessages { limit });
        }
        Ok(())
    }

    fn notify(&self, message: &ToClient) {
        self.server.hub().notify(self.session, message);
    }

    /// Carries out a message that is no part of play. It counts as a request, as over HTTP.
    async fn on_request(&mut self, message: ToServer) -> Result<(), ServerError> {
        let server = self.server.clone();
        let cost = match message {
            // An upload is paid for by its first part.
            ToServer::Share(..) if self.upload.is_some() => 0,
            ToServer::Register(_) | ToServer::Share(..) => WRITE_COST,
            _ => READ_COST,
        };
        server
            .guards
            .admit_request(self.peer.address, cost, &server.limits)?;
        match message {
            ToServer::Register(name) => self.sign_in(server.register(&name).await?),
            ToServer::SignIn(token) => self.sign_in(server.sign_in(&token).await?),
            ToServer::Entries(id, after) => {
                let page = server
                    .leaderboard_page(&id, after.as_deref(), DEFAULT_PAGE_SIZE)
                    .await?;
                self.notify(&ToClient::Entries(id, page));
            }
            ToServer::Fetch(id) => {
                let json = server.replay(&id).await?;
                self.notify(&ToClient::Replay(id, json));
            }
            ToServer::Share(part, is_last) => self.on_upload_part(&part, is_last).await?,
            message => server.hub().on_lobby_message(self.session, message)?,
        }
        Ok(())
    }

    fn sign_in(&self, account: Account) {
        let reply = ToClient::Account(account.player.name.clone(), account.token);
        self.server.hub().sign_in(self.session, account.player);
        self.notify(&reply);
    }

    async fn on_upload_part(&mut self, part: &str, is_last: bool) -> Result<(), ServerError> {
        let player = self.server.hub().player(self.session)?;
        let mut upload = match self.upload.take() {
            Some(upload) => upload,
            None => Upload {
                text: String::new(),
                started: Instant::now(),
                permit: self.server.upload_permit()?,
            },
        };
        upload.text.push_str(part);
        if upload.text.len() > REPLAY_BYTES {
            return Err(ServerError::ReplayTooLarge);
        }
        if !is_last {
            self.upload = Some(upload);
            return Ok(());
        }
        let id = self.server.share(&player, upload.text).await?;
        // The client may begin its next upload as soon as it has the id.
        drop(upload.permit);
        self.notify(&ToClient::Shared(id));
        Ok(())
    }
}
