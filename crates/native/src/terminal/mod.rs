//! The terminal host.

mod abilities;
mod art;
mod cells;
mod forms;
mod input;
mod output;
mod tty;

use std::io;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use termina::EventReader;
use tilefall_app::{Host, Message};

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
const EVENTS_A_FRAME: usize = 64;

/// Plays until the player quits. Returns the warnings that came up on the way.
pub fn run(options: Options) -> io::Result<Vec<String>> {
    let mut tty = Tty::open()?;
    let events = tty.events();
    let (waker, signal_waker, (sender, signals)) = (events.waker(), events.waker(), channel());
    signals::listen(move |signal| {
        let _ = (sender.send(signal), signal_waker.wake());
    })?;
    tty.enter()?;

    let abilities = Abilities::detect(|name| std::env::var(name).ok());
    let (columns, rows) = tty.size();
    let cells = Cells::new(abilities, columns, rows);
    let host = Host { colourless: abilities.depth == Depth::None, ..Host::default() };
    let runner = Runner::start(options, host, cells.surface(), move || drop(waker.wake()))?;
    let (input, output) = Default::default();
    let mut terminal = Terminal { runner, tty, events, signals, input, cells, output };
    // Reading and writing fail only when the terminal has gone, which ends the game like any quit.
    let _ = terminal.play();
    Ok(terminal.runner.finish())
}

struct Terminal {
    runner: Runner,
    tty: Tty,
    events: EventReader,
    signals: Receiver<Signal>,
    input: Input,
    cells: Cells,
    output: Output,
}

impl Terminal {
    fn play(&mut self) -> io::Result<()> {
        let mut drawn_at = Instant::now();
        while !self.runner.has_quit() {
            if self.runner.app.take_redraw() {
                self.runner.app.view(&mut self.cells);
                self.tty.write(&self.output.update(&self.cells))?;
                drawn_at = Instant::now();
            }
            let wake = self.runner.wake_at(drawn_at + FRAME);
            self.read_events(wake.map(|at| at.saturating_duration_since(Instant::now())))?;
            while let Ok(signal) = self.signals.try_recv() {
                match signal {
                    Signal::End => self.runner.send(Message::Closing),
                    Signal::Suspend => self.suspend()?,
                    Signal::Continued => self.take_back()?,
                }
            }
            self.runner.deliver_mail();
            if wake.is_some_and(|at| at <= Instant::now()) {
                self.runner.send(Message::Wake);
            }
        }
        Ok(())
    }

    /// Waits for the first event, and takes whatever else has already come.
    fn read_events(&mut self, mut wait: Option<Duration>) -> io::Result<()> {
        for _ in 0..EVENTS_A_FRAME {
            if self.runner.has_quit()
                || !self.events.poll(wait.replace(Duration::ZERO), |_| true)?
            {
                break;
            }
            match self.input.hear(self.events.read(|_| true)?) {
                Some(Heard::Message(message)) => self.runner.send(message),
                Some(Heard::Resized | Heard::Redraw) => self.refit(),
                Some(Heard::Suspend) => self.suspend()?,
                None => {}
            }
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
