//! How long a search may go on, who is told of its progress, and why it can stop short.

use std::ops::ControlFlow;

use tilefall_bots::Unsupported;
use tilefall_rules::ReadError;

/// The watcher is called once in so many nodes, which is about once a millisecond.
const NODES_BETWEEN_REPORTS: u64 = 2048;

/// Why a solver has no answer. None of these says that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// It reached its limit of work.
    #[error("the search is too large to finish, so there may still be a solution")]
    TooLarge,
    /// Its watcher stopped it.
    #[error("the search was cancelled")]
    Cancelled,
    /// The game is no puzzle.
    #[error("the position has no goal")]
    NoGoal,
    /// A perfect clear of so many lines would leave the top of the stack.
    #[error("the stack is higher than the {0} lines that are to be cleared")]
    StackTooHigh(u8),
    /// The perfect clear is past the solver's limits.
    #[error("a perfect clear can have at most 12 lines and 15 pieces, and needs 4 free rows above")]
    ClearTooLarge,
    /// The kernel cannot move these pieces on this board.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// The game that was given cannot be played.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
}

/// Is told the share of the work that is done, from 0 to 1, and can stop the rest.
pub type Watch<'a> = dyn FnMut(f32) -> ControlFlow<()> + 'a;

/// The work that a search may do. A node is one position whose moves are listed.
pub struct Effort<'a> {
    spent: u64,
    limit: u64,
    /// The limit of the whole search, while a part of it has a lower one.
    whole_limit: u64,
    next_report: u64,
    /// The share that is done, if the search knows it better than the nodes do.
    share: Option<f32>,
    watch: Option<&'a mut Watch<'a>>,
}

impl<'a> Effort<'a> {
    /// So many nodes, which nobody watches.
    pub fn of(nodes: u64) -> Self {
        Self {
            spent: 0,
            limit: nodes,
            whole_limit: nodes,
            next_report: 0,
            share: None,
            watch: None,
        }
    }

    /// So many nodes, with a watcher.
    pub fn watched(nodes: u64, watch: &'a mut Watch<'a>) -> Self {
        Self {
            watch: Some(watch),
            ..Self::of(nodes)
        }
    }

    /// The nodes so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub(crate) fn set_share(&mut self, share: f32) {
        self.share = Some(share);
    }

    #[inline]
    pub(crate) fn spend(&mut self, nodes: u64) -> Result<(), SolveError> {
        self.spent += nodes;
        if self.spent > self.limit {
            return Err(SolveError::TooLarge);
        }
        if self.spent >= self.next_report {
            return self.report();
        }
        Ok(())
    }

    fn report(&mut self) -> Result<(), SolveError> {
        self.next_report = self.spent + NODES_BETWEEN_REPORTS;
        let share_of_limit = self.spent as f32 / self.whole_limit as f32;
        let share = self.share.unwrap_or(share_of_limit);
        match self.watch.as_mut().map(|watch| watch(share)) {
            Some(ControlFlow::Break(())) => Err(SolveError::Cancelled),
            _ => Ok(()),
        }
    }

    /// Gives a part of a search so many of the nodes. It has no result if it runs out of them.
    pub(crate) fn within<T>(
        &mut self,
        nodes: u64,
        search: impl FnOnce(&mut Self) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        let outer_limit = self.limit;
        self.limit = outer_limit.min(self.spent.saturating_add(nodes));
        let result = search(self);
        self.limit = outer_limit;
        match result {
            Err(SolveError::TooLarge) if self.spent <= outer_limit => Ok(None),
            result => result.map(Some),
        }
    }
}
