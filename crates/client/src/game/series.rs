//! Matches that follow one another: a set of first to N, and a bot that adapts between them.

use tilefall_referee::Verdict;

/// A game's id ends in these, as that is where a replay can keep them for the next match.
const SET_MARK: &str = "-set-";
const ADAPTIVE_MARK: &str = "-adaptive";

/// What a match is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series {
    /// The wins that take the set.
    pub first_to: u8,
    /// Each seat's wins in the set so far.
    pub wins: [u8; 2],
    /// Whether the bot's level is chosen anew for each match, from the player's results.
    pub adapts: bool,
}

impl Series {
    /// A match by itself, against whoever was chosen.
    pub const SINGLE: Self = Self::first_to(1);

    /// A set that has not begun.
    pub const fn first_to(first_to: u8) -> Self {
        Self {
            first_to,
            wins: [0; 2],
            adapts: false,
        }
    }

    /// Whether it takes more than one win.
    pub fn is_set(self) -> bool {
        self.first_to > 1
    }

    /// Whether either side has won it.
    pub fn is_decided(self) -> bool {
        self.wins.iter().any(|&wins| wins >= self.first_to)
    }

    /// With a match counted that has ended so for the first seat. A draw is played again.
    pub(super) fn after(mut self, verdict: Verdict) -> Self {
        let winner = match verdict {
            Verdict::Won => 0,
            Verdict::Lost => 1,
            Verdict::Draw => return self,
        };
        self.wins[winner] = self.wins[winner].saturating_add(1);
        self
    }

    /// What the next match is part of: this set, or a new one once this is decided.
    pub(super) fn next(mut self) -> Self {
        if self.is_decided() {
            self.wins = [0; 2];
        }
        self
    }

    pub(super) fn mark(self, id: &str) -> String {
        let mut id = id.to_owned();
        if self.adapts {
            id += ADAPTIVE_MARK;
        }
        if self.is_set() {
            let [first, second] = self.wins;
            id += &format!("{SET_MARK}{}-{first}-{second}", self.first_to);
        }
        id
    }

    /// A host may have added to the id, to keep two copies of a game apart.
    pub(super) fn marked_in(id: &str) -> Self {
        let mut series = Self::SINGLE;
        series.adapts = id.contains(ADAPTIVE_MARK);
        if let Some((_, set)) = id.rsplit_once(SET_MARK) {
            let words = set.split(|letter: char| !letter.is_ascii_digit());
            let numbers: Vec<u8> = words.map_while(|word| word.parse().ok()).collect();
            if let [first_to @ 1..=u8::MAX, first, second, ..] = numbers[..] {
                series.first_to = first_to;
                series.wins = [first, second];
            }
        }
        series
    }
}
