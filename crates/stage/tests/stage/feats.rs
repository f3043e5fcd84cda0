//! The effects of feats.

use tilefall_draw::{Rect, Shape};
use tilefall_rules::{Millis, Replay};
use tilefall_stage::{Look, ReplayPlayer};

use crate::recorder::{Frame, desktop};

const FEAT_AT: u64 = 1000;

/// A game whose one move is made at [`FEAT_AT`].
fn one_move(board: &[&str], queue: &str, keys: &str) -> ReplayPlayer {
    let inputs: Vec<String> = keys
        .split(' ')
        .map(|key| format!(r#"[{FEAT_AT}, "{key}"]"#))
        .collect();
    let text = format!(
        r#"{{"version": 1, "game": "blocks", "mode": "practice", "seed": 1, "end_ms": 5000,
            "start": {{"board": {board:?}, "queue": "{queue}"}}, "inputs": [{}]}}"#,
        inputs.join(", ")
    );
    ReplayPlayer::new(Replay::from_json(&text).expect("it is a replay")).expect("it is sound")
}

#[rustfmt::skip]
fn quad() -> ReplayPlayer {
    one_move(&[
        "#.........",
        "#########.",
        "#########.",
        "#########.",
        "#########.",
    ], "IO", "cw wall-right hard")
}

#[rustfmt::skip]
fn t_spin() -> ReplayPlayer {
    one_move(&[
        "####......",
        "###...####",
        "####.#####",
    ], "TO", "cw floor cw hard")
}

fn perfect_clear() -> ReplayPlayer {
    one_move(&["###....###"], "IO", "hard")
}

fn frame_after(player: &mut ReplayPlayer, age: u64, look: &Look) -> Frame {
    let look = look.at(Millis(FEAT_AT + age));
    player.run_to(look.timing.now, look.timing.reduced_motion);
    Frame::of(&look, |painter| {
        player.paint(look.style.scene.content, &look, painter);
    })
}

fn images(frame: &Frame) -> Vec<(Shape, Rect)> {
    frame
        .images
        .iter()
        .map(|image| (image.shape, image.rect))
        .collect()
}

#[test]
fn only_a_spin_has_rings_only_a_quad_a_beam_and_only_a_perfect_clear_a_banner() {
    let marks = |mut player: ReplayPlayer| {
        let frame = frame_after(&mut player, 150, &desktop());
        let is_beam = |light: &Rect| light.w > 10.0 * light.h && light.w > 400.0;
        [
            !frame.rects_of(Shape::Ring).is_empty(),
            frame.rects_of(Shape::Glow).iter().any(is_beam),
            frame.says("PERFECT") && frame.says("CLEAR!"),
        ]
    };
    assert_eq!(marks(t_spin()), [true, false, false]);
    assert_eq!(marks(quad()), [false, true, false]);
    assert_eq!(marks(perfect_clear()), [false, false, true]);
}

#[test]
fn a_perfect_clear_is_called_out_only_where_it_has_no_banner() {
    let is_called_out =
        |look: &Look| frame_after(&mut perfect_clear(), 150, look).says("PERFECT CLEAR!");
    let mut look = desktop();
    assert!(!is_called_out(&look));
    look.timing.reduced_motion = true;
    assert!(is_called_out(&look));
}

#[test]
fn a_seek_shows_the_same_effects_as_playing_up_to_that_moment() {
    for feat in [quad, t_spin, perfect_clear] {
        let mut played = feat();
        for age in (0..600).step_by(20) {
            let in_turn = frame_after(&mut played, age, &desktop());
            let sought = frame_after(&mut feat(), age, &desktop());
            assert_eq!(images(&in_turn), images(&sought), "after {age} ms");
        }
    }
}

#[test]
fn with_reduced_motion_there_are_no_particles() {
    let has_particles = |mut player: ReplayPlayer, reduced_motion| {
        let mut look = desktop();
        look.timing.reduced_motion = reduced_motion;
        let frame = frame_after(&mut player, 150, &look);
        let mut shapes = frame.images.iter().map(|image| image.shape);
        shapes.any(|shape| matches!(shape, Shape::Chip | Shape::Spark | Shape::Ring))
    };
    for feat in [quad, t_spin, perfect_clear] {
        assert!(has_particles(feat(), false));
        assert!(!has_particles(feat(), true));
    }
}

#[test]
fn the_next_piece_and_its_ghost_are_painted_over_every_particle() {
    for feat in [quad, t_spin, perfect_clear] {
        let frame = frame_after(&mut feat(), 150, &desktop());
        let last = |wanted| frame.images.iter().rposition(|image| image.shape == wanted);
        let first_ghost = frame
            .images
            .iter()
            .position(|image| image.shape == Shape::Ghost);
        assert!(first_ghost > last(Shape::Chip).max(last(Shape::Spark)));
    }
}
