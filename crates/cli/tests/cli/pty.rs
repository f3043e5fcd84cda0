//! The game in a pty, seen through a terminal emulator.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use rustix::process::{Pid, Signal, kill_process};

use crate::BINARY;

/// Only a failing test ever waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Pty {
    pub(crate) screen: vt100::Parser,
    pub(crate) bytes: Vec<u8>,
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    cooked: String,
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
        variables
            .iter()
            .for_each(|(name, value)| command.env(name, value));
        let ((sender, output), mut reader) = (channel(), pty.master.try_clone_reader().unwrap());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let cooked = format!("{:?}", pty.master.get_termios().unwrap());
        let (child, keys) = (
            pty.slave.spawn_command(command).unwrap(),
            pty.master.take_writer().unwrap(),
        );
        let screen = vt100::Parser::new(24, 80, 0);
        Self {
            screen,
            bytes: Vec::new(),
            child,
            master: pty.master,
            keys,
            output,
            cooked,
        }
    }

    pub(crate) fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses the left button. Cells answer to that, and buttons only to a release.
    pub(crate) fn press(&mut self, (column, row): (u16, u16)) -> &mut Self {
        self.send(&format!("\x1b[<0;{};{}M", column + 1, row + 1))
    }

    pub(crate) fn text(&self) -> String {
        self.screen
            .screen()
            .rows(0, 999)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Reads output until a condition holds. It may send keys as it goes.
    #[track_caller]
    pub(crate) fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !done(self) {
            assert!(
                start.elapsed() < PATIENCE,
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
        self.master
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        self
    }

    pub(crate) fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(
            Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(),
            signal,
        )
        .unwrap();
        self
    }

    pub(crate) fn is_restored(&self) -> bool {
        let screen = self.screen.screen();
        let modes = screen.alternate_screen() || screen.hide_cursor();
        !modes
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && format!("{:?}", self.master.get_termios().unwrap()) == self.cooked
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
