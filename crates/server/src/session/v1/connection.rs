//! A session of version 1, and the connections that come and go under it.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::future::pending;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use tilefall_protocol::v1::{Frame, Greeting, Hello, ToClient, ToServer, VERSION};
use tilefall_protocol::{GRACE, v2};
use tilefall_rules::Millis;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, timeout};

use super::backlog::Backlog;
use super::translate::{PlaceTranslator, answer_to_v1, to_v2};
use crate::error::ServerError;
use crate::guards::CounterGuard;
use crate::metrics::Incident;
use crate::roster::Dismissal;
use crate::session::requests::{Answer, Session, as_play};
use crate::session::socket::{Incoming, Socket};
use crate::{Server, Stage, lock};

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);
/// An idle client pings well within this. It is added to the grace, so that a client has all of
/// its grace after a drop.
const PING_ALLOWANCE: Millis = Millis(5000);
const EXPIRY_CHECK: Duration = Duration::from_secs(2);

/// Why the server closes a connection.
#[derive(Debug, thiserror::Error)]
enum CloseReason {
    #[error(transparent)]
    Refused(#[from] ServerError),
    #[error("no first message came within 10 s")]
    NoHello,
    #[error(r#"the first message must be {{"version": {VERSION}}}"#)]
    BadHello,
    #[error(
        "this server speaks version {VERSION} of the protocol and your tilefall version \
         {client_version}: update the older one"
    )]
    WrongVersion { client_version: u64 },
    #[error("a message is missing from the session")]
    MissingFrame,
    #[error("the session has ended")]
    SessionEnded,
}

impl CloseReason {
    fn code(&self) -> &'static str {
        match self {
            Self::Refused(error) => error.code(),
            _ => "bad_message",
        }
    }
}

/// A socket that has said hello.
struct Greeted {
    socket: Socket,
    address: IpAddr,
    _counted: CounterGuard,
}

/// A new connection asks to go on with a session.
struct Resumption {
    connection: Greeted,
    /// How many of the session's messages the client has.
    acknowledged: u64,
    /// The connection comes back by this if the session cannot go on from there.
    refusal: oneshot::Sender<Greeted>,
}

/// The sessions by their ids, which are secrets: whoever knows one can resume the session.
#[derive(Default)]
pub(crate) struct V1Sessions(Mutex<BTreeMap<String, mpsc::Sender<Box<Resumption>>>>);

