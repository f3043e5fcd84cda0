//! Levels and paces, in whole games.

use std::collections::HashSet;

use tilefall_bots::{BotConfig, Level, Pilot};
use tilefall_rules::{GameKind, Millis, Progress, Rules, Setup, Visible};

/// Lets a bot play alone, until the game ends or has had so many moves.
fn play(rules: &Rules, bot: &str, seed: &str, moves: u32) -> Progress {
    let pilot = Pilot::new(bot.parse().expect("the test names a bot"));
    play_with(pilot, rules, seed, moves).progress
}

fn play_with(mut pilot: Pilot, rules: &Rules, seed: &str, moves: u32) -> Visible {
    let mut game = Setup::new(rules.clone(), seed).start();
    while !game.progress().is_over() && game.progress().moves < moves {
        let step = pilot.act(rules, &game.visible());
        if let Some(question) = step.question {
            pilot.on_answer(question.answer().expect("the bot takes this mode"));
        } else if step.inputs.is_empty() {
            let due = pilot.due().into_iter().chain(game.next_change()).min();
            game.advance(due.expect("something is due"), &mut |_, _| {});
        }
        for input in step.inputs {
            game.input(input, &mut |_, _| {})
                .expect("the input is legal");
        }
    }
    game.visible()
}

#[test]
fn a_pace_is_kept_to_the_millisecond() {
    let versus = Rules::standard(GameKind::Blocks, "versus").unwrap();
    for (bot, period) in [("1@4", 250), ("normal@0.5", 2000), ("6@10", 100)] {
        assert_eq!(
            play(&versus, bot, "1", 100).time,
            Millis(100 * period),
            "{bot}"
        );
    }
}

#[test]
fn a_pilot_that_is_told_to_ask_again_does_so_at_once() {
    let versus = Rules::standard(GameKind::Blocks, "versus").unwrap();
    let mut pilot = Pilot::new("9@1".parse().unwrap());
    let mut visible = Setup::new(versus.clone(), "1").start().visible();
    pilot.act(&versus, &visible);
    visible.progress.time = pilot.due().unwrap();
    assert!(pilot.act(&versus, &visible).question.is_some());
    assert!(pilot.act(&versus, &visible).question.is_none());

    pilot.ask_again();
    assert!(pilot.act(&versus, &visible).question.is_some());
}

#[test]
fn high_gravity_does_not_make_a_bot_faster_than_its_pace() {
    let versus = Rules::standard(GameKind::Blocks, "versus").unwrap();
    let heavy = versus.with_toml("row_us = [50000]").unwrap();
    assert_eq!(play(&heavy, "9@2", "1", 50).time, Millis(25_000));
}

#[test]
fn weak_bots_do_not_top_out_unattacked() {
    for game in [GameKind::Blocks, GameKind::Chains] {
        let versus = Rules::standard(game, "versus").unwrap();
        for bot in ["1", "2", "3", "4", "5"] {
            assert!(!play(&versus, bot, bot, 1000).is_over(), "{game} {bot}");
        }
    }
}

#[test]
fn a_bot_is_written_as_it_is_read() {
    for (text, written) in [("HARD", "hard"), ("20", "max"), ("12@1.50", "12@1.5")] {
        assert_eq!(text.parse::<BotConfig>().unwrap().to_string(), written);
    }
    assert_eq!("3".parse(), Ok(Level::EASY));
    for bad in ["0", "21", "12@", "@2", "12@0", "12@NaN", "12@21", "1@2@3"] {
        assert!(bad.parse::<BotConfig>().is_err(), "{bad}");
    }
}

#[test]
fn bots_of_one_level_play_different_games_from_the_same_pieces() {
    for game in [GameKind::Blocks, GameKind::Chains] {
        let versus = Rules::standard(game, "versus").unwrap();
        let board_of = |opening| {
            let pilot = Pilot::new(Level::NORMAL.into()).with_opening(opening);
            play_with(pilot, &versus, "1", 2).board.to_text()
        };
        let boards: HashSet<_> = (0..4).map(board_of).collect();
        assert!(boards.len() > 2, "{game}: {boards:?}");
    }
}
