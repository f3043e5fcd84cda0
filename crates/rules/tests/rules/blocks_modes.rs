//! Goals, endings, the bag, the hold, and the modes with boards and pieces of their own.

use std::collections::BTreeSet;

use serde_json::json;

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
    let letters = (
        held.hold.unwrap().letter(),
        held.falling.unwrap().cells[0].1.letter(),
    );
    assert_eq!(letters, ('T', 'I'));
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
    assert_eq!(
        [won.get("status"), won.get("time_ms")],
        [json!("won"), json!(250)]
    );
    assert_eq!(won.get("falling"), json!(null));
}

#[test]
fn ultra_is_won_at_two_minutes() {
    let game = script("blocks", "ultra").queue(&"I".repeat(20));
    assert_eq!(game.then("119999").get("status"), "playing");
    let late = game.then("500000");
    assert_eq!(
        [late.get("status"), late.get("time_ms")],
        [json!("won"), json!(120_000)]
    );
}

#[test]
fn dig_keeps_nine_rows_on_the_board_until_eighteen_are_gone() {
    let mut game = script("blocks", "dig").queue(&"D".repeat(20));
    game = game.set(
        "rules",
        json!({"pieces": [{"name": "D", "turns": [["#"]]}]}),
    );
    for left in (1..=18).rev() {
        let board = game.get("board");
        let rows: Vec<&str> = board
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|r| r.as_str())
            .collect();
        assert_eq!(
            (rows.len(), game.get("status")),
            (left.min(9), json!("playing"))
        );
        assert!(rows.iter().all(|row| row.matches('.').count() == 1));
        game = game.play(&format!(
            "wall-left {} hard",
            "right ".repeat(rows[0].find('.').unwrap())
        ));
    }
    assert_eq!(game.get("status"), "won");
}

#[test]
fn a_blocked_spawn_and_a_lock_above_the_well_both_lose() {
    assert_eq!(
        script("blocks", "marathon")
            .board(&["....#....."; 21])
            .get("status"),
        "lost"
    );
    let high = script("blocks", "marathon")
        .board(&["#####....."; 20])
        .queue("O");
    assert_eq!(high.then("wall-left hard").get("status"), "lost");
    assert_eq!(high.then("wall-right hard").get("status"), "playing");
}

#[test]
fn narrow_spawns_every_piece_on_the_top_row_and_never_kicks() {
    for piece in ["I", "O", "T", "S", "Z", "J", "L"] {
        let cells = script("blocks", "narrow").queue(piece).get("falling");
        assert_eq!(cells[3][1], 16, "{piece}");
    }
    let at_wall = script("blocks", "narrow").queue("I").play("cw wall-left");
    assert_eq!(at_wall.then("cw").get("falling"), at_wall.get("falling"));
}

#[test]
fn a_pentomino_needs_no_code() {
    let long = json!({"name": "I", "picture": [".....", ".....", "#####", ".....", "....."]});
    let game = script("blocks", "practice").set("rules", json!({"pieces": [long]}));
    let game = game.board(&["#########."; 6]).play("cw wall-right hard");
    assert_eq!(
        [game.get("lines"), game.get("board")],
        [json!(5), json!(["#########."])]
    );
}
