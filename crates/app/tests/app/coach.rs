//! Reviewing a game, and retrying its mistakes.

use std::collections::HashSet;

use strum::IntoEnumIterator;
use tilefall_app::{Commentator, Host, Lane, Language, Launch, Library, UserFile};
use tilefall_coach::review::{Purpose, Reason, ReasonKind};
use tilefall_draw::{Shape, Surface};
use tilefall_rules::GameKind;
use tilefall_ui::Input;

use crate::reading::marathon;
use crate::robot::{Robot, Setup, Storage, answer, request};

/// An O is dropped over the well, with an I in the hold.
const BLUNDER: &str = r##########"{"version": 1, "game": "blocks", "mode": "practice", "seed": 1,
    "start": {"board": ["#########.", "#########.", "#########.", "#########."], "queue": "OSZSZO", "hold": "I"},
    "inputs": [[0, "wall-right"], [0, "hard"]]}"##########;

const MISTAKE: &str = "Blocks · Practice · #1";

fn reviewing() -> Robot {
    let mut robot = Robot::watching(BLUNDER);
    robot.click("Review");
    robot
}

fn waiting_for_the_coach() -> Robot {
    let mut robot = Robot::watching(BLUNDER);
    robot.holds_bots = true;
    robot.click("Review");
    assert_eq!(robot.questions.len(), 1);
    robot
}

#[test]
fn a_review_gives_the_verdict_its_reason_and_the_better_line() {
    let mut robot = reviewing();
    robot
        .reads("#1 · Blunder")
        .reads("Misses a perfect clear")
        .reads("It uses the hold.")
        .reads("Accuracy")
        .reads("#1 Blunder");
    assert_eq!(robot.drawing().rects(Shape::Cursor).len(), 8);
    robot.keys("Space Space").reads("2/6");
}

#[test]
fn a_mistake_stays_in_the_list_until_it_is_solved_and_comes_back_the_next_day() {
    let mut robot = reviewing();
    robot
        .click("Retry my mistakes")
        .click(MISTAKE)
        .keys("End Space")
        .reads("Blunder");

    let mut later = robot.later();
    later
        .click("Mistakes")
        .click(MISTAKE)
        .keys("C X End Space")
        .reads("Solved!");
    later.click("Next").reads("Nothing is due now");
    let mut next_day = later.later();
    next_day
        .click("Mistakes")
        .reads("Nothing is due now")
        .back();
    next_day.now.unix_seconds += 24 * 60 * 60;
    assert!(next_day.click("Mistakes").has_control(MISTAKE));
}

#[test]
fn a_failed_retry_can_show_the_answer_and_be_tried_again() {
    let mut robot = reviewing();
    robot
        .click("Retry my mistakes")
        .click(MISTAKE)
        .keys("End Space")
        .click("Show me");
    assert_eq!(robot.drawing().rects(Shape::Cursor).len(), 4);
    robot.keys("End Space").click("Try again");
    assert_eq!(robot.drawing().rects(Shape::Cursor).len(), 0);
}

#[test]
fn each_game_is_reviewed_by_one_key_from_its_result() {
    for game in [GameKind::Blocks, GameKind::Chains] {
        let mut robot = Robot::playing(request(game, "practice", &[], ""));
        robot
            .top_out("Space")
            .keys("V End")
            .reads("Blocks the place where");
    }
}

#[test]
fn an_unfinished_practice_game_is_reviewed_from_its_pause_card() {
    let mut robot = Robot::blocks("practice");
    robot
        .keys("Space V")
        .reads("Paused")
        .click("Review")
        .reads("Accuracy");
    robot.keys("Esc").click("Resume").keys("Space");
    assert_eq!(robot.inputs(), "0:hard 0:hard");
}

#[test]
fn an_unfinished_ranked_game_offers_no_review() {
    assert!(
        !marathon()
            .keys("Space Esc")
            .reads("Paused")
            .has_control("Review")
    );
}

#[test]
fn stopping_or_leaving_a_review_cancels_its_request() {
    assert!(waiting_for_the_coach().click("Stop").questions.is_empty());
    assert!(waiting_for_the_coach().keys("Esc").questions.is_empty());
}

