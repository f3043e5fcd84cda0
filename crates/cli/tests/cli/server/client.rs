//! A client of `/api/v2/ws`. It speaks plain JSON as docs/protocol.md has it, and shares no type
//! with the server.

use std::net::TcpStream;

use serde_json::{Value, json};
use tilefall_rules::Replay;
use tungstenite::{Message, WebSocket};

use super::host::Host;
use crate::desktop::until;

pub(crate) struct Client {
    pub(crate) socket: WebSocket<TcpStream>,
    last_id: u64,
    /// What the server has said unasked, and no test has taken.
    news: Vec<Value>,
}

pub(crate) fn ranked(game: &str, mode: &str) -> Value {
    json!({"type": "ranked", "leaderboard": {"game": game, "mode": mode}})
}

/// One seat's replay in a snapshot.
pub(crate) fn board(snapshot: &Value, seat: usize) -> Replay {
    Replay::from_json(snapshot["boards"][seat]["replay"].as_str().unwrap()).unwrap()
}

impl Client {
    pub(crate) fn guest(host: &Host) -> Self {
        Self {
            socket: host.socket(2),
            last_id: 0,
            news: Vec::new(),
        }
    }

    #[track_caller]
    pub(crate) fn signed_in(host: &Host, token: &str) -> Self {
        let mut client = Self::guest(host);
        client.does(json!({"type": "sign_in", "token": token}));
        client
    }

    /// Connects and makes a request, again and again until it is granted, as a client must.
    #[track_caller]
    pub(crate) fn returning(host: &Host, token: &str, request: &Value) -> Self {
        let mut granted = None;
        until(|| {
            let mut client = Self::signed_in(host, token);
            let answer = client.ask(request.clone());
            if answer["type"] == "error" {
                assert_eq!(answer["is_temporary"], true, "{answer}");
                return false;
            }
            granted = Some(client);
            true
        });
        granted.unwrap()
    }

    pub(crate) fn send(&mut self, message: &Value) -> &mut Self {
        self.socket.send(message.to_string().into()).unwrap();
        self
    }

    pub(crate) fn input(&mut self, at: u64, input: &str) -> &mut Self {
        self.send(&json!({"type": "input", "at": at, "input": input}))
    }

    #[track_caller]
    pub(crate) fn read(&mut self) -> Value {
        match self.socket.read().unwrap() {
            Message::Text(text) => serde_json::from_str(&text).unwrap(),
            other => panic!("{other:?} came after {:?}", self.news),
        }
    }

    /// Returns the answer, or the error with which the server closes the connection instead.
    #[track_caller]
    pub(crate) fn ask(&mut self, mut request: Value) -> Value {
        self.last_id += 1;
        request["id"] = self.last_id.into();
        self.send(&request);
        loop {
            let message = self.read();
            if message["id"] == self.last_id || message["type"] == "error" {
                return message;
            }
            self.news.push(message);
        }
    }

    /// Makes a request that must be granted.
    #[track_caller]
    pub(crate) fn does(&mut self, request: Value) -> &mut Self {
        let answer = self.ask(request);
        assert_ne!(answer["type"], "error", "{answer}");
        self
    }

    /// The next message of a type that the server has said unasked.
    #[track_caller]
    pub(crate) fn hears(&mut self, kind: &str) -> Value {
        loop {
            if let Some(index) = self.news.iter().position(|message| message["type"] == kind) {
                return self.news.remove(index);
            }
            let message = self.read();
            let is_bad_news = message["type"] == "voided" || message["type"] == "forfeited";
            assert!(!is_bad_news || message["type"] == kind, "{message}");
            self.news.push(message);
        }
    }

    /// Opens a listed room, and returns its code.
    #[track_caller]
    pub(crate) fn open_room(&mut self) -> String {
        let room = self
            .does(json!({"type": "open", "listed": true}))
            .hears("room");
        room["room"]["code"].as_str().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn ready(&mut self) -> &mut Self {
        self.does(json!({"type": "ready", "game": "blocks"}))
    }

    /// Loses a match at once, and returns the id under which it is stored.
    #[track_caller]
    pub(crate) fn lose_to(&mut self, winner: &mut Self) -> String {
        self.input(500, "resign");
        winner.hears("out");
        winner.send(&json!({"type": "tick", "at": 600}));
        let counted = winner.hears("counted");
        assert_eq!(self.hears("counted"), counted);
        counted["game_id"].as_str().unwrap().into()
    }
}

/// Two players in a match that has begun, and the code of their room.
pub(crate) struct Match {
    pub(crate) players: [Client; 2],
    pub(crate) code: String,
    pub(crate) game_id: Value,
}

impl Match {
    #[track_caller]
    pub(crate) fn between(mut first: Client, mut second: Client) -> Self {
        let code = first.open_room();
        first.ready();
        second
            .does(json!({"type": "join", "code": code}))
            .ready()
            .hears("game");
        Self {
            game_id: first.hears("game")["game_id"].clone(),
            players: [first, second],
            code,
        }
    }

    pub(crate) fn on(host: &Host) -> Self {
        let [first, second] =
            ["Ana", "Bo"].map(|name| Client::signed_in(host, &host.register(name)));
        Self::between(first, second)
    }

    pub(crate) fn way_back(&self) -> Value {
        json!({"type": "join", "code": self.code, "game_id": self.game_id})
    }
}
