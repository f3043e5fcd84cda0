//! What the socket brings: the handshake's steps, answers, messages from a place, and its own end.

use tilefall_protocol::v2::{self, Envelope, Fault, RequestId, ToClient, ToServer};
use tilefall_rules::Millis;

use super::{Connection, Handshake, ServerEvent};
use crate::host::SocketEvent;
use crate::host_queue::HostQueue;
use crate::notice::Notice;
use crate::online::presence::{PlaceEvent, Presence};
use crate::online::requests::is_for_account;
use crate::online::socket::{ConnectionStatus, connection_lost};

impl Connection {
    pub(crate) fn on_socket(&mut self, event: SocketEvent, now: Millis, queue: &mut HostQueue) {
        if !self.socket.is_dialled() {
            return;
        }
        self.socket.on_sign_of_life(now);
        match event {
            SocketEvent::Opened => self.sign_in(),
            SocketEvent::Closed(message) => {
                let unexplained = Fault {
                    message,
                    ..connection_lost()
                };
                let fault = self.farewell.take().unwrap_or(unexplained);
                self.on_drop(fault, now, queue);
            }
            SocketEvent::Text(text) => match v2::decode(&text) {
                Ok(Envelope {
                    id: Some(id),
                    message,
                }) => self.on_answer(id, message, now, queue),
                Ok(Envelope { id: None, message }) => self.on_server_message(message),
                // To go on would be to go on without something that the server has said.
                Err(unreadable) => {
                    let fault = Fault {
                        code: "unreadable".into(),
                        message: unreadable.cause.to_string(),
                        limit: None,
                        is_temporary: false,
                    };
                    self.on_drop(fault, now, queue);
                }
            },
        }
    }

    fn sign_in(&mut self) {
        let mut token = self.token();
        // A request for an account from before a reload may have been granted.
        if token.is_none() && !self.requests.has(is_for_account) {
            token = self.accounts.unconfirmed(&self.site);
        }
        let message = match token {
            Some(token) => ToServer::SignIn {
                token: token.into(),
            },
            // Only an answer shows that the server has let the connection in.
            None => ToServer::Ping,
        };
        let id = self.requests.new_id();
        self.socket.send(Some(id), &message);
        self.handshake = Handshake::SigningIn(id);
    }

    pub(super) fn return_to_place(&mut self) {
        let Some(message) = self.presence.way_back() else {
            return self.finish_handshake();
        };
        let id = self.requests.new_id();
        self.socket.send(Some(id), &message);
        self.handshake = Handshake::Returning(id);
    }

    fn finish_handshake(&mut self) {
        self.handshake = Handshake::Done;
        self.socket.status = ConnectionStatus::Up;
        self.requests.send_unsent(&mut self.socket);
    }

    pub(super) fn on_drop(&mut self, fault: Fault, now: Millis, queue: &mut HostQueue) {
        self.handshake = Handshake::NoSocket;
        self.farewell = None;
        self.requests.on_drop();
        self.presence.on_drop();
        let tries_again = self.socket.hang_up(now, queue);
        // A device that is signed out can still look on.
        if fault.code == Fault::SIGNED_OUT {
            self.name = None;
            self.refused_token = self.token().map(String::from);
            if self.presence.way_back().is_none() {
                queue.notify(Notice::Server(fault.clone()));
            }
            self.lose_place(&fault);
        } else if !(tries_again && fault.is_temporary) {
            self.lose_place(&fault);
            for request in self.requests.take_all() {
                self.events
                    .push(ServerEvent::Answer(request, ToClient::Error(fault.clone())));
            }
            self.socket.status = ConnectionStatus::Failed(fault);
        }
    }

    /// The server has answered, so it is there, and may do better in a moment.
    fn try_again(&mut self, fault: Fault, now: Millis, queue: &mut HostQueue) {
        if self.socket.is_first_attempt() {
            self.socket.be_patient(now);
        }
        self.on_drop(fault, now, queue);
    }

    pub(super) fn lose_place(&mut self, fault: &Fault) {
        let events = self.presence.lose(fault);
        self.report(events);
    }

    /// Nothing is heard from a place that the player has left.
    fn report(&mut self, events: Vec<PlaceEvent>) {
        if self.requests.has(|message| *message == ToServer::Leave) {
            return;
        }
        for event in events {
            // The request is granted. If its `done` were lost, a repeat would make a second game or room.
            if self.handshake == Handshake::Done {
                self.requests.cancel(|request| event.grants(request));
            }
            self.events.push(ServerEvent::Place(event));
        }
    }

    fn on_server_message(&mut self, message: ToClient) {
        match message {
            ToClient::Pong | ToClient::Unknown => {}
            ToClient::Error(fault) => self.farewell = Some(fault),
            message => {
                let events = self.presence.on_message(message, &mut self.socket);
                self.report(events);
            }
        }
    }

    fn on_answer(&mut self, id: RequestId, answer: ToClient, now: Millis, queue: &mut HostQueue) {
        if let ToClient::Account { name, token } = &answer {
            self.accounts.confirm(&self.site, name, token, queue);
            self.name = Some(name.clone());
        }
        let is_signing_in = self.handshake == Handshake::SigningIn(id);
        let is_returning = self.handshake == Handshake::Returning(id);
        match answer {
            ToClient::Error(fault) if (is_signing_in || is_returning) && fault.is_temporary => {
                self.try_again(fault, now, queue);
            }
            answer if is_signing_in => {
                if let ToClient::Error(fault) = answer {
                    self.on_token_refused(fault, queue);
                }
                self.accounts.set_last_site(&self.site, queue);
                self.return_to_place();
            }
            answer if is_returning => {
                if let ToClient::Error(fault) = answer {
                    self.lose_place(&fault);
                }
                self.finish_handshake();
            }
            ToClient::Error(fault) if self.requests.is_worth_repeating(id, &fault) => {
                self.try_again(fault, now, queue);
            }
            answer => self.on_request_answered(id, answer),
        }
    }

    fn on_token_refused(&mut self, fault: Fault, queue: &mut HostQueue) {
        self.name = None;
        if let Some(token) = self.token() {
            self.refused_token = Some(token.into());
            queue.notify(Notice::Server(fault));
        }
    }

    fn on_request_answered(&mut self, id: RequestId, mut answer: ToClient) {
        if let ToClient::ReplayPart {
            text,
            total_bytes,
            more,
        } = &answer
        {
            self.requests.add_part(id, text, *total_bytes);
            if *more {
                return;
            }
        }
        let Some(finished) = self.requests.finish(id) else {
            return;
        };
        if let ToClient::ReplayPart { text, .. } = &mut answer {
            *text = finished.download;
        }
        if finished.message == ToServer::Leave {
            self.presence = Presence::default();
        }
        self.events
            .push(ServerEvent::Answer(finished.message, answer));
    }
}
