//! The real binary under faults: a full disk, a held lock, a stalled terminal and stray bytes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::tempdir;

use crate::formats::v1;
use crate::pty::{CTRL_C, Pty};
use crate::{BINARY, assert_contains, replays, run, run_line, verified};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// A paused game of one piece, which could not be saved as a file is where its folder should be.
fn unsaved_game(home: &Path) -> Pty {
    fs::write(home.join("replays"), "").unwrap();
    let mut pty = Pty::start(home, "play blocks practice");
    pty.sees("NEXT").send(" p").sees("Could not save");
    pty
}

#[test]
fn a_game_is_saved_by_itself_once_that_is_possible() {
    let home = tempdir().unwrap();
    let mut pty = unsaved_game(home.path());
    fs::remove_file(home.path().join("replays")).unwrap();
    pty.sees("Everything is saved now");
    assert_eq!(verified(home.path())["pieces"], 1);
    assert!(!pty.send(CTRL_C).ends().text().contains("tilefall:"));
}

#[test]
fn a_game_that_cannot_be_saved_at_quit_is_left_in_a_backup() {
    let home = tempdir().unwrap();
    let mut pty = unsaved_game(home.path());
    pty.send(CTRL_C)
        .ends()
        .sees("What could not be saved is in");

    fs::remove_file(home.path().join("replays")).unwrap();
    let is_rescue = |path: &PathBuf| path.to_str().unwrap().contains("tilefall-unsaved-");
    let rescue = files_in(home.path()).into_iter().find(is_rescue).unwrap();
    run(home.path(), &["restore", rescue.to_str().unwrap()]).succeeded();
    assert_eq!(verified(home.path())["pieces"], 1);
}

#[test]
fn a_lock_that_is_never_let_go_gives_a_warning_and_loses_nothing() {
    let home = tempdir().unwrap();
    let lock = File::create(home.path().join(".lock")).unwrap();
    lock.lock().unwrap();
    let mut pty = Pty::start(home.path(), "play blocks practice");
    pty.sees("NEXT").send(" ").send(CTRL_C).ends();
    pty.sees("Another tilefall holds");
    assert_eq!(verified(home.path())["pieces"], 1);
}

#[test]
fn ctrl_z_has_saved_and_let_go_of_the_lock_before_it_stops() {
    let home = tempdir().unwrap();
    let mut pty = Pty::start(home.path(), "play blocks practice");
    pty.sees("NEXT")
        .send(" \x1a")
        .until(|pty| pty.is_restored());
    assert_eq!(verified(home.path())["pieces"], 1);
    let lock = File::open(home.path().join(".lock")).unwrap();
    lock.try_lock().unwrap();
}

#[test]
fn a_terminal_that_stops_reading_holds_up_neither_the_autosave_nor_a_signal() {
    let home = tempdir().unwrap();
    let mut pty = Pty::start(home.path(), "play blocks practice");
    pty.sees("NEXT").stall().send(" ");
    pty.until(|_| !replays(home.path()).is_empty());
    pty.signal(Signal::TERM).exits();
    assert_eq!(verified(home.path())["pieces"], 1);
}

#[test]
fn ctrl_c_quits_after_a_sequence_or_a_paste_that_never_ends() {
    for start in ["\x1b]", "\x1bP", "\x1b[200~abc"] {
        let home = tempdir().unwrap();
        let mut pty = Pty::start(home.path(), "");
        pty.sees("Editor").send(start);
        sleep(Duration::from_secs(1));
        pty.send(CTRL_C).ends();
    }
}

#[test]
fn a_pasted_replay_that_looks_like_a_kitty_key_opens() {
    let home = tempdir().unwrap();
    let replay = r#"{"version": 1, "game": "puyo", "seed": "42", "inputs": []}"#;
    let mut pty = Pty::start(home.path(), "");
    pty.sees("Editor")
        .send(&format!("\x1b[200~{replay}\x1b[201~"))
        .sees("#0/0");
}

