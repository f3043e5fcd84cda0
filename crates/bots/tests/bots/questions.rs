//! Asking a bot: whether it can play, how far it has got, and stopping it.

use std::ops::ControlFlow;

use tilefall_bots::{Level, Question};
use tilefall_rules::{GameKind, Rules, Setup};

fn opening(game: GameKind, mode: &str) -> Question {
    let rules = Rules::standard(game, mode).unwrap();
    let visible = Setup::new(rules.clone(), "test").start().visible();
    Question {
        nodes: 4_000,
        ..Question::new(&rules, &visible, Level::MAX)
    }
}

fn questions() -> Vec<Question> {
    let games = GameKind::ALL.iter();
    games
        .map(|&game| opening(game, game.default_mode()))
        .collect()
}

#[test]
fn a_watched_search_reports_its_way_from_0_to_1_and_gives_the_same_answer() {
    for question in questions() {
        let mut shares = Vec::new();
        let answer = question.answer_watched(&mut |share| {
            shares.push(share);
            ControlFlow::Continue(())
        });
        assert_eq!(answer, question.answer());
        assert_eq!(shares.first(), Some(&0.0));
        assert_eq!(shares.last(), Some(&1.0));
        assert!(shares.is_sorted(), "{shares:?}");
        assert!(shares.iter().any(|share| (0.2..0.8).contains(share)));
    }
}

#[test]
fn a_cancelled_search_is_not_watched_again() {
    for question in questions() {
        for last_call in [1, 2, 5] {
            let mut calls = 0;
            let answer = question.answer_watched(&mut |_| {
                calls += 1;
                if calls < last_call {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            assert!(answer.is_ok());
            assert_eq!(calls, last_call);
        }
    }
}

#[test]
fn a_check_passes_the_default_modes() {
    for &game in GameKind::ALL {
        assert_eq!(opening(game, game.default_mode()).check(), Ok(()));
    }
}

#[test]
fn a_check_names_what_the_bot_needs() {
    let mut question = opening(GameKind::Lines, "classic");
    question.rules = question.rules.with_toml("line_length = 6").unwrap();
    let error = question.check().unwrap_err();
    assert_eq!(error.to_string(), "the lines bot needs lines of five");
}

#[test]
fn an_unknown_level_lists_the_known_ones() {
    let error = "expert".parse::<Level>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "expected 1 to 20, easy, normal, hard, max or tbp:COMMAND"
    );
}

#[test]
fn weights_that_cannot_be_read_are_an_error() {
    let question = Question {
        weights: Some("{".into()),
        ..opening(GameKind::Chains, "practice")
    };
    assert_eq!(
        question.answer().unwrap_err().to_string(),
        "the chains bot needs weights that it can read"
    );
}
