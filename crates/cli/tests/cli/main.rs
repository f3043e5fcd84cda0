//! The real binary: its commands, and its games through a pty.
#![allow(clippy::unwrap_used)]

mod backups;
mod bots;
mod coach;
mod commands;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(unix)]
mod faults;
mod formats;
mod imports;
mod learn;
mod library;
#[cfg(unix)]
mod pty;
#[cfg(all(target_os = "linux", feature = "server"))]
mod server;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod terminal_library;
#[cfg(target_os = "linux")]
mod window;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_tilefall");

/// How a command ended.
#[derive(Debug, PartialEq)]
struct Output {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Output {
    #[track_caller]
    fn succeeded(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self
    }

    fn json_lines(&self) -> Vec<Value> {
        json_lines(&self.stdout)
    }

    /// Standard output, which must be a single JSON value.
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    text.lines().map(parse).collect()
}

/// Runs a command in `home`, which is also where it keeps its files.
fn run(home: &Path, arguments: &[&str]) -> Output {
    let output = Command::new(BINARY)
        .args(arguments)
        .current_dir(home)
        .env("TILEFALL_HOME", home)
        .env("LANGUAGE", "en")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    Output {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs a command whose arguments have no spaces in them.
fn run_line(home: &Path, line: &str) -> Output {
    let arguments: Vec<&str> = line.split_whitespace().collect();
    run(home, &arguments)
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in {text:?}");
}

/// The saved replays, in the order of their names.
fn replays(home: &Path) -> Vec<PathBuf> {
    let folder = home.join("replays");
    if !folder.exists() {
        return Vec::new();
    }
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "json") {
            paths.push(path);
        }
    }
    paths.sort();
    paths
}

/// What `verify` says of each saved replay.
#[track_caller]
fn verify_all(home: &Path, files: &[PathBuf]) -> Vec<Value> {
    let mut arguments = vec!["verify", "--json"];
    arguments.extend(files.iter().map(|file| file.to_str().unwrap()));
    let output = run(home, &arguments).succeeded();
    assert_eq!(output.stderr, "");
    output.json_lines()
}

/// What `verify` says of the only saved game.
#[track_caller]
fn verified(home: &Path) -> Value {
    let files = replays(home);
    assert_eq!(files.len(), 1, "expected one replay: {files:?}");
    verify_all(home, &files).remove(0)
}

/// The inputs of the only saved game, without their times.
#[cfg(unix)]
fn saved_inputs(home: &Path) -> Vec<Value> {
    let text = fs::read_to_string(&replays(home)[0]).unwrap();
    let replay: Value = serde_json::from_str(&text).unwrap();
    let timed_inputs = replay["inputs"].as_array().unwrap();
    timed_inputs.iter().map(|timed| timed[1].clone()).collect()
}
