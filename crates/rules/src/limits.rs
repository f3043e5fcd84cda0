//! The sizes past which input is refused.

use std::ops::RangeInclusive;

use crate::Millis;

/// Columns, and rows shown, of a Blocks or Chains board.
pub const BOARD_SIDE: RangeInclusive<u16> = 4..=64;
/// Columns and rows of a Lines board, whose columns are lettered.
pub const LINES_SIDE: RangeInclusive<u16> = 4..=26;
/// Bytes in a replay file.
pub const REPLAY_BYTES: usize = 64 << 20;
/// Bytes in a rules, settings or position file.
pub const TEXT_BYTES: usize = 1 << 20;
/// Cells, queued tiles and bytes of comment, over all the pages of a position.
pub const PAGES_BYTES: usize = 256 << 20;
/// Inputs in a replay.
pub const INPUTS: usize = 2_000_000;
/// Pieces or pairs in a game. Rules that play themselves for ever are won here.
pub const MOVES: u32 = 2_000_000;
/// Game time: seven days.
pub const GAME_TIME: Millis = Millis(7 * 24 * 60 * 60 * 1000);
/// Characters in a player's name.
pub const NAME_CHARS: usize = 24;
