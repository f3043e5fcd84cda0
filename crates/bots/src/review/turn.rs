//! One move of a replay: finding it, asking the bot about it, and judging the answer.

use tilefall_rules::{Event, Rules, Status, Timeline, Visible};

use super::verdict::{BLUNDER, GREATEST_LOSS, Judgement, MISTAKE, Verdict};
use crate::reason::Reason;
use crate::spec::Spec;
use crate::{Level, Line, Move, Question, Unsupported};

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

impl Turn {
    /// The move that follows so many moves of a replay.
    pub fn of(timeline: &Timeline, moves: u32) -> Option<Self> {
        let rules = timeline.replay().setup().rules().clone();
        let mut playback = timeline.at_move(moves);
        let visible = playback.game().visible();
        let mut played = None;
        timeline.run_to_move(&mut playback, moves + 1, &mut |_, event| {
            Self::note(&mut played, &event, &rules, &visible);
        });
        // A timed game is won when the time is up, whatever the last move was.
        let has_won =
            playback.game().progress().status == Status::Won && rules.time_limit().is_none();
        Some(Self {
            played: played?,
            rules,
            visible,
            has_won,
        })
    }

    /// Builds up a move from its events, one at a time.
    pub fn note(played: &mut Option<Move>, event: &Event, rules: &Rules, before: &Visible) {
        match (event, &mut *played) {
            (Event::Locked(cells), None) => {
                let landed = match Spec::of(rules) {
                    Ok(spec) => (spec.landing)(&before.board, cells),
                    Err(_) => cells.clone(),
                };
                *played = Some(Move::Place(landed, None));
            }
            (Event::Cleared(clear), Some(Move::Place(_, spin))) => *spin = clear.spin,
            (Event::Moved(path, _), None) => {
                if let (Some(&from), Some(&to)) = (path.first(), path.last()) {
                    *played = Some(Move::Ball(from, to));
                }
            }
            _ => {}
        }
    }

    /// What to ask the bot. It always gets the same answer.
    pub fn question(&self) -> Question {
        let mut question = Question::new(&self.rules, &self.visible, Level::MAX);
        question.only = Some(self.played.clone());
        question.compares = true;
        if let Ok(spec) = Spec::of(&self.rules) {
            question.nodes = spec.review_nodes;
        }
        question
    }

    /// Takes the answer to [`question`](Self::question).
    pub fn judge(&self, lines: &[Line]) -> Judgement {
        if let [best, played] = lines
            && best.value > played.value
            && !self.has_won
            && let Ok(spec) = Spec::of(&self.rules)
        {
            return self.judge_loss(spec, best, played);
        }
        let played = match lines.last() {
            Some(line) if line.moves[0].is_alike(&self.played) => line.clone(),
            // A move that the bot would not have found is given the benefit of the doubt.
            _ => Line {
                moves: vec![self.played.clone()],
                value: lines.first().map_or(0, |line| line.value),
            },
        };
        Judgement::new(played, 0, None)
    }

    /// Judges a move whose line is worth less than the best.
    fn judge_loss(&self, spec: &Spec, best: &Line, played: &Line) -> Judgement {
        let lead = i64::from(best.value - played.value);
        let mistake_lead = (spec.mistake_lead)(&self.rules, &self.visible, best.value);
        let scaled = lead * i64::from(MISTAKE) / i64::from(mistake_lead);
        let mut loss = scaled.min(GREATEST_LOSS.into()) as u32;
        if Verdict::of(loss) < Verdict::Inaccuracy {
            return Judgement::new(best.clone(), loss, None);
        }
        let reason_now = Reason::between(self, &best.moves[0]);
        if reason_now.is_none() && spec.blunders_need_a_reason && loss < GREATEST_LOSS {
            loss = loss.min(BLUNDER - 1);
        }
        let reason = reason_now.or_else(|| Reason::ahead(self, &played.moves, &best.moves));
        Judgement::new(best.clone(), loss, reason)
    }

    /// Asks and judges.
    pub fn review(&self) -> Result<Judgement, Unsupported> {
        let lines = self.question().answer()?;
        Ok(self.judge(&lines))
    }
}
