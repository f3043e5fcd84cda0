//! The coach: how a move compares with the bot's, and why.

mod board;
mod compare;
mod reasons;

use std::fmt;

use serde::{Deserialize, Serialize};
use tilefall_rules::{Event, GameKind, Rules, Square, Status, Tally, Timeline, Visible};

pub use self::board::AfterMove;
pub use self::reasons::Reason;
use crate::{Level, Line, Move, Question, Unsupported};

/// The loss at which a move becomes a mistake. Each game's values are scaled to it.
const MISTAKE: u32 = 100;
const BLUNDER: u32 = 220;
const GREATEST_LOSS: u32 = 999;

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
    fn of(loss: u32) -> Self {
        match loss {
            0..5 => Self::Best,
            5..60 => Self::Good,
            60..MISTAKE => Self::Inaccuracy,
            MISTAKE..BLUNDER => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["best", "good", "inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// A move, and what its player could see.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The rules.
    pub rules: Rules,
    /// The game when the move could begin.
    pub visible: Visible,
    /// The move.
    pub played: Move,
    /// Whether it reached the game's goal.
    pub has_won: bool,
}

/// What the coach makes of a [`Turn`].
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

impl Turn {
    /// The move after so many in a replay.
    pub fn of(timeline: &Timeline, moves: u32) -> Option<Self> {
        let (mut playback, mut played) = (timeline.at_move(moves), None);
        let (rules, visible) = (
            timeline.replay().setup().rules().clone(),
            playback.game().visible(),
        );
        timeline.run_to_move(&mut playback, moves + 1, &mut |_, event| {
            Self::note(&mut played, &event, &rules, &visible)
        });
        let has_won =
            playback.game().progress().status == Status::Won && rules.time_limit().is_none();
        Some(Self {
            played: played?,
            rules,
            visible,
            has_won,
        })
    }

    /// Builds up a move from its events.
    pub fn note(played: &mut Option<Move>, event: &Event, rules: &Rules, before: &Visible) {
        match (event, &mut *played) {
            (Event::Locked(cells), None) if rules.chains().is_some() => {
                *played = Some(Move::Place(board::landing(&before.board, cells), None));
            }
            (Event::Locked(cells), None) => *played = Some(Move::Place(cells.clone(), None)),
            (Event::Cleared(clear), Some(Move::Place(_, spin))) => *spin = clear.spin,
            (Event::Moved(path, _), None) => {
                *played = Some(Move::Ball(path[0], path[path.len() - 1]))
            }
            _ => {}
        }
    }

    /// What to ask the bot. It always gets the same answer.
    pub fn question(&self) -> Question {
        let nodes = match self.rules.game() {
            GameKind::Chains => 30_000,
            GameKind::Lines => 4_000,
            _ => 200_000,
        };
        let usual = Question::new(&self.rules, &self.visible, Level::Max);
        Question {
            nodes,
            only: Some(self.played.clone()),
            compares: true,
            ..usual
        }
    }

    /// Takes the answer to [`question`](Self::question).
    pub fn judge(&self, lines: &[Line]) -> Judgement {
        let own = || Line {
            moves: vec![self.played.clone()],
            value: lines.first().map_or(0, |line| line.value),
        };
        // A move that the bot would not have found is given the benefit of the doubt.
        let (best, loss) = match lines {
            [best, played] if best.value > played.value && !self.has_won => {
                (best.clone(), self.loss(best.value, played.value))
            }
            [.., played] if played.moves[0].is_alike(&self.played) => (played.clone(), 0),
            _ => (own(), 0),
        };
        if Verdict::of(loss) < Verdict::Inaccuracy {
            return Judgement {
                best,
                loss,
                verdict: Verdict::of(loss),
                reason: None,
            };
        }
        let mut reason = Reason::between(self, &best.moves[0]);
        // A stack that shows no harm has only passed up a gain, and that is no blunder.
        let is_harmless = reason.is_none() && self.rules.blocks().is_some() && loss < GREATEST_LOSS;
        let loss = if is_harmless {
            loss.min(BLUNDER - 1)
        } else {
            loss
        };
        if let [_, played] = lines {
            reason = reason.or_else(|| Reason::ahead(self, &played.moves, &best.moves));
        }
        Judgement {
            best,
            loss,
            verdict: Verdict::of(loss),
            reason,
        }
    }

    /// The divisors come from `cargo xtask bench review`.
    fn loss(&self, best: i32, played: i32) -> u32 {
        let mistake = match (
            &self.visible.tally,
            self.rules.blocks().and_then(|rules| rules.goal_lines()),
        ) {
            (Tally::Chains(_), _) => best.max(20_000) / 6,
            (Tally::Lines(_), _) => 140,
            // The bot stacks for a future that the last rows of a race do not have.
            (Tally::Blocks(tally), Some(goal)) if tally.lines + 4 >= goal => 1200,
            _ => 400,
        };
        (i64::from(best - played) * i64::from(MISTAKE) / i64::from(mistake))
            .min(GREATEST_LOSS.into()) as u32
    }

    /// Asks and judges.
    pub fn review(&self) -> Result<Judgement, Unsupported> {
        Ok(self.judge(&self.question().answer()?))
    }
}

/// From 0 to 100: a best move counts in full, and a mistake by half.
pub fn accuracy<'a>(judgements: impl Iterator<Item = &'a Judgement>) -> Option<f64> {
    let share =
        |own: &Judgement| 100.0 / (1.0 + (f64::from(own.loss) / f64::from(MISTAKE)).powi(2));
    let (sum, count) = judgements.fold((0.0, 0), |(sum, count), own| (sum + share(own), count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

/// A ball's move as in a replay, or each cell of a piece or pair, as in `T:d1 T:e1 T:f1 T:e2`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let square = |pos| {
            Square::new(pos)
                .map(|square| square.to_string())
                .unwrap_or_default()
        };
        match self {
            Self::Ball(from, to) => write!(f, "{}-{}", square(*from), square(*to)),
            Self::Place(cells, _) => {
                let mut cells = cells.clone();
                cells.sort_by_key(|(pos, _)| (pos.y, pos.x));
                let cells: Vec<_> = cells
                    .into_iter()
                    .map(|(pos, tile)| format!("{tile}:{}", square(pos)))
                    .collect();
                f.write_str(&cells.join(" "))
            }
        }
    }
}
