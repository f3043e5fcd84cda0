//! The bot's searches from one position of a review.

use std::ops::ControlFlow;

use tilefall_bots::{Level, Line, Move, Question};

use super::Turn;
use super::analyst::Budget;
use crate::{SolveError, Watch};

/// A search with a shorter queue gets the nodes of a full one divided by this.
const SHORT_SEARCH_DIVISOR: u64 = 4;

pub(super) struct Searcher<'a, 'w> {
    question: Question,
    budget: Budget,
    watch: &'a mut Watch<'w>,
}

impl<'a, 'w> Searcher<'a, 'w> {
    pub(super) fn new(turn: &Turn, budget: Budget, watch: &'a mut Watch<'w>) -> Self {
        Self {
            question: Question::new(&turn.rules, &turn.visible, Level::MAX),
            budget,
            watch,
        }
    }

    /// Every move, the best first.
    pub(super) fn ranking(&mut self) -> Result<Vec<Line>, SolveError> {
        self.ask(&Question {
            nodes: self.budget.ranking_nodes,
            ..self.question.clone()
        })
    }

    /// The move that looks best to a player who does not look ahead.
    pub(super) fn obvious_move(&mut self) -> Result<Option<Move>, SolveError> {
        let Question { rules, visible, .. } = &self.question;
        let lines = self.ask(&Question::new(rules, visible, Level::EASY))?;
        Ok(lines.first().map(|line| line.moves[0].clone()))
    }

    /// The best line that begins with a move. Nothing, if the bot cannot make that move.
    pub(super) fn line_after(&mut self, first: &Move) -> Result<Option<Line>, SolveError> {
        let lines = self.ask(&Question {
            nodes: self.budget.line_nodes,
            only: Some(first.clone()),
            ..self.question.clone()
        })?;
        Ok(lines.into_iter().next())
    }

    /// The mean lead of one line's first move over another's, with all of the queue and with each
    /// of the budget's shorter ones.
    pub(super) fn steady_lead(&mut self, best: &Line, played: &Line) -> Result<i32, SolveError> {
        let mut leads = vec![best.value - played.value];
        for &previews in self.budget.shorter_queues {
            if previews < self.question.visible.next.len()
                && let Some(best) = self.short_value(&best.moves[0], previews)?
                && let Some(played) = self.short_value(&played.moves[0], previews)?
            {
                leads.push(best - played);
            }
        }
        Ok(leads.iter().sum::<i32>() / leads.len() as i32)
    }

    fn short_value(&mut self, first: &Move, previews: usize) -> Result<Option<i32>, SolveError> {
        let mut question = Question {
            nodes: self.budget.line_nodes / SHORT_SEARCH_DIVISOR,
            only: Some(first.clone()),
            ..self.question.clone()
        };
        question.visible.next.truncate(previews);
        Ok(self.ask(&question)?.first().map(|line| line.value))
    }

    /// A turn takes milliseconds, so the watcher is only asked whether to go on.
    fn ask(&mut self, question: &Question) -> Result<Vec<Line>, SolveError> {
        match (self.watch)(0.0) {
            ControlFlow::Continue(()) => Ok(question.answer()?),
            ControlFlow::Break(()) => Err(SolveError::Cancelled),
        }
    }
}
