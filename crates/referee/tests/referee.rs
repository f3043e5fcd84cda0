//! A solo game, from its deal to its record. Every message goes through JSON, as it would to a server.
#![allow(clippy::unwrap_used)]

use std::collections::HashSet;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tilefall_referee::{Denial, GameRequest, GameStart, Referee, Reply, Request, Table};
use tilefall_rules::{Assist, GameKind, Millis, Refusal, Replay, Rules};

/// This is 2027-01-15T08:00:00Z.
const NOW: u64 = 1_800_000_000;
const ENTROPY: [u8; 32] = [7; 32];

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn input(at: u64, word: &str) -> Request {
    Request::Input(Millis(at), word.parse().unwrap())
}

fn default_game(game: GameKind) -> GameRequest {
    GameRequest::new(Rules::standard(game, game.default_mode()).unwrap())
}

/// A client that has started a game.
struct Client {
    table: Table,
    /// What the client was given of its game.
    dealt: Vec<Reply>,
}

impl Client {
    fn start(game: GameKind, board: &[&str]) -> Self {
        let mut request = default_game(game);
        if !board.is_empty() {
            request.start.board = Some(board.iter().map(|&row| row.into()).collect());
        }
        let replays = Referee::new(ENTROPY).deal(vec![request], NOW).unwrap();
        let table = Table::new(replays).unwrap();
        let dealt = vec![through_json(&Reply::Dealt(table.start(0)))];
        Self { table, dealt }
    }

    fn ask(&mut self, request: Request) -> Vec<Reply> {
        let deliveries = self.table.handle(0, &through_json(&request));
        deliveries
            .iter()
            .map(|delivery| through_json(&delivery.reply))
            .collect()
    }

    /// The replay that a request is answered with.
    fn record(&mut self, request: Request) -> Replay {
        match self.ask(request).pop() {
            Some(Reply::Record(replay, _)) => *replay,
            other => panic!("expected a record, not {other:?}"),
        }
    }
}

#[test]
fn a_pause_records_the_release_of_held_keys() {
    let mut client = Client::start(GameKind::Blocks, &[]);
    assert_eq!(client.ask(input(10, "+left")), []);
    let replay = client.record(Request::Pause(Millis(50)));
    assert_eq!(replay.inputs()[1], (Millis(50), "-left".parse().unwrap()));
    assert!(replay.verify().is_ok());
}

#[test]
fn a_dealt_game_is_ranked_and_has_its_start_time() {
    let replay = Client::start(GameKind::Blocks, &[]).record(Request::Save(Millis(50)));
    assert!(replay.is_ranked());
    assert_eq!(replay.started_at(), Some("2027-01-15T08:00:00Z"));
}

#[test]
fn the_record_comes_unasked_at_the_end() {
    let mut client = Client::start(GameKind::Blocks, &["...####..."; 20]);
    let replay = client.record(input(5, "hard"));
    assert!(replay.verify().unwrap().to_json().contains("\"lost\""));
}

#[test]
fn a_lines_client_sees_the_board_and_never_the_seed() {
    let mut client = Client::start(GameKind::Lines, &["12......."]);
    let seen = client.ask(input(5, "a1-e5"));
    assert!(matches!(
        client.dealt[..],
        [Reply::Dealt(GameStart::View { .. })]
    ));
    assert!(matches!(seen[..], [Reply::Seen(..)]));
    let replay = client.record(Request::Save(Millis(5)));
    let sent = serde_json::to_string(&[client.dealt, seen]).unwrap();
    assert!(!sent.contains(replay.setup().seed()));
}

#[test]
fn a_refused_move_is_not_recorded_so_undo_takes_back_the_last_real_one() {
    let mut client = Client::start(GameKind::Lines, &["2........", "12......3"]);
    client.ask(input(5, "i1-i2"));
    let refusal = Reply::Denied(Denial::Illegal(Refusal::NoPath));
    assert_eq!(client.ask(input(6, "a1-i1")).pop(), Some(refusal));
    client.ask(Request::Rewind(0));
    let replay = client.record(Request::Save(Millis(0)));
    assert_eq!(replay.inputs(), []);
    assert!(replay.assists().any(|assist| assist == Assist::Undo));
}

#[test]
fn an_input_cannot_go_back_in_time() {
    let mut client = Client::start(GameKind::Chains, &[]);
    client.ask(input(100, "cw"));
    let denied = Reply::Denied(Denial::BackInTime);
    assert_eq!(client.ask(input(99, "cw")), [denied]);
}

#[test]
fn an_attack_cannot_be_made_up() {
    let mut client = Client::start(GameKind::Chains, &[]);
    let denied = Reply::Denied(Denial::NoSuchAttack);
    assert_eq!(client.ask(input(100, "attack:3")), [denied]);
}

#[test]
fn games_that_are_dealt_together_share_the_first_one_s_chosen_seed() {
    let first = GameRequest {
        seed: Some("chosen".into()),
        ..default_game(GameKind::Blocks)
    };
    let requests = vec![first, default_game(GameKind::Chains)];
    let replays = Referee::new(ENTROPY).deal(requests, NOW).unwrap();
    assert_eq!(replays.len(), 2);
    for replay in replays {
        assert_eq!(replay.setup().seed(), "chosen");
        assert!(replay.assists().any(|assist| assist == Assist::Seed));
    }
}

#[test]
fn the_games_of_one_second_all_have_different_ids() {
    const GAMES: usize = 20_000;

    let mut referee = Referee::new(ENTROPY);
    let request = default_game(GameKind::Lines);
    let mut ids = HashSet::new();
    for _ in 0..GAMES {
        let replays = referee.deal(vec![request.clone()], NOW).unwrap();
        ids.insert(replays[0].id().unwrap().to_owned());
    }
    assert_eq!(ids.len(), GAMES);
}
