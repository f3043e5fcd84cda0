//! The viewer, the editor and the settings in a pty, and what a kill at any moment leaves behind.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use tempfile::tempdir;

use crate::pty::{CTRL_C, Pty};
use crate::{assert_contains, replays, run, verified};

#[test]
fn a_pasted_fumen_is_edited_played_and_watched() {
    let home = tempdir().unwrap();
    let mut pty = Pty::start(home.path(), "");
    pty.sees("Editor")
        .send("\x1b[200~v115@bhI8\rKeAgH\x1b[201~")
        .sees("Queue");
    // Q goes to the queue, and I puts that piece in it.
    pty.send("qi")
        .click("Copy the position")
        .sees("Copied: https://fumen");
    // OSC 52 sets the clipboard.
    assert_contains(&pty.raw_output(), "\x1b]52;c;");
    pty.click("Play from here")
        .sees("NEXT")
        .send("x\x1b[F ")
        .sees("SINGLE")
        .send(CTRL_C)
        .ends();
    assert_eq!(verified(home.path())["lines"], 1);

    let mut pty = Pty::start(
        home.path(),
        &format!("watch {}", replays(home.path())[0].display()),
    );
    pty.sees("#1/1")
        .send("\x1b[H")
        .sees("#0/1")
        .send("\x1b[C")
        .sees("#1/1")
        .send(CTRL_C)
        .ends();
}

#[test]
fn a_position_named_on_the_command_line_is_played_at_once() {
    let home = tempdir().unwrap();
    Pty::start(home.path(), "play --from v115@bhI8KeAgH")
        .sees("NEXT")
        .send(" ")
        .send(CTRL_C)
        .ends();
    assert_eq!(verified(home.path())["pieces"], 1);
}

/// Plays a sprint until the well overflows, and quits.
fn lose_a_sprint(home: &Path) {
    Pty::start(home, "play blocks sprint")
        .sees("NEXT")
        .until(|pty| pty.send(" ").text().contains("Game over"))
        .send(CTRL_C)
        .ends();
}

#[test]
fn a_deleted_game_goes_to_the_trash_and_can_be_brought_back() {
    let home = tempdir().unwrap();
    lose_a_sprint(home.path());
    let saved = replays(home.path());

    let mut pty = Pty::start(home.path(), "");
    pty.click("Replays")
        .click("Sprint")
        .sees("Watch")
        .click("Delete");
    pty.until(|_| replays(home.path()).is_empty());
    assert_eq!(fs::read_dir(home.path().join("trash")).unwrap().count(), 1);
    pty.click("Bring back 1 deleted")
        .sees("Sprint")
        .send(CTRL_C)
        .ends();
    assert_eq!(replays(home.path()), saved);
}

#[test]
fn a_terminal_that_regains_the_focus_lists_what_another_copy_has_played() {
    const FOCUS_OUT: &str = "\x1b[O";
    const FOCUS_IN: &str = "\x1b[I";

    let home = tempdir().unwrap();
    let mut pty = Pty::start(home.path(), "");
    pty.click("Replays").sees("0 games").send(FOCUS_OUT);
    lose_a_sprint(home.path());
    pty.send(FOCUS_IN).sees("1 game").send(CTRL_C).ends();
}

/// Input that ends a game, starts another, and then turns the marks on and off from its pause.
/// It is sent in one burst, so the places to click are found in a rehearsal.
fn burst_of_saves() -> String {
    let end_and_restart = format!("{}r p", " ".repeat(16));
    let home = tempdir().unwrap();
    let mut rehearsal = Pty::start(home.path(), "play blocks");
    rehearsal.sees("NEXT").send(&end_and_restart);
    let open_settings = rehearsal.locate("Settings").click();
    let toggle_marks = rehearsal
        .send(&open_settings)
        .locate("Marks on pieces")
        .click();
    [end_and_restart, open_settings, toggle_marks.repeat(9)].concat()
}

#[test]
fn two_copies_killed_at_any_moment_damage_neither_replays_nor_settings() {
    const MARKS_ON: &str = "# mine\nmarks = true\n";
    const MARKS_OFF: &str = "# mine\nmarks = false\n";

    let home = tempdir().unwrap();
    let settings = home.path().join("settings.toml");
    fs::write(&settings, MARKS_ON).unwrap();
    let keys = burst_of_saves();
    let mut saved = HashMap::new();
    let mut has_changed_a_setting = false;
    for round in 0..100_u64 {
        let mut copies = [0, 1].map(|_| Pty::start(home.path(), "play blocks"));
        for pty in &mut copies {
            pty.sees("NEXT");
        }
        for pty in &mut copies {
            pty.send(&keys);
        }
        // Multiples of a prime scatter the kills over the first 40 ms.
        std::thread::sleep(Duration::from_micros(round * 7919 % 40_000));
        // Dropping a `Pty` kills its game.
        drop(copies);

        let text = fs::read_to_string(&settings).unwrap();
        assert!(text == MARKS_ON || text == MARKS_OFF, "{text}");
        has_changed_a_setting |= text == MARKS_OFF;
        for (path, bytes) in &saved {
            assert_eq!(&fs::read(path).unwrap(), bytes, "{path:?} has changed");
        }
        for path in replays(home.path()) {
            let bytes = fs::read(&path).unwrap();
            saved.insert(path, bytes);
        }
    }
    assert!(
        has_changed_a_setting,
        "every kill came before any setting was saved"
    );
    assert!(
        !saved.is_empty(),
        "every kill came before any replay was saved"
    );
    assert_eq!(run(home.path(), &["records"]).stderr, "");
}
