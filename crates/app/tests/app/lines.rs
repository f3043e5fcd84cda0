//! Picking and moving balls.

use tilefall_app::ControlAction;
use tilefall_draw::{Rect, Shape};
use tilefall_rules::GameKind;

use crate::robot::{Robot, request};

/// The ball on a1 is walled in.
fn playing() -> Robot {
    Robot::playing(request(
        GameKind::Lines,
        "practice",
        &["2........", "12......3"],
        "",
    ))
}

fn balls_drawn_on_board(robot: &Robot) -> usize {
    let drawing = robot.drawing();
    let sockets = drawing.rects(Shape::Socket);
    let is_on_board = |ball: &Rect| sockets.iter().any(|socket| socket.contains(ball.centre()));
    drawing
        .rects(Shape::Ball)
        .into_iter()
        .filter(is_on_board)
        .count()
}

#[test]
fn a_ball_moves_by_mouse() {
    assert_eq!(
        playing().click_cell("i1").click_cell("e5").inputs(),
        "0:i1-e5"
    );
}

#[test]
fn a_ball_moves_by_keys_and_the_cursor_stops_at_the_edge() {
    let keys = format!("{} Enter Up Space", "Right Down ".repeat(9));
    assert_eq!(playing().keys(&keys).inputs(), "0:i1-i2");
}

#[test]
fn a_game_is_played_from_the_semantic_tree_alone() {
    let mut robot = Robot::playing(request(GameKind::Lines, "practice", &["1111....1"], ""));
    assert_eq!(
        robot.act("i1, red", ControlAction::Focus).focused(),
        "i1, red"
    );
    robot
        .act("i1, red", ControlAction::Activate)
        .act("b1, red", ControlAction::Focus);
    robot.act("e1, empty", ControlAction::Activate);
    robot
        .reads("Moved red to e1.")
        .reads("Balls cleared: 5.")
        .reads("a1, empty");
}

#[test]
fn a_triple_click_selects_one_ball_and_moves_none() {
    let mut robot = playing();
    robot
        .click_cell("b1")
        .click_cell("i1")
        .click_cell("i1")
        .click_cell("i1");
    assert_eq!(robot.drawing().rects(Shape::Cursor).len(), 1);
    assert_eq!(robot.saves, 0);
}

#[test]
fn a_blocked_move_shows_a_cross_and_undo_takes_back_the_last_real_one() {
    let mut robot = playing();
    robot
        .click_cell("i1")
        .click_cell("i2")
        .keys("1000")
        .click_cell("a1");
    let mut labels = robot.controls().into_iter().map(|control| control.name);
    let free_cell = labels.find(|label| label.ends_with("empty")).unwrap();
    robot.click(&free_cell).reads("No path leads to");
    assert_eq!(robot.drawing().rects(Shape::Cross).len(), 1);
    assert_eq!(robot.keys("U").inputs(), "");
}

#[test]
fn undo_or_a_restart_during_an_animation_leaves_no_ghost_ball() {
    for key in ["U", "R"] {
        let mut robot = playing();
        robot.click_cell("i1").click_cell("a9").keys("50").keys(key);
        assert_eq!(balls_drawn_on_board(&robot), 4, "after {key}");
    }
}
