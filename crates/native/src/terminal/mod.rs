//! The terminal host.

mod art;
mod capabilities;
mod cells;
mod colours;
mod forms;
mod framer;
mod fuzz;
mod inbox;
mod input;
mod keys;
mod kitty;
mod output;
mod renderer;
#[cfg(unix)]
mod reopen;
#[cfg(test)]
mod screens;
mod tty;
mod writer;

use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use tilefall_app::{Host, HostEvent, Language, Message, Trouble};
use tilefall_draw::CharacterCells;

use self::capabilities::{Capabilities, ColourDepth};
use self::cells::CellGrid;
use self::framer::{Frame, Framer};
pub use self::fuzz::fuzz_input;
use self::inbox::{Inbox, LoopEvent};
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
/// Windows has no signal for a change of size, so it is asked this often.
const SIZE_POLL_INTERVAL: Duration = Duration::from_millis(200);

/// Plays until the player quits. Returns the warnings that came up on the way.
pub fn run(options: Options) -> Result<Vec<String>, HostError> {
    let mut inbox = Inbox::new()?;
    let send_written = inbox.sender();
    let mut tty = Tty::open(move || send_written(LoopEvent::Written))?;
    let send_signal = inbox.sender();
    signals::listen(move |signal| send_signal(LoopEvent::Signal(signal)))?;
    tty.enter()?;
    inbox.listen_to_stdin()?;

    let capabilities = Capabilities::detect(|name| std::env::var(name).ok());
    let grid = CellGrid::new(capabilities, tty.size());
    let host = Host {
        is_colourless: capabilities.depth == ColourDepth::None,
        is_quiet: true,
        // Over SSH, this machine's gamepads are in someone else's hands.
        has_gamepads: std::env::var_os("SSH_CONNECTION").is_none(),
        ..Host::default()
    };
    let send_background = inbox.sender();
    let wake = move || send_background(LoopEvent::Background);
    let mut terminal = TerminalHost {
        runner: Runner::start(options, host, grid.surface(), Rc::new(CharacterCells), wake)?,
        tty,
        inbox,
        started: Instant::now(),
        has_just_resumed: false,
        framer: Framer::default(),
        decoder: InputDecoder::default(),
        grid,
        encoder: FrameEncoder::default(),
        last_frame_at: Instant::now(),
    };
    // Writing fails only when the terminal has gone, which ends the game like any quit.
    let _ = terminal.run_loop();
    let warnings = terminal.runner.finish();
    // Printing to a terminal that has stopped reading would never end.
    let is_reading = terminal.tty.leave();
    Ok(if is_reading { warnings } else { Vec::new() })
}

struct TerminalHost {
    runner: Runner,
    tty: Tty,
    inbox: Inbox,
    /// The framer's times count from here.
    started: Instant,
    /// Whether the terminal has been taken again after Ctrl-Z, ahead of the signal that says so.
    has_just_resumed: bool,
    framer: Framer,
    decoder: InputDecoder,
    grid: CellGrid,
    encoder: FrameEncoder,
    last_frame_at: Instant,
}

