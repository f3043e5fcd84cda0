//! The referee, spoken to in JSON as a server would hear it.
#![allow(clippy::unwrap_used)]

use tilefall_referee::{Denial, GameRequest, GameStart, Referee, Reply, Request};
use tilefall_rules::{Assist, GameKind, Millis, Refusal, Replay, Rules};

fn ask(referee: &mut Referee, request: Request) -> Vec<Reply> {
    let request = serde_json::from_str(&serde_json::to_string(&request).unwrap()).unwrap();
    let replies = referee.handle(request, 1_800_000_000);
    serde_json::from_str(&serde_json::to_string(&replies).unwrap()).unwrap()
}

fn input(at: u64, word: &str) -> Request {
    Request::Input(Millis(at), word.parse().unwrap())
}

fn start(game: GameKind, board: &[&str]) -> (Referee, Reply) {
    let mut order = GameRequest::new(Rules::standard(game, game.default_mode()).unwrap());
    order.start.board = (!board.is_empty()).then(|| board.iter().map(|&row| row.into()).collect());
    let mut referee = Referee::new([7; 32]);
    let dealt = ask(&mut referee, Request::Start(order.into())).remove(0);
    (referee, dealt)
}

fn record(referee: &mut Referee, request: Request) -> Replay {
    match ask(referee, request).pop() {
        Some(Reply::Record(replay, _)) => *replay,
        other => panic!("expected a record, not {other:?}"),
    }
}

#[test]
fn a_pause_records_the_release_of_held_keys() {
    let (mut referee, _) = start(GameKind::Blocks, &[]);
    assert_eq!(ask(&mut referee, input(10, "+left")), []);
    let replay = record(&mut referee, Request::Pause(Millis(50)));
    assert_eq!(replay.inputs()[1], (Millis(50), "-left".parse().unwrap()));
    assert_eq!(replay.started_at(), Some("2027-01-15T08:00:00Z"));
    assert!(replay.is_ranked() && replay.verify().is_ok());
}

#[test]
fn the_record_comes_unasked_at_the_end() {
    let (mut referee, _) = start(GameKind::Blocks, &["...####..."; 20]);
    let replay = record(&mut referee, input(5, "hard"));
    assert!(replay.verify().unwrap().to_json().contains("\"lost\""));
}

#[test]
fn a_lines_client_is_not_told_the_seed() {
    let (mut referee, dealt) = start(GameKind::Lines, &["12......."]);
    let seen = ask(&mut referee, input(5, "a1-e5"));
    let seed = record(&mut referee, Request::Save(Millis(5)))
        .setup()
        .seed()
        .to_owned();
    assert!(matches!(
        (&dealt, &seen[..]),
        (Reply::Dealt(GameStart::View { .. }), [Reply::Seen(..)])
    ));
    assert!(
        !serde_json::to_string(&(dealt, seen))
            .unwrap()
            .contains(&seed)
    );
}

#[test]
fn a_refused_move_is_not_recorded_so_undo_takes_back_the_last_real_one() {
    let (mut referee, _) = start(GameKind::Lines, &["2........", "12......3"]);
    ask(&mut referee, input(5, "i1-i2"));
    let refused = ask(&mut referee, input(6, "a1-i1")).pop();
    assert_eq!(
        refused,
        Some(Reply::Denied(Denial::Illegal(Refusal::NoPath)))
    );
    ask(&mut referee, Request::Rewind(0));
    let replay = record(&mut referee, Request::Save(Millis(0)));
    assert_eq!(replay.inputs(), []);
    assert!(replay.assists().any(|assist| assist == Assist::Undo));
}

#[test]
fn time_cannot_go_back_and_attacks_cannot_be_made_up() {
    let (mut referee, _) = start(GameKind::Chains, &[]);
    ask(&mut referee, input(100, "cw"));
    assert_eq!(
        ask(&mut referee, input(99, "cw")),
        [Reply::Denied(Denial::BackInTime)]
    );
    assert_eq!(
        ask(&mut referee, input(100, "attack:3")),
        [Reply::Denied(Denial::NoSuchAttack)]
    );
}

#[test]
fn the_games_of_one_second_all_have_ids_of_their_own() {
    let (mut referee, order) = (
        Referee::new([7; 32]),
        GameRequest::new(Rules::standard(GameKind::Lines, "small").unwrap()),
    );
    let mut id = || {
        referee.deal(vec![order.clone()], 0).unwrap()[0]
            .id()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        std::collections::HashSet::<String>::from_iter((0..20_000).map(|_| id())).len(),
        20_000
    );
}
