//! The move that a review shows, and what is said of it.

use tilefall_bots::Move;
use tilefall_coach::review::{Judgement, Purpose, Reason, Turn, Verdict};
use tilefall_ui::{Element, Font, Tone, column, status, text};

use crate::env::Env;
use crate::parts::verdict_colour;

pub(super) struct Shown {
    /// From 0.
    pub(super) index: usize,
    pub(super) turn: Turn,
    /// How far the player has stepped: through the better line, and then through their own.
    steps: usize,
}

/// A move of a line, which is shown in place of the played move.
pub(super) struct LineStep<'a> {
    pub(super) is_better: bool,
    pub(super) line: &'a [Move],
    pub(super) index: usize,
}

impl Shown {
    pub(super) fn new(index: usize, turn: Turn) -> Self {
        Self {
            index,
            turn,
            steps: 0,
        }
    }

    /// Goes on to the next move of the lines, and after their last back to the played move.
    pub(super) fn step(&mut self, judgement: &Judgement) {
        self.steps += 1;
        if self.line_step(judgement).is_none() {
            self.steps = 0;
        }
    }

    pub(super) fn line_step<'a>(&self, judgement: &'a Judgement) -> Option<LineStep<'a>> {
        let index = self.steps.checked_sub(1)?;
        let better = &judgement.best.moves;
        let Some(index) = index.checked_sub(better.len()) else {
            return Some(LineStep {
                is_better: true,
                line: better,
                index,
            });
        };
        let line = &judgement.played;
        let is_worth_seeing = judgement.has_better_move() && judgement.explanation.is_some();
        (is_worth_seeing && index < line.len()).then_some(LineStep {
            is_better: false,
            line,
            index,
        })
    }

    /// The id of the lesson about the move: that of its opener or form, or else of its fault.
    pub(super) fn lesson<'a>(&'a self, judgement: Option<&Judgement>) -> Option<&'a str> {
        if let Some(book) = &self.turn.book {
            return Some(&book.lesson);
        }
        let fault = judgement?.reason()?.kind();
        Some(fault.training(self.turn.rules.game()).lesson)
    }

    /// What a line leads to.
    fn caption(&self, step: &LineStep<'_>, judgement: &Judgement, env: Env<'_>) -> Option<String> {
        let Turn { rules, visible, .. } = &self.turn;
        // In a puzzle, the player's own line has lost the goal.
        if !step.is_better && rules.has_goal() {
            return None;
        }
        // A line may have several points, and the reason has named the one that was lost.
        let purpose = match judgement.reason() {
            Some(Reason::MissesSpin { lines, piece }) if step.is_better => {
                Purpose::Spin { lines, piece }
            }
            Some(Reason::MissesQuad { piece }) if step.is_better => Purpose::Quad { piece },
            _ => Purpose::of_judged(rules, visible, step.line)?,
        };
        let is_last = step.index + 1 == step.line.len();
        Some(match purpose {
            Purpose::Readies { steps } if is_last => env.text.count("line-trigger", steps),
            _ => env.commentator().purpose(purpose),
        })
    }

    /// The move's number and verdict, and what there is to say of it.
    pub(super) fn commentary<'a, M>(
        &self,
        judgement: Option<&Judgement>,
        env: Env<'_>,
    ) -> Element<'a, M> {
        let title =
            |words: String| status(format!("#{} · {words}", self.index + 1)).font(Font::bold(0.75));
        let Some(judgement) = judgement else {
            return column()
                .push(status(format!("#{}", self.index + 1)).font(Font::bold(0.75)))
                .push(text(env.text.get("not-reviewed")));
        };
        let commentator = env.commentator();
        if let Some(step) = self.line_step(judgement) {
            let name = if step.is_better {
                "better-line"
            } else {
                "played-line"
            };
            let place = format!(
                "{} {}/{}",
                env.text.get(name),
                step.index + 1,
                step.line.len()
            );
            return column()
                .push(title(place))
                .extend(self.caption(&step, judgement, env).map(status));
        }

        let verdict = match &self.turn.book {
            Some(book) if book.is_followed && judgement.verdict <= Verdict::Good => env
                .text
                .with("in-book", [("name", commentator.book(book).into())]),
            _ if judgement.verdict == Verdict::Best => commentator.verdict(judgement.verdict),
            _ => format!(
                "{} -{}",
                commentator.verdict(judgement.verdict),
                judgement.loss
            ),
        };
        let mut sentences = commentator.remarks(&self.turn, judgement);
        if judgement.has_better_move() {
            sentences.push(env.text.get("better-marked"));
            if judgement.best.moves[0].needs_hold(&self.turn.visible) {
                sentences.push(env.text.get("better-holds"));
            }
        } else if judgement.explanation.is_none() && self.turn.book.is_none() {
            sentences.extend(
                judgement
                    .purpose
                    .map(|purpose| commentator.purpose(purpose)),
            );
        }
        let colour = verdict_colour(judgement.verdict, env.theme());
        column()
            .push(title(verdict).tone(Tone::Custom(colour)))
            .push(status(sentences.join(" ")))
    }
}
