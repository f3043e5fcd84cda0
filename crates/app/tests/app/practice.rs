//! Undo, redo, hints and the other aids to practice.

use tilefall_app::Message;
use tilefall_draw::Shape;
use tilefall_rules::{Assist, GameKind, Pos, Replay};

use crate::reading::marathon;
use crate::robot::{Robot, answer, request};

fn marked_cells(robot: &Robot) -> usize {
    robot.drawing().rects(Shape::Cursor).len()
}

#[test]
fn undo_asks_once_before_it_unranks_a_game() {
    let mut robot = marathon();
    robot
        .keys("Space Space Space U")
        .reads("Undo makes this game unranked")
        .keys("Esc");
    assert!(robot.saved().is_ranked());
    robot.keys("U U U").sees("Unranked");
    assert_eq!(robot.game().progress.moves, 1);
    assert!(!robot.saved().is_ranked());
}

#[test]
fn undo_after_a_ranked_end_asks_nothing_and_leaves_the_result_whole() {
    let mut robot = marathon();
    robot
        .top_out("Space")
        .click("Undo")
        .does_not_read("makes this game unranked");
    robot.does_not_read("Game over").send(Message::Closing);
    let (ended, copies): (Vec<_>, Vec<_>) = robot
        .storage
        .replays
        .values()
        .partition(|stored| stored.entry.is_over());
    assert_eq!([ended.len(), copies.len()], [1, 1]);
    assert!(ended[0].replay.is_ranked());
    assert!(!copies[0].replay.is_ranked());
}

#[test]
fn redo_brings_back_undone_moves_until_another_is_made() {
    let mut robot = Robot::blocks("practice");
    let whole = robot.keys("Home Space End Space Space").game().board;
    assert_eq!(robot.keys("U U U Y Y Y Y").game().board, whole);
    assert_eq!(robot.keys("U U Left Space Y").game().progress.moves, 2);
}

#[test]
fn three_taps_to_the_wall_are_a_finesse_fault_and_one_slide_is_not() {
    let mut robot = Robot::blocks("practice");
    robot.keys("Home Space").sees("FINESSE FAULTS | 0");
    robot
        .keys("Left Left Left Space")
        .sees("FINESSE FAULTS | 1")
        .sees("NEEDS 1 KEY");
}

fn puyos_marked(board: &[&str], keys: &str) -> usize {
    marked_cells(Robot::playing(request(GameKind::Chains, "practice", board, "RG")).keys(keys))
}

#[test]
fn the_puyos_that_would_pop_are_marked() {
    assert_eq!(puyos_marked(&["RRR..."], "Right"), 3);
    assert_eq!(puyos_marked(&["RRR..."], "End"), 0);
}

#[test]
fn a_fourth_red_in_the_hidden_row_marks_nothing() {
    // Two turns lift the pair off the third column, which is 11 high. One more lays its red over
    // the three reds of the second.
    let beside_reds_on = |nuisance| {
        let mut board = [vec![".RO..."; 3], vec![".OO..."; nuisance]].concat();
        if board.len() == 12 {
            board[0] = ".R....";
        }
        let mut robot = Robot::playing(request(GameKind::Chains, "practice", &board, "GR"));
        robot.keys("X X X");
        robot
    };
    for (nuisance, row, marked) in [(8, 12, 3), (9, 13, 0)] {
        let mut robot = beside_reds_on(nuisance);
        assert_eq!(
            marked_cells(&robot),
            marked,
            "with the fourth red in row {row}"
        );
        let landing = robot.game().falling.unwrap().landing;
        let red = landing
            .iter()
            .find(|(_, tile)| tile.letter() == 'R')
            .unwrap();
        assert_eq!(red.0, Pos::new(1, row - 1));
    }
}

#[test]
fn a_hint_asks_once_in_a_ranked_game_and_shows_a_whole_piece() {
    let mut robot = marathon();
    robot
        .keys("Space H")
        .reads("A hint makes this game unranked")
        .click("Hint");
    assert_eq!(marked_cells(&robot), 4);
    assert_eq!(marked_cells(robot.keys("Space")), 0);
    assert_eq!(marked_cells(robot.keys("H")), 4);
    assert_eq!(Vec::from_iter(robot.saved().assists()), [Assist::Hint]);
}

#[test]
fn a_hint_for_a_piece_that_has_been_dropped_is_cancelled_and_never_shown() {
    let mut robot = Robot::blocks("practice");
    robot.holds_bots = true;
    let late_answer = answer(&robot.keys("H").questions[0]);
    assert!(robot.keys("Space").questions.is_empty());
    assert_eq!(marked_cells(robot.send(late_answer)), 0);
}

#[test]
fn a_hint_that_the_bot_cannot_give_warns_of_no_unranking() {
    let mut sixes = request(GameKind::Lines, "classic", &[], "");
    sixes.rules = sixes
        .rules
        .with_toml("name = 'Six'\nline_length = 6")
        .unwrap();
    let mut robot = Robot::playing(sixes);
    robot.keys("H").does_not_read("unranked");
    assert!(robot.app.remark().is_some(), "it says why there is no hint");
    assert_eq!(
        robot.app.warnings(),
        [""; 0],
        "that is not repeated at quit"
    );
    assert!(!robot.keys("Esc").has_control("Hint"));
    let assists = robot.storage.stash.values().flat_map(Replay::assists);
    assert_eq!(Vec::from_iter(assists), [Assist::Rules]);
}

#[test]
fn a_paused_ranked_game_hides_its_stack_and_queue_but_practice_does_not() {
    let tiles_in_pause = |mut robot: Robot| {
        robot
            .keys("Space 1000 Esc")
            .drawing()
            .rects(Shape::Tile)
            .len()
    };
    assert_eq!(tiles_in_pause(marathon()), 0);
    assert!(tiles_in_pause(Robot::blocks("practice")) >= 8);
}
