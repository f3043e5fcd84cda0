//! Reviewing a game, and retrying its mistakes.

use tilefall_app::Launch;
use tilefall_draw::Shape;
use tilefall_rules::{GameKind, Replay};

use crate::player::{Player, order};

/// An O is dropped over the well, with an I in the hold.
fn reviewing() -> Player {
    let text = r#"{"version": 1, "game": "blocks", "mode": "practice", "seed": 1,
        "start": {"board": ["XXXXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX."], "queue": "OSZSZO", "hold": "I"},
        "inputs": [[0, "wall-right"], [0, "hard"]]}"#.replace('X', "#");
    let mut player = Player::boot(
        Launch::Watch(Replay::from_json(&text).unwrap().into()),
        "",
        [].into(),
    );
    player.keys("V");
    player
}

#[test]
fn a_review_gives_the_verdict_its_reason_and_the_better_line() {
    let mut player = reviewing();
    player
        .sees("#1 · Blunder")
        .sees("Misses a perfect clear")
        .sees("Accuracy")
        .sees("1: #1 -");
    assert_eq!(player.frame().rects(Shape::Cursor).len(), 8);
    player.keys("Space Space").sees("2/6");
}

#[test]
fn a_mistake_stays_in_the_list_until_it_is_solved() {
    let mut player = reviewing();
    player
        .keys("Enter")
        .sees("Blocks · Practice · #1")
        .keys("Enter End Space")
        .sees("Blunder");
    let mut later = Player::boot_with(Launch::Menu, player.kept.clone(), [].into());
    later
        .click_on("Mistakes")
        .keys("Enter C X End Space")
        .sees("Solved!")
        .keys("Enter")
        .sees("Review a game");
    Player::boot_with(Launch::Menu, later.kept.clone(), [].into())
        .click_on("Mistakes")
        .sees("Review a game");
}

#[test]
fn each_game_is_reviewed_by_one_key_from_its_result() {
    for game in [GameKind::Blocks, GameKind::Chains] {
        let mut player = Player::playing(order(game, "practice", &[], ""));
        while !player.text().contains("Game over") {
            player.keys("Space 1500");
        }
        player.keys("V End").sees("Blocks the place where");
    }
}
