//! The viewer, the editor and the settings in a pty, and what a kill at any moment leaves behind.

use std::collections::HashMap;
use std::fs;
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
    pty.send("\ti\r")
        .sees("Clear the board")
        .send("\x1b[B\r")
        .sees("Copied: https://fumen");
    // OSC 52 sets the clipboard.
    assert_contains(&pty.raw_output(), "\x1b]52;c;");
    pty.send("\r\r")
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
fn two_copies_killed_at_any_moment_damage_neither_replays_nor_settings() {
    const MARKS_ON: &str = "# mine\nmarks = true\n";
    const MARKS_OFF: &str = "# mine\nmarks = false\n";

    let home = tempdir().unwrap();
    let settings = home.path().join("settings.toml");
    fs::write(&settings, MARKS_ON).unwrap();
    // The keys end a game, start another, and then turn a setting on and off from its pause.
    let keys = format!(
        "{}r p{}\r\x1b[B\x1b[B{}",
        " ".repeat(16),
        "\x1b[B".repeat(4),
        "\r".repeat(9)
    );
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
