//! The terminal host.

mod abilities;
mod art;
mod cells;
mod forms;
mod input;
mod output;
#[cfg(test)]
mod screens;
mod tty;

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use tilefall_app::{Command, Host, Language, Message, Trouble};

use self::abilities::{Abilities, Depth};
use self::cells::Cells;
use self::input::{Heard, Input};
use self::output::Output;
use self::tty::Tty;
use crate::runner::{Options, Runner};
use crate::signals::{self, Signal};

/// Between the frames of an effect.
const FRAME: Duration = Duration::from_millis(25);
/// A flood of input is drawn at least this often.
const ARRIVALS_A_FRAME: usize = 16;
const READ_SIZE: usize = 1024;

/// Whatever can wake the loop.
enum Arrival {
    Bytes(Vec<u8>),
    Signal(Signal),
    Mail,
}

/// Plays until the player quits. Returns the warnings that came up on the way.
pub fn run(options: Options) -> io::Result<Vec<String>> {
    let mut tty = Tty::open()?;
    let (sender, arrivals) = channel();
    let (for_signals, for_mail) = (sender.clone(), sender.clone());
    signals::listen(move |signal| drop(for_signals.send(Arrival::Signal(signal))))?;
    tty.enter()?;
    std::thread::spawn(move || read_keys(&sender));

    let abilities = Abilities::detect(|name| std::env::var(name).ok());
    let (columns, rows) = tty.size();
    let cells = Cells::new(abilities, columns, rows);
    let host = Host {
        colourless: abilities.depth == Depth::None,
        quiet: true,
        ..Host::default()
    };
    let runner = Runner::start(options, host, cells.surface(), move || {
        drop(for_mail.send(Arrival::Mail))
    })?;
    let (input, output) = Default::default();
    let mut terminal = Terminal {
        runner,
        tty,
        arrivals,
        input,
        cells,
        output,
    };
    // Writing fails only when the terminal has gone, which ends the game like any quit.
    let _ = terminal.play();
    Ok(terminal.runner.finish())
}

fn read_keys(sender: &Sender<Arrival>) {
    let mut buffer = [0; READ_SIZE];
    loop {
        match io::stdin().read(&mut buffer) {
            Ok(length @ 1..) => drop(sender.send(Arrival::Bytes(buffer[..length].into()))),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return drop(sender.send(Arrival::Signal(Signal::End))),
        }
    }
}

struct Terminal {
    runner: Runner,
    tty: Tty,
    arrivals: Receiver<Arrival>,
    input: Input,
    cells: Cells,
    output: Output,
}

impl Terminal {
    fn play(&mut self) -> io::Result<()> {
        let mut drawn_at = Instant::now();
        while !self.runner.has_quit() {
            let language = self.runner.app.language();
            if !self.cells.abilities.unicode && language != Language::English {
                self.runner
                    .send(Message::Trouble(Trouble::Unwritable(language)));
            }
            for command in self.runner.take_for_host() {
                if let Command::Copy(text) = command {
                    self.tty.copy(&text)?;
                }
            }
            if self.runner.app.take_redraw() {
                self.runner.app.view(&mut self.cells);
                self.tty.write(&self.output.update(&self.cells))?;
                drawn_at = Instant::now();
            }
            let first = match self.runner.wake_at(drawn_at + FRAME) {
                Some(at) => self
                    .arrivals
                    .recv_timeout(at.saturating_duration_since(Instant::now()))
                    .ok(),
                None => self.arrivals.recv().ok(),
            };
            if first.is_none() {
                self.runner.send(Message::Wake);
            }
            let waiting: Vec<_> = self.arrivals.try_iter().take(ARRIVALS_A_FRAME).collect();
            first
                .into_iter()
                .chain(waiting)
                .try_for_each(|arrival| self.take(arrival))?;
            // Windows has no signal for a change of size.
            if cfg!(windows) && self.tty.size() != (self.cells.columns, self.cells.rows) {
                self.refit();
            }
        }
        Ok(())
    }

    fn take(&mut self, arrival: Arrival) -> io::Result<()> {
        match arrival {
            Arrival::Bytes(bytes) => {
                for heard in self.input.read(&bytes, bytes.len() == READ_SIZE) {
                    match heard {
                        Heard::Message(message) => self.runner.send(message),
                        Heard::Redraw => self.refit(),
                        Heard::Suspend => self.suspend()?,
                    }
                }
            }
            Arrival::Signal(Signal::End) => self.runner.send(Message::Closing),
            Arrival::Signal(Signal::Suspend) => self.suspend()?,
            Arrival::Signal(Signal::Continued) => self.take_back()?,
            Arrival::Signal(Signal::Resized) => self.refit(),
            Arrival::Mail => self.runner.deliver_mail(),
        }
        Ok(())
    }

    /// Forgets what the screen shows, so that the next frame is sent whole.
    fn refit(&mut self) {
        let (columns, rows) = self.tty.size();
        self.cells = Cells::new(self.cells.abilities, columns, rows);
        self.output.forget();
        self.runner.send(Message::Resized(self.cells.surface()));
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.runner.send(Message::FocusLost);
        self.tty.leave();
        signals::suspend();
        self.take_back()
    }

    fn take_back(&mut self) -> io::Result<()> {
        self.tty.enter()?;
        self.output = Output::default();
        self.refit();
        Ok(())
    }
}
