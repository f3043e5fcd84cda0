//! A real server on loopback, and clients of its two interfaces.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tilefall_referee::online::{LeaderboardId, Link, Received, ToClient, ToServer};
use tilefall_referee::{GameStart, Reply, Request};
use tilefall_rules::{GameKind, Handling, Millis};
use tungstenite::{Message, WebSocket};

use crate::BINARY;
use crate::desktop::Process;

pub(crate) struct Host {
    pub(crate) address: String,
    pub(crate) process: Process,
    pub(crate) home: tempfile::TempDir,
}

impl Host {
    pub(crate) fn start(flags: &str) -> Self {
        Self::start_in(
            tempfile::tempdir().unwrap(),
            &format!("--listen 127.0.0.1:0 {flags}"),
        )
    }

    pub(crate) fn start_in(home: tempfile::TempDir, flags: &str) -> Self {
        let mut command = Command::new(BINARY);
        command
            .arg("serve")
            .args(flags.split_whitespace())
            .env("TILEFALL_HOME", home.path());
        let mut process = Process::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let line = BufReader::new(process.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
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

    /// `line` is a method and a path.
    pub(crate) fn http(&self, line: &str, token: &str, body: &str) -> (u16, Value) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), String::new());
        let headers = format!(
            "Host: x\r\nConnection: close\r\nAuthorization: Bearer {token}\r\nContent-Length: {}",
            body.len()
        );
        write!(stream, "{line} HTTP/1.1\r\n{headers}\r\n\r\n{body}").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        let body = answer.split_once("\r\n\r\n").unwrap().1;
        (
            answer[9..12].parse().unwrap(),
            serde_json::from_str(body).unwrap_or(body.into()),
        )
    }

    pub(crate) fn get(&self, path: &str) -> (u16, Value) {
        self.http(&format!("GET /api/v1/{path}"), "", "")
    }

    pub(crate) fn register(&self, name: &str) -> String {
        let (status, body) = self.http(
            "POST /api/v1/players",
            "",
            &serde_json::json!({"name": name}).to_string(),
        );
        assert_eq!(status, 201, "{body}");
        body["token"].as_str().unwrap().into()
    }

    pub(crate) fn socket(&self) -> WebSocket<TcpStream> {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        stream.set_nodelay(true).unwrap();
        tungstenite::client(format!("ws://{}/api/v1/ws", self.address), stream)
            .unwrap()
            .0
    }

    pub(crate) fn client(&self, token: &str) -> Client {
        let mut client = Client {
            socket: self.socket(),
            link: Link::default(),
        };
        client.greet();
        client.send(ToServer::SignIn(token.into()));
        client
    }
}

pub(crate) struct Client {
    pub(crate) socket: WebSocket<TcpStream>,
    pub(crate) link: Link,
}

impl Client {
    pub(crate) fn flush(&mut self) {
        self.link
            .take_texts()
            .into_iter()
            .for_each(|text| self.socket.send(text.into()).unwrap());
    }

    pub(crate) fn read(&mut self) -> Received {
        match self.socket.read().unwrap() {
            Message::Close(frame) => Received::Refused(frame.unwrap().reason.to_string()),
            message => self.link.on_text(message.to_text().unwrap()),
        }
    }

    pub(crate) fn greet(&mut self) -> Received {
        self.link.open();
        self.flush();
        let heard = self.read();
        self.flush();
        heard
    }

    pub(crate) fn send(&mut self, message: ToServer) -> &mut Self {
        self.link.send(message);
        self.flush();
        self
    }

    pub(crate) fn input(&mut self, at: u64, input: &str) -> &mut Self {
        self.send(ToServer::Game(Request::Input(
            Millis(at),
            input.parse().unwrap(),
        )))
    }

    /// Reads until a message is taken.
    #[track_caller]
    pub(crate) fn until<T>(&mut self, take: impl Fn(ToClient) -> Option<T>) -> T {
        loop {
            match self.read() {
                Received::Message(message) => match take(message) {
                    Some(taken) => return taken,
                    None => continue,
                },
                other => panic!("{other:?}"),
            }
        }
    }

    pub(crate) fn complaint(&mut self) -> String {
        self.until(|message| match message {
            ToClient::Error(why) | ToClient::Voided(why) => Some(why),
            ToClient::Game(Reply::Denied(denial)) => Some(denial.to_string()),
            ToClient::Counted(_) => panic!("the game counted"),
            _ => None,
        })
    }

    pub(crate) fn counted(&mut self) -> String {
        self.until(|message| {
            if let ToClient::Counted(id) = message {
                Some(id)
            } else {
                None
            }
        })
    }

    pub(crate) fn enter(&mut self, game: GameKind, mode: &str) -> &mut Self {
        self.send(ToServer::Ranked(
            LeaderboardId {
                game,
                mode: mode.into(),
            },
            Handling::default(),
        ))
    }

    pub(crate) fn dealt(&mut self) -> GameStart {
        self.until(|message| {
            if let ToClient::Game(Reply::Dealt(dealt)) = message {
                Some(dealt)
            } else {
                None
            }
        })
    }

    /// Plays a ranked game of Blocks to its end, with so many hard drops.
    pub(crate) fn score(&mut self, mode: &str, drops: usize) -> String {
        self.enter(GameKind::Blocks, mode).dealt();
        (0..drops).for_each(|_| _ = self.input(0, "hard"));
        self.input(0, "resign").counted()
    }
}
