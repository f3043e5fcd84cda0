//! What the server of the walk says of its room, its players and its tournament.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tilefall_protocol::v2::{Room, ToClient, ToServer};

use super::online::LONG_NAME;

fn read<T: DeserializeOwned>(value: &Value) -> T {
    serde_json::from_str(&value.to_string()).unwrap()
}

pub(super) fn room() -> Room {
    let member = |id: u32, name: &str, ready: Option<&str>| {
        json!({"id": id, "name": name, "is_bot": name.starts_with("bot:"), "ready": ready, "wins": id,
            "is_away": false, "is_playing": false, "team": id % 2, "attack_percent": 50 * id})
    };
    read(&json!({
        "code": "K7QXM",
        "seats": [member(2, "Ana", None), member(3, LONG_NAME, Some("chains")), member(4, "bot:hard", Some("blocks"))],
        "watchers": 3,
        "spectators": [{"id": 9, "name": "Ben"}],
        "is_playing": false,
        "settings": {"format": "teams", "first_to": 5, "size": 16},
        "host": "Ana",
        "is_rated": false,
        "is_reserved": false,
        "champions": [],
    }))
}

pub(super) fn chat() -> ToClient {
    let long =
        "Good game, everyone. That last one was close, and I would like another before we go.";
    let lines = json!([{"name": "Ben", "text": "hi"}, {"name": LONG_NAME, "text": long}]);
    read(&json!({"type": "chat", "lines": lines, "muted": []}))
}

fn summary(id: &str, kind: &str, status: &str) -> Value {
    json!({"id": id, "name": "Thursday night at the library", "kind": kind, "first_to": 2, "host": "Ana",
        "status": status, "starts_at": 0, "ends_at": 0, "players": 3, "leader": "Ana"})
}

pub(super) fn tournament() -> ToClient {
    let line = |rank: u32, name: &str| {
        json!({"rank": rank, "name": name, "points": 1, "wins": 2, "draws": 0, "losses": 1,
            "is_paused": false, "is_out": rank == 3})
    };
    let tie = |players: [Option<&str>; 2], wins: [u32; 2], winner: Option<u32>| json!({"players": players, "wins": wins, "winner": winner, "is_walkover": false});
    let mut tournament = summary("CUP", "knockout", "running");
    tournament["now"] = 0.into();
    tournament["standings"] = json!([line(1, "Ana"), line(1, LONG_NAME), line(3, "Ben")]);
    tournament["bracket"] = json!([
        [
            tie([Some("Ana"), None], [0, 0], Some(0)),
            tie([Some("Ben"), Some(LONG_NAME)], [1, 2], Some(1))
        ],
        [tie([Some("Ana"), Some(LONG_NAME)], [1, 0], None)],
    ]);
    tournament["games"] = json!([{"replay": "a", "players": ["Ben", LONG_NAME], "winner": 1}]);
    tournament["playing"] = json!([{"replay": "b", "players": ["Ana", LONG_NAME]}]);
    read(&json!({"type": "tournament", "tournament": tournament}))
}

fn profile(name: &str) -> Value {
    let past = |game: u32| json!({"at": game, "rating": 1500 + 6 * game + 45 * (game % 5)});
    json!({
        "type": "profile",
        "name": name,
        "ratings": {
            "blocks": {"rating": 1834, "deviation": 70, "games": 40, "is_provisional": false},
            "chains": {"rating": 1500, "deviation": 500, "games": 0, "is_provisional": true},
        },
        "history": {"blocks": Vec::from_iter((0..40).map(past))},
        "bests": [{"game": "blocks", "mode": "sprint", "score": 1, "time_ms": 41_230, "replay": "a"}],
    })
}

pub(super) fn answer(request: &ToServer) -> Option<ToClient> {
    let rated = |rank: u32| {
        json!({"rank": rank, "name": format!("{LONG_NAME:.21}{rank}"), "rating": 2200 - 9 * rank, "deviation": 60,
            "games": 9, "is_provisional": rank.is_multiple_of(3)})
    };
    Some(read(&match request {
        ToServer::Profile { name } => profile(name),
        ToServer::Games { name, .. } => json!({"type": "games", "games": [
            {"replay": "a", "game": "blocks", "mode": "league", "stored_at": 1, "players": [name, LONG_NAME],
                "placings": [1, 2], "seat": 1, "rated": {"rating": 1834, "change": 12}},
            {"replay": "b", "game": "chains", "mode": "versus", "stored_at": 1, "players": ["A", name, "C"],
                "placings": [1, 2, 3], "seat": 0},
            {"replay": "c", "game": "lines", "mode": "small", "stored_at": 1},
        ]}),
        ToServer::Ratings { .. } => {
            json!({"type": "ratings", "entries": Vec::from_iter((1..=50).map(rated)), "next": "50"})
        }
        ToServer::Tournaments => json!({"type": "tournaments", "tournaments": [
            summary("CUP", "knockout", "running"), summary("OLD", "arena", "finished"),
        ]}),
        ToServer::Challenges => json!({"type": "challenges", "challenges": []}),
        _ => return None,
    }))
}
