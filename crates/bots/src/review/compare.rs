//! The searches behind a verdict: the best move and the played one, with the same effort for each.

use tilefall_rules::GameKind;

use crate::watch::Watcher;
use crate::{Line, Move, Question, Unsupported};

/// One search finds the best move. Then it and the played move are each searched alone.
const FULL_SEARCHES: u64 = 3;
/// The shortest queue that a lead is checked with.
const FEWEST_PREVIEWS: usize = 2;
/// A search with a shorter queue gets the nodes of a full one divided by this.
const SHORT_SEARCH_DIVISOR: u64 = 4;

impl Question {
    /// The most nodes that [`compare`](Self::compare) budgets for.
    pub(crate) fn comparison_nodes(&self) -> u64 {
        let short_searches = 2 * self.shorter_queues().len() as u64;
        let short_nodes = short_searches.saturating_mul(self.nodes / SHORT_SEARCH_DIVISOR);
        let full_nodes = FULL_SEARCHES.saturating_mul(self.nodes);
        full_nodes.saturating_add(short_nodes)
    }

    /// The best move's line and then the `only` move's, or just one if they are the same.
    pub(crate) fn compare(&self, watcher: &mut Watcher<'_>) -> Result<Vec<Line>, Unsupported> {
        let best = match self.line_from(None, watcher)? {
            Some(line) if !self.is_played(&line.moves[0]) => {
                self.line_from(Some(&line.moves[0]), watcher)?
            }
            _ => None,
        };
        let mut played = self.line_from(self.only.as_ref(), watcher)?;
        if let (Some(best), Some(played)) = (&best, &mut played)
            && best.value > played.value
        {
            let lead = self.steady_lead(best, played, watcher)?;
            played.value = played.value.max(best.value - lead);
        }
        Ok(best.into_iter().chain(played).collect())
    }

    fn is_played(&self, candidate: &Move) -> bool {
        self.only
            .as_ref()
            .is_some_and(|played| played.is_alike(candidate) && played.spin() == candidate.spin())
    }

    /// The best line that begins with a move, or with any.
    fn line_from(
        &self,
        first: Option<&Move>,
        watcher: &mut Watcher<'_>,
    ) -> Result<Option<Line>, Unsupported> {
        let question = Self {
            only: first.cloned(),
            compares: false,
            ..self.clone()
        };
        Ok(watcher.search(&question)?.into_iter().next())
    }

    /// The numbers of previews that a lead is checked with, the longest first.
    fn shorter_queues(&self) -> Vec<usize> {
        let count = if self.rules.game() == GameKind::Blocks {
            3
        } else {
            0
        };
        let lengths = FEWEST_PREVIEWS..self.visible.next.len();
        lengths.rev().take(count).collect()
    }

    /// The mean lead of one move over another, with all of the queue and with a few pieces fewer.
    /// A spin that just fits before the queue ends looks like a large lead, although the other line
    /// would often get it a piece later. A real lead shows at every length.
    fn steady_lead(
        &self,
        best: &Line,
        played: &Line,
        watcher: &mut Watcher<'_>,
    ) -> Result<i32, Unsupported> {
        let mut leads = vec![best.value - played.value];
        let mut shorter = Self {
            nodes: self.nodes / SHORT_SEARCH_DIVISOR,
            ..self.clone()
        };
        for previews in self.shorter_queues() {
            shorter.visible.next.truncate(previews);
            let best = shorter.line_from(Some(&best.moves[0]), watcher)?;
            let played = shorter.line_from(Some(&played.moves[0]), watcher)?;
            if let (Some(best), Some(played)) = (best, played) {
                leads.push(best.value - played.value);
            }
        }
        Ok(leads.iter().sum::<i32>() / leads.len() as i32)
    }
}
