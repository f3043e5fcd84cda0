//! The table of what differs by game agrees with the games themselves.

use tilefall_rules::{GameKind, Rules, Setup};

#[test]
fn a_game_is_found_by_its_name() {
    for &game in GameKind::ALL {
        assert_eq!(game.info().name.parse(), Ok(game));
    }
}

#[test]
fn a_game_is_found_by_its_alias_in_any_letter_case() {
    assert_eq!(" Tetris ".parse(), Ok(GameKind::Blocks));
    assert_eq!("PUYO".parse(), Ok(GameKind::Chains));
    assert_eq!("color-lines".parse(), Ok(GameKind::Lines));
}

#[test]
fn the_daily_modes_are_ultra_ultra_and_small() {
    assert_eq!(GameKind::Blocks.info().daily_mode, "ultra");
    assert_eq!(GameKind::Chains.info().daily_mode, "ultra");
    assert_eq!(GameKind::Lines.info().daily_mode, "small");
}

#[test]
fn a_game_has_attacks_if_it_has_a_versus_mode() {
    for &game in GameKind::ALL {
        let has_versus = game.modes().any(|mode| mode == "versus");
        assert_eq!(game.info().has_attacks, has_versus, "{game}");
    }
}

#[test]
fn every_match_mode_is_fit_for_a_match_as_it_is() {
    for &game in GameKind::ALL {
        for mode in game.info().match_modes {
            let rules = Rules::standard(game, mode).unwrap();
            assert_eq!(rules.for_match().unwrap(), rules);
        }
    }
}

#[test]
fn a_real_time_game_changes_by_itself() {
    for &game in GameKind::ALL {
        let rules = Rules::standard(game, game.default_mode()).unwrap();
        let next_change = Setup::new(rules, "test").start().next_change();
        assert_eq!(game.info().is_real_time, next_change.is_some(), "{game}");
    }
}

#[test]
fn each_preview_is_the_tiles_of_one_move() {
    for &game in GameKind::ALL {
        let rules = Rules::standard(game, game.default_mode()).unwrap();
        let tiles = usize::from(rules.previews()) * game.info().tiles_per_move;
        let visible = Setup::new(rules, "test").start().visible();
        assert_eq!(visible.next.len(), tiles, "{game}");
    }
}
