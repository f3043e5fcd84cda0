//! An X server and a sound server of the test's own, and the game in a window on them.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::BINARY;

/// Ends with the test.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}")),
        )
    }

    /// Asks it to end, and answers whether it ended well.
    pub(crate) fn end(&mut self) -> bool {
        if self.0.try_wait().unwrap().is_none() {
            kill_process(Pid::from_child(&self.0), Signal::TERM).unwrap();
        }
        self.0.wait().unwrap().success()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

#[track_caller]
pub(crate) fn until(mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub(crate) struct Desktop {
    display: String,
    folder: tempfile::TempDir,
    _server: Process,
}

impl Desktop {
    pub(crate) fn start() -> Self {
        let arguments = "-displayfd 1 -nolisten tcp -noreset -screen 0 960x640x24".split(' ');
        let mut server = Process::spawn(
            Command::new("Xvfb")
                .args(arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            display: format!(":{number}"),
            folder: tempfile::tempdir().unwrap(),
            _server: server,
        }
    }

    pub(crate) fn home(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn sound_socket(&self) -> PathBuf {
        self.home().join("pulse")
    }

    /// A command that can reach this desktop and no other.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("DISPLAY", &self.display);
        command
            .env("HOME", self.home())
            .env("TILEFALL_HOME", self.home());
        command.env(
            "PULSE_SERVER",
            format!("unix:{}", self.sound_socket().display()),
        );
        command
    }

    pub(crate) fn play(&self, arguments: &str, renderer: &str) -> Process {
        let game = Process::spawn(
            self.command(BINARY)
                .args(["play", "--window"])
                .args(arguments.split_whitespace())
                .env("TILEFALL_RENDERER", renderer),
        );
        until(|| self.picture().iter().any(|&byte| byte > 200));
        self.xdotool("search --sync --onlyvisible --name tilefall windowfocus --sync");
        game
    }

    pub(crate) fn xdotool(&self, arguments: &str) {
        assert!(
            self.command("xdotool")
                .args(arguments.split(' '))
                .output()
                .unwrap()
                .status
                .success()
        );
    }

    /// The screen, as RGB.
    pub(crate) fn picture(&self) -> Vec<u8> {
        self.command("import")
            .args(["-silent", "-window", "root", "-depth", "8", "rgb:-"])
            .output()
            .unwrap()
            .stdout
    }

    pub(crate) fn still_picture(&self) -> Vec<u8> {
        let (mut last, mut same) = (Vec::new(), 0);
        until(|| {
            let picture = self.picture();
            same = if picture == last { same + 1 } else { 0 };
            last = picture;
            same == 6
        });
        last
    }
}
