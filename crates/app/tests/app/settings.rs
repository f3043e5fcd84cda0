//! The settings screen, and sound.

use tilefall_app::Launch;
use tilefall_rules::GameKind;

use crate::player::{Player, order};

#[test]
fn a_change_shows_at_once_and_keeps_the_rest_of_the_file() {
    let mut player = Player::boot(Launch::Menu, "# mine\nvolume = 50 # quiet\n", [].into());
    player
        .click_on("Settings")
        .keys("Right")
        .sees("Ajustes")
        .keys("Down Down Down Down Down Left");
    assert_eq!(
        player.kept[0],
        "# mine\nvolume = 40 # quiet\nlanguage = \"es\"\n"
    );
}

#[test]
fn a_key_is_rebound_and_its_conflict_is_shown() {
    let mut player = Player::blocks("practice");
    player
        .keys("Esc")
        .click_on("Settings")
        .keys("End Up Up Enter Enter Z");
    player
        .sees("Move left: Z is also Turn anticlockwise")
        .keys("Esc Esc Esc Z");
    assert_eq!(
        (player.inputs().as_str(), player.kept[0].as_str()),
        ("0:+left 0:-left", "[keys]\nleft = [\"Left\", \"Z\"]\n")
    );
}

#[test]
fn handling_changed_in_a_pause_is_recorded_in_the_game() {
    let mut player = Player::blocks("practice");
    player
        .keys("Space Esc")
        .click_on("Settings")
        .keys("End Up Up Up Up Up Up Up Left Esc Esc");
    assert_eq!(player.inputs(), "0:hard 0:das:165");
}

#[test]
fn a_move_makes_a_sound_unless_sound_is_off() {
    for (settings, sounds) in [("", 1), ("sound = false", 0), ("volume = 0", 0)] {
        let launch = Launch::Play(order(GameKind::Blocks, "practice", &[], "T").into());
        assert_eq!(
            Player::boot(launch, settings, [].into())
                .keys("Space")
                .sounds,
            sounds
        );
    }
}
