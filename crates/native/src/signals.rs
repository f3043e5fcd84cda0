//! Signals, turned into something that a host's loop can act on in its own time.

/// What a signal asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), expect(dead_code))]
pub(crate) enum Signal {
    End,
    Suspend,
    /// The process was stopped, and another may have used the terminal meanwhile.
    Continued,
    Resized,
}

/// Calls `on_signal`, on a thread of its own, for each signal.
#[cfg(unix)]
pub(crate) fn listen(on_signal: impl Fn(Signal) + Send + Sync + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{
        SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
    };

    // SIGXFSZ is caught so that a file-size quota is a failed write, and not the end of the game.
    let mut signals = signal_hook::iterator::Signals::new([
        SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
    ])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGTSTP => on_signal(Signal::Suspend),
                SIGCONT => on_signal(Signal::Continued),
                SIGWINCH => on_signal(Signal::Resized),
                SIGXFSZ => {}
                _ => on_signal(Signal::End),
            }
        }
    });
    Ok(())
}

/// Calls `on_signal` for Ctrl-C and Ctrl-Break, and when the console is closed.
#[cfg(windows)]
#[expect(unsafe_code)]
pub(crate) fn listen(on_signal: impl Fn(Signal) + Send + Sync + 'static) -> std::io::Result<()> {
    use std::sync::OnceLock;

    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
    use windows_sys::core::BOOL;

    type Listener = Box<dyn Fn(Signal) + Send + Sync>;
    static LISTENER: OnceLock<Listener> = OnceLock::new();

    /// Windows ends the process as soon as this returns from a close. So it never does, and the
    /// program has the five seconds that Windows allows in which to save and end by itself.
    extern "system" fn on_console_event(_: u32) -> BOOL {
        if let Some(listener) = LISTENER.get() {
            listener(Signal::End);
        }
        loop {
            std::thread::park();
        }
    }

    LISTENER.get_or_init(|| Box::new(on_signal));
    // SAFETY: the handler has the signature that Windows calls, and lives as long as the process.
    if unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) } == 0 {
        return Err(std::io::Error::last_os_error());
    }
    Ok(())
}

/// Stops the process as Ctrl-Z would, and returns once it is continued. Windows has no such thing.
pub(crate) fn suspend() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
}
