//! The game in a pty, seen through a terminal emulator.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::termios::{Action, tcflow};

use crate::BINARY;

/// Only a failing test ever waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

const ROWS: u16 = 24;
const COLUMNS: u16 = 80;

pub(crate) const CTRL_C: &str = "\x03";

/// A character cell of the terminal, counted from 0.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) column: usize,
    pub(crate) row: usize,
}

impl Cell {
    /// What a terminal sends for a press and a release of the left button here.
    pub(crate) fn click(self) -> String {
        let report = format!("\x1b[<0;{};{}", self.column + 1, self.row + 1);
        format!("{report}M{report}m")
    }
}

fn read_in_background(mut reader: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = reader.read(&mut buffer) {
            // Reading goes on after the test has stopped listening, so that the game never blocks.
            let _ = sender.send(buffer[..length].to_vec());
        }
    });
    receiver
}

/// The terminal's modes, in a form that can be compared.
fn termios(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap())
}

pub(crate) struct Pty {
    pub(crate) screen: vt100::Parser,
    pub(crate) bytes: Vec<u8>,
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    termios_at_start: String,
}

impl Pty {
    pub(crate) fn start(home: &Path, arguments: &str) -> Self {
        Self::start_with(
            home,
            arguments,
            &[("LANG", "C.UTF-8"), ("COLORTERM", "truecolor")],
        )
    }

    pub(crate) fn start_with(home: &Path, arguments: &str, variables: &[(&str, &str)]) -> Self {
        let pty = portable_pty::native_pty_system()
            .openpty(PtySize::default())
            .unwrap();
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments.split_whitespace());
        command.cwd(home);
        command.env_clear();
        command.env("TILEFALL_HOME", home);
        command.env("TMPDIR", home);
        // This keeps the machine's gamepads out of the game.
        command.env("SSH_CONNECTION", "test");
        for (name, value) in variables {
            command.env(name, value);
        }
        let output = read_in_background(pty.master.try_clone_reader().unwrap());
        let termios_at_start = termios(&*pty.master);
        Self {
            screen: vt100::Parser::new(ROWS, COLUMNS, 0),
            bytes: Vec::new(),
            child: pty.slave.spawn_command(command).unwrap(),
            keys: pty.master.take_writer().unwrap(),
            master: pty.master,
            output,
            termios_at_start,
        }
    }

    pub(crate) fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses the left mouse button. A board's cells answer to that, and buttons only to a release.
    pub(crate) fn press(&mut self, cell: Cell) -> &mut Self {
        self.send(&format!("\x1b[<0;{};{}M", cell.column + 1, cell.row + 1))
    }

    /// Waits for a label to be on the screen, and clicks on it.
    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) -> &mut Self {
        let cell = self.locate(label);
        self.send(&cell.click())
    }

    /// Waits for a label to be on the screen, and says where it is.
    #[track_caller]
    pub(crate) fn locate(&mut self, label: &str) -> Cell {
        self.sees(label).find(label).unwrap()
    }

    /// Where some words begin. Of several places, it is the first at which they stand alone, as a
    /// control's label does, and not within a sentence.
    fn find(&self, words: &str) -> Option<Cell> {
        let mut within_sentence = None;
        for (row, line) in self.text().lines().enumerate() {
            for (start, _) in line.match_indices(words) {
                let before = &line[..start];
                let after = &line[start + words.len()..];
                // Every character of the tests' screens is one column wide.
                let column = before.chars().count();
                let mut neighbours = before.chars().rev().take(2).chain(after.chars().take(2));
                if !neighbours.any(char::is_alphanumeric) {
                    return Some(Cell { column, row });
                }
                within_sentence.get_or_insert(Cell { column, row });
            }
        }
        within_sentence
    }

    /// What is on the screen now.
    pub(crate) fn text(&self) -> String {
        let rows: Vec<String> = self.screen.screen().rows(0, u16::MAX).collect();
        rows.join("\n")
    }

    /// All that the game has written so far, with its escape codes.
    pub(crate) fn raw_output(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    /// Reads output until a condition holds. It may send keys as it goes.
    #[track_caller]
    pub(crate) fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !done(self) {
            assert!(
                start.elapsed() < TIMEOUT,
                "gave up waiting at:\n{}",
                self.text()
            );
            while let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(10)) {
                self.screen.process(&bytes);
                self.bytes.extend(bytes);
            }
        }
        self
    }

    #[track_caller]
    pub(crate) fn sees(&mut self, words: &str) -> &mut Self {
        self.until(|pty| pty.text().contains(words))
    }

    pub(crate) fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.screen.screen_mut().set_size(rows, cols);
        let size = PtySize {
            rows,
            cols,
            ..PtySize::default()
        };
        self.master.resize(size).unwrap();
        self
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap()
    }

    pub(crate) fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(self.pid(), signal).unwrap();
        self
    }

    /// Waits until the process has stopped, as it does for Ctrl-Z.
    #[track_caller]
    pub(crate) fn stops(&mut self) -> &mut Self {
        let options = WaitOptions::UNTRACED | WaitOptions::NOHANG;
        self.until(|pty| waitpid(Some(pty.pid()), options).unwrap().is_some())
    }

    /// Whether the terminal is as the game found it.
    pub(crate) fn is_restored(&self) -> bool {
        let screen = self.screen.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && termios(&*self.master) == self.termios_at_start
    }

    /// Waits for a clean exit, in whatever state that leaves the terminal.
    #[track_caller]
    pub(crate) fn exits(&mut self) {
        self.until(|pty| pty.child.try_wait().unwrap().is_some());
        assert!(self.child.wait().unwrap().success());
    }

    /// Makes the terminal take no more output, as Ctrl-S or a dead link does.
    pub(crate) fn stall(&mut self) -> &mut Self {
        let flags = OFlags::RDWR | OFlags::NOCTTY;
        let name = self.master.tty_name().unwrap();
        let terminal = rustix::fs::open(name, flags, Mode::empty()).unwrap();
        tcflow(terminal, Action::OOff).unwrap();
        self
    }

    /// Waits for a clean exit that leaves the terminal as it was found.
    #[track_caller]
    pub(crate) fn ends(&mut self) -> &mut Self {
        self.until(|pty| pty.child.try_wait().unwrap().is_some() && pty.is_restored());
        assert!(self.child.wait().unwrap().success());
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
