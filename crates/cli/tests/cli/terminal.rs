//! Whole games and awkward moments, in a pty.

use std::fs;

use rustix::process::Signal;
use tempfile::tempdir;

use crate::pty::{CTRL_C, Cell, Pty};
use crate::{assert_contains, replays, saved_inputs, verified};

#[test]
fn blocks_and_chains_are_played_from_the_menu_to_their_end() {
    for (game, mode) in [("Blocks", "Marathon"), ("Chains", "Endless")] {
        let home = tempdir().unwrap();
        let mut pty = Pty::start(home.path(), "");
        pty.click(game)
            .click(mode)
            .sees("NEXT")
            .until(|pty| pty.send(" ").text().contains("Game over"));
        let screen = pty.text();
        pty.send(CTRL_C).ends();
        let report = verified(home.path());
        assert_eq!(report["game"], game.to_lowercase());
        assert_eq!(report["status"], "lost");
        assert_contains(&screen, &report["score"].to_string());
    }
}

/// Where each cell of a small Lines board is on a plain ASCII screen, row by row.
fn small_board_cells(screen: &str) -> Vec<Cell> {
    const SIDE: usize = 7;
    let top = screen
        .lines()
        .position(|line| line.contains("+---"))
        .unwrap();
    let border = screen.lines().nth(top).unwrap();
    let left = border.find("+---").unwrap();
    // A character is twice as high as it is wide.
    let cell_width = border.matches('-').count() / SIDE;
    let mut cells = Vec::new();
    for y in 0..SIDE {
        for x in 0..SIDE {
            cells.push(Cell {
                column: left + 1 + x * cell_width,
                row: top + 1 + y * cell_width / 2,
            });
        }
    }
    cells
}

#[test]
fn lines_is_played_to_its_end_with_the_mouse_in_plain_ascii() {
    let home = tempdir().unwrap();
    let mut pty = Pty::start_with(
        home.path(),
        "play lines small --seed 1",
        &[("NO_COLOR", "1"), ("LANG", "C")],
    );
    pty.sees("FREE");
    // Clicking cell after cell moves each ball that has a gap after it.
    let mut clicks = small_board_cells(&pty.text()).into_iter().cycle();
    pty.until(|pty| {
        for cell in clicks.by_ref().take(50) {
            pty.press(cell);
        }
        pty.text().contains("Game over")
    });
    pty.send(CTRL_C).ends();
    assert_eq!(verified(home.path())["status"], "lost");
    let output = pty.raw_output();
    assert!(output.is_ascii());
    assert!(!output.contains("38;"), "a foreground colour was set");
    assert!(!output.contains("48;"), "a background colour was set");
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
    assert_contains(&text, r#""+left""#);
    assert_contains(&text, r#""-left""#);
    assert!(!text.contains(r#""left""#), "a tap was recorded: {text}");
}

#[test]
fn a_bound_ctrl_is_a_key_of_the_game_and_no_modifier() {
    const KITTY_IS_ON: &str = "\x1b[?15u";
    const CTRL_DOWN: &str = "\x1b[57442;5u";
    const CTRL_UP: &str = "\x1b[57442;1:3u";
    const C_AND_Z_WITH_CTRL: &str = "\x1b[99;5u\x1b[99;5:3u\x1b[122;5u\x1b[122;5:3u";

    let home = tempdir().unwrap();
    fs::write(
        home.path().join("settings.toml"),
        "[keys]\ncw = \"LeftCtrl\"\n",
    )
    .unwrap();
    Pty::start(home.path(), "play blocks practice")
        .sees("NEXT")
        .send(&[KITTY_IS_ON, CTRL_DOWN, C_AND_Z_WITH_CTRL, CTRL_UP, " "].concat())
        .send(CTRL_C)
        .ends();
    assert_eq!(saved_inputs(home.path()), ["cw", "hold", "ccw", "hard"]);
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
        pty.click("Continue Practice")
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
    pty.stops()
        .signal(Signal::CONT)
        .sees("Paused")
        .sees("Marathon")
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
    let save = &replays(home.path())[0];
    let settings = &home.path().join("settings.toml");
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
    assert_eq!(fs::read_to_string(save).unwrap(), cut);
    assert_eq!(fs::read_to_string(settings).unwrap(), "[handling\n");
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
    let home = tempdir().unwrap();
    let rules = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../examples/pentominoes.toml"
    );
    fs::copy(rules, home.path().join("rules.toml")).unwrap();
    Pty::start(home.path(), "play --rules rules.toml")
        .sees("Unranked")
        .send(" ")
        .send(CTRL_C)
        .ends();
    fs::remove_file(home.path().join("rules.toml")).unwrap();
    let report = verified(home.path());
    assert_eq!(report["falling"].as_array().unwrap().len(), 5);
}
