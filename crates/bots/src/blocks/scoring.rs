//! What a position is worth besides the shape of its stack: clears, attacks, the hold and danger.

use tilefall_rules::blocks::{self, Clearing};
use tilefall_rules::{Millis, Spin, Tally, Tile, Visible};

use super::kit::Kit;
use super::weights::Weights;

/// The worth of a line that tops out. It is added again for each move sooner that it does so.
pub(super) const DEATH: i32 = -4000;
/// A longer combo than this is worth no more.
const LONGEST_VALUED_COMBO: u8 = 6;
/// These counts are cut short, so that their bytes cannot overflow in a search.
const MAX_COMBO: u32 = 100;
const MAX_CHAIN: u32 = 100;
const MAX_INCOMING: u32 = 60;

/// All of a position but its board.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    /// The piece that can be played in place of the next: the hold's, or with none held the first.
    pub(super) spare: Option<u8>,
    pub(super) combo: u8,
    /// The difficult clears since the last plain one. With no surge to charge, it stops at 1.
    pub(super) chain: u8,
    /// The rows at the bottom of the board that are garbage.
    pub(super) garbage: u8,
    /// Garbage that waits to rise.
    pub(super) incoming: u8,
    /// Garbage that has risen. Its holes are unknown, so it counts only as height.
    pub(super) risen: u8,
    /// What the moves on the way here have earned.
    pub(super) reward: i32,
    /// The index of the first move that it came from.
    pub(super) root: u16,
}

/// A lock that clears rows.
pub(super) struct Clear {
    pub(super) piece: u8,
    pub(super) spin: Option<Spin>,
    pub(super) lines: u8,
    /// How many of those are garbage.
    pub(super) garbage_lines: u8,
    pub(super) leaves_empty: bool,
}

/// Scores the moves of one search.
pub(super) struct Scorer {
    rules: blocks::Rules,
    pub(super) weights: Weights,
    /// The rows of the well that are shown.
    rows: i32,
    time: Millis,
    /// The shortest chain that holds a surge, if any does.
    surging_chain: Option<u8>,
    /// For each piece of the kit: what it is worth in the hold, and to play with no T-spin.
    held: Vec<i32>,
    unspun: Vec<i32>,
    /// How many moves come before those that are being scored.
    pub(super) depth: usize,
}

impl Scorer {
    pub(super) fn new(
        rules: &blocks::Rules,
        rows: u16,
        kit: &Kit,
        weights: Weights,
        time: Millis,
    ) -> Self {
        let mut held = Vec::new();
        let mut unspun = Vec::new();
        for piece in &kit.pieces {
            held.push(match piece.name.letter() {
                'T' => weights.held_t,
                'I' => weights.held_i,
                _ => 0,
            });
            unspun.push(weights.wasted_t * i32::from(piece.has_t_spins));
        }
        Self {
            rules: rules.clone(),
            weights,
            rows: rows.into(),
            time,
            surging_chain: (1..MAX_CHAIN as u8).find(|&chain| rules.surge(chain.into()) > 0),
            held,
            unspun,
            depth: 0,
        }
    }

    /// The state that a search starts in, with nothing spare.
    pub(super) fn first_state(&self, visible: &Visible) -> State {
        let Tally::Blocks(tally) = visible.tally else {
            return State::default();
        };
        let garbage = visible
            .board
            .filled()
            .filter(|&(_, tile)| tile == Tile::GARBAGE);
        State {
            combo: tally.clears_in_a_row.min(MAX_COMBO) as u8,
            chain: self.counted_chain(tally.hard_clears_in_a_row),
            garbage: garbage.map(|(pos, _)| pos.y as u8 + 1).max().unwrap_or(0),
            incoming: tally.incoming.min(MAX_INCOMING) as u8,
            ..State::default()
        }
    }

    fn counted_chain(&self, chain: u32) -> u8 {
        let longest = if self.surging_chain.is_some() {
            MAX_CHAIN
        } else {
            1
        };
        chain.min(longest) as u8
    }

    /// A reward is worth less the later it comes.
    fn delayed(&self, reward: i32) -> i32 {
        let percent_kept = 100 - self.weights.delay * self.depth as i32;
        reward * percent_kept / 100
    }

    /// The state after a lock that clears nothing.
    #[inline]
    pub(super) fn after_stacking(&self, mut state: State, piece: u8) -> State {
        let rising = u32::from(state.incoming).min(self.rules.garbage_cap()) as u8;
        state.combo = 0;
        state.incoming -= rising;
        state.risen += rising;
        state.reward += self.delayed(self.unspun[usize::from(piece)]);
        if self.rules.must_combo() {
            state.reward += DEATH;
        }
        state
    }

    /// The state after a clear, with what that earns added to it.
    pub(super) fn after_clear(&self, mut state: State, clear: &Clear) -> State {
        let mut clearing = Clearing::of(clear.lines.into());
        clearing.spin = clear.spin;
        clearing.combo = state.combo.into();
        clearing.chain = state.chain.into();
        clearing.is_perfect = clear.leaves_empty && state.risen == 0;
        clearing.clears_garbage = clear.garbage_lines > 0;
        clearing.time = self.time;
        let attack = self.rules.attack_of(&clearing);
        let rows = attack.total().min(u8::MAX.into()) as u8;

        let weights = &self.weights;
        let lines = usize::from(clear.lines);
        let unspun = self.unspun[usize::from(clear.piece)];
        let style = match clear.spin {
            None => weights.plain[lines.min(4) - 1] + unspun,
            Some(Spin::Full) => weights.spin[lines.min(3) - 1],
            Some(_) => weights.mini + unspun,
        };
        state.reward += self.delayed(weights.attack * i32::from(rows) + style);
        state.incoming = state.incoming.saturating_sub(rows);
        state.garbage -= clear.garbage_lines;
        state.combo += 1;
        state.chain = self.counted_chain(attack.chain);
        state
    }

    /// What a state is worth whatever its board, with all that it has earned.
    #[inline]
    pub(super) fn standing(&self, state: State) -> i32 {
        let weights = &self.weights;
        let mut worth = state.reward;
        worth += state.spare.map_or(0, |spare| self.held[usize::from(spare)]);
        worth += weights.back_to_back * i32::from(state.chain > 0);
        worth += weights.combo * i32::from(state.combo.min(LONGEST_VALUED_COMBO));
        if let Some(surging_chain) = self.surging_chain {
            worth += weights.charging * i32::from(state.chain.min(surging_chain));
            worth += weights.surge * self.rules.surge(state.chain.into()) as i32;
        }
        worth
    }

    /// What it is worth to have a stack so high, counting the garbage that is to come under it.
    #[inline(always)]
    pub(super) fn height_worth(&self, height: i32) -> i32 {
        let [each, above_half, near_top] = self.weights.height;
        each * height
            + above_half * (height - self.rows / 2).max(0)
            + near_top * (height - self.rows * 3 / 4).max(0)
    }

    /// Whether a piece that locks with its bottom in this row loses the game.
    pub(super) fn locks_out(&self, before: State, y: u8) -> bool {
        self.rules.has_lock_out() && i32::from(y + before.risen) >= self.rows
    }

    /// Whether the stack, this high in its middle, is in the next piece's way.
    pub(super) fn blocks_out(&self, after: State, middle_height: u16) -> bool {
        let is_saved = self.rules.has_clutch() && after.combo > 0;
        !is_saved && i32::from(middle_height) + i32::from(after.risen) > self.rows
    }
}
