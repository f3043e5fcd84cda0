//! Paths, lines, spawns and scores.

use serde_json::json;
use tilefall_rules::{Event, Tally};

use crate::script::{Script, script};

fn balls(game: &Script) -> usize {
    game.visible().board.filled().count()
}

#[rustfmt::skip]
const CORNER: [&str; 6] = ["1.......2",
                           ".........",
                           "1........",
                           "1........",
                           "1........",
                           "1........"];

#[test]
fn each_mode_starts_with_its_balls_and_adds_its_number() {
    for (mode, start, new) in [
        ("classic", 5, 3),
        ("98", 3, 3),
        ("small", 5, 3),
        ("large", 5, 7),
    ] {
        let game = script("lines", mode);
        assert_eq!(balls(&game), start, "{mode}");
        assert_eq!(game.visible().next.len(), new, "{mode}");
    }
    assert_eq!(
        balls(&script("lines", "classic").board(&CORNER).play("i6-i1")),
        6 + 3
    );
}

#[test]
fn a_clear_spawns_nothing_and_keeps_the_preview() {
    let game = script("lines", "classic").board(&CORNER);
    let cleared = game.then("a6-a5");
    assert_eq!(balls(&cleared), 1);
    assert_eq!(cleared.get("score"), 10);
    assert_eq!(cleared.visible().next, game.visible().next);
}

#[test]
fn two_lines_that_meet_at_a_corner_both_vanish() {
    #[rustfmt::skip]
    let board = ["1.......2",
                 ".........",
                 ".1111....",
                 "1........",
                 "1........",
                 "1........",
                 "1........"];
    for (mode, score) in [("classic", 60), ("98", 45)] {
        let game = script("lines", mode).board(&board).play("a7-a5");
        assert_eq!(balls(&game), 1, "{mode}");
        assert_eq!(game.get("score"), score, "{mode}");
    }
}

#[test]
fn a_ball_takes_a_shortest_path() {
    let game = script("lines", "classic")
        .board(&[".2.......", "12......."])
        .play("a1-c1");
    let Event::Moved(path, _) = &game.events()[0] else {
        panic!("the move comes first")
    };
    assert_eq!(path.len(), 7);
}

#[test]
fn an_illegal_move_is_quoted_with_its_cause() {
    let game = script("lines", "classic").board(&["2........", "12......."]);
    for (input, cause) in [
        ("a1-e5", "no path joins"),
        ("e5-e6", "no ball"),
        ("a2-b1", "is taken"),
        ("a2-j1", "leaves the board"),
        ("hard", "no such input"),
    ] {
        let error = game.then(input).error();
        assert!(error.contains(&format!("`{input}`")), "{error}");
        assert!(error.contains(cause), "{error}");
    }
}

fn nearly_full(mode: &str, queue: &str) -> Script {
    #[rustfmt::skip]
    let board = ["23234",
                 "45452",
                 "23234",
                 "4545.",
                 "11116"];
    script("lines", mode)
        .set("rules", json!({"width": 5, "height": 5}))
        .board(&board)
        .queue(queue)
}

#[test]
fn a_line_made_by_the_ball_that_fills_the_board_vanishes_and_play_goes_on() {
    for (mode, score) in [("classic", 0), ("98", 5)] {
        let game = nearly_full(mode, "1").play("e1-e2");
        assert_eq!(game.get("status"), "playing", "{mode}");
        assert_eq!(balls(&game), 20, "{mode}");
        assert_eq!(game.get("score"), score, "{mode}");
    }
}

#[test]
fn a_full_board_loses_and_takes_no_more_moves() {
    let game = nearly_full("classic", "7").play("e1-e2");
    assert_eq!(game.get("status"), "lost");
    assert!(game.play("a1-a2").error().contains("the game is over"));
}

#[test]
fn an_emptied_board_spawns_the_previewed_balls_at_once() {
    let game = script("lines", "classic")
        .board(&["1111.1..."])
        .queue("234")
        .play("f1-e1");
    let board = game.visible().board;
    let mut colours: Vec<char> = board.filled().map(|(_, ball)| ball.letter()).collect();
    colours.sort_unstable();
    assert_eq!(colours, ['2', '3', '4']);
}

#[test]
fn in_98_balls_land_where_they_were_shown_unless_the_cell_is_taken() {
    let game = script("lines", "98").board(&["9........"]).queue("123");
    let Tally::Lines(tally) = game.visible().tally else {
        panic!("a game of Lines")
    };
    let cells = tally.next_cells;
    let square = tilefall_rules::Square::new(cells[0]).unwrap();
    let board = game.play(&format!("a1-{square}")).visible().board;
    let letters: String = cells
        .iter()
        .map(|&cell| board.at(cell).unwrap().letter())
        .collect();
    assert_eq!(letters, "923");
    assert_eq!(board.filled().count(), 4);
}
