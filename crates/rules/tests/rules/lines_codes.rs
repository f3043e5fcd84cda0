//! The code of a Lines position, and each game's form on one line.

use proptest::prelude::*;

use tilefall_rules::{GameKind, Grid, Page, Pos, Position, Tile};

use crate::script::fixed_cases;

/// Forty empty cells, a ball, and forty more.
const CODE: &str = "lines@9x9-357-zn1zn";

fn ball(colour: u32) -> Tile {
    Tile::new(char::from_digit(colour, 10).unwrap()).unwrap()
}

fn centre_ball() -> Position {
    let mut page = Page::new(Grid::new(9, 9));
    page.board.set(Pos::new(4, 4), Some(ball(1))).unwrap();
    page.queue = [3, 5, 7].map(ball).into();
    Position::new(GameKind::Lines, page)
}

#[test]
fn a_code_holds_the_size_the_queue_and_the_cells() {
    assert_eq!(centre_ball().to_code().unwrap(), CODE);
}

#[test]
fn cells_run_from_the_top_left_and_an_empty_queue_is_left_out() {
    let position = Position::read("lines@5x4-12q3", None).unwrap();
    let board = position.pages()[0].board.to_text();
    assert_eq!(board, ["12...", ".....", ".....", "....3"]);
    assert_eq!(position.to_code().unwrap(), "lines@5x4-12q3");
}

#[test]
fn a_code_is_read_bare_or_in_a_url() {
    for text in [
        CODE,
        " LINES@9X9-357-ZN1\nZN. ",
        "https://example.org/?from=lines@9x9-357-zn1zn",
        "<https://example.org/play?a=1&from=lines%409x9-357-zn1zn&b=2#top>",
    ] {
        assert_eq!(Position::read(text, None), Ok(centre_ball()), "{text}");
    }
}

#[test]
fn a_damaged_code_is_refused_with_the_cause() {
    for (code, cause) in [
        ("lines@", "should look like"),
        ("lines@9x9-1-2-3", "should look like"),
        ("lines@9-zzzc", "`9` is no size"),
        ("lines@99999x9-z", "is no size"),
        ("lines@27x9-z", "27 is outside the limit of 4 to 26"),
        ("lines@9x9-357-zn1z", "67 cells, but 9x9 needs 81"),
        ("lines@9x9-357-zn1zn1", "82 cells, but 9x9 needs 81"),
        ("lines@9x9-357-zn0zn", "`0` is no ball"),
        ("lines@9x9-3t7-zn1zn", "`t` is no ball"),
    ] {
        let error = Position::read(code, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{code}: {error}");
    }
}

#[test]
fn a_code_that_is_cut_short_anywhere_is_refused() {
    for length in 0..CODE.len() {
        let part = &CODE[..length];
        assert!(Position::read(part, None).is_err(), "{part}");
    }
}

#[test]
fn the_mark_in_a_comment_is_only_text() {
    let position = Position::read("#########.\ncomment: lines@home", None).unwrap();
    assert_eq!(position.pages()[0].remark(), "lines@home");
}

#[test]
fn another_game_has_no_code() {
    let position = Position::read("#########.", None).unwrap();
    let error = position.to_code().unwrap_err().to_string();
    assert!(error.contains("this is blocks"), "{error}");
}

#[test]
fn a_tile_that_is_no_ball_is_not_written() {
    let mut position = centre_ball();
    position.pages_mut()[0].queue.push(Tile::GARBAGE);
    let error = position.to_code().unwrap_err().to_string();
    assert!(error.contains("`#` is no ball"), "{error}");
}

#[test]
fn each_game_has_a_link() {
    for link in [
        "https://fumen.zui.jp/?v115@bhI8KeAgH",
        "https://www.puyop.com/s/pg0ra09i0",
        CODE,
    ] {
        let position = Position::read(link, None).unwrap();
        assert_eq!(position.to_link().unwrap(), link);
    }
}

proptest! {
    #![proptest_config(fixed_cases(64, 5))]

    #[test]
    fn a_position_of_any_size_comes_back_from_its_code(
        width in 4..=26_u16,
        height in 4..=26_u16,
        balls in prop::collection::vec((0..26, 0..26, 1..=9_u32), 0..200),
        queue in prop::collection::vec(1..=9_u32, 0..12),
    ) {
        let mut page = Page::new(Grid::new(width, height));
        for (x, y, colour) in balls {
            let pos = Pos::new(x % page.board.width(), y % page.board.height());
            page.board.set(pos, Some(ball(colour))).unwrap();
        }
        page.queue = queue.into_iter().map(ball).collect();
        let position = Position::new(GameKind::Lines, page);
        let code = position.to_code().unwrap();
        prop_assert_eq!(Position::read(&code, None), Ok(position));
    }
}
