//! The settings screen, and sound.

use tilefall_app::{ControlAction, Host, Launch, UserFile};
use tilefall_client::{SETTINGS, Section};
use tilefall_locale::Text;
use tilefall_rules::GameKind;

use crate::robot::{Robot, Setup, Storage};

#[test]
fn a_change_shows_at_once_and_keeps_the_rest_of_the_file() {
    let mut robot = Robot::launch(
        Launch::Menu,
        Storage::with_settings("# mine\nvolume = 50 # quiet\n"),
    );
    robot.click("Settings").tab_to("Sound effects").keys("Left");
    robot.tab_to("Language").keys("Right").sees("Ajustes");
    assert_eq!(
        robot.storage.files.get(UserFile::Settings),
        "# mine\nvolume = 40 # quiet\nlanguage = \"es\"\n"
    );
}

#[test]
fn every_setting_is_on_the_screen_and_survives_a_reload() {
    let hosts = [false, true].map(|is_quiet| Host {
        is_quiet,
        ..Host::default()
    });
    for setting in SETTINGS {
        let host = hosts
            .iter()
            .find(|host| (setting.is_offered)(host))
            .unwrap()
            .clone();
        let mut robot = Robot::start(Setup {
            host,
            ..Setup::default()
        });
        robot.click("Settings").click(match setting.section {
            Section::General => "General",
            Section::Skin => "Skin",
            Section::Handling => "Handling",
        });
        let label = |robot: &Robot| Text::new(robot.app.language()).get(setting.label);
        let before = robot.value(&label(&robot));
        robot.act(&label(&robot), ControlAction::Step(1));
        let changed = robot.value(&label(&robot));
        assert_ne!(changed, before, "{}", setting.key);

        robot.reload();
        assert_eq!(robot.value(&label(&robot)), changed, "{}", setting.key);
        assert_eq!(robot.app.warnings(), [""; 0]);
    }
}

#[test]
fn handling_changed_in_a_pause_is_recorded_in_the_game() {
    let mut robot = Robot::blocks("practice");
    robot.keys("Space Esc").click("Settings").click("Handling");
    robot
        .tab_to("Repeat delay (DAS)")
        .keys("Left Esc")
        .click("Resume");
    assert_eq!(robot.inputs(), "0:hard 0:das:165");
}

#[test]
fn the_try_out_leaves_the_paused_game_under_it_whole() {
    let mut robot = Robot::blocks("marathon");
    robot
        .keys("Space 300 Esc")
        .click("Settings")
        .click("Handling")
        .click("Try the handling");
    // These are enough to fill its well, which then begins again.
    robot
        .keys(&"Left Space 200 ".repeat(20))
        .reads("Try the handling");
    robot.keys("Esc Esc").click("Resume").keys("100 Space");
    assert_eq!(robot.inputs(), "0:hard 400:hard");
}

#[test]
fn a_move_makes_a_sound_unless_sound_is_off() {
    for (settings, sounds) in [("", 1), ("sound = false", 0), ("volume = 0", 0)] {
        let mut robot = Robot::with_settings(settings, GameKind::Blocks, "practice", "T");
        assert_eq!(
            robot.keys("Space").sounds.len(),
            sounds,
            "with `{settings}`"
        );
    }
}
