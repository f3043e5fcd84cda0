//! The lessons that we ship, and those that a player writes or pastes.

use tilefall_bots::Move;
use tilefall_coach::{Aim, Catalogue, Drill, Fault, Lesson, Outcome, Words, play_moves};
use tilefall_rules::{GameKind, Page, Pos, Position, RecordedGame, Replay, Tile};

use crate::support::board;

const LANGUAGES: [&str; 5] = ["en", "es", "ru", "ja", "zh"];

/// Plays a drill by its hints alone, one move at a time.
fn outcome_by_hints(drill: &Drill) -> Outcome {
    let mut game = RecordedGame::new(drill.setup().clone());
    loop {
        let outcome = drill.assess(game.replay()).unwrap().outcome;
        if outcome != Outcome::Open {
            return outcome;
        }
        let Some(moves) = drill.remaining_moves(game.replay()).unwrap() else {
            return drill.judge_as_impossible();
        };
        game = play_moves(game, &moves[..1]).unwrap();
    }
}

#[test]
fn every_step_of_every_lesson_can_be_done_as_drawn_and_mirrored() {
    let catalogue = Catalogue::shipped().unwrap();
    let mut undone = Vec::new();
    for listed in GameKind::ALL
        .iter()
        .flat_map(|&game| catalogue.lessons(game))
    {
        for (number, step) in (1..).zip(&listed.lesson.steps) {
            for seed in 0..if step.is_random() { 6 } else { 2 } {
                let drill = step
                    .deal(seed, listed.group == "openers" && seed % 2 == 1)
                    .unwrap();
                let needs_a_way = !matches!(drill.aim(), Aim::Read | Aim::BuildIfPossible);
                let has_no_way = needs_a_way && drill.demonstration().is_none();
                if has_no_way || outcome_by_hints(&drill) != Outcome::Done {
                    undone.push(format!("{} step {number}, seed {seed}", listed.id));
                }
            }
        }
    }
    assert!(undone.is_empty(), "{undone:#?}");
}

#[test]
fn there_are_enough_lessons_and_each_speaks_five_languages() {
    let catalogue = Catalogue::shipped().unwrap();
    for (game, least) in [
        (GameKind::Blocks, 20),
        (GameKind::Chains, 8),
        (GameKind::Lines, 3),
    ] {
        assert!(catalogue.lessons(game).count() >= least, "{game}");
        assert_eq!(
            catalogue.lessons(game).next().unwrap().id,
            format!("{game}-first")
        );
        for listed in catalogue.lessons(game) {
            let lesson = &listed.lesson;
            let steps = lesson.steps.iter().map(|step| &step.words);
            for words in steps.chain([&lesson.title, &lesson.about]) {
                let has =
                    |code| matches!(words, Words::Translated(texts) if texts.contains_key(code));
                assert!(LANGUAGES.into_iter().all(has), "{}: {words:?}", listed.id);
            }
        }
    }
}

fn drill_of(step: &str) -> Drill {
    let text = format!("game = 'blocks'\ntitle = 'Test'\nmirror = true\n[[step]]\n{step}");
    Lesson::read(&text).unwrap().steps[0]
        .deal(1, false)
        .unwrap()
}

/// A piece on some squares, such as `a1 b1 a2 b2`.
fn piece(name: char, squares: &str) -> Move {
    let cell = |square: &str| {
        let x = i32::from(square.as_bytes()[0] - b'a');
        let y = square[1..].parse::<i32>().unwrap() - 1;
        (Pos::new(x, y), Tile::new(name).unwrap())
    };
    Move::Place(squares.split(' ').map(cell).collect(), None)
}

fn outcome_after(drill: &Drill, moves: &[Move]) -> Outcome {
    let game = play_moves(RecordedGame::new(drill.setup().clone()), moves).unwrap();
    drill.assess(game.replay()).unwrap().outcome
}

#[test]
fn a_shape_is_right_in_any_order_and_as_its_mirror() {
    let drill = drill_of("queue = 'OI'\nbuild = ['OO........', 'OOIIII....']");
    let [o, i] = [piece('O', "a1 b1 a2 b2"), piece('I', "c1 d1 e1 f1")];
    assert_eq!(
        outcome_after(&drill, &[o.clone(), i.clone()]),
        Outcome::Done
    );
    assert_eq!(outcome_after(&drill, &[i, o]), Outcome::Done);
    let mirrored = [piece('O', "i1 j1 i2 j2"), piece('I', "e1 f1 g1 h1")];
    assert_eq!(outcome_after(&drill, &mirrored), Outcome::Done);
    assert_eq!(
        outcome_after(&drill, &[piece('O', "b1 c1 b2 c2")]),
        Outcome::Failed(Fault::WrongPlace)
    );
}

#[test]
fn a_bag_that_cannot_build_the_shape_is_a_question() {
    let tower = "any_bag = true\nbuild = ['LLL.......', 'LOO.......', '#OO.......', 'IIII......']"
        .replace('#', ".");
    let i_comes_last = drill_of(&format!("queue = 'LOI'\n{tower}"));
    assert_eq!(i_comes_last.judge_as_impossible(), Outcome::Done);
    let i_comes_second = drill_of(&format!("queue = 'OIL'\n{tower}"));
    assert_eq!(
        i_comes_second.judge_as_impossible(),
        Outcome::Failed(Fault::Possible)
    );
}

