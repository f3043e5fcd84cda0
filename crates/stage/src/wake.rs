//! When a picture must be drawn again.

use tilefall_rules::Millis;

/// When a picture next changes by itself. Sooner sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wake {
    /// Something is moving.
    NextFrame,
    /// At this time, on the clock that the picture is drawn by.
    At(Millis),
    /// Only input can change anything.
    Never,
}
