//! A real server on loopback, and clients of its two interfaces.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tilefall_referee::online::{LeaderboardId, Link, Received, Room, ToClient, ToServer};
use tilefall_referee::{GameStart, Reply, Request, Verdict};
use tilefall_rules::{GameKind, Handling, Millis, Replay, Visible};
use tungstenite::{Message, WebSocket};

use crate::desktop::Process;
use crate::{BINARY, assert_contains};

/// Only a failing test ever waits this long.
const READ_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(crate) struct Response {
    pub(crate) status: u16,
    pub(crate) body: String,
}

impl Response {
    /// Reads a response from a connection that the server then closes.
    fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            body: body.into(),
        }
    }

    /// The body of a response that must have this status.
    #[track_caller]
    pub(crate) fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_error(&self, status: u16, cause: &str) {
        assert_contains(self.json(status)["error"].as_str().unwrap(), cause);
    }
}

pub(crate) struct Host {
    pub(crate) address: String,
    process: Process,
    pub(crate) home: tempfile::TempDir,
}

impl Host {
    pub(crate) fn start(flags: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        Self::start_in(home, &format!("--listen 127.0.0.1:0 {flags}"))
    }

    pub(crate) fn start_in(home: tempfile::TempDir, flags: &str) -> Self {
        let mut process = Process::spawn(
            Command::new(BINARY)
                .arg("serve")
                .args(flags.split_whitespace())
                .env("TILEFALL_HOME", home.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let line = process.first_line();
        Self {
            address: line.strip_prefix("listening on http://").unwrap().into(),
            process,
            home,
        }
    }

    pub(crate) fn restart(mut self) -> Self {
        assert!(self.process.end());
        Self::start_in(self.home, &format!("--listen {}", self.address))
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(READ_TIMEOUT)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// Makes a request. `line` is a method and a path.
    pub(crate) fn http(&self, line: &str, headers: &[&str], body: &str) -> Response {
        let mut request = format!("{line} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n");
        for header in headers {
            request += &format!("{header}\r\n");
        }
        request += &format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        Response::read(stream)
    }

    pub(crate) fn get(&self, path: &str) -> Response {
        self.http(&format!("GET {path}"), &[], "")
    }

    /// The first page of a leaderboard, which is named as in `blocks/sprint`.
    #[track_caller]
    pub(crate) fn entries(&self, leaderboard: &str) -> Vec<Value> {
        let page = self
            .get(&format!("/api/v1/leaderboards/{leaderboard}"))
            .json(200);
        page["entries"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub(crate) fn replay(&self, id: &str) -> Replay {
        let response = self.get(&format!("/api/v1/replays/{id}"));
        assert_eq!(response.status, 200, "{}", response.body);
        Replay::from_json(&response.body).unwrap()
    }

    pub(crate) fn try_register(&self, name: &str) -> Response {
        self.http(
            "POST /api/v1/players",
            &[],
            &json!({"name": name}).to_string(),
        )
    }

    /// Makes a player, and returns their token.
    #[track_caller]
    pub(crate) fn register(&self, name: &str) -> String {
        let created = self.try_register(name).json(201);
        created["token"].as_str().unwrap().into()
    }

    pub(crate) fn upload(&self, token: &str, replay: &str) -> Response {
        let authorization = format!("Authorization: Bearer {token}");
        self.http("POST /api/v1/replays", &[&authorization], replay)
    }

    pub(crate) fn socket(&self) -> WebSocket<TcpStream> {
        let url = format!("ws://{}/api/v1/ws", self.address);
        let (socket, _) = tungstenite::client(url, self.connect()).unwrap();
        socket
    }

    /// A client that has a socket, and has yet to say hello.
    pub(crate) fn stranger(&self) -> Client {
        Client {
            socket: self.socket(),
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