#[test]
fn the_trainer_says_at_once_that_a_perfect_clear_is_lost() {
    let drill = drill_of(
        "board = ['######....', '######....']\nqueue = 'OO'\ngoal = { measure = 'perfect-clear' }",
    );
    assert_eq!(
        outcome_after(&drill, &[piece('O', "g1 h1 g2 h2")]),
        Outcome::Open
    );
    assert_eq!(
        outcome_after(&drill, &[piece('O', "h1 i1 h2 i2")]),
        Outcome::Failed(Fault::GoalLost)
    );
}

#[test]
fn stacking_fails_at_a_hole_and_in_the_well() {
    let drill = drill_of("queue = 'SI'\nstack = { pieces = 2, well = 10 }");
    assert_eq!(
        outcome_after(&drill, &[piece('S', "a1 b1 b2 c2")]),
        Outcome::Failed(Fault::Hole)
    );
    assert_eq!(
        outcome_after(&drill, &[piece('I', "g1 h1 i1 j1")]),
        Outcome::Failed(Fault::InWell)
    );
}

#[test]
fn the_pages_of_a_fumen_are_drilled_one_after_another() {
    let mut position = Position::new(
        GameKind::Blocks,
        Page::new(board(&["OO........", "OOIIII...."])),
    );
    position.push_page(Page::new(board(&["OO......L.", "OOIIIILLL."])));
    let lesson = Lesson::read(&position.to_link().unwrap()).unwrap();
    let drills = lesson.steps.iter().map(|step| step.deal(0, false).unwrap());
    let pieces = |drill: Drill| {
        drill
            .remaining_moves(&Replay::new(drill.setup().clone()))
            .unwrap()
            .unwrap()
            .len()
    };
    assert_eq!(drills.map(pieces).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn a_lesson_file_may_have_a_bom_and_crlf() {
    let text = "\u{feff}game = 'chains'\r\ntitle = 'Mine'\r\n\r\n[[step]]\r\nform = ['AAB...']\r\n";
    assert_eq!(Lesson::read(text).unwrap().title.in_language("ja"), "Mine");
}

#[test]
fn a_fault_in_a_lesson_file_is_named_with_its_place() {
    let error = |step: &str| {
        Lesson::read(&format!("game = 'blocks'\ntitle = 'T'\n[[step]]\n{step}"))
            .unwrap_err()
            .to_string()
    };
    assert!(error("sya = 'Hello'").starts_with("line 4: unknown field `sya`"));
    assert!(error("build = ['TT........']").starts_with("step 1: build:"));
    assert!(error("point = 'z99'").starts_with("step 1: point:"));
    assert!(error(&"[[step]]\n".repeat(200)).contains("limit"));
}

#[test]
fn a_step_that_cannot_be_done_is_refused_by_its_number() {
    for step in [
        "moves = ['O y1 z1 y2 z2']",
        "queue = 'TT'\nmoves = ['O a1 b1 a2 b2']",
        "queue = 'O'\ngoal = { measure = 'perfect-clear' }",
    ] {
        let text = format!("game = 'blocks'\ntitle = 'T'\n[[step]]\n[[step]]\n{step}");
        let error = Lesson::read_and_try(&text).unwrap_err().to_string();
        assert!(
            error.starts_with("step 2: its task cannot be done"),
            "{error}"
        );
    }
}

#[test]
fn a_well_too_wide_to_search_is_refused_for_shapes_and_for_stacking() {
    let o = "'..................OO'";
    for task in [
        format!("build = [{o}, {o}]"),
        "stack = { pieces = 3 }".into(),
    ] {
        let text = format!("game = 'blocks'\ntitle = 'T'\nrules.width = 20\n[[step]]\n{task}");
        let error = Lesson::read(&text).unwrap_err().to_string();
        assert!(
            error.contains("columns") || error.contains("wide"),
            "{error}"
        );
    }
}

#[test]
fn a_mirrored_step_has_its_well_on_the_other_side() {
    let text =
        "game = 'blocks'\ntitle = 'T'\n[[step]]\nqueue = 'OO'\nstack = { pieces = 1, well = 10 }";
    let drill = Lesson::read(text).unwrap().steps[0].deal(1, true).unwrap();
    assert_eq!(
        outcome_after(&drill, &[piece('O', "a1 b1 a2 b2")]),
        Outcome::Failed(Fault::InWell)
    );
}

#[test]
fn a_piece_that_a_cleared_row_has_cut_in_two_is_still_one_piece() {
    let filling = board(&["######LLL.", "######IIII", "######L..."]);
    let link = Position::new(GameKind::Blocks, Page::new(filling)).to_link();
    let drill = Lesson::read(&link.unwrap()).unwrap().steps[0].deal(0, false);
    assert_eq!(drill.unwrap().aim(), tilefall_coach::Aim::Build);
}
