//! Puzzles: the rating, the streak, the daily one, and the failed ones that come back.

use tilefall_app::{HostEvent, UserFile};
use tilefall_coach::{Catalogue, Puzzle, Theme};
use tilefall_rules::GameKind;

use crate::robot::Robot;

const DAY: u64 = 24 * 60 * 60;

fn in_run(game: &str, run: &str) -> Robot {
    let mut robot = Robot::menu();
    robot.go(&format!("/learn/{game}/puzzles/{run}"));
    robot
}

fn shown(robot: &Robot) -> Puzzle {
    let address = robot.address();
    let id = address.rsplit('/').next().unwrap();
    Catalogue::shipped().unwrap().puzzle(id).unwrap().clone()
}

fn solve(robot: &mut Robot) -> &mut Robot {
    let solution = shown(robot).drill().unwrap().demonstration().unwrap();
    robot.play_as_in(&solution).sees("Solved")
}

fn rating(robot: &Robot) -> u32 {
    let text = robot.text();
    let (_, after) = text.split_once("Your rating: ").unwrap();
    after.split(' ').next().unwrap().parse().unwrap()
}

fn let_pass(robot: &mut Robot, seconds: u64) {
    robot.now.unix_seconds += seconds;
    robot.go("/learn/blocks/puzzles");
}

#[test]
fn each_theme_gives_a_puzzle_of_its_own_whose_solving_raises_the_rating() {
    for &game in GameKind::ALL {
        for theme in Theme::all_of(game) {
            let mut robot = in_run(game.name(), theme.name);
            assert_eq!(shown(&robot).theme, theme);
            assert!(rating(solve(&mut robot)) > 1000, "{}", theme.name);
        }
    }
}

#[test]
fn the_rating_picks_the_puzzle() {
    let mut robot = Robot::menu();
    robot
        .storage
        .files
        .set(UserFile::Progress, "[ratings]\nblocks = [1600, 60]".into());
    robot.reload().go("/learn/blocks/puzzles/rated");
    assert!(shown(&robot).rating.abs_diff(1600) <= 50);
}

#[test]
fn a_hint_costs_rating_and_solving_afterwards_gives_none_back() {
    let mut robot = in_run("blocks", "rated");
    let after_hint = rating(robot.click("Hint"));
    assert!(after_hint < 1000);
    assert_eq!(rating(solve(&mut robot)), after_hint);
}

#[test]
fn a_reload_keeps_the_puzzle_and_the_next_is_another() {
    let mut robot = in_run("chains", "rated");
    let first = shown(&robot);
    assert_eq!(shown(robot.reload()), first);
    solve(&mut robot).click("Next puzzle");
    assert_ne!(shown(&robot), first);
}

#[test]
fn a_streak_ends_at_the_first_miss_and_its_best_is_kept() {
    let mut robot = in_run("blocks", "streak");
    solve(&mut robot).click("Next puzzle");
    solve(&mut robot).click("Next puzzle");
    robot.sees("In a row: 2").click("Hint").reload();
    robot.sees("In a row: 0 · Best: 2");
}

#[test]
fn the_daily_puzzle_is_the_same_for_everyone_and_changes_with_the_day() {
    let todays = shown(&in_run("blocks", "daily"));
    let mut expert = Robot::menu();
    expert
        .storage
        .files
        .set(UserFile::Progress, "[ratings]\nblocks = [2000, 60]".into());
    expert.reload().go("/learn/blocks/puzzles/daily");
    assert_eq!(shown(&expert), todays);
    let_pass(&mut expert, DAY);
    assert_ne!(shown(expert.click("Daily puzzle")), todays);
}

#[test]
fn a_failed_puzzle_comes_back_after_ever_longer_rests_until_it_is_learnt() {
    let mut robot = in_run("blocks", "rated");
    let failed = shown(robot.click("Hint"));
    for rest in [10 * 60, DAY, 4 * DAY, 14 * DAY] {
        let_pass(&mut robot, rest - 1);
        robot
            .click("Failed puzzles")
            .reads("No failed puzzle is due now");
        let_pass(&mut robot, 1);
        assert_eq!(shown(robot.click("Failed puzzles")), failed);
        solve(&mut robot);
    }
    let_pass(&mut robot, 1000 * DAY);
    assert_eq!(
        robot.click("Failed puzzles").address(),
        "/learn/blocks/puzzles"
    );
}

#[test]
fn a_backup_brings_the_rating_to_a_new_device() {
    let mut robot = in_run("lines", "rated");
    let earned = rating(solve(&mut robot));
    let backup = robot.storage.everything().into_json().unwrap();
    let mut elsewhere = Robot::menu();
    elsewhere.send(HostEvent::FileOpened(backup));
    assert_eq!(rating(elsewhere.go("/learn/lines/puzzles/rated")), earned);
}

#[test]
fn a_solved_puzzle_of_a_streak_does_not_come_again_on_a_reload() {
    let mut robot = in_run("blocks", "streak");
    let solved = shown(solve(&mut robot));
    assert_ne!(shown(robot.reload()), solved);
}

#[test]
fn leaving_a_puzzle_after_a_move_costs_rating() {
    let mut robot = Robot::menu();
    let catalogue = Catalogue::shipped().unwrap();
    let mut puzzles = catalogue.puzzles(GameKind::Blocks);
    let long = puzzles.find(|puzzle| puzzle.solution.len() > 2).unwrap();
    robot.go(&format!("/learn/blocks/puzzles/rated/{}", long.id));
    robot.sees("counts as a miss").keys("Space");
    robot.go("/learn/blocks/puzzles/rated");
    assert!(rating(&robot) < 1000);
}
