//! What a player has pulled off, beyond what the rules count.

/// Feats and faults, counted from a game's events for its result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Pieces that took more key presses than they needed. It is `None` where the game has no
    /// finesse, or has not been seen from its start.
    pub faults: Option<u32>,
    /// T-spins, minis included.
    pub spins: u32,
    /// Clears of four rows or more.
    pub quads: u32,
    /// The longest combo.
    pub best_combo: u32,
    /// Perfect clears, or all clears.
    pub empty_boards: u32,
    /// The key presses that steered the piece which is about to lock.
    pub presses: Option<u32>,
}
