//! The openers and forms, as a review names them.

use tilefall_coach::review::{Turn, Verdict};
use tilefall_coach::{Aim, Catalogue, play_moves};
use tilefall_rules::{GameKind, RecordedGame, Rules};

use crate::support::{play, practice, setup, turns_of};

const NO_ROWS: &[&str] = &[];

/// Each move's lesson, with a `-` before it if the move leaves the book. Other moves have `.`.
fn book_of(turns: &[Turn]) -> String {
    let name = |turn: &Turn| match &turn.book {
        Some(book) if book.is_followed => book.lesson.clone(),
        Some(book) => format!("-{}", book.lesson),
        None => ".".into(),
    };
    turns.iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn whatever_a_lesson_has_a_player_build_is_named_and_never_worse_than_good() {
    let catalogue = Catalogue::shipped().unwrap();
    let lessons = GameKind::ALL
        .iter()
        .flat_map(|&game| catalogue.lessons(game));
    let mut faults = Vec::new();
    let mut moves = 0;
    let mut off_form = 0;
    for listed in lessons {
        for (step, seed) in listed
            .lesson
            .steps
            .iter()
            .flat_map(|step| (0..4).map(move |seed| (step, seed)))
        {
            let drill = step
                .deal(seed, listed.group == "openers" && seed % 2 == 1)
                .unwrap();
            let is_opener = listed.group == "openers" && drill.aim() == Aim::Build;
            if !is_opener && drill.aim() != Aim::Form {
                continue;
            }
            let start = RecordedGame::new(drill.setup().clone());
            let solution = drill.remaining_moves(start.replay()).unwrap().unwrap();
            let turns = turns_of(play_moves(start, &solution).unwrap().into_replay());
            moves += turns.len();
            let book = book_of(&turns);
            // A form's solver may drop a spare pair on the trigger, which the book must not excuse.
            let is_off_form = |turn: &Turn| !is_opener && turn.book.is_none();
            off_form += turns.iter().filter(|turn| is_off_form(turn)).count();
            let is_good =
                |turn: &Turn| is_off_form(turn) || turn.review().unwrap().verdict <= Verdict::Good;
            if !book.contains(&listed.id) || !turns.iter().all(is_good) {
                faults.push(format!("{}, seed {seed}: {book}", listed.id));
            }
        }
    }
    println!("{moves} moves, of which {off_form} are off their form");
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(moves > 600, "{moves}");
    assert!(off_form * 100 < moves, "{off_form} of {moves}");
}

const DT_QUEUE: &str = "LJISZOTOIJZLSTTOLJSZI";
const DT_FIRST_BAG: [&str; 7] = [
    "L:d1 e1 f1 f2",
    "J:h1 i1 j1 h2",
    "I:g1 g2 g3 g4",
    "S:d2 e2 e3 f3",
    "Z:i2 j2 h3 i3",
    "O:a1 b1 a2 b2",
    "T:d4 e4 f4 e5",
];

fn blocks_game(rules: &Rules, moves: &[&str]) -> Vec<Turn> {
    play(setup(rules, NO_ROWS, DT_QUEUE), moves)
}

#[test]
fn a_piece_over_the_open_column_leaves_the_dt_cannon_and_is_not_excused() {
    let mut moves = DT_FIRST_BAG.to_vec();
    moves.push("O:b3 c3 b4 c4");
    let turns = blocks_game(&practice(""), &moves);
    assert_eq!(book_of(&turns), "dt-cannon ".repeat(7) + "-dt-cannon");
    assert!(turns[7].review().unwrap().verdict >= Verdict::Mistake);
}

#[test]
fn a_piece_in_its_place_leaves_the_book_if_the_rest_cannot_follow() {
    // The S belongs under the T, and has no way in once the T is there.
    let moves = [
        "L:d1 e1 f1 f2",
        "J:h1 i1 j1 h2",
        "I:g1 g2 g3 g4",
        "O:a1 b1 a2 b2",
        "Z:i2 j2 h3 i3",
    ];
    let followed = play(
        setup(&practice("hold = false"), NO_ROWS, "LJIOZSTOIJZ"),
        &moves,
    );
    assert_eq!(book_of(&followed), ["dt-cannon"; 5].join(" "));
    let hopeless = play(
        setup(&practice("hold = false"), NO_ROWS, "LJIOZTSOIJZ"),
        &moves,
    );
    assert!(!book_of(&hopeless).contains("dt-cannon"));
}

#[test]
fn two_pieces_that_fit_an_opener_by_chance_are_no_book() {
    let moves = [DT_FIRST_BAG[0], DT_FIRST_BAG[1], "I:a1 a2 a3 a4"];
    assert_eq!(book_of(&blocks_game(&practice(""), &moves)), ". . .");
}

#[test]
fn a_race_has_no_book() {
    let sprint = Rules::standard(GameKind::Blocks, "sprint").unwrap();
    let turns = blocks_game(&sprint, &DT_FIRST_BAG);
    assert!(turns.iter().all(|turn| turn.book.is_none()));
}

#[test]
fn a_book_move_is_known_without_its_game_as_in_a_retry() {
    let turn = blocks_game(&practice(""), &DT_FIRST_BAG).pop().unwrap();
    let alone = Turn::new(turn.rules, turn.visible, turn.played);
    assert_eq!(book_of(&[alone]), "dt-cannon");
}

fn chains_game(queue: &str, moves: &[&str]) -> Vec<Turn> {
    let rules = Rules::standard(GameKind::Chains, "practice").unwrap();
    play(setup(&rules, NO_ROWS, queue), moves)
}

#[test]
fn gtr_is_named_at_the_right_wall_and_in_other_colours() {
    let moves = ["Y:f1 G:f2", "Y:e1 G:e2", "R:d1 Y:d2", "G:f3 Y:e3"];
    assert_eq!(
        book_of(&chains_game("YG YG RY GY", &moves)),
        "gtr gtr gtr gtr"
    );
}

#[test]
fn a_wrong_colour_leaves_gtr() {
    let moves = ["Y:f1 G:f2", "Y:e1 G:e2", "R:d1 Y:d2", "B:f3 B:e3"];
    assert_eq!(
        book_of(&chains_game("YG YG RY BB", &moves)),
        "gtr gtr gtr -gtr"
    );
}
