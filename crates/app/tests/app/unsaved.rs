//! A write that fails is kept and tried again, the player is told, and no wait is endless.

use tilefall_app::{Launch, Message, UserFile, Wake};

use crate::network::Network;
use crate::reading::marathon;
use crate::robot::{Robot, Storage};

const WARNING: &str = "Could not save, and will try again: the disk is full";
const MARATHON: &str = "Blocks · Marathon";

fn fill_the_disk(robot: &mut Robot) -> &mut Robot {
    robot.storage.is_full = true;
    robot
}

fn free_the_disk(robot: &mut Robot) -> &mut Robot {
    robot.storage.is_full = false;
    robot
}

/// A finished game, with its card open in the list of replays.
fn at_a_saved_game(is_full: bool) -> Robot {
    let mut robot = marathon();
    robot.storage.is_full = is_full;
    robot.top_out("Space").click("Menu").click("Replays");
    robot.click(MARATHON);
    robot
}

/// Does something on a full disk, and checks that it is stored once there is room, and not before.
#[track_caller]
fn is_tried_again(mut robot: Robot, act: fn(&mut Robot), is_stored: fn(&Robot) -> bool) {
    act(fill_the_disk(&mut robot));
    robot.wait(60_000).reads(WARNING);
    assert!(!is_stored(&robot));

    free_the_disk(&mut robot).wait(16_000);
    assert!(is_stored(&robot));
    robot
        .reads("Everything is saved now")
        .does_not_read(WARNING);
    assert_eq!(robot.app.warnings(), [""; 0]);
    assert!(robot.app.unsaved().is_empty());
}

#[test]
fn a_finished_game_is_tried_again() {
    is_tried_again(
        marathon(),
        |robot| _ = robot.top_out("Space"),
        |robot| {
            robot
                .storage
                .replays
                .values()
                .any(|game| game.entry.is_over())
        },
    );
}

#[test]
fn a_setting_is_tried_again() {
    is_tried_again(
        Robot::menu(),
        |robot| _ = robot.go("/settings").choose("Theme", "Light"),
        |robot| {
            robot
                .storage
                .files
                .get(UserFile::Settings)
                .contains("light")
        },
    );
}

#[test]
fn a_star_is_tried_again() {
    is_tried_again(
        at_a_saved_game(false),
        |robot| _ = robot.click("Star"),
        |robot| robot.storage.files.get(UserFile::Library).contains("true"),
    );
}

#[test]
fn a_draft_is_tried_again() {
    is_tried_again(
        Robot::menu(),
        |robot| _ = robot.paste("v115@bhI8KeAgH"),
        |robot| robot.storage.files.get(UserFile::Drafts).contains("bhI8"),
    );
}

#[test]
fn a_deletion_is_tried_again() {
    is_tried_again(
        at_a_saved_game(false),
        |robot| _ = robot.click("Delete"),
        |robot| robot.storage.replays.is_empty(),
    );
}

#[test]
fn the_undoing_of_a_deletion_is_tried_again() {
    let mut robot = at_a_saved_game(false);
    robot.click("Delete");
    is_tried_again(
        robot,
        |robot| _ = robot.click("Bring back 1 deleted"),
        |robot| robot.storage.replays.len() == 1,
    );
}

#[test]
fn an_export_is_tried_again() {
    is_tried_again(
        Robot::menu(),
        |robot| _ = robot.go("/settings/backup").click("Back up everything"),
        |robot| !robot.given.is_empty(),
    );
}

#[test]
fn a_restore_is_tried_again() {
    let mut robot = Robot::menu();
    let everything = at_a_saved_game(false).storage.everything();
    robot.given = everything.into_json().unwrap();
    is_tried_again(
        robot,
        |robot| _ = robot.paste(&robot.given.clone()),
        |robot| robot.storage.replays.len() == 1,
    );
}

