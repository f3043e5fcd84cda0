//! One file moves everything between hosts. Restoring merges, and never overwrites.

use tilefall_app::{HostEvent, Launch, UserFile};

use crate::robot::{Robot, Storage};

fn game(seed: u32, drops: usize) -> String {
    let inputs = vec![r#"[0, "hard"]"#; drops].join(",");
    format!(r#"{{"version": 1, "game": "blocks", "seed": {seed}, "inputs": [{inputs}]}}"#)
}

fn storage(files: &[(UserFile, &str)], games: &[(&str, String)]) -> Storage {
    let mut storage = Storage::default();
    for &(file, text) in files {
        storage.files.set(file, text.into());
    }
    for (name, text) in games {
        storage.put(name, text);
    }
    storage
}

fn backup_of(storage: Storage) -> String {
    let mut robot = Robot::launch(Launch::Menu, storage);
    robot.click("Settings").click("Backup");
    robot.click("Back up everything").given.clone()
}

fn restored(backup: &str, here: Storage) -> Robot {
    let mut robot = Robot::launch(Launch::Menu, here);
    robot.send(HostEvent::FileOpened(backup.into()));
    robot
}

fn moves_by_name(robot: &Robot) -> Vec<(&str, u32)> {
    let games = robot.storage.replays.iter();
    games
        .map(|(name, game)| (name.as_str(), game.entry.progress.moves))
        .collect()
}

#[test]
fn a_new_device_gets_everything_and_uses_it_at_once() {
    let files = [
        (UserFile::Settings, "# mine\nlanguage = \"es\"\n"),
        (UserFile::Accounts, "[tokens]\n\"http://a\" = \"secret\"\n"),
        (UserFile::Library, "[starred]\none = true\n"),
    ];
    let there = storage(&files, &[("one", game(1, 1)), ("two", game(2, 2))]);
    let backup = there.everything().into_json().unwrap();
    let mut robot = restored(&backup, Storage::default());

    robot.reads("Partidas nuevas: 2");
    assert_eq!(moves_by_name(&robot), [("one", 1), ("two", 2)]);
    for (file, text) in files {
        assert_eq!(robot.storage.files.get(file), text);
    }
    robot.go("/replays/starred").reads("1 partida");
}

#[test]
fn restoring_twice_adds_nothing() {
    let backup = backup_of(storage(&[], &[("one", game(1, 1))]));
    let once = restored(&backup, storage(&[], &[("one", game(2, 2))]));
    let mut twice = restored(&backup, once.storage);
    twice.reads("New games: 0. Already here: 1.");
    assert_eq!(moves_by_name(&twice), [("one", 2), ("one-2", 1)]);
}

#[test]
fn an_earlier_state_of_a_game_that_is_here_is_no_new_game() {
    let backup = backup_of(storage(&[], &[("one", game(1, 1))]));
    let robot = restored(&backup, storage(&[], &[("one", game(1, 3))]));
    assert_eq!(moves_by_name(&robot), [("one", 3)]);
}

#[test]
fn a_star_follows_its_game_to_another_name() {
    let star = [(UserFile::Library, "[starred]\none = true\n")];
    let backup = backup_of(storage(&star, &[("one", game(1, 1))]));
    let robot = restored(&backup, storage(&[], &[("one", game(2, 1))]));
    let stars = robot.storage.files.get(UserFile::Library);
    assert_eq!(stars, "[starred]\none-2 = true\n");
}

#[test]
fn settings_and_keys_that_are_chosen_here_stay() {
    let theirs = "Theme = 'dark'\nmarks = true\n[keys]\nccw = 'Q'\n";
    let ours = "theme = 'light'\n[keys]\ncw = 'Q'\n";
    let backup = backup_of(Storage::with_settings(theirs));
    let robot = restored(&backup, Storage::with_settings(ours));
    assert_eq!(
        robot.storage.files.get(UserFile::Settings),
        "theme = 'light'\nmarks = true\n[keys]\ncw = 'Q'\n"
    );
}

#[test]
fn an_account_that_is_here_stays_and_the_player_is_told() {
    let theirs = "[tokens]\n'http://a' = 'theirs'\n'http://b' = 'new'\n";
    let ours = "[tokens]\n'http://a' = 'ours'\n";
    let backup = backup_of(storage(&[(UserFile::Accounts, theirs)], &[]));
    let mut robot = restored(&backup, storage(&[(UserFile::Accounts, ours)], &[]));
    robot.reads("another account on http://a;");
    assert_eq!(
        robot.storage.files.get(UserFile::Accounts),
        "[tokens]\n'http://a' = 'ours'\n\"http://b\" = 'new'\n"
    );
}

#[test]
fn a_backup_holds_what_could_not_be_stored() {
    let mut robot = Robot::blocks("practice");
    robot.storage.is_full = true;
    robot.keys("Space Esc").go("/settings/backup");
    robot.storage.is_full = false;
    let backup = robot.click("Back up everything").given.clone();
    restored(&backup, Storage::default()).reads("New games: 1");
}

#[test]
fn a_backup_that_cannot_be_read_says_why_and_changes_nothing() {
    let backup = backup_of(storage(&[], &[("one", game(1, 1))]));
    let newer = backup.replace("\"tilefall_backup\": 1", "\"tilefall_backup\": 2");
    for (text, cause) in [
        (&backup[..backup.len() - 9], "damaged"),
        (&newer, "newer tilefall"),
    ] {
        let mut robot = restored(text, Storage::default());
        assert!(robot.reads(cause).storage.replays.is_empty());
    }
}

#[test]
fn a_damaged_game_in_a_backup_is_named_and_the_others_are_restored() {
    let mut backup = storage(&[], &[("one", game(1, 1)), ("two", game(2, 1))]).everything();
    backup.replays[0].text.truncate(20);
    let mut robot = restored(&backup.into_json().unwrap(), Storage::default());
    robot.reads("Left out as damaged: one.");
    assert_eq!(moves_by_name(&robot), [("two", 1)]);
}

#[test]
fn a_file_that_is_picked_for_restoring_is_never_opened_as_a_position() {
    let mut robot = Robot::menu();
    robot.go("/settings/backup");
    robot.send(HostEvent::FileOpened("v115@bhI8KeAgH".into()));
    assert_eq!(
        robot.reads("no tilefall backup").address(),
        "/settings/backup"
    );
}

#[test]
fn a_restored_game_that_has_been_played_on_is_not_restored_again() {
    let backup = backup_of(storage(&[], &[("one", game(1, 1))]));
    let here = storage(&[], &[("one", game(2, 1)), ("one-2", game(1, 3))]);
    restored(&backup, here).reads("New games: 0");
}
