//! Which music plays, and the sounds that warn.

use tilefall_app::{Input, Message};
use tilefall_rules::GameKind;
use tilefall_stage::{Cue, Tune};

use crate::robot::Robot;

fn tune(robot: &Robot) -> Option<Tune> {
    robot.music.map(|music| music.tune)
}

fn times_heard(robot: &Robot, cue: Cue) -> usize {
    let sounds = robot.sounds.iter();
    sounds.filter(|sound| sound.cue() == Some(cue)).count()
}

#[test]
fn the_menu_and_each_game_have_their_tunes() {
    let mut robot = Robot::menu();
    assert_eq!(tune(&robot), Some(Tune::Menu));
    for (address, expected) in [
        ("/modes/blocks", Tune::Blocks),
        ("/editor/chains", Tune::Chains),
        ("/learn/lessons/lines-first", Tune::Lines),
        ("/settings", Tune::Menu),
    ] {
        assert_eq!(tune(robot.go(address)), Some(expected), "{address}");
    }
}

#[test]
fn a_pause_is_silent_and_so_is_a_window_without_the_focus() {
    let mut robot = Robot::blocks("practice");
    assert_eq!(tune(robot.keys("Esc")), None);
    assert_eq!(tune(robot.keys("Esc")), Some(Tune::Blocks));
    assert_eq!(tune(robot.go("/").send(Message::FocusLost)), None);
    assert_eq!(tune(robot.keys("Right")), Some(Tune::Menu));
}

#[test]
fn music_comes_back_with_the_focus_and_not_with_the_wheel() {
    let mut robot = Robot::menu();
    robot.send(Message::FocusLost);
    assert_eq!(tune(robot.send(Message::Input(Input::Scroll(1)))), None);
    assert_eq!(tune(robot.send(Message::FocusGained)), Some(Tune::Menu));
}

#[test]
fn unplugging_a_pad_pauses_a_game_but_leaves_the_menu_its_music() {
    let mut robot = Robot::blocks("practice");
    assert_eq!(tune(robot.send(Message::PadUnplugged)), None);
    assert_eq!(
        tune(robot.go("/").send(Message::PadUnplugged)),
        Some(Tune::Menu)
    );
}

#[test]
fn music_has_a_volume_of_its_own_which_begins_no_louder_than_the_effects() {
    for (settings, volume) in [
        ("", Some(50)),
        ("volume = 20", Some(20)),
        ("volume = 0", None),
        ("volume = 0\nmusic_volume = 80", Some(80)),
        ("music_volume = 0", None),
        ("sound = false\nmusic_volume = 80", None),
    ] {
        let robot = Robot::with_settings(settings, GameKind::Blocks, "practice", "T");
        assert_eq!(robot.music.map(|music| music.volume), volume, "{settings}");
    }
}

#[test]
fn near_the_top_the_music_quickens_and_the_alarm_sounds_once() {
    let mut robot = Robot::with_settings("", GameKind::Blocks, "practice", &"I".repeat(30));
    for _ in 0..10 {
        robot.keys("Space 50");
    }
    assert!(!robot.music.unwrap().is_urgent);
    assert_eq!(times_heard(&robot, Cue::Danger), 0);
    for _ in 10..18 {
        robot.keys("Space 50");
    }
    assert!(robot.music.unwrap().is_urgent);
    assert_eq!(times_heard(&robot, Cue::Danger), 1);
}

#[test]
fn an_undo_near_the_top_does_not_sound_the_alarm_again() {
    let mut robot = Robot::with_settings("", GameKind::Blocks, "practice", &"I".repeat(30));
    for _ in 0..18 {
        robot.keys("Space 50");
    }
    robot.keys("U 50");
    assert!(robot.music.unwrap().is_urgent);
    assert_eq!(times_heard(&robot, Cue::Danger), 1);
}

#[test]
fn an_attack_is_heard_before_its_garbage_rises() {
    let mut robot = Robot::menu();
    robot.click("Versus").click("Start the match");
    while times_heard(&robot, Cue::Incoming) == 0 {
        assert!(
            robot.address().ends_with("running"),
            "the bot never attacked"
        );
        robot.wait(100);
    }
    assert_eq!(times_heard(&robot, Cue::Rise), 0);
}
