//! The chain that the bot builds towards, and what a chain that it could fire is worth.

use tilefall_rules::Tally;

use crate::ladder::CHAINS_AMBITION;
use crate::{Level, Question};

/// The points of the chain that the strongest level builds when nobody attacks it.
pub(super) const SOLO_AMBITION: u32 = 100_000;
/// The points that offset one nuisance puyo.
const TARGET_POINTS: u32 = 70;
/// A counter aims to send a rock, which is 30 nuisance puyos, after it has offset the attack.
const COUNTER_MARGIN: u32 = 30 * TARGET_POINTS;
/// A larger attack than this counts as this large.
const GREATEST_THREAT: u32 = 5000;
/// An attack that has announced more nuisance than this is taken to be near its end.
const LATE_ATTACK: u32 = 100;

#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// The points to fire at.
    points: u32,
    /// The last move, from 0, with which that is in time.
    last_move: usize,
}

impl Goal {
    /// In a match the goal is the level's, unless more nuisance is coming than the field can take.
    /// Then it is whatever offsets that, before it falls.
    pub(super) fn of(question: &Question) -> Self {
        let is_solo = !question.rules.takes_attacks() && question.level == Level::MAX;
        let ambition = if is_solo {
            SOLO_AMBITION
        } else {
            CHAINS_AMBITION[question.level]
        };
        let unhurried = Self {
            points: ambition,
            last_move: usize::MAX,
        };
        let Tally::Chains(tally) = question.visible.tally else {
            return unhurried;
        };
        let threat = (tally.incoming + tally.announced).min(GREATEST_THREAT);
        let bearable = question.visible.board.free_count() as u32 / 10;
        let counter = TARGET_POINTS * threat + COUNTER_MARGIN;
        if threat <= bearable || question.level <= Level::EASY {
            unhurried
        } else if tally.incoming > bearable {
            Self {
                points: counter,
                last_move: 0,
            }
        } else {
            Self {
                points: counter.max(ambition),
                last_move: if tally.announced > LATE_ATTACK { 1 } else { 3 },
            }
        }
    }

    /// The value of firing a chain after so many other moves.
    #[inline]
    pub(super) fn value(self, points: u32, depth: usize) -> i32 {
        let delay = depth as u32;
        let value = if points >= self.points {
            // Past the goal, sooner is better, and larger only breaks a tie.
            let reached = self.points + self.points / 4;
            reached - self.points / 100 * delay + points / 1000
        } else {
            points - points / 400 * delay
        } as i32;
        if depth > self.last_move {
            value / 8
        } else {
            value
        }
    }
}