#[test]
fn a_token_is_tried_again_at_quit() {
    let mut network = Network::of(&[""]);
    fill_the_disk(network.robot(0)).click("Choose a name");
    network.robot(0).types("Ana").keys("Enter");
    let robot = network.robot(0).reads("Online · Ana").reads(WARNING);
    let has_token = |robot: &Robot| {
        robot
            .storage
            .files
            .get(UserFile::Accounts)
            .contains("tokens")
    };
    assert!(!has_token(robot));
    assert!(has_token(free_the_disk(robot).send(Message::Closing)));
}

#[test]
fn a_retry_never_undoes_a_later_change() {
    let mut robot = Robot::menu();
    fill_the_disk(robot.go("/settings")).choose("Theme", "Light");
    free_the_disk(&mut robot)
        .choose("Theme", "Dark")
        .wait(60_000);
    assert!(robot.storage.files.get(UserFile::Settings).contains("dark"));
}

#[test]
fn a_game_that_is_not_stored_is_listed_and_can_be_watched() {
    at_a_saved_game(true).click("Watch").reads("#0/");
}

#[test]
fn a_game_that_is_not_stored_can_be_deleted_and_brought_back() {
    let mut robot = at_a_saved_game(true);
    free_the_disk(robot.click("Delete")).wait(60_000);
    assert!(robot.storage.replays.is_empty());
    robot.click("Bring back 1 deleted");
    assert_eq!(robot.storage.replays.len(), 1);
}

#[test]
fn what_is_still_unsaved_at_quit_is_offered_to_the_host_as_a_backup() {
    let mut robot = at_a_saved_game(true);
    let unsaved = robot.send(Message::Closing).app.unsaved();
    let mut later = Robot::menu();
    later.paste(&unsaved.into_json().unwrap());
    assert!(later.click("Replays").has_control(MARATHON));
}

#[test]
fn storage_that_does_not_answer_is_reported() {
    let mut robot = Robot::menu();
    robot.storage.is_stuck = true;
    robot.go("/settings").choose("Theme", "Light");
    robot.wait(8000).reads("Storage does not answer");
    assert_eq!(robot.app.wake(), Wake::Never);
}

#[test]
fn continue_offers_the_last_game_after_the_clock_is_set_back() {
    let mut robot = Robot::menu();
    robot.now.unix_seconds = 2_000_000_000;
    robot.click("Blocks").click("Marathon").wait(2000);
    robot.top_out("Space").click("Menu");
    robot.now.unix_seconds = 1_000_000_000;
    robot.click("Blocks").click("Practice");
    robot.keys("100 Space").send(Message::Closing);
    assert!(robot.later().has_control("Continue Practice"));
}

#[test]
fn a_damaged_file_is_reported_and_kept() {
    for (file, text) in [
        (UserFile::Accounts, "[tokens\n"),
        (UserFile::Accounts, "[tokens]\n\"http://a\" = 5\n"),
        (UserFile::Mistakes, "a = \n"),
        (UserFile::Mistakes, "a = \"{\"\n"),
    ] {
        let mut storage = Storage::default();
        storage.files.set(file, text.into());
        let mut robot = Robot::launch(Launch::Menu, storage);
        robot.reads(&format!("Could not read {}", file.name()));
        robot.send(Message::Closing);
        assert_eq!(robot.storage.files.get(file), text);
    }
}

#[test]
fn a_setting_keeps_the_spelling_that_the_file_has() {
    let storage = Storage::with_settings("reduced-motion = false\n");
    let mut robot = Robot::launch(Launch::Menu, storage);
    robot.go("/settings").click("Reduced motion");
    let text = robot.storage.files.get(UserFile::Settings);
    assert_eq!(text, "reduced-motion = true\n");
    assert_eq!(robot.later().app.warnings(), [""; 0]);
}

#[test]
fn a_copied_token_is_not_among_what_is_printed_at_quit() {
    let mut network = Network::of(&["Ana"]);
    network.robot(0).click("My devices");
    let robot = network.robot(0).click("Copy my token");
    assert!(!robot.given.is_empty());
    assert_eq!(robot.send(Message::Closing).app.warnings(), [""; 0]);
}
