//! The viewer, the editor and the settings in a pty, and what a kill at any moment leaves behind.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use tempfile::tempdir;

use crate::pty::Pty;
use crate::{replays, run, verified};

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
    assert!(String::from_utf8_lossy(&pty.bytes).contains("\x1b]52;c;"));
    pty.send("\r\r")
        .sees("NEXT")
        .send("x\x1b[F ")
        .sees("SINGLE")
        .send("\x03")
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
        .send("\x03")
        .ends();
}

#[test]
fn two_copies_killed_at_any_moment_damage_neither_replays_nor_settings() {
    let home = tempdir().unwrap();
    let settings = home.path().join("settings.toml");
    fs::write(&settings, "# mine\nmarks = true\n").unwrap();
    // A game to its end, a new one, and then a setting turned on and off from its pause.
    let keys = format!(
        "{}r p{}\r\x1b[B\x1b[B{}",
        " ".repeat(16),
        "\x1b[B".repeat(4),
        "\r".repeat(9)
    );
    let (mut finished, mut changes) = (HashMap::new(), 0);
    for round in 0..100_u64 {
        let mut copies = [0, 1].map(|_| Pty::start(home.path(), "play blocks"));
        copies.iter_mut().for_each(|pty| _ = pty.sees("NEXT"));
        copies.iter_mut().for_each(|pty| _ = pty.send(&keys));
        std::thread::sleep(Duration::from_micros(round * 7919 % 40_000));
        drop(copies);
        let text = fs::read_to_string(&settings).unwrap();
        assert!(
            ["# mine\nmarks = true\n", "# mine\nmarks = false\n"].contains(&&*text),
            "{text}"
        );
        changes += u32::from(text.contains("false"));
        assert!(
            finished
                .iter()
                .all(|(path, text)| fs::read(path).unwrap() == *text)
        );
        finished.extend(
            replays(home.path())
                .into_iter()
                .map(|p| (p.clone(), fs::read(p).unwrap())),
        );
    }
    assert!(changes > 0 && !finished.is_empty());
    assert_eq!(run(home.path(), &["records"]).2, "");
}
