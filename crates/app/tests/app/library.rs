//! Replays, records, the editor and the aids to practice.

use tilefall_app::{Launch, Message};
use tilefall_draw::Shape;
use tilefall_rules::{Assist, GameKind, Position, Replay};

use crate::player::{Player, order};

fn watching() -> Player {
    let inputs = r#"[[1000, "hard"], [2000, "wall-left"], [2000, "hard"], [30000, "hard"]]"#;
    let text = format!(r#"{{"version": 1, "game": "blocks", "seed": 1, "inputs": {inputs}}}"#);
    Player::boot(
        Launch::Watch(Replay::from_json(&text).unwrap().into()),
        "",
        [].into(),
    )
}

#[test]
fn the_viewer_plays_pauses_speeds_up_and_steps_both_ways() {
    let mut player = watching();
    player
        .keys("1500")
        .sees("#1/4 · 0:01")
        .keys("Space 5000")
        .sees("#1/4 · 0:01");
    player
        .keys("Right")
        .sees("#2/4 · 0:02")
        .keys("Left Left")
        .sees("#0/4 · 0:00");
    player
        .keys("Up Up Space 1000")
        .sees("4x")
        .sees("0:04/0:30")
        .keys("End")
        .sees("#4/4");
}

#[test]
fn play_from_here_is_a_new_unranked_game_and_a_restart_comes_back_to_it() {
    let mut player = watching();
    let saved = player
        .keys("Right Right Enter 1500 End Space R 1500")
        .keys("Left")
        .send(Message::FocusLost)
        .files
        .clone();
    assert!(
        saved
            .values()
            .all(|replay| replay.assists().any(|assist| assist == Assist::Start))
    );
    assert!(
        saved
            .values()
            .any(|replay| replay.verify().unwrap().progress.moves == 2)
    );
}

#[test]
fn the_viewer_gives_the_game_as_a_link_and_as_a_file() {
    let mut player = watching();
    player.keys("Tab").click_on("Copy the game as a link");
    assert_eq!(
        Position::read(&player.given, None).unwrap().pages().len(),
        5
    );
    player.keys("Tab").click_on("Save as a file");
    assert_eq!(Replay::from_json(&player.given).unwrap().inputs().len(), 4);
}

#[test]
fn a_finished_game_is_a_record_and_is_found_by_its_mode() {
    let mut player = Player::menu();
    player
        .click_on("Records")
        .sees("Finish a ranked game")
        .keys("Esc")
        .click_on("Blocks");
    player
        .keys("Enter")
        .keys(&"Space ".repeat(15))
        .keys("500")
        .click_on("Menu");
    player
        .click_on("Records")
        .sees("Blocks · Marathon")
        .sees("1 game")
        .keys("Enter")
        .sees("Play from here");
    player
        .keys("Esc Esc")
        .click_on("Replays")
        .keys("Right Right")
        .sees("1 game");
    player.keys("Right").sees("Chains").sees("0 games");
}

#[test]
fn a_race_shows_its_pace_against_the_best() {
    // The best game is taken to be one that cleared its first row after ten seconds.
    let rules = r#""start": {"board": ["IIII....##"], "queue": "I"}"#;
    let text = format!(
        r#"{{"version": 1, "game": "blocks", "mode": "sprint", "seed": 1, {rules},
        "inputs": [[10000, "right"], [10000, "hard"]]}}"#
    );
    let best = r#"{"name": "best", "saved_ms": 0, "played": 0, "game": "blocks", "mode": "sprint",
        "progress": {"status": "won", "time": 1, "score": 0, "moves": 1}, "record": "time",
        "ranked": true}"#;
    let mut player = Player::playing(order(GameKind::Blocks, "sprint", &["IIII....##"], "I"));
    player
        .files
        .insert("best".into(), Replay::from_json(&text).unwrap());
    player.send(Message::Library(vec![serde_json::from_str(best).unwrap()]));
    player.keys("R 1500 2500 Right Space").sees("-7.50");
}

#[test]
fn redo_brings_back_undone_moves_until_another_is_made() {
    let mut player = Player::blocks("practice");
    let whole = player.keys("Home Space End Space Space").game().board;
    assert_eq!(player.keys("U U U Y Y Y Y").game().board, whole);
    assert_eq!(player.keys("U U Left Space Y").game().progress.moves, 2);
}

#[test]
fn three_taps_to_the_wall_are_a_finesse_fault_and_one_slide_is_not() {
    let mut player = Player::blocks("practice");
    player.keys("Home Space").sees("FINESSE FAULTS | 0");
    player
        .keys("Left Left Left Space")
        .sees("FINESSE FAULTS | 1")
        .sees("NEEDS 1 KEY");
}

#[test]
fn the_puyos_that_would_pop_are_marked_but_none_in_the_hidden_row() {
    let marked = |board: &[&str], keys| {
        let mut player = Player::playing(order(GameKind::Chains, "practice", board, "RG"));
        player.keys(keys).frame().rects(Shape::Cursor).len()
    };
    assert_eq!(
        [marked(&["RRR..."], "Right"), marked(&["RRR..."], "End")],
        [3, 0]
    );
    let tall = [["R....."; 3].as_slice(), &["O....."; 9]].concat();
    assert_eq!(marked(&tall, "X X Z Z"), 0);
}

#[test]
fn a_position_is_drawn_by_keys_and_the_mouse_and_then_played() {
    let mut player = Player::menu();
    player
        .click_on("Editor")
        .keys("X Right Space Up L Backspace Tab T I Tab O");
    let cell = player.frame().rects(Shape::Cursor);
    assert!(cell.is_empty());
    let cell = player.keys("Tab").frame().rects(Shape::Cursor)[0];
    player
        .click(cell.shifted(8.0 * cell.w, cell.h).centre())
        .click_on("Copy the position");
    let copied = Position::read(&player.given, None).unwrap().start(0);
    assert_eq!(
        (copied.board.unwrap(), copied.queue),
        (vec!["##.......L".into()], "TI".into())
    );
    let game = player.click_on("Play from here").keys("Left").game();
    assert_eq!(game.hold.unwrap().letter(), 'O');
}

#[test]
fn pasted_text_opens_anywhere_and_a_game_under_it_is_saved() {
    let mut player = Player::blocks("marathon");
    player
        .keys("Space")
        .send(Message::Pasted("https://tinyurl.com/x".into()))
        .sees("short link");
    player.send(Message::Pasted(
        "https://ishikawapuyo.net/simu/pn.html?980_01__200".into(),
    ));
    player
        .sees("Clear them all")
        .keys("Space 4000")
        .sees("Solved!");
    assert_eq!(player.files.len(), 2);
}
