//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, IsTerminal, Write};

use termina::escape::osc::{Osc, Selection};
use termina::{PlatformTerminal, Terminal};

/// The alternate screen; no cursor or wrapping; the mouse, focus and paste; and the kitty keyboard
/// protocol, with a question about it that we do not wait to have answered.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[0m\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?1004h\x1b[?2004h\x1b[>15u\x1b[?u";
const LEAVE: &str = "\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/// More than any screen holds. A size from a broken terminal must not exhaust memory.
const LARGEST: (u16, u16) = (1000, 400);

pub(super) struct Tty {
    terminal: PlatformTerminal,
    entered: bool,
}

impl Tty {
    pub(super) fn open() -> io::Result<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(io::Error::other(
                "playing needs a terminal, but input or output is not one",
            ));
        }
        let mut terminal = PlatformTerminal::new()?;
        terminal.set_panic_hook(|out| drop(out.write_all(LEAVE.as_bytes())));
        Ok(Self {
            terminal,
            entered: false,
        })
    }

    /// Columns and rows. A terminal that does not know is taken to be the standard size.
    pub(super) fn size(&self) -> (u16, u16) {
        let size = self
            .terminal
            .get_dimensions()
            .map_or((80, 24), |size| (size.cols, size.rows));
        (size.0.clamp(1, LARGEST.0), size.1.clamp(1, LARGEST.1))
    }

    pub(super) fn write(&mut self, text: &str) -> io::Result<()> {
        self.terminal.write_all(text.as_bytes())?;
        self.terminal.flush()
    }

    /// Asks the terminal to put text on the clipboard, which not all of them do.
    pub(super) fn copy(&mut self, text: &str) -> io::Result<()> {
        self.write(&Osc::SetSelection(Selection::CLIPBOARD, text).to_string())
    }

    pub(super) fn enter(&mut self) -> io::Result<()> {
        self.leave();
        self.terminal.enter_raw_mode()?;
        self.entered = true;
        self.write(ENTER)
    }

    /// After a hang-up there is nobody to give it back to, so errors are of no interest.
    pub(super) fn leave(&mut self) {
        if std::mem::take(&mut self.entered) && !std::thread::panicking() {
            let _ = self.write(LEAVE);
            let _ = self.terminal.enter_cooked_mode();
        }
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.leave();
    }
}