impl TerminalHost {
    fn run_loop(&mut self) -> io::Result<()> {
        while !self.runner.has_quit() {
            self.check_language();
            for command in self.runner.take_display_commands() {
                match command {
                    DisplayCommand::Copy(text) => self.tty.copy(&text),
                    DisplayCommand::ToggleFullScreen => {}
                }
            }
            if self.tty.writer.is_idle()? && self.runner.app.take_redraw() {
                self.draw();
            }

            match self.wait_for_event()? {
                Some(event) => self.handle(event)?,
                None => self.on_silence()?,
            }
            for _ in 0..MAX_EVENTS_A_FRAME {
                let Some(event) = self.inbox.try_recv()? else {
                    break;
                };
                self.handle(event)?;
            }
            self.wake_if_due();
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

    fn draw(&mut self) {
        self.runner.app.frame().paint(&mut self.grid);
        self.tty.writer.write(self.encoder.encode(&self.grid));
        self.last_frame_at = Instant::now();
    }

    fn wake_at(&self) -> Option<Instant> {
        self.runner.wake_at(self.last_frame_at + FRAME_INTERVAL)
    }

    /// Returns no event if something falls due first.
    fn wait_for_event(&mut self) -> io::Result<Option<LoopEvent>> {
        let now = Instant::now();
        let esc_is_due = self.framer.deadline().map(|time| self.started + time);
        let size_is_due = cfg!(windows).then(|| now + SIZE_POLL_INTERVAL);
        let deadlines = [self.wake_at(), esc_is_due, size_is_due];
        self.inbox.wait_until(deadlines.into_iter().flatten().min())
    }

    fn wake_if_due(&mut self) {
        if self.wake_at().is_some_and(|due| due <= Instant::now()) {
            // The game goes on at its usual pace even while no frame can be sent.
            self.last_frame_at = Instant::now();
            self.runner.send(Message::Wake);
        }
    }

    fn on_silence(&mut self) -> io::Result<()> {
        let frames = self.framer.expire(self.started.elapsed());
        self.handle_input(frames)
    }

    fn handle(&mut self, event: LoopEvent) -> io::Result<()> {
        match event {
            LoopEvent::Stdin(bytes, span) => {
                let earliest = span.start.saturating_duration_since(self.started);
                let latest = span.end.saturating_duration_since(self.started);
                let frames = self.framer.feed_within(&bytes, earliest..latest);
                self.handle_input(frames)?;
            }
            LoopEvent::Written => {}
            LoopEvent::Signal(Signal::End) => self.runner.send(Message::Closing),
            LoopEvent::Signal(Signal::Suspend) => self.suspend()?,
            LoopEvent::Signal(Signal::Continued) => self.on_continued()?,
            LoopEvent::Signal(Signal::Resized) => self.resize(),
            LoopEvent::Background => self.runner.deliver_events(),
        }
        Ok(())
    }

    fn handle_input(&mut self, frames: Vec<Frame>) -> io::Result<()> {
        // A key can start or pause a game, which changes what the next one means.
        for frame in frames {
            let app = &self.runner.app;
            for action in self.decoder.decode(frame, &|key| app.captures(key)) {
                match action {
                    Action::Send(message) => self.runner.send(message),
                    Action::Focus(has_focus) => self.on_focus(has_focus),
                    Action::Redraw => self.resize(),
                    Action::Suspend => self.suspend()?,
                }
            }
        }
        Ok(())
    }

    fn on_focus(&mut self, has_focus: bool) {
        self.runner.set_focus(has_focus);
        if has_focus {
            // The player may have been playing in another copy.
            self.runner.send(HostEvent::StorageChanged);
        } else {
            self.runner.send(Message::FocusLost);
        }
    }

    /// Takes the terminal's size afresh, and makes the next frame a whole one.
    fn resize(&mut self) {
        self.grid = CellGrid::new(self.grid.capabilities, self.tty.size());
        self.encoder.forget_screen();
        self.runner.send(Message::Resized(self.grid.surface()));
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.runner.prepare_to_suspend();
        self.tty.leave();
        signals::suspend();
        self.has_just_resumed = true;
        self.resume()
    }

    /// To take the terminal a second time would throw away what has been typed since the first.
    fn on_continued(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.has_just_resumed) {
            return Ok(());
        }
        self.resume()
    }

    fn resume(&mut self) -> io::Result<()> {
        self.tty.enter()?;
        self.encoder = FrameEncoder::default();
        self.decoder.forget_held_keys();
        self.resize();
        // The player may have run another copy meanwhile.
        self.runner.send(HostEvent::StorageChanged);
        self.runner.send(Message::FocusGained);
        Ok(())
    }
}