#[test]
fn a_late_answer_to_a_cancelled_request_does_nothing() {
    let mut robot = waiting_for_the_coach();
    let late_answer = answer(&robot.questions[0]);
    robot
        .click("Stop")
        .click("Resume")
        .send(late_answer)
        .reads("Not reviewed yet");

    let fresh_answer = answer(&robot.questions[0]);
    robot.send(fresh_answer).reads("Blunder");
}

#[test]
fn a_stopped_review_stays_stopped_after_a_look_at_help() {
    let mut robot = waiting_for_the_coach();
    assert!(robot.click("Stop").keys("F1 Esc").questions.is_empty());
}

#[test]
fn a_mistake_from_classic_waits_for_the_player() {
    let mistake = r#"a = '{"game":"blocks","mode":"classic","start":{"queue":"TI"},"tally":{"lines":{"cleared":0,"next_cells":[]}},"number":1,"added":0}'"#;
    let mut storage = Storage::default();
    storage.files.set(UserFile::Mistakes, mistake.into());
    let mut robot = Robot::launch(Launch::Menu, storage);
    robot
        .click("Mistakes")
        .click("Blocks · Classic · #1")
        .keys("120000");
    assert!(!robot.reads("Find a better move").has_control("Next"));
    assert!(robot.keys("Space").has_control("Next"));
}

/// The first bag of a DT cannon, and then an O over its open column.
const DT_CANNON: &str = r#"{"version": 1, "game": "blocks", "mode": "practice", "seed": 1,
    "start": {"queue": "LJISZOTOIJZLST"},
    "inputs": [[0, "hard"], [0, "wall-right"], [0, "hard"], [0, "right"], [0, "cw"], [0, "hard"],
        [0, "hard"], [0, "wall-right"], [0, "hard"], [0, "wall-left"], [0, "hard"], [0, "hard"],
        [0, "wall-left"], [0, "right"], [0, "hard"]]}"#;

#[test]
fn a_review_names_the_opener_says_where_it_was_left_and_leads_to_its_lesson() {
    let mut robot = Robot::watching(DT_CANNON);
    robot.click("Review").reads("#1 · Book: DT Cannon");
    robot.keys("End").reads("Leaves the book here (DT Cannon).");
    robot.click("Lesson").back().keys("T");
    assert_eq!(robot.address(), "/learn/lessons/dt-cannon");
}

#[test]
fn space_goes_through_the_better_line_and_then_through_the_players() {
    let mut robot = reviewing();
    robot
        .keys("Space")
        .reads("The better line 1/6")
        .reads("A perfect clear.");
    robot.keys(&"Space ".repeat(6)).reads("After your move 1/6");
    robot.keys(&"Space ".repeat(6)).reads("#1 · Blunder");
}

#[test]
fn a_review_keeps_every_core_busy_and_puts_their_answers_in_order() {
    let host = Host {
        cores: 3,
        ..Host::default()
    };
    let mut storage = Storage::default();
    storage.put("game", DT_CANNON);
    let mut robot = Robot::start(Setup {
        host,
        storage,
        ..Setup::default()
    });
    robot.holds_bots = true;
    robot.go("/review/game");
    let lanes: HashSet<Lane> = robot
        .questions
        .iter()
        .map(|question| question.lane)
        .collect();
    assert_eq!(lanes.len(), 3);

    while let Some(last) = robot.questions.pop() {
        robot.send(answer(&last));
    }
    robot
        .reads("#1 · Book")
        .keys("End")
        .reads("#8 · ")
        .reads("Leaves the book");
}

#[test]
fn a_hint_says_what_its_move_is_for() {
    let board = ["#########."; 4];
    let mut robot = Robot::playing(request(GameKind::Blocks, "practice", &board, "ISZSZOO"));
    robot.keys("H").reads("A perfect clear.");
}

