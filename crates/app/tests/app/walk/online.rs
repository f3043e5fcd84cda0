//! The screens of a server that has long names and long lists, and that deals no game unless told.

use tilefall_app::{Command, HostEvent, SocketEvent};
use tilefall_protocol::v2::{
    self, Board, Device, Fault, OwnReplay, OwnReplays, ReplayKind, Snapshot, ToClient, ToServer,
};
use tilefall_protocol::{Entries, Entry};
use tilefall_rules::{GameKind, Millis, Replay, Rules, Setup};

use super::club::{self, room};
use super::stops::Venue;
use crate::robot::Robot;

pub(super) const LONG_NAME: &str = "Wolfgang Amadeus Mozart!";

fn entries() -> Entries {
    let entry = |rank| Entry {
        rank,
        name: LONG_NAME.into(),
        score: 0,
        time_ms: Millis(20_000 + 777 * rank),
        moves: None,
        replay: rank.to_string(),
    };
    Entries {
        entries: (1..=50).map(entry).collect(),
        next: Some("50".into()),
    }
}

fn own_replays() -> OwnReplays {
    let replay = |kind, mode: &str| OwnReplay {
        replay: mode.into(),
        kind,
        game: GameKind::Blocks,
        mode: mode.into(),
        stored_at: 1,
        is_best: kind == ReplayKind::Ranked,
    };
    OwnReplays {
        replays: vec![
            replay(ReplayKind::Ranked, "sprint"),
            replay(ReplayKind::Match, "versus"),
            replay(ReplayKind::Shared, "practice"),
        ],
        next: None,
        used_bytes: 3_500_000,
        limit_bytes: 200 << 20,
    }
}

fn devices() -> Vec<Device> {
    let device = |label: &str| Device {
        id: label.into(),
        label: label.into(),
        added_at: 1,
        is_this: label == "phone",
    };
    vec![device("computer"), device("phone")]
}

fn say(robot: &mut Robot, id: Option<u64>, message: &ToClient) {
    robot.send(HostEvent::Socket(SocketEvent::Text(v2::encode(
        id, message,
    ))));
}

fn answer_requests(robot: &mut Robot) {
    while !robot.socket.is_empty() {
        let Command::Send(text) = robot.socket.remove(0) else {
            continue;
        };
        let request = v2::decode(&text).unwrap();
        let answer = match request.message {
            ToServer::Ping => ToClient::Pong,
            ToServer::Rooms => ToClient::Rooms {
                rooms: vec![room()],
            },
            ToServer::Entries { .. } => ToClient::Entries(entries()),
            ToServer::OwnReplays { .. } => ToClient::OwnReplays(own_replays()),
            ToServer::Devices => ToClient::Devices { devices: devices() },
            ToServer::NewDeviceCode => ToClient::DeviceCode {
                code: "WM4K-7QXM".into(),
                valid_for: Millis(600_000),
            },
            ToServer::Join { .. } => {
                say(
                    robot,
                    None,
                    &ToClient::Room {
                        room: room().into(),
                        seat: Some(0),
                    },
                );
                say(robot, None, &club::chat());
                ToClient::Done
            }
            ToServer::Seek { pool, .. } => {
                say(robot, None, &ToClient::Seeking { pool, others: 3 });
                ToClient::Done
            }
            ToServer::Follow { .. } => {
                say(robot, None, &club::tournament());
                ToClient::Done
            }
            other => match club::answer(&other) {
                Some(answer) => answer,
                None => continue,
            },
        };
        say(robot, request.id, &answer);
    }
}

pub(super) fn nameless(venue: &Venue, address: &str) -> Robot {
    let mut robot = venue.at(address);
    robot.send(HostEvent::Socket(SocketEvent::Opened));
    answer_requests(&mut robot);
    robot
}

pub(super) fn named(venue: &Venue, address: &str) -> Robot {
    let mut robot = nameless(venue, address);
    let account = ToClient::Account {
        name: "Ana".into(),
        token: "secret".into(),
    };
    say(&mut robot, Some(0), &account);
    answer_requests(&mut robot);
    robot
}

pub(super) fn pressing(venue: &Venue, address: &str, label: &str) -> Robot {
    let mut robot = venue.pressing(named(venue, address), &[label]);
    answer_requests(&mut robot);
    robot
}

fn deal(robot: &mut Robot, mode: &str, names: &[&str]) {
    let board = |name: &&str| {
        let setup = Setup::new(Rules::standard(GameKind::Blocks, mode).unwrap(), "1");
        let replay = Replay::new(setup).labelled(Some("id".into()), None);
        let replay = replay.played_by(name).unwrap().into();
        Board::Copy { replay }
    };
    let snapshot = Snapshot {
        game_id: "id".into(),
        seat: Some(0),
        boards: names.iter().map(board).collect(),
        owed: Vec::new(),
        clock: Millis(1),
        battle: None,
    };
    say(robot, None, &ToClient::Game(snapshot));
}

pub(super) fn voided(venue: &Venue) -> Robot {
    let mut robot = pressing(venue, "/online/leaderboards/blocks/sprint", "play-ranked");
    deal(&mut robot, "sprint", &["Ana"]);
    robot.keys(&"Space ".repeat(20));
    let fault = Fault {
        code: "attempt_given_back".into(),
        message: String::new(),
        limit: None,
        is_temporary: false,
    };
    say(&mut robot, None, &ToClient::Voided(fault));
    venue.keyed(robot, "2000")
}

pub(super) fn opponent_away(venue: &Venue) -> Robot {
    let mut robot = named(venue, "/online/rooms/K7QXM");
    deal(&mut robot, "versus", &["Ana", "Ben"]);
    let time_left = Millis(27_000);
    say(&mut robot, None, &ToClient::Away { seat: 1, time_left });
    // With no connection, the pause card has a way out that needs no server.
    robot.send(HostEvent::Socket(SocketEvent::Closed(String::new())));
    robot
}
