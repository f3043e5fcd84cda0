//! One WebSocket. What needs the database is done here, so that it holds up only its own client.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures_util::SinkExt;
use tilefall_referee::online::{Frame, Greeting, Hello, REPLAY_BYTES, ToClient, ToServer, VERSION};
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::timeout;

use crate::guards::Bucket;
use crate::http::Peer;
use crate::hub::SessionId;
use crate::refusal::Refusal;
use crate::{Server, boards};

/// For a first message, for a write, and for an upload.
const PATIENCE: Duration = Duration::from_secs(10);
const UPLOAD_TIME: Duration = Duration::from_secs(60);
/// Messages that may wait for a slow client before it is dropped.
const BACKLOG: usize = 8192;

struct Connection {
    server: Arc<Server>,
    peer: Peer,
    session: SessionId,
    rate: Bucket,
    /// A replay that is arriving in parts, and when it began to.
    upload: Option<(String, Instant, OwnedSemaphorePermit)>,
}

pub(crate) async fn run(server: Arc<Server>, peer: Peer, mut socket: WebSocket) {
    let mut is_greeted = false;
    let Err(why) = talk(server, peer, &mut socket, &mut is_greeted).await else {
        return;
    };
    tracing::debug!(why, "closing a connection");
    // The reason goes in a close frame, as after the greeting a message would have to be counted.
    let farewell = async {
        if !is_greeted {
            socket.send(text(&Greeting::Error(why.clone()))).await?;
        }
        let reason = why[..why.floor_char_boundary(120)].into();
        socket
            .send(Message::Close(Some(CloseFrame {
                code: close_code::POLICY,
                reason,
            })))
            .await?;
        while let Some(Ok(_)) = socket.recv().await {}
        Ok::<_, axum::Error>(())
    };
    let _ = timeout(Duration::from_secs(1), farewell).await;
}

fn text(value: &impl serde::Serialize) -> Message {
    serde_json::to_string(value).unwrap_or_default().into()
}

/// A text, or nothing for a message that needs no answer. An error ends the connection.
fn read(
    message: Result<Message, axum::Error>,
) -> Result<Option<axum::extract::ws::Utf8Bytes>, String> {
    match message {
        Ok(Message::Text(text)) => Ok(Some(text)),
        Ok(Message::Binary(_)) => Err("messages are JSON text".into()),
        Ok(_) => Ok(None),
        Err(error) if error.to_string().contains("too long") => {
            Err("a message is past the limit of 64 KiB".into())
        }
        Err(error) => Err(error.to_string()),
    }
}