fn with_insights() -> Robot {
    let mut storage = Storage::default();
    storage.put("first", BLUNDER);
    storage.put("second", &BLUNDER.replace("OSZSZO", "OZSZSO"));
    storage.put(
        "bots",
        &BLUNDER.replace(r#""seed""#, r#""player": "bot:easy", "seed""#),
    );
    let mut robot = Robot::launch(Launch::Menu, storage);
    robot.click("Insights");
    robot
}

#[test]
fn insights_count_a_fault_in_the_players_games_and_not_in_a_bots() {
    with_insights()
        .reads("your last 2 games")
        .reads("1. Missing perfect clears")
        .reads("2 times.");
}

#[test]
fn an_insight_leads_to_its_example_its_lesson_and_its_puzzles() {
    let mut robot = with_insights();
    robot.click("Example").reads("#1 · Blunder").back();
    assert_eq!(robot.keys("1").address(), "/learn/lessons/perfect-clear");
    robot.back().click("Puzzles");
    assert!(
        robot
            .address()
            .starts_with("/learn/blocks/puzzles/perfect-clear")
    );
}

#[test]
fn insights_say_what_to_do_where_there_are_no_games() {
    with_insights()
        .click("Chains")
        .reads("Play or import a few games");
}

#[test]
fn leaving_insights_cancels_their_reviews() {
    let mut storage = Storage::default();
    storage.put("first", BLUNDER);
    let mut robot = Robot::launch(Launch::Menu, storage);
    robot.holds_bots = true;
    robot.click("Insights").reads("Reviewing game 1 of 1");
    assert!(robot.back().questions.is_empty());
}

/// A debug build panics at a message or a variable that is missing.
#[test]
fn every_reason_and_purpose_has_its_words_in_every_language() {
    let numbers = "took_ms usual_ms pressed fewest depth holes lines piece rows pieces better \
        played puyos had left fired steps balls cells moves pair";
    let with_code = |code: &str| {
        let mut fields = serde_json::json!({"code": code, "colour": "Y"});
        for name in numbers.split_whitespace() {
            fields[name] = 2.into();
        }
        fields
    };
    let purposes = "goal perfect-clear spin quad digs slot clears clean fires readies links level \
        line row unblocks opens";
    for language in Language::ALL {
        let commentator = Commentator::new(language);
        let mut sentences = HashSet::new();
        for kind in ReasonKind::iter() {
            let reason: Reason = serde_json::from_value(with_code(kind.code())).unwrap();
            assert!(sentences.insert(commentator.reason(reason)), "{kind:?}");
            assert!(sentences.insert(commentator.weakness(kind)), "{kind:?}");
        }
        for code in purposes.split_whitespace() {
            let purpose: Purpose = serde_json::from_value(with_code(code)).unwrap();
            assert!(sentences.insert(commentator.purpose(purpose)), "{code}");
        }
    }
}

#[test]
fn insights_count_one_side_of_an_imported_match() {
    let mut robot = Robot::menu();
    robot.paste(include_str!("../../../../fuzz/seeds/import/match.ttrm"));
    let entries = robot
        .storage
        .replays
        .values()
        .map(|game| game.entry.clone());
    let library = Library::from_entries(entries.collect());
    let games = library.recent_games(None, 20);
    let names: Vec<_> = games.iter().map(|game| game.player.as_deref()).collect();
    assert_eq!(names, [Some("first"); 2]);
}

#[test]
fn the_cells_of_a_reason_are_marked_and_the_move_list_turns_its_pages() {
    let mut robot = Robot::playing(request(GameKind::Blocks, "practice", &[], &"TZ".repeat(20)));
    robot.top_out("Space").keys("V");
    robot.resize(Surface::pixels(1920, 1080)).sees("Moves 1–10");
    robot.keys("Right").reads("hole");
    assert!(robot.text().split_whitespace().any(|word| word == "!"));
    robot.click("Next page").sees("Moves 11–");
    robot.click("Previous page").sees("Moves 1–10");
}

#[test]
fn the_wheel_steps_through_the_move_list() {
    let mut robot = Robot::playing(request(GameKind::Blocks, "practice", &[], &"TZ".repeat(20)));
    robot.top_out("Space").keys("V Home");
    robot.resize(Surface::pixels(1920, 1080));
    robot.send(Input::Scroll(3)).reads("#2 ·");
    robot.send(Input::Scroll(-3)).reads("#1 ·");
}
