//! The window host: OpenGL where there is any, and the software renderer elsewhere.

mod error;
mod gl;
mod host;
mod ime;
mod input;
mod screen;
#[cfg(target_os = "linux")]
mod system;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use self::host::WindowHost;
use crate::error::HostError;
use crate::runner::Options;
use crate::signals::{self, Signal};

/// What can wake the loop from another thread.
enum LoopEvent {
    Signal(Signal),
    /// A background thread has queued an event for the app.
    Background,
}

/// Plays until the player quits. Returns the warnings that came up on the way.
pub fn run(options: Options) -> Result<Vec<String>, HostError> {
    #[cfg(target_os = "linux")]
    system::check()?;
    let event_loop = EventLoop::with_user_event()
        .build()
        .map_err(|_| HostError::NoDisplay)?;
    let signal_proxy = event_loop.create_proxy();
    signals::listen(move |signal| wake_loop(&signal_proxy, LoopEvent::Signal(signal)))?;
    let mut handler = Handler {
        options: Some(options),
        proxy: event_loop.create_proxy(),
        host: Err(HostError::NoDisplay),
    };
    // The loop fails only when the display has gone, which ends the game like any quit.
    let _ = event_loop.run_app(&mut handler);
    Ok(handler.host?.finish())
}

fn wake_loop(proxy: &EventLoopProxy<LoopEvent>, event: LoopEvent) {
    // This fails only once the loop has ended, and the program is about to.
    let _ = proxy.send_event(event);
}

/// winit can make a window only once its loop runs, so the host is opened from a callback.
struct Handler {
    /// The options wait here until the host is opened.
    options: Option<Options>,
    proxy: EventLoopProxy<LoopEvent>,
    /// The host, or the error to give if the loop ends without one.
    host: Result<WindowHost, HostError>,
}

impl ApplicationHandler<LoopEvent> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(options) = self.options.take() {
            let proxy = self.proxy.clone();
            let wake = move || wake_loop(&proxy, LoopEvent::Background);
            self.host = WindowHost::open(event_loop, options, wake);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: LoopEvent) {
        if let Ok(host) = &mut self.host {
            match event {
                LoopEvent::Signal(signal) => host.on_signal(signal),
                LoopEvent::Background => host.deliver_events(),
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Ok(host) = &mut self.host {
            host.on_window_event(&event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &mut self.host {
            Ok(host) if !host.has_quit() => event_loop.set_control_flow(host.prepare_to_wait()),
            _ => event_loop.exit(),
        }
    }
}
