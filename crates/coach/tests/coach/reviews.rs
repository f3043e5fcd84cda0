//! Verdicts: on the board, against the clock, and across games.

use strum::IntoEnumIterator;
use tilefall_coach::review::{
    Example, GameFaults, Judgement, Purpose, Reason, ReasonKind, Turn, Verdict, accuracy, after,
    weaknesses,
};
use tilefall_coach::{Catalogue, Theme};
use tilefall_rules::{GameKind, Replay, Rules, Tile};

use crate::support::{play, pos_of, practice, read_move, setup, turns_of};

/// An O goes over a well that is ready for a quad. No T comes, to open it again with a spin.
fn covered_well() -> Turn {
    let setup = setup(&practice(""), &["#########."; 4], "OSZLJOSZ");
    play(setup, &["O:i5 j5 i6 j6"]).remove(0)
}

#[test]
fn covering_a_ready_well_is_a_mistake_and_the_well_is_marked() {
    let judgement = covered_well().review().unwrap();
    assert!(judgement.verdict >= Verdict::Mistake, "{judgement:?}");
    let explanation = judgement.explanation.unwrap();
    assert_eq!(explanation.reason, Reason::CoversWell { depth: 4 });
    assert_eq!(explanation.cells, ["j1", "j2", "j3", "j4"].map(pos_of));
}

#[test]
fn a_review_is_the_same_every_time() {
    assert_eq!(covered_well().review(), covered_well().review());
}

#[test]
fn the_move_that_the_coach_suggests_is_judged_best() {
    let mut turn = covered_well();
    turn.played = turn.review().unwrap().best.moves[0].clone();
    assert_eq!(turn.review().unwrap().verdict, Verdict::Best);
}

/// The move is Cold Clear's. Another one reaches a T-spin with the last piece in sight.
#[test]
fn a_gain_that_only_the_end_of_the_queue_shows_makes_no_mistake() {
    #[rustfmt::skip]
    let board = [
        "L.........",
        "L.........",
        "LL........",
    ];
    let mut visible = setup(&practice(""), &board, "OTJIZT").start().visible();
    visible.hold = Tile::new('S');
    let turn = Turn::new(practice(""), visible, read_move("O:d1 e1 d2 e2"));
    assert!(turn.review().unwrap().verdict < Verdict::Mistake);
}

/// A red in the first column fires five steps.
#[rustfmt::skip]
const STAIRS: [&str; 4] = [
    ".GBYR.",
    ".RGBYR",
    ".RGBYR",
    ".RGBYR",
];

fn on_stairs(queue: &str, played: &str) -> Turn {
    let rules = Rules::standard(GameKind::Chains, "practice").unwrap();
    play(setup(&rules, &STAIRS, queue), &[played]).remove(0)
}

#[test]
fn to_fire_a_sound_chain_is_good_though_the_bot_would_build_on() {
    let judgement = on_stairs("RB GY GY", "R:a1 B:a2").review().unwrap();
    assert!(judgement.verdict <= Verdict::Good, "{judgement:?}");
}

#[test]
fn the_better_line_of_chains_runs_on_until_its_chain_pops() {
    let turn = on_stairs("BB GY GY", "B:d5 B:c5");
    let judgement = turn.review().unwrap();
    assert!(judgement.verdict >= Verdict::Inaccuracy, "{judgement:?}");
    let mut board = turn.visible.board.clone();
    let mut steps = 0;
    for made in &judgement.best.moves {
        let after = after(&turn.rules, &board, made);
        steps = after.cleared.len() as u32;
        board = after.board;
    }
    assert!(steps >= 5);
    assert_eq!(judgement.purpose, Some(Purpose::Readies { steps }));
}

fn on_sparse_board(played: &str) -> Judgement {
    #[rustfmt::skip]
    let board = [
        "1.......2",
        ".........",
        "..1111...",
        ".........",
        "3...4....",
    ];
    let rules = Rules::standard(GameKind::Lines, "practice").unwrap();
    play(setup(&rules, &board, ""), &[played])[0]
        .review()
        .unwrap()
}

#[test]
fn on_a_sparse_board_breaking_a_four_costs_more_than_passing_up_the_five() {
    let broken = on_sparse_board("d3-d8");
    assert_eq!(broken.reason(), Some(Reason::BreaksRow { balls: 4 }));
    assert!(broken.verdict >= Verdict::Mistake, "{broken:?}");
    let passed_up = on_sparse_board("i5-i9");
    assert_eq!(passed_up.reason(), Some(Reason::MissesLine { balls: 5 }));
    assert!(passed_up.loss < broken.loss);
}

