//! The scale that moves are judged on.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tilefall_bots::{Line, Move};

use super::{Explanation, Purpose, Reason};

/// The least loss of each verdict. Each game's values are scaled so that a mistake is the same size
/// in all of them.
pub(super) const GOOD: u32 = 5;
const INACCURACY: u32 = 60;
pub(super) const MISTAKE: u32 = 100;
const BLUNDER: u32 = 220;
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

    /// The losses that have this verdict.
    pub(super) fn losses(self) -> RangeInclusive<u32> {
        match self {
            Self::Best => 0..=GOOD - 1,
            Self::Good => GOOD..=INACCURACY - 1,
            Self::Inaccuracy => INACCURACY..=MISTAKE - 1,
            Self::Mistake => MISTAKE..=BLUNDER - 1,
            Self::Blunder => BLUNDER..=GREATEST_LOSS,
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// The bot's move and what it would go on with. Its value is the position's.
    pub best: Line,
    /// The point of that line.
    pub purpose: Option<Purpose>,
    /// The played move, and the best that was found after it.
    pub played: Vec<Move>,
    /// How much worse the played move is: 100 makes a mistake, and 999 is the most.
    pub loss: u32,
    /// The verdict.
    pub verdict: Verdict,
    /// What is wrong with the move. Every mistake and blunder has one.
    pub explanation: Option<Explanation>,
    /// Whether the move was hard to find, and no other was good.
    pub is_only_move: bool,
    /// From 0.5 to 1 in a race, by the time that it took. Elsewhere it is 1.
    pub speed: f64,
}

impl Judgement {
    /// For a move that is as good as any, with the line that it begins.
    pub(crate) fn blameless(line: Line) -> Self {
        Self {
            played: line.moves.clone(),
            best: line,
            purpose: None,
            loss: 0,
            verdict: Verdict::Best,
            explanation: None,
            is_only_move: false,
            speed: 1.0,
        }
    }

    pub(crate) fn set_loss(&mut self, loss: u32) {
        self.loss = loss.min(GREATEST_LOSS);
        self.verdict = Verdict::of(self.loss);
    }

    /// What is wrong with the move, without the cells.
    pub fn reason(&self) -> Option<Reason> {
        Some(self.explanation.as_ref()?.reason)
    }

    /// Whether there is a better move than the played one. In a race, the best move can still be
    /// made too slowly.
    pub fn has_better_move(&self) -> bool {
        self.best.moves[0] != self.played[0]
    }

    /// Whether it is a mistake or a blunder that another move would have avoided.
    pub fn is_worth_retrying(&self) -> bool {
        let is_pace = |reason: Reason| reason.kind().is_about_pace();
        self.verdict >= Verdict::Mistake && !self.reason().is_some_and(is_pace)
    }
}

/// The accuracy of some moves, from 0 to 100: a best move counts in full, and a mistake by half.
/// In a race, each counts for less the slower it was.
pub fn accuracy<'a>(judgements: impl Iterator<Item = &'a Judgement>) -> Option<f64> {
    let mut sum = 0.0;
    let mut count = 0_u32;
    for judgement in judgements {
        let mistakes = f64::from(judgement.loss) / f64::from(MISTAKE);
        sum += 100.0 * judgement.speed / (1.0 + mistakes.powi(2));
        count += 1;
    }
    (count > 0).then(|| sum / f64::from(count))
}
