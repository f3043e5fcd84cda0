//! A second way to the terminal, on which a read or a write never waits.

use std::os::fd::{AsFd, OwnedFd};

use rustix::fs::{Mode, OFlags};

/// Making a standard stream itself non-blocking would change it for the shell too.
pub(super) fn reopen_without_waiting(stream: impl AsFd, access: OFlags) -> Option<OwnedFd> {
    let name = rustix::termios::ttyname(stream, Vec::new()).ok()?;
    let flags = access | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    rustix::fs::open(name, flags, Mode::empty()).ok()
}