/// Five O pieces fill two rows. The third is dropped at a time, and after some wasted keys.
fn third_of_five_squares(mode: &str, third_at: u64, wasted: &[&str]) -> Judgement {
    let keys: [&[&str]; 5] = [
        &["wall-left"],
        &["wall-right"],
        wasted,
        &["left", "left"],
        &["right", "right"],
    ];
    let times = [500, 1000, third_at, third_at + 500, third_at + 1000];
    let mut inputs = Vec::new();
    for (time, keys) in times.into_iter().zip(keys) {
        inputs.extend(keys.iter().chain(&["hard"]).map(|key| (time, key)));
    }
    let replay = serde_json::json!({
        "version": 1, "game": "blocks", "mode": mode, "seed": "1",
        "start": {"queue": "OOOOOOOOOOOO"}, "inputs": inputs,
    });
    turns_of(Replay::from_json(&replay.to_string()).unwrap())[2]
        .review()
        .unwrap()
}

#[test]
fn a_long_pause_is_a_mistake_in_a_race_and_nowhere_else() {
    let paused = third_of_five_squares("sprint", 3500, &[]);
    assert_eq!(
        paused.reason(),
        Some(Reason::Hesitates {
            took_ms: 2500,
            usual_ms: 500
        })
    );
    assert_eq!(paused.verdict, Verdict::Mistake);
    assert!(!paused.is_worth_retrying());
    assert_eq!(third_of_five_squares("sprint", 1500, &[]).reason(), None);
    assert_eq!(third_of_five_squares("practice", 3500, &[]).reason(), None);
}

#[test]
fn a_move_of_half_a_second_keeps_nine_tenths_of_its_accuracy_in_a_race() {
    let accuracy_in = |mode| {
        let mut judgement = third_of_five_squares(mode, 1500, &[]);
        judgement.loss = 0;
        accuracy([judgement].iter())
    };
    assert_eq!(accuracy_in("sprint"), Some(90.0));
    assert_eq!(accuracy_in("practice"), Some(100.0));
}

#[test]
fn keys_that_undo_each_other_count_in_a_race() {
    let judgement = third_of_five_squares("sprint", 1500, &["left", "right", "left", "right"]);
    assert_eq!(
        judgement.reason(),
        Some(Reason::ExtraKeys {
            pressed: 4,
            fewest: 0
        })
    );
    assert_eq!(judgement.verdict, Verdict::Inaccuracy);
}

#[test]
fn insights_rank_faults_by_their_cost_and_tell_their_trend() {
    let well = covered_well().review().unwrap();
    let keys = third_of_five_squares("sprint", 1500, &["left", "right", "left", "right"]);
    let fine = third_of_five_squares("sprint", 1500, &[]);
    let older = GameFaults::of(
        &practice(""),
        &[fine.clone(), well.clone(), well, fine.clone()],
    );
    let newer = GameFaults::of(&practice(""), &[keys, fine]);

    let [first, second] = weaknesses(&[&newer, &newer, &older, &older])[..] else {
        panic!("there are two kinds of fault");
    };
    assert_eq!(first.kind, ReasonKind::CoversWell);
    assert_eq!(first.count, 4);
    assert_eq!(first.example, Example { game: 2, index: 1 });
    assert_eq!(first.trend.unwrap().before, 50.0);
    assert_eq!(first.trend.unwrap().name(), "better");
    assert_eq!(second.trend.unwrap().name(), "worse");
}

#[test]
fn every_fault_leads_to_a_lesson_and_to_puzzles_that_exist() {
    let catalogue = Catalogue::shipped().unwrap();
    for kind in ReasonKind::iter() {
        for &game in GameKind::ALL {
            let training = kind.training(game);
            let lesson = &catalogue.lesson(training.lesson).unwrap().lesson;
            if let Some(theme) = training.theme {
                assert_eq!(Theme::named(theme).unwrap().game, lesson.game, "{kind:?}");
            }
        }
    }
}

#[test]
fn topping_out_in_chains_leads_to_the_lesson_that_shows_the_fatal_cell() {
    let training = ReasonKind::BlocksEntry.training(GameKind::Chains);
    assert_eq!(training.lesson, "chains-first");
}
