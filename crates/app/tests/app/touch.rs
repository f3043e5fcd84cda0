//! Fingers on a phone.

use tilefall_app::{Message, Pointer, Touch};
use tilefall_draw::{Icon, Point, Shape, Surface};

use crate::player::Player;

fn phone() -> Player {
    let mut player = Player::blocks("practice");
    player.send(Message::Resized(Surface::pixels(390, 844)));
    finger(&mut player, 9, Touch::Cancel, Point::default());
    player
}

fn finger(player: &mut Player, id: u32, touch: Touch, at: Point) {
    player.send(Message::Pointer(Pointer {
        finger: Some(id),
        touch,
        at,
    }));
}

/// The inputs of a stroke from the middle of the well, by so many tiles, in so long.
fn stroke(across: f32, down: f32, ms: u64) -> String {
    let mut player = phone();
    let tile = player.frame().rects(Shape::Ghost)[0].w;
    let (from, to) = (
        Point { x: 200.0, y: 300.0 },
        Point {
            x: 200.0 + across * tile,
            y: 300.0 + down * tile,
        },
    );
    finger(&mut player, 1, Touch::Down, from);
    player.wait_with_frames(ms, 16);
    finger(&mut player, 1, Touch::Move, to);
    finger(&mut player, 1, Touch::Up, to);
    player.inputs().replace(&format!("{ms}:"), "")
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
    let mut player = phone();
    let [left, turn] =
        [Icon::Left, Icon::Cw].map(|icon| player.frame().rects(Shape::Icon(icon))[0].centre());
    for (id, touch, at) in [
        (1, Touch::Down, left),
        (2, Touch::Down, turn),
        (2, Touch::Up, turn),
    ] {
        finger(&mut player, id, touch, at);
    }
    player.keys("500");
    finger(&mut player, 1, Touch::Cancel, left);
    assert_eq!(player.inputs(), "0:+left 0:cw 500:-left");
}