fn hello(text: &str) -> Result<Hello, String> {
    let version = serde_json::from_str::<serde_json::Value>(text)
        .ok()
        .and_then(|v| v["version"].as_u64());
    match version {
        Some(own) if own != u64::from(VERSION) => Err(format!(
            "this server speaks version {VERSION} of the protocol and your tilefall version {own}: update the older one"
        )),
        _ => serde_json::from_str(text)
            .map_err(|_| format!(r#"the first message must be {{"version": {VERSION}}}"#)),
    }
}

async fn talk(
    server: Arc<Server>,
    peer: Peer,
    socket: &mut WebSocket,
    is_greeted: &mut bool,
) -> Result<(), String> {
    let _counted = server
        .guards
        .socket(peer.address, &server.limits)
        .map_err(|refusal| refusal.1)?;
    let first = timeout(PATIENCE, socket.recv())
        .await
        .map_err(|_| "no first message came within 10 s")?;
    let Some(first) = first else { return Ok(()) };
    let (hello, (outlet, mut mail)) = (
        hello(&read(first)?.unwrap_or_default())?,
        mpsc::channel(BACKLOG),
    );
    let session = server.hub().greet(&hello, outlet)?;
    *is_greeted = true;
    let mut connection = Connection {
        server,
        peer,
        session,
        rate: Bucket::default(),
        upload: None,
    };
    let ended = loop {
        tokio::select! {
            biased;
            first = mail.recv() => {
                let Some(first) = first else { break Err("the session has ended, or has moved".into()) };
                let write = async {
                    socket.feed(Message::Text(first)).await?;
                    while let Ok(text) = mail.try_recv() {
                        socket.feed(Message::Text(text)).await?;
                    }
                    socket.flush().await
                };
                if !matches!(timeout(PATIENCE, write).await, Ok(Ok(()))) {
                    break Ok(());
                }
            }
            message = socket.recv() => {
                let Some(message) = message else { break Ok(()) };
                if let Err(why) = connection.take(message).await {
                    break Err(why);
                }
            }
        }
    };
    drop(mail);
    connection.server.hub().hang_up(session, ended.is_err());
    ended
}

impl Connection {
    async fn take(&mut self, message: Result<Message, axum::Error>) -> Result<(), String> {
        let is_broken = message
            .as_ref()
            .is_err_and(|error| !error.to_string().contains("too long"));
        let (text, rate) = (
            if is_broken { None } else { read(message)? },
            self.server.limits.message_rate,
        );
        // An upload has its own limits.
        let is_part = |text: &str| self.upload.is_some() && text.contains(r#"{"share":"#);
        let size = text
            .as_ref()
            .filter(|text| !is_part(text))
            .map_or(0, |text| text.len());
        if !self.rate.spend(1 + size / 1024, rate) {
            return Err(format!("past the limit of {rate} messages a second"));
        }
        self.upload
            .take_if(|upload| upload.1.elapsed() > UPLOAD_TIME);
        let Some(text) = text else { return Ok(()) };
        let frame: Frame = serde_json::from_str(&text)
            .map_err(|error| format!("a message was not understood: {error}"))?;
        let Some(message) = self.server.hub().receive(self.session, frame)? else {
            return Ok(());
        };
        // Few messages get this far, and the rest should not pay for the room that these need.
        let answer = Box::pin(self.answer(message))
            .await
            .unwrap_or_else(|refusal| Some(ToClient::Error(refusal.1)));
        answer
            .into_iter()
            .for_each(|answer| self.server.hub().tell(self.session, &answer));
        Ok(())
    }

    async fn answer(&mut self, message: ToServer) -> Result<Option<ToClient>, Refusal> {
        let server = self.server.clone();
        let cost = match message {
            ToServer::Share(..) if self.upload.is_some() => 0,
            ToServer::Register(_) | ToServer::Share(..) => 5,
            _ => 1,
        };
        server
            .guards
            .request(self.peer.address, cost, &server.limits)?;
        let (player, token) = match message {
            ToServer::Register(name) => server.register(&name).await?,
            ToServer::SignIn(token) => (server.sign_in(&token).await?, token),
            ToServer::Entries(board, after) => {
                let entries = server
                    .entries(&board, after.as_deref(), boards::PAGE)
                    .await?;
                return Ok(Some(ToClient::Entries(board, entries)));
            }
            ToServer::Fetch(id) => {
                return Ok(Some(ToClient::Replay(
                    id.clone(),
                    server.replay(&id).await?,
                )));
            }
            ToServer::Share(part, is_last) => return self.share(&part, is_last).await,
            message => return server.hub().lobby(self.session, message).map(|()| None),
        };
        let account = ToClient::Account(player.name.clone(), token.trim().into());
        server.hub().sign_in(self.session, player);
        Ok(Some(account))
    }

    async fn share(&mut self, part: &str, is_last: bool) -> Result<Option<ToClient>, Refusal> {
        let player = self.server.hub().player(self.session)?;
        let begin = || {
            self.server
                .upload()
                .map(|room| (String::new(), Instant::now(), room))
        };
        let mut upload = self.upload.take().map_or_else(begin, Ok)?;
        upload.0.push_str(part);
        if upload.0.len() > REPLAY_BYTES {
            return Err(Refusal::too_large());
        }
        if is_last {
            return Ok(Some(ToClient::Shared(
                self.server.share(&player, upload.0).await?,
            )));
        }
        self.upload = Some(upload);
        Ok(None)
    }
}
