//! What a position is worth besides the shape of its stack: clears, attacks, the hold and danger.

use tilefall_rules::{Rules, Spin};

use super::kit::{Kit, Place};
use super::weights::Weights;

/// The worth of a line that tops out. It is added again for each move sooner that it does so.
pub(super) const DEATH: i32 = -4000;
/// The most garbage that rises after one lock.
const GARBAGE_CAP: u8 = 10;
/// A longer combo than this is worth no more.
const LONGEST_VALUED_COMBO: u8 = 6;

/// All of a position but its board.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    /// The piece that can be played in place of the next: the hold's, or with none held the first.
    pub(super) spare: Option<u8>,
    pub(super) combo: u8,
    pub(super) back_to_back: bool,
    /// Garbage that waits to rise.
    pub(super) incoming: u8,
    /// Garbage that has risen. Its holes are unknown, so it counts only as height.
    pub(super) risen: u8,
    /// What the moves on the way here have earned.
    pub(super) reward: i32,
    /// The index of the first move that it came from.
    pub(super) root: u16,
}

/// Scores the moves at one depth of a search.
pub(super) struct Scorer<'a> {
    pub(super) rules: &'a Rules,
    pub(super) kit: &'a Kit,
    pub(super) weights: &'a Weights,
    /// How many moves come before these.
    pub(super) depth: usize,
}

impl Scorer<'_> {
    /// The state after a lock that clears so many lines, with what the lock earns added to it.
    #[inline]
    pub(super) fn lock(
        &self,
        mut state: State,
        place: Place,
        lines: usize,
        leaves_empty: bool,
    ) -> State {
        let weights = self.weights;
        let mut reward = 0;
        if self.kit.piece(place.piece).spins && (lines == 0 || place.spin != Some(Spin::Full)) {
            reward += weights.wasted_t;
        }
        if lines == 0 {
            let rising = state.incoming.min(GARBAGE_CAP);
            state.combo = 0;
            state.incoming -= rising;
            state.risen += rising;
        } else if let Some(blocks) = self.rules.blocks() {
            let is_difficult = lines >= 4 || place.spin.is_some();
            let is_b2b = is_difficult && state.back_to_back;
            let is_perfect_clear = leaves_empty && state.risen == 0;
            let attack = blocks.attack(
                lines as u32,
                place.spin,
                state.combo.into(),
                is_b2b,
                is_perfect_clear,
            );
            reward += weights.attack * attack as i32;
            reward += match place.spin {
                None => weights.plain[lines.min(4) - 1],
                Some(Spin::Full) => weights.spin[lines.min(3) - 1],
                Some(_) => weights.mini,
            };
            state.incoming = state.incoming.saturating_sub(attack as u8);
            state.combo += 1;
            state.back_to_back = is_difficult;
        }
        let percent_kept = 100 - weights.delay * self.depth as i32;
        state.reward += reward * percent_kept / 100;
        state
    }

    /// What it is worth to be in a state, with a stack of these heights.
    #[inline]
    pub(super) fn standing(&self, state: State, height: i32, middle_height: i32) -> i32 {
        let weights = self.weights;
        let rows = i32::from(self.rules.height());
        let risen = i32::from(state.risen);
        let height = height + risen + i32::from(state.incoming);
        let mut worth = match state.spare.map(|spare| self.kit.piece(spare).name.letter()) {
            Some('T') => weights.held_t,
            Some('I') => weights.held_i,
            _ => 0,
        };
        worth += weights.height[0] * height;
        worth += weights.height[1] * (height - rows / 2).max(0);
        worth += weights.height[2] * (height - rows * 3 / 4).max(0);
        worth += weights.back_to_back * i32::from(state.back_to_back);
        worth += weights.combo * i32::from(state.combo.min(LONGEST_VALUED_COMBO));
        if middle_height + risen > rows {
            worth += DEATH;
        }
        worth
    }
}
