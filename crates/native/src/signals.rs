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
pub(crate) fn listen(on_signal: impl Fn(Signal) + Send + 'static) -> std::io::Result<()> {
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

#[cfg(not(unix))]
pub(crate) fn listen(_: impl Fn(Signal) + Send + 'static) -> std::io::Result<()> {
    Ok(())
}

/// Stops the process as Ctrl-Z would, and returns once it is continued.
pub(crate) fn suspend() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
}
