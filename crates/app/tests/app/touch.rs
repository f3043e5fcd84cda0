//! Fingers on a phone.

use tilefall_app::{Host, Launch, Phase};
use tilefall_draw::{Point, Shape};
use tilefall_rules::GameKind;

use crate::robot::{Robot, Setup, request, sideways_phone, upright_phone};

fn phone(launch: Launch) -> Robot {
    let host = Host {
        has_touch: true,
        ..Host::default()
    };
    Robot::start(Setup {
        launch,
        host,
        surface: upright_phone(),
        ..Setup::default()
    })
}

fn practising() -> Robot {
    phone(Launch::Play(
        request(GameKind::Blocks, "practice", &[], "TTTT").into(),
    ))
}

/// The inputs of a stroke from the middle of the well, by so many tiles, in so long.
fn stroke(across: f32, down: f32, ms: u64) -> String {
    let mut robot = practising();
    let tile = robot.drawing().rects(Shape::Ghost)[0].w;
    let from = Point { x: 220.0, y: 300.0 };
    let to = Point {
        x: from.x + across * tile,
        y: from.y + down * tile,
    };
    robot.pointer(Some(1), Phase::Down, from).wait(ms);
    robot
        .pointer(Some(1), Phase::Move, to)
        .pointer(Some(1), Phase::Up, to);
    robot.inputs().replace(&format!("{ms}:"), "")
}

#[test]
fn gestures_shift_turn_drop_and_hold() {
    assert_eq!(stroke(-2.2, 0.3, 200), "left left");
    assert_eq!(stroke(0.0, 0.0, 80), "cw");
    assert_eq!(stroke(0.0, 2.5, 100), "down down hard");
    assert_eq!(stroke(0.0, 2.5, 900), "down down");
    assert_eq!(stroke(0.0, -3.0, 100), "hold");
}

#[test]
fn one_thumb_holds_a_direction_while_the_other_turns() {
    let mut robot = practising();
    let left = robot.control("Move left").rect.centre();
    robot
        .pointer(Some(2), Phase::Down, left)
        .tap("Turn clockwise")
        .wait(500);
    robot.pointer(Some(2), Phase::Cancel, left);
    assert_eq!(robot.inputs(), "0:+left 0:cw 500:-left");
}

#[test]
fn a_tap_on_the_blank_right_of_a_row_starts_its_mode_unchanged() {
    for mode in ["Marathon", "Sprint"] {
        let mut robot = phone(Launch::Menu);
        let row = robot.tap("Blocks").control(mode).rect;
        robot.tap_at(Point {
            x: row.right() - 2.0,
            y: row.centre().y,
        });
        assert_eq!(robot.storage.stash.len(), 1, "{mode}");
        assert!(
            robot
                .storage
                .stash
                .values()
                .all(|replay| replay.is_ranked())
        );
    }
}

#[test]
fn turning_the_phone_pauses_and_lets_go_of_a_held_button() {
    let mut robot = practising();
    let left = robot.control("Move left").rect.centre();
    robot.pointer(Some(1), Phase::Down, left).wait(50);
    robot
        .resize(sideways_phone())
        .reads("Paused")
        .tap("Resume")
        .wait(500);
    assert_eq!(robot.inputs(), "0:+left 50:-left");
}
