//! Whole games and awkward moments, in a pty.

use std::fs;

use rustix::process::Signal;
use tempfile::tempdir;

use crate::pty::Pty;
use crate::{replays, verified};

const CTRL_C: &str = "\x03";

#[test]
fn blocks_and_chains_are_played_from_the_menu_to_their_end() {
    for (keys, game) in [("\r\r", "blocks"), ("\x1b[C\r\r", "chains")] {
        let home = tempdir().unwrap();
        let mut pty = Pty::start(home.path(), "");
        pty.sees("Lines")
            .send(keys)
            .sees("NEXT")
            .until(|pty| pty.send(" ").text().contains("Game over"));
        let screen = pty.text();
        pty.send(CTRL_C).ends();
        let report = verified(home.path());
        assert_eq!(
            (report["game"].as_str(), report["status"].as_str()),
            (Some(game), Some("lost"))
        );
        assert!(screen.contains(&report["score"].to_string()), "{screen}");
    }
}

#[test]
fn lines_is_played_to_its_end_with_the_mouse_in_plain_ascii() {
    let home = tempdir().unwrap();
    let mut pty = Pty::start_with(
        home.path(),
        "play lines small --seed 1",
        &[("NO_COLOR", "1"), ("LANG", "C")],
    );
    pty.sees("FREE CELLS");
    let row = pty
        .text()
        .lines()
        .position(|line| line.contains("+---"))
        .unwrap();
    let column = pty.text().lines().nth(row).unwrap().find("+---").unwrap();
    let width = pty.text().lines().nth(row).unwrap().matches('-').count() / 7;
    let cell = |n: usize| {
        (
            (column + 1 + n % 7 * width) as u16,
            (row + 1 + n / 7 % 7 * width / 2) as u16,
        )
    };
    // Clicking cell after cell moves each ball that has a gap after it.
    let mut clicks = (0..).map(cell);
    pty.until(|pty| {
        clicks.by_ref().take(50).for_each(|at| _ = pty.press(at));
        pty.text().contains("Game over")
    });
    pty.send(CTRL_C).ends();
    assert_eq!(verified(home.path())["status"], "lost");
    let bytes = String::from_utf8(pty.bytes.clone()).unwrap();
    assert!(bytes.is_ascii() && !bytes.contains("38;") && !bytes.contains("48;"));
}

#[test]
fn a_terminal_that_reports_releases_gets_real_held_keys() {
    let home = tempdir().unwrap();
    let mut pty = Pty::start(home.path(), "play blocks practice");
    pty.sees("NEXT")
        .send("\x1b[?15u\x1b[D\x1b[120u\x1b[120;1:3u")
        .sees("│[]")
        .send(CTRL_C)
        .ends();
    let text = fs::read_to_string(&replays(home.path())[0]).unwrap();
    assert!(
        text.contains("\"+left\"") && text.contains("\"-left\"") && !text.contains("\"left\""),
        "{text}"
    );
}

#[test]
fn a_signal_saves_the_game_and_restores_the_terminal_and_the_menu_continues_it() {
    for signal in [Signal::TERM, Signal::HUP] {
        let home = tempdir().unwrap();
        Pty::start(home.path(), "play blocks practice")
            .sees("NEXT")
            .send(" ")
            .sees("38")
            .signal(signal)
            .ends();
        assert_eq!(verified(home.path())["pieces"], 1);
        let mut pty = Pty::start(home.path(), "");
        pty.sees("Continue Practice")
            .send("\r")
            .sees("NEXT")
            .send(" ")
            .send(CTRL_C)
            .ends();
        assert_eq!(verified(home.path())["pieces"], 2);
    }
}

#[test]
fn a_game_is_saved_while_it_is_played() {
    let home = tempdir().unwrap();
    Pty::start(home.path(), "play chains")
        .sees("NEXT")
        .send(" ")
        .until(|_| !replays(home.path()).is_empty());
    assert!(verified(home.path())["pairs"].as_u64() >= Some(1));
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_the_game_returns_paused() {
    let home = tempdir().unwrap();
    let mut pty = Pty::start(home.path(), "play blocks");
    pty.sees("NEXT").send("\x1a").until(|pty| pty.is_restored());
    pty.until(|pty| pty.signal(Signal::CONT).text().contains("Paused"))
        .sees("NEXT")
        .send(CTRL_C)
        .ends();
}

#[test]
fn a_shrunken_terminal_pauses_and_comes_back_whole() {
    let home = tempdir().unwrap();
    let mut pty = Pty::start(home.path(), "play blocks");
    pty.sees("NEXT")
        .resize(40, 12)
        .sees("needs 60x22")
        .resize(80, 24)
        .sees("Paused")
        .sees("Marathon");
    pty.send(CTRL_C).ends();
}

#[test]
fn damaged_files_are_kept_and_reported() {
    let home = tempdir().unwrap();
    Pty::start(home.path(), "play blocks")
        .sees("NEXT")
        .send(" ")
        .send(CTRL_C)
        .ends();
    let (save, settings) = (&replays(home.path())[0], &home.path().join("settings.toml"));
    let cut = fs::read_to_string(save).unwrap().replacen('}', "", 1);
    fs::write(save, &cut).unwrap();
    Pty::start(home.path(), "")
        .sees("Could not read")
        .send(CTRL_C)
        .ends()
        .sees("tilefall: Could not read");
    fs::write(settings, "[handling\n").unwrap();
    Pty::start(home.path(), "")
        .sees("settings.toml: line 1")
        .send(CTRL_C)
        .ends();
    assert_eq!(
        [save, settings].map(|path| fs::read_to_string(path).unwrap()),
        [&cut, "[handling\n"]
    );
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_warning_and_play_goes_on() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("replays"), "a file is in the way").unwrap();
    let mut pty = Pty::start(home.path(), "play blocks practice");
    pty.sees("NEXT")
        .send(" p")
        .sees("Could not save")
        .send("p ")
        .until(|pty| !pty.text().contains("Paused"));
    pty.send(CTRL_C).ends();
}

#[test]
fn the_pentomino_example_is_played_and_its_replay_stands_alone() {
    let (home, rules) = (
        tempdir().unwrap(),
        concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../../examples/pentominoes.toml"
        ),
    );
    fs::copy(rules, home.path().join("rules.toml")).unwrap();
    Pty::start(home.path(), "play --rules rules.toml")
        .sees("Unranked")
        .send(" ")
        .send(CTRL_C)
        .ends();
    fs::remove_file(home.path().join("rules.toml")).unwrap();
    assert_eq!(
        verified(home.path())["falling"].as_array().unwrap().len(),
        5
    );
}
