//! From keys to inputs.

use std::collections::BTreeMap;

use tilefall_app::{Key, KeyState, Launch, Message};
use tilefall_rules::GameKind;

use crate::player::{Player, order};

#[test]
fn repeats_of_a_turn_or_a_drop_do_nothing() {
    let keys = format!("+X {} -X +Space {}", "*X ".repeat(10), "*Space ".repeat(10));
    assert_eq!(
        Player::blocks("practice").keys(&keys).inputs(),
        "0:cw 0:hard"
    );
}

#[test]
fn a_turn_does_not_interrupt_a_held_key() {
    assert_eq!(
        Player::blocks("practice")
            .keys("+Left 50 X 900 -Left")
            .inputs(),
        "0:+left 50:cw 950:-left"
    );
}

#[test]
fn where_releases_are_not_reported_each_key_is_one_step() {
    let mut player = Player::blocks("practice");
    for key in [Key::LEFT, Key::LEFT, Key::DOWN, Key::END] {
        player.send(Message::Key(key, KeyState::Tap));
    }
    assert_eq!(player.inputs(), "0:left 0:left 0:down 0:wall-right");
}

#[test]
fn losing_the_focus_pauses_and_releases_every_key() {
    let mut player = Player::blocks("marathon");
    player
        .keys("+Right +Down 100")
        .send(Message::FocusLost)
        .sees("Paused")
        .keys("5000 P 20");
    assert_eq!(player.inputs(), "0:+right 0:+soft 100:-right 100:-soft");
    assert_eq!(player.saved().end().0, 120);
}

#[test]
fn auto_shift_charges_during_the_countdown() {
    let mut player = Player::blocks("sprint");
    player
        .sees("| 3")
        .keys("1000 +Left Space 400")
        .sees("| 1")
        .keys("300 -Left");
    assert_eq!(player.inputs(), "0:+left:500 200:-left");
}

#[test]
fn a_drop_just_after_a_timed_lock_is_not_given_to_the_next_piece() {
    let settings = "[handling]\nsdf = 0";
    let launch = || Launch::Play(order(GameKind::Blocks, "marathon", &[], "").into());
    let pieces = |keys| {
        Player::boot(launch(), settings, BTreeMap::new())
            .keys(keys)
            .game()
            .progress
            .moves
    };
    assert_eq!((pieces("Down 540 Space"), pieces("Down 700 Space")), (1, 2));
}

#[test]
fn in_classic_each_piece_needs_a_fresh_press_of_down() {
    assert_eq!(
        Player::blocks("classic")
            .keys("+Down 4000")
            .game()
            .progress
            .moves,
        1
    );
}

#[test]
fn keys_and_handling_come_from_the_settings() {
    let settings = "[keys]\nleft = ['J', 'H']\n[handling]\ndas_ms = 50\narr_ms = 0";
    let launch = Launch::Play(order(GameKind::Blocks, "practice", &[], "I").into());
    let mut player = Player::boot(launch, settings, BTreeMap::new());
    player.keys("Left +J +H -J 50 -H");
    assert_eq!(player.game().falling.unwrap().cells[0].0.x, 0);
    player.keys("?").sees("Move left | J, H");
}

#[test]
fn undo_asks_once_before_it_unranks_a_game() {
    let mut player = Player::playing(order(GameKind::Blocks, "marathon", &[], ""));
    player
        .keys("Space Space Space U")
        .sees("unranked")
        .keys("Esc");
    assert!(player.saved().is_ranked());
    player.keys("U U U").sees("Unranked");
    assert_eq!(
        (player.game().progress.moves, player.saved().is_ranked()),
        (1, false)
    );
}