#[test]
fn a_backup_is_made_and_restored_from_the_menus() {
    let old = tempdir().unwrap();
    let mut pty = Pty::start(old.path(), "play blocks practice");
    pty.sees("NEXT")
        .send(" p")
        .click("Settings")
        .click("Backup");
    pty.click("Back up everything").sees("Saved as");
    let backup = files_in(&old.path().join("exports")).remove(0);

    let new = tempdir().unwrap();
    let mut pty = Pty::start(new.path(), "");
    pty.click("Settings").click("Backup").click("Restore");
    pty.sees("Type the path")
        .send(&format!("file://{}\r", backup.display()))
        .sees("New games: 1")
        .send(CTRL_C)
        .ends();
    assert_eq!(verified(new.path())["pieces"], 1);
}

/// Runs a command that may write no file of more than a few kilobytes.
fn run_under_a_size_limit(home: &Path, arguments: &str) -> std::process::Output {
    Command::new("sh")
        .args([
            "-c",
            &format!("ulimit -f 2; exec \"$0\" {arguments}"),
            BINARY,
        ])
        .current_dir(home)
        .env("TILEFALL_HOME", home)
        .output()
        .unwrap()
}

#[test]
fn an_export_past_a_size_limit_gives_an_error_and_no_file() {
    let home = tempdir().unwrap();
    let replay = v1().join("replays/blocks-dig.json");
    let export = format!("export '{}' -o game.png", replay.display());
    let output = run_under_a_size_limit(home.path(), &export);
    assert_eq!(output.status.code(), Some(1));
    assert_contains(&String::from_utf8_lossy(&output.stderr), "game.png: ");
    assert_eq!(files_in(home.path()), [""; 0].map(PathBuf::from));
}

#[test]
fn an_export_that_is_interrupted_gives_an_error_and_no_file() {
    let home = tempdir().unwrap();
    let child = Command::new(BINARY)
        .arg("export")
        .arg(v1().join("replays/blocks-marathon.json"))
        .args(["-o", "game.gif"])
        .current_dir(home.path())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    while files_in(home.path()).is_empty() {
        sleep(Duration::from_millis(1));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_contains(&String::from_utf8_lossy(&output.stderr), "interrupted");
    assert_eq!(files_in(home.path()), [""; 0].map(PathBuf::from));
}

#[test]
#[cfg(feature = "server")]
fn a_backup_of_the_server_that_fails_leaves_no_file() {
    let home = crate::formats::home_with(&["server.db"]);
    let copies = home.path().join("copies");
    fs::create_dir(&copies).unwrap();
    let output = run_under_a_size_limit(home.path(), "admin backup copies/copy.db");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(files_in(&copies), [""; 0].map(PathBuf::from));
}

#[test]
#[cfg(feature = "server")]
fn a_backup_of_the_server_only_reads() {
    let home = crate::formats::home_with(&["server.db"]);
    run_line(home.path(), "admin backup copy.db").succeeded();
    let database = |folder: &Path| fs::read(folder.join("server.db")).unwrap();
    assert!(database(home.path()) == database(&v1()));
}

#[test]
#[cfg(feature = "server")]
fn rust_log_is_obeyed() {
    use std::io::{BufRead, BufReader};

    for (setting, is_logged) in [
        ("", true),
        ("off", false),
        ("other=debug", false),
        ("off,tilefall_server=debug", true),
    ] {
        let home = tempdir().unwrap();
        let mut server = Command::new(BINARY)
            .args(["serve", "--listen", "127.0.0.1:0"])
            .env("TILEFALL_HOME", home.path())
            .env("RUST_LOG", setting)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        assert_contains(&lines.next().unwrap().unwrap(), "listening");
        kill_process(Pid::from_child(&server), Signal::TERM).unwrap();
        let log = String::from_utf8(server.wait_with_output().unwrap().stderr).unwrap();
        assert_eq!(log.contains("draining"), is_logged, "{setting}: {log}");
    }
}

#[test]
fn no_escape_in_an_argument_reaches_the_terminal() {
    let home = tempdir().unwrap();
    for line in [
        "admin backup \x1b[2J/x",
        "arena blocks --games 1 --bot tbp:\x1b[2J",
        "play \x1b[2J",
        "verify --\x1b[2J",
    ] {
        let output = run_line(home.path(), line);
        assert!(!output.stderr.is_empty(), "{line:?}");
        let printed = output.stdout + &output.stderr;
        assert!(!printed.contains('\x1b'), "{printed:?}");
    }
}
