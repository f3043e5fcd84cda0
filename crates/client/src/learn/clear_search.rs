//! The search for a position's perfect clears, which goes on while its screen is shown.

use tilefall_bots::Move;
use tilefall_coach::{ClearQuestion, ClearReport, Task};

use crate::host::{Command, Lane, RequestId};
use crate::host_queue::HostQueue;

/// A position, and what is known of its perfect clears.
pub struct ClearSearch {
    question: ClearQuestion,
    request: RequestId,
    state: ClearState,
}

/// How far a [`ClearSearch`] has come.
#[derive(Debug)]
pub enum ClearState {
    /// This share is done, from 0 to 1.
    Searching(f32),
    /// It has ended.
    Found(ClearReport),
    /// It is too large to finish.
    TooLarge,
    /// The solver does not take this board, for this reason.
    Failed(String),
}

impl ClearSearch {
    pub(crate) fn start(question: ClearQuestion, queue: &mut HostQueue) -> Self {
        Self {
            request: queue.ask_bot(Lane::Analysis, Task::Clears(question.clone().into())),
            question,
            state: ClearState::Searching(0.0),
        }
    }

    /// The position.
    pub fn question(&self) -> &ClearQuestion {
        &self.question
    }

    /// How far it has come.
    pub fn state(&self) -> &ClearState {
        &self.state
    }

    /// The moves of each clear that has been found.
    pub fn solutions(&self) -> &[Vec<Move>] {
        match &self.state {
            ClearState::Found(report) => &report.solutions,
            _ => &[],
        }
    }

    /// Takes news of a request, if that is its own.
    pub(crate) fn on_progress(&mut self, request: RequestId, state: ClearState) {
        if request == self.request {
            self.state = state;
        }
    }

    pub(crate) fn cancel(self, queue: &mut HostQueue) {
        if matches!(self.state, ClearState::Searching(_)) {
            queue.push(Command::CancelBot(self.request));
        }
    }
}
