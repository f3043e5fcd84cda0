//! The scale that moves are judged on.

use serde::{Deserialize, Serialize};

use crate::Line;
use crate::reason::Reason;

/// The least loss of each verdict. Each game's values are scaled so that a mistake is the same size
/// in all of them.
const GOOD: u32 = 5;
const INACCURACY: u32 = 60;
pub(super) const MISTAKE: u32 = 100;
pub(super) const BLUNDER: u32 = 220;
pub(super) const GREATEST_LOSS: u32 = 999;

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs)]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub(super) fn of(loss: u32) -> Self {
        match loss {
            0..GOOD => Self::Best,
            GOOD..INACCURACY => Self::Good,
            INACCURACY..MISTAKE => Self::Inaccuracy,
            MISTAKE..BLUNDER => Self::Mistake,
            BLUNDER.. => Self::Blunder,
        }
    }

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

/// What the coach makes of one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// The bot's move and what it would go on with. Its value is the position's.
    pub best: Line,
    /// How much worse the played move is: 100 makes a mistake, and 999 is the most.
    pub loss: u32,
    /// The verdict.
    pub verdict: Verdict,
    /// A fact on the board that explains a loss, if there is one.
    pub reason: Option<Reason>,
}

impl Judgement {
    pub(super) fn new(best: Line, loss: u32, reason: Option<Reason>) -> Self {
        Self {
            best,
            loss,
            verdict: Verdict::of(loss),
            reason,
        }
    }
}

/// The accuracy of some moves, from 0 to 100: a best move counts in full, and a mistake by half.
pub fn accuracy<'a>(judgements: impl Iterator<Item = &'a Judgement>) -> Option<f64> {
    let mut sum = 0.0;
    let mut count = 0_u32;
    for judgement in judgements {
        let mistakes = f64::from(judgement.loss) / f64::from(MISTAKE);
        sum += 100.0 / (1.0 + mistakes.powi(2));
        count += 1;
    }
    (count > 0).then(|| sum / f64::from(count))
}
