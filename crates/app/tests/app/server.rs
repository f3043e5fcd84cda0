//! A server with one room and one leaderboard, which speaks the real protocol and trusts everyone.

use std::collections::BTreeMap;

use tilefall_referee::online::{
    Entries, Entry, Frame, Greeting, Hello, Member, Room, ToClient, ToServer,
};
use tilefall_referee::{GameRequest, Referee, Reply, Request, SeatId, Table, Verdict};
use tilefall_rules::{GameKind, Rules};

pub(crate) const ROOM_CODE: &str = "K7QXM";
pub(crate) const NAME_TAKEN: &str = "that name is taken";

#[derive(Default)]
struct Session {
    name: Option<String>,
    received: u64,
    /// Every message so far, so that a new connection can be given those that it missed.
    sent: Vec<ToClient>,
    delivered: usize,
    /// A new connection is sent nothing until it has said hello.
    awaits_hello: bool,
    greeting: Option<Greeting>,
    ranked: Option<Table>,
    upload: String,
}

#[derive(Default)]
pub(crate) struct Server {
    sessions: BTreeMap<usize, Session>,
    /// The sessions in the room. The first two have its seats.
    visitors: Vec<usize>,
    seats: [Option<Member>; 2],
    live_match: Option<Table>,
    /// The texts of the stored replays. An id is an index.
    replays: Vec<String>,
    entries: Vec<Entry>,
    games_dealt: u8,
}

impl Server {
    pub(crate) fn on_connect(&mut self, from: usize) {
        self.session(from).awaits_hello = true;
    }

    pub(crate) fn on_text(&mut self, from: usize, text: &str) {
        let session = self.sessions.entry(from).or_default();
        if let Ok(hello @ Hello { .. }) = serde_json::from_str(text) {
            match hello.resume {
                Some((_, received)) => session.delivered = received as usize,
                None => *session = Session::default(),
            }
            session.awaits_hello = false;
            session.greeting = Some(Greeting::Welcome(from.to_string(), session.received));
            return;
        }
        let (number, _, message): Frame = serde_json::from_str(text).unwrap();
        assert_eq!(number, session.received, "a message was lost or sent twice");
        session.received += 1;
        self.on_message(from, message);
    }

    pub(crate) fn take_texts(&mut self, to: usize) -> Vec<String> {
        let session = self.session(to);
        let mut texts = Vec::new();
        if session.awaits_hello {
            return texts;
        }
        if let Some(greeting) = session.greeting.take() {
            texts.push(serde_json::to_string(&greeting).unwrap());
        }
        for message in &session.sent[session.delivered..] {
            texts.push(serde_json::to_string(message).unwrap());
        }
        session.delivered = session.sent.len();
        texts
    }

    /// The moves that a session's ranked game has had.
    pub(crate) fn ranked_moves(&self, session: usize) -> u32 {
        self.sessions[&session]
            .ranked
            .as_ref()
            .unwrap()
            .game(0)
            .progress()
            .moves
    }

    fn session(&mut self, id: usize) -> &mut Session {
        self.sessions.entry(id).or_default()
    }

    fn send(&mut self, to: usize, message: ToClient) {
        self.session(to).sent.push(message);
    }

    fn on_message(&mut self, from: usize, message: ToServer) {
        let is_taken = |name: &String| {
            self.sessions
                .values()
                .any(|other| other.name.as_ref() == Some(name))
        };
        let answer = match message {
            ToServer::Ping => ToClient::Pong(self.session(from).received),
            ToServer::Register(name) if is_taken(&name) => ToClient::Error(NAME_TAKEN.into()),
            // A player's token is their name.
            ToServer::Register(name) | ToServer::SignIn(name) => {
                self.session(from).name = Some(name.clone());
                ToClient::Account(name.clone(), name)
            }
            ToServer::Ranked(id, _) => {
                let request = self.request(from, id.game, id.played_mode());
                let table = self.deal(vec![request]);
                ToClient::Game(self.session(from).ranked.insert(table).dealt(0))
            }
            ToServer::Entries(id, _) => {
                let entries = self.entries.clone();
                ToClient::Entries(
                    id,
                    Entries {
                        entries,
                        next: None,
                    },
                )
            }
            ToServer::Fetch(id) => match id
                .parse()
                .ok()
                .and_then(|index: usize| self.replays.get(index))
            {
                Some(text) => ToClient::Replay(id, text.clone()),
                None => ToClient::Error("no such replay".into()),
            },
            ToServer::Share(part, is_last) => {
                self.session(from).upload.push_str(&part);
                if !is_last {
                    return;
                }
                let text = std::mem::take(&mut self.session(from).upload);
                ToClient::Shared(self.store(text))
            }
            ToServer::Rooms if self.visitors.is_empty() => ToClient::Rooms(Vec::new()),
            ToServer::Rooms => ToClient::Rooms(vec![self.room()]),
            ToServer::Join(code) if code != ROOM_CODE => ToClient::Error("no such room".into()),
            ToServer::Open { .. } | ToServer::Join(_) => return self.enter(from),
            ToServer::Ready(game, _) => return self.set_ready(from, game),
            ToServer::Game(request) => return self.play(from, &request),
            ToServer::Leave => {
                self.session(from).ranked = None;
                return;
            }
        };
        self.send(from, answer);
    }

