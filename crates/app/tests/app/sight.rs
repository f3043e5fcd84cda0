//! Marks, motion, and words that fit.

use std::collections::HashSet;

use tilefall_app::{Language, Launch, Message, Wake};
use tilefall_draw::{Colour, Shape, Sprite, Surface, paint};
use tilefall_rules::GameKind;
use unicode_width::UnicodeWidthStr;

use crate::player::{Player, order};

#[test]
fn with_marks_every_piece_puyo_and_ball_differs_without_its_colour() {
    let games = [
        (GameKind::Blocks, "IOTSZJL#..", Shape::Tile, 8),
        (GameKind::Chains, "RGBYP.", Shape::Puyo, 5),
        (GameKind::Lines, "1234567..", Shape::Ball, 7),
    ];
    for (game, row, shape, kinds) in games {
        let launch = Launch::Play(order(game, "practice", &[row], "").into());
        let sprites = Player::boot(launch, "marks = true", [].into())
            .frame()
            .sprites;
        let grey = |sprite| {
            paint(
                Sprite {
                    colour: Colour::hex(0x808080),
                    ..sprite
                },
                24,
                24,
            )
            .collect::<Vec<_>>()
        };
        let pictures: HashSet<_> = sprites
            .into_iter()
            .filter(|(sprite, _)| sprite.shape == shape)
            .map(|(sprite, _)| grey(sprite))
            .collect();
        assert_eq!(pictures.len(), kinds, "{game}");
    }
}

#[test]
fn with_reduced_motion_a_drop_asks_for_no_frames() {
    for (settings, moves) in [("", true), ("reduced_motion = true", false)] {
        let launch = Launch::Play(order(GameKind::Blocks, "practice", &[], "T").into());
        assert_eq!(
            Player::boot(launch, settings, [].into())
                .keys("Space")
                .app
                .wake()
                == Wake::NextFrame,
            moves
        );
    }
}

#[test]
fn no_words_are_cut_short_in_a_standard_terminal_in_any_language() {
    let ends = "Space 600 ".repeat(40);
    let tours = [
        "? Esc",
        "Enter Right Esc Right Enter Esc Right Enter",
        "Enter Enter Space Esc U",
        &format!("Enter Enter {ends}"),
        &format!("Right Enter Enter {ends}"),
        "Right Right Enter Enter",
        "End Left Enter End Enter",
    ];
    let mut cut = HashSet::new();
    for language in Language::ALL {
        for tour in tours {
            let mut player = Player::boot(
                Launch::Menu,
                &format!("language = '{}'", language.code()),
                [].into(),
            );
            player.send(Message::Resized(Surface::characters(80, 24)));
            for key in tour.split_whitespace() {
                let texts = player.keys(key).frame().texts.into_iter();
                cut.extend(
                    texts
                        .filter(|(text, room)| room.h >= 1.0 && text.width() as f32 > room.w.ceil())
                        .map(|(text, room)| format!("{text} in {}", room.w)),
                );
            }
        }
    }
    assert!(cut.is_empty(), "{cut:#?}");
}

#[test]
fn a_board_has_a_place_on_a_surface_of_any_height() {
    let mut trying = Player::menu();
    trying.click_on("Settings").click_on("Try the handling");
    for mut player in [trying, Player::blocks("practice")] {
        for (width, height) in (0..200).flat_map(|height| [(390, height), (1920, height)]) {
            let frame = player
                .send(Message::Resized(Surface::pixels(width, height)))
                .frame();
            let mut numbers = frame
                .sprites
                .iter()
                .flat_map(|(_, at)| [at.x, at.y, at.w, at.h]);
            assert!(numbers.all(f32::is_finite), "{width}x{height}");
        }
    }
}
