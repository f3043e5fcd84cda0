//! A client of `/api/v1/ws`.

use std::io::Read;
use std::net::{Shutdown, TcpStream};

use tilefall_protocol::LeaderboardId;
use tilefall_protocol::v1::{Link, Received, Room, ToClient, ToServer};
use tilefall_referee::{GameStart, Reply, Request, Verdict};
use tilefall_rules::{GameKind, Handling, Millis, Replay, Visible};
use tungstenite::{Message, WebSocket};

use super::host::Host;

impl Host {
    /// A client that has a socket, and has yet to say hello.
    pub(crate) fn stranger(&self) -> Client {
        Client {
            socket: self.socket(1),
            link: Link::default(),
        }
    }

    /// A client that has a session, but no name.
    #[track_caller]
    pub(crate) fn guest(&self) -> Client {
        let mut client = self.stranger();
        let greeting = client.greet();
        assert!(matches!(greeting, Received::Begun), "{greeting:?}");
        client
    }

    /// A client that has asked to sign in with a token.
    pub(crate) fn client(&self, token: &str) -> Client {
        let mut client = self.guest();
        client.send(ToServer::SignIn(token.into()));
        client
    }

    /// A client that is signed in as a new player.
    pub(crate) fn player(&self, name: &str) -> Client {
        self.client(&self.register(name))
    }
}

pub(crate) struct Client {
    pub(crate) socket: WebSocket<TcpStream>,
    pub(crate) link: Link,
}

impl Client {
    pub(crate) fn flush(&mut self) {
        for text in self.link.take_texts() {
            self.socket.write(text.into()).unwrap();
        }
        self.socket.flush().unwrap();
    }

    pub(crate) fn read(&mut self) -> Received {
        match self.socket.read().unwrap() {
            Message::Close(frame) => Received::Refused(frame.unwrap().reason.to_string()),
            message => self.link.on_text(message.to_text().unwrap()),
        }
    }

    /// Says hello, and returns the server's greeting.
    pub(crate) fn greet(&mut self) -> Received {
        self.link.open();
        self.flush();
        let greeting = self.read();
        self.flush();
        greeting
    }

    /// Drops the connection as a network would, and waits until the server has noticed.
    pub(crate) fn drop_connection(mut self) {
        let stream = self.socket.get_mut();
        stream.shutdown(Shutdown::Write).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }

    pub(crate) fn send(&mut self, message: ToServer) -> &mut Self {
        self.link.send(message);
        self.flush();
        self
    }

    pub(crate) fn input(&mut self, at: u64, input: &str) -> &mut Self {
        let request = Request::Input(Millis(at), input.parse().unwrap());
        self.send(ToServer::Game(request))
    }

    #[track_caller]
    pub(crate) fn next_message(&mut self) -> ToClient {
        match self.read() {
            Received::Message(message) => message,
            other => panic!("expected a message: {other:?}"),
        }
    }

    /// Reads until `pick` takes something from a message. An error that it passes over fails the test.
    #[track_caller]
    pub(crate) fn wait_for<T>(&mut self, pick: impl Fn(&ToClient) -> Option<T>) -> T {
        loop {
            let message = self.next_message();
            if let Some(picked) = pick(&message) {
                return picked;
            }
            if let ToClient::Error(why) | ToClient::Voided(why) = message {
                panic!("the server refused: {why}");
            }
        }
    }

    /// Waits until the server has carried out all that was sent.
    #[track_caller]
    pub(crate) fn sync(&mut self) {
        self.send(ToServer::Ping)
            .wait_for(|message| matches!(message, ToClient::Pong(_)).then_some(()));
    }

    /// The words of the next error, void or denial.
    #[track_caller]
    pub(crate) fn refusal(&mut self) -> String {
        self.wait_for(|message| match message {
            ToClient::Error(why) | ToClient::Voided(why) => Some(why.clone()),
            ToClient::Game(Reply::Denied(denial)) => Some(denial.to_string()),
            ToClient::Counted(_) => panic!("the game counted"),
            _ => None,
        })
    }

    /// Reads until the server closes the connection, and returns its reason.
    pub(crate) fn close_reason(&mut self) -> String {
        loop {
            if let Received::Refused(why) = self.read() {
                return why;
            }
        }
    }

    /// The id under which the game that has just ended is stored.
    #[track_caller]
    pub(crate) fn counted(&mut self) -> String {
        self.wait_for(|message| match message {
            ToClient::Counted(id) => Some(id.clone()),
            _ => None,
        })
    }

    #[track_caller]
    pub(crate) fn verdict(&mut self) -> Verdict {
        self.wait_for(|message| match message {
            ToClient::Game(Reply::Decided(verdict)) => Some(*verdict),
            _ => None,
        })
    }

    pub(crate) fn open_room(&mut self, seed: Option<String>) -> &mut Self {
        self.send(ToServer::Open {
            listed: false,
            seed,
        })
    }

    #[track_caller]
    pub(crate) fn room(&mut self) -> Room {
        self.wait_for(|message| match message {
            ToClient::Room(room, _) => Some(room.clone()),
            _ => None,
        })
    }

    /// Asks for a ranked game.
    pub(crate) fn enter(&mut self, game: GameKind, mode: &str) -> &mut Self {
        let mode = mode.into();
        self.send(ToServer::Ranked(
            LeaderboardId { game, mode },
            Handling::default(),
        ))
    }

    #[track_caller]
    fn dealt(&mut self) -> GameStart {
        self.wait_for(|message| match message {
            ToClient::Game(Reply::Dealt(start)) => Some(start.clone()),
            _ => None,
        })
    }

    /// The start of a real-time game, of which the client gets its own copy.
    #[track_caller]
    pub(crate) fn dealt_copy(&mut self) -> Replay {
        match self.dealt() {
            GameStart::Copy(replay) => *replay,
            GameStart::View { .. } => panic!("expected a copy of the game"),
        }
    }

    /// The start of a game of Lines, of which the client gets only a view.
    #[track_caller]
    pub(crate) fn dealt_view(&mut self) -> Box<Visible> {
        match self.dealt() {
            GameStart::View { visible, .. } => visible,
            GameStart::Copy(_) => panic!("the client was given the seed"),
        }
    }

    /// Plays a ranked marathon of so many hard drops to its end, and returns its id.
    pub(crate) fn play_marathon(&mut self, drops: usize) -> String {
        self.enter(GameKind::Blocks, "marathon").dealt_copy();
        for _ in 0..drops {
            self.input(0, "hard");
        }
        self.input(0, "resign").counted()
    }
}
