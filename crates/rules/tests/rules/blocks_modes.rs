//! Goals, endings, the bag, the hold, and the modes with boards and pieces of their own.

use std::collections::BTreeSet;

use serde_json::json;
use tilefall_rules::{GameKind, Rules, Tile};

use crate::script::script;

#[test]
fn the_seed_deals_a_fresh_bag_of_seven_after_the_given_queue() {
    let plain = script("blocks", "practice")
        .set("rules", json!({"previews": 7}))
        .visible();
    let given = script("blocks", "practice")
        .set("rules", json!({"previews": 7}))
        .queue("O");
    let bag = given.visible().next;
    assert_eq!(bag.iter().collect::<BTreeSet<_>>().len(), 7);
    assert_eq!(bag[1..], plain.next[..6]);
}

#[test]
fn a_piece_can_be_held_once() {
    let held = script("blocks", "practice")
        .queue("TIO")
        .play("hold hold")
        .visible();
    let (_, in_play) = held.falling.unwrap().cells[0];
    assert_eq!(held.hold, Tile::new('T'));
    assert_eq!(in_play.letter(), 'I');
}

#[test]
fn pocket_has_no_hold() {
    assert_eq!(script("blocks", "pocket").play("hold").visible().hold, None);
}

#[test]
fn sprint_is_won_at_forty_lines_and_its_clock_stops() {
    let game = script("blocks", "sprint")
        .set("rules", json!({"width": 4}))
        .queue(&"I".repeat(50));
    let game = game.play(&"hard ".repeat(39));
    assert_eq!(game.get("status"), "playing");
    let won = game.play("250 hard 9000 hard");
    assert_eq!(won.get("status"), "won");
    assert_eq!(won.get("time_ms"), 250);
    assert_eq!(won.get("falling"), json!(null));
}

#[test]
fn ultra_is_won_at_two_minutes() {
    let game = script("blocks", "ultra").queue(&"I".repeat(20));
    assert_eq!(game.then("119999").get("status"), "playing");
    let late = game.then("500000");
    assert_eq!(late.get("status"), "won");
    assert_eq!(late.get("time_ms"), 120_000);
}

#[test]
fn dig_keeps_nine_rows_on_the_board_until_eighteen_are_gone() {
    let mut game = script("blocks", "dig").queue(&"D".repeat(20));
    game = game.set(
        "rules",
        json!({"pieces": [{"name": "D", "turns": [["#"]]}]}),
    );
    for left in (1..=18).rev() {
        let rows = game.rows();
        assert_eq!(rows.len(), left.min(9));
        assert_eq!(game.get("status"), "playing");
        assert!(rows.iter().all(|row| row.matches('.').count() == 1));
        let steps_to_hole = "right ".repeat(rows[0].find('.').unwrap());
        game = game.play(&format!("wall-left {steps_to_hole} hard"));
    }
    assert_eq!(game.get("status"), "won");
}

#[test]
fn a_blocked_spawn_loses() {
    let game = script("blocks", "marathon").board(&["....#....."; 21]);
    assert_eq!(game.get("status"), "lost");
}

#[test]
fn a_lock_above_the_well_loses() {
    let high = script("blocks", "marathon")
        .board(&["#####....."; 20])
        .queue("O");
    assert_eq!(high.then("wall-left hard").get("status"), "lost");
    assert_eq!(high.then("wall-right hard").get("status"), "playing");
}

#[test]
fn narrow_spawns_every_piece_on_the_top_row() {
    for piece in ["I", "O", "T", "S", "Z", "J", "L"] {
        let cells = script("blocks", "narrow").queue(piece).get("falling");
        assert_eq!(cells[3][1], 16, "{piece}");
    }
}

#[test]
fn narrow_never_kicks() {
    let at_wall = script("blocks", "narrow").queue("I").play("cw wall-left");
    assert_eq!(at_wall.then("cw").get("falling"), at_wall.get("falling"));
}

#[test]
fn a_pentomino_needs_no_code() {
    let long = json!({"name": "I", "picture": [".....", ".....", "#####", ".....", "....."]});
    let game = script("blocks", "practice").set("rules", json!({"pieces": [long]}));
    let game = game.board(&["#########."; 6]).play("cw wall-right hard");
    assert_eq!(game.get("lines"), 5);
    assert_eq!(game.rows(), ["#########."]);
}

#[test]
fn finesse_needs_at_most_two_presses_for_an_o_and_one_to_reach_a_wall() {
    let rules = Rules::standard(GameKind::Blocks, "sprint").unwrap();
    let square = Tile::new('O').unwrap();
    let presses = |x| {
        let places = [(x, 3), (x + 1, 3), (x, 4), (x + 1, 4)];
        let cells = places.map(|place| (place.into(), square));
        rules.blocks().unwrap().fewest_presses(&cells).unwrap()
    };
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6, 7, 8].map(presses),
        [1, 2, 2, 1, 0, 1, 2, 2, 1]
    );
}
