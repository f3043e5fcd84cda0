//! The game's clock, and when the app asks to be woken.

use tilefall_app::{Message, Wake};
use tilefall_rules::{GameKind, Millis};

use crate::player::{Player, order};

#[test]
fn the_frame_rate_does_not_change_the_game() {
    let hash = |frame| {
        let mut player = Player::playing(order(GameKind::Chains, "endless", &[], ""));
        player
            .keys("+Left")
            .wait_with_frames(3000, frame)
            .keys("-Left +Down")
            .wait_with_frames(5000, frame);
        player.saved().verify().unwrap().hash
    };
    assert_eq!([33, 7, 4].map(hash), [16; 3].map(hash));
}

#[test]
fn a_suspended_game_pauses_and_does_not_catch_up() {
    let mut player = Player::blocks("marathon");
    player.keys("Left 1000").now.steady += Millis(60_000);
    player.send(Message::Wake).sees("Paused");
    assert!(player.saved().end() <= Millis(1100));
}

#[test]
fn a_still_screen_asks_for_no_wake() {
    assert_eq!(Player::menu().app.wake(), Wake::Never);
    assert_eq!(
        Player::blocks("marathon").keys("Space P").app.wake(),
        Wake::Never
    );
    assert_eq!(
        Player::blocks("practice").keys("Space 5000").app.wake(),
        Wake::Never
    );
    let lines = order(GameKind::Lines, "classic", &[], "");
    assert_eq!(Player::playing(lines).keys("Left").app.wake(), Wake::Never);
}
