//! What several commands print in the same way.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use tilefall_native::printable;
use tilefall_rules::Millis;

/// Prints an error or a warning as one line on standard error.
pub(crate) fn print_error(message: &dyn Display) {
    let message = printable(&message.to_string());
    // `eprintln!` would panic if standard error were closed.
    let _ = writeln!(io::stderr(), "tilefall: {message}");
}

/// For a command that finishes its work even if its reader has left, as `head` does.
pub(crate) fn ignore_closed_pipe(printed: io::Result<()>) -> io::Result<()> {
    match printed {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}

/// The bar is drawn on standard error, and only if that is a terminal.
pub(crate) fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left")
        .expect("the template is valid");
    ProgressBar::new(length).with_style(style)
}

/// Formats a game time as in `1:02.345`.
pub(crate) fn stopwatch(Millis(time): Millis) -> String {
    let minutes = time / 60_000;
    let seconds = time / 1000 % 60;
    let millis = time % 1000;
    format!("{minutes}:{seconds:02}.{millis:03}")
}

pub(crate) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// For a command that writes a file: Ctrl-C or a limit on file sizes leaves no part of one.
pub(crate) fn leave_no_half_file() -> io::Result<()> {
    tilefall_native::clean_up_on_interrupt(|| print_error(&"interrupted"))
}
