//! Rules that wait for the player, made from every standard mode.

use tilefall_rules::{GameKind, Input, Millis, Replay, Rules, Setup, Status, Turn};

use crate::script::standard_modes;

const HOUR: Millis = Millis(3_600_000);

fn real_time_modes() -> Vec<Rules> {
    let mut modes = standard_modes();
    modes.retain(|rules| rules.game().is_real_time());
    modes
}

fn unhurried_setup(rules: &Rules) -> Setup {
    Setup::new(rules.unhurried().unwrap(), "test")
}

#[test]
fn nothing_happens_in_an_hour() {
    for rules in standard_modes() {
        let mut game = unhurried_setup(&rules).start();
        let before = game.visible();
        game.advance(HOUR, &mut |_, event| panic!("{rules:?}: {event:?}"));
        assert_eq!(game.visible().falling, before.falling, "{rules:?}");
        assert_eq!(game.progress().status, Status::Playing, "{rules:?}");
    }
}

#[test]
fn a_piece_on_the_floor_locks_only_by_a_hard_drop() {
    for rules in real_time_modes() {
        let mut game = unhurried_setup(&rules).start();
        game.input(Input::Floor, &mut |_, _| {}).unwrap();
        game.advance(HOUR, &mut |_, _| {});
        assert_eq!(game.progress().moves, 0, "{rules:?}");
        game.input(Input::HardDrop, &mut |_, _| {}).unwrap();
        assert_eq!(game.progress().moves, 1, "{rules:?}");
    }
}

#[test]
fn a_hard_drop_works_where_the_rules_had_none() {
    let endless = Rules::standard(GameKind::Chains, "endless").unwrap();
    let rules = endless.with_toml("hard_drop = false").unwrap();
    let mut game = unhurried_setup(&rules).start();
    game.input(Input::HardDrop, &mut |_, _| {}).unwrap();
    assert_eq!(game.progress().moves, 1);
}

#[test]
fn the_board_starts_empty_and_has_the_same_size() {
    for rules in real_time_modes() {
        let board = unhurried_setup(&rules).start().visible().board;
        assert_eq!(board, rules.empty_board(), "{rules:?}");
    }
}

#[test]
fn the_same_piece_spawns_in_the_same_place() {
    for rules in real_time_modes() {
        let spawned = |setup: Setup| setup.start().visible().falling.unwrap().cells;
        let usual = spawned(Setup::new(rules.clone(), "test"));
        assert_eq!(spawned(unhurried_setup(&rules)), usual, "{rules:?}");
    }
}

#[test]
fn the_kicks_are_the_same() {
    for mode in GameKind::Blocks.modes() {
        let rules = Rules::standard(GameKind::Blocks, mode).unwrap();
        let unhurried = rules.unhurried().unwrap();
        for piece in rules.dealt_tiles() {
            assert_eq!(
                unhurried.blocks().unwrap().kicks(piece, 0, Turn::Clockwise),
                rules.blocks().unwrap().kicks(piece, 0, Turn::Clockwise),
                "{mode} {piece}"
            );
        }
    }
}

#[test]
fn no_goal_is_left() {
    for rules in standard_modes() {
        let unhurried = rules.unhurried().unwrap();
        let goal_lines = unhurried.blocks().and_then(|blocks| blocks.goal_lines());
        let puzzle_goal = unhurried.chains().and_then(|chains| chains.goal());
        assert_eq!(goal_lines, None, "{rules:?}");
        assert_eq!(puzzle_goal, None, "{rules:?}");
    }
}

#[test]
fn a_replay_under_them_reads_back_with_the_same_rules() {
    for rules in standard_modes() {
        let replay = Replay::new(unhurried_setup(&rules));
        assert_eq!(Replay::from_json(&replay.to_json()), Ok(replay));
    }
}