    fn store(&mut self, replay: String) -> String {
        self.replays.push(replay);
        (self.replays.len() - 1).to_string()
    }

    fn request(&mut self, from: usize, game: GameKind, mode: &str) -> GameRequest {
        let player = self.session(from).name.clone();
        GameRequest {
            player,
            ..GameRequest::new(Rules::standard(game, mode).unwrap())
        }
    }

    fn deal(&mut self, requests: Vec<GameRequest>) -> Table {
        self.games_dealt += 1;
        let replays = Referee::new([self.games_dealt; 32])
            .deal(requests, 0)
            .unwrap();
        Table::new(replays).unwrap()
    }

    fn play(&mut self, from: usize, request: &Request) {
        if let Some(seat) = self.seat_of(from) {
            return self.play_match(seat, request);
        }
        let Some(table) = &mut self.session(from).ranked else {
            return;
        };
        for delivery in table.handle(0, request) {
            self.send(from, ToClient::Game(delivery.reply.clone()));
            if let Reply::Record(replay, progress) = delivery.reply {
                let id = self.store(replay.to_json());
                self.entries.push(Entry {
                    rank: self.entries.len() as u64 + 1,
                    name: replay.player().unwrap().into(),
                    score: progress.score,
                    time_ms: progress.time,
                    moves: None,
                    replay: id.clone(),
                });
                self.send(from, ToClient::Counted(id));
            }
        }
    }
}

/// The room.
impl Server {
    fn seat_of(&self, session: usize) -> Option<SeatId> {
        self.visitors
            .iter()
            .take(2)
            .position(|&visitor| visitor == session)
    }

    fn room(&self) -> Room {
        Room {
            code: ROOM_CODE.into(),
            seats: self.seats.clone(),
            watchers: self.visitors.len().saturating_sub(2),
            is_playing: self.live_match.is_some(),
        }
    }

    fn announce_room(&mut self) {
        for visitor in self.visitors.clone() {
            self.send(visitor, ToClient::Room(self.room(), self.seat_of(visitor)));
        }
    }

    fn enter(&mut self, from: usize) {
        if !self.visitors.contains(&from) {
            self.visitors.push(from);
        }
        if let Some(seat) = self.seat_of(from) {
            let name = self.session(from).name.clone().unwrap();
            self.seats[seat].get_or_insert(Member {
                name,
                ready: None,
                wins: 0,
            });
        }
        self.announce_room();
        self.announce_match(from);
    }

    fn set_ready(&mut self, from: usize, game: GameKind) {
        let seat = self.seat_of(from).unwrap();
        self.seats[seat].as_mut().unwrap().ready = Some(game);
        let games: Vec<GameKind> = self
            .seats
            .iter()
            .flatten()
            .filter_map(|member| member.ready)
            .collect();
        if let [first, second] = games[..] {
            let requests = vec![
                self.request(self.visitors[0], first, "versus"),
                self.request(self.visitors[1], second, "versus"),
            ];
            self.live_match = Some(self.deal(requests));
            for member in self.seats.iter_mut().flatten() {
                member.ready = None;
            }
            for visitor in self.visitors.clone() {
                self.announce_match(visitor);
            }
        }
        self.announce_room();
    }

    fn announce_match(&mut self, to: usize) {
        let Some(table) = &self.live_match else {
            return;
        };
        let seat = self.seat_of(to);
        let near = table.dealt(seat.unwrap_or(0));
        let far = table.dealt(seat.unwrap_or(0) ^ 1);
        self.send(
            to,
            ToClient::Begin {
                plays: seat.is_some(),
            },
        );
        self.send(to, ToClient::Game(near));
        self.send(to, ToClient::Game(Reply::Rival(far.into())));
    }

    /// Tells everyone but a seat's player of its game. A spectator looks on from the first seat.
    fn show_others(&mut self, seat: SeatId, reply: &Reply) {
        for visitor in self.visitors.clone() {
            match self.seat_of(visitor) {
                Some(viewer) if viewer == seat => {}
                None if seat == 0 => self.send(visitor, ToClient::Game(reply.clone())),
                _ => self.send(visitor, ToClient::Game(Reply::Rival(reply.clone().into()))),
            }
        }
    }

    fn play_match(&mut self, seat: SeatId, request: &Request) {
        let Some(table) = &mut self.live_match else {
            return;
        };
        let deliveries = table.handle(seat, request);
        let verdict = table.verdict(0);
        match *request {
            Request::Input(at, input) => self.show_others(seat, &Reply::Moved(at, Some(input))),
            Request::Tick(at) => self.show_others(seat, &Reply::Moved(at, None)),
            _ => panic!("a match takes no {request:?}"),
        }
        for delivery in deliveries {
            self.send(self.visitors[delivery.seat], ToClient::Game(delivery.reply));
        }
        if let Some(verdict) = verdict {
            for spectator in self.visitors.clone().into_iter().skip(2) {
                self.send(spectator, ToClient::Game(Reply::Decided(verdict)));
            }
            let winner = usize::from(verdict != Verdict::Won);
            self.seats[winner].as_mut().unwrap().wins += 1;
            self.live_match = None;
            self.announce_room();
        }
    }
}
