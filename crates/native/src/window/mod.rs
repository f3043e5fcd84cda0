//! The window host: OpenGL where there is any, and the software renderer elsewhere.

mod gl;
mod input;
mod screen;
mod system;

use std::io;
use std::time::{Duration, Instant};

use arboard::Clipboard;
use tilefall_app::{Command, Host, Language, Message, Trouble, Wake};
use tilefall_draw::{Batch, Surface};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Fullscreen, WindowId};

use self::input::{Heard, Input};
use self::screen::Screen;
use crate::runner::{Options, Runner};
use crate::signals::{self, Signal};

/// What can wake the loop from another thread.
enum Arrival {
    Mail,
    Signal(Signal),
}

/// Plays until the player quits. Returns the warnings that came up on the way.
pub fn run(options: Options) -> io::Result<Vec<String>> {
    system::check()?;
    let event_loop = EventLoop::with_user_event()
        .build()
        .map_err(|_| system::no_display())?;
    let proxy = event_loop.create_proxy();
    signals::listen(move |signal| drop(proxy.send_event(Arrival::Signal(signal))))?;
    let mut shell = Shell {
        waiting: Some((options, event_loop.create_proxy())),
        open: Err(system::no_display()),
    };
    // The loop fails only when the display has gone, which ends the game like any quit.
    let _ = event_loop.run_app(&mut shell);
    Ok(shell.open?.runner.finish())
}

/// A window can only be made once the loop runs.
struct Shell {
    waiting: Option<(Options, EventLoopProxy<Arrival>)>,
    open: io::Result<Open>,
}

impl ApplicationHandler<Arrival> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((options, proxy)) = self.waiting.take() {
            self.open = Open::new(event_loop, options, proxy);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, arrival: Arrival) {
        let Ok(Open { runner, .. }) = &mut self.open else {
            return;
        };
        match arrival {
            Arrival::Mail => runner.deliver_mail(),
            Arrival::Signal(Signal::End) => runner.send(Message::Closing),
            Arrival::Signal(Signal::Suspend) => {
                runner.send(Message::FocusLost);
                signals::suspend();
            }
            Arrival::Signal(Signal::Continued | Signal::Resized) => {}
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Ok(open) = &mut self.open {
            open.take(&event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &mut self.open {
            Ok(open) if !open.runner.has_quit() => event_loop.set_control_flow(open.settle()),
            _ => event_loop.exit(),
        }
    }
}

struct Open {
    runner: Runner,
    screen: Screen,
    batch: Batch,
    input: Input,
    clipboard: Option<Clipboard>,
    /// The language that the batch has letters for.
    lettered: Language,
    /// Vertical sync paces the frames where it works. This does where it does not.
    frame: Duration,
    drawn_at: Instant,
    is_drawing: bool,
}

impl Open {
    fn new(
        event_loop: &ActiveEventLoop,
        options: Options,
        proxy: EventLoopProxy<Arrival>,
    ) -> io::Result<Self> {
        let screen = Screen::open(event_loop)
            .map_err(|error| io::Error::other(format!("cannot open a window: {error}")))?;
        let (size, host) = (
            screen.window.inner_size(),
            Host {
                has_full_screen: true,
                ..Host::default()
            },
        );
        let surface = Surface::pixels(size.width.max(1), size.height.max(1));
        let runner = Runner::start(options, host, surface, move || {
            drop(proxy.send_event(Arrival::Mail))
        })?;
        let millihertz = screen
            .window
            .available_monitors()
            .filter_map(|monitor| monitor.refresh_rate_millihertz())
            .max();
        let frame = Duration::from_secs(900) / millihertz.unwrap_or(0).max(60_000);
        let (batch, input, lettered) = Default::default();
        Ok(Self {
            runner,
            screen,
            batch,
            input,
            clipboard: None,
            lettered,
            frame,
            drawn_at: Instant::now(),
            is_drawing: false,
        })
    }

    fn take(&mut self, event: &WindowEvent) {
        if *event == WindowEvent::RedrawRequested {
            return self.draw();
        }
        match self.input.hear(event) {
            Some(Heard::Message(message)) => self.runner.send(message),
            Some(Heard::FullScreen) => self.toggle_full_screen(),
            Some(Heard::Paste) => {
                let text = self
                    .clipboard()
                    .and_then(|clipboard| clipboard.get_text().ok());
                text.into_iter()
                    .for_each(|text| self.runner.send(Message::Pasted(text)));
            }
            None => {}
        }
        self.input
            .typed(event)
            .into_iter()
            .for_each(|typed| self.runner.send(Message::Typed(typed)));
    }

    /// It is kept once opened, as on X11 what was copied lasts only as long as it does.
    fn clipboard(&mut self) -> Option<&mut Clipboard> {
        self.clipboard = self.clipboard.take().or_else(|| Clipboard::new().ok());
        self.clipboard.as_mut()
    }

    fn toggle_full_screen(&self) {
        let window = &self.screen.window;
        window.set_fullscreen(
            window
                .fullscreen()
                .is_none()
                .then_some(Fullscreen::Borderless(None)),
        );
    }

    /// Does what is due, and says how long to sleep.
    fn settle(&mut self) -> ControlFlow {
        // A hidden window may never be asked to draw, so the rules do not wait for frames.
        let next_frame = |open: &Self| open.runner.wake_at(open.drawn_at + open.frame);
        if next_frame(self).is_some_and(|at| at <= Instant::now()) {
            self.runner.send(Message::Wake);
            self.drawn_at = Instant::now();
        }
        for command in self.runner.take_for_host() {
            match command {
                Command::Copy(text) => {
                    _ = self.clipboard().map(|clipboard| clipboard.set_text(text))
                }
                _ => self.toggle_full_screen(),
            }
        }
        if self.runner.app.take_redraw() && !std::mem::replace(&mut self.is_drawing, true) {
            self.screen.window.request_redraw();
        }
        next_frame(self).map_or(ControlFlow::Wait, ControlFlow::WaitUntil)
    }

    fn draw(&mut self) {
        let language = self.runner.app.language();
        if std::mem::replace(&mut self.lettered, language) != language
            && !crate::letters::provide(&mut self.batch, language)
        {
            self.runner
                .send(Message::Trouble(Trouble::Unwritable(language)));
        }
        if self.runner.app.wake() == Wake::NextFrame {
            self.runner.send(Message::Wake);
        }
        self.runner.app.take_redraw();
        (self.drawn_at, self.is_drawing) = (Instant::now(), false);
        self.batch.record(|renderer| self.runner.app.view(renderer));
        // A frame that is lost, as while a display is unplugged, is made up for by the next.
        let _ = self.screen.show(&mut self.batch);
    }
}
