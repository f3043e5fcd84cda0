//! A connection to `/api/v2/ws`. Its session ends with it: what outlasts a drop is in the places.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use tilefall_protocol::v2::{self, Envelope, Fault, RequestId, ToClient, ToServer};
use tilefall_rules::Millis;
use tokio::time::{Instant, sleep, timeout};

use super::requests::{Answer, Session, as_play};
use super::socket::{Dropped, Incoming, Socket, time_to_write};
use crate::Server;
use crate::error::ServerError;
use crate::metrics::Incident;
use crate::roster::Dismissal;
use crate::sharing::Download;

/// A connection that says nothing for this long is closed. A hidden tab may run a timer only once
/// a minute.
const IDLE_LIMIT: Millis = Millis(75_000);
const IDLE_CHECK: Duration = Duration::from_secs(15);
/// A replay goes out in parts of this size, so that a slow client can see that it is coming.
const PART_BYTES: usize = 16 << 10;

enum Ending {
    Dropped,
    Closed(Box<Fault>),
}

impl From<Dropped> for Ending {
    fn from(_: Dropped) -> Self {
        Self::Dropped
    }
}

impl From<ServerError> for Ending {
    fn from(error: ServerError) -> Self {
        Self::Closed(Box::new(error.into()))
    }
}

struct Connection {
    socket: Socket,
    session: Session,
    last_heard_at: Millis,
}

pub(crate) async fn serve(server: Arc<Server>, address: IpAddr, socket: Socket) {
    let admitted = server.guards.admit_socket(address).and_then(|counted| {
        let session = Session::begin(server.clone(), address, false)?;
        Ok((counted, session))
    });
    match admitted {
        Ok((_counted, session)) => {
            let last_heard_at = server.clock.steady();
            Connection {
                socket,
                session,
                last_heard_at,
            }
            .run()
            .await;
        }
        Err(refusal) => {
            server.metrics.report(Incident::Refused {
                client: address.to_string(),
                code: refusal.code().into(),
            });
            Box::pin(close(socket, Vec::new(), refusal.into())).await;
        }
    }
}

async fn close(socket: Socket, mut texts: Vec<Utf8Bytes>, fault: Fault) {
    texts.push(v2::encode(None, &ToClient::Error(fault.clone())).into());
    socket
        .close(texts, &fault.message, fault.is_temporary)
        .await;
}

impl Connection {
    async fn run(mut self) {
        let Err(Ending::Closed(fault)) = self.exchange_messages().await else {
            return;
        };
        let texts = std::mem::take(&mut self.session.visits.texts);
        drop(self.session);
        Box::pin(close(self.socket, texts, *fault)).await;
    }

    async fn exchange_messages(&mut self) -> Result<Infallible, Ending> {
        let mut idle_check = pin!(sleep(IDLE_CHECK));
        loop {
            tokio::select! {
                biased;
                () = self.session.visits.listen() => {}
                incoming = self.socket.read() => self.on_incoming(incoming).await?,
                dismissal = &mut self.session.dismissal => {
                    if dismissal != Ok(Dismissal::SignedOut) {
                        return Err(ServerError::Draining.into());
                    }
                    Box::pin(self.session.visits.leave()).await;
                    return Err(ServerError::SignedOut.into());
                }
                () = &mut idle_check => {
                    if self.session.server.clock.steady() > self.last_heard_at + IDLE_LIMIT {
                        return Err(Ending::Dropped);
                    }
                    idle_check.as_mut().reset(Instant::now() + IDLE_CHECK);
                }
            }
            if self.session.visits.is_broken {
                return Err(ServerError::Unreachable.into());
            }
            self.socket.write(&mut self.session.visits.texts).await?;
        }
    }

    fn refuse(&self, error: ServerError) -> Ending {
        self.session.report_refusal(error.code());
        error.into()
    }

    async fn on_incoming(&mut self, incoming: Incoming) -> Result<(), Ending> {
        let now = self.session.server.clock.steady();
        self.last_heard_at = now;
        let text = match incoming {
            Incoming::Text(text) => text,
            Incoming::Control => {
                let admitted = self.session.admit_message(0, false, now);
                return admitted.map_err(|error| self.refuse(error));
            }
            Incoming::Bad(error) => return Err(self.refuse(error)),
            Incoming::Dropped => return Err(Ending::Dropped),
        };
        let read = v2::decode_from_client(&text);
        let is_upload = matches!(
            &read,
            Ok(Envelope {
                message: ToServer::Share { .. },
                ..
            })
        );
        let admitted = self.session.admit_message(text.len(), is_upload, now);
        admitted.map_err(|error| self.refuse(error))?;
        let Envelope { id, message } = match read {
            Ok(envelope) => envelope,
            Err(unreadable) => {
                let error = ServerError::BadMessage(unreadable.cause);
                self.session.report_refusal(error.code());
                self.send(unreadable.id, &ToClient::Error(error.into()));
                return Ok(());
            }
        };
        if let Some(play) = as_play(&message) {
            self.session.visits.play(play);
            return Ok(());
        }
        if id.is_none() && message == ToServer::Unknown {
            return Ok(());
        }
        if message == ToServer::Ping {
            self.send(id, &ToClient::Pong);
            return Ok(());
        }
        // Few messages get this far. Boxing their large future keeps every connection's task small.
        Box::pin(self.on_request(id, message)).await
    }

    fn send(&mut self, id: Option<RequestId>, message: &ToClient) {
        self.session
            .visits
            .texts
            .push(v2::encode(id, message).into());
    }

    async fn on_request(&mut self, id: Option<RequestId>, message: ToServer) -> Result<(), Ending> {
        let asks_for_new_connection = |fault: &Fault| {
            fault.code == ServerError::Draining.code()
                || fault.code == ServerError::Superseded.code()
        };
        match self.session.request(message).await {
            Ok(Answer::Message(answer)) => self.send(id, &answer),
            Ok(Answer::Download(download)) => {
                let limit = time_to_write(download.text.len());
                let sent = timeout(limit, self.send_in_parts(id, &download)).await;
                sent.unwrap_or(Err(Dropped))?;
            }
            Ok(Answer::None) => {}
            // The request gets no answer, so the client makes it again on its next connection.
            Err(fault) if asks_for_new_connection(&fault) || self.session.visits.is_broken => {
                return Err(Ending::Closed(fault.into()));
            }
            Err(fault) => self.send(id, &ToClient::Error(fault)),
        }
        Ok(())
    }

    async fn send_in_parts(
        &mut self,
        id: Option<RequestId>,
        download: &Download,
    ) -> Result<(), Dropped> {
        let mut rest = download.text.as_str();
        while !rest.is_empty() {
            let (part, after) = rest.split_at(rest.floor_char_boundary(PART_BYTES));
            let message = ToClient::ReplayPart {
                text: part.into(),
                total_bytes: download.text.len(),
                more: !after.is_empty(),
            };
            self.send(id, &message);
            self.socket.write(&mut self.session.visits.texts).await?;
            rest = after;
        }
        Ok(())
    }
}
