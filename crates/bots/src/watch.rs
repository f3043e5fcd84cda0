//! Progress and cancellation, across the one or more searches that answer a question.

use std::ops::ControlFlow;

use crate::{Line, Question, Unsupported};

/// Runs searches, and reports how much of the planned work they have done.
pub(crate) struct Watcher<'a> {
    watch: &'a mut dyn FnMut(f32) -> ControlFlow<()>,
    /// The budgets of all the searches that may be needed.
    planned_nodes: u64,
    /// The budgets of the searches that have ended.
    finished_nodes: u64,
    is_cancelled: bool,
}

impl<'a> Watcher<'a> {
    pub(crate) fn new(
        watch: &'a mut dyn FnMut(f32) -> ControlFlow<()>,
        planned_nodes: u64,
    ) -> Self {
        Self {
            watch,
            planned_nodes,
            finished_nodes: 0,
            is_cancelled: false,
        }
    }

    /// Runs one search on the question's budget. Once cancelled, it finds nothing.
    pub(crate) fn search(&mut self, question: &Question) -> Result<Vec<Line>, Unsupported> {
        if self.is_cancelled {
            return Ok(Vec::new());
        }
        let lines = question.answer_within(|done| {
            let nodes = self.finished_nodes.saturating_add(done.min(question.nodes));
            self.report(nodes as f32 / self.planned_nodes.max(1) as f32);
            if self.is_cancelled {
                0
            } else {
                question.nodes.saturating_sub(done)
            }
        })?;
        self.finished_nodes = self.finished_nodes.saturating_add(question.nodes);
        Ok(lines)
    }

    /// Reports the end, which may come before the planned nodes are spent.
    pub(crate) fn finish(mut self) {
        self.report(1.0);
    }

    fn report(&mut self, share: f32) {
        if !self.is_cancelled {
            self.is_cancelled = (self.watch)(share).is_break();
        }
    }
}
