//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, IsTerminal, Write};

use termina::escape::osc::{Osc, Selection};
use termina::{PlatformTerminal, Terminal};

use super::cells::GridSize;
use super::writer::Writer;
use crate::error::HostError;

const ENTER: &str = concat!(
    "\x1b[?1049h", // Switch to the alternate screen.
    "\x1b[?25l",   // Hide the cursor.
    "\x1b[?7l",    // Do not wrap at the right edge.
    "\x1b[0m",     // Reset the colours.
    "\x1b[?1000h", // Report mouse buttons,
    "\x1b[?1003h", // and mouse motion,
    "\x1b[?1006h", // in the SGR encoding.
    "\x1b[?1004h", // Report the focus.
    "\x1b[?2004h", // Bracket pasted text.
    "\x1b[>15u",   // Use the kitty keyboard protocol, for releases and modifier keys.
    "\x1b[?u",     // Ask whether that worked. Nothing waits for the answer.
);
/// Undoes [`ENTER`], in reverse order.
const LEAVE: &str = concat!(
    "\x1b[<u",
    "\x1b[?2004l",
    "\x1b[?1004l",
    "\x1b[?1006l",
    "\x1b[?1003l",
    "\x1b[?1000l",
    "\x1b[0m",
    "\x1b[?7h",
    "\x1b[?25h",
    "\x1b[?1049l",
);

/// This is more than any screen holds. A size from a broken terminal must not exhaust memory.
const MAX_SIZE: GridSize = GridSize {
    columns: 1000,
    rows: 400,
};

pub(super) struct Tty {
    terminal: PlatformTerminal,
    pub(super) writer: Writer,
    is_entered: bool,
}

impl Tty {
    /// `on_written` is called whenever the terminal has taken some output.
    pub(super) fn open(on_written: impl Fn() + Send + 'static) -> Result<Self, HostError> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(HostError::NotATerminal);
        }
        let mut terminal = PlatformTerminal::new()?;
        terminal.set_panic_hook(|out| {
            // In a panic there is nowhere to report a second error.
            let _ = out.write_all(LEAVE.as_bytes());
        });
        Ok(Self {
            terminal,
            writer: Writer::start(on_written),
            is_entered: false,
        })
    }

    /// A terminal that does not know its size is taken to have the standard one.
    pub(super) fn size(&self) -> GridSize {
        let Ok(size) = self.terminal.get_dimensions() else {
            return GridSize::STANDARD;
        };
        GridSize {
            columns: size.cols.clamp(1, MAX_SIZE.columns),
            rows: size.rows.clamp(1, MAX_SIZE.rows),
        }
    }

    /// Asks the terminal, by OSC 52, to put text on the clipboard. Not all of them do.
    pub(super) fn copy(&mut self, text: &str) {
        let request = Osc::SetSelection(Selection::CLIPBOARD, text);
        self.writer.write(request.to_string());
    }

    pub(super) fn enter(&mut self) -> io::Result<()> {
        self.leave();
        self.terminal.enter_raw_mode()?;
        self.is_entered = true;
        self.writer.write(ENTER.into());
        Ok(())
    }

    /// Returns whether the terminal still takes output.
    pub(super) fn leave(&mut self) -> bool {
        let was_entered = std::mem::take(&mut self.is_entered);
        // In a panic, the hook has restored the terminal already.
        if !was_entered || std::thread::panicking() {
            return true;
        }
        self.writer.write(LEAVE.into());
        let is_reading = self.writer.flush();
        // This fails only after a hang-up, when there is no terminal to restore.
        let _ = self.terminal.enter_cooked_mode();
        is_reading
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.leave();
    }
}
