//! Paints stages through a renderer that only records, and checks what was painted.

mod boards;
mod fit;
mod recorder;
mod replays;
