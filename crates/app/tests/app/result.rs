//! The card that comes up as a game ends.

use tilefall_app::{Host, Launch};
use tilefall_rules::GameKind;

use crate::robot::{Robot, Setup, Storage, request, upright_phone};

#[test]
fn reaching_the_goal_says_that_it_is_a_win() {
    let mut sprint = request(GameKind::Blocks, "sprint", &["###....###"], "I");
    sprint.rules = sprint.rules.with_toml("goal_lines = 1").unwrap();
    let mut robot = Robot::playing(sprint);
    robot
        .keys("2000 Space 600 Space")
        .reads("You win!")
        .sees("TIME | 0:00.500");
}

#[test]
fn hammering_a_drop_key_does_not_skip_the_result() {
    for (settings, key) in [
        ("", "Space"),
        ("[keys]\nhard = 'Enter'", "Enter"),
        ("", "PadUp PadA"),
    ] {
        let mut robot = Robot::with_settings(settings, GameKind::Blocks, "marathon", "");
        robot
            .keys(&format!("{key} 150 ").repeat(60))
            .reads("Game over");
        assert_eq!(robot.storage.replays.len(), 1, "{key}");
    }
}

#[test]
fn a_drop_every_second_does_not_skip_the_result() {
    let mut robot = Robot::blocks("marathon");
    robot.keys(&"Space 1000 ".repeat(30)).reads("Game over");
    assert_eq!(robot.storage.replays.len(), 1);
}

#[test]
fn after_a_rest_the_drop_key_works_the_card() {
    let mut robot =
        Robot::with_settings("[keys]\nhard = 'Enter'", GameKind::Blocks, "marathon", "");
    robot
        .top_out("Enter")
        .wait(1500)
        .tab_to("Play again")
        .keys("Enter")
        .does_not_read("Game over");
}

#[test]
fn hammering_the_glass_where_a_button_comes_up_does_not_skip_the_result() {
    let on_a_phone = || {
        Robot::start(Setup {
            launch: Launch::Play(request(GameKind::Blocks, "marathon", &[], "").into()),
            storage: Storage::default(),
            surface: upright_phone(),
            host: Host {
                has_touch: true,
                ..Host::default()
            },
        })
    };
    let drop_button = on_a_phone().control("Hard drop").rect.centre();
    let play_again = on_a_phone()
        .top_out("Space")
        .control("Play again")
        .rect
        .centre();

    let mut robot = on_a_phone();
    for _ in 0..60 {
        robot.tap_at(drop_button).wait(150);
    }
    robot.reads("Game over");
    assert_eq!(robot.storage.replays.len(), 1);

    // Here a key drops the pieces, so that the taps can be right on the button.
    let mut robot = on_a_phone();
    for _ in 0..60 {
        robot.tap_at(play_again).keys("Space 150");
    }
    robot.reads("Game over");
    assert_eq!(robot.storage.replays.len(), 1);
    robot
        .wait(1500)
        .tap("Play again")
        .does_not_read("Game over");
}
