//! Picking and moving balls.

use tilefall_draw::{Point, Shape};
use tilefall_rules::GameKind;

use crate::player::{Player, order};

fn player() -> Player {
    Player::playing(order(
        GameKind::Lines,
        "practice",
        &["2........", "12......3"],
        "",
    ))
}

fn cell(player: &Player, x: usize, y: usize) -> Point {
    player.frame().rects(Shape::Socket)[y * 9 + x].centre()
}

fn balls_on_board(player: &Player) -> usize {
    let frame = player.frame();
    let sockets = frame.rects(Shape::Socket);
    frame
        .rects(Shape::Ball)
        .iter()
        .filter(|ball| sockets.iter().any(|s| s.contains(ball.centre())))
        .count()
}

#[test]
fn a_ball_moves_by_mouse_or_by_keys() {
    let mut by_mouse = player();
    let (from, to) = (cell(&by_mouse, 8, 0), cell(&by_mouse, 4, 4));
    assert_eq!(by_mouse.click(from).click(to).inputs(), "0:i1-e5");
    let keys = format!("{} Enter Up Space", "Right Down ".repeat(9));
    assert_eq!(player().keys(&keys).inputs(), "0:i1-i2");
}

#[test]
fn a_triple_click_selects_one_ball_and_moves_none() {
    let mut player = player();
    let (first, second) = (cell(&player, 1, 0), cell(&player, 8, 0));
    player
        .click(first)
        .click(second)
        .click(second)
        .click(second);
    assert_eq!(
        (player.frame().rects(Shape::Cursor).len(), player.saves),
        (1, 0)
    );
}

#[test]
fn a_blocked_move_shows_a_cross_and_undo_takes_back_the_last_real_one() {
    let mut player = player();
    let [blocked, free, to, far] =
        [(0, 0), (8, 0), (8, 1), (4, 8)].map(|(x, y)| cell(&player, x, y));
    player.click(free).click(to).keys("1000").click(blocked);
    let empty = (0..9).map(|x| Point {
        x: cell(&player, x, 8).x,
        ..far
    });
    let balls = player.frame().rects(Shape::Ball);
    let target = empty
        .into_iter()
        .find(|&at| !balls.iter().any(|ball| ball.contains(at)))
        .unwrap();
    assert_eq!(player.click(target).frame().rects(Shape::Cross).len(), 1);
    assert_eq!(player.keys("U").inputs(), "");
}

#[test]
fn undo_or_a_restart_during_an_animation_leaves_no_ghost_ball() {
    for key in ["U", "R"] {
        let mut player = player();
        let (from, to) = (cell(&player, 8, 0), cell(&player, 0, 8));
        player.click(from).click(to).keys("50").keys(key);
        assert_eq!(balls_on_board(&player), 4);
    }
}
