//! Getting about.

use std::collections::{BTreeMap, HashSet};

use tilefall_app::{Launch, Message, Trouble};
use tilefall_draw::{Shape, Surface};
use tilefall_rules::GameKind;

use crate::player::{Player, order};

#[test]
fn a_press_and_a_release_move_one_row() {
    Player::menu()
        .keys("Enter Down Enter")
        .sees("Blocks · Endless");
}

#[test]
fn every_mode_is_reached_by_mouse_and_draws_at_any_size() {
    for &game in GameKind::ALL {
        for (index, _) in game.modes().enumerate() {
            let mut player = Player::menu();
            player
                .click_on(&format!("{game:?}"))
                .keys(&"Down ".repeat(index))
                .keys("Enter")
                .sees("NEXT");
            for keys in ["", "Space Esc", "?"] {
                player.keys(keys);
                for (w, h) in [(1, 1), (7, 900), (900, 7), (390, 844), (960, 640)] {
                    assert!(
                        !player
                            .send(Message::Resized(Surface::pixels(w, h)))
                            .text()
                            .is_empty()
                    );
                }
            }
        }
    }
}

#[test]
fn a_mode_has_an_option_and_says_when_it_unranks() {
    let mut player = Player::menu();
    player
        .keys("Enter Right Right")
        .sees("Marathon · Unranked")
        .sees("Level 3")
        .keys("Enter")
        .sees("LEVEL | 3");
}

#[test]
fn reaching_the_goal_says_that_it_is_a_win() {
    let mut order = order(GameKind::Blocks, "sprint", &["###....###"], "I");
    order.rules = order.rules.with_toml("goal_lines = 1").unwrap();
    Player::playing(order)
        .keys("2000 Space 600 Space")
        .sees("You win!")
        .sees("TIME | 0:00.500");
}

#[test]
fn a_shrunken_terminal_pauses_and_takes_no_keys() {
    let mut player = Player::blocks("marathon");
    player
        .keys("Left")
        .send(Message::Resized(Surface::characters(40, 12)))
        .sees("60x22")
        .keys("P 3000 Space");
    player
        .send(Message::Resized(Surface::characters(80, 24)))
        .sees("Paused");
    assert_eq!(player.saved().end().0, 0);
}

#[test]
fn with_marks_on_no_two_kinds_of_piece_look_alike_without_colour() {
    for (game, row, shape) in [
        (GameKind::Blocks, "IOTSZJL#..", Shape::Tile),
        (GameKind::Chains, "RGBYP.", Shape::Puyo),
        (GameKind::Lines, "123456789", Shape::Ball),
    ] {
        let launch = Launch::Play(order(game, "practice", &[row], "").into());
        let sprites = Player::boot(launch, "marks = true", BTreeMap::new())
            .frame()
            .sprites;
        let marks = sprites
            .iter()
            .filter(|(s, _)| s.shape == shape)
            .map(|(s, _)| s.mark.map(|m| m.symbol));
        assert_eq!(
            marks.collect::<HashSet<_>>().len(),
            row.trim_end_matches('.').len()
        );
    }
}

#[test]
fn trouble_is_shown_and_play_goes_on() {
    let mut player = Player::blocks("practice");
    player.send(Message::Trouble(Trouble::Unsaved(
        "the disk is full".into(),
    )));
    player
        .keys("Space")
        .sees("Could not save: the disk is full")
        .keys("5000 Space")
        .sees("PIECES | 2");
    assert!(!player.text().contains("disk"));
}
