//! Text from outside, made safe for a terminal.

/// An argument, a file's name or a bot's words may hold control characters, which a terminal would
/// obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}
