//! The real binary: its commands, and its games through a pty.
#![allow(clippy::unwrap_used)]

mod bots;
mod coach;
mod commands;
#[cfg(target_os = "linux")]
mod desktop;
mod formats;
#[cfg(all(target_os = "linux", feature = "server"))]
mod host;
mod library;
#[cfg(unix)]
mod pty;
#[cfg(all(target_os = "linux", feature = "server"))]
mod rooms;
#[cfg(all(target_os = "linux", feature = "server"))]
mod server;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod terminal_library;
#[cfg(target_os = "linux")]
mod window;

use std::path::{Path, PathBuf};
use std::process::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_tilefall");

/// The exit status, standard output and standard error of a command run in `home`.
fn run(home: &Path, arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(BINARY)
        .args(arguments)
        .current_dir(home)
        .env("TILEFALL_HOME", home)
        .env("LANGUAGE", "en")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn replays(home: &Path) -> Vec<PathBuf> {
    let files = std::fs::read_dir(home.join("replays"))
        .into_iter()
        .flatten();
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|e| e == "json"))
        .collect()
}

/// What `verify` says of the only saved game.
fn verified(home: &Path) -> serde_json::Value {
    let [path] = &replays(home)[..] else {
        panic!("expected one replay: {:?}", replays(home))
    };
    let (status, out, errors) = run(home, &["verify", "--json", path.to_str().unwrap()]);
    assert_eq!((status, errors.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
}
