//! Why a host could not start.

use std::io;

/// Why the terminal or the window could not start.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    /// Standard input or output is a pipe or a file.
    #[error("playing needs a terminal, but input or output is not one")]
    NotATerminal,
    /// There is no X11 or Wayland server to talk to.
    #[error(
        "cannot reach a display: set DISPLAY or WAYLAND_DISPLAY, or leave out --window to play in the terminal"
    )]
    NoDisplay,
    /// Shared libraries that the window loads at run time are not installed.
    #[error(
        "the window needs {}: on Debian or Ubuntu, run `apt install {}`",
        libraries.join(", "),
        packages.join(" ")
    )]
    MissingLibraries {
        /// The libraries' file names.
        libraries: Vec<&'static str>,
        /// The Debian packages that hold them.
        packages: Vec<&'static str>,
    },
    /// The display refused a window, for the reason that the system gave.
    #[error("cannot open a window: {0}")]
    NoWindow(String),
    /// The system's RNG failed, so no game could be seeded.
    #[error("no randomness: {0}")]
    NoRandomness(getrandom::Error),
    /// The terminal or the signal handlers could not be set up.
    #[error(transparent)]
    Io(#[from] io::Error),
}
