//! Building a position, and stepping through one that was pasted.

use tilefall_app::{Host, Input, Phase};
use tilefall_rules::{GameKind, Page, Position, Rules, Tile};

use crate::robot::{Robot, Setup};

fn editing() -> Robot {
    let mut robot = Robot::menu();
    robot.click("Editor");
    robot
}

/// The rows of the position that the editor copies.
fn board(robot: &mut Robot) -> Vec<String> {
    robot.click("Copy the position");
    Position::read(&robot.given, None)
        .unwrap()
        .start(0)
        .board
        .unwrap()
}

/// A fumen of one empty page. Its queue is written as a quiz.
fn fumen_with(comment: &str, queue: &str) -> String {
    let mut page = Page::new(
        Rules::standard(GameKind::Blocks, "practice")
            .unwrap()
            .empty_board(),
    );
    page.comment = comment.into();
    page.queue = queue.chars().filter_map(Tile::new).collect();
    Position::new(GameKind::Blocks, page).to_link().unwrap()
}

#[test]
fn a_position_is_drawn_by_keys_and_the_mouse_and_then_played() {
    let mut robot = editing();
    robot.keys("X Right Space Up L Backspace");
    robot
        .click("Queue")
        .keys("T I")
        .click("Hold")
        .keys("O")
        .click("Board")
        .click_cell("j1");
    assert_eq!(board(&mut robot), ["##.......L"]);
    assert_eq!(
        Position::read(&robot.given, None).unwrap().start(0).queue,
        "TI"
    );

    let game = robot.click("Play from here").keys("Left").game();
    assert_eq!(game.hold.unwrap().letter(), 'O');
}

#[test]
fn a_fast_drag_skips_no_cell_and_is_undone_as_one() {
    let mut robot = editing();
    robot.keys("X Backspace");
    let [from, halfway, to] =
        ["a1, empty", "d1, empty", "h1, empty"].map(|cell| robot.control(cell).rect.centre());
    robot
        .pointer(None, Phase::Down, from)
        .pointer(None, Phase::Move, halfway);
    robot
        .pointer(None, Phase::Move, to)
        .pointer(None, Phase::Up, to);
    assert_eq!(board(&mut robot), ["########.."]);
    assert!(board(robot.click("Undo")).is_empty());
}

#[test]
fn the_queue_is_left_by_a_tap_on_the_board_or_by_a_key() {
    let mut by_finger = editing();
    by_finger.tap("Queue").tap("a1, empty");
    assert_eq!(board(&mut by_finger).len(), 1);

    assert_eq!(board(editing().keys("Q T Q Q X")), ["#........."]);
}

#[test]
fn clearing_can_be_undone() {
    let mut robot = editing();
    robot.keys("X").click("More").click("Clear the board");
    assert!(board(&mut robot).is_empty());
    assert_eq!(board(robot.click("Undo")), ["#........."]);
}

#[test]
fn a_draft_is_kept_through_a_reload() {
    let mut robot = editing();
    robot.keys("X Q T I").reload().reads("Queue: T, I");
    assert_eq!(board(&mut robot), ["#........."]);
}

#[test]
fn editing_a_played_position_keeps_the_built_one_an_undo_away_even_after_a_reload() {
    let mut robot = editing();
    robot
        .keys("X Q I")
        .click("Play from here")
        .keys("End Space Esc")
        .click("Edit the position");
    assert_eq!(board(&mut robot), ["#.....IIII"]);
    assert_eq!(board(robot.reload().click("Undo")), ["#........."]);
    assert_eq!(robot.back().address(), "/");
}

#[test]
fn a_lines_position_is_copied_as_a_link_that_opens() {
    let host = Host {
        home_site: Some("https://example.org".into()),
        ..Host::default()
    };
    let mut robot = Robot::start(Setup {
        host,
        ..Setup::default()
    });
    robot
        .click("Editor")
        .choose("Change the game", "Lines")
        .click("green")
        .click_cell("c2");
    robot.click("Copy the position");
    assert!(
        robot.given.starts_with("https://example.org/?from=lines@"),
        "{}",
        robot.given
    );
    assert_eq!(Robot::menu().paste(&robot.given).cell("c2"), "c2, green");
}

#[test]
fn the_pages_of_a_fumen_are_stepped_through_and_a_reload_keeps_the_page() {
    let link = crate::viewer::watching()
        .click("More")
        .click("Copy the game as a link")
        .given
        .clone();
    let mut robot = Robot::menu();
    robot
        .paste(&link)
        .reads("1/5")
        .click("Next page")
        .click("Next page");
    let third_page = robot.reads("3/5").words();
    assert_eq!(robot.reload().words(), third_page);
    robot.keys("PageUp").reads("2/5");
}

#[test]
fn the_moves_of_a_puyop_link_are_stepped_through() {
    let mut robot = Robot::menu();
    robot.paste("https://www.puyop.com/s/_080g").reads("1/3");
    assert_eq!(robot.cell("a1"), "a1, empty");
    assert_eq!(robot.click("Next page").cell("a1"), "a1, red");
}

#[test]
fn a_long_comment_can_be_read_to_its_end() {
    let comment = format!("{} finis", "Stack flat and keep the well open. ".repeat(60));
    let mut robot = Robot::menu();
    robot
        .paste(&fumen_with(&comment, ""))
        .click("More")
        .click("Comment");
    robot
        .does_not_see("finis")
        .send(Input::Scroll(1000))
        .sees("finis");
}

#[test]
fn a_quiz_is_shown_as_a_queue_and_not_as_its_raw_comment() {
    let link = fumen_with("Find the spin", "TIL");
    assert!(
        Position::read(&link, None).unwrap().pages()[0]
            .comment
            .starts_with("#Q=")
    );
    Robot::menu()
        .paste(&link)
        .does_not_read("#Q=")
        .reads("Find the spin")
        .reads("Queue: T, I, L");
}