fn encode(message: &impl serde::Serialize) -> Utf8Bytes {
    let text = serde_json::to_string(message).expect("messages are plain values");
    text.into()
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

async fn read_hello(socket: &mut Socket) -> Result<Hello, CloseReason> {
    let first = timeout(HELLO_TIMEOUT, socket.read()).await;
    match first.map_err(|_| CloseReason::NoHello)? {
        Incoming::Text(text) => parse_hello(&text),
        Incoming::Bad(error) => Err(error.into()),
        Incoming::Control | Incoming::Dropped => Err(CloseReason::BadHello),
    }
}

async fn refuse(server: &Server, address: IpAddr, socket: Socket, reason: CloseReason) {
    server.metrics.report(Incident::Refused {
        client: address.to_string(),
        code: reason.code().into(),
    });
    let why = reason.to_string();
    let greeting = encode(&Greeting::Error(why.clone()));
    socket.close(vec![greeting], &why, false).await;
}

/// Hands a connection to the session that it asks for. It is returned if that is gone.
async fn resume(server: &Server, hello: Hello, connection: Greeted) -> Option<Greeted> {
    let Some((id, acknowledged)) = hello.resume else {
        return Some(connection);
    };
    let Some(session) = lock(&server.v1_sessions.0).get(&id).cloned() else {
        return Some(connection);
    };
    let (refusal, refused) = oneshot::channel();
    let resumption = Resumption {
        connection,
        acknowledged,
        refusal,
    };
    match session.send(resumption.into()).await {
        Ok(()) => refused.await.ok(),
        Err(unsent) => Some(unsent.0.connection),
    }
}

pub(crate) async fn serve(server: Arc<Server>, address: IpAddr, mut socket: Socket) {
    let counted = match server.guards.admit_socket(address) {
        Ok(counted) => counted,
        Err(error) => return refuse(&server, address, socket, error.into()).await,
    };
    let hello = match read_hello(&mut socket).await {
        Ok(hello) => hello,
        Err(reason) => return refuse(&server, address, socket, reason).await,
    };
    let connection = Greeted {
        socket,
        address,
        _counted: counted,
    };
    let Some(connection) = resume(&server, hello, connection).await else {
        return;
    };
    if server.stage() != Stage::Running {
        // After a refusal a client of version 1 gives up, but after a drop it tries again.
        return;
    }
    let session = match Session::begin(server.clone(), address, true) {
        Ok(session) => session,
        Err(error) => return refuse(&server, address, connection.socket, error.into()).await,
    };
    let id = server.random.token();
    let (sender, resumptions) = mpsc::channel(1);
    lock(&server.v1_sessions.0).insert(id.clone(), sender);
    let adapter = Adapter {
        unsent: vec![encode(&Greeting::Welcome(id.clone(), 0))],
        id: id.clone(),
        session,
        connection: Some(connection),
        translator: PlaceTranslator::default(),
        backlog: Backlog::default(),
        received: 0,
        last_heard_at: server.clock.steady(),
        is_draining: false,
    };
    adapter.run(resumptions).await;
    lock(&server.v1_sessions.0).remove(&id);
}

struct Adapter {
    id: String,
    session: Session,
    /// Nothing between a drop and the client's return.
    connection: Option<Greeted>,
    translator: PlaceTranslator,
    backlog: Backlog,
    /// What has yet to be written to this connection.
    unsent: Vec<Utf8Bytes>,
    /// How many of the client's messages have arrived.
    received: u64,
    last_heard_at: Millis,
    is_draining: bool,
}

async fn read_from(connection: &mut Option<Greeted>) -> Incoming {
    match connection {
        Some(connection) => connection.socket.read().await,
        None => pending().await,
    }
}

impl Adapter {
    async fn run(mut self, mut resumptions: mpsc::Receiver<Box<Resumption>>) {
        let Err(reason) = self.exchange_messages(&mut resumptions).await;
        // A game that the server itself gives up is not held against the player.
        if !self.is_draining {
            self.session.visits.leave().await;
        }
        drop(self.session);
        if let Some(connection) = self.connection {
            // Within a session every message is numbered, so the reason is only in the close frame.
            let why = reason.to_string();
            connection.socket.close(self.unsent, &why, false).await;
        }
    }

    async fn exchange_messages(
        &mut self,
        resumptions: &mut mpsc::Receiver<Box<Resumption>>,
    ) -> Result<Infallible, CloseReason> {
        let mut expiry_check = pin!(sleep(EXPIRY_CHECK));
        loop {
            self.flush().await;
            self.check_is_worth_keeping()?;
            tokio::select! {
                biased;
                () = self.session.visits.listen() => {}
                incoming = read_from(&mut self.connection) => {
                    if let Err(reason) = self.on_incoming(incoming).await {
                        self.session.report_refusal(reason.code());
                        return Err(reason);
                    }
                }
                Some(resumption) = resumptions.recv() => self.on_resumption(*resumption),
                dismissal = &mut self.session.dismissal, if !self.is_draining => {
                    if dismissal == Ok(Dismissal::SignedOut) {
                        return Err(ServerError::SignedOut.into());
                    }
                    self.is_draining = true;
                }
                () = &mut expiry_check => {
                    let now = self.session.server.clock.steady();
                    if now > self.last_heard_at + GRACE + PING_ALLOWANCE {
                        return Err(CloseReason::SessionEnded);
                    }
                    expiry_check.as_mut().reset(Instant::now() + EXPIRY_CHECK);
                }
            }
        }
    }

    /// A session outlives its connection only if there is a game or a room to come back to. It
    /// holds up a stopping server only for a game that is being played.
    fn check_is_worth_keeping(&self) -> Result<(), CloseReason> {
        let visits = &self.session.visits;
        let is_connected = self.connection.is_some();
        if visits.is_broken || !(is_connected || visits.is_somewhere()) {
            return Err(CloseReason::SessionEnded);
        }
        let is_in_play = is_connected && visits.is_somewhere() && self.translator.is_in_play;
        if self.is_draining && !is_in_play {
            return Err(ServerError::Draining.into());
        }
        Ok(())
    }

    fn on_resumption(&mut self, resumption: Resumption) {
        let Resumption {
            connection,
            acknowledged,
            refusal,
        } = resumption;
        let Some(missed) = self.backlog.after(acknowledged) else {
            // Its task is waiting for this.
            let _ = refusal.send(connection);
            return;
        };
        self.unsent = vec![encode(&Greeting::Welcome(self.id.clone(), self.received))];
        self.unsent.extend(missed);
        self.session.address = connection.address;
        self.connection = Some(connection);
        self.last_heard_at = self.session.server.clock.steady();
    }

    fn send(&mut self, message: &ToClient) {
        self.pass_on_from_place();
        self.queue(message);
    }

    fn queue(&mut self, message: &ToClient) {
        let text = encode(message);
        self.backlog.push(text.clone());
        self.unsent.push(text);
    }

    fn pass_on_from_place(&mut self) {
        for text in std::mem::take(&mut self.session.visits.texts) {
            // A place on a server of a later version may say what this one cannot read.
            let Ok(envelope) = v2::decode(&text) else {
                continue;
            };
            for message in self.translator.translate(envelope.message) {
                self.queue(&message);
            }
        }
    }

    async fn flush(&mut self) {
        self.pass_on_from_place();
        if let Some(connection) = &mut self.connection
            && connection.socket.write(&mut self.unsent).await.is_err()
        {
            self.connection = None;
        }
        self.unsent.clear();
    }

    async fn on_incoming(&mut self, incoming: Incoming) -> Result<(), CloseReason> {
        let now = self.session.server.clock.steady();
        let text = match incoming {
            Incoming::Text(text) => text,
            Incoming::Control => return Ok(self.session.admit_message(0, false, now)?),
            Incoming::Bad(error) => return Err(error.into()),
            Incoming::Dropped => {
                self.connection = None;
                return Ok(());
            }
        };
        let frame: Frame = serde_json::from_str(&text).map_err(ServerError::BadMessage)?;
        let (number, acknowledged, message) = frame;
        let is_upload = matches!(message, ToServer::Share(..));
        self.session.admit_message(text.len(), is_upload, now)?;
        if number > self.received {
            return Err(CloseReason::MissingFrame);
        }
        self.backlog.forget_before(acknowledged);
        self.last_heard_at = now;
        // A client sends again, after a drop, whatever it is not sure has arrived.
        if number == self.received {
            self.received += 1;
            self.on_message(message).await;
        }
        Ok(())
    }

    async fn on_message(&mut self, message: ToServer) {
        let translated = match to_v2(&message) {
            Ok(translated) => translated,
            Err(error) => return self.send(&ToClient::Error(error.to_string())),
        };
        if let Some(play) = as_play(&translated) {
            self.session.visits.play(play);
        } else if message == ToServer::Ping {
            self.send(&ToClient::Pong(self.received));
        } else {
            // Boxing this large future keeps every session's task small.
            Box::pin(self.on_request(message, translated)).await;
        }
    }

    async fn on_request(&mut self, request: ToServer, translated: v2::ToServer) {
        match self.session.request(translated).await {
            Ok(Answer::Message(answer)) => {
                if let Some(answer) = answer_to_v1(request, *answer) {
                    self.send(&answer);
                }
            }
            Ok(Answer::Download(download)) => {
                if let ToServer::Fetch(id) = request {
                    self.send(&ToClient::Replay(id, download.text));
                    self.flush().await;
                }
                drop(download.permit);
            }
            Ok(Answer::None) => {}
            Err(fault) => self.send(&ToClient::Error(fault.message)),
        }
    }
}
