//! The built-in skins, and a player's own.

use std::collections::HashSet;

use tilefall_app::{HostEvent, Trouble, UserFile};
use tilefall_draw::{Colour, Finish, Pixels, Shape, Sprite, paint};

use crate::robot::{Robot, Setup, Storage};

fn first_mino(robot: &Robot) -> Sprite {
    let mut sprites = robot
        .drawing()
        .sprites
        .into_iter()
        .map(|drawn| drawn.sprite);
    sprites.find(|sprite| sprite.shape == Shape::Tile).unwrap()
}

fn green_picture(width: u32, height: u32) -> HostEvent {
    let rgba = [0, 255, 0, 255].repeat((width * height) as usize);
    HostEvent::PictureOpened(Pixels { width, rgba })
}

fn at_skins(storage: Storage) -> Robot {
    let mut robot = Robot::start(Setup {
        storage,
        ..Setup::default()
    });
    robot.click("Settings").click("Skin");
    robot
}

#[track_caller]
fn assert_is_green(robot: &Robot) {
    assert_eq!(first_mino(robot).finish, Finish::Sheet);
    assert_eq!(first_mino(robot).colour, Colour::hex(0x00ff00));
}

#[test]
fn each_built_in_skin_paints_a_mino_differently() {
    let pictures: HashSet<Vec<_>> = ["glossy", "flat", "neon", "pixel"]
        .iter()
        .map(|name| at_skins(Storage::with_settings(&format!("skin = '{name}'"))))
        .map(|robot| paint(first_mino(&robot), None, 24, 24).collect())
        .collect();
    assert_eq!(pictures.len(), 4);
}

#[test]
fn a_sheet_becomes_the_skin_and_outlasts_a_reload() {
    let mut robot = at_skins(Storage::default());
    robot
        .send(green_picture(72, 8))
        .sees("Your sheet is now the skin.");
    assert_is_green(&robot);
    assert_is_green(robot.reload());
}

#[test]
fn the_largest_sheet_fits_its_file() {
    let mut robot = at_skins(Storage::default());
    robot.send(green_picture(900, 300)).reload();
    assert_is_green(&robot);
}

#[test]
fn a_picture_of_another_shape_is_refused_with_its_size_and_the_skin_stays() {
    let mut robot = at_skins(Storage::default());
    robot.send(green_picture(72, 8));
    robot
        .send(green_picture(100, 40))
        .sees("This picture is 100x40.");
    assert_is_green(robot.reload());
}

#[test]
fn a_transparent_picture_is_refused_and_the_skin_stays() {
    let mut robot = at_skins(Storage::default());
    let clear = Pixels {
        width: 72,
        rgba: vec![0; 4 * 72 * 8],
    };
    robot
        .send(green_picture(72, 8))
        .send(HostEvent::PictureOpened(clear))
        .sees("wholly transparent");
    assert_is_green(robot.reload());
}

#[test]
fn a_second_unreadable_file_is_named_beside_the_first() {
    let mut robot = at_skins(Storage::default());
    for file in ["first.png", "second.png"] {
        robot.send(HostEvent::Trouble(Trouble::Unreadable {
            file: file.into(),
            cause: "it is no picture".into(),
        }));
    }
    robot.sees("first.png").sees("second.png");
}

#[test]
fn a_backup_carries_the_sheet() {
    let mut old = at_skins(Storage::default());
    old.send(green_picture(72, 8))
        .go("/settings/backup")
        .click("Back up everything");
    let mut new = Robot::menu();
    new.paste(&old.given).go("/settings/skin");
    assert_is_green(&new);
}

#[test]
fn a_damaged_sheet_is_reported_and_the_default_skin_is_used() {
    let mut storage = Storage::with_settings("skin = 'own'");
    storage
        .files
        .set(UserFile::Skin, "sheet = '72 AAAA'".into());
    let robot = at_skins(storage);
    assert!(robot.app.warnings()[0].contains("skin.toml"));
    assert_ne!(first_mino(&robot).finish, Finish::Sheet);
}
