//! Getting about.

use tilefall_app::{Launch, Trouble};
use tilefall_draw::Surface;
use tilefall_locale::{Language, Text};
use tilefall_rules::GameKind;

use crate::robot::{Robot, Setup, Storage, request, terminal};

#[test]
fn a_press_and_a_release_move_one_row() {
    assert_eq!(
        Robot::menu().click("Blocks").keys("Down").focused(),
        "Endless"
    );
}

#[test]
fn every_mode_is_started_by_a_click_on_its_label_and_draws_at_any_size() {
    let text = Text::new(Language::English);
    for &game in GameKind::ALL {
        // Matches and puzzles have screens of their own.
        let is_started_here =
            |mode: &&str| *mode != "puzzle" && !game.info().match_modes.contains(mode);
        for mode in game.modes().filter(is_started_here) {
            assert!(text.has(&format!("mode-{mode}")), "{mode} has no name");
            let mut robot = Robot::menu();
            robot
                .click(&text.game(game))
                .click(&text.mode(mode))
                .sees("NEXT");
            let dealt = robot.storage.stash.values().next().unwrap().setup().rules();
            assert_eq!((dealt.game(), dealt.mode()), (game, mode));
            assert!(dealt.is_standard());

            for keys in ["", "Space Esc", "?"] {
                robot.keys(keys);
                for (width, height) in [(1, 1), (7, 900), (900, 7), (390, 844), (960, 640)] {
                    robot.resize(Surface::pixels(width, height));
                    let is_legible = width.min(height) >= 390;
                    assert!(
                        !robot.text().is_empty() || !is_legible,
                        "{game} {mode} at {width}x{height} after `{keys}`"
                    );
                }
            }
        }
    }
}

#[test]
fn a_mode_has_an_option_and_says_when_it_unranks() {
    let mut robot = Robot::menu();
    robot.click("Blocks").keys("Right Right");
    assert_eq!(robot.value("Marathon: Option"), "Level 3");
    robot.click("Marathon · Unranked").sees("LEVEL | 3");
}

#[test]
fn a_shrunken_terminal_pauses_and_takes_no_keys() {
    let mut robot = Robot::start(Setup {
        surface: terminal(),
        ..Setup::default()
    });
    robot.click("Blocks").click("Marathon");
    robot
        .keys("Left")
        .resize(Surface::characters(40, 12))
        .sees("60x22")
        .keys("P 3000 Space");
    robot.resize(terminal()).reads("Paused");
    assert_eq!(robot.saved().end().0, 0);
}

#[test]
fn trouble_is_shown_and_play_goes_on() {
    let mut robot = Robot::blocks("practice");
    robot.send(Trouble::Unsaved("the disk is full".into()));
    robot
        .keys("Space")
        .sees("Could not save, and will try again: the disk is full");
    robot
        .keys("5000 Space")
        .sees("PIECES | 2")
        .does_not_see("disk");
}

#[test]
fn watching_a_bot_does_not_take_away_the_first_lesson() {
    let mut storage = Storage::default();
    let by_a_bot = r#"{"version": 1, "game": "blocks", "seed": 1, "player": "bot:max", "inputs": [[0, "hard"]]}"#;
    storage.put("watched", by_a_bot);
    let robot = Robot::launch(Launch::Menu, storage);
    assert_eq!(robot.text().matches("First lesson").count(), 3);
}

#[test]
fn a_game_that_has_been_played_offers_its_lessons() {
    let mut robot = Robot::playing(request(
        GameKind::Chains,
        "practice",
        &[],
        &"RG BY ".repeat(10),
    ));
    robot.top_out("Space");
    let mut robot = Robot::launch(Launch::Menu, robot.storage);
    assert_eq!(robot.text().matches("First lesson").count(), 2);
    robot.click("Lessons").sees("GTR");
}
