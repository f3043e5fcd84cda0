//! The terminal host.

mod art;
mod capabilities;
mod cells;
mod colours;
mod forms;
mod input;
mod keys;
mod kitty;
mod output;
mod renderer;
#[cfg(test)]
mod screens;
mod tty;

use std::io::{self, Read};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use tilefall_app::{Host, HostEvent, Language, Message, Trouble};
use tilefall_draw::CharacterCells;

use self::capabilities::{Capabilities, ColourDepth};
use self::cells::CellGrid;
use self::input::{Action, InputDecoder};
use self::output::FrameEncoder;
use self::tty::Tty;
use crate::error::HostError;
use crate::runner::{DisplayCommand, Options, Runner};
use crate::signals::{self, Signal};

/// The time between the frames of an effect.
const FRAME_INTERVAL: Duration = Duration::from_millis(25);
/// In a flood of input, a frame is drawn after this many events that were already waiting.
const MAX_EVENTS_A_FRAME: usize = 16;
const READ_BUFFER_BYTES: usize = 1024;

/// Whatever can wake the loop.
enum LoopEvent {
    Stdin(Vec<u8>),
    Signal(Signal),
    /// A background thread has queued an event for the app.
    Background,
}

/// Plays until the player quits. Returns the warnings that came up on the way.
pub fn run(options: Options) -> Result<Vec<String>, HostError> {
    let mut tty = Tty::open()?;
    let (sender, events) = channel();
    let signal_sender = sender.clone();
    signals::listen(move |signal| wake_loop(&signal_sender, LoopEvent::Signal(signal)))?;
    tty.enter()?;
    let stdin_sender = sender.clone();
    thread::spawn(move || read_stdin(&stdin_sender));

    let capabilities = Capabilities::detect(|name| std::env::var(name).ok());
    let grid = CellGrid::new(capabilities, tty.size());
    let host = Host {
        is_colourless: capabilities.depth == ColourDepth::None,
        is_quiet: true,
        ..Host::default()
    };
    let wake = move || wake_loop(&sender, LoopEvent::Background);
    let mut terminal = TerminalHost {
        runner: Runner::start(options, host, grid.surface(), Rc::new(CharacterCells), wake)?,
        tty,
        events,
        decoder: InputDecoder::default(),
        grid,
        encoder: FrameEncoder::default(),
        drawn_at: Instant::now(),
    };
    // Writing fails only when the terminal has gone, which ends the game like any quit.
    let _ = terminal.run_loop();
    Ok(terminal.runner.finish())
}

fn wake_loop(sender: &Sender<LoopEvent>, event: LoopEvent) {
    // This fails only once the loop has ended, and the program is about to.
    let _ = sender.send(event);
}

fn read_stdin(sender: &Sender<LoopEvent>) {
    let mut buffer = [0; READ_BUFFER_BYTES];
    loop {
        match io::stdin().read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => break,
            Ok(length) => wake_loop(sender, LoopEvent::Stdin(buffer[..length].to_vec())),
        }
    }
    wake_loop(sender, LoopEvent::Signal(Signal::End));
}

struct TerminalHost {
    runner: Runner,
    tty: Tty,
    events: Receiver<LoopEvent>,
    decoder: InputDecoder,
    grid: CellGrid,
    encoder: FrameEncoder,
    drawn_at: Instant,
}

impl TerminalHost {
    fn run_loop(&mut self) -> io::Result<()> {
        while !self.runner.has_quit() {
            self.check_language();
            for command in self.runner.take_display_commands() {
                match command {
                    DisplayCommand::Copy(text) => self.tty.copy(&text)?,
                    DisplayCommand::ToggleFullScreen => {}
                }
            }
            if self.runner.app.take_redraw() {
                self.draw()?;
            }

            match self.wait_for_event() {
                Some(event) => self.handle(event)?,
                None => self.runner.send(Message::Wake),
            }
            for _ in 0..MAX_EVENTS_A_FRAME {
                let Ok(event) = self.events.try_recv() else {
                    break;
                };
                self.handle(event)?;
            }
            // Windows has no signal for a change of size.
            if cfg!(windows) && self.tty.size() != self.grid.size {
                self.resize();
            }
        }
        Ok(())
    }

    /// A terminal without Unicode can show only English.
    fn check_language(&mut self) {
        let language = self.runner.app.language();
        if !self.grid.capabilities.has_unicode && language != Language::English {
            self.runner.send(Trouble::NoFont(language));
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        self.runner.app.frame().paint(&mut self.grid);
        self.tty.write(&self.encoder.encode(&self.grid))?;
        self.drawn_at = Instant::now();
        Ok(())
    }

    /// Returns no event if the time at which the app wants waking comes first.
    fn wait_for_event(&self) -> Option<LoopEvent> {
        let Some(deadline) = self.runner.wake_at(self.drawn_at + FRAME_INTERVAL) else {
            return self.events.recv().ok();
        };
        let timeout = deadline.saturating_duration_since(Instant::now());
        self.events.recv_timeout(timeout).ok()
    }

    fn handle(&mut self, event: LoopEvent) -> io::Result<()> {
        match event {
            LoopEvent::Stdin(bytes) => self.handle_input(&bytes)?,
            LoopEvent::Signal(Signal::End) => self.runner.send(Message::Closing),
            LoopEvent::Signal(Signal::Suspend) => self.suspend()?,
            LoopEvent::Signal(Signal::Continued) => self.resume()?,
            LoopEvent::Signal(Signal::Resized) => self.resize(),
            LoopEvent::Background => self.runner.deliver_events(),
        }
        Ok(())
    }

    fn handle_input(&mut self, bytes: &[u8]) -> io::Result<()> {
        let may_continue = bytes.len() == READ_BUFFER_BYTES;
        // A key can start or pause a game, which changes what the next sequence means.
        for sequence in input::sequences(bytes, may_continue) {
            let app = &self.runner.app;
            for action in self.decoder.decode(sequence, &|key| app.captures(key)) {
                match action {
                    Action::Send(message) => self.runner.send(message),
                    Action::Redraw => self.resize(),
                    Action::Suspend => self.suspend()?,
                }
            }
        }
        Ok(())
    }

    /// Takes the terminal's size afresh, and makes the next frame a whole one.
    fn resize(&mut self) {
        self.grid = CellGrid::new(self.grid.capabilities, self.tty.size());
        self.encoder.forget_screen();
        self.runner.send(Message::Resized(self.grid.surface()));
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.runner.send(Message::FocusLost);
        self.tty.leave();
        signals::suspend();
        self.resume()
    }

    fn resume(&mut self) -> io::Result<()> {
        self.tty.enter()?;
        self.encoder = FrameEncoder::default();
        self.decoder.forget_held_keys();
        self.resize();
        // The player may have run another copy meanwhile.
        self.runner.send(HostEvent::StorageChanged);
        Ok(())
    }
}
