//! A race is lost with the hands too: by hesitating, and by keys that were not needed.

use serde::{Deserialize, Serialize};
use tilefall_bots::Move;
use tilefall_rules::{Millis, Record, Rules};

use super::Reason;
use super::verdict::MISTAKE;

/// A move is a hesitation if it takes twice the usual time, and this much longer than that time.
const LEAST_HESITATION: Millis = Millis(400);
/// To lose the time of so many moves on one is a mistake.
const MOVES_IN_A_MISTAKE: u64 = 3;
/// Three keys too many make an inaccuracy.
const LOSS_OF_A_KEY: u32 = 20;
/// A move that takes no longer than this counts in full for accuracy. It is 4 pieces a second.
const FULL_SPEED: Millis = Millis(250);
/// Each doubling of that time takes this share off it, down to a half.
const COST_OF_A_DOUBLING: f64 = 0.1;

/// How fast a move of a race was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    /// From when it could begin until it was made.
    pub took: Millis,
    /// The median of that in its game.
    pub usual: Millis,
    /// Nothing for a tuck or a spin, and in a game that was imported without its keys.
    pub keys: Option<Keys>,
}

/// The shifts and turns that steered a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys {
    /// Those that were pressed.
    pub pressed: u32,
    /// The fewest that lead to the same place.
    pub fewest: u32,
}

/// Where the time of a race went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RaceSummary {
    /// All of it.
    pub time: Millis,
    /// What its hesitations took beyond the usual time.
    pub hesitation: Millis,
    /// The keys that were not needed, if keys are known.
    pub extra_keys: Option<u32>,
}

pub(super) fn is_against_the_clock(rules: &Rules) -> bool {
    let is_timed = rules.record() == Record::Time || rules.time_limit().is_some();
    is_timed && rules.game().is_real_time()
}

pub(super) fn usual_time(mut times: Vec<Millis>) -> Option<Millis> {
    times.sort_unstable();
    times.get(times.len() / 2).copied()
}

impl Keys {
    pub(super) fn of(rules: &Rules, played: &Move, pressed: u32) -> Option<Self> {
        let blocks = rules.blocks().filter(|blocks| !blocks.is_imported())?;
        let fewest = blocks.fewest_presses(played.cells())?;
        Some(Self { pressed, fewest })
    }

    /// How many were not needed.
    pub fn extra(self) -> u32 {
        self.pressed.saturating_sub(self.fewest)
    }
}

impl Pace {
    fn hesitation(self) -> Millis {
        let delay = self.took - self.usual;
        if delay >= self.usual.max(LEAST_HESITATION) {
            delay
        } else {
            Millis::ZERO
        }
    }

    fn time_loss(self) -> u32 {
        let mistake = MOVES_IN_A_MISTAKE * self.usual.max(LEAST_HESITATION).0;
        let loss = u64::from(MISTAKE) * self.hesitation().0 / mistake;
        loss.min(u16::MAX.into()) as u32
    }

    fn key_loss(self) -> u32 {
        let extra = self.keys.map_or(0, Keys::extra);
        extra.min(u16::MAX.into()) * LOSS_OF_A_KEY
    }

    /// The share of its accuracy that the move keeps. A slow player makes no mistake by being slow,
    /// but does not run an accurate race.
    pub(super) fn speed(self) -> f64 {
        let slowness = self.took.max(FULL_SPEED).0 as f64 / FULL_SPEED.0 as f64;
        (1.0 - COST_OF_A_DOUBLING * slowness.log2()).max(0.5)
    }

    pub(super) fn loss(self) -> u32 {
        self.time_loss() + self.key_loss()
    }

    /// The larger part of the loss, if there is any.
    pub(super) fn reason(self) -> Option<Reason> {
        match self.keys {
            Some(Keys { pressed, fewest }) if self.key_loss() > self.time_loss() => {
                Some(Reason::ExtraKeys { pressed, fewest })
            }
            _ if self.time_loss() > 0 => Some(Reason::Hesitates {
                took_ms: self.took.0,
                usual_ms: self.usual.0,
            }),
            _ => None,
        }
    }
}

impl RaceSummary {
    pub(super) fn of(time: Millis, paces: impl Iterator<Item = Pace>) -> Self {
        let mut summary = Self {
            time,
            hesitation: Millis::ZERO,
            extra_keys: None,
        };
        for pace in paces {
            summary.hesitation += pace.hesitation();
            if let Some(keys) = pace.keys {
                *summary.extra_keys.get_or_insert(0) += keys.extra();
            }
        }
        summary
    }
}
