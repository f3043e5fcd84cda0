//! The game's clock, and when the app asks to be woken.

use tilefall_app::{Message, Wake};
use tilefall_rules::{GameKind, Millis};

use crate::reading::marathon;
use crate::robot::{Robot, request};

#[test]
fn the_frame_rate_does_not_change_the_game() {
    let hash = |frame| {
        let mut robot = Robot::playing(request(GameKind::Chains, "endless", &[], ""));
        robot.keys("+Left").wait_with_frames(3000, frame);
        robot.keys("-Left +Down").wait_with_frames(5000, frame);
        robot.saved().verify().unwrap().hash
    };
    for frame in [33, 7, 4] {
        assert_eq!(hash(frame), hash(16), "with frames of {frame} ms");
    }
}

#[test]
fn a_suspended_game_pauses_and_does_not_catch_up() {
    let mut robot = Robot::blocks("marathon");
    robot.keys("Left 1000").now.steady += Millis(60_000);
    robot.send(Message::Wake).reads("Paused");
    assert!(robot.saved().end() <= Millis(1100));
}

#[test]
fn a_game_at_rest_asks_for_no_wake() {
    assert_eq!(
        Robot::blocks("marathon").keys("Space P").app.wake(),
        Wake::Never
    );
    assert_eq!(
        Robot::blocks("practice").keys("Space 5000").app.wake(),
        Wake::Never
    );
    assert_eq!(
        marathon().top_out("Space").keys("5000").app.wake(),
        Wake::Never
    );
    let lines = request(GameKind::Lines, "classic", &[], "");
    assert_eq!(Robot::playing(lines).keys("Left").app.wake(), Wake::Never);
}

#[test]
fn a_still_screen_asks_for_no_wake() {
    let addresses = "/ /modes/blocks /versus /bots /replays /records /mistakes /editor /settings \
        /settings/controls/keys /settings/handling/try /help /online /open";
    for address in addresses.split_whitespace() {
        let mut robot = Robot::menu();
        assert_eq!(robot.go(address).address(), address);
        assert_eq!(robot.app.wake(), Wake::Never, "{address}");
    }
    assert_eq!(
        crate::viewer::watching().keys("1100 Space").app.wake(),
        Wake::Never
    );
}
